"""Writes rows to a workbook, each cell with its own type."""

import datetime as dt
import math
from collections.abc import Iterator
from functools import cache
from typing import IO, Any

import xlsxwriter
from xlsxwriter.utility import xl_rowcol_to_cell

from summarizers.files.cells import TypedCell, as_text
from summarizers.files.remarks import DANGER

_CELL_CHARACTERS = 32_767
_CONTINUED = " [continued in a later column]"
_LARGEST_EXACT = 10**15
_ISO_STYLES = {
    dt.datetime: "yyyy-mm-dd hh:mm:ss",
    dt.date: "yyyy-mm-dd",
    dt.time: "hh:mm:ss",
    dt.timedelta: "[h]:mm:ss",
}


def write_xlsx(file: IO[bytes], rows: Iterator[list[Any]]) -> None:
    """A text that is too long for its cell goes on in further columns, after the last."""
    header = next(rows)
    overflow: dict[tuple[int, int], int] = {}
    # In memory, because the other modes leave the text in named temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet("MedBrief")
        styled = cache(
            lambda code: book.add_format(
                {"text_wrap": True, "valign": "top", "num_format": code or "General"}
            )
        )
        number = 0
        for number, row in enumerate(rows, 1):
            for column, cell in enumerate(row):
                if number == 1:
                    sheet.set_column(
                        column,
                        column,
                        min(60, max(20 if isinstance(cell, TypedCell) else 14, len(as_text(cell)))),
                    )
                if typed := _typed(cell):
                    sheet.write(
                        number,
                        column,
                        typed.value,
                        styled(typed.style or _ISO_STYLES.get(type(typed.value), "")),
                    )
                    continue
                for part, text in enumerate(_parts(as_text(cell))):
                    place = (
                        overflow.setdefault((column, part), len(header) + len(overflow)) if part else column
                    )
                    sheet.write_string(number, place, text, styled(""))
        further = (f"{header[column][:200]} (part {part + 1})" for column, part in overflow)
        for column, name in enumerate([*header, *further]):
            sheet.write_string(0, column, next(_parts(name), ""), styled(""))
        sheet.freeze_panes(1, 0)
        # Over every column, so that sorting keeps each row whole.
        sheet.autofilter(0, 0, number, len(header) + len(overflow) - 1)
        if number and "also_mentioned" in header and "danger" in header:
            is_danger = f'={xl_rowcol_to_cell(1, header.index("danger"), col_abs=True)}="{DANGER}"'
            red = book.add_format({"bg_color": "#FEE4E2", "font_color": "#B42318"})
            rule = {"type": "formula", "criteria": is_danger, "format": red}
            sheet.conditional_format(1, 0, number, len(header) - 1, rule)


def _typed(cell: Any) -> TypedCell | None:
    """Excel would round a longer whole number, such as a JSON id."""
    if isinstance(cell, TypedCell):
        return cell
    fits = (
        math.isfinite(cell)
        if isinstance(cell, float)
        else isinstance(cell, int) and abs(cell) < _LARGEST_EXACT
    )
    return TypedCell(cell) if fits else None


def _parts(text: str) -> Iterator[str]:
    text = text.encode(errors="backslashreplace").decode()
    # Excel counts an emoji as two characters.
    most = _CELL_CHARACTERS // (1 + (not text.isascii() and max(text) > "\uffff"))
    start = 0
    while len(text) - start > most:
        yield text[start : (start := start + most - len(_CONTINUED))] + _CONTINUED
    if text:
        yield text[start:]
