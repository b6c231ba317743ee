"""The tab for a radiology report."""

from summarizers.errors import MedBriefError
from summarizers.ui.inputs import text_box
from summarizers.ui.markup import alert, heading, panel, wish_button
from summarizers.ui.report_view import findings_table, impression_view, models_view
from summarizers.ui.sheet import Outcome, Sheet, Updates
from summarizers.ui.uploads import document_picker

_WAITING = "The impression appears here, most urgent first, with each line linked to its finding."


def build() -> None:
    sheet = Sheet("report")
    with sheet.form("Write the impression", _WAITING, script="impression.js"):
        hint = "Paste a whole report, or just its findings. If it has an impression, that is checked."
        report = text_box("Report", lines=14, max_lines=22, placeholder=hint)
        picker = document_picker("report", sheet.control("report", "text", report))
        background = text_box("Background", placeholder="Optional: why the exam was done", max_lines=4)
        sheet.control("background", "context", background)

    with sheet.evidence:
        about = "What was read, and the cues that decided. Tinted rows are in the impression."
        panel(heading("Every finding", about, level=2))
        table = sheet.part(panel(script="table.js", elem_id="report-table"))
        about = "Raw output, which may be wrong. Violet sentences failed the check against the report."
        panel(heading("What Zhu et al.’s writers would say", about))
        models = sheet.part(panel(elem_id="report-models"))

    def draw(outcome: Outcome) -> Updates:
        return {
            sheet.summary: impression_view(outcome.result, outcome.work.fields["report"]),
            table: findings_table(outcome.result),
            models: _writers(outcome),
        }

    sheet.connect(draw, picker)


def _writers(outcome: Outcome) -> str:
    """The writers are large, so they load only when someone asks for them."""
    if not outcome.wishes.get("compare"):
        return wish_button("compare", "Run the writers")
    try:
        return models_view(outcome.work.case)
    except MedBriefError as error:
        return alert(str(error))
