"""A word where it stands on a page, in points from the top left corner."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Area(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, x: float, y: float) -> bool:
        return self.left <= x <= self.right and self.top <= y <= self.bottom


@dataclass
class PlacedWord:
    """`order` is its place in the drawing, and `after_space` tells a typed space from a mere gap."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    order: int
    after_space: bool = False
    is_bold: bool = False

    @property
    def area(self) -> Area:
        return Area(self.left, self.baseline - 0.8 * self.size, self.right, self.baseline + 0.25 * self.size)


PrintedLine = list[PlacedWord]


class UnreadablePage(Exception):
    """Its message completes "Page 2 of a.pdf ..."."""


def text_of(words: Iterable[PlacedWord]) -> str:
    return " ".join(word.text for word in words)


def extent_of(lines: Sequence[PrintedLine]) -> tuple[float, float]:
    """From the leftmost start to the rightmost end."""
    return min(line[0].left for line in lines), max(line[-1].right for line in lines)


def in_lines(words: Iterable[PlacedWord]) -> list[PrintedLine]:
    """From top to bottom, and each from left to right."""
    lines: list[PrintedLine] = []
    for word in sorted(words, key=lambda word: word.baseline):
        if lines and word.baseline - lines[-1][0].baseline < 0.55 * min(word.size, lines[-1][0].size):
            lines[-1].append(word)
        else:
            lines.append([word])
    return [sorted(line, key=lambda word: word.left) for line in lines]
