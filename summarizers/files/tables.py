"""The rows of a table: CSV, TSV, xlsx, JSON or JSON Lines."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from python_calamine import CalamineWorkbook

from summarizers.errors import InputError
from summarizers.files.sources import MAX_FILE_BYTES, Source

TABLES = ("csv", "tsv", "xlsx", "json", "jsonl")
MAX_ROWS = 100_000
_MAX_CELLS = 5_000_000
_HEADER_WITHIN = 20
# The last is in no text, and so reads a one-column file whose text has bare commas.
_DELIMITERS = ",;\t\0"
_CELL = re.compile(rb"""<(?:\w+:)?c\b[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})["'][^<>]*(?<!/)>""")

csv.field_size_limit(MAX_FILE_BYTES)

Row = dict[str, Any] | InputError
Cells = list[str] | InputError
HeaderScore = Callable[[Sequence[str]], int]
"""How many of a task's fields a row names."""


@dataclass(frozen=True)
class Table:
    """In a table of `records`, each row names its own columns."""

    columns: list[str]
    rows: list[Row]
    records: bool = False


def read_table(source: Source, score: HeaderScore) -> Table:
    if source.kind in ("json", "jsonl"):
        rows = list(islice(_records(source), MAX_ROWS + 1))
        names = dict.fromkeys(name for row in rows if isinstance(row, dict) for name in row)
        table = Table(list(names), rows, records=True)
    elif source.kind == "xlsx":
        table = _best_sheet(source, score)
    else:
        table = _with_header(_delimited(source.text, _delimiter(source.text, score)), score)
    if len(table.rows) > MAX_ROWS:
        raise InputError(f"{source.name} has more than the limit of {MAX_ROWS:,} rows. Split it.")
    return table


def read_keyed_texts(source: Source) -> dict[str, str]:
    """MEDIQA's `id||text` lines. A line without an id carries on the text above."""
    texts: dict[str, str] = {}
    key = None
    for line in filter(str.strip, source.text.split("\n")):
        if "||" in line:
            key, line = (part.strip() for part in line.split("||", 1))
            if key in texts:
                raise InputError(f"{source.name} has the same id on two lines.")
        if key is None:
            raise InputError(f"Each line of {source.name} must be an id, then ||, then the text.")
        texts[key] = f"{texts.get(key, '')} {line}".strip()
    return texts


def _records(source: Source) -> Iterator[Row]:
    try:
        whole = json.loads(source.text)
    except (ValueError, RecursionError) as error:
        # Either suffix may hold either layout, so the first line decides.
        if source.kind == "json" and isinstance(_parsed(source.text.strip().split("\n")[0], 1), InputError):
            raise InputError(
                f"{source.name} isn't valid JSON, at line {getattr(error, 'lineno', 1)}."
            ) from error
        # Not splitlines(): a JSON string may hold U+2028 and its like.
        yield from (
            _parsed(line, number) for number, line in enumerate(source.text.split("\n"), 1) if line.strip()
        )
        return
    if isinstance(whole, dict) and whole and all(isinstance(value, dict) for value in whole.values()):
        whole = [{"id": key} | value for key, value in whole.items()]
    for number, item in enumerate(whole if isinstance(whole, list) else [whole], 1):
        yield item if isinstance(item, dict) else InputError(f"Item {number} isn't a JSON object.")


def _parsed(line: str, number: int) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return InputError(f"Line {number} isn't valid JSON. Each line must hold one whole case.")
    return row if isinstance(row, dict) else InputError(f"Line {number} isn't a JSON object.")


def _delimiter(text: str, score: HeaderScore) -> str:
    """The one that gives the best header, and then the widest."""

    def fit(delimiter: str) -> tuple[int, int, bool]:
        top = list(islice(_delimited(text, delimiter), _HEADER_WITHIN))
        header = _header(top, score)[1]
        return score(header), len(header), delimiter == "\0"

    return max(_DELIMITERS, key=fit)


def _delimited(text: str, delimiter: str) -> Iterator[Cells]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    while True:
        first = reader.line_num + 1
        try:
            if any(map(str.strip, cells := next(reader))):
                yield cells
        except StopIteration:
            return
        except csv.Error:
            yield InputError(f"Lines {first} to {reader.line_num} have a stray or unclosed quotation mark.")


def _best_sheet(source: Source, score: HeaderScore) -> Table:
    try:
        _check_extent(source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }
    except InputError:
        raise
    except Exception as error:  # the zip and XML readers raise their own kinds
        raise InputError(f"{source.name} is damaged, or isn't really .xlsx.") from error
    tables = [
        _with_header(
            (cells for row in rows if any(map(str.strip, cells := list(map(_as_typed, row))))), score
        )
        for rows in sheets.values()
    ]
    tables = sorted((table for table in tables if table.rows), key=lambda table: -score(table.columns))
    if len(tables) > 1 and score(tables[0].columns) == score(tables[1].columns) > 0:
        raise InputError(f"{source.name} has cases on more than one sheet. Save each sheet as its own file.")
    return tables[0] if tables else Table([], [])


def _check_extent(source: Source) -> None:
    """The reader fills the whole rectangle, so one far-off cell could take all the memory."""
    archive = source.archive()
    for name in archive.namelist():
        width = height = 0
        for cell in _CELL.finditer(archive.read(name) if name.endswith(".xml") else b""):
            column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(cell[1])))
            width, height = max(width, column), max(height, int(cell[2]))
        if width * height > _MAX_CELLS:
            raise InputError(f"A sheet of {source.name} spans more than the limit of {_MAX_CELLS:,} cells.")


def _as_typed(cell: object) -> str:
    text = str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)
    return text.replace("\r\n", "\n")


def _header(top: Sequence[Cells], score: HeaderScore) -> tuple[int, list[str]]:
    """The row that names most fields, with its place. With none named, the first of the fullest."""
    rows = [(index, cells) for index, cells in enumerate(top) if isinstance(cells, list)]
    return max(
        rows,
        key=lambda row: (score(row[1]), 0 if score(row[1]) else min(2, sum(map(bool, row[1])))),
        default=(0, []),
    )


def _with_header(lines: Iterator[Cells], score: HeaderScore) -> Table:
    found = list(islice(lines, MAX_ROWS + _HEADER_WITHIN + 1))
    place, header = _header(found[:_HEADER_WITHIN], score)
    columns: dict[str, None] = {}
    for number, name in enumerate(header, 1):
        name = name.strip() or f"column {number}"
        columns[f"{name} (column {number})" if name in columns else name] = None
    return Table(list(columns), [_named(list(columns), cells) for cells in found[place + 1 :]])


def _named(columns: list[str], cells: Cells) -> Row:
    if isinstance(cells, InputError):
        return cells
    if any(map(str.strip, cells[len(columns) :])):
        return InputError(
            "The row has more cells than the header. Put quotation marks around text with commas."
        )
    return dict(zip_longest(columns, cells[: len(columns)], fillvalue=""))
