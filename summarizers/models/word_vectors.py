"""A frozen vector for each whole word: from a GloVe text file, or from an encoder."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from summarizers.models.loading import load_encoder, load_with
from summarizers.models.roles import Role
from summarizers.models.windows import batches, pieces, placed
from summarizers.results import Progress, no_progress

_WORD = re.compile(r"[^\W_]+(?:['’.,](?<=\d[.,])\d+|['’][a-z]+)*")


def whole_words(text: str) -> list[str]:
    return _WORD.findall(text)


def word_vectors(source: str, texts: Sequence[str], progress: Progress = no_progress) -> list[torch.Tensor]:
    """For each text, a tensor (words, size) in the order of `whole_words`.

    `source` is a model or a .txt file.
    """
    role = Role("word embedding model", "MEDBRIEF_WORD_VECTORS", source)
    if not source.endswith(".txt"):
        return _contextual(role, texts, progress)
    rows, table = load_with(_read_glove, role, progress)
    return [table[[rows.get(word.lower(), -1) for word in whole_words(text)]] for text in texts]


def _read_glove(path: str) -> tuple[dict[str, int], torch.Tensor]:
    """The last row of the table is zeros, for unknown words."""
    rows: dict[str, int] = {}
    vectors: list[np.ndarray] = []
    with Path(path).open(encoding="utf-8-sig") as file:
        for line in filter(str.strip, file):
            # A few words of the larger GloVe files hold spaces.
            word, *numbers = line.rstrip().rsplit(" ", len(vectors[0]) if vectors else -1)
            rows.setdefault(word, len(vectors))
            vectors.append(np.array(numbers, dtype=np.float32))
    return rows, torch.from_numpy(np.stack([*vectors, np.zeros_like(vectors[0])]))


def _contextual(role: Role, texts: Sequence[str], progress: Progress) -> list[torch.Tensor]:
    """A word is the sum of its pieces' states, scaled to unit variance."""
    encoder = load_encoder(role, progress)
    size = encoder.width
    spans = {text: np.array([word.span() for word in _WORD.finditer(text)]).reshape(-1, 2) for text in texts}
    sums = {text: torch.zeros(len(words), size) for text, words in spans.items()}
    with encoder.lock:
        parts = [
            (text, offset, part)
            for text in sums
            for part, offset in placed(pieces(encoder, text, encoder.room, short=True))
        ]
        for rows, batch in batches(encoder, [part for *_, part in parts], progress, "Reading the words"):
            for row, tokens, states in zip(rows, batch, encoder.states(batch), strict=True):
                text, offset, _ = parts[row]
                starts, ends = np.array(tokens.offsets).T + offset
                owners = np.searchsorted(spans[text][:, 0], ends) - 1
                inside = np.flatnonzero((owners >= 0) & (ends > starts) & (starts < spans[text][owners, 1]))
                sums[text].index_add_(0, torch.from_numpy(owners[inside]), torch.from_numpy(states[inside]))
    return [torch.nn.functional.layer_norm(sums[text], (size,)) for text in texts]
