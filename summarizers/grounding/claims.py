"""Reduces Mentions to claims, which can be compared: the stems of what each says, and its details."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from summarizers.clinical.concepts import Term
from summarizers.clinical.context import Status
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import read_mentions
from summarizers.clinical.relations import parts_of
from summarizers.clinical.tokens import Amount
from summarizers.results import Span
from summarizers.text.lines import LIST_MARKER
from summarizers.text.rules import blank
from summarizers.text.words import WORDS, stem, tokens


@dataclass(frozen=True)
class Claim:
    span: Span
    text: str
    meanings: frozenset[str]
    status: Status
    cue: str
    sides: tuple[str, ...]
    amounts: tuple[Amount, ...]


def meanings(text: str) -> frozenset[str]:
    return meanings_of(term for mention in read_mentions(text) for term in mention.terms)


def meanings_of(terms: Iterable[Term]) -> frozenset[str]:
    """Stems of the words that carry meaning, with synonyms made one, less sides, sizes and denials."""
    return frozenset(
        stem(word)
        for term in terms
        if not term.has("side", "measurement", "joint", "absent")
        for word in tokens(_plainly(term))
        if word not in WORDS["reporting"]
    )


def _plainly(term: Term) -> str:
    """Only a named concept's synonyms are the same thing. "Perihilar" is near the hilum, and is not it."""
    return " ".join(parts_of(term.concept)) if term.has("named") and not term.has("compound") else term.text


def read_claims(sentence: str) -> list[Claim]:
    return claims_of(read_mentions(blank(LIST_MARKER, sentence)), partial(Span, 0))


def claims_of(mentions: Iterable[Mention], cite: Callable[[int, int], Span]) -> list[Claim]:
    claims = (
        Claim(
            cite(m.start, m.end),
            m.text,
            meanings_of(m.terms),
            m.status,
            m.cues.status,
            m.own_sides,
            m.amounts,
        )
        for m in mentions
    )
    return [claim for claim in claims if claim.meanings or claim.sides or claim.amounts]
