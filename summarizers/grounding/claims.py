"""Claims, which can be compared: what each is about, and its details."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from summarizers.clinical.concepts import Term
from summarizers.clinical.context import UNCLEAR, Status
from summarizers.clinical.mention import Mention
from summarizers.clinical.synonyms import skeleton
from summarizers.grounding.details import WORDS, Detail
from summarizers.results import Span
from summarizers.text import words
from summarizers.text.lines import LIST_MARKER

# How many claims to each side are a claim's company.
COMPANY = 5
# How surely a detail holds for a claim, by where it stands.
IN_HEADING, IN_SENTENCE, IN_EARLIER = 0.9, 0.8, 0.6
PLAIN_WEIGHT = 0.3
_MISSPELLED = 0.75


@dataclass(frozen=True)
class Said(Span):
    """A sentence, under its `heading` or the lead-in of its list.

    If it `follows`, it may lean on the one before. Context, such as a report's history, states no finding.
    """

    text: str
    heading: str = ""
    follows: bool = True
    is_context: bool = False
    is_normal: bool = False

    @property
    def body(self) -> str:
        return LIST_MARKER.sub("", self.text, count=1).strip()

    @property
    def in_full(self) -> str:
        return f"{self.heading.rstrip(': ')}: {self.body}" if self.heading else self.body


@dataclass(frozen=True)
class Word:
    """A `key` that starts with "~" is only a likeness, such as the kind of a finding."""

    key: str
    weight: float
    axes: frozenset[str]
    term: Term


@dataclass(eq=False)
class PlainSentence:
    """A sentence in plain words. The offsets of its claims and details are into that `text`."""

    number: int
    said: Said
    text: str
    heading: str
    claims: list["Claim"] = field(default_factory=list)

    @property
    def in_full(self) -> str:
        return f"{self.heading}: {self.text}" if self.heading else self.text

    @property
    def with_side(self) -> str:
        """In full, and with the side that only an earlier sentence gives it."""
        sides, sureness = self.claims[0].lent.get("side", ([], 0)) if self.claims else ([], 0)
        is_lent = sureness == IN_EARLIER and not any(d.axis == "side" for d in self.claims[0].details)
        return f"{sides[-1].text}: {self.in_full}" if is_lent else self.in_full

    @cached_property
    def tokens(self) -> frozenset[str]:
        return frozenset(words.tokens(self.text))

    @cached_property
    def is_stated(self) -> bool:
        """Whether it says that something is so, unlike context or an order to a writing model."""
        openings = {
            word
            for before, word in pairwise(["and", *words.tokens(self.text)])
            if before in ("and", "please", "just", "now")
        }
        return (
            not self.said.is_context
            and WORDS["commands"].isdisjoint(openings)
            and WORDS["addressees"].isdisjoint(self.tokens)
        )


@dataclass(eq=False)
class Claim:
    """`lent` has the details that hold for it from elsewhere, by axis, with how surely they do.

    `offers` has each word of it and around it, with how close that is.
    """

    reading: PlainSentence
    place: int
    mention: Mention
    terms: Sequence[Term]
    details: list[Detail]
    words: list[Word]
    lent: dict[str, tuple[list[Detail], float]] = field(default_factory=dict)
    offers: dict[str, float] = field(default_factory=dict)

    @property
    def text(self) -> str:
        return self.reading.text[self.terms[0].start : self.terms[-1].end].strip(" ,;.:")

    @property
    def alone(self) -> str:
        """As a statement of its own."""
        first = next(
            (term for term in self.terms if not term.has("joint", "link", "contrast", "sign")), self.terms[0]
        )
        return self.reading.text[first.start : self.terms[-1].end].strip(" ,;.:")

    @cached_property
    def company(self) -> list["Claim"]:
        """The other claims of its sentence: the nearest first, and earlier before later."""
        near = self.reading.claims[max(0, self.place - COMPANY) : self.place + COMPANY + 1]
        return sorted(
            (c for c in near if c is not self),
            key=lambda c: (c.place > self.place, abs(c.place - self.place)),
        )

    @cached_property
    def meanings(self) -> frozenset[str]:
        return frozenset(word.key for word in self.words if word.key[0] != "~")

    @cached_property
    def findings(self) -> list[Word]:
        return [word for word in self.words if word.term.has("finding") and word.weight >= 1]

    @cached_property
    def status(self) -> Status:
        if self.mention.status == "present" and not WORDS["hedges"].isdisjoint(words.tokens(self.text)):
            return "uncertain"
        return self.mention.status

    @property
    def is_slight(self) -> bool:
        """Whether it is about nothing by itself."""
        return not self.details and all(
            word.weight <= PLAIN_WEIGHT and not word.term.has("normal") for word in self.words
        )

    @property
    def is_denied(self) -> bool:
        return self.status in ("absent", "resolved")

    @property
    def is_unclear(self) -> bool:
        """Whether a denial may reach it."""
        return self.mention.cues.status.endswith(UNCLEAR)

    @cached_property
    def is_normal(self) -> bool:
        is_called_normal = any(term.has("normal") for term in self.terms) and all(
            word.term.has("device") for word in self.findings
        )
        return not self.is_denied and (is_called_normal or self.reading.said.is_normal)

    @cached_property
    def is_clear(self) -> bool:
        return self.is_denied or self.is_normal

    @cached_property
    def answered(self) -> frozenset[Hashable]:
        """Its own details, in a form that can be looked up."""
        return frozenset(
            round(d.quantity.value, 2) if d.quantity else (d.axis, d.values) for d in self.details
        )

    def closeness(self, key: str) -> float:
        """A word that is spelled a little otherwise is nearly as good."""
        return self.offers.get(key) or _MISSPELLED * self.offers.get(f"~{skeleton(key)}", 0)

    def answers(self, detail: Detail) -> tuple[list[Detail], float]:
        """Its own details that rival this one, or else those lent to it, with how surely they hold."""
        own = [other for other in self.details if other.rivals(detail)]
        return (own, 1.0) if own else self.lent.get(detail.axis, ([], 0.0))
