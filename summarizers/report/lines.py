"""A report's sentences, each with its Mentions and the rulings on them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import read_clauses
from summarizers.clinical.segment import Segment
from summarizers.clinical.subheadings import Subheading, own_label
from summarizers.report.result import Urgency
from summarizers.report.rules import Item, Ruling, most_urgent, rule_on
from summarizers.text.lines import Line
from summarizers.text.words import one_line


@dataclass(frozen=True)
class Chances:
    """What a sentence is for. `pertinent` is a normal statement that an impression repeats."""

    critical: float = 0
    key: float = 0
    detail: float = 0
    incidental: float = 0
    pertinent: float = 0
    advice: float = 0

    @property
    def abnormal(self) -> float:
        return self.critical + self.key + self.detail + self.advice


@dataclass(frozen=True)
class ReportLine:
    """A sentence at `start` to `end` of the settled text. `labels` are the subheadings over it.

    `modelled` is None until the sentence model has read it.
    """

    start: int
    end: int
    text: str
    labels: tuple[Subheading, ...]
    mentions: tuple[Mention, ...]
    clauses: tuple[tuple[Item, ...], ...]
    paragraph: Line
    modelled: Chances | None = None

    @cached_property
    def items(self) -> list[Item]:
        return [item for clause in self.clauses for item in clause]

    @cached_property
    def terms(self) -> list[Term]:
        return [term for mention in self.mentions for term in mention.terms]

    @cached_property
    def urgency(self) -> Urgency:
        return most_urgent(self.items)

    @property
    def is_acute(self) -> bool:
        return any(item.ruling.acute for item in self.items)

    @cached_property
    def own_label(self) -> Subheading | None:
        label = own_label(self.terms)
        return label if label and len(self.terms) > len(label.terms) + 1 else None

    @cached_property
    def body(self) -> list[Term]:
        """Its terms after its own label."""
        rest = self.terms[len(self.own_label.terms) :] if self.own_label else self.terms
        return rest[1:] if self.own_label and rest[0].has("colon", "comma") else rest

    @cached_property
    def chances(self) -> Chances:
        """The model's, or else the rules' own view put in the same form."""
        if self.modelled:
            return self.modelled
        if self.urgency == "actionable":
            return Chances(advice=1) if self.items[0].mention.tagged("advice") else Chances(key=1)
        return Chances(critical=self.urgency == "critical", incidental=self.urgency == "incidental")

    def has(self, *tags: str) -> bool:
        return any(term.has(*tags) for term in self.terms)


def is_under_advice(line: Line) -> bool:
    return line.text[:14].lower() == "recommendation"


def read_line(
    text: str, segment: Segment, title: Subheading | None = None, organs: Sequence[Term] = ()
) -> ReportLine:
    """`title` gives its side to a sentence whose subheadings have none.

    If it names one of the `organs` alone, a bare size is of that: the "right lobe" of a thyroid scan.
    """
    if title and title.covers(segment.terms) and not any(heading.sides for heading in segment.subheadings):
        segment = replace(segment, subheadings=(title, *segment.subheadings))
    lead_in = [term for term in segment.lead_in.terms if term.has("denial")][-1:] if segment.lead_in else []
    heading = segment.heading_terms
    is_bare_size = any(term.has("measurement") for term in segment.terms) and all(
        term.has("measurement", "side", "sign", "plain", "determiner", "verb") or term.concept == "lobe"
        for term in [*segment.terms, *heading]
    )
    heading += organs if is_bare_size and len(organs) == 1 else ()
    clauses = read_clauses(text, segment.terms, heading, denied_by=lead_in)
    rulings = tuple(map(rule_on, clauses))
    if is_under_advice(segment.line) and rulings and rulings[0][0].mention.status != "absent":
        first, *rest = rulings[0]
        if first.ruling.urgency == "normal":
            rulings = ((replace(first, ruling=Ruling("actionable", "recommendation")), *rest), *rulings[1:])
    return ReportLine(
        segment.start,
        segment.end,
        one_line(text[segment.start : segment.end]),
        segment.subheadings,
        tuple(mention for clause in clauses for mention in clause),
        rulings,
        segment.line,
    )
