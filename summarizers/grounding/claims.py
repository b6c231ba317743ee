"""Reduces sentences to claims, which can be compared: what each is about, and its details."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.context import UNCLEAR, Status
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import read_clauses
from summarizers.clinical.relations import kinds_of, parts_of
from summarizers.clinical.subheadings import systems
from summarizers.clinical.synonyms import in_plain_words, skeleton
from summarizers.grounding.details import WORDS, Detail, read_details
from summarizers.results import Span
from summarizers.text import words
from summarizers.text.lines import LIST_MARKER

# How many claims to each side are a claim's company, and how many sentences a detail carries over.
_COMPANY = 5
# The most terms of a claim, which keeps the work on each bounded.
_LONGEST = 40
_MISSPELLED = 0.75
_CARRIES = {"side": 5, "level": 2, "drug": 4, "person": 8, "across": 1, "organ": 3, "part": 3}
# How surely a detail holds for a claim, and how close a word is to it, by where that stands.
_IN_HEADING, _IN_SENTENCE, _IN_EARLIER = 0.9, 0.8, 0.6
_WORD_IN_SENTENCE, _WORD_IN_EARLIER = 0.5, 0.3
_FINDING = 2.0
_WEIGHTS = (
    (("general", "ordinary"), 0.6),
    (("finding", "drug"), _FINDING),
    (("site", "expected"), 1.3),
    (("unknown", "circumstance", "position", "degree"), 1.0),
)
_PLAIN_WEIGHT = 0.3
_UNWEIGHED = (
    "verb",
    "preposition",
    "determiner",
    "pronoun",
    "link",
    "contrast",
    "seen",
    "filler",
    "doubt",
    "meaning",
)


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
    def span(self) -> Span:
        return Span(self.document, self.start, self.end)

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
        is_lent = sureness == _IN_EARLIER and not any(d.axis == "side" for d in self.claims[0].details)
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
        near = self.reading.claims[max(0, self.place - _COMPANY) : self.place + _COMPANY + 1]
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
            word.weight <= _PLAIN_WEIGHT and not word.term.has("normal") for word in self.words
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


def meanings(text: str) -> frozenset[str]:
    """Stems of the words that carry meaning, with synonyms made one, less sides, amounts and denials."""
    [reading] = read_claims([as_said(text)])
    return frozenset().union(*(claim.meanings for claim in reading.claims))


def as_said(text: str) -> Said:
    return Said(0, 0, len(text), text)


def read_claims(sentences: Sequence[Said]) -> list[PlainSentence]:
    readings: list[PlainSentence] = []
    carried: dict[str, tuple[list[Detail], int]] = {}
    for number, said in enumerate(sentences):
        reading, heading = _read(number, said)
        before = readings[-1] if said.follows and readings else None
        carried = {axis: own for axis, own in carried.items() if before and number - own[1] <= _CARRIES[axis]}
        for claim in reading.claims:
            _lend(claim, heading, {axis: details for axis, (details, _) in carried.items()}, before)
        own = _by_axis(detail for claim in reading.claims for detail in claim.details)
        carried |= {axis: (own[axis][-_COMPANY:], number) for axis in own.keys() & _CARRIES.keys()}
        readings.append(reading)
    return readings


def _read(number: int, said: Said) -> tuple[PlainSentence, tuple[list[Detail], list[Word]]]:
    text, heading = (
        in_plain_words(said.body),
        in_plain_words(said.heading).rstrip(": "),
    )
    over = read_terms(heading)
    denial = [term for term in over if term.has("denial")][-1:]
    terms = read_terms(text)
    reading, details = PlainSentence(number, said, text, heading), read_details(text, terms)
    waiting = details[::-1]
    for clause in read_clauses(text, terms, () if denial else over, denied_by=denial):
        for mention in clause:
            own = []
            while waiting and waiting[-1].start < mention.end:
                own.append(waiting.pop())
            for part, held in _parts(mention.terms, own):
                found = list(_words(part, held, mention.findings))
                claim = Claim(reading, len(reading.claims), mention, part, held, found)
                last = reading.claims[-1] if reading.claims else None
                if last and len(last.terms) < _LONGEST and _goes_on(last, claim):
                    reading.claims[-1] = replace(
                        last,
                        terms=[*last.terms, *part],
                        details=last.details + held,
                        words=last.words + found,
                    )
                elif found or held:
                    reading.claims.append(claim)
    over_details = read_details(heading, over)
    return reading, (over_details, list(_words(over, over_details, ())))


def _goes_on(last: Claim, claim: Claim) -> bool:
    """ "Normal in size and shape" is one claim, and so is "no fluid in the abdomen or pelvis"."""
    is_more_places = (last.is_denied or all(detail.axis == "level" for detail in claim.details)) and all(
        word.weight <= _PLAIN_WEIGHT or word.term.has("site", "position") for word in claim.words
    )
    return last.mention.status == claim.mention.status and (
        claim.is_slight or (is_more_places and claim.terms[0].has("joint"))
    )


def _parts(terms: Sequence[Term], details: list[Detail]) -> Iterator[tuple[Sequence[Term], list[Detail]]]:
    """Cuts "the left lobe extending into the right lobe" in two, so that each side and drug has its words."""
    cuts, last = [0], dict[str, Detail]()
    starts = {term.start: place for place, term in enumerate(terms)}
    for detail in details:
        before = last.get(detail.axis)
        if before and detail.axis in ("side", "drug", "person") and not detail.agrees(before):
            first, place = starts.get(before.start, 0), starts.get(detail.start, 0)
            joints = [
                at for at in range(first + 1, place) if terms[at].has("preposition", "verb", "link", "joint")
            ]
            cuts.append(joints[0] if joints else place)
        last[detail.axis] = detail
    waiting = details[::-1]
    for start, end in pairwise(sorted({*cuts, *range(0, len(terms), _LONGEST), len(terms)})):
        held = []
        while waiting and waiting[-1].start < terms[end - 1].end:
            held.append(waiting.pop())
        yield terms[start:end], held


def _words(terms: Sequence[Term], details: Sequence[Detail], combined: Sequence[Term]) -> Iterator[Word]:
    """`combined` are the findings that words make together: air under the diaphragm is free air."""
    axes, counted = defaultdict(set), set()
    for detail in details:
        axes[detail.start].add(detail.axis)
        counted |= {*range(detail.start, detail.end)} if detail.quantity or detail.axis == "level" else set()
    concepts = {term.start: term.concept for term in combined}
    for before, term in zip([None, *terms], terms, strict=False):
        if term.concept == "a" and before and before.text.lower() in WORDS["lettered"]:
            yield Word("a", 1, frozenset(), term)
        is_side = term.has("side") or term.text.lower() in ("l", "r")
        if is_side or term.has("joint", "absent", "denial", "sign", "measurement") or term.start in counted:
            continue
        weight = next((weight for tags, weight in _WEIGHTS if term.has(*tags)), _PLAIN_WEIGHT)
        weight = _FINDING if concepts.get(term.start, term.concept) != term.concept else weight
        weight = (
            0
            if term.has(*_UNWEIGHED) or term.concept.endswith(" than") or term.concept in WORDS["speech"]
            else weight
        )
        stems = [
            words.stem(word) for word in words.tokens(_plainly(term)) if word not in words.WORDS["reporting"]
        ]
        word = Word("", weight / max(1, len(stems)) ** 0.5, frozenset(axes[term.start]), term)
        yield from (replace(word, key=stem) for stem in stems)
        likenesses = {*kinds_of(concepts.get(term.start, term.concept)), *systems([term])}
        yield from (replace(word, key=f"~{name}", weight=0.7 * weight) for name in sorted(likenesses))


def _plainly(term: Term) -> str:
    """Only a named concept's synonyms are the same thing. "Perihilar" is near the hilum, and is not it."""
    return " ".join(parts_of(term.concept)) if term.has("named") and not term.has("compound") else term.text


