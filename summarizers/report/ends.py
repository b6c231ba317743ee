"""Trims a sentence at its ends, and of its words of observing."""

import re
from collections.abc import Iterator, Sequence

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.report.lines import ReportLine
from summarizers.report.rules import most_urgent
from summarizers.report.vocabulary import is_a, is_organ
from summarizers.text.offsets import Edit

# It reads the concepts of a sentence's first terms.
_OPENING = re.compile(
    r"(?P<joint>(?:(?:additionally|also|however|but|and|although|though|moreover|furthermore"
    r"|in addition|,) )*)"
    r"(?P<verb>(?:there (?:is|are|was|were)(?: also)?|note is made of|we (?:also )?(?:observe|note|find)) "
    r"(?!not |be|seen |noted |demonstrated |like|prob|poss|the (?!presence))(?:the presence of )?"
    r"|presence of )?"
    r"(?:an? (?!few|number|couple|little))?"
)
_LONGEST_OPENING = 12
_SHOWING = ("show", "shows", "showed", "reveal", "reveals", "revealed", "demonstrate", "demonstrates")


def has(terms: Sequence[Term], *tags: str) -> bool:
    return any(term.has(*tags) for term in terms)


def without_normal_ends(line: ReportLine, terms: Sequence[Term]) -> Sequence[Term]:
    """`terms`, less opening and closing clauses that are normal and that the rest doesn't lean on."""
    kept = [clause for clause in line.clauses if most_urgent(clause) != "normal"]
    if not kept:
        return terms
    start, end = kept[0][0].start, kept[-1][-1].end
    before = [term for term in terms if term.end <= start]
    first = [term for term in terms if start <= term.start < kept[0][-1].end]
    after = [term for term in terms if term.start >= end]
    if not first:
        return terms
    stands_alone = first[0].concept in ("there", "the", "a", "an") and has(first, "site")
    leans = (
        not stands_alone
        or not has(before, "normal", "absent")
        or has(before, "colon", "level")
        or any(
            term.concept in ("except", "apart from", "other than", "besides", "it", "its")
            for term in [*before, *first]
        )
        or (sides_of(before) and not sides_of(first))
    )
    qualifies = has(after, "change", "unchanged") or not has(after, "site") or not has(after, "normal")
    return terms[0 if leans else len(before) : len(terms) - (0 if qualifies else len(after))]


def without_opening(terms: Sequence[Term]) -> Sequence[Term]:
    """Less "However, there is a" or "The scan shows a", where a finding is left to stand alone."""
    terms = _after_the_method(terms)
    match = _OPENING.match(" ".join(term.concept for term in terms[:_LONGEST_OPENING]) + " ")
    assert match
    is_phrase = match["verb"] or not has(terms, "verb", "after") or any(observing(terms))
    return terms[len((match[0] if is_phrase else match["joint"]).split()) :] or terms


def _after_the_method(terms: Sequence[Term]) -> Sequence[Term]:
    """Less an opening that only says how a thing was seen: "On the STIR sequence,"."""
    for index, term in enumerate(terms[:_LONGEST_OPENING]):
        if (term.has("comma") and terms[0].has("preposition")) or term.concept in _SHOWING:
            rest = terms[index + 1 :]
            is_whole = (
                has(rest, "finding")
                and has(rest, "site")
                and not has(rest[:1], "link", "pronoun", "determiner")
            )
            is_clause = term.has("comma") and has(rest, "finding") and rest[0].concept == "there"
            is_plain = is_whole and (term.has("comma") or not has(rest, "verb"))
            is_article = has(rest[:1], "indefinite") and has(rest, "site") and not has(rest, "verb")
            return rest if has(terms[:index], "modality") and (is_plain or is_clause or is_article) else terms
        is_region = term.concept in ("abdomen", "chest", "brain", "pelvis") and any(
            map(is_organ, terms[index + 1 :])
        )
        is_method = term.has("method", "determiner", "preposition") or is_a(term, "look") or is_region
        if not is_method or term.has("finding") or term.concept.startswith("compar"):
            break
    return terms


def observing(terms: Sequence[Term]) -> Iterator[Edit]:
    """The "is identified" of "A nodule is identified in the lung", if that is the sentence's own verb."""
    verbs = [index for index, term in enumerate(terms) if term.has("verb")][:_LONGEST_OPENING]
    if (
        not verbs
        or terms[0].concept in ("the", "there")
        or terms[verbs[0]].concept not in ("is", "are", "was", "were")
    ):
        return
    verb = verbs[0]
    seen = verb + 1 + (verb + 1 < len(terms) and terms[verb + 1].concept == "also")
    is_own = all(has(terms[seen:other], "link") or terms[other - 1].concept == "that" for other in verbs[1:])
    if (
        has(terms[seen : seen + 1], "seen")
        and is_own
        and has(terms[:verb], "finding")
        and not has(terms[:verb], "link", "pronoun")
        and not any(term.concept in ("to", "as", "and", "that") for term in terms[seen + 1 : seen + 2])
    ):
        yield terms[verb - 1].end, terms[seen].end, ""
