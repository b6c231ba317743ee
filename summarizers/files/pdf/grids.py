"""Finds the tables among a column's lines."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from summarizers.files.pdf.cells import distinct, level_of, split_lines, walls_at
from summarizers.files.pdf.drawing import PageShapes
from summarizers.files.pdf.words import PrintedLine, extent_of, text_of
from summarizers.text.lines import ENDS_SENTENCE

_MOST_ROW_GAP = 3.5  # in ems

_Range = tuple[float, float]
_Split = Sequence[list[PrintedLine]]
"""Lines, each cut into its cells."""


@dataclass
class PrintedTable:
    """Each cell of each row is its lines. `spanned` has the places of those that a neighbour covers."""

    rows: list[list[list[PrintedLine]]]
    spanned: set[tuple[int, int]]
    opens_page: bool = False


def with_tables(lines: Sequence[PrintedLine], shapes: PageShapes) -> Iterator[PrintedLine | PrintedTable]:
    split = split_lines(lines, shapes.walls)
    done = start = 0
    while start < len(lines):
        end, columns = _walled_extent(lines, start, shapes)
        if len(columns) > 1:
            yield from _with_aligned_tables(lines[done:start], split[done:start], shapes)
            yield _table(split[start:end], columns, shapes, is_walled=True)
            done = end
        start = end
    yield from _with_aligned_tables(lines[done:], split[done:], shapes)


def _with_aligned_tables(
    lines: Sequence[PrintedLine], split: _Split, shapes: PageShapes
) -> Iterator[PrintedLine | PrintedTable]:
    done = 0
    for start, cells in enumerate(split):
        if start >= done and len(cells) > 1:
            first, last, columns = _aligned_extent(split, start, done)
            if last - first > 1 or not _is_sentence_with_gaps(cells):
                yield from lines[done:first]
                yield _table(split[first:last], columns, shapes, is_walled=False)
                done = last
    yield from lines[done:]


def _is_sentence_with_gaps(cells: list[PrintedLine]) -> bool:
    return (
        len(cells) > 2 and cells[-1][0].text[0].islower() and bool(ENDS_SENTENCE.search(cells[-1][-1].text))
    )


def _walled_extent(lines: Sequence[PrintedLine], start: int, shapes: PageShapes) -> tuple[int, list[_Range]]:
    """The end of the lines that stand between the same outer walls, and the columns that walls make."""
    outer, last = walls_at(level_of(lines[start]), shapes.walls), start + 1
    if len(outer) < 3 or not outer[0] < lines[start][0].left + 2 < outer[-1]:
        return last, []
    places = list(outer)
    for above, line in pairwise(lines[start:]):
        levels = (level_of(above) + share * (level_of(line) - level_of(above)) for share in (0.33, 0.66, 1))
        found = [walls_at(level, shapes.walls) for level in levels]
        if not all(walls and abs(walls[0] - outer[0]) + abs(walls[-1] - outer[-1]) < 6 for walls in found):
            break
        places, last = places + found[-1], last + 1
    return last, list(pairwise(distinct(places)))


def _joined(columns: list[_Range], cells: Sequence[PrintedLine]) -> list[_Range]:
    joined: list[_Range] = []
    for left, right in sorted([*columns, *((cell[0].left, cell[-1].right) for cell in cells)]):
        if joined and left <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(right, joined[-1][1])
        else:
            joined.append((left, right))
    return joined


def _aligned_extent(split: _Split, start: int, floor: int) -> tuple[int, int, list[_Range]]:
    """The lines around `start` that keep to its columns, and those columns."""
    columns, first, last = _joined([], split[start]), start, start + 1

    def is_near(at: int) -> bool:
        above, below = split[at - 1][0][0], split[at][0][0]
        return below.baseline - above.baseline < _MOST_ROW_GAP * below.size

    def is_beside_label(cells: list[PrintedLine]) -> bool:
        """A label that is centred beside its cell stands lower than the cell's first line."""
        return (
            len(cells) == 1
            and cells[0][0].order > split[start][0][0].order >= 0
            and cells[0][0].left > columns[0][1]
        )

    while first > floor and is_near(first) and is_beside_label(split[first - 1]):
        first -= 1
    for at in range(start + 1, len(split)):
        wider, opening = _joined(columns, split[at]), split[at][0]
        if not is_near(at) or len(wider) < max(len(columns), len(split[at])):
            break
        is_wrapped_label = 0 <= opening[0].order < split[at - 1][-1][0].order and opening[0].text[0].islower()
        is_in_row = len(split[at]) > 1 or opening[0].left > columns[0][1] or is_wrapped_label
        is_in_row = is_in_row or (at == last and _is_unticked_row(split[start : at + 1][-6:]))
        if not is_in_row and text_of(opening).isupper() and opening[-1].text.endswith(":"):
            break
        columns, last = wider, at + 1 if is_in_row else last
    own = split[first:last]
    if len({*map(len, own)}) == 1:  # tabs may put the cells of full rows out of line
        places = [extent_of(cells) for cells in zip(*own, strict=True)]
        if len(places) > 2 and all(
            cells[at][0].left + 1 < places[at + 1][0] for cells in own for at in range(len(places) - 1)
        ):
            return first, last, places
    return first, last, _under_headings(_joined([], [cell for cells in own for cell in cells]), own)


