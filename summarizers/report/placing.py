"""Puts what a subheading says of organ, side and level into a sentence that must stand without it."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from summarizers.clinical.concepts import Term, abbreviations, proper_names
from summarizers.clinical.mention import sides_of
from summarizers.clinical.subheadings import Subheading, systems
from summarizers.report.vocabulary import is_a, is_disease, is_organ, table
from summarizers.text.offsets import Edit

_LONGEST_NAME = 3
_CLAUSE_WORDS = ("verb", "link", "contrast", "uncertain", "meaning", "unchanged", "colon")


def in_small_letters(text: str) -> str:
    """But for abbreviations and names."""
    return re.sub(r"[^\W_]+", _cased, text)


def _cased(match: re.Match[str]) -> str:
    word, upper = match[0], match[0].upper()
    if not word.isalpha() or (len(word) == 1 and upper != "A"):
        return word
    if upper in abbreviations() or upper in table("capitals")["words"].split():
        return upper
    if word.title() in proper_names():
        return word.title()
    return word if word.isupper() and not re.search("[AEIOUY]", word) else word.lower()


def only_places(label: Subheading, body: Sequence[Term]) -> bool:
    """Whether a sentence's own label says where, and leaves what to the rest of it."""
    repeated = {term.concept for term in body}
    if any(
        term.has("denial", "doubt", "score", "change", "finding", "unknown", "advice")
        and not term.has("device")
        and term.concept not in repeated
        for term in label.terms
    ):
        return False
    opening = _first_phrase(body)
    if any(term.has("site", "side") for term in label.terms):
        # "Enlarged, with a 2 cm cyst" has the label for its subject.
        subject = takewhile(lambda term: not term.has("verb", "preposition"), opening)
        has_subject = any(term.has("site", "pronoun") or is_disease(term) for term in subject)
        return has_subject or any(map(_is_a_thing, opening)) or any(term.has("verb") for term in opening[1:])
    return any(term.has("verb", "finding") for term in body) and any(
        term.has("site") or is_disease(term) for term in body
    )


def _is_a_thing(term: Term) -> bool:
    """The lexicon files "enlarged" under "enlargement"."""
    return term.is_finding_noun and not term.text.lower().endswith(("ed", "thick", "low", "wide"))


def _first_phrase(terms: Sequence[Term]) -> list[Term]:
    ends = (
        at
        for at, term in enumerate(terms[1:], 1)
        if term.has("link") or (term.has("comma") and not terms[at - 1].is_modifier)
    )
    return list(terms[: next(ends, None)])


def merged(labels: Sequence[Subheading]) -> list[Subheading]:
    """An outer label that only has a side to add gives it to the inner one: "right medial meniscus"."""
    if len(labels) < 2 or not labels[0].sides or labels[-1].sides or not _is_a_name(labels[-1]):
        return list(labels)
    inner, side = labels[-1], next(term for term in labels[0].terms if sides_of([term]))
    if not any(is_organ(term) and not term.has("unpaired") for term in inner.terms):
        return list(labels)
    return [*labels[1:-1], replace(inner, terms=(replace(side, text=labels[0].sides[0]), *inner.terms))]


def is_located(terms: Sequence[Term]) -> bool:
    """Whether they name an organ, or a disease that has only one."""
    return any(
        is_organ(term)
        or term.has("device")
        or is_a(term, "located", "procedure")
        or (is_disease(term) and not is_a(term, "placeless", "effect"))
        for term in terms
    )


def is_needed(label: Subheading, known: Sequence[Term]) -> bool:
    """Whether it says something that the `known` words of the line don't."""
    if _missing_side(label, known) or _is_pointed_at(label, known):
        return True
    concepts = {term.concept for term in known}
    missing = [
        t for t in label.terms if t.concept not in concepts and not t.has("side", "preposition", "sign")
    ]
    if any(term.concept in concepts for term in label.terms if is_organ(term)) and not any(
        is_a(t, "placing") or t.has("level", "number", "finding") for t in missing
    ):
        return False
    if label.is_title or any(term.has("device") for term in label.terms):
        return False
    if missing and (label.is_statement or any(term.has("level", "number") for term in missing)):
        return True
    is_group = label.terms[-1].text.lower() == f"{label.terms[-1].concept}s" and any(map(is_organ, known))
    is_part = any(is_a(t, "placing") or (t.has("limb", "vessel") and is_organ(t)) for t in missing)
    is_region = all(is_a(t, "region") for t in missing) and not any(is_a(t, "long_bone") for t in known)
    if _is_a_name(label) and is_part and not is_group and not is_region:
        return any(not term.has("unpaired") for term in missing)
    sites = [term for term in missing if term.has("site")]
    if _is_a_name(label) and systems(sites) and _is_only_near(sites, known):
        return True
    is_plain = any(term.has("site", "unknown") or term.concept == "fracture" for term in known)
    return bool(sites) and not is_located(known) and (not is_plain or any(map(is_organ, sites)))


