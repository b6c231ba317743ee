"""The default impression: one line for each problem that matters, with the answer first."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizers.clinical.concepts import Term
from summarizers.clinical.subheadings import Subheading, names_a_part
from summarizers.report import all_clear
from summarizers.report.choosing import Choice, choose
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.forms import form_line
from summarizers.report.lines import ReportLine
from summarizers.report.problems import (
    Problem,
    diseases,
    gather,
    is_advice,
    is_device,
    is_remark,
    is_score,
    opens_a_form,
    organs,
    refers_back,
    regions,
)
from summarizers.report.reading import Report
from summarizers.report.referral import Referral, best_denial, denial_line
from summarizers.report.result import LeftOut, Point, Urgency
from summarizers.report.rules import most_urgent
from summarizers.report.vocabulary import kinds
from summarizers.report.wording import Worded, worded

# The score at which a denial is repeated: beside a finding, and where there is none to be sure of.
DENIAL_AT = 0.8
LONE_DENIAL_AT = 0.5
_LOOK_BACK = 4
_MOST_JOINED = 50
_FEW_LINES = 8


@dataclass(frozen=True)
class Impression:
    points: list[Point]
    left_out: list[LeftOut]


def write_impression(report: Report) -> Impression:
    referral = Referral.of(report)
    choice = choose(report, gather(report.lines), referral)
    _attach_remarks(choice)
    _attach_signs(choice)
    writer = _Writer(report, choice)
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
    points = _with_normals(
        report,
        referral,
        points,
        found,
        remarks,
        is_sure=is_sure,
    )
    if not points:  # nothing is called normal or abnormal, as in "No change."
        points, left_out = left_out or [writer.point([line], with_title=True) for line in report.lines], []
    return Impression(_without_repeats(points), [_left_out(point) for point in _without_repeats(left_out)])


def _left_out(point: Point) -> LeftOut:
    """A sentence's own span comes after those of its subheadings."""
    span = point.sources[-1]
    return LeftOut(
        span.document, span.start, span.end, point.text, point.sources, point.urgency, point.origin
    )


class _Writer:
    def __init__(self, report: Report, choice: Choice) -> None:
        self.report, self.choice = report, choice
        self.places = {line.start: place for place, line in enumerate(report.lines)}
        forms = [problem.lines for problem in choice.problems if opens_a_form(problem.lines[0])]
        self.headings = {line.start: lines[0] for lines in forms for line in lines}

    def point(self, lines: Sequence[ReportLine], *, with_title: bool) -> Point:
        urgency = most_urgent(item for line in lines for item in line.items)
        if heading := self.headings.get(lines[0].start):
            fields = [line for line in lines if not is_advice(line)]
            advice = [worded(self.report, line) for line in lines if is_advice(line)]
            return _point([form_line(self.report, heading, fields), *advice], urgency)
        parts: list[Worded] = []
        said: list[Term] = []
        subject = self._subject(lines[0])
        before = (
            self.report.lines[self.places[lines[0].start] - 1 :][:1] if self.places[lines[0].start] else []
        )
        if refers_back(lines[0]) and not subject and not organs(lines[0]):
            lines = [*before, *lines]
        for previous, line in zip([lines[0], *lines], lines, strict=False):
            if line.paragraph is not previous.paragraph and line.labels != previous.labels:
                said = said if is_remark(line) else []
            parts.append(
                worded(
                    self.report,
                    line,
                    brief=line.start in self.choice.brief,
                    said=said if is_remark(line) or refers_back(line) or not line.own_label else (),
                    subject=None if parts else subject,
                    with_title=with_title and not parts and not is_remark(line),
                )
            )
            said += [
                *line.terms[:_MOST_JOINED],
                *(term for label in line.labels if not label.is_title for term in label.terms),
            ]
        return _point(parts, urgency)

    def _subject(self, line: ReportLine) -> Subheading | None:
        """The organ that an earlier sentence of the paragraph was about, for a line that names none."""
        verb = next((at for at, term in enumerate(line.body) if term.has("verb")), 0)
        is_part = verb and all(
            t.concept in ("it", "its", "the") or (t.has("general") and t.has("site"))
            for t in line.body[:verb]
        )
        if organs(line) or not is_part:
            return None
        place = self.places[line.start]
        for other in reversed(self.report.lines[max(0, place - _LOOK_BACK) : place]):
            if other.paragraph is not line.paragraph:
                break
            verb = next((i for i, term in enumerate(other.body) if term.has("verb")), 0)
            name = [term for term in other.body[:verb] if not term.has("determiner")]
            if name and names_a_part(name) and organs(other):
                return Subheading(name[0].start, name[-1].end, tuple(name), alone=False)
            if organs(other):
                break
        return None


