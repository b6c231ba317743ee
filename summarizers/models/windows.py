"""Fits text of any length to a model: long texts in pieces, and batches of similar length."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from summarizers.models.engines import Batch
from summarizers.results import Progress

_BATCH_TOKENS = 2048


def count_tokens(tokenizer: Any, text: str) -> int:
    return len(tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])


def pieces(tokenizer: Any, text: str, limit: int) -> list[str]:
    """`text` in pieces of at most `limit` tokens, cut at spaces where it has any."""
    # An ASCII text has at most one token a character, which spares most texts a count.
    if len(text) < (limit if text.isascii() else 2) or count_tokens(tokenizer, text) <= limit:
        return [text]
    middle = len(text) // 2
    space = re.compile(r"\s").search(text, middle, middle + len(text) // 4)
    cut = space.start() if space else middle
    return pieces(tokenizer, text[:cut], limit) + pieces(tokenizer, text[cut:], limit)


def batches(
    tokenizer: Any, *columns: Sequence[str], progress: Progress, step: str
) -> Iterator[tuple[list[int], Batch]]:
    """Token ids for texts or pairs of texts, each batch with the rows that it holds."""
    encoded = tokenizer(*map(list, columns))
    lengths = [len(ids) for ids in encoded["input_ids"]]
    longest_first = sorted(range(len(lengths)), key=lambda row: -lengths[row])
    done = 0
    while done < len(lengths):
        progress(done / len(lengths), step)
        rows = longest_first[done : done + max(1, _BATCH_TOKENS // lengths[longest_first[done]])]
        yield rows, {key: [values[row] for row in rows] for key, values in encoded.items()}
        done += len(rows)
