"""Finds a table's header among its first rows, and names the cells of the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, repeat, zip_longest
from statistics import mode
from typing import Any

from summarizers.errors import InputError
from summarizers.files.columns import NAMES_TWO_FIELDS, Columns

MAX_ROWS = 100_000
MAX_CELLS = 5_000_000
# Excel's 16,384 leave room for ours.
MAX_COLUMNS = 16_000
HEADER_WITHIN = 20
_MOST_NAME_CHARACTERS = 80
_DIGITS = re.compile(r"\d+")


@dataclass(frozen=True)
class BadRow:
    """`cells` are as far as they could be told apart. `may_be_whole` if its surplus cells are all blank."""

    error: str
    cells: Sequence[Any] = ()
    may_be_whole: bool = False


Cells = list[Any] | BadRow
Row = dict[str, Any] | BadRow


@dataclass(frozen=True)
class Table:
    """In a table of `records`, each row names its own columns. `sheet` is one of a workbook's `sheets`."""

    columns: list[str]
    rows: list[Row]
    records: bool = False
    sheet: str = ""
    sheets: Sequence[str] = ()


def is_filled(cell: object) -> bool:
    return not isinstance(cell, str) or bool(cell.strip())


@dataclass(frozen=True)
class _Candidate:
    place: int
    names: list[str]
    width: int
    score: int
    is_data: bool


def find_header(top: Sequence[Cells], columns: Columns) -> tuple[int, list[str]]:
    """Where the data starts, and the names above it. A table that has no header gets no names."""
    rows = [(place, cells) for place, cells in enumerate(top) if isinstance(cells, list)]
    candidates = [
        _Candidate(
            place,
            names := [str(cell).strip() for cell in cells],
            sum(map(is_filled, cells)),
            columns.score(names),
            _is_data(cells, below, columns),
        )
        for (place, cells), (_, below) in zip(rows, [*rows[1:], (0, [])], strict=False)
    ]
    for at, row in enumerate(candidates):
        if not _is_preamble(row, candidates[at + 1 :]):
            return (row.place, []) if row.is_data else (row.place + 1, row.names)
    return 0, []


def _is_preamble(row: _Candidate, below: Sequence[_Candidate]) -> bool:
    """A title, or a line such as "Exported:, 1 March". A cell that says "Question" doesn't make a header."""
    headers = [other for other in below if other.score and not other.is_data]
    if row.width == 1:
        if any(other.width > 1 for other in headers[:1]) or not row.score:
            is_narrow = sum(other.width > 1 for other in below) > len(below) / 2
            return is_narrow or any(
                other.width > 1 or (other.place < 4 and not row.is_data) for other in headers[:1]
            )
        return False
    is_note = row.is_data or row.names[0].endswith(":")
    return any(
        other.score > row.score
        and (
            other.width > row.width + 1
            or (other.score >= NAMES_TWO_FIELDS and not row.score)
            or row.names[0].endswith(":")
            or (is_note and other.width > row.width)
        )
        for other in headers
    )


def _is_data(cells: Sequence[Any], below: Sequence[Any], columns: Columns) -> bool:
    """Whether a cell is a sentence, or counts on into the next row, as an id or a date does."""
    if columns.chosen and columns.only_chosen.score(list(map(str, cells))):
        return False
    texts = [str(cell).strip() for cell in cells]
    signs = sum(
        (text.endswith(".") and len(text.split()[-1]) > 4)
        or len(text) > _MOST_NAME_CHARACTERS
        or (len(cells) == 1 and text.endswith("?") and under.endswith("?") and " I " in f" {text}")
        or (bool(_DIGITS.search(text)) and _DIGITS.sub("0", text) == _DIGITS.sub("0", under))
        for text, under in zip(texts, chain(map(str, below), repeat("")), strict=False)
    )
    # A real header may have a long name or a year among its names.
    named = columns.score(texts)
    return signs > (len(cells) / 2 if named >= NAMES_TWO_FIELDS or (named and len(cells) > 5) else 0)


def with_header(lines: Iterable[Cells], columns: Columns, name: str) -> Table:
    lines = iter(lines)
    top = list(islice(lines, HEADER_WITHIN))
    check_size(name, 1, max((len(cells) for cells in top if isinstance(cells, list)), default=0))
    start, header = find_header(top, columns)
    usual = mode([len(cells) for cells in top[start:] if isinstance(cells, list)] or [0])
    names: dict[str, None] = {}
    for number, title in enumerate(header or [""] * usual, 1):
        title = title or f"column {number}"
        names[f"{title} (column {number})" if title in names else title] = None
    rows: list[Row] = []
    for cells in chain(top[start:], lines):
        check_size(name, len(rows) + 1, len(names))
        rows.append(_named(names, cells, usual if len(top) - start > 2 else 0))
    return Table(list(names), rows)


def check_size(name: str, rows: int, columns: int) -> None:
    for size, limit, unit in (
        (rows, MAX_ROWS, "rows"),
        (columns, MAX_COLUMNS, "columns"),
        (rows * columns, MAX_CELLS, "cells"),
    ):
        if size > limit:
            raise InputError(f"{name} has more than the limit of {limit:,} {unit}. Split it.")


def _named(names: dict[str, None], cells: Cells, usual: int) -> Row:
    if isinstance(cells, BadRow):
        return cells
    has_surplus = any(map(is_filled, cells[len(names) :]))
    if has_surplus or len(cells) > max(len(names), usual):
        error = "The row has more cells than the header. Put quotation marks around text with commas."
        return BadRow(error, cells, may_be_whole=not has_surplus)
    return dict(zip_longest(names, cells[: len(names)], fillvalue=""))