def _is_unticked_row(split: _Split) -> bool:
    """Whether the last line is a bare label that keeps step with rows of ticks."""
    *above, [label] = split
    steps = [below[0][0].baseline - cells[0][0].baseline for cells, below in pairwise(split)]
    has_ticks = any(len(text_of(cell)) == 1 for cells in above for cell in cells[1:])
    is_bare = len(label) <= 3 and label[-1].text[-1].isalpha()
    return has_ticks and is_bare and len(steps) > 1 and abs(steps[-1] - steps[-2]) < 0.5


def _column(columns: Sequence[_Range], left: float) -> int:
    return max(0, bisect_right(columns, left + 1, key=lambda column: column[0]) - 1)


def _under_headings(columns: list[_Range], split: _Split) -> list[_Range]:
    """A heading may be centred over cells that aren't, and so miss them. They join the nearest heading."""
    headed = {_column(columns, cell[0].left) for cell in split[0]}
    filled = {_column(columns, cell[0].left) for cells in split[1:] for cell in cells}
    bridges = []
    for at in sorted(filled - headed):
        if bare := [other for other in (at - 1, at + 1) if other in headed - filled]:
            nearest = min(bare, key=lambda other: abs(sum(columns[other]) - sum(columns[at])))
            # With no heading of its own, the first column holds the labels.
            if at or len(headed) >= max(3, len(filled)):
                bridges.append((columns[min(at, nearest)][0], columns[max(at, nearest)][1]))
    return _joined(columns + bridges, [])


def _table(split: _Split, columns: list[_Range], shapes: PageShapes, *, is_walled: bool) -> PrintedTable:
    table, latest = PrintedTable([], set()), -1
    bands, tops = _bands(split, columns[-1], shapes), []
    labels = [cells[0][0].order for cells in split if not _column(columns, cells[0][0].left)] or [0]
    others = [cell[0].order for cells in split for cell in cells if _column(columns, cell[0].left)] or [0]
    is_drawn_by_rows = min(labels) < max(others) and min(others) < max(labels)
    for at, cells in enumerate(split):
        opening = cells[0][0]
        # A row is drawn a cell at a time, so a label's further lines come before the row's last cell.
        is_wrapped = 0 <= opening.order < latest and (
            is_drawn_by_rows or opening.text[0].islower() or not table.rows[-1][0]
        )
        if not at or bands[at - 1] < bands[at] or not (_column(columns, opening.left) or is_wrapped):
            table.rows.append([[] for _ in columns])
            tops.append(at)
            latest = -1
        walls = walls_at(level_of(cells[0]), shapes.walls) if is_walled else []
        starts = (
            {0, *(_column(columns, wall + 4) for wall in walls[:-1])} if walls else {*range(len(columns))}
        )
        table.spanned |= {(len(table.rows) - 1, column) for column in {*range(len(columns))} - starts}
        for cell in cells:
            table.rows[-1][max(start for start in starts if start <= _column(columns, cell[0].left))].append(
                cell
            )
            latest = max(latest, cell[0].order)
    if is_walled:
        _share_labels(table, tops, _bands(split, columns[0], shapes))
    return table


def _share_labels(table: PrintedTable, tops: list[int], bands: list[int]) -> None:
    """A first cell that reaches down over several rows is the label of each."""
    for _, group in groupby(zip(tops, table.rows, strict=True), lambda pair: bands[pair[0]]):
        rows = [row for _, row in group]
        labels = [row[0] for row in rows if row[0]]
        for row in rows if len(labels) == 1 and any(bands) else ():
            row[0] = labels[0]


def _bands(split: _Split, column: _Range, shapes: PageShapes) -> list[int]:
    """For each line, the number of the column's rules above it. An underline is no longer than its words."""
    left, right = column
    rules = sorted(
        rule.top
        for rule in shapes.strokes
        if rule.left < (left + right) / 2 < rule.right and rule.right - rule.left > right - left - 3
    )
    return [bisect_right(rules, cells[0][0].baseline - 0.6 * cells[0][0].size) for cells in split]
