"""Reduces text to claims: small stretches, each with its terms, status, sides and numbers."""

import re
from dataclasses import dataclass
from itertools import pairwise

from summarizers.results import Span
from summarizers.text.details import MEASUREMENT, Amount, amounts, sides, without_sides
from summarizers.text.lines import LIST_MARKER, blank_controls
from summarizers.text.negation import Status, clauses, phrases
from summarizers.text.rules import blank, patterns, read_rules, word_lists
from summarizers.text.words import stem, tokens

_SYNONYMS = read_rules("synonyms")
_REPORTING = word_lists("words")["reporting"]
_CUES = patterns("negation")
# Cutting here binds each side and number to its own finding: "left effusion and right pneumothorax".
_ITEM_EDGE = re.compile(r",(?!\d)|\b(?:and|with|or|nor)\b", re.IGNORECASE)
_OR = re.compile(r"\bn?or\b", re.IGNORECASE)


@dataclass(frozen=True)
class Claim:
    span: Span
    text: str
    terms: frozenset[str]
    status: Status
    cue: str
    sides: tuple[str, ...]
    amounts: tuple[Amount, ...]


def terms(text: str) -> frozenset[str]:
    """Stems of the words that carry meaning, with synonyms made one. Sides and measurements are left out."""
    words = tokens(without_sides(MEASUREMENT.sub(" ", text)))
    return frozenset(
        stem(part) for word in words for part in _SYNONYMS.get(word, word).split() if part not in _REPORTING
    )


def read_claims(sentence: str, place: Span | None = None) -> list[Claim]:
    """The claims of one sentence. `place` is where it stands in its document."""
    text = blank(LIST_MARKER, blank_controls(sentence))
    document, offset = (place.document, place.start) if place else (0, 0)
    claims = []
    for clause in clauses(text):
        for phrase in phrases(text, *clause):
            edges = [edge.start() for edge in _ITEM_EDGE.finditer(text, phrase.start, phrase.end)]
            for start, end in pairwise([phrase.start, *edges, phrase.end]):
                item = text[start:end]
                content = _OR.sub(" ", item)
                if phrase.status == "absent":
                    content = blank(_CUES["absent"], blank(_CUES["absent_after"], content))
                span = Span(document, offset + start, offset + end)
                claim = Claim(
                    span, item, terms(content), phrase.status, phrase.cue, sides(item), amounts(item)
                )
                if claim.terms or claim.sides or claim.amounts:
                    claims.append(claim)
    return claims
