"""Turns a user's files into a task's cases."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from summarizers.errors import InputError
from summarizers.files.cells import TypedCell, as_text
from summarizers.files.columns import Chosen, ColumnError, Columns, listed, plain
from summarizers.files.delimited import is_saved_table
from summarizers.files.documents import DOCUMENTS, read_document
from summarizers.files.headers import BadRow, Row, Table, is_filled
from summarizers.files.sources import Source
from summarizers.files.tables import TABLES, read_keyed_texts, read_table
from summarizers.tasks import Task
from summarizers.text.words import one_line

_FLAGS = ("", "true", "false", "yes", "no", "y", "n", "0", "1", "x")


@dataclass(frozen=True)
class Case:
    """`row` is the user's whole row, and `other` the part of it that the task doesn't read."""

    id: Any
    fields: dict[str, Any] = field(default_factory=dict)
    reference: Any = None
    row: dict[str, Any] = field(default_factory=dict)
    other: dict[str, Any] = field(default_factory=dict)
    error: str = ""
    # From a CSV, where every cell is text. Not in the repr, of which a run's fingerprint is made.
    is_untyped: bool = field(default=False, repr=False)
    # Summaries made elsewhere, by name. All cases of a run have the same names, with "" for a blank.
    predictions: dict[str, Any] = field(default_factory=dict, repr=False)


@dataclass(frozen=True, kw_only=True)
class Extras:
    """What a file may lack: which sheet and columns to read, one question for all, or `id||text` files."""

    columns: Chosen = field(default_factory=dict)
    sheet: str = ""
    question: str = ""
    questions: Source | None = None
    references: Source | None = None
    predictions: Sequence[Source] = ()


@dataclass(frozen=True)
class Intake:
    """What was made of the files. `names` are each field's columns. With a `question`, there are no cases."""

    cases: list[Case]
    table: Table | None = None
    names: dict[str, list[str]] = field(default_factory=dict)
    question: ColumnError | None = None

    @property
    def origin(self) -> str:
        """Which sheet and columns were used, as a sentence. Empty for documents."""
        if not (self.table and self.names):
            return ""
        sheet = f"sheet '{self.table.sheet}', with " * bool(self.table.sheet)
        return f"Read {sheet}{', '.join(f'the {key} from {listed(own)}' for key, own in self.names.items())}."


def text_fields(task: Task) -> tuple[str, ...]:
    """What a case of this task may have, beside its id and its reference."""
    return (*task.fields, *task.optional_fields, "draft")


def read_cases(task: Task, sources: Sequence[Source], extras: Extras) -> list[Case]:
    return settled(take_in(task, sources, extras)).cases


def settled(intake: Intake) -> Intake:
    if intake.question:
        raise intake.question
    return intake


def take_in(task: Task, sources: Sequence[Source], extras: Extras) -> Intake:
    """From one table, or from any number of documents."""
    for source in sources:
        if source.kind not in TABLES + DOCUMENTS:
            raise InputError(
                f"{source.name} isn't one of the kinds that are read: {', '.join(TABLES + DOCUMENTS)}."
            )
    if unknown := extras.columns.keys() - {*text_fields(task), "id", "reference", "predictions"}:
        raise InputError(f"This task has no field '{min(unknown)}'.")
    given = ("question",) if "question" in task.fields and (extras.question or extras.questions) else ()
    required = tuple(name for name in task.fields if name not in given)
    predicted = ("predictions",) * ("predictions" in extras.columns)  # never guessed from a column's name
    optional = (*given, *task.optional_fields, "id", "reference", "draft", *predicted)
    columns = Columns(required, optional, extras.columns)
    if len(sources) == 1 and (sources[0].kind in TABLES or is_saved_table(sources[0], columns)):
        intake = _from_table(read_table(sources[0], columns, extras.sheet), columns)
    elif all(source.kind in DOCUMENTS for source in sources):
        if extras.columns.get("predictions"):
            raise InputError("Documents have no columns. Give their predictions as id||text lines.")
        intake = Intake(_from_documents(task, sources, extras))
    else:
        raise InputError(
            "Give one table, or any number of documents. MEDIQA's questions go in their own place."
        )
    if not (intake.cases or intake.question):
        raise InputError(f"{sources[0].name} has no cases.")
    questions, references = (read_keyed_texts(s) if s else {} for s in (extras.questions, extras.references))
    cases = [
        _completed(task, case, questions.get(str(case.id), extras.question), references)
        for case in intake.cases
    ]
    return replace(
        intake, cases=_with_predictions(cases, intake.names.get("predictions", []), extras.predictions)
    )


