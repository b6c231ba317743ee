"""Reads a table's row as a label and its values: "Pneumothorax: none".

Each kind of markup only marks its cells and its header, with characters that no text has a use for.
"""

import re
from collections.abc import Iterator

from summarizers.text.offsets import Edit, MappedText

NEXT_CELL = "\ufdd0"
HEADER_END = "\ufdd1"
_ROW = re.compile(r"[^\n]++")
_MARKS = NEXT_CELL + HEADER_END
_CELL = re.compile(f" *+([^{_MARKS}]*[^{_MARKS} ])? *+(?:{NEXT_CELL}|{HEADER_END}? *$)")
_MOST_HEADER_CHARACTERS = 40


def without_tables(text: MappedText) -> MappedText:
    if NEXT_CELL not in text.text:
        return text.sub(re.compile(HEADER_END), "")
    return text.edited(_edits(text.text)).sub(re.compile(f"[{_MARKS}]"), " ")


def _edits(text: str) -> Iterator[Edit]:
    rows = list(_ROW.finditer(text))
    header: list[str] = []
    for row, below in zip(rows, [*(row[0] for row in rows[1:]), ""], strict=True):
        if NEXT_CELL not in row[0]:
            header = []
            continue
        cells = list(_CELL.finditer(text, *row.span()))[: row[0].count(NEXT_CELL) + 1]
        names = [cell[1] or "" for cell in cells]
        # With more than two columns, a value needs its column's name: "Right: Length: 11 cm; Stones: none".
        is_header = row[0].rstrip().endswith(HEADER_END) and 2 < len(cells) == below.count(NEXT_CELL) + 1
        if is_header and max(map(len, names)) <= _MOST_HEADER_CHARACTERS:
            header = names
            yield *row.span(), ""
        else:
            yield from _row(text, row, cells, header if len(header) == len(cells) else [])


def _row(text: str, row: re.Match[str], cells: list[re.Match[str]], header: list[str]) -> Iterator[Edit]:
    end, shown = row.start(), 0
    for column, cell in enumerate(cells):
        if cell[1]:
            name = header[column].rstrip(":") if header else ""
            joint = "" if not shown else " " if text[end - 1] in ":.,;" else ": " if shown == 1 else "; "
            yield end, cell.start(1), joint + (name and name + (": " if column else " "))
            end, shown = cell.end(1), shown + 1
    yield end, row.end(), ""