def _point(parts: Sequence[Worded], urgency: Urgency) -> Point:
    text = " ".join(dict.fromkeys(part.text for part in parts))
    return Point(text, tuple(dict.fromkeys(s for part in parts for s in part.sources)), urgency, "report")


def _runs(lines: Sequence[ReportLine]) -> list[list[ReportLine]]:
    """Each sentence alone, unless it leans on the one before."""
    runs: list[list[ReportLine]] = []
    for line in lines:
        if runs and (refers_back(line) or not organs(line) or opens_a_form(lines[0])):
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _attach_remarks(choice: Choice) -> None:
    """A score or advice that stands apart joins the problem that it names, or the only one."""
    remarks = [p for p in choice.problems if is_remark(p.lines[0]) and any(map(choice.tells, p.lines))]
    told = [
        p for p in choice.problems if p not in remarks[:_MOST_JOINED] and any(map(choice.tells, p.lines))
    ][:_MOST_JOINED]
    for remark in remarks[:_MOST_JOINED]:
        named = {k for line in remark.lines for k in (*kinds(diseases(line)), *organs(line))}
        owners = [p for p in told if any(named & {*kinds(diseases(line)), *organs(line)} for line in p.lines)]
        if owners := owners or (told[:1] if len(told) == 1 or is_score(remark.lines[0]) else []):
            owners[0].lines += remark.lines
            choice.problems.remove(remark)


def _attach_signs(choice: Choice) -> None:
    """What is told only as a sign joins the weightiest problem of its region: the ascites of an obstruction.

    Findings that are only unchanged share a line.
    """
    told = {
        p: lines for p in choice.problems[:_MOST_JOINED] if (lines := list(filter(choice.tells, p.lines)))
    }
    hosts: dict[str, Problem] = {}
    for problem, lines in told.items():
        places = sorted({region for line in lines for region in regions(line)})
        is_beside_emergency = any(hosts[p].urgency == "critical" for p in places if p in hosts)
        is_sign = all(
            (
                line.chances.detail >= 0.5
                or (is_beside_emergency and not diseases(line) and not is_device(line))
            )
            and not refers_back(line)
            for line in lines
        )
        is_stable = problem.urgency != "critical" and all(
            line.has("unchanged") and not line.has("change") for line in lines
        )
        keys = [*["unchanged"] * is_stable, *places * is_sign]
        if host := next((hosts[key] for key in keys if key in hosts), None):
            host.lines += problem.lines
            choice.problems.remove(problem)
        elif not opens_a_form(lines[0]) and not is_device(lines[0]):
            hosts = dict.fromkeys([*places, *["unchanged"] * is_stable], problem) | hosts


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
        line = replace(_point([*parts, *remarks], "normal"), origin="rule")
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
        return [_point([first, *denied], points[0].urgency), *points[1:]]
    place = sum(point.urgency == "critical" for point in points) if is_answer or not is_sure else len(points)
    return [*points[:place], _point(denied, "normal"), *points[place:]]


def _without_repeats(points: Sequence[Point]) -> list[Point]:
    alike = defaultdict(list)
    for point in points:
        alike[point.text.lower()].append(point)
    return [
        replace(same[0], sources=tuple(span for point in same for span in point.sources))
        for same in alike.values()
    ]
