"""What the reader finds in a text."""

from dataclasses import dataclass
from typing import Literal

from summarizers.clinical.concepts import Term
from summarizers.clinical.context import Status
from summarizers.clinical.tokens import Amount, amounts

Time = Literal["current", "new", "unchanged", "past"]
Person = Literal["patient", "other"]
SIDES = ("left", "right", "bilateral")


@dataclass(frozen=True, slots=True)
class Cues:
    """The words that decided each of a Mention's properties. "" means that none did."""

    status: str
    side: str
    site: str
    time: str
    person: str


@dataclass(frozen=True, slots=True)
class Mention:
    """One item of a clause, at `text[start:end]` of the text that was read.

    `sides` and `sites` may come from earlier in the sentence or from a subheading. `terms` has its own words.
    """

    start: int
    end: int
    text: str
    terms: tuple[Term, ...]
    findings: tuple[Term, ...]
    status: Status
    sides: tuple[str, ...]
    sites: tuple[Term, ...]
    time: Time
    person: Person
    cues: Cues

    @property
    def concept(self) -> str:
        """Its most urgent finding, or else the drug, function or part of the body that it is about."""
        findings = sorted(
            self.findings, key=lambda term: (not term.has("critical"), not term.is_finding_noun)
        )
        named = [*findings, *self.tagged("drug", "expected"), *self.sites]
        return named[0].concept if named else ""

    @property
    def measurements(self) -> tuple[str, ...]:
        return tuple(term.text for term in self.tagged("measurement"))

    @property
    def amounts(self) -> tuple[Amount, ...]:
        return tuple(amount for measurement in self.measurements for amount in amounts(measurement))

    @property
    def own_sides(self) -> tuple[str, ...]:
        return sides_of(self.terms)

    def tagged(self, *tags: str) -> list[Term]:
        return [term for term in self.terms if term.has(*tags)]


def sides_of(terms: tuple[Term, ...] | list[Term]) -> tuple[str, ...]:
    """In order of first mention."""
    return tuple(dict.fromkeys(side for term in terms for side in SIDES if side in term.tags))
