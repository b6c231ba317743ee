"""Fits text of any length to a model: long texts in pieces, and batches of similar length."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from summarizers.models.engines import Batch, Encoder, Engine
from summarizers.results import Progress

_SHORT_PIECE = 160
_SPACE = re.compile(r"\s")


def pieces(engine: Engine, text: str, limit: int, *, short: bool = False) -> list[str]:
    """`text` in pieces of at most `limit` tokens and about equal length, cut at spaces where it has any.

    Attention costs more for each token in a longer piece, so a sentence that must be cut is cut `short`.
    """
    # An ASCII text has at most one token a character, which spares most texts a count.
    if len(text) < (limit if text.isascii() else 2) or (size := engine.count_tokens(text)) <= limit:
        return [text]
    # With room to spare, so that few pieces need cutting again.
    step = max(1, len(text) // math.ceil(size / min(0.9 * limit, _SHORT_PIECE if short else limit)))
    cuts = [0]
    for place in range(step, len(text) - step // 2, step):
        space = _SPACE.search(text, place, place + step // 10)
        cuts.append(space.start() if space else place)
    return [
        part for start, end in pairwise([*cuts, len(text)]) for part in pieces(engine, text[start:end], limit)
    ]


def placed(parts: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Each piece of a text, and where it starts."""
    return zip(parts, accumulate(map(len, parts), initial=0), strict=False)


def batches(
    encoder: Encoder, inputs: Sequence[str] | Sequence[tuple[str, str]], progress: Progress, step: str
) -> Iterator[tuple[list[int], Batch]]:
    """The tokens of texts or pairs of texts, each batch with the rows that it holds."""
    encoded = encoder.encode(inputs)
    lengths = [len(tokens) for tokens in encoded]
    longest_first = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    done = 0
    while done < len(lengths):
        progress(done / len(lengths), step)
        longest = lengths[longest_first[done]]
        rows = longest_first[done : done + max(1, encoder.batch_tokens // longest)]
        padding = accumulate(longest - lengths[row] for row in rows)
        rows = rows[: sum(total <= encoder.batch_padding for total in padding)]
        yield rows, [encoded[row] for row in rows]
        done += len(rows)
