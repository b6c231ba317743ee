"""The rows of an xlsx workbook's sheet."""

import io
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from summarizers.files.cells import TypedCell
from summarizers.files.columns import Columns, SheetError, called
from summarizers.files.headers import HEADER_WITHIN, Cells, Table, find_header, is_filled, with_header
from summarizers.files.sheet_xml import SheetScanner
from summarizers.files.sources import Source

_LARGEST_EXACT = 2**53


def read_workbook(source: Source, columns: Columns, sheet: str) -> Table:
    """Only one sheet is in memory at a time."""
    with source.parsing():
        scanner = SheetScanner(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheets = [about for about in book.sheets_metadata if about.typ == SheetTypeEnum.WorkSheet]
        shown = [about.name for about in sheets if about.visible == SheetVisibleEnum.Visible]

        candidates = [_named(sheet, [about.name for about in sheets], source)] if sheet else shown
        # Before any is loaded, since it refuses what the reader couldn't hold.
        styles = {name: scanner.styles_of(name) for name in candidates}

        def rows(name: str) -> Iterator[Cells]:
            loaded = book.get_sheet_by_name(name, load_merged_cells=False)
            top, left = loaded.start or (0, 0)
            grid: list[Any] = loaded.to_python(preserve_errors=True)
            for number, row in enumerate(grid, top):
                if any(map(is_filled, row)):
                    yield [
                        _cell(value, styles[name].get((number, at), "")) for at, value in enumerate(row, left)
                    ]

        if len(candidates) > 1:
            candidates = _fitting({name: _fit(rows(name), columns) for name in candidates}, source)
        sheet = next(iter(candidates), "")
        table = with_header(rows(sheet) if sheet else [], columns, source.name)
    return replace(table, sheet=sheet, sheets=shown)


def _named(wanted: str, sheets: list[str], source: Source) -> str:
    found = called(wanted, sheets)
    if len(found) != 1:
        raise SheetError(sheets, f"{source.name} has no such sheet.")
    return found[0]


def _fit(rows: Iterator[Cells], columns: Columns) -> int:
    """How many required fields its header names, or -1 if it has no data."""
    top = list(islice(rows, HEADER_WITHIN))
    start, header = find_header(top, columns)
    return sum(bool(columns.matches(field, header)) for field in columns.required) if top[start:] else -1


def _fitting(fits: dict[str, int], source: Source) -> list[str]:
    most = max([0, *fits.values()])
    best = [name for name, fit in fits.items() if fit == most]
    if len(best) > 1:
        raise SheetError(best, f"{source.name} has {'cases' if most else 'data'} on more than one sheet.")
    return best


def _cell(value: Any, style: str) -> str | TypedCell:
    if isinstance(value, str):
        return value.replace("\r\n", "\n")
    if isinstance(value, CellError):
        return value.value
    if isinstance(value, float) and value.is_integer() and abs(value) < _LARGEST_EXACT:
        value = int(value)
    return TypedCell(value, style)
