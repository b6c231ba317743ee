"""The rows of a CSV or TSV file."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, takewhile

from summarizers.errors import InputError
from summarizers.files.columns import Columns
from summarizers.files.headers import (
    HEADER_WITHIN,
    MAX_CELLS,
    MAX_COLUMNS,
    BadRow,
    Cells,
    Table,
    find_header,
    is_filled,
    with_header,
)
from summarizers.files.sources import MAX_FILE_BYTES, Source

# In no text, and so it reads a one-column file whose text has bare commas.
_NO_DELIMITER = "\uffff"
_DELIMITERS = f",;\t{_NO_DELIMITER}"
# With the blank lines after it.
_LINE = re.compile(r"[^\n]*+\n++|[^\n]++")
# Some are commas in prose.
_MOST_DELIMITERS = 1.25 * MAX_CELLS

csv.field_size_limit(MAX_FILE_BYTES)


def read_delimited(source: Source, columns: Columns) -> Table:
    text = source.text
    # Before any row is parsed, since one line could hold them all.
    if max(map(text.count, _DELIMITERS)) > _MOST_DELIMITERS:
        raise InputError(f"{source.name} has more than the limit of {MAX_CELLS:,} cells. Split it.")

    def fit(delimiter: str) -> tuple[int, bool, bool, int]:
        top = _top(source, delimiter)
        header = find_header(top, columns)[1]
        widths = {len(cells) for cells in top if isinstance(cells, list)}
        is_even = len(widths) == 1 and widths != {1}
        return (
            columns.score(header),
            len(header) > 1 or is_even,
            delimiter == _NO_DELIMITER,
            len(header) or max(widths, default=0),
        )

    return with_header(_rows(text, max(_DELIMITERS, key=fit)), columns, source.name)


def is_saved_table(source: Source, columns: Columns) -> bool:
    """Whether a .txt is a table, as Excel's "Unicode text" is. A document's tabs follow its labels."""
    if source.kind != "txt" or not 0 < source.text.count("\t") <= _MOST_DELIMITERS:
        return False
    top = _top(source, "\t")
    start, header = find_header(top, columns)
    rows = [cells for cells in top[start:] if isinstance(cells, list)]
    is_even = len(header) > 1 and sum(len(cells) == len(header) for cells in rows) > 0.8 * len(rows)
    if not is_even or header[0].endswith(":") or columns.score([cells[0] for cells in rows]):
        return False
    return bool(columns.score(header)) or source.data.startswith(b"\xff\xfe")


def _top(source: Source, delimiter: str) -> list[Cells]:
    rows = islice(_rows(source.text, delimiter), HEADER_WITHIN)
    return [cells[: MAX_COLUMNS + 1] if isinstance(cells, list) else cells for cells in rows]


def _rows(text: str, delimiter: str) -> Iterator[Cells]:
    """After a stray quotation mark, reading goes on at the next line that looks like a row."""
    position = number = read_twice_to = 0
    widths: Counter[int] = Counter()

    def lines() -> Iterator[str]:
        nonlocal position, number
        for line in _LINE.finditer(text, position):
            position, number = line.end(), number + max(1, line[0].count("\n"))
            yield line[0]

    def leniently(line: str) -> list[str]:
        return next(csv.reader([line.rstrip("\n")], delimiter=delimiter, skipinitialspace=True), [])

    def is_row(line: str) -> bool:
        opens_a_cell = line.startswith('"') or f'{delimiter}"' in line
        closes_a_cell = line.count('"') % 2 and not opens_a_cell and re.search(f'"(?:{delimiter}|$)', line)
        width = max(widths, key=lambda width: (widths[width], -width), default=1)
        return len(leniently(line)) >= width and not closes_a_cell

    while position < len(text):
        start, first = position, number
        try:
            for cells in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True):
                start, first = position, number
                if any(map(is_filled, cells)):
                    widths[len(cells)] += 1
                    yield cells
        except csv.Error:
            own = (line[0] for line in _LINE.finditer(text, start))
            opening = next(own)
            # No stretch is read a third time, or a file of such rows would take quadratic time.
            if start >= read_twice_to:
                rest = list(takewhile(lambda line: not is_row(line), own))
                rest = rest if "".join([opening, *rest]).count('"') > 2 or opening.count('"') % 2 else []
                read_twice_to = position
                position, number = (
                    start + len(opening) + sum(map(len, rest)),
                    first + max(1, "".join([opening, *rest]).count("\n")),
                )
            place = f"Lines {first + 1} to {number} have" if number > first + 1 else f"Line {number} has"
            yield BadRow(f"{place} a stray or unclosed quotation mark.", leniently(opening))