def _with_predictions(cases: list[Case], columns: Sequence[str], files: Sequence[Source]) -> list[Case]:
    if not (cases and (columns or files)):
        return cases
    texts = [[case.row.get(column) for case in cases] for column in columns]
    for source in files:
        keyed = read_keyed_texts(source)
        if not any(str(case.id) in keyed for case in cases):
            raise InputError(f"No id in {source.name} is that of a case.")
        texts.append([keyed.get(str(case.id)) for case in cases])
    names = [_outside(name) for name in (*columns, *(source.name for source in files))]
    if len(set(names)) < len(names):
        raise InputError("Two sets of predictions have the same name. Rename one.")
    return [
        replace(case, predictions=dict(zip(names, map(_prediction, own), strict=True)))
        for case, *own in zip(cases, *texts, strict=True)
    ]


def _outside(name: str) -> str:
    """A name that no method has, and that is safe in a terminal and in a Markdown table."""
    return f"{''.join(filter(str.isprintable, one_line(name))).replace('|', '/')} (outside)"


def _prediction(cell: Any) -> Any:
    """pandas writes a blank as NaN, and some programs write a summary as a list of sentences."""
    if cell is None or (isinstance(cell, float) and math.isnan(cell)):
        return ""
    if isinstance(cell, list) and all(isinstance(line, str) for line in cell):
        cell = "\n".join(cell)
    return cell.strip() if isinstance(cell, str) else _untyped(cell)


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


def _from_table(table: Table, columns: Columns) -> Intake:
    if not table.rows:
        return Intake([])
    if table.records:
        table = _respelled(table)
        columns = _for_records(table, columns)
    names, question = columns.resolve(table.columns)
    if "draft" in names.keys() - columns.chosen.keys() and _holds_flags(table, names["draft"][0]):
        del names["draft"]
    if table.records and question and not question.columns:
        question = None  # no line is a record, and each says so
    if question:
        return Intake([], table, names, question)
    texts = {name for key in columns.required for name in names.get(key, [])}
    last_text = max((at for at, name in enumerate(table.columns) if name in texts), default=0)
    rows = [_mended(row, table.columns, last_text) if isinstance(row, BadRow) else row for row in table.rows]
    cases = [
        _failed(position, row, table.columns, names, texts)
        if isinstance(row, BadRow)
        else _case(position, row, names)
        for position, row in enumerate(_gathered(rows, names), 1)
    ]
    if not (table.records or table.sheet):
        cases = [replace(case, is_untyped=True) for case in cases]
    return Intake(cases, table, names)


def _holds_flags(table: Table, name: str) -> bool:
    """A column named "draft" may say whether its row is one, or be empty."""
    cells = (row.get(name) for row in table.rows if isinstance(row, dict))
    return all(as_text(cell).strip().lower() in _FLAGS for cell in cells)


def _respelled(table: Table) -> Table:
    """Records may spell their keys differently, so the first spelling stands for the rest."""
    spelling = {plain(name): name for name in reversed(table.columns)}
    rows = [
        {spelling[plain(name)]: value for name, value in row.items()}
        if isinstance(row, dict) and len(set(map(plain, row))) == len(row)
        else row
        for row in table.rows
    ]
    known = dict.fromkeys(name for row in rows if isinstance(row, dict) for name in row)
    return replace(table, columns=list(known), rows=rows)


