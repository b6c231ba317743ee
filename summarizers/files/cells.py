"""A spreadsheet's numbers, dates and flags, which pass through a run unchanged."""

import datetime as dt
import json
import re
from dataclasses import dataclass
from typing import Any

_NUMBER = re.compile(r"(?!-0(?:\.0+)?$)-?(?:0|[1-9]\d*)(?:\.(\d+))?", re.ASCII)
_DATE = re.compile(r"(?:19[1-9]\d|2\d{3})-\d\d-\d\d(?: \d\d:\d\d:\d\d)?", re.ASCII)
_EXACT_DIGITS = 15

CellValue = bool | int | float | dt.date | dt.time | dt.timedelta


@dataclass(frozen=True, slots=True)
class TypedCell:
    """`style` is Excel's number format."""

    value: CellValue
    style: str = ""

    def __str__(self) -> str:
        """With the zeros that its format puts in front, as in a record number."""
        is_padded = type(self.value) is int and set(self.style) == {"0"}
        return f"{self.value:0{len(self.style)}}" if is_padded else str(self.value)

    def __repr__(self) -> str:
        """A run's fingerprint is made of this, and must stay that of the cell's text."""
        return repr(str(self.value))

    def as_json(self) -> bool | int | float | str:
        return self.value if isinstance(self.value, int | float) else str(self.value)


def as_text(value: Any) -> str:
    if isinstance(value, str | TypedCell):
        return str(value)
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def written_as(text: str) -> TypedCell | None:
    """The number or date that a CSV's cell holds, if a spreadsheet can show it just as it was written."""
    if (number := _NUMBER.fullmatch(text)) and len(text) <= _EXACT_DIGITS:
        return TypedCell(float(text), f"0.{'0' * len(number[1])}") if number[1] else TypedCell(int(text), "0")
    try:
        kind = dt.datetime if " " in text else dt.date
        return TypedCell(kind.fromisoformat(text)) if _DATE.fullmatch(text) else None
    except ValueError:
        return None
