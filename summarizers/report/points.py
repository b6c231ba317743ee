"""Makes one numbered point of a problem's sentences."""

from collections.abc import Sequence

from summarizers.clinical.concepts import Term
from summarizers.clinical.subheadings import Subheading, names_a_part
from summarizers.report.choosing import Choice
from summarizers.report.forms import form_line
from summarizers.report.lines import ReportLine
from summarizers.report.problems import (
    is_advice,
    is_remark,
    opens_a_form,
    organs,
    refers_back,
)
from summarizers.report.reading import Report
from summarizers.report.result import Point, Urgency
from summarizers.report.rules import most_urgent
from summarizers.report.wording import Worded, worded

_LOOK_BACK = 4
_MOST_REMEMBERED = 50


class PointWriter:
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
            return as_point([form_line(self.report, heading, fields), *advice], urgency)
        parts: list[Worded] = []
        said: list[Term] = []
        subject = self._subject(lines[0])
        place = self.places[lines[0].start]
        if place and refers_back(lines[0]) and not subject and not organs(lines[0]):
            lines = [self.report.lines[place - 1], *lines]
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
                *line.terms[:_MOST_REMEMBERED],
                *(term for label in line.labels if not label.is_title for term in label.terms),
            ]
        return as_point(parts, urgency)

    def _subject(self, line: ReportLine) -> Subheading | None:
        """The organ that an earlier sentence of the paragraph was about, for a line that names none."""
        own = _before_the_verb(line)
        is_part = own and all(
            t.concept in ("it", "its", "the") or (t.has("general") and t.has("site")) for t in own
        )
        if organs(line) or not is_part:
            return None
        place = self.places[line.start]
        for other in reversed(self.report.lines[max(0, place - _LOOK_BACK) : place]):
            if other.paragraph is not line.paragraph:
                break
            name = [term for term in _before_the_verb(other) if not term.has("determiner")]
            if name and names_a_part(name) and organs(other):
                return Subheading(name[0].start, name[-1].end, tuple(name), alone=False)
            if organs(other):
                break
        return None


def _before_the_verb(line: ReportLine) -> list[Term]:
    """Empty if it has no verb."""
    return line.body[: next((at for at, term in enumerate(line.body) if term.has("verb")), 0)]


def as_point(parts: Sequence[Worded], urgency: Urgency) -> Point:
    text = " ".join(dict.fromkeys(part.text for part in parts))
    return Point(text, tuple(dict.fromkeys(s for part in parts for s in part.sources)), urgency, "report")
