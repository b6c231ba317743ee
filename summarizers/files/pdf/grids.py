"""Finds the tables among a column's lines."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from summarizers.files.pdf.drawing import PageShapes
from summarizers.files.pdf.words import PlacedWord, PrintedLine, text_of
from summarizers.text.lines import ENDS_SENTENCE, LIST_MARKER, dangles
from summarizers.text.markup.marks import TICKED, UNTICKED

_MOST_ROW_GAP = 3.5  # in ems

_Range = tuple[float, float]


@dataclass
class PrintedTable:
    """Each cell of each row is its lines."""

    rows: list[list[list[PrintedLine]]]
    opens_page: bool = False


def with_tables(lines: Sequence[PrintedLine], shapes: PageShapes) -> Iterator[PrintedLine | PrintedTable]:
    split = [_cells(line, shapes) for line in lines]
    done = start = 0
    while start < len(lines):
        if len(split[start]) == 1:
            start += 1
            continue
        first, last, columns = _extent(split, start, done)
        is_sentence = (
            last - first == 1
            and len(split[start]) > 2
            and split[start][-1][0].text[0].islower()
            and ENDS_SENTENCE.search(lines[start][-1].text)
        )
        if not is_sentence:
            yield from lines[done:first]
            yield PrintedTable(_rows(split[first:last], columns, shapes))
            done = last
        start = last
    yield from lines[done:]


def _cells(line: PrintedLine, shapes: PageShapes) -> list[PrintedLine]:
    gaps = [other.left - one.right for one, other in pairwise(line)]
    level = line[0].baseline - line[0].size / 3
    walls = sorted(wall.left for wall in shapes.walls if wall.top < level < wall.bottom)
    cells = [[line[0]]]
    for at, (word, gap) in enumerate(zip(line[1:], gaps, strict=True)):
        is_walled = bisect_right(walls, line[at].right - 1) < bisect_right(walls, word.left)
        # Justified text has wide spaces too, but all alike.
        is_like_others = any(
            abs(other - gap) < 0.2 * word.size for other in gaps[max(0, at - 1) : at] + gaps[at + 1 : at + 2]
        )
        least = (3 if is_like_others else 1.5) if word.after_space else 0.9
        if is_walled or (gap > least * word.size and not _goes_on(cells[-1], word)):
            cells.append([])
        cells[-1].append(word)
    return cells


def _goes_on(cell: PrintedLine, word: PlacedWord) -> bool:
    """Whether the gap only follows a bullet, or leaves room for a form's field in a sentence."""
    if len(cell) == 1:
        is_labelled_box = (
            cell[0].text in TICKED + UNTICKED
            and word.text not in TICKED + UNTICKED
            and word.left - cell[0].right < 2 * word.size
        )
        return is_labelled_box or (
            bool(LIST_MARKER.fullmatch(f"{cell[0].text} ")) and word.left - cell[0].right < 3 * word.size
        )
    return dangles(text_of(cell[-4:])) and word.text[0].islower()


def _joined(columns: list[_Range], cells: Sequence[PrintedLine]) -> list[_Range]:
    joined: list[_Range] = []
    for left, right in sorted([*columns, *((cell[0].left, cell[-1].right) for cell in cells)]):
        if joined and left <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(right, joined[-1][1])
        else:
            joined.append((left, right))
    return joined


def _extent(split: Sequence[list[PrintedLine]], start: int, floor: int) -> tuple[int, int, list[_Range]]:
    """The lines around `start` that keep to its columns, and those columns."""
    columns, first, last = _joined([], split[start]), start, start + 1

    def is_near(at: int) -> bool:
        above, below = split[at - 1][0][0], split[at][0][0]
        return below.baseline - above.baseline < _MOST_ROW_GAP * below.size

    # A label that is centred beside its cell stands lower than the cell's first line.
    while (
        first > floor
        and len(split[first - 1]) == 1
        and split[first - 1][0][0].order > split[start][0][0].order >= 0
        and is_near(first)
        and split[first - 1][0][0].left > columns[0][1]
    ):
        first -= 1
    for at in range(start + 1, len(split)):
        wider = _joined(columns, split[at])
        if not is_near(at) or len(wider) < max(len(columns), len(split[at])):
            break
        lone = split[at][0]
        is_in_row = (
            len(split[at]) > 1
            or lone[0].left > columns[0][1]
            or 0 <= lone[0].order < split[at - 1][-1][0].order
        )
        if not is_in_row and text_of(lone).isupper() and lone[-1].text.endswith(":"):
            break
        columns, last = wider, at + 1 if is_in_row else last
    return (
        first,
        last,
        _under_headings(
            _joined([], [cell for cells in split[first:last] for cell in cells]), split[first:last]
        ),
    )


def _column(columns: Sequence[_Range], cell: PrintedLine) -> int:
    return max(0, bisect_right(columns, cell[0].left, key=lambda column: column[0]) - 1)


def _under_headings(columns: list[_Range], split: Sequence[list[PrintedLine]]) -> list[_Range]:
    """A heading may be centred over cells that aren't, and so miss them. They join the nearest heading."""
    headed = {_column(columns, cell) for cell in split[0]}
    filled = {_column(columns, cell) for cells in split[1:] for cell in cells}
    bridges = []
    for at in sorted(filled - headed - {0}):
        bare = [other for other in (at - 1, at + 1) if other in headed - filled]
        if bare:
            nearest = min(bare, key=lambda other: abs(sum(columns[other]) - sum(columns[at])))
            bridges.append((columns[min(at, nearest)][0], columns[max(at, nearest)][1]))
    return _joined(columns + bridges, [])


def _rows(
    split: Sequence[list[PrintedLine]], columns: list[_Range], shapes: PageShapes
) -> list[list[list[PrintedLine]]]:
    levels = [cells[0][0].baseline - cells[0][0].size / 3 for cells in split]
    middle = sum(columns[-1]) / 2
    rules = sorted(
        stroke.top
        for stroke in shapes.strokes
        if stroke.left < middle < stroke.right
        and stroke.right - stroke.left > columns[-1][1] - columns[-1][0] + 2
    )
    is_ruled_off = [
        bisect_right(rules, above) < bisect_right(rules, below) for above, below in pairwise(levels)
    ]
    labels = [cells[0][0].order for cells in split if _column(columns, cells[0]) == 0]
    others = [cell[0].order for cells in split for cell in cells if _column(columns, cell)]
    is_drawn_by_rows = min(labels, default=0) < max(others, default=0) and min(others, default=0) < max(
        labels, default=0
    )
    rows: list[list[list[PrintedLine]]] = []
    latest = -1
    for at, cells in enumerate(split):
        opening = cells[0][0]
        is_wrapped = 0 <= opening.order < latest and (
            is_drawn_by_rows or opening.text[0].islower() or (rows and not rows[-1][0])
        )
        if not rows or is_ruled_off[at - 1] or not (_column(columns, cells[0]) or is_wrapped):
            rows.append([[] for _ in columns])
            latest = -1
        for cell in cells:
            rows[-1][_column(columns, cell)].append(cell)
            latest = max(latest, cell[0].order)
    return rows
