"""Files and batches: the public part of `summarizers.files`, and the comparison of methods from Python."""

import json
from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from summarizers.errors import InputError
from summarizers.estimates import Estimate
from summarizers.files import remarks
from summarizers.files.cases import Case, Extras, Intake, read_cases, take_in, text_fields
from summarizers.files.cells import as_text
from summarizers.files.columns import SEVERAL, Chosen, SheetError
from summarizers.files.documents import DOCUMENTS, read_document
from summarizers.files.journal import Journal
from summarizers.files.outputs import check_output, write_csv, write_output, write_scores
from summarizers.files.records import Options, method_names, summarize_batches
from summarizers.files.remarks import Record
from summarizers.files.sources import Source, read_source
from summarizers.files.tables import TABLES
from summarizers.files.tally import RankedCase, Tally
from summarizers.results import Progress, no_progress
from summarizers.selection import length_from
from summarizers.tasks import task_named

__all__ = [
    "DOCUMENTS",
    "SEVERAL",
    "TABLES",
    "Case",
    "Compared",
    "Estimate",
    "Extras",
    "Intake",
    "Journal",
    "Options",
    "RankedCase",
    "Record",
    "SheetError",
    "Source",
    "Tally",
    "as_text",
    "check_output",
    "compare_methods",
    "method_names",
    "read_document",
    "read_source",
    "remarks",
    "summarize_batches",
    "take_in",
    "text_fields",
    "write_csv",
    "write_output",
    "write_scores",
]

File = str | PathLike[str]


class Compared(Tally):
    """A finished comparison. `cases` and `records` are in input order, and `print` gives its tables."""

    def __init__(self, methods: Sequence[str], cases: list[Case], records: list[Record]) -> None:
        super().__init__(methods)
        self.cases, self.records = cases, records
        self.add(records)


def compare_methods(
    task: str,
    cases: File | Iterable[Mapping[str, Any]],
    methods: Sequence[str] = (),
    *,
    predictions: Sequence[str] = (),
    prediction_files: Sequence[File] = (),
    questions: File | None = None,
    references: File | None = None,
    columns: Chosen | None = None,
    sheet: str = "",
    sentences: int | None = None,
    words: int | None = None,
    alerts: bool = True,
    progress: Progress = no_progress,
) -> Compared:
    """Runs `methods` on a table, or on dictionaries, and sets all against the first.

    `predictions` names columns of summaries made elsewhere. The other files have `id||text` lines.
    """
    own = task_named(task)
    methods = list(dict.fromkeys(_several(methods))) or [own.methods.default]
    length = length_from(sentences, words)
    if length and not own.has_length:
        raise InputError("Only the tasks 'answers' and 'passage' take a length.")
    for method in methods:
        own.methods.settings(method, length)
    extras = Extras(
        columns={"predictions": _several(predictions), **(columns or {})},
        sheet=sheet,
        questions=_source(questions) if questions else None,
        references=_source(references) if references else None,
        predictions=list(map(_source, _several(prediction_files))),
    )
    read, records = read_cases(own, [_source(cases)], extras), []
    options = Options(
        method=methods[0], compare=tuple(methods[1:]), sentences=sentences, words=words, alerts=alerts
    )
    for batch in summarize_batches(own, read, options):
        records += batch
        progress(len(records) / len(read), "Comparing")
    return Compared(method_names(own, read, options), read, records)


def _several(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | PathLike) else list(given)


def _source(given: File | Iterable[Mapping[str, Any]]) -> Source:
    """Dictionaries are read as a JSON file is, with the same names for their fields."""
    if isinstance(given, str | PathLike):
        return read_source(Path(given))
    rows = list(given)
    if not all(isinstance(row, Mapping) for row in rows):
        raise InputError("The cases must be a file's path, or a list of dictionaries.")
    return Source("cases.json", json.dumps(list(map(dict, rows)), default=_plain).encode())


def _plain(value: Any) -> Any:
    """numpy's arrays and numbers, and anything else as text."""
    return value.tolist() if hasattr(value, "tolist") else str(value)
