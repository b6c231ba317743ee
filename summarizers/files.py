"""Reads cases from JSON Lines, and turns each into a result record."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from summarizers.errors import InputError
from summarizers.metrics import check_reference, rouge
from summarizers.tasks import Task


def read_lines(path: Path) -> list[tuple[int, str]]:
    """The file's non-blank lines with their numbers."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(f"{path} isn't UTF-8 text. Save it as JSON Lines in UTF-8.") from error
    # Not splitlines(): a JSON string may hold U+2028 and its like.
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    if not lines:
        raise InputError(f"{path} has no cases.")
    return lines


def summarize_lines(task: Task, lines: list[tuple[int, str]], **options: Any) -> Iterator[dict[str, Any]]:
    """One record a line, in order. A case without an id gets its position, counted from 1."""
    for position, (number, line) in enumerate(lines, 1):
        case_id = str(position)
        try:
            case = _parse(line, number)
            case_id = case.get("id", case_id)
            yield {"id": case_id, **_summarize(task, case, options)}
        except InputError as error:
            yield {"id": case_id, "error": str(error)}


def _parse(line: str, number: int) -> dict[str, Any]:
    try:
        case = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise InputError(f"Line {number} isn't valid JSON. Each line must hold one whole case.") from error
    if not isinstance(case, dict):
        raise InputError(f"Line {number} isn't a JSON object. Each line must hold one whole case.")
    return {key.strip().lower(): value for key, value in case.items()}


def _summarize(task: Task, case: dict[str, Any], options: dict[str, Any]) -> dict[str, Any]:
    if missing := [field for field in task.fields if field not in case]:
        raise InputError(f"The case has no '{missing[0]}' field.")
    reference = check_reference(case.get("reference"))
    fields = {field: case[field] for field in task.fields + task.optional_fields if field in case}
    result = task.summarize(**fields, **options)
    return result.to_dict() | ({"rouge": rouge(result.summary, reference)} if reference else {})
