"""The tab for whole files."""

import json
from collections.abc import Mapping
from functools import partial
from itertools import islice
from typing import Any

import gradio as gr
from gradio.context import Context

from summarizers import InputError
from summarizers.batch import DOCUMENTS, TABLES, Options, check_output
from summarizers.tasks import SERVER, TASKS, server_address
from summarizers.ui.batch_choices import NO_FILE, BatchFiles, ColumnControls
from summarizers.ui.batch_rankings import tab_values
from summarizers.ui.batch_runs import BatchRun, described, find_run, runs_of
from summarizers.ui.batch_view import intake_view, run_view
from summarizers.ui.inputs import QUICK, AnswerBoxes, text_box
from summarizers.ui.markup import alert, panel, static
from summarizers.ui.sheet import Sheet
from summarizers.ui.uploads import FilePicker, sent_files

_GONE = "The server no longer has this run. Run the batch again."
_FORMATS = {"xlsx": "Excel", "csv": "CSV", "jsonl": "JSON Lines", "txt": "id||summary"}


def build(tabs: gr.Tabs, sheets: Mapping[str, Sheet]) -> None:
    """A ranked case opens in its task's sheet."""
    batch, first = gr.State(BatchFiles()), next(iter(TASKS))
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            task = gr.Radio([(t.title, name) for name, t in TASKS.items()], value=first, label="Task")
            pickers = {
                "cases": FilePicker("A table, or documents", TABLES + DOCUMENTS, "batch-cases", multiple=True)
            }
            controls = ColumnControls()
            question = text_box(
                "Question for all cases", placeholder="Only if the files have none", max_lines=3
            )
            with gr.Accordion("Methods and MEDIQA files", open=False):
                method = gr.Radio(label="Method to run", interactive=True, **_methods(first)[0])
                compare = gr.CheckboxGroup(label="Compare with", interactive=True, **_methods(first)[1])
                for name in ("questions", "references"):
                    pickers[name] = FilePicker(f"{name.title()}, as id||text lines", ["txt"], f"batch-{name}")
                pickers["predictions"] = FilePicker(
                    "Predictions, as id||text lines", ["txt"], "batch-predictions", multiple=True
                )
            formats = [(title, name) for name, title in _FORMATS.items()]
            kind = gr.Radio(formats, value="xlsx", label="Save as", interactive=True, elem_id="batch-kind")
            run = gr.Button("Run the batch", variant="primary", size="lg", elem_id="batch-run")
        with gr.Column(scale=3, min_width=300, elem_id="batch-result"):
            events = f"const OPEN = {json.dumps({name: f'open_{name}' for name in sheets})};"
            script = "\n".join([events, *map(static, ["table.js", "download.js", "save.js", "batch.js"])])
            results = gr.HTML(
                js_on_load=script,
                server_functions=[ask_run],
                apply_default_css=False,
                elem_id="batch-run-view",
            )
            preview = panel(NO_FILE, script="table.js")

    case, shown = [batch, task, question], [preview, *controls.outputs]
    panels = [picker.panel for picker in pickers.values()]
    for name, picker in pickers.items():
        picker.panel.upload(_receiver(name, pickers, controls), case, [results, *panels, *shown], **QUICK)
    changed = task.input(_change_task, [batch, task], [method, compare, question], **QUICK)
    changed.then(controls.showing, case, shown, **QUICK)
    for name, control in {"sheet": controls.sheet, **controls.fields}.items():
        control.input(
            partial(_choose, name, controls), [control, *case], shown, trigger_mode="always_last", **QUICK
        )
    question.input(controls.showing, case, shown, trigger_mode="always_last", **QUICK)
    # Gradio would check the method against choices that it forgets when a connection drops.
    inputs = [*case, method, compare, kind]
    run.click(_starter(pickers), inputs, [results, preview, *panels], preprocess=False, **QUICK)
    for name, sheet in sheets.items():
        sheet.open_from(getattr(results, f"open_{name}"), _ranked_case, tabs)
    if page := Context.root_block:
        page.unload(_lose_page)


def _methods(task: str) -> list[dict[str, Any]]:
    methods = TASKS[task].methods
    choices = [(name, name) for name in methods.local]
    if address := server_address():
        choices.append((f"{SERVER}: sends the text to {address}", SERVER))
    return [
        {"choices": choices, "value": methods.default},
        {"choices": choices, "value": []},
    ]


def _picker_views(pickers: dict[str, FilePicker], batch: BatchFiles) -> list[str]:
    return [picker.view(batch.files.get(name, []), removable=True) for name, picker in pickers.items()]


