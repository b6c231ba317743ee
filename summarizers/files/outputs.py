"""Writes records as JSON Lines, CSV, xlsx or MEDIQA's `id||summary` lines."""

import csv
import io
import json
import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import astuple, fields
from functools import partial
from typing import IO, Any

from summarizers.errors import InputError
from summarizers.estimates import Estimate
from summarizers.files.cases import Case
from summarizers.files.cells import TypedCell, as_text, written_as
from summarizers.files.headers import check_size
from summarizers.files.journal import Journal
from summarizers.files.records import Options, compared_names
from summarizers.files.remarks import Record, has_messages, outcomes, remark_columns, remarked_summary
from summarizers.metrics import ROUGE_NAMES
from summarizers.text.words import one_line

OUTPUTS = ("jsonl", "csv", "xlsx", "txt")
# A signed number, or a sign alone, is no formula.
_FORMULA = re.compile(r"(?![+-](?:[\d.,]++(?:[eE][+-]?\d++|%)?)?\Z)\s*[=+\-@]|[\t\r]")


def check_output(kind: str, cases: Sequence[Case]) -> None:
    """Refuses before the run what would fail after it."""
    if kind not in OUTPUTS:
        raise InputError(
            f"The output's name must end in one of: {', '.join(f'.{name}' for name in OUTPUTS)}."
        )
    if kind in ("csv", "xlsx"):
        check_size(
            f"A .{kind} of these cases", len(cases), len({name for case in cases for name in case.row})
        )


def write_output(
    file: IO[bytes], kind: str, cases: Sequence[Case], records: Sequence[Record] | Journal, options: Options
) -> None:
    """`records` may stop short of `cases`."""
    if kind == "xlsx":
        from summarizers.files.xlsx_output import write_xlsx

        write_xlsx(file, _rows(cases, records, options, _columns_written_as_values(cases)))
    elif kind == "csv":
        write_csv(file, _rows(cases, records, options))
    else:
        line = json_line if kind == "jsonl" else partial(_keyed_line, is_message=has_messages(cases))
        lines = (line(case, record) for case, record in zip(cases, records, strict=False))
        file.writelines(own.encode(errors="backslashreplace") for own in lines)


def write_scores(file: IO[bytes], estimates: Sequence[Estimate]) -> None:
    """A CSV with a row for each method and measure."""
    write_csv(file, [[own.name for own in fields(Estimate)], *map(astuple, estimates)])


def write_csv(file: IO[bytes], rows: Iterable[Sequence[Any]]) -> None:
    # Excel reads a CSV as UTF-8 only if it starts with a byte-order mark.
    text = io.TextIOWrapper(file, "utf-8-sig", "backslashreplace", newline="")
    # Quoting everything keeps a cell whole for a spreadsheet that splits at semicolons.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_csv_cell, row) for row in rows)
    text.detach()


def json_line(case: Case, record: Record) -> str:
    taken = {*record, "summary", "error"}
    return (
        json.dumps(
            record | {_apart(name, taken, case.other): value for name, value in case.other.items()},
            default=TypedCell.as_json,
        )
        + "\n"
    )


def _keyed_line(case: Case, record: Record, *, is_message: bool) -> str:
    return f"{one_line(as_text(case.id))}||{one_line(remarked_summary(record, is_message=is_message))}\n"


def _apart(name: str, ours: set[str], theirs: Container[str]) -> str:
    """A user's column with the name of one of ours is kept as "input NAME"."""
    if name.lower() in ours:
        name = f"input {name}"
        while name in theirs:
            name = f"input {name}"
    return name


def _their_columns(cases: Sequence[Case]) -> dict[str, None]:
    """All but an `id` column that only repeats ours."""
    return dict.fromkeys(
        name
        for case in cases
        for name, cell in case.row.items()
        if name.lower() != "id" or as_text(cell).strip() not in ("", as_text(case.id))
    )


def _columns_written_as_values(cases: Sequence[Case]) -> set[str]:
    """A CSV has no types, but a column of nothing but numbers or dates is plainly not text."""
    if not all(case.is_untyped for case in cases):
        return set()
    return {
        name
        for name in _their_columns(cases)
        if all(written_as(as_text(case.row[name])) for case in cases if case.row.get(name))
    }


def _rows(
    cases: Sequence[Case], records: Iterable[Record], options: Options, written: Container[str] = ()
) -> Iterator[list[Any]]:
    theirs = _their_columns(cases)
    scores = list(ROUGE_NAMES) if any(case.reference for case in cases) else []
    ours = ["method", "summary", *scores, "notices", "error"]
    others = ["comparison" + f" {n}" * (n > 1) for n, _ in enumerate(compared_names(cases, options), 1)]
    alerts = ["alerts"] * bool(others and options.alerts)
    each = ["method", "summary", *scores, "error", "notices", *alerts]
    last = remark_columns(cases, records)
    names = [*ours, *(f"{other} {name}" for other in others for name in each), *alerts, *last]
    taken = {"id", *map(str.lower, names)}
    yield ["id", *(_apart(name, taken, theirs) for name in theirs), *names]
    for case, record in zip(cases, records, strict=False):
        yield [
            _id_cell(case),
            *(_typed(case, name, written) for name in theirs),
            *_cells(record, ours),
            *(cell for own in outcomes(record)[1:] or [{}] * len(others) for cell in _cells(own, each)),
            *_cells(record, alerts),
            *(cell(record) for cell in last.values()),
        ]


def _id_cell(case: Case) -> Any:
    """A workbook's own id keeps its type."""
    own = (cell for name, cell in case.row.items() if name.lower() == "id" and isinstance(cell, TypedCell))
    return next((cell for cell in own if str(cell) == case.id), as_text(case.id))


def _typed(case: Case, name: str, written: Container[str]) -> Any:
    cell = case.row.get(name)
    return written_as(cell) if cell and name in written else cell


def _cells(record: Record, names: Sequence[str]) -> list[Any]:
    values = record | {name: round(score, 2) for name, score in record.get("rouge", {}).items()}
    values["notices"] = "\n".join(record.get("notices", []))
    values["alerts"] = _alerts_cell(record)
    return [values.get(name, "") for name in names]


def _alerts_cell(outcome: Record) -> str:
    if outcome.get("alerts") is None:
        return "Not checked"
    return "\n".join(alert["message"] for alert in outcome["alerts"]) or "No alert"


def _csv_cell(cell: Any) -> Any:
    if isinstance(cell, TypedCell):
        is_plain_number = type(cell.value) in (int, float) and str(cell) == str(cell.value)
        return (
            cell.value
            if is_plain_number
            else str(cell).upper()
            if isinstance(cell.value, bool)
            else str(cell)
        )
    cell = cell if type(cell) in (int, float) else as_text(cell)
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
