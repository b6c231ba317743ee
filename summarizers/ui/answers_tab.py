"""The tab for several answers."""

import json
from collections.abc import Mapping
from typing import Any

import gradio as gr

from summarizers import charts
from summarizers.tasks import MIN_W, PAPER_W
from summarizers.ui.evidence import ChartPanel, sentences_view, verdicts_view
from summarizers.ui.inputs import QUICK, AnswerBoxes, text_box
from summarizers.ui.markup import heading, panel
from summarizers.ui.reply_view import reply_view
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import answers_picker

_LENGTHS = {
    "words": gr.update(minimum=0, maximum=1000, step=10, value=0),
    "sentences": gr.update(minimum=0, maximum=60, step=1, value=20),
}
_WAITING = "The summary appears here, with every sentence linked to the answer that it came from."
_CHARTS = {
    "local": (
        "answers-relevance",
        "Local relevance",
        "The cross-encoder's score for each sentence, on a log scale.",
    ),
    "stationary": (
        "answers-stationary",
        "Stationary distribution",
        "Where the chain settles, beside the scores it starts from.",
    ),
    "scores": (
        "answers-scores",
        "The method's scores",
        "This method has no chain, so w makes no difference.",
    ),
    "similarity": (
        "answers-graph",
        "Similarity graph",
        "Lines go to the three closest sentences. Size is stationary probability, if there is a chain. "
        "Diamonds were chosen.",
    ),
}


def build() -> tuple[Sheet, gr.Textbox]:
    """Also returns the question's box."""
    sheet = Sheet("answers")
    with sheet.form("Summarize", _WAITING):
        question = text_box("Question", placeholder="What helps a sprained ankle heal?", max_lines=4)
        sheet.control("question", "text", question)
        answers = AnswerBoxes()
        for number, box in enumerate(answers.boxes, 1):
            sheet.control(f"answers.{number}", "text", box)
        picker = answers_picker(answers)
        with gr.Group():
            about = "At 0 it adapts to the answers."
            length = gr.Slider(
                0, _LENGTHS["words"]["maximum"], 0, step=10, label="Longest summary", info=about
            )
            unit = gr.Radio(list(_LENGTHS), value="words", label="Counted in", show_label=False)
        sheet.control("length", "setting", length)
        sheet.control("unit", "setting", unit)

    def chart(name: str) -> ChartPanel:
        return ChartPanel(sheet, name, *_CHARTS[name])

    with sheet.evidence:
        about = "Moving w or the length re-ranks at once, above and below."
        panel(heading("Why these sentences", about, level=2))
        with gr.Row(elem_classes="mb-local"):
            sheet.method_choice()
            about = "1 trusts relevance alone. Lower gives more say to agreement between sentences."
            w = gr.Slider(
                MIN_W, 1, PAPER_W, step=0.01, label="Relevance weight w", info=about, scale=2, min_width=280
            )
            sheet.control("w", "setting", w)
        with gr.Row():
            local, stationary, scores = chart("local"), chart("stationary"), chart("scores")
        graph = chart("similarity")
        table = sheet.part(panel(script="table.js", elem_id="answers-table"))
        verdicts = sheet.part(panel(script="table.js", elem_id="answers-verdicts"))
        sheet.comparison(("stack", "markov", "mmr", "lead"))

    def draw(outcome: Outcome) -> Updates:
        result, record, fields = outcome.result, outcome.result.to_dict(), outcome.work.fields
        names = [f"Answer {number + 1}" for number in range(len(fields["answers"]))]
        ranking = stationary if "stationary" in charts.available(record) else scores
        return {
            sheet.summary: reply_view(
                result, fields["answers"], names, subject=fields["question"], conflicts=result.conflicts
            ),
            **local.showing(record),
            **ranking.showing(record),
            **graph.showing(record),
            table: sentences_view(record),
            verdicts: verdicts_view(result.explanation.candidates),
        }

    def fill(example: Mapping[str, Any]) -> Updates:
        boxes = dict(zip(answers.outputs, answers.showing(example["answers"]), strict=True))
        return boxes | {length: _LENGTHS["words"] | {"value": example.get("words", 0)}}

    sheet.blank |= fill({"answers": ["", ""], "words": 0})
    sheet.connect(draw, picker, fill)
    unit.input(None, unit, length, js=f"(unit) => ({json.dumps(_LENGTHS)})[unit]", **QUICK)
    return sheet, question
