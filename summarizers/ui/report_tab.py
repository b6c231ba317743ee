"""The tab for a radiology report."""

from summarizers import MedBriefError
from summarizers.tasks import SERVER, TASKS
from summarizers.ui.evidence import sentences_view
from summarizers.ui.inputs import text_box
from summarizers.ui.markup import alert, heading, panel, wish_button
from summarizers.ui.report_view import findings_table, impression_view, writers_view
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import document_picker

_WAITING = "The impression appears here, most urgent first, with each line linked to its finding."


def build() -> Sheet:
    # An explanation needs the writers, which are large. They load only when someone asks for them.
    sheet = Sheet("report", explains=False)
    with sheet.form("Write the impression", _WAITING, script="impression.js"):
        hint = "Paste a whole report, or just its findings. If it has an impression, that is checked."
        report = text_box("Report", lines=14, max_lines=22, placeholder=hint)
        picker = document_picker("report", sheet.control("report", "text", report))
        background = text_box("Background", placeholder="Optional: why the exam was done", max_lines=4)
        sheet.control("background", "context", background)

    with sheet.evidence:
        panel(heading("Why this impression", "What was read, and what decided.", level=2))
        sheet.method_choice()
        panel(heading("Every finding", "Each with its cues. Tinted rows are in the impression."))
        table = sheet.part(panel(script="table.js", elem_id="report-table"))
        about = "Zhu et al.’s writers, and the role that the sentence model gives each sentence."
        panel(heading("What the models say", about))
        models = sheet.part(panel(script="table.js", elem_id="report-models"))
        sheet.comparison(("checked", "rules"), "impression")

    def draw(outcome: Outcome) -> Updates:
        return {
            sheet.summary: impression_view(outcome.result, outcome.work.fields["report"]),
            table: findings_table(outcome.result),
            models: _explanation(outcome),
        }

    sheet.connect(draw, picker)
    return sheet


def _explanation(outcome: Outcome) -> str:
    if not outcome.wishes.get("explain"):
        return wish_button("explain", "Run the writers, and explain")
    # The server's impression rests on the default method's, and isn't worth a second sending.
    method = TASKS["report"].methods.default if outcome.method == SERVER else outcome.method
    try:
        explained = outcome.work.result(method, outcome.options, explain=True)
    except MedBriefError as error:
        return alert(str(error))
    return writers_view(explained.explanation, explained.router) + sentences_view(
        explained.to_dict(), with_chances=True
    )
