"""Draws a batch's records as a table, which `table.js` sorts and filters."""

from collections.abc import Iterable, Sequence

from summarizers.batch import Case, Record, as_text, remarks
from summarizers.question.result import ROUTES
from summarizers.ui.markup import escape, sortable_table

_CELL_CHARACTERS = 400
_FIRST_RESULTS = 50
_INBOX_COLUMNS = ("Id", "Danger", "Asks", "Routes", "About", "Facts", "Message")


def shortened(cell: object) -> str:
    text = "\n".join(map(as_text, cell)) if isinstance(cell, list) else as_text(cell)
    return text[:_CELL_CHARACTERS] + "…" * (len(text) > _CELL_CHARACTERS)


def results_table(cases: Sequence[Case], records: Iterable[Record]) -> str:
    """The first cases, and every later one that needs a closer look."""
    columns = ["Id", "Summary"] + ["Check of the draft"] * ("audit" in remarks.remark_columns(cases, records))
    rows, count = [], 0
    for count, record in enumerate(records, 1):
        is_flagged = bool(_errors(record) or remarks.flags(record))
        if is_flagged or count <= _FIRST_RESULTS:
            cells = [as_text(record["id"]), _summary(record), remarks.audit(record)]
            rows.append((is_flagged, cells[: len(columns)]))
    note = f'<p class="mb-subject">The first {_FIRST_RESULTS}, and all that need a closer look</p>'
    return f'{note * (count > len(rows))}<div class="mb-results">{sortable_table(columns, rows)}</div>'


def inbox_table(cases: Sequence[Case], records: Iterable[Record]) -> str:
    """Every message, since a filter must find them all. Those with a danger sign are first."""
    cells = remarks.remark_columns(cases, records)
    columns = [*_INBOX_COLUMNS] + ["Check of the draft"] * ("audit" in cells)
    rows = []
    for case, record in sorted(zip(cases, records, strict=False), key=lambda pair: remarks.danger(pair[1])):
        signs = [f"“{sign['text']}”" for sign in record.get("also_mentioned", [])]
        row = [
            as_text(record["id"]),
            "\n".join([remarks.danger(record), *signs]),
            _summary(record),
            *(cells[name](record) for name in ("routes", "about", "facts")),
            shortened(case.fields.get("message")),
            remarks.audit(record),
        ]
        rows.append((bool(signs), row[: len(columns)]))
    filters = _filter("Danger", (remarks.DANGER, remarks.FAILED, remarks.NONE_FOUND)) + _filter(
        "Routes", ROUTES
    )
    return (
        f'<div class="mb-results mb-inbox"><div class="mb-filters">{filters}<output></output></div>'
        f"{sortable_table(columns, rows)}</div>"
    )


def _filter(column: str, choices: Sequence[str]) -> str:
    options = "".join(f"<option>{escape(choice)}</option>" for choice in choices)
    return (
        f'<label>{column} <select data-column="{_INBOX_COLUMNS.index(column)}">'
        f'<option value="">all</option>{options}</select></label>'
    )


def _errors(record: Record) -> list[str]:
    first, *others = remarks.outcomes(record)
    named = [f"{own['method']}: {own['error']}" for own in others if "error" in own]
    return [first["error"], *named] if "error" in first else named


def _summary(record: Record) -> str:
    """A notice that quotes a danger sign would only repeat the sign's own column."""
    signs = [sign["text"] for sign in record.get("also_mentioned", [])]
    notices = [notice for notice in record.get("notices", []) if not any(sign in notice for sign in signs)]
    lines = [*remarks.conflicts(record), record.get("summary"), *notices, *_errors(record)]
    return "\n".join(filter(None, lines))
