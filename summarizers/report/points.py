"""The findings that an impression must hold, in the report's own words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from summarizers.grounding.claims import terms
from summarizers.report.findings import most_urgent
from summarizers.report.lines import Line
from summarizers.report.reading import Report
from summarizers.report.results import URGENCIES, Finding, Point
from summarizers.report.vocabulary import RULES, critical_name, sign_of_disease, sites
from summarizers.results import Span
from summarizers.text.details import sides

_OPENING = re.compile(
    r"(?i)^(?:(?:but|however|and|although|though),?\s+)?(?:there\s+(?:is|are)\s+(?!no\b|not\b)(?:also\s+)?(?:an?\s+(?!few|number|couple))?)?"
)
_DEPENDS = re.compile(
    r"(?i)(?:except|apart|aside|other than|besides|save|instead|it|its|this|these|they|the exception|yet)\b"
)
_STANDS_ALONE = re.compile(r"(?i)(?:(?:however|although|though),?\s+)?(?:there|the|an?)\b")
_MOST_NEGATIVES = 2


@dataclass(frozen=True)
class Topic:
    """Sentences that belong together: a finding, what refers back to it, and the advice that follows."""

    lines: list[Line]

    @property
    def findings(self) -> list[Finding]:
        return [finding for line in self.lines for finding in line.findings]

    @property
    def rank(self) -> tuple[int, int]:
        """Within one urgency: acute findings, then old or resolved ones, then bare advice."""
        found = [f for f in self.findings if f.urgency in ("critical", "actionable") and not f.recommendation]
        return URGENCIES.index(most_urgent(self.findings)), 0 if any(
            f.acute for f in found
        ) else 1 if found else 2

    def point(self, report: Report) -> Point:
        spans = [_without_normal_ends(line) for line in self.lines]
        text = " ".join(_tidy(report.quote(span)) for span in spans)
        if (label := self.lines[0].label) and _needs_label(text, report.quote(label)):
            text, spans = f"{_capitalized(report.quote(label))}: {text}", [label, *spans]
        return Point(text, tuple(spans), most_urgent(self.findings), "report")


def topics(report: Report) -> list[Topic]:
    grouped: list[Topic] = []
    for line in report.lines:
        if grouped and _continues(grouped[-1], line):
            grouped[-1].lines.append(line)
        else:
            grouped.append(Topic([line]))
    return grouped


def pertinent_negatives(report: Report, normal: list[Topic], *, or_any: bool) -> Iterator[Topic]:
    """Denials that answer the referral's question.

    With `or_any`, failing that, those of a critical finding.
    """
    asked = {term for sign in RULES["abnormal"].findall(report.history) for term in terms(sign)}
    asked -= terms("acute abnormality disease new mild small large increased")
    asked_critical = critical_name(report.history)[0]
    denials = [(t, f.text) for t in normal for f in t.findings if f.status_cue and sign_of_disease(f.text)]
    answers = [
        t
        for t, text in denials
        if asked & terms(text) or (asked_critical and asked_critical == critical_name(text)[0])
    ]
    answers += [t for t, text in denials if critical_name(text)[0] == "clot" and "negative" in text.lower()]
    if or_any and not answers:
        answers = [topic for topic, text in denials if critical_name(text)[0]] or [t for t, _ in denials[:1]]
    yield from list({topic.lines[0].start: topic for topic in answers}.values())[:_MOST_NEGATIVES]


def _continues(topic: Topic, line: Line) -> bool:
    previous_matters = most_urgent(topic.lines[-1].findings) != "normal"
    if line.findings and line.findings[0].recommendation:
        return previous_matters and line.urgency != "critical"
    if RULES["refers_back"].match(line.text):
        return previous_matters or (line.urgency != "normal" and bool(_DEPENDS.match(line.text)))
    if all(finding.status == "uncertain" for finding in line.findings) and not sites(line.text):
        return previous_matters  # "Pneumonia cannot be excluded."
    # "No change." or "Previously 6 mm." says nothing alone.
    return (
        previous_matters
        and not sites(line.text)
        and not sign_of_disease(line.text)
        and bool(RULES["change"].search(line.text))
    )


def _without_normal_ends(line: Line) -> Span:
    """The sentence, less opening and closing clauses that are normal and that the rest doesn't lean on."""
    kept = [index for index, clause in enumerate(line.clauses) if most_urgent(clause) != "normal"]
    if not kept:
        return Span(0, line.start, line.end)
    first, last = line.clauses[kept[0]][0], line.clauses[kept[-1]][-1]
    before = line.text[: first.start - line.start]
    leans = (
        not (_STANDS_ALONE.match(first.text) and sites(" ".join(f.text for f in line.clauses[kept[0]])))
        or ":" in before
        or (sides(before) and not sides(first.text))
        or re.search(r"\b[CTLS]\d|\bits?\b", before + first.text)
    )
    after = line.text[last.end - line.start :]
    qualifies = RULES["change"].search(after) or not sites(after) or not RULES["normal"].search(after)
    return Span(0, line.start if leans else first.start, line.end if qualifies else last.end)


def _tidy(sentence: str) -> str:
    text = _OPENING.sub("", sentence).rstrip(" ,;") or sentence
    text = re.sub(r"(?<!\.)\.\.$", ".", re.sub(r": [-•*] ", ": ", _capitalized(text)))
    return text + ("" if text.endswith((".", "?", "!")) else ".")


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _needs_label(text: str, label: str) -> bool:
    if sides(label):
        return not sides(text)
    is_level = bool(re.search(r"\d", label))
    return not terms(label) <= terms(text) and (is_level or not sites(text) or bool(sign_of_disease(label)))