def _lend(
    claim: Claim,
    heading: tuple[list[Detail], list[Word]],
    carried: dict[str, list[Detail]],
    before: PlainSentence | None,
) -> None:
    """The nearest source of an axis wins, so the farthest is written first."""
    lenders = [
        (carried, _IN_EARLIER),
        (_by_axis(heading[0]), _IN_HEADING),
        *((_by_axis(other.details), _IN_SENTENCE) for other in reversed(claim.company)),
    ]
    for by_axis, sureness in lenders:
        claim.lent |= {axis: (own, sureness) for axis, own in by_axis.items() if not own[0].quantity}
    earlier = [word for other in (before.claims[: 2 * _COMPANY] if before else ()) for word in other.words]
    for near, closeness in (
        (earlier, _WORD_IN_EARLIER),
        ([word for other in claim.company for word in other.words], _WORD_IN_SENTENCE),
        (heading[1], _IN_HEADING),
        (claim.words, 1.0),
    ):
        claim.offers |= dict.fromkeys((word.key for word in near), closeness)
        claim.offers |= {
            f"~{skeleton(word.key)}": closeness
            for word in near
            if word.term.has("unknown") and len(word.key) > 4
        }


def _by_axis(details: Iterable[Detail]) -> dict[str, list[Detail]]:
    grouped = defaultdict(list)
    for detail in details:
        grouped[detail.axis].append(detail)
    return grouped
