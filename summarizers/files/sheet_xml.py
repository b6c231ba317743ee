"""What the workbook's reader doesn't tell: a sheet's size before it is loaded, and its number formats."""

import re
from functools import cache
from pathlib import PurePosixPath
from xml.etree import ElementTree

from summarizers.errors import InputError
from summarizers.files.headers import MAX_CELLS
from summarizers.files.sources import MAX_UNPACKED_BYTES, Source

_MOST_CELLS_IN_ALL = 5 * MAX_CELLS
_ROW_OR_CELL = re.compile(rb"<(?:\w+:)?(row|c)(?=[\s/>])([^<>]*+)>(?:\s*+<(?:\w+:)?v>(\d{1,9})<)?")
_PLACE = re.compile(rb"""\br=["']([A-Za-z]{0,3})(\d{1,9})["']""")
_STYLE = re.compile(rb"""\bs=["'](\d{1,6})["']""")
_SHARED = re.compile(rb"""\bt=["']s["']""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
# ECMA-376, 18.8.30. Dates and times that have no code of their own get ISO's when they are written.
_BUILT_IN = {"1": "0", "2": "0.00", "3": "#,##0", "4": "#,##0.00", "9": "0%", "10": "0.00%", "11": "0.00E+00"}


class SheetScanner:
    """The reader fills a sheet's whole rectangle, and copies a shared text into each cell that uses it."""

    def __init__(self, source: Source) -> None:
        self._name, self._archive = source.name, source.archive()
        self._members = {PurePosixPath(name).name.lower(): name for name in self._archive.namelist()}
        targets = {link.get("Id"): link.get("Target", "") for link in self._xml("workbook.xml.rels")}
        self._parts = {
            sheet.get("name"): next(targets[link] for key, link in sheet.items() if key.endswith("}id"))
            for sheet in self._xml("workbook.xml").iterfind("{*}sheets/{*}sheet")
        }
        styles = self._xml("styles.xml")
        codes = _BUILT_IN | {
            code.get("numFmtId", ""): code.get("formatCode", "") for code in styles.iterfind("{*}numFmts/*")
        }
        self._formats = dict(
            enumerate(codes.get(style.get("numFmtId", ""), "") for style in styles.iterfind("{*}cellXfs/*"))
        )
        self._text_sizes = dict(enumerate(map(len, _SHARED_TEXT.split(self._read("sharedstrings.xml"))[1:])))
        self._cells_so_far = 0

    def _read(self, name: str) -> bytes:
        return self._archive.read(self._members[name]) if name in self._members else b""

    def _xml(self, name: str) -> ElementTree.Element:
        return ElementTree.fromstring(self._read(name) or b"<none/>")

    def styles_of(self, sheet: str) -> dict[tuple[int, int], str]:
        """The number format of each cell that has one, by its row and column from 0."""
        styles = {}
        row = column = height = width = text_size = 0
        for kind, settings, number in (
            found.groups()
            for found in _ROW_OR_CELL.finditer(self._read(PurePosixPath(self._parts[sheet]).name.lower()))
        ):
            place = _PLACE.search(settings)
            if kind == b"row":
                row, column = int(place[2]) if place else row + 1, 0
                continue
            row, column = (int(place[2]), _column_number(place[1])) if place else (row, column + 1)
            if settings.endswith(b"/"):
                continue
            height, width = max(height, row), max(width, column)
            if _SHARED.search(settings):
                text_size += self._text_sizes.get(int(number or 0), 0)
            elif (style := _STYLE.search(settings)) and (code := self._formats.get(int(style[1]))):
                styles[row - 1, column - 1] = code
            if height * width > MAX_CELLS:
                raise InputError(f"A sheet of {self._name} spans more than the limit of {MAX_CELLS:,} cells.")
        self._cells_so_far += height * width
        if self._cells_so_far > _MOST_CELLS_IN_ALL:
            raise InputError(
                f"The sheets of {self._name} span more than the limit of {_MOST_CELLS_IN_ALL:,} cells."
            )
        if text_size > 2 * MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self._name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB."
            )
        return styles


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters.upper())))
