"""The tab for one long answer."""

import gradio as gr

from summarizers.passage.methods import METHODS
from summarizers.ui import passage_view
from summarizers.ui.inputs import text_box
from summarizers.ui.markup import chart_panel, heading, panel
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import document_picker

_WAITING = "The sentences that answer the question appear here, linked to the passage."


def build() -> None:
    sheet = Sheet("passage")
    with sheet.form("Find the answer", _WAITING):
        question = text_box("Your question", placeholder="What do I do if I miss a dose?", max_lines=4)
        sheet.control("question", "text", question)
        passage = text_box("Passage", lines=12, max_lines=16, placeholder="Paste an abstract or a leaflet")
        picker = document_picker("passage", sheet.control("passage", "text", passage))
        about = "At 0 the model decides, and takes at most 100."
        sheet.control("length", "setting", gr.Slider(0, 400, 0, step=10, label="Most words", info=about))

    with sheet.evidence:
        panel(heading("Why these sentences", "The method's scores, and HSCM's attention weights.", level=2))
        sheet.method_choice()
        about = "Click one to see its word attention. Tinted ones were chosen."
        panel(heading("Each sentence's score and reason", about))
        sentences = sheet.part(panel(elem_id="passage-picker"))
        about = "How each word of the question spreads over the sentence."
        word_map = sheet.part(chart_panel("passage-words", "Word attention", about))
        about = "Each row sums to one over the whole passage."
        sentence_map = sheet.part(chart_panel("passage-sentences", "Sentence attention", about))
        sheet.comparison([name for name, method in METHODS.local.items() if not method.slow])

    def draw(outcome: Outcome) -> Updates:
        picked = outcome.wishes.get("sentence")
        drawing = passage_view.draw(outcome.work.case, outcome.result, picked and int(picked))
        return dict(zip((sheet.summary, sentences, word_map, sentence_map), drawing, strict=True))

    sheet.connect(draw, picker)
