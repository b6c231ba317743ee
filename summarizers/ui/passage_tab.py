"""The tab for one long answer: its layout, its events and its HTTP endpoint."""

import tomllib
from functools import partial
from typing import Any

import gradio as gr

from summarizers.errors import MedBriefError
from summarizers.passage.case import PassageCase, read_case
from summarizers.passage.methods import METHODS
from summarizers.passage.summary import summarize_passage
from summarizers.results import no_progress
from summarizers.selection import Length
from summarizers.ui import passage_view
from summarizers.ui.inputs import MODEL_WORK, QUICK, example_buttons, text_box
from summarizers.ui.markup import alert, chart_panel, heading, panel, placeholder, static
from summarizers.ui.uploads import document_picker

_WAITING = placeholder("The sentences that answer the question appear here, linked to the passage.")


def passage_endpoint(question: str, passage: str) -> dict[str, Any]:
    """Picks the sentences of one passage that answer a question."""
    return summarize_passage(question, passage).to_dict()


def build() -> None:
    examples = tomllib.loads(static("examples.toml"))["passage"]
    buttons = example_buttons(example["title"] for example in examples)
    case = gr.State()
    with gr.Row():
        with gr.Column(scale=2, min_width=300):
            question = text_box("Your question", placeholder="What do I do if I miss a dose?", max_lines=4)
            passage = text_box(
                "Passage", lines=12, max_lines=16, placeholder="Paste an abstract or a leaflet"
            )
            document_picker("passage", passage)
            about = "At 0 the model decides, and takes at most 100."
            words = gr.Slider(0, 400, 0, step=10, precision=0, label="Most words", info=about)
            run = gr.Button("Find the answer", variant="primary", size="lg")
        with gr.Column(scale=3, min_width=300):
            summary = panel(_WAITING, script="linked.js", elem_id="passage-result")

    with gr.Column(visible=False) as evidence:
        panel(heading("Why these sentences", "HSCM's own probabilities and attention weights.", level=2))
        method = gr.Radio(
            [(m.title, name) for name, m in METHODS.items()], value=METHODS.default, label="Method"
        )
        panel(
            heading(
                "Each sentence's probability", "Click one to see its word attention. Tinted ones were chosen."
            )
        )
        picker = panel(script="picker.js", elem_id="passage-picker")
        word_map = chart_panel(
            "passage-words", "Word attention", "How each word of the question spreads over the sentence."
        )
        sentence_map = chart_panel(
            "passage-sentences", "Sentence attention", "Each row sums to one over the whole passage."
        )
        panel(heading("Methods side by side", "Tinted sentences are not in the summary above."))
        reference = text_box("Reference summary", placeholder="Optional: paste one to see ROUGE", max_lines=5)
        comparison = panel(elem_id="passage-comparison")

    redraw = {
        "fn": _draw,
        "inputs": [case, method, words, reference],
        "outputs": [evidence, summary, picker, word_map, sentence_map, comparison],
        **QUICK,
    }

    def summarize_after(trigger: Any) -> None:
        # The old result goes first, so that it is never shown beside a new question.
        cleared = trigger(
            lambda: (None, _WAITING, gr.update(visible=False)), None, [case, summary, evidence], **QUICK
        )
        cleared.then(
            _read, [question, passage], [case, summary], show_progress_on=summary, **MODEL_WORK
        ).then(**redraw)

    summarize_after(run.click)
    for button, example in zip(buttons, examples, strict=True):
        summarize_after(
            button.click(partial(_fill, example), None, [question, passage, reference], **QUICK).then
        )
    gr.on([method.input, words.input, reference.input], trigger_mode="always_last", **redraw)
    picker.select(_pick, [case, method], word_map, trigger_mode="always_last", **QUICK)
    gr.api(passage_endpoint, api_name="passage", concurrency_id=MODEL_WORK["concurrency_id"])


def _fill(example: dict[str, str]) -> tuple[str, str, str]:
    return example["question"], example["passage"], example["reference"]


def _read(question: str, passage: str) -> tuple[PassageCase | None, Any]:
    try:
        case = read_case(question, passage, gr.Progress())
        for name in METHODS:
            METHODS.run(case, METHODS.settings(name))
    except MedBriefError as error:
        return None, alert(str(error))
    case.progress = no_progress
    return case, gr.skip()


def _draw(case: PassageCase | None, method: str, words: int | None, reference: str) -> Any:
    if case is None:
        return gr.skip()
    return gr.update(visible=True), *passage_view.draw(
        case, method, Length(words, "words") if words else None, reference
    )


def _pick(case: PassageCase | None, method: str, event: gr.EventData) -> Any:
    return passage_view.word_heatmap(case, method, event.index) if case else gr.skip()
