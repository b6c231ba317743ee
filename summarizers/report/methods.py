"""The ways to write an impression."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from summarizers.methods import Method, Methods, Settings
from summarizers.models.roles import Role
from summarizers.report.drafts import GENERAL, ReportCase, draft_sentences, route, write_together
from summarizers.report.evidence import with_evidence
from summarizers.report.explanation import explain_sentences, with_writers
from summarizers.report.impression import Impression, write_impression
from summarizers.report.result import Point, ReportSummary
from summarizers.report.review import Reviewer
from summarizers.report.rewording import reworded
from summarizers.report.source import CHECKING

_RAW_NOTICE = "This is a model's raw output, for research. It may drop or invent findings."


def _checked(case: ReportCase, settings: Settings) -> ReportSummary:
    result = with_evidence(settings.method, case.agreed, write_impression(case.agreed))
    return with_writers(case, case.agreed, result) if settings.explain else result


def _rules(case: ReportCase, settings: Settings) -> ReportSummary:
    return with_evidence(settings.method, case.report, write_impression(case.report))


def _reworded(case: ReportCase, settings: Settings) -> ReportSummary:
    """It skips the specialists, which score below the general model."""
    reviewer, impression = Reviewer(case.agreed), write_impression(case.agreed)
    impression = replace(impression, points=reworded(impression.points, reviewer, case.beams(GENERAL)))
    result = replace(
        with_evidence(settings.method, case.agreed, impression),
        router=case.router,
        proposals=(reviewer.proposal(GENERAL.title, case.best(GENERAL)),),
    )
    return with_writers(case, case.agreed, result) if settings.explain else result


def _raw_general(case: ReportCase, settings: Settings) -> ReportSummary:
    return _raw(case, settings, GENERAL)


def _raw_routed(case: ReportCase, settings: Settings) -> ReportSummary:
    return replace(_raw(case, settings, route(case.router)), router=case.router)


def _raw(case: ReportCase, settings: Settings, role: Role) -> ReportSummary:
    result = unchecked_impression(case, settings, role.title, case.best(role))
    result = replace(result, notices=(_RAW_NOTICE, *result.notices))
    return with_writers(case, case.report, result) if settings.explain else result


def unchecked_impression(case: ReportCase, settings: Settings, writer: str, draft: str) -> ReportSummary:
    reviewer = Reviewer(case.report)
    points = [_unchecked(reviewer, sentence) for sentence in draft_sentences(draft)]
    result = with_evidence(settings.method, case.report, Impression(points, []))
    return replace(result, proposals=(reviewer.proposal(writer, draft),))


def _unchecked(reviewer: Reviewer, sentence: str) -> Point:
    verdict = reviewer.verdict(sentence)
    urgency = "normal" if verdict.sentence is None else reviewer.report.lines[verdict.sentence].urgency
    return Point(sentence, () if verdict.problems else verdict.sources, urgency, "model")


def _write_with(choose: Callable[[ReportCase], Role]) -> Callable[[Sequence[ReportCase]], None]:
    """Each model writes for all of its reports in one batch."""

    def prepare(cases: Sequence[ReportCase]) -> None:
        for role in dict.fromkeys(map(choose, cases)):
            write_together([case for case in cases if choose(case) is role], role)

    return prepare


METHODS = Methods[ReportCase, ReportSummary](
    {
        "checked": Method("Checked", _checked),
        "rules": Method("Rules alone", _rules),
        "reworded": Method("Checked, and reworded by a model", _reworded, _write_with(lambda case: GENERAL)),
        "raw-general": Method("General model, unchecked", _raw_general, _write_with(lambda case: GENERAL)),
        "raw-routed": Method(
            "Routed model, unchecked", _raw_routed, _write_with(lambda case: route(case.router)), slow=True
        ),
    },
    CHECKING,
    lambda case, result: explain_sentences(case.report, result),
)
