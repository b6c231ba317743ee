"""The tab for a radiology report: its layout, its events and its HTTP endpoint."""

import tomllib
from functools import partial
from typing import Any

import gradio as gr

from summarizers.errors import MedBriefError
from summarizers.report.drafts import ReportCase
from summarizers.report.methods import METHODS
from summarizers.report.summary import read_case, summarize_report
from summarizers.ui.inputs import MODEL_WORK, QUICK, example_buttons, text_box
from summarizers.ui.markup import alert, heading, panel, placeholder, static
from summarizers.ui.report_view import findings_table, impression_view, models_view
from summarizers.ui.uploads import document_picker

_WAITING = placeholder(
    "The impression appears here, most urgent first, with each line linked to its finding."
)


def report_endpoint(report: str, background: str = "") -> dict[str, Any]:
    """Writes the impression of a radiology report."""
    return summarize_report(report, background).to_dict()


def build() -> None:
    examples = tomllib.loads(static("examples.toml"))["report"]
    buttons = example_buttons(example["title"] for example in examples)
    drafts = gr.State()
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            hint = "Paste a whole report, or just its findings. If it has an impression, that is audited."
            report = text_box("Report", lines=14, max_lines=22, placeholder=hint)
            document_picker("report", report)
            background = text_box("Background", placeholder="Optional: why the exam was done", max_lines=4)
            run = gr.Button("Write the impression", variant="primary", size="lg")
        with gr.Column(scale=3, min_width=300):
            impression = panel(_WAITING, script="impression.js", elem_id="report-result")

    with gr.Column(visible=False) as evidence:
        about = "What was read, and the cues that decided. Tinted rows are abnormal."
        panel(heading("Every finding", about, level=2))
        table = panel(script="table.js", elem_id="report-table")
        about = "Raw output, which may be wrong. Tinted sentences passed the check against the report."
        panel(heading("What Zhu et al.’s writers would say", about))
        compare = gr.Button("Run the writers", size="sm")
        models = panel(elem_id="report-models")

    def summarize_after(trigger: Any) -> None:
        # The old result goes first, so that it is never shown beside a new report.
        cleared = trigger(
            lambda: (_WAITING, "", gr.update(visible=False)), None, [impression, models, evidence], **QUICK
        )
        outputs = [drafts, impression, table, models, evidence]
        cleared.then(_write, [report, background], outputs, show_progress_on=impression, **MODEL_WORK)

    summarize_after(run.click)
    compare.click(_compare, drafts, models, **MODEL_WORK)
    for button, example in zip(buttons, examples, strict=True):
        summarize_after(button.click(partial(_fill, example), None, [report, background], **QUICK).then)
    gr.api(report_endpoint, api_name="report", concurrency_id=MODEL_WORK["concurrency_id"])


def _fill(example: dict[str, str]) -> tuple[str, str]:
    return example["report"], ""


def _write(report: str, background: str) -> tuple[ReportCase | None, str, str, str, Any]:
    try:
        drafts = read_case(report, background, gr.Progress())
        result = METHODS.run(drafts)
    except MedBriefError as error:
        return None, alert(str(error)), "", "", gr.update(visible=False)
    return drafts, impression_view(result, report), findings_table(result), "", gr.update(visible=True)


def _compare(drafts: ReportCase | None) -> str:
    """The writers are large, so they load only when someone asks for them."""
    if drafts is None:
        return ""
    drafts.progress = gr.Progress()
    try:
        return models_view(drafts)
    except MedBriefError as error:
        return alert(str(error))