def _receiver(name: str, pickers: dict[str, FilePicker], controls: ColumnControls) -> Any:
    def receive(
        event: gr.EventData, request: gr.Request, batch: BatchFiles, task: str, question: str
    ) -> list[Any]:
        outdated = {name, *(batch.used if name == "cases" else ())}
        batch.files = {key: files for key, files in batch.files.items() if key not in outdated}
        batch.used -= outdated
        if name == "cases":
            batch.columns, batch.sheet = {}, ""
        refusal = ""
        try:
            batch.files[name] = sent_files(event)
        except InputError as error:
            refusal = alert(str(error))
        view, *values = controls.showing(batch, task, question)
        # Older results aren't shown beside new files, but a run goes on.
        results = "" if _clear_finished(request) else gr.skip()
        return [results, *_picker_views(pickers, batch), refusal or view, *values]

    return receive


def _clear_finished(request: gr.Request) -> bool:
    """Whether the visitor now has no run."""
    for run in runs_of(request.session_hash):
        if run.is_over:
            run.discard()
    return not runs_of(request.session_hash)


def _change_task(batch: BatchFiles, task: str) -> list[Any]:
    batch.columns = {}
    return [
        *(gr.update(**values) for values in _methods(task)),
        gr.update(visible="question" in TASKS[task].fields),
    ]


def _choose(
    name: str, controls: ColumnControls, value: Any, batch: BatchFiles, task: str, question: str
) -> list[Any]:
    if name == "sheet":
        batch.sheet, batch.columns = value or "", {}
    else:
        # A column that another field had is now this one's.
        batch.columns = {key: own for key, own in batch.columns.items() if not own or own != value} | {
            name: value or ""
        }
    return controls.showing(batch, task, question)


def _starter(pickers: dict[str, FilePicker]) -> Any:
    def start(
        request: gr.Request,
        batch: BatchFiles,
        task: str,
        question: str,
        method: str,
        compare: list[str],
        kind: str,
    ) -> list[Any]:
        views = _picker_views(pickers, batch)
        try:
            intake = batch.read(task, question)
            if intake.question:
                return [gr.skip(), intake_view(intake, ()), *views]
            check_output(kind, intake.cases)
            if not _clear_finished(request):
                return [gr.skip(), gr.skip(), *views]
            batch.used = batch.files.keys() - {"cases"}
            names = ", ".join(
                files[0].name + " and more" * (len(files) > 1) for files in batch.files.values() if files
            )
            options = Options(
                method=method, compare=tuple(own for own in dict.fromkeys(compare) if own != method)
            )
            title = f"{names}. {intake.origin}"
            if SERVER in (method, *compare) and server_address():
                title += f" The text goes to {server_address()}."
            run = BatchRun(TASKS[task], intake.cases, options, title, request.session_hash)
            view = run_view(run, kind)
            run.start()
        except InputError as error:
            return [gr.skip(), alert(str(error)), *views]
        return [view, "", *views]

    return start


def _ranked_case(asked: gr.EventData) -> Mapping[str, Any]:
    if (run := find_run(asked.token)) is None:
        raise InputError(_GONE)
    case = run.cases[asked.position]
    if len(case.fields.get("answers", ())) > AnswerBoxes.MOST:
        raise InputError(f"This case has more than the {AnswerBoxes.MOST} answers that its tab takes.")
    with run.lock:
        record = next(islice(run.journal, asked.position, None))
    return tab_values(run.task, case, run.methods, record, asked.place)


def _lose_page(request: gr.Request) -> None:
    for run in runs_of(request.session_hash):
        run.lose_page()


def ask_run(asked: dict[str, str]) -> dict[str, Any]:
    """Called by `batch.js`, which wishes to "view", "cancel", "keep", "pause" or "discard" a run."""
    run, wish, kind = find_run(asked.get("token")), asked.get("wish"), asked.get("kind", "")
    if run is None:
        return {"view": alert(_GONE) * (wish != "keep"), "is_over": True}
    run.hear_from_page()
    if action := {"cancel": run.cancel, "pause": run.lose_page, "discard": run.discard}.get(wish or ""):
        action()
    is_over = run.is_over  # read first, so that the page doesn't stop at a view of the progress
    try:
        view = run_view(run, kind) if wish in ("view", "cancel") else ""
    except Exception as error:  # Gradio would log its message
        view = f'<div data-run="{run.token}">{alert(described(error))}</div>'
    return {"view": view, "is_over": is_over}
