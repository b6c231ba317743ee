"""The tab for one long answer."""

import gradio as gr

from summarizers.tasks import TASKS
from summarizers.ui.evidence import ChartPanel, verdicts_view
from summarizers.ui.inputs import text_box
from summarizers.ui.markup import heading, panel
from summarizers.ui.passage_view import picker_view
from summarizers.ui.reply_view import reply_view
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import document_picker

_WAITING = "The sentences that answer the question appear here, linked to the passage."


def build() -> Sheet:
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
        sentences = sheet.part(panel(script="table.js", elem_id="passage-picker"))
        about = "How each word of the question spreads over the sentence."
        word_map = ChartPanel(sheet, "word_attention", "passage-words", "Word attention", about)
        about = "Each row sums to one over the whole passage."
        sentence_map = ChartPanel(
            sheet, "sentence_attention", "passage-sentences", "Sentence attention", about
        )
        verdicts = sheet.part(panel(script="table.js", elem_id="passage-verdicts"))
        sheet.comparison([name for name, method in TASKS["passage"].methods.local.items() if not method.slow])

    def draw(outcome: Outcome) -> Updates:
        result, record, fields = outcome.result, outcome.result.to_dict(), outcome.work.fields
        picked = int(outcome.wishes["sentence"]) if "sentence" in outcome.wishes else None
        return {
            sheet.summary: reply_view(result, [fields["passage"]], [""], subject=fields["question"]),
            sentences: picker_view(record, picked),
            **word_map.showing(record, picked),
            **sentence_map.showing(record),
            verdicts: verdicts_view(result.explanation.candidates),
        }

    sheet.connect(draw, picker)
    return sheet
