"""The numbers behind an impression, and what Zhu et al.'s writers would say in its place."""

from collections.abc import Sequence
from dataclasses import fields, replace

from summarizers.report.drafts import ABNORMAL, CONFIDENCE, GENERAL, NORMAL, ReportCase, route
from summarizers.report.lines import Chances
from summarizers.report.reading import Report
from summarizers.report.result import Proposal, ReportExplanation, ReportSummary, Routing
from summarizers.report.review import Reviewer
from summarizers.results import JudgedText, as_series, judged


def explain_sentences(report: Report, result: ReportSummary) -> ReportExplanation:
    """Runs no model. A sentence that the sentence model didn't read has no chance of any role."""
    read = {report.cite(line.start, line.end): line.modelled for line in report.lines if line.modelled}
    rows = [read.get(sentence.span, Chances()) for sentence in result.sentences]
    chances = {own.name: [getattr(row, own.name) for row in rows] for own in fields(Chances) if read}
    return ReportExplanation(
        roles=tuple(sentence.reason for sentence in result.sentences),
        role_chances=as_series(chances),
        candidates=_candidates(result, result.proposals),
    )


def with_writers(case: ReportCase, report: Report, result: ReportSummary) -> ReportSummary:
    """Runs the router, the general model and the likelier specialist. The impression stays as it is."""
    reviewer = Reviewer(report)
    general, specialist = (
        reviewer.proposal(role.title, case.best(role))
        for role in (GENERAL, NORMAL if case.router >= 0.5 else ABNORMAL)
    )
    explanation = replace(
        explain_sentences(report, result),
        routing=Routing(route(case.router).title, CONFIDENCE, (general, specialist)),
        candidates=_candidates(result, (general, specialist)),
    )
    return replace(
        result, router=case.router, proposals=result.proposals or (general,), explanation=explanation
    )


def _candidates(result: ReportSummary, proposals: Sequence[Proposal]) -> tuple[JudgedText, ...]:
    told = {point.text for point in result.statements if point.origin == "model"}
    return tuple(
        judged(proposal.model, own.text, own.problems, told)
        for proposal in proposals
        for own in proposal.statements
    )
