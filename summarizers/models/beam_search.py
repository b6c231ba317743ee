"""Beam search for one text, as in transformers with early stopping. It runs no model."""

from collections.abc import Sequence

import numpy as np

Tokens = tuple[int, ...]


class BeamSearch:
    """`beams` are the sequences that wait for their next token. All open with the start token."""

    def __init__(self, opening: Sequence[int], end: int, *, count: int, longest: int, no_repeat: int) -> None:
        """`opening` is the start token and any forced ones. No run of `no_repeat` tokens comes twice."""
        self.opening, self.end = tuple(opening), end
        self.count, self.longest, self.no_repeat = count, longest, no_repeat
        self.beams: list[Tokens] = [self.opening[:1]]
        self._totals = np.zeros(1, np.float32)
        self._finished: list[tuple[Tokens, float]] = []

    @property
    def is_done(self) -> bool:
        return len(self._finished) >= self.count or not self.beams

    def advance(self, log_probabilities: np.ndarray) -> list[int]:
        """Takes (beams, tokens). Gives, for each new beam, the old one that it continues."""
        length = len(self.beams[0])
        if length < len(self.opening):
            self.beams = [self.opening[: length + 1]]
            return [0]
        totals = log_probabilities + self._totals[:, None]
        for row, beam in enumerate(self.beams):
            totals[row, self._repeats(beam)] = -np.inf
        # Twice as many as go on, since each beam may end here.
        flat, wanted = totals.ravel(), min(2 * self.count, totals.size)
        best = np.argpartition(flat, -wanted)[-wanted:]
        going: list[tuple[int, int]] = []
        for rank, place in enumerate(sorted(best.tolist(), key=lambda place: (-flat[place], place))):
            parent, token = divmod(place, totals.shape[1])
            if token != self.end and length < self.longest:
                going.append((parent, token))
            elif rank < self.count:
                self._finished.append(((*self.beams[parent][1:], token), float(flat[place])))
        going = going[: self.count]
        self.beams = [(*self.beams[parent], token) for parent, token in going]
        self._totals = np.array([totals[step] for step in going], np.float32)
        return [parent for parent, _ in going]

    def best(self) -> list[tuple[Tokens, float]]:
        """The finished sequences and their log probabilities, best for its length first."""
        return sorted(self._finished, key=lambda found: -found[1] / len(found[0]))[: self.count]

    def _repeats(self, beam: Tokens) -> list[int]:
        if not self.no_repeat:
            return []
        size = self.no_repeat - 1
        last = beam[len(beam) - size :]
        return [beam[at + size] for at in range(len(beam) - size) if beam[at : at + size] == last]
