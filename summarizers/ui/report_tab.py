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
            impression = panel(_WAITING, script="linked.js", elem_id="report-result")

    with gr.Column(visible=False) as evidence:
        about = "Raw output, which may be wrong. Tinted sentences passed the check against the report."
        panel(heading("What the models wrote", about, level=2))
        models = panel(elem_id="report-models")
        panel(
            heading(
                "Every finding",
                "What was read, and the cues that decided. Tinted rows are kept.",
            )
        )
        table = panel(script="table.js", elem_id="report-table")

    def summarize_after(trigger: Any) -> None:
        # The old result goes first, so that it is never shown beside a new report.
        cleared = trigger(
            lambda: (_WAITING, "", gr.update(visible=False)), None, [impression, models, evidence], **QUICK
        )
        outputs = [drafts, impression, table, evidence]
        written = cleared.then(
            _write, [report, background], outputs, show_progress_on=impression, **MODEL_WORK
        )
        written.then(_compare, drafts, [drafts, models], **MODEL_WORK)

    summarize_after(run.click)
    for button, example in zip(buttons, examples, strict=True):
        summarize_after(button.click(partial(_fill, example), None, [report, background], **QUICK).then)
    gr.api(report_endpoint, api_name="report", concurrency_id=MODEL_WORK["concurrency_id"])


def _fill(example: dict[str, str]) -> tuple[str, str]:
    return example["report"], ""


def _write(report: str, background: str) -> tuple[ReportCase | None, str, str, Any]:
    try:
        drafts = read_case(report, background, gr.Progress())
        result = METHODS.run(drafts)
    except MedBriefError as error:
        return None, alert(str(error)), "", gr.update(visible=False)
    return drafts, impression_view(result, report), findings_table(result), gr.update(visible=True)


def _compare(drafts: ReportCase | None) -> tuple[None, str]:
    """A step of its own, so that the clinician doesn't wait for the second model."""
    if drafts is None:
        return None, ""
    drafts.progress = gr.Progress()
    try:
        return None, models_view(drafts)
    except MedBriefError as error:
        return None, alert(str(error))
