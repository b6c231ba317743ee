"""The tab for whole files."""

import base64
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import gradio as gr

from summarizers.errors import InputError, MedBriefError
from summarizers.files.cases import Case, Extras, read_cases
from summarizers.files.columns import ColumnError
from summarizers.files.documents import DOCUMENTS
from summarizers.files.journal import Journal
from summarizers.files.outputs import check_output
from summarizers.files.records import Options, summarize_batches
from summarizers.files.sources import Source
from summarizers.files.tables import TABLES
from summarizers.tasks import TASKS
from summarizers.ui.batch_view import MAX_UPLOAD_BYTES, file_picker, progress_view, results_view
from summarizers.ui.inputs import QUICK, text_box
from summarizers.ui.markup import alert, panel, placeholder

MAX_CASES = 5_000
_WAITING = placeholder("Choose a table with one case a row, or some documents. The results appear here.")
_FORMATS = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "txt": "id||summary"}


@dataclass
class _Job:
    """One visitor's files and results. They go when the visitor does: the journal's file has no name."""

    files: dict[str, list[Source]] = field(default_factory=dict)
    columns: dict[str, str] = field(default_factory=dict)
    asking_for: str = ""
    cases: list[Case] = field(default_factory=list)
    options: Options = field(default_factory=Options)
    journal: Journal | None = None
    cancelled: bool = False


def build() -> None:
    job, first = gr.State(_Job()), next(iter(TASKS))
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            task = gr.Radio([(t.title, name) for name, t in TASKS.items()], value=first, label="Task")
            pickers = {"cases": _picker("cases", "A table, or documents", TABLES + DOCUMENTS)}
            column = gr.Radio([], label="Which column?", visible=False, interactive=True)
            question = text_box(
                "Question for all cases", placeholder="Only if the files have none", max_lines=3
            )
            with gr.Accordion("Methods and MEDIQA files", open=False):
                method = gr.Radio(label="Method to run", interactive=True, **_methods(first)[0])
                compare = gr.Radio(label="Compare with", interactive=True, **_methods(first)[1])
                pickers["questions"] = _picker("questions", "Questions, as id||text lines", ["txt"])
                pickers["references"] = _picker("references", "References, as id||text lines", ["txt"])
            kind = gr.Radio(
                [(title, name) for name, title in _FORMATS.items()], value="xlsx", label="Save as"
            )
            run = gr.Button("Run the batch", variant="primary", size="lg")
            cancel = gr.Button("Cancel", variant="stop", size="lg", visible=False)
        with gr.Column(scale=3, min_width=300):
            results = panel(_WAITING, script="results.js", elem_id="batch-result")

    for name, picker in pickers.items():
        picker.upload(_receiver(name), job, [results, column], **QUICK)
    task.input(_change_task, [job, task], [method, compare, question, column], **QUICK)
    read = run.click(
        _read, [job, task, method, compare, question, column, kind], [results, column, run, cancel], **QUICK
    )
    # A lane of its own, so that single requests get their turn between two batches of cases.
    ran = read.then(_run, [job, task, kind], results, **QUICK | {"concurrency_limit": 1})
    ran.then(partial(_buttons, running=False), None, [run, cancel], **QUICK)
    cancel.click(_cancel, job, None, **QUICK)
    kind.input(_results, [job, kind], results, **QUICK)


def _picker(name: str, label: str, kinds: Any) -> gr.HTML:
    return panel(
        file_picker(label, kinds, multiple=name == "cases"), script="upload.js", elem_id=f"batch-{name}"
    )


def _methods(task: str) -> list[dict[str, Any]]:
    names = list(TASKS[task].methods)
    return [{"choices": names, "value": names[0]}, {"choices": [("nothing", ""), *names], "value": ""}]


def _buttons(*, running: bool) -> list[Any]:
    return [gr.update(visible=not running), gr.update(visible=running)]


def _receiver(name: str) -> Any:
    def receive(job: _Job, event: gr.EventData) -> tuple[str, Any]:
        job.files[name], job.columns, job.asking_for = [], {}, ""
        try:
            if event.too_big:
                raise InputError(
                    f"The page takes up to {MAX_UPLOAD_BYTES // 10**6} MB. Split it, or use the command line."
                )
            job.files[name] = [Source(title, base64.b64decode(data)) for title, data in event.sent]
        except InputError as error:
            return alert(str(error)), gr.update(visible=False)
        return placeholder("Ready to run.") if job.files.get("cases") else _WAITING, gr.update(visible=False)

    return receive


def _change_task(job: _Job, task: str) -> list[Any]:
    job.columns, job.asking_for = {}, ""
    asks = "question" in TASKS[task].fields
    return [
        *(gr.update(**values) for values in _methods(task)),
        gr.update(visible=asks),
        gr.update(visible=False),
    ]


def _read(
    job: _Job, task: str, method: str, compare: str, question: str, column: str | None, kind: str
) -> list[Any]:
    job.cases, job.journal, job.cancelled = [], None, False
    if job.asking_for and column:
        job.columns[job.asking_for] = column
    questions, references = (
        next(iter(job.files.get(name, [])), None) for name in ("questions", "references")
    )
    extras = Extras(columns=job.columns, question=question or "", questions=questions, references=references)
    try:
        if not job.files.get("cases"):
            raise InputError("Choose a file first.")
        cases = read_cases(TASKS[task], job.files["cases"], extras)
        if len(cases) > MAX_CASES:
            raise InputError(
                f"The page takes up to {MAX_CASES:,} cases. Split the file, or use the command line."
            )
        check_output(kind, cases)
    except ColumnError as error:
        job.asking_for = error.field
        ask = gr.update(
            choices=error.columns, value=None, label=f"Which column holds the {error.field}?", visible=True
        )
        return [alert(f"{error} Choose one, and run again."), ask, *_buttons(running=False)]
    except InputError as error:
        return [alert(str(error)), gr.skip(), *_buttons(running=False)]
    job.cases, job.options = cases, Options(method=method, compare=compare or None)
    return [progress_view(0, len(cases), "Waiting"), gr.skip(), *_buttons(running=True)]


def _run(job: _Job, task: str, kind: str) -> Iterator[Any]:
    if not job.cases:
        yield gr.skip()
        return
    journal = Journal(tempfile.TemporaryFile())  # noqa: SIM115 (the job keeps it open)
    batches = summarize_batches(TASKS[task], job.cases, job.options)
    try:
        while not job.cancelled and journal.count < len(job.cases):
            yield progress_view(journal.count, len(job.cases), "Running")
            journal.add(next(batches))
    except MedBriefError as error:
        yield alert(str(error))
        return
    job.journal = journal
    yield _results(job, kind)


def _cancel(job: _Job) -> None:
    job.cancelled = True


def _results(job: _Job, kind: str) -> Any:
    try:
        return results_view(job.cases, job.journal, job.options, kind) if job.journal else gr.skip()
    except InputError as error:
        return alert(str(error))
