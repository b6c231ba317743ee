"""From a radiology report to its impression."""

from summarizers.report.drafts import ReportCase
from summarizers.report.methods import METHODS
from summarizers.report.reading import read_report
from summarizers.report.result import ReportSummary
from summarizers.results import Progress, no_progress


def summarize_report(
    report: str,
    background: str | None = None,
    *,
    method: str = METHODS.default,
    draft: str | None = None,
    explain: bool = False,
    progress: Progress = no_progress,
) -> ReportSummary:
    """Writes the impression of a whole report, or of its findings alone.

    An impression that the report already has is audited, and no model reads it. `explain` adds each
    sentence's role, and fills `router` and `proposals`. Raises `InputError` for unusable input and
    `ModelError` for a missing model.
    """
    settings = METHODS.settings(method, explain=explain)
    return METHODS.run(read_case(report, background, progress), settings, draft)


def read_case(report: str, background: str | None = None, progress: Progress = no_progress) -> ReportCase:
    return ReportCase(read_report(report, background), progress)
