"""The findings that an impression must hold, in the report's own words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.clinical.relations import kinds_of
from summarizers.clinical.subheadings import Subheading
from summarizers.report.lines import ReportLine
from summarizers.report.reading import Report, as_sentence
from summarizers.report.result import URGENCIES, Point
from summarizers.report.rules import Item, most_urgent

_OPENING = re.compile(
    r"(?i)^(?:(?:but|however|and|although|though),?\s+)?"
    r"(?:there\s+(?:is|are)\s+(?!no\b|not\b)(?:also\s+)?(?:an?\s+(?!few|number|couple))?)?"
)
_POINTING = frozenset(["it", "its", "this", "these", "they", "such"])
# After "the", or opening a sentence, one of these goes on about the finding before.
_CONTINUING = frozenset(
    [
        "largest",
        "larger",
        "smaller",
        "lesion",
        "mass",
        "nodule",
        "collection",
        "appearance",
        "finding",
        "differential",
        "tip",
        "measures",
        "measuring",
        "previously",
        "associated",
        "surrounding",
        "adjacent",
        "may",
        "could",
    ]
)
_MOST_NEGATIVES = 2


@dataclass(frozen=True)
class Topic:
    """Sentences that belong together: a finding, what refers back to it, and the advice that follows."""

    lines: list[ReportLine]

    @property
    def items(self) -> list[Item]:
        return [item for line in self.lines for item in line.items]

    @property
    def rank(self) -> tuple[int, int]:
        """Within one urgency: named acute findings, other acute ones, old or resolved ones, then advice."""
        places = [
            3 if item.mention.tagged("advice") else 2 if _is_old(item) else 0 if item.mention.findings else 1
            for item in self.items
            if item.is_kept
        ]
        return URGENCIES.index(most_urgent(self.items)), min(places, default=3)

    def point(self, report: Report) -> Point:
        spans = [_without_normal_ends(line) for line in self.lines]
        text = " ".join(_tidy(report.quote(*span)) for span in spans)
        first = self.lines[0]
        quoted = [term for term in first.terms if spans[0][0] <= term.start < spans[0][1]]
        for label in reversed(first.labels):
            if _needs_label(quoted, label):
                text, spans = f"{_label_text(report, label)}: {text}", [(label.start, label.end), *spans]
                quoted += label.terms
        return Point(text, tuple(report.cite(*span) for span in spans), most_urgent(self.items), "report")


def _is_old(item: Item) -> bool:
    return not item.ruling.acute or item.mention.time == "past"


def topics(report: Report) -> list[Topic]:
    grouped: list[Topic] = []
    for line in report.lines:
        if grouped and _continues(grouped[-1].lines[-1], line):
            grouped[-1].lines.append(line)
        else:
            grouped.append(Topic([line]))
    return grouped


def pertinent_negatives(report: Report, normal: list[Topic], *, or_any: bool) -> Iterator[Topic]:
    """Denials that answer the referral's question.

    With `or_any`, failing that, those of a critical finding.
    """
    asked = _kinds([term for term in report.history if term.is_finding_noun and not term.has("general")])
    denials = [
        (topic, mention)
        for topic in normal
        for line in topic.lines
        for mention in line.mentions
        if mention.status == "absent" and mention.findings
    ]
    answers = [topic for topic, mention in denials if asked & _kinds(mention.findings)]
    answers += [t for t, m in denials if "clot" in _kinds(m.findings) and "negative" in m.cues.status.lower()]
    if or_any and not answers:
        answers = [t for t, m in denials if any(f.has("critical") for f in m.findings)] or [
            t for t, _ in denials[:1]
        ]
    yield from list({topic.lines[0].start: topic for topic in answers}.values())[:_MOST_NEGATIVES]


def _kinds(findings: Sequence[Term]) -> set[str]:
    return {kind for finding in findings for kind in kinds_of(finding.concept) or [finding.concept]}


def refers_back(line: ReportLine) -> bool:
    """Whether it opens like "It measures", "The largest" or "There is surrounding"."""
    opening = [term for term in line.terms[:3] if term.concept not in ("there", "is", "are", "the")]
    if not opening or (opening[0].has("finding") and opening[0] is line.terms[0]):
        return False
    is_own = opening[0].has("finding") and line.terms[0].concept != "the"
    return not is_own and (opening[0].concept in _POINTING | _CONTINUING or opening[0].has("meaning"))


def _continues(previous: ReportLine, line: ReportLine) -> bool:
    previous_matters = previous.urgency != "normal"
    if line.items[0].mention.tagged("advice") and line.items[0].is_kept:
        return previous_matters and line.urgency != "critical"
    if previous.text.endswith(":") and previous_matters:
        return True
    if refers_back(line):
        return previous_matters or (line.urgency != "normal" and line.terms[0].concept in _POINTING)
    if line.has("site"):
        return False
    is_doubt = all(
        item.mention.status == "uncertain" for item in line.items
    )  # "Pneumonia cannot be excluded."
    # "No change." or "Previously 6 mm." says nothing alone.
    return previous_matters and (
        is_doubt or (not line.has("finding") and line.has("change", "unchanged", "earlier"))
    )


def _without_normal_ends(line: ReportLine) -> tuple[int, int]:
    """The sentence, less opening and closing clauses that are normal and that the rest doesn't lean on."""
    kept = [clause for clause in line.clauses if most_urgent(clause) != "normal"]
    if not kept:
        return line.start, line.end
    start, end = kept[0][0].start, kept[-1][-1].end
    before = [term for term in line.terms if term.end <= start]
    first = [term for term in line.terms if start <= term.start < kept[0][-1].end]
    after = [term for term in line.terms if term.start >= end]
    stands_alone = first[0].concept in ("there", "the", "a", "an") and _has(first, "site")
    leans = (
        not stands_alone
        or not _has(before, "normal", "absent")
        or _has(before, "colon", "level")
        or any(
            term.concept in ("except", "apart from", "other than", "besides", "it", "its")
            for term in [*before, *first]
        )
        or (sides_of(before) and not sides_of(first))
    )
    qualifies = _has(after, "change", "unchanged") or not _has(after, "site") or not _has(after, "normal")
    return line.start if leans else start, line.end if qualifies else end


def _has(terms: Sequence[Term], *tags: str) -> bool:
    return any(term.has(*tags) for term in terms)


def _tidy(sentence: str) -> str:
    text = _OPENING.sub("", sentence).rstrip(" ,;") or sentence
    return as_sentence(re.sub(r": [-•*] ", ": ", _capitalized(text)))


def _capitalized(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _label_text(report: Report, label: Subheading) -> str:
    if label.is_title:
        return " ".join(term.text for term in label.terms).capitalize()
    return _capitalized(report.quote(label.start, label.end))


def _needs_label(quoted: Sequence[Term], label: Subheading) -> bool:
    if label.sides:
        return not sides_of(list(quoted)) and not _has(quoted, "contralateral")
    if {term.concept for term in label.terms} <= {term.concept for term in quoted}:
        return False
    return _has(label.terms, "level", "number") or label.is_statement or not _has(quoted, "site")
