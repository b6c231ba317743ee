"""Turns a user's files into a task's cases."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from summarizers.errors import InputError
from summarizers.files.columns import Columns, plain
from summarizers.files.documents import DOCUMENTS, read_document
from summarizers.files.sources import Source
from summarizers.files.tables import TABLES, Row, Table, read_keyed_texts, read_table
from summarizers.tasks import Task


@dataclass(frozen=True)
class Case:
    """`row` is the user's whole row, and `other` the part of it that the task doesn't read."""

    id: Any
    fields: dict[str, Any] = field(default_factory=dict)
    reference: Any = None
    row: dict[str, Any] = field(default_factory=dict)
    other: dict[str, Any] = field(default_factory=dict)
    error: str = ""


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What a file may lack: which column is which, one question for all, or `id||text` files."""

    columns: Mapping[str, str] = field(default_factory=dict)
    question: str = ""
    questions: Source | None = None
    references: Source | None = None


def read_cases(task: Task, sources: Sequence[Source], extras: Extras) -> list[Case]:
    """From one table, or from any number of documents."""
    for source in sources:
        if source.kind not in TABLES + DOCUMENTS:
            raise InputError(
                f"{source.name} isn't one of the kinds that are read: {', '.join(TABLES + DOCUMENTS)}."
            )
    if unknown := extras.columns.keys() - {*task.fields, *task.optional_fields, "id", "reference"}:
        raise InputError(f"This task has no field '{min(unknown)}'.")
    if all(source.kind in DOCUMENTS for source in sources):
        cases = _from_documents(task, sources, extras)
    elif len(sources) == 1:
        cases = _from_table(task, sources[0], extras)
    else:
        raise InputError(
            "Give one table, or any number of documents. MEDIQA's questions go in their own place."
        )
    if not cases:
        raise InputError(f"{sources[0].name} has no cases.")
    questions, references = (read_keyed_texts(s) if s else {} for s in (extras.questions, extras.references))
    return [
        _completed(task, case, questions.get(str(case.id), extras.question), references) for case in cases
    ]


def _completed(task: Task, case: Case, question: str, references: Mapping[str, str]) -> Case:
    if question and "question" in task.fields and not case.fields.get("question"):
        case = replace(case, fields=case.fields | {"question": question})
    missing = [name for name in task.fields if name not in case.fields]
    error = case.error or (f"The case has no {missing[0]}." if missing else "")
    return replace(case, reference=references.get(str(case.id), case.reference), error=error)


def _from_documents(task: Task, sources: Sequence[Source], extras: Extras) -> list[Case]:
    if "question" in task.fields and not (extras.question or extras.questions):
        raise InputError("A document needs a question to go with it. On the command line, give --question.")
    if "answers" in task.fields:
        return [Case("1", {"answers": [read_document(source) for source in sources]})]
    cases = []
    for source in sources:
        try:
            cases.append(Case(source.name, {task.fields[-1]: read_document(source)}))
        except InputError as error:
            if len(sources) == 1:
                raise
            cases.append(Case(source.name, error=str(error)))
    return cases


def _from_table(task: Task, source: Source, extras: Extras) -> list[Case]:
    given = ("question",) if "question" in task.fields and (extras.question or extras.questions) else ()
    required = tuple(name for name in task.fields if name not in given)
    columns = Columns(required, (*given, *task.optional_fields, "id", "reference"), extras.columns)
    table = read_table(source, columns.score)
    if not table.rows:
        return []
    if table.records:
        return list(_from_records(table, columns))
    names = columns.resolve(table.columns)
    return [_case(position, row, names) for position, row in enumerate(_gathered(table.rows, names), 1)]


def _from_records(table: Table, columns: Columns) -> Iterator[Case]:
    """Records may spell their keys differently, so the first spelling stands for the rest."""
    spelling = {plain(name): name for name in reversed(table.columns)}
    rows = [
        {spelling[plain(name)]: value for name, value in row.items()}
        if isinstance(row, dict) and len(set(map(plain, row))) == len(row)
        else row
        for row in table.rows
    ]
    known = list(dict.fromkeys(name for row in rows if isinstance(row, dict) for name in row))
    # A record that lacks a field is a bad row. The file is at fault only if it names none of them.
    fields = columns.required + columns.optional
    present = tuple(name for name in fields if name in map(plain, known))
    names = (
        replace(columns, required=(), optional=fields)
        if set(present) & set(columns.required) or not known
        else columns
    ).resolve(known)
    for position, row in enumerate(_gathered(rows, names), 1):
        yield _case(position, row, names)


def _gathered(rows: list[Row], names: Mapping[str, list[str]]) -> list[Row]:
    """With one answer a row, the rows of a question become one. Blank cells continue the question above."""
    answers = names.get("answers", [])
    keys = [*names.get("id", []), *names.get("question", [])]
    if len(answers) != 1 or plain(answers[0]).endswith("s") or not keys:
        return rows
    groups: dict[str, list[Row]] = {}
    last: list[str] = []
    for number, row in enumerate(rows):
        if isinstance(row, InputError):
            groups[str(number)], last = [row], []
            continue
        own = [str(row.get(name) or "").strip() for name in keys]
        if not (last and all(not new or new == old for new, old in zip(own, last, strict=True))):
            last = own
        groups.setdefault(repr(last), []).append(row)
    return [_merged(group, answers[0]) for group in groups.values()]


def _merged(rows: list[Row], answer: str) -> Row:
    records = [row for row in rows if isinstance(row, dict)]
    if not records:
        return rows[0]
    merged: dict[str, Any] = {}
    for name in dict.fromkeys(name for row in records for name in row):
        values = {str(row[name]).strip(): row[name] for row in records if row.get(name) not in (None, "")}
        merged[name] = next(iter(values.values())) if len(values) == 1 else "\n".join(values)
    return merged | {answer: [text for row in records for text in _as_list(row.get(answer))]}


def _case(position: int, row: Row, names: Mapping[str, list[str]]) -> Case:
    if isinstance(row, InputError):
        return Case(str(position), error=str(row))
    fields = {name: row[own[0]] for name, own in names.items() if own[0] in row}
    if "answers" in fields:
        fields["answers"] = [text for name in names["answers"] for text in _as_list(row.get(name))]
    case_id, reference = fields.pop("id", None), fields.pop("reference", None)
    read = {name for key, own in names.items() if key in fields or key == plain(own[0]) for name in own}
    other = {name: value for name, value in row.items() if name not in read}
    case_id = case_id.strip() if isinstance(case_id, str) else case_id
    return Case(str(position) if case_id in (None, "") else case_id, fields, reference, row, other)


def _as_list(answers: Any) -> list[Any]:
    """A cell may hold one answer, or a JSON list of them."""
    if isinstance(answers, str) and answers.lstrip().startswith("["):
        try:
            answers = json.loads(answers)
        except (ValueError, RecursionError):
            return [answers]
    return answers if isinstance(answers, list) else [answers or ""]
