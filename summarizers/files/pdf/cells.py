"""Cuts a line where its gaps or a table's walls divide it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from summarizers.files.pdf.words import Area, PlacedWord, PrintedLine, text_of
from summarizers.text.lines import LIST_MARKER, dangles
from summarizers.text.markup.marks import TICKED, UNTICKED

_BOXES = frozenset(TICKED + UNTICKED)


def level_of(line: PrintedLine) -> float:
    """The height of its letters' middle."""
    return line[0].baseline - line[0].size / 3


def walls_at(level: float, walls: Sequence[Area]) -> list[float]:
    return distinct([wall.left for wall in walls if wall.top - 1 < level < wall.bottom + 1])


def distinct(places: Sequence[float]) -> list[float]:
    """In order, with a double or thick line as one."""
    ordered = sorted(places)
    return ordered[:1] + [place for before, place in pairwise(ordered) if place - before > 4]


def split_lines(lines: Sequence[PrintedLine], walls: Sequence[Area]) -> list[list[PrintedLine]]:
    margin = max(line[-1].right for line in lines)
    is_flush = [line[-1].right > margin - 1.5 for line in lines]
    may_be_justified = sum(is_flush) > 1 and any(line[0].text[0].islower() for line in lines)
    starts = [[word.left for word in line if not word.after_space] for line in lines]
    return [
        _split(
            line,
            walls_at(level_of(line), walls),
            [left for other in (at - 1, at + 1) if 0 <= other < len(lines) for left in starts[other]],
            is_flush=is_flush[at] and may_be_justified,
        )
        for at, line in enumerate(lines)
    ]


def _split(
    line: PrintedLine, walls: list[float], starts: list[float], *, is_flush: bool
) -> list[PrintedLine]:
    """`starts` are where the lines above and below may start a cell."""
    gaps = [other.left - one.right for one, other in pairwise(line)]
    cells = [[line[0]]]
    for at, (word, gap) in enumerate(zip(line[1:], gaps, strict=True)):
        # With no room between two cells, the second is in line with its neighbours, and set in another way.
        is_set_apart = (
            line[at].is_bold > word.is_bold or abs(word.order - line[at].order) > len(line[at].text) + 20
        )
        is_in_line = (
            not word.after_space
            and is_set_apart
            and any(abs(word.left - left) < 0.3 for left in starts[:200])
        )
        is_walled = len(walls) > 2 and bisect_right(walls, line[at].right - 1) < bisect_right(
            walls, word.left
        )
        # Justified text has wide spaces too, but all alike.
        is_alike = [
            abs(other - gap) < 0.2 * word.size for other in gaps[max(0, at - 1) : at] + gaps[at + 1 : at + 2]
        ]
        is_stretched = word.after_space and is_flush and (any(is_alike) or not is_alike)
        least = (3 if any(is_alike) else 1.5) if word.after_space else 0.9
        if (
            is_walled
            or (is_in_line and not _goes_on(cells, word))
            or (gap > least * word.size and not is_stretched and not _goes_on(cells, word))
        ):
            cells.append([])
        cells[-1].append(word)
    return cells


def _goes_on(cells: list[PrintedLine], word: PlacedWord) -> bool:
    """Whether the gap only follows a bullet or a box, or leaves room for a form's field in a sentence."""
    last = cells[-1][-1]
    gap = (word.left - last.right) / word.size
    if len(cells[-1]) == 1:
        if last.text in _BOXES:
            return word.text not in _BOXES and gap < 2
        return gap < 3 and len(cells) == 1 and bool(LIST_MARKER.fullmatch(f"{last.text} "))
    is_next = min(last.order, word.order) < 0 or 0 < word.order - last.order <= len(last.text)
    return is_next and len(cells) == 1 and word.text[0].islower() and dangles(text_of(cells[-1][-4:]))
