"""The rows of a table: CSV, TSV, xlsx, JSON or JSON Lines."""

import json
from collections.abc import Iterator
from itertools import islice

from summarizers.errors import InputError
from summarizers.files.columns import Columns
from summarizers.files.delimited import read_delimited
from summarizers.files.headers import MAX_ROWS, BadRow, Row, Table, check_size
from summarizers.files.sources import Source

TABLES = ("csv", "tsv", "xlsx", "json", "jsonl")


def read_table(source: Source, columns: Columns, sheet: str = "") -> Table:
    if source.kind == "xlsx":
        from summarizers.files.workbooks import read_workbook

        return read_workbook(source, columns, sheet)
    if source.kind not in ("json", "jsonl"):
        return read_delimited(source, columns)
    rows = list(islice(_records(source), MAX_ROWS + 1))
    check_size(source.name, len(rows), 1)
    names = dict.fromkeys(name for row in rows if isinstance(row, dict) for name in row)
    return Table(list(names), rows, records=True)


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
        if source.kind == "json" and isinstance(_parsed(source.text.strip().split("\n")[0], 1), BadRow):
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
        yield item if isinstance(item, dict) else BadRow(f"Item {number} isn't a JSON object.")


def _parsed(line: str, number: int) -> Row:
    try:
        row = json.loads(line)
    except (ValueError, RecursionError):
        return BadRow(f"Line {number} isn't valid JSON. Each line must hold one whole case.")
    return row if isinstance(row, dict) else BadRow(f"Line {number} isn't a JSON object.")
