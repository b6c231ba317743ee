"""The tab for a patient's message: its layout, its events and its HTTP endpoint."""

import tomllib
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import gradio as gr

from summarizers.errors import MedBriefError
from summarizers.question.drafts import QuestionCase
from summarizers.question.methods import METHODS
from summarizers.question.result import QuestionSummary
from summarizers.question.summary import read_case, summarize_question
from summarizers.results import Summary
from summarizers.text.words import one_line
from summarizers.ui.inputs import MODEL_WORK, QUICK, example_buttons, text_box
from summarizers.ui.markup import alert, heading, panel, placeholder, static
from summarizers.ui.question_view import candidates_table, comparison_view, question_view, raw_outputs
from summarizers.ui.uploads import document_picker

_WAITING = placeholder("The question appears here, linked to the sentences that ask it.")


@dataclass
class _Case:
    drafts: QuestionCase
    result: QuestionSummary
    raw: dict[str, Summary] = field(default_factory=dict)


def question_endpoint(message: str) -> dict[str, Any]:
    """Condenses a patient's message to the question that it asks."""
    return summarize_question(message).to_dict()


def build(tabs: gr.Tabs, answers_question: gr.Textbox) -> None:
    """`answers_question` is where the question is carried to."""
    examples = tomllib.loads(static("examples.toml"))["question"]
    buttons = example_buttons(example["title"] for example in examples)
    case = gr.State()
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            message = text_box("Message", lines=10, max_lines=20, placeholder="Paste a patient's message")
            document_picker("question", message)
            run = gr.Button("Find the question", variant="primary", size="lg")
        with gr.Column(scale=3, min_width=300):
            question = panel(_WAITING, script="linked.js", elem_id="question-result")
            carry = gr.Button("Use this question in “Several answers”", size="md", visible=False)

    with gr.Column(visible=False) as evidence:
        panel(heading("What the models wrote", "The first two may change what was asked.", level=2))
        reference = text_box(
            "Reference question", placeholder="Optional: paste one to see ROUGE", max_lines=3
        )
        comparison = panel(elem_id="question-comparison")
        panel(
            heading("Candidates", "The best one that passes the check and misses least is used, and tinted.")
        )
        table = panel(script="table.js", elem_id="question-table")

    def summarize_after(trigger: Any) -> None:
        # The old result goes first, so that it is never shown beside a new message.
        outputs = [case, question, comparison, table, evidence, carry]
        cleared = trigger(partial(_nothing, _WAITING), None, outputs, **QUICK)
        found = cleared.then(_find, message, outputs, show_progress_on=question, **MODEL_WORK)
        found.then(_compare, [case, reference], comparison, **MODEL_WORK)

    summarize_after(run.click)
    for button, example in zip(buttons, examples, strict=True):
        summarize_after(button.click(partial(_fill, example), None, [message, reference], **QUICK).then)
    reference.input(_redraw, [case, reference], comparison, trigger_mode="always_last", **QUICK)
    carry.click(_carry, case, [answers_question, tabs], **QUICK)
    gr.api(question_endpoint, api_name="question", concurrency_id=MODEL_WORK["concurrency_id"])


def _fill(example: dict[str, str]) -> tuple[str, str]:
    return example["message"], example["reference"]


def _nothing(shown: str) -> tuple[Any, ...]:
    return None, shown, "", "", gr.update(visible=False), gr.update(visible=False)


def _find(message: str) -> tuple[Any, ...]:
    try:
        drafts = read_case(message, gr.Progress())
        result = METHODS.run(drafts)
    except MedBriefError as error:
        return _nothing(alert(str(error)))
    asks = bool(drafts.message.asks)
    case = _Case(drafts, result) if asks else None
    return (
        case,
        question_view(result, message),
        "",
        candidates_table(result),
        gr.update(visible=asks),
        gr.update(visible=asks),
    )


def _compare(case: _Case | None, reference: str) -> Any:
    """A step of its own, so that the clinician doesn't wait for the second model."""
    if case:
        case.drafts.progress = gr.Progress()
        try:
            case.raw = raw_outputs(case.drafts)
        except MedBriefError as error:
            return alert(str(error))
    return _redraw(case, reference)


def _redraw(case: _Case | None, reference: str) -> Any:
    return comparison_view(case.raw, case.result, reference) if case and case.raw else gr.skip()


def _carry(case: _Case | None) -> Any:
    return (one_line(case.result.summary), gr.update(selected="answers")) if case else gr.skip()
