"""Follows a report's subheadings, so that each reaches its own lines and no others."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of

_SYSTEMS = ("lung", "heart", "head", "neck", "digestive", "urinary", "genital", "breast", "spine", "limb")
_NAMING = ("site", "side", "position", "naming", "joint", "method", "sign", "number")
_MOST_TERMS = 8


@dataclass(frozen=True)
class Subheading:
    """One that stands `alone` on its line holds for the paragraph below, and any other for its own line."""

    start: int
    end: int
    terms: tuple[Term, ...]
    alone: bool
    is_title: bool = False

    @property
    def sides(self) -> tuple[str, ...]:
        return sides_of(self.terms)

    @property
    def is_statement(self) -> bool:
        """Whether it says something itself, like "No evidence of:" or "Pneumothorax:"."""
        return any(
            term.has("finding", "denial", "change", "unchanged", "resolution", "normal")
            for term in self.terms
        )

    def covers(self, terms: Sequence[Term]) -> bool:
        """Whether a sentence can be about it: under "Left lung", a fracture of T8 is not."""
        ours, theirs = systems(self.terms), systems(terms)
        if ours and theirs:
            return bool(ours & theirs)
        organs = [term for term in terms if term.has("site") and not term.has("general")]
        return not (self.sides and organs and all(organ.has("unpaired") for organ in organs))


def systems(terms: Sequence[Term]) -> set[str]:
    return {system for term in terms for system in _SYSTEMS if system in term.tags}


def names_a_part(terms: Sequence[Term]) -> bool:
    return (
        len(terms) <= _MOST_TERMS
        and any(term.has("site", "side") for term in terms)
        and all(term.has(*_NAMING) and not term.has("colon") for term in terms)
    )


def as_subheading(terms: Sequence[Term]) -> Subheading | None:
    """A sentence that ends in a colon, or is just the name of a part of the body."""
    words = terms[:-1] if terms[-1].text == ":" else terms
    # A long sentence that ends in a colon says something itself, unless it only leads up to a denial.
    is_brief = len(words) <= _MOST_TERMS and not any(
        term.has("measurement", "verb", "advice") for term in words
    )
    if words and (names_a_part(words) or (words is not terms and (is_brief or leads_a_denial(words)))):
        return Subheading(words[0].start, words[-1].end, tuple(words), alone=True)
    return None


def leads_a_denial(terms: Sequence[Term]) -> bool:
    """Whether it is the first half of a denial: "There is no evidence of"."""
    words = [
        term
        for term in terms
        if not term.has("filler", "preposition", "determiner", "seen", "limiting", "verb")
    ]
    waits = words and (words[-1].has("denial") or terms[-1].concept == "the following")
    return bool(waits) and len(words) <= _MOST_TERMS and any(term.has("denial") for term in words)


def own_label(terms: Sequence[Term]) -> Subheading | None:
    """The "Left kidney" of "Left kidney: a cyst", or the level of "At L4-5, ..."."""
    if len(terms) > 2 and terms[0].concept == "at" and terms[1].has("level"):
        return Subheading(terms[0].start, terms[1].end, tuple(terms[:2]), alone=False)
    colon = next((i for i, term in enumerate(terms[: _MOST_TERMS + 1]) if term.has("colon")), 0)
    if not colon or (terms[colon].text != ":" and not names_a_part(terms[:colon])):
        return None
    if any(term.has("measurement", "verb") or term.text == "(" for term in terms[:colon]) and ")" not in (
        t.text for t in terms[:colon]
    ):
        return None
    return Subheading(terms[0].start, terms[colon - 1].end, tuple(terms[:colon]), alone=False)
