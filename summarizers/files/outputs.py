"""Writes records as JSON Lines, CSV, xlsx or MEDIQA's `id||summary` lines."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import IO, Any

import xlsxwriter

from summarizers.errors import InputError
from summarizers.files.cases import Case
from summarizers.files.records import Options, Record
from summarizers.metrics import ROUGE_NAMES
from summarizers.text.words import one_line

OUTPUTS = ("jsonl", "csv", "xlsx", "txt")
_XLSX_CELL = 32_767
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


def check_output(kind: str, cases: Sequence[Case]) -> None:
    """Refuses before the run what would fail after it."""
    if kind not in OUTPUTS:
        raise InputError(
            f"The output's name must end in one of: {', '.join(f'.{name}' for name in OUTPUTS)}."
        )
    if kind == "xlsx":
        _check_cells(_text(value) for case in cases for value in case.row.values())


def write_output(
    file: IO[bytes], kind: str, cases: Sequence[Case], records: Iterable[Record], options: Options
) -> None:
    """`records` may stop short of `cases`."""
    if kind == "xlsx":
        _write_xlsx(file, _rows(cases, records, options))
        return
    # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
    text = io.TextIOWrapper(file, "utf-8-sig" if kind == "csv" else "utf-8", "backslashreplace", newline="")
    if kind == "csv":
        # Quoting everything keeps a cell whole for a spreadsheet that splits at semicolons.
        writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        writer.writerows(map(_defused, row) for row in _rows(cases, records, options))
    else:
        line = json_line if kind == "jsonl" else _keyed_line
        text.writelines(line(case, record) for case, record in zip(cases, records, strict=False))
    text.detach()


def json_line(case: Case, record: Record) -> str:
    taken = {*record, "summary", "error"}
    return (
        json.dumps(record | {_apart(name, taken, case.other): value for name, value in case.other.items()})
        + "\n"
    )


def _keyed_line(case: Case, record: Record) -> str:
    return f"{one_line(_text(case.id))}||{one_line(record.get('summary', ''))}\n"


def _apart(name: str, ours: set[str], theirs: Iterable[str]) -> str:
    """A user's column with the name of one of ours is kept as "input NAME"."""
    if name.lower() in ours:
        name = f"input {name}"
        while name in theirs:
            name = f"input {name}"
    return name


def _rows(cases: Sequence[Case], records: Iterable[Record], options: Options) -> Iterator[list[Any]]:
    theirs = [
        name for name in dict.fromkeys(name for case in cases for name in case.row) if name.lower() != "id"
    ]
    scores = list(ROUGE_NAMES) if any(case.reference for case in cases) else []
    ours = ["method", "summary", *scores, "notices", "error"]
    second = ["method", "summary", *scores] if options.compare else []
    names = [*ours, *(f"comparison {name}" for name in second)]
    yield ["id", *(_apart(name, {name.lower() for name in names}, theirs) for name in theirs), *names]
    for case, record in zip(cases, records, strict=False):
        yield [
            _text(case.id),
            *(_text(case.row.get(name)) for name in theirs),
            *_cells(record, ours),
            *_cells(record.get("comparison", {}), second),
        ]


def _cells(record: Record, names: Sequence[str]) -> list[Any]:
    values = record | {name: round(score, 2) for name, score in record.get("rouge", {}).items()}
    values["notices"] = "\n".join(record.get("notices", []))
    return [values.get(name, "") for name in names]


def _text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def _defused(cell: Any) -> Any:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _check_cells(cells: Iterable[Any]) -> None:
    if any(isinstance(cell, str) and len(cell) > _XLSX_CELL for cell in cells):
        raise InputError(
            f"A text is longer than the {_XLSX_CELL:,} characters of an xlsx cell. Write CSV or JSON Lines."
        )


def _write_xlsx(file: IO[bytes], rows: Iterable[list[Any]]) -> None:
    # In memory, because the other modes leave the text in named temporary files.
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, wrapped = book.add_worksheet("MedBrief"), book.add_format({"text_wrap": True, "valign": "top"})
        for number, row in enumerate(rows):
            _check_cells(row)
            for column, cell in enumerate(row):
                if isinstance(cell, str):
                    sheet.write_string(
                        number, column, cell.encode(errors="backslashreplace").decode(), wrapped
                    )
                else:
                    sheet.write_number(number, column, cell, wrapped)
                if number == 1:
                    sheet.set_column(column, column, min(60, max(14, len(str(cell)))))
        sheet.freeze_panes(1, 0)
