"""From a radiology report to its impression."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from summarizers.errors import InputError, attempt
from summarizers.models.loading import Role
from summarizers.report.audit import audit
from summarizers.report.drafts import GENERAL, Drafts, draft_sentences, route, write_together
from summarizers.report.impression import write_impression
from summarizers.report.reading import Report, read_report
from summarizers.report.results import Point, ReportSummary
from summarizers.report.review import Reviewer
from summarizers.results import Progress, Sentence, no_progress

DEFAULT_METHOD = "checked"
METHODS = ("checked", "rules", "raw-general", "raw-routed")

_SCORES = {"critical": 1.0, "actionable": 0.67, "incidental": 0.33, "normal": 0.0}


def summarize_report(
    report: str,
    background: str | None = None,
    *,
    method: str = DEFAULT_METHOD,
    progress: Progress = no_progress,
) -> ReportSummary:
    """Writes the impression of a whole report, or of its findings alone.

    An impression that the report already has is audited, and no model reads it. Raises `InputError` for
    unusable input and `ModelError` for a missing model.
    """
    if method not in METHODS:
        raise InputError(f"Unknown method. Choose one of: {', '.join(METHODS)}.")
    return summarize(report, Drafts(read_report(report, background), progress), method)


def summarize_reports(
    cases: Sequence[dict[str, Any]], method: str = DEFAULT_METHOD
) -> list[ReportSummary | InputError]:
    """Each model writes for all of its reports in one batch."""
    read = [attempt(lambda c: Drafts(read_report(c["report"], c.get("background"))), case) for case in cases]
    roles = [(drafts, _writer(drafts, method)) for drafts in read if isinstance(drafts, Drafts)]
    for role in dict.fromkeys(role for _, role in roles if role):
        write_together([drafts for drafts, own in roles if own is role], role)
    return [
        summarize(case["report"], drafts, method) if isinstance(drafts, Drafts) else drafts
        for case, drafts in zip(cases, read, strict=True)
    ]


def _writer(drafts: Drafts, method: str) -> Role | None:
    """The default skips the specialists, which score below the general model."""
    return route(drafts.router) if method == "raw-routed" else None if method == "rules" else GENERAL


def summarize(text: str, drafts: Drafts, method: str = DEFAULT_METHOD) -> ReportSummary:
    report, reviewer = drafts.report, Reviewer(drafts.report)
    router, role = drafts.router if method in ("checked", "raw-routed") else None, _writer(drafts, method)
    notices = []
    left_out: list[Point]
    if role and method.startswith("raw"):
        points, left_out = (
            [_unchecked(reviewer, sentence) for sentence in draft_sentences(drafts.best(role))],
            [],
        )
        notices.append("This is a model's raw output, for research. It may drop or invent findings.")
    else:
        points, left_out = write_impression(reviewer, drafts.beams(role) if role else [])
    alerts = audit(report) if report.impression else None
    return ReportSummary(
        method=method,
        statements=tuple(points),
        sentences=_sentences(text, report, points),
        notices=(*notices, *(alert.message for alert in alerts or ())),
        findings=tuple(replace(f, text=text[f.start : f.end]) for f in report.findings),
        left_out=tuple(left_out),
        audit=alerts,
        router=router,
        proposals=(reviewer.proposal(role.title, drafts.best(role)),) if role else (),
    )


def _unchecked(reviewer: Reviewer, sentence: str) -> Point:
    verdict = reviewer.verdict(sentence)
    urgency = "normal" if verdict.sentence is None else reviewer.report.lines[verdict.sentence].urgency
    return Point(sentence, () if verdict.problems else verdict.sources, urgency, "model")


def _sentences(text: str, report: Report, points: list[Point]) -> tuple[Sentence, ...]:
    """Every sentence of the report. Its score stands for its urgency."""
    cited = bytearray(len(text))
    for span in (span for point in points for span in point.sources):
        cited[span.start : span.end] = b"\1" * (span.end - span.start)
    rows = [
        *((line, _SCORES[line.urgency], line.urgency) for line in report.lines),
        *((line, 0.0, "the report's own impression") for line in report.impression),
        *((span, 0.0, f"context: {kind}") for kind, span in report.context),
    ]
    return tuple(
        Sentence(0, s.start, s.end, text[s.start : s.end], score, any(cited[s.start : s.end]), reason)
        for s, score, reason in sorted(rows, key=lambda row: row[0].start)
    )
