"""What a reader must see beside a record's summary, in words. Spreadsheets, .txt and the page share them.

A record may have failed, or come from an earlier version's unfinished run, so any field can be missing.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from summarizers.files.cases import Case
from summarizers.question.result import NO_SIGN_FOUND

Record = dict[str, Any]

# From A to Z, these are in the order in which messages should be read.
DANGER, FAILED, NONE_FOUND = "Danger sign", "Failed: read the message", "None found: not triage"


def has_messages(cases: Sequence[Case]) -> bool:
    return any("message" in case.fields for case in cases)


def outcomes(record: Record) -> list[Record]:
    """The record itself, and then what each compared method or prediction gave."""
    return [record, *record.get("comparisons", [record["comparison"]] if "comparison" in record else [])]


def danger(record: Record) -> str:
    return FAILED if "error" in record else DANGER if record.get("also_mentioned") else NONE_FOUND


def signs(record: Record) -> str:
    """Never blank, which would read as safe."""
    return FAILED if "error" in record else _texts(record, "also_mentioned") or NO_SIGN_FOUND


def _texts(record: Record, name: str) -> str:
    return "\n".join(item["text"] for item in record.get(name, []))


def alerts(record: Record) -> list[str]:
    """How the draft differs from its source, and which of its statements couldn't be checked."""
    statements = (record.get("draft") or {}).get("statements", [])
    return [
        *(alert["message"] for alert in record.get("audit") or []),
        *(f"“{own['text']}”: not checked" for own in statements if own["verdict"] == "not checked"),
    ]


def audit(record: Record) -> str:
    if record.get("audit") is None:
        return "Not checked" if "error" in record else "No draft"
    return "\n".join(alerts(record)) or "No difference found"


def conflicts(record: Record) -> list[str]:
    return [
        " ".join(f"Answer {side['document'] + 1}: “{side['text']}”" for side in pair)
        for pair in record.get("conflicts", [])
    ]


# Each column's cell. A task's columns go by the field that only its cases have.
_Columns = dict[str, Callable[[Record], Any]]
_ANSWERED: _Columns = {
    "answered": lambda record: {True: "yes", False: "no", None: ""}[record.get("answered")]
}
_COLUMNS: dict[str, _Columns] = {
    "answers": _ANSWERED | {"conflicts": lambda record: "\n".join(conflicts(record))},
    "passage": _ANSWERED,
    "message": {
        "danger": danger,
        "also_mentioned": signs,
        "facts": lambda record: _texts(record, "facts"),
        "routes": lambda record: ", ".join(record.get("routes", [])),
        "about": lambda record: record.get("about", ""),
    },
    "report": {"left_out": lambda record: _texts(record, "left_out")},
}


def remark_columns(cases: Sequence[Case], records: Iterable[Record]) -> _Columns:
    """A report's own impression is a draft too, so only the records can tell that nothing was audited."""
    fields = {name for case in cases for name in case.fields}
    is_audited = "draft" in fields or any(record.get("audit") is not None for record in records)
    columns: _Columns = {"audit": audit} if is_audited else {}
    return columns | {name: cell for own in _COLUMNS if own in fields for name, cell in _COLUMNS[own].items()}


def remarked_summary(record: Record, *, is_message: bool) -> str:
    """For a format that has only the summary. One with nothing to remark stays as it is."""
    before = [f"{DANGER}: {sign['text']}" for sign in record.get("also_mentioned", [])]
    before += [FAILED] * (is_message and "error" in record)
    before += [f"Conflict: {conflict}" for conflict in conflicts(record)]
    after = [f"Draft: {alert}" for alert in alerts(record)]
    return " ".join([*map("[{}]".format, before), record.get("summary", ""), *map("[{}]".format, after)])


def flags(record: Record) -> list[str]:
    """Why a case needs a closer look, each as it follows a count of cases."""
    found = {
        "with a danger sign": record.get("also_mentioned"),
        "with an alert on the draft": record.get("audit"),
        "with answers that disagree": record.get("conflicts"),
        "that the text doesn't answer": record.get("answered") is False,
    }
    return [flag for flag, is_raised in found.items() if is_raised]
