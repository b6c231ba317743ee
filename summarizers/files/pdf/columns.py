"""Puts a page's lines in reading order, which differs from top to bottom where there are columns of prose."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from summarizers.files.pdf.words import PlacedWord, PrintedLine, in_lines, text_of
from summarizers.text.lines import ENDS_SENTENCE

_LEAST_GUTTER = 0.9  # in ems
_MOST_COLUMNS = 4
_MOST_LABEL_WORDS = 4


def in_reading_order(lines: list[PrintedLine], depth: int = 1) -> Iterator[list[PrintedLine]]:
    """Stretches of lines that each read from top to bottom."""
    start = done = 0
    tried: set[tuple[int, int, float]] = set()
    while start < len(lines) and depth < _MOST_COLUMNS:
        # Columns may start after a gap, under other lines that happen to leave their gutter clear.
        floors = {done, start} if _follows_gap(lines, start) else {done}
        runs = {_run(lines, start, floor, gap) for gap in _gaps(lines[start])[:6] for floor in floors}
        for first, last, gutter in sorted(runs - tried, key=lambda run: (run[0] - run[1], run[2])):
            words = [word for line in lines[first:last] for word in line]
            left, right = (
                in_lines(word for word in words if (word.left < gutter) == side) for side in (True, False)
            )
            if _are_columns(left, right):
                # What is drawn after both columns, and stands below the second, isn't the end of the first.
                latest = max(_orders(right)) if left[0][0].order < right[0][0].order else math.inf
                while (
                    left[-1][0].order > latest
                    and left[-1][0].baseline > right[-1][0].baseline + left[-1][0].size
                ):
                    left, last = left[:-1], last - 1
                yield lines[done:first]
                yield from in_reading_order(left, depth + 1)
                yield from in_reading_order(right, depth + 1)
                start, done = max(last, start + 1), last
                break
        else:
            start, tried = start + 1, tried | runs
    yield lines[done:]


def _follows_gap(lines: Sequence[PrintedLine], at: int) -> bool:
    return at > 0 and lines[at][0].baseline - lines[at - 1][0].baseline > 2 * lines[at][0].size


def _gaps(line: PrintedLine) -> list[tuple[float, float]]:
    """Where a gutter may be. The lines of two columns needn't be level, so one may be on the line's left."""
    inner = [
        (one.right, other.left)
        for one, other in pairwise(line)
        if other.left - one.right > _LEAST_GUTTER * one.size
    ]
    return [*inner, (line[0].left - 2 * line[0].size, line[0].left)]


def _run(
    lines: Sequence[PrintedLine], start: int, floor: int, gap: tuple[float, float]
) -> tuple[int, int, float]:
    """The lines around `start` that leave the gap's right end clear, and that place."""
    gutter = gap[1] - _LEAST_GUTTER * lines[start][0].size

    def is_clear(at: int) -> bool:
        return not any(word.left < gap[1] - 2 and word.right > gutter for word in lines[at])

    first, last = start, start + 1
    while first > floor and is_clear(first - 1):
        first -= 1
    while last < len(lines) and is_clear(last):
        last += 1
    return first, last, round(gutter)


def _are_columns(left: list[PrintedLine], right: list[PrintedLine]) -> bool:
    """As against a table or a form, whose lines read across."""
    if right and len(left) > len(right) + 2 and _flows(left) and max(_orders(left)) < min(_orders(right)):
        return True  # the text ends early in its last column
    if len(left) < 2 or len(right) < 2:
        return False
    beside = [
        line for line in left if right[0][0].baseline - 4 < line[0].baseline < right[-1][0].baseline + 4
    ]
    texts = [text_of(line) for line in beside]
    says_something = [
        len(text.split()) > _MOST_LABEL_WORDS or bool(ENDS_SENTENCE.search(text)) for text in texts
    ]
    has_headings = all(lines[0][-1].text.endswith(":") for lines in (beside, right) if lines)
    if len(beside) < 2 or not (has_headings or sum(says_something) >= len(texts) / 2 or _flows(beside)):
        return False
    if _is_drawn_first(beside, right):
        return has_headings or median(map(len, right)) > 2 or _flows(right)
    return _flows(beside) and _flows(right) and _is_drawn_line_by_line(beside, right)


def _orders(lines: Sequence[PrintedLine]) -> list[int]:
    return [line[0].order for line in lines]


def _is_drawn_first(one: list[PrintedLine], other: list[PrintedLine]) -> bool:
    return max(_orders(one)) < min(_orders(other)) or 0 <= max(_orders(other)) < min(_orders(one))


def _is_drawn_line_by_line(left: list[PrintedLine], right: list[PrintedLine]) -> bool:
    """A table of long cells is drawn a cell at a time."""
    firsts: list[PlacedWord] = sorted((line[0] for line in left + right), key=lambda word: word.order)
    return all(one.baseline < other.baseline + one.size for one, other in pairwise(firsts))


def _flows(lines: list[PrintedLine]) -> bool:
    """Whether sentences run from line to line."""
    goes_on = sum(line[0].text[0].islower() for line in lines) >= len(lines) / 3
    return goes_on and any(word.text.endswith(".") for line in lines for word in line)
