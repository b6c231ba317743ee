"""Cuts sentences into claims, and lends each the details and words around it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.reader import read_clauses
from summarizers.clinical.relations import kinds_of, parts_of
from summarizers.clinical.subheadings import systems
from summarizers.clinical.synonyms import in_plain_words, skeleton
from summarizers.grounding.claims import (
    COMPANY,
    IN_EARLIER,
    IN_HEADING,
    IN_SENTENCE,
    PLAIN_WEIGHT,
    Claim,
    PlainSentence,
    Said,
    Word,
)
from summarizers.grounding.details import WORDS, Detail, read_details
from summarizers.text import words

# The most terms of a claim, which keeps the work on each bounded.
_LONGEST = 40
# How many sentences a detail carries over, by its axis.
_CARRIES = {"side": 5, "level": 2, "drug": 4, "person": 8, "across": 1, "organ": 3, "part": 3}
_WORD_IN_SENTENCE, _WORD_IN_EARLIER = 0.5, 0.3
_FINDING = 2.0
_WEIGHTS = (
    (("general", "ordinary"), 0.6),
    (("finding", "drug"), _FINDING),
    (("site", "expected"), 1.3),
    (("unknown", "circumstance", "position", "degree"), 1.0),
)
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
        carried |= {axis: (own[axis][-COMPANY:], number) for axis in own.keys() & _CARRIES.keys()}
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
        word.weight <= PLAIN_WEIGHT or word.term.has("site", "position") for word in claim.words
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
        weight = next((weight for tags, weight in _WEIGHTS if term.has(*tags)), PLAIN_WEIGHT)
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
        (carried, IN_EARLIER),
        (_by_axis(heading[0]), IN_HEADING),
        *((_by_axis(other.details), IN_SENTENCE) for other in reversed(claim.company)),
    ]
    for by_axis, sureness in lenders:
        claim.lent |= {axis: (own, sureness) for axis, own in by_axis.items() if not own[0].quantity}
    earlier = [word for other in (before.claims[: 2 * COMPANY] if before else ()) for word in other.words]
    for near, closeness in (
        (earlier, _WORD_IN_EARLIER),
        ([word for other in claim.company for word in other.words], _WORD_IN_SENTENCE),
        (heading[1], IN_HEADING),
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
