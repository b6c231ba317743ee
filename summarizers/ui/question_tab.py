"""The tab for a patient's message."""

import json

import gradio as gr

from summarizers.ui.evidence import sentences_view, verdicts_view
from summarizers.ui.inputs import QUICK, text_box
from summarizers.ui.markup import heading, panel
from summarizers.ui.question_view import candidates_table, question_view
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import document_picker

_WAITING = "The question appears here, linked to the sentences that ask it."


def build(tabs: gr.Tabs, answers: Sheet, answers_question: gr.Textbox) -> Sheet:
    """The question is carried to `answers_question`, as a new case of `answers`."""
    sheet = Sheet("question")
    with sheet.form("Find the question", _WAITING):
        message = text_box("Message", lines=10, max_lines=20, placeholder="Paste a patient's message")
        picker = document_picker("question", sheet.control("message", "text", message))
    with sheet.results:
        carry = sheet.part(gr.Button("Use this question in “Several answers”", size="md", visible=False))
        carried = sheet.part(gr.Textbox(visible=False))

    with sheet.evidence:
        panel(heading("Why this card", "What the models wrote, and what each sentence is for.", level=2))
        sheet.method_choice()
        table = sheet.part(panel(script="table.js", elem_id="question-table"))
        sentences = sheet.part(panel(script="table.js", elem_id="question-sentences"))
        sheet.comparison(("raw-plain", "raw-conditioned"), "question")

    def draw(outcome: Outcome) -> Updates:
        result = outcome.result
        if_it_asks = gr.update(visible=any(statement.sources for statement in result.statements))
        return {
            sheet.summary: question_view(result, outcome.work.fields["message"]),
            table: candidates_table(result)
            if result.candidates
            else verdicts_view(result.explanation.candidates),
            sentences: sentences_view(result.to_dict(), with_chances=True),
            carried: " ".join(result.summary.split()),
            carry: if_it_asks,
        }

    sheet.connect(draw, picker)
    script = f"(question) => [question, {json.dumps(gr.update(selected='answers'))}]"
    answers.start_over(carry.click).then(None, carried, [answers_question, tabs], js=script, **QUICK)
    return sheet
