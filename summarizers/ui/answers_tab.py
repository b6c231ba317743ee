"""The tab for several answers: its layout, its events and its HTTP endpoint."""

import tomllib
from functools import partial
from typing import Any

import gradio as gr

from summarizers.answers.case import read_case
from summarizers.answers.methods import METHODS
from summarizers.answers.summary import summarize_answers
from summarizers.errors import MedBriefError
from summarizers.methods import MIN_W, PAPER_W
from summarizers.selection import Length
from summarizers.ui.answers_view import AnswersView
from summarizers.ui.inputs import MODEL_WORK, QUICK, AnswerBoxes, example_buttons, text_box
from summarizers.ui.markup import alert, chart_panel, heading, panel, placeholder, static
from summarizers.ui.uploads import answers_picker

_SLIDERS: dict[str, dict[str, Any]] = {
    "words": {"minimum": 0, "maximum": 1000, "step": 10, "value": 0},
    "sentences": {"minimum": 0, "maximum": 60, "step": 1, "value": 20},
}
_WAITING = placeholder(
    "The summary appears here, with every sentence linked to the answer that it came from."
)


def answers_endpoint(question: str, answers: list[str]) -> dict[str, Any]:
    """Summarizes several answers to a health question."""
    return summarize_answers(question, answers).to_dict()


def build() -> gr.Textbox:
    """Returns the question's box."""
    examples = tomllib.loads(static("examples.toml"))["answers"]
    buttons = example_buttons(example["title"] for example in examples)
    view = gr.State()
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            question = text_box("Question", placeholder="What helps a sprained ankle heal?", max_lines=4)
            answers = AnswerBoxes()
            answers_picker(answers)
            with gr.Group():
                length = gr.Slider(
                    label="Longest summary",
                    info="At 0 it adapts to the answers.",
                    precision=0,
                    **_SLIDERS["words"],
                )
                unit = gr.Radio(list(_SLIDERS), value="words", label="Counted in", show_label=False)
            run = gr.Button("Summarize", variant="primary", size="lg")
        with gr.Column(scale=3, min_width=300):
            summary = panel(_WAITING, script="linked.js", elem_id="answers-result")

    with gr.Column(visible=False) as evidence:
        panel(
            heading(
                "Why these sentences", "Moving w or the length re-ranks at once, above and below.", level=2
            )
        )
        with gr.Row():
            method = gr.Radio(
                [(m.title, name) for name, m in METHODS.items()],
                value=METHODS.default,
                label="Method",
                scale=3,
            )
            about_w = "1 trusts relevance alone. Lower gives more say to agreement between sentences."
            w = gr.Slider(
                MIN_W,
                1,
                PAPER_W,
                step=0.01,
                label="Relevance weight w",
                info=about_w,
                scale=2,
                min_width=280,
            )
        with gr.Row():
            relevance = chart_panel(
                "answers-relevance",
                "Local relevance",
                "The cross-encoder's score for each sentence, on a log scale.",
            )
            stationary = chart_panel(
                "answers-stationary",
                "Stationary distribution",
                "Where the chain settles, beside the scores it starts from.",
            )
        graph = chart_panel(
            "answers-graph",
            "Similarity graph",
            "Lines go to the three closest sentences. Size is stationary probability. Diamonds were chosen.",
        )
        panel(heading("Every sentence", "Click a heading to sort. Tinted rows are in the summary."))
        table = panel(script="table.js", elem_id="answers-table")
        panel(heading("Methods side by side", "Tinted sentences are not in the summary above."))
        reference = text_box("Reference summary", placeholder="Optional: paste one to see ROUGE", max_lines=5)
        comparison = panel(elem_id="answers-comparison")

    redraw = {
        "fn": _draw,
        "inputs": [view, method, length, unit, w, reference],
        "outputs": [evidence, summary, relevance, stationary, graph, table, comparison],
        **QUICK,
    }

    # Another method may need another model, so it waits its turn and shows its progress.
    rerun = {
        **redraw,
        **MODEL_WORK,
        "show_progress": "full",
        "show_progress_on": [summary, method],
        "concurrency_limit": 1,
    }

    def summarize_after(trigger: Any) -> None:
        # The old result goes first, so that it is never shown beside a new question.
        cleared = trigger(
            lambda: (None, _WAITING, gr.update(visible=False)), None, [view, summary, evidence], **QUICK
        )
        read = cleared.then(
            _read, [question, *answers.boxes], [view, summary], show_progress_on=summary, **MODEL_WORK
        )
        read.then(**rerun)

    summarize_after(run.click)
    for button, example in zip(buttons, examples, strict=True):
        fill = partial(_fill, answers, example)
        summarize_after(
            button.click(fill, None, [question, reference, unit, length, *answers.outputs], **QUICK).then
        )
    method.input(trigger_mode="always_last", **rerun)
    gr.on([length.input, w.input, reference.input], trigger_mode="always_last", **redraw)
    unit.input(lambda unit: gr.update(**_SLIDERS[unit]), unit, length, **QUICK).then(**redraw)
    gr.api(answers_endpoint, api_name="answers", concurrency_id=MODEL_WORK["concurrency_id"])
    return question


def _fill(answers: AnswerBoxes, example: dict[str, Any]) -> list[Any]:
    length = gr.update(**_SLIDERS["words"] | {"value": example["words"]})
    return [example["question"], example["reference"], "words", length, *answers.showing(example["answers"])]


def _read(question: str, *answers: str) -> tuple[AnswersView | None, Any]:
    try:
        case = read_case(question, [answer or "" for answer in answers], gr.Progress())
        for name, method in METHODS.items():
            if not method.slow:
                METHODS.run(case, METHODS.settings(name))
    except MedBriefError as error:
        return None, alert(str(error))
    return AnswersView(case), gr.skip()


def _draw(view: AnswersView | None, method: str, limit: int, unit: Any, w: float, reference: str) -> Any:
    if view is None:
        return gr.skip()
    view.case.progress = gr.Progress()
    try:
        drawing = view.draw(METHODS.settings(method, Length(limit, unit) if limit else None, w), reference)
    except MedBriefError as error:
        return gr.skip(), alert(str(error)), None, None, None, "", ""
    return gr.update(visible=True), *drawing
