"""The default impression: one line for each problem that matters, with the answer first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizers.clinical.concepts import Term
from summarizers.report import all_clear
from summarizers.report.choosing import choose
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.joining import attach_remarks, attach_signs
from summarizers.report.lines import ReportLine
from summarizers.report.points import PointWriter, as_point
from summarizers.report.problems import (
    diseases,
    gather,
    is_remark,
    opens_a_form,
    organs,
    refers_back,
)
from summarizers.report.reading import Report
from summarizers.report.referral import Referral, best_denial, denial_line
from summarizers.report.result import LeftOut, Point
from summarizers.report.vocabulary import kinds
from summarizers.report.wording import Worded, worded

# The score at which a denial is repeated: beside a finding, and where there is none to be sure of.
DENIAL_AT = 0.8
LONE_DENIAL_AT = 0.5
_FEW_LINES = 8


@dataclass(frozen=True)
class Impression:
    points: list[Point]
    left_out: list[LeftOut]


def write_impression(report: Report) -> Impression:
    referral = Referral.of(report)
    choice = choose(report, gather(report.lines), referral)
    attach_remarks(choice)
    attach_signs(choice)
    writer = PointWriter(report, choice)
    told = [
        (p, lines) for p in choice.problems if (lines := [line for line in p.lines if choice.tells(line)])
    ]
    remarks = []
    if not all_clear.objection(report):
        remarks = [worded(report, line) for _, lines in told if all(map(is_remark, lines)) for line in lines]
        told = [(problem, lines) for problem, lines in told if not all(map(is_remark, lines))]
    points = [
        writer.point(lines, with_title=not place or problem.urgency == "critical")
        for place, (problem, lines) in enumerate(told)
    ]
    left_out = [
        writer.point(lines, with_title=True)
        for problem in choice.problems
        for lines in _runs(
            [line for line in problem.lines if not choice.tells(line) and line.urgency != "normal"]
        )
    ]
    is_sure = any(line.start in choice.main for _, lines in told for line in lines)
    found = [disease for _, lines in told for line in lines for disease in diseases(line)]
    points = _with_normals(report, referral, points, found, remarks, is_sure=is_sure)
    if not points:  # nothing is called normal or abnormal, as in "No change."
        points, left_out = left_out or [writer.point([line], with_title=True) for line in report.lines], []
    return Impression(_without_repeats(points), [as_left_out(point) for point in _without_repeats(left_out)])


def as_left_out(point: Point) -> LeftOut:
    """A sentence's own span comes after those of its subheadings."""
    span = point.sources[-1]
    return LeftOut(
        span.document, span.start, span.end, point.text, point.sources, point.urgency, point.origin
    )


def _runs(lines: Sequence[ReportLine]) -> list[list[ReportLine]]:
    """Each sentence alone, unless it leans on the one before."""
    runs: list[list[ReportLine]] = []
    for line in lines:
        if runs and (refers_back(line) or not organs(line) or opens_a_form(lines[0])):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _with_normals(
    report: Report,
    referral: Referral,
    points: list[Point],
    found: Sequence[Term],
    remarks: Sequence[Worded],
    *,
    is_sure: bool,
) -> list[Point]:
    """Adds the denial that answers the referral, and the all-clear. `is_sure` tells of a main finding.

    `remarks` are the score and advice that go with an all-clear.
    """
    is_clear, is_radiograph = not all_clear.objection(report), is_chest_radiograph(report)
    best = best_denial(report, referral, found)
    least = 1 if is_radiograph else DENIAL_AT if is_sure else LONE_DENIAL_AT
    denied = [denial_line(report, referral, best.line)] if best and best.score >= least else []
    is_answer = (
        best is not None
        and best.is_answer
        and referral.is_question
        and referral.asked.isdisjoint(kinds(found))
    )
    if is_clear:
        sources = tuple(report.cite(item.start, item.end) for item in all_clear.normal_items(report))
        cleared = Worded(all_clear.all_clear(report), sources)
        parts = [*denied, cleared] if is_answer else [cleared, *denied]
        line = replace(as_point([*parts, *remarks], "normal"), origin="rule")
        return [*points, line] if is_sure and not is_answer else [line, *points]
    if not denied and not is_sure and points and not is_radiograph:
        # What can't be cleared is said, after the normal statement that the exam was most likely done for.
        normal = [line for line in report.lines if line.urgency == "normal" and line.chances.pertinent >= 0.3]
        denied = [worded(report, max(normal, key=lambda line: line.chances.pertinent))] if normal else []
    if not denied:
        return points
    if is_sure and not is_answer and len(report.lines) > _FEW_LINES:
        # In a long report it is the main finding's next question, and goes with it.
        first = Worded(points[0].text, points[0].sources)
        return [as_point([first, *denied], points[0].urgency), *points[1:]]
    place = sum(point.urgency == "critical" for point in points) if is_answer or not is_sure else len(points)
    return [*points[:place], as_point(denied, "normal"), *points[place:]]


def _without_repeats(points: Sequence[Point]) -> list[Point]:
    alike = defaultdict(list)
    for point in points:
        alike[point.text.lower()].append(point)
    return [
        replace(same[0], sources=tuple(span for point in same for span in point.sources))
        for same in alike.values()
    ]
