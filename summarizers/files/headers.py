"""Finds a table's header among its first rows, and names the cells of the rest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, islice, zip_longest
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
_MOST_TITLE_LINES = 3
# Not "Accession no."
_SENTENCE = re.compile(r"\w{4}\.$|\bI\b.*\?$")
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
    """A row `is_sure` to be the header if it has a name that the user gave, or only names of fields."""

    place: int
    names: list[str]
    width: int
    score: int
    is_data: bool
    is_sure: bool


def find_header(top: Sequence[Cells], columns: Columns) -> tuple[int, list[str]]:
    """Where the data starts, and the names above it. A table that has no header gets no names."""
    rows = [(place, cells) for place, cells in enumerate(top) if isinstance(cells, list)]
    candidates = [
        _candidate(place, cells, below, columns)
        for (place, cells), (_, below) in zip(rows, [*rows[1:], (0, [])], strict=False)
    ]
    for at, row in enumerate(candidates):
        if not _is_preamble(row, candidates[at + 1 :]):
            return (row.place, []) if row.is_data else (row.place + 1, row.names)
    return 0, []


def _is_preamble(row: _Candidate, below: Sequence[_Candidate]) -> bool:
    """A title, or a line such as "Exported:, 1 March". A cell that says "Question" doesn't make a header."""
    headers = [other for other in below if other.score and not other.is_data]
    is_narrow = sum(other.width > row.width for other in below) > len(below) / 2
    is_labelled = row.names[0].endswith(":")
    if row.width == 1 and headers:
        return headers[0].width > 1 or not (row.score or row.is_data or headers[0].place > _MOST_TITLE_LINES)
    if row.width == 1 or (is_labelled and is_narrow):
        return is_narrow and (row.width > 1 or not row.score)
    return any(
        other.score > row.score and (is_labelled or other.is_sure or (is_narrow and other.width > row.width))
        for other in headers
    )


def _candidate(place: int, cells: Sequence[Any], below: Sequence[Any], columns: Columns) -> _Candidate:
    names = [str(cell).strip() for cell in cells]
    width, score = sum(map(is_filled, cells)), columns.score(names)
    is_chosen = bool(columns.only_chosen.score(names))
    # A real header may have a long name or a year among its names.
    allowed = width / 2 if score >= NAMES_TWO_FIELDS or (score and width > 5) else 0
    is_data = not is_chosen and _signs_of_data(names, list(map(str, below))) > allowed
    return _Candidate(place, names, width, score, is_data, is_sure=is_chosen or score > max(width, 2))


def _signs_of_data(texts: Sequence[str], below: Sequence[str]) -> int:
    """Cells that count on into the next row, as ids and dates do, and sentences."""
    pairs = list(zip(texts, below, strict=False))
    counting = sum(
        bool(_DIGITS.search(text)) and _DIGITS.sub("0", text) == _DIGITS.sub("0", under)
        for text, under in pairs
    )
    # A survey's headings are sentences too, but one of them stands over its dates.
    if any(
        under[:1].isdigit() and len(under.split()) < 4 and not _DIGITS.search(text) for text, under in pairs
    ):
        return counting
    return counting + sum(len(text) > _MOST_NAME_CHARACTERS or bool(_SENTENCE.search(text)) for text in texts)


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
        check_size(name, 1, len(cells) if isinstance(cells, list) else 0)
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