def _is_pointed_at(label: Subheading, known: Sequence[Term]) -> bool:
    """Whether an "it" may stand for the label's organ, which the line doesn't name."""
    words = {term.text.lower() for term in known}
    is_object = any(a.has("preposition") and b.concept == "it" for a, b in pairwise(known))
    return (
        is_object
        and not label.is_title
        and any(is_organ(t) and t.text.lower() not in words for t in label.terms)
    )


def _is_only_near(sites: Sequence[Term], known: Sequence[Term]) -> bool:
    """Whether the line names only the surroundings of the label's organ: the spleen's "hilum"."""
    others = [term for term in known if is_organ(term)]
    is_placeless = any(term.has("finding") and is_a(term, "placeless") for term in known)
    return bool(others) and is_placeless and not systems(sites) & systems(others)


def _missing_side(label: Subheading, known: Sequence[Term]) -> str:
    is_given = sides_of(list(known)) or any(term.has("contralateral") for term in known)
    return "" if is_given else " and ".join(label.sides)


def _is_a_name(label: Subheading) -> bool:
    named = [term for term in label.terms if not term.has("side") or term.has("site")]
    return 0 < len(named) <= _LONGEST_NAME and all(term.has("site", "position") for term in named)


def folded(label: Subheading, kept: Sequence[Term], known: Sequence[Term]) -> Edit | None:
    """Where the label's words can stand inside the sentence, or None if it must stand before it."""
    if label.is_statement or len(label.sides) > 1 or any(term.has("colon") for term in kept):
        return None
    is_phrase = not any(term.has(*_CLAUSE_WORDS) for term in kept) and not any(
        term.has("absent") for term in kept[1:]
    )
    is_list = kept[0].has("absent") or not any(term.has("comma") for term in kept)
    words = [term for term in label.terms if not term.has("preposition")]
    if len(words) == 1 and words[0].has("level"):
        fits = is_phrase and is_list and not any(term.has("level") for term in kept)
        return (kept[-1].end, kept[-1].end, f" at {words[0].text.upper()}") if fits else None
    side = _missing_side(label, known)
    if any(map(is_organ, kept)):
        is_enough = not is_needed(label, [*known, *(term for term in words if term.has("side"))])
        return _before(_first_organ(kept), kept, side) if is_enough else None
    if not _is_a_name(label):
        return None
    named = [term for term in words if not term.has("side") or term.has("site")]
    side = "" if any(term.has("side") for term in named) else side
    findings = [term for term in kept if term.is_finding_noun]
    is_of = kept[-1].has("site") or (kept[-1].concept in ("fracture", "tear") and label.is_title)
    if (
        is_phrase
        and is_list
        and (
            is_of
            or (kept[0].has("absent") and kept[-1] in findings[1:])
            or (label.is_title and kept[-1] in findings)
        )
    ):
        place = " ".join([side, *(in_small_letters(term.text) for term in named)]).strip()
        return kept[-1].end, kept[-1].end, f" {'of' if is_of else 'in'} the {place}"
    head = next((t for t in kept if t.has("site") or (t.is_finding_noun and not is_a(t, "look"))), None)
    head = head or next(iter(findings), None)
    if not head or (len(named) > 1 and head is not kept[0]) or (kept[0].has("absent") and len(findings) > 1):
        return None
    if any(term.has("or", "link", "verb") for term in kept if term.start < head.start):
        return None
    return _before(head, kept, side if is_located([head]) else f"{side} {_adjective(named)}".strip())


def _first_organ(terms: Sequence[Term]) -> Term | None:
    """None if it is plural: a side would make "the left breasts"."""
    first = next(term for term in terms if is_organ(term))
    return None if first.text.lower() == f"{first.concept}s" else first


def _adjective(named: Sequence[Term]) -> str:
    words = [in_small_letters(term.text) for term in named]
    last = named[-1].concept
    if len(named) == 1 and last in table("adjectives"):
        return table("adjectives")[last]
    is_plural = words[-1] in (f"{last}s", f"{last}es")
    return " ".join([*words[:-1], last if is_plural else words[-1]])


def _before(head: Term | None, kept: Sequence[Term], words: str) -> Edit | None:
    """`words` before the name that ends in `head`: "the [left] lateral femoral condyle"."""
    if head is None or not words:
        return None
    at = kept.index(head)
    while at and (
        kept[at - 1].has("position", "site", "attributive") or (kept[at - 1].text.istitle() and at > 1)
    ):
        at -= 1
    first = kept[at]
    words = words.upper() if all(term.text.upper() == term.text for term in kept) and len(kept) > 1 else words
    if at and kept[at - 1].concept in ("a", "an"):
        return kept[at - 1].start, first.start, f"{'an' if words[0] in 'aeiou' else 'a'} {words} "
    return (
        first.start,
        first.end,
        f"{words} {in_small_letters(first.text) if first.text[:2].istitle() else first.text}",
    )