def _for_records(table: Table, columns: Columns) -> Columns:
    """A record that lacks a field is a bad row. The file is at fault only if it names none of them."""
    if not {*map(plain, table.columns)} & {*columns.required}:
        return columns
    records = [row for row in table.rows if isinstance(row, dict)]
    chosen = dict(columns.chosen)
    for key in {*columns.required} - {"answers", *chosen}:
        # A program that writes the field's very name means it, unless another key has the longer texts.
        lengths = {
            name: sum(len(as_text(row.get(name))) for row in records)
            for name in columns.matches(key, table.columns)[:10]
        }
        if key in lengths and lengths[key] == max(lengths.values()):
            chosen[key] = key
    lacking = tuple(key for key in columns.required if not columns.matches(key, table.columns))
    return Columns(
        tuple(key for key in columns.required if key not in lacking), lacking + columns.optional, chosen
    )


def _mended(row: BadRow, header: Sequence[str], last_text: int) -> Row:
    """A comma too many at a row's end is harmless, unless a comma within the text pushed it there."""
    is_whole = row.may_be_whole and not any(map(is_filled, row.cells[last_text + 1 :]))
    return dict(zip(header, row.cells, strict=False)) if is_whole else row


def _failed(
    position: int, row: BadRow, header: Sequence[str], names: Mapping[str, list[str]], texts: set[str]
) -> Case:
    """The cells before the texts are counted from the row's start, and those after them from its end."""
    if not row.cells:
        return Case(str(position), error=row.error)
    places = [at for at, name in enumerate(header) if name in texts] or [0]
    known = dict(zip(header[: places[0]], row.cells, strict=False))
    if len(row.cells) >= len(header):
        known |= zip(header[: places[-1] : -1], row.cells[::-1], strict=False)
    known[header[places[0]]] = ", ".join(
        row.cells[places[0] : max(places[0] + 1, len(row.cells) + places[-1] + 1 - len(header))]
    )
    cells = {name: known.get(name, "") for name in header}
    own_id = as_text(known.get(names["id"][0])).strip() if "id" in names else ""
    return Case(own_id or str(position), row=cells, error=row.error)


def _gathered(rows: list[Row], names: Mapping[str, list[str]]) -> list[Row]:
    """With one answer a row, the rows of a question become one. Blank cells continue the question above."""
    answers = names.get("answers", [])
    keys = [*names.get("id", []), *names.get("question", [])]
    if len(answers) != 1 or plain(answers[0]).endswith("s") or not keys:
        return rows
    groups: dict[str, list[Row]] = {}
    last: list[str] = []
    for number, row in enumerate(rows):
        if isinstance(row, BadRow):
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


def _case(position: int, row: dict[str, Any], names: Mapping[str, list[str]]) -> Case:
    fields = {name: _untyped(row[own[0]]) for name, own in names.items() if own[0] in row}
    if "answers" in fields:
        fields["answers"] = [text for name in names["answers"] for text in _as_list(row.get(name))]
    case_id, reference = fields.pop("id", None), fields.pop("reference", None)
    fields.pop("predictions", None)
    read = {name for key, own in names.items() if key in fields or key == plain(own[0]) for name in own}
    other = {name: value for name, value in row.items() if name not in read}
    case_id = case_id.strip() if isinstance(case_id, str) else case_id
    return Case(str(position) if case_id in (None, "") else case_id, fields, reference, row, other)


def _untyped(value: Any) -> Any:
    return str(value) if isinstance(value, TypedCell) else value


def _as_list(answers: Any) -> list[Any]:
    """A cell may hold one answer, or a JSON list of them."""
    if isinstance(answers, str) and answers.lstrip().startswith("["):
        try:
            answers = json.loads(answers)
        except (ValueError, RecursionError):
            return [answers]
    return answers if isinstance(answers, list) else [_untyped(answers) or ""]
