"""A report's sentences, each with its Mentions and the rules' ruling on them."""

from dataclasses import dataclass, replace

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import read_clauses
from summarizers.clinical.segment import Segment
from summarizers.clinical.subheadings import Subheading
from summarizers.report.result import Urgency
from summarizers.report.rules import Item, most_urgent, rule_on
from summarizers.text.words import one_line


@dataclass(frozen=True)
class ReportLine:
    """A sentence at `start` to `end` of the settled text. `labels` are the subheadings over it."""

    start: int
    end: int
    text: str
    labels: tuple[Subheading, ...]
    mentions: tuple[Mention, ...]
    clauses: tuple[tuple[Item, ...], ...]

    @property
    def items(self) -> list[Item]:
        return [item for clause in self.clauses for item in clause]

    @property
    def terms(self) -> list[Term]:
        return [term for mention in self.mentions for term in mention.terms]

    @property
    def urgency(self) -> Urgency:
        return most_urgent(self.items)

    def has(self, *tags: str) -> bool:
        return any(mention.tagged(*tags) for mention in self.mentions)


def read_line(text: str, segment: Segment, title: Subheading | None = None) -> ReportLine:
    """`title` gives its side to a sentence whose subheadings have none."""
    if title and title.covers(segment.terms) and not any(heading.sides for heading in segment.subheadings):
        segment = replace(segment, subheadings=(title, *segment.subheadings))
    lead_in = [term for term in segment.lead_in.terms if term.has("denial")][-1:] if segment.lead_in else []
    clauses = read_clauses(text, segment.terms, segment.heading_terms, denied_by=lead_in)
    return ReportLine(
        segment.start,
        segment.end,
        one_line(text[segment.start : segment.end]),
        segment.subheadings,
        tuple(mention for clause in clauses for mention in clause),
        tuple(map(rule_on, clauses)),
    )
