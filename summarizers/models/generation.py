"""Candidate texts from a seq2seq or chat model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from summarizers.models.engines import Beam
from summarizers.models.loading import load_writer
from summarizers.models.roles import Role
from summarizers.models.windows import pieces
from summarizers.results import Progress, no_progress

BEAMS = 4
_PIECES_AT_ONCE = 16


@dataclass(frozen=True)
class Candidate:
    """`probability` is its share among the candidates for one piece of input.

    `log_probability` is the model's own, for the whole text.
    """

    text: str
    probability: float
    log_probability: float = 0.0


Written = list[list[Candidate]]
"""The beams, best first, for each piece of a text that the model can read at once."""


def _write(role: Role, texts: list[str], count: int, on_cpu: bool = False) -> list[list[Beam]]:
    return load_writer(role, on_cpu=on_cpu).beams(texts, count, role.instruction)


_run: Callable[[Role, list[str], int], list[list[Beam]]] = _write


def run_writers_through(decorator: Callable[[Callable], Callable]) -> None:
    """For ZeroGPU, which lends a GPU to a decorated function whose arguments and result pickle."""
    global _run
    _run = decorator(_write)


def generate(role: Role, text: str, progress: Progress = no_progress) -> Written:
    return generate_all(role, [text], progress)[0]


def generate_all(
    role: Role,
    texts: Sequence[str],
    progress: Progress = no_progress,
    *,
    beams: int = BEAMS,
) -> list[Written]:
    writer = load_writer(role, progress)
    found: dict[str, list[Candidate]] = {}
    with writer.lock:
        parts = [pieces(writer, text, writer.room) for text in texts]
        distinct = list(dict.fromkeys(part for own in parts for part in own))
        for start in range(0, len(distinct), _PIECES_AT_ONCE):
            progress(start / len(distinct), f"Running the {role.title}")
            batch = distinct[start : start + _PIECES_AT_ONCE]
            found |= zip(batch, map(_candidates, _run(role, batch, beams)), strict=True)
    return [[found[part] for part in own] for own in parts]


def _candidates(beams: list[Beam]) -> list[Candidate]:
    scores = np.array([score for _, score in beams])
    shares = np.exp(scores - np.logaddexp.reduce(scores)).tolist()
    return [Candidate(text.strip(), share, score) for (text, score), share in zip(beams, shares, strict=True)]
