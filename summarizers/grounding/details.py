"""The exact details of a sentence: each answers one question, such as which side or how much."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fnmatch import translate
from functools import cache, lru_cache
from itertools import pairwise, takewhile
from typing import Literal

from summarizers.clinical.concepts import Term
from summarizers.clinical.lexicon import read_file
from summarizers.clinical.mention import sides_of
from summarizers.clinical.phrases import listed
from summarizers.clinical.quantities import RATE, Quantity, read_quantities
from summarizers.text.rules import word_lists

Kind = Literal[
    "side", "site", "size", "number", "frequency", "drug", "person", "change", "degree",
    "negation", "broader", "doubt", "hedge", "unsupported",
    "added", "moved", "joined", "condition",
]  # fmt: skip
WORDS = word_lists(__package__, "words")
_SIDES = {"left": {"left"}, "right": {"right"}, "bilateral": {"left", "right"}}
_SPINE = {"c": 0, "t": 7, "l": 19, "s": 24}
_QUANTITY_KINDS: dict[str, Kind] = {"length": "size", RATE: "frequency"}
_COMPARED = re.compile(
    r"(?i)\b(left|right) (?:(?:greater|more|larger|worse) than|>) (?:on )?(?:the )?(?:left|right)\b"
)
_STABLE = frozenset({2})


@dataclass(frozen=True)
class Detail:
    """What its `text` answers on its `axis`. Answers agree if they share one of their `values`.

    `named` is what a side stands before: the "peripheral zone" of "left peripheral zone".
    """

    kind: Kind
    axis: str
    start: int
    end: int
    values: frozenset[str | int] = frozenset()
    quantity: Quantity | None = None
    is_former: bool = False
    is_implied: bool = False
    named: frozenset[str] = frozenset()
    text: str = ""

    def agrees(self, other: "Detail") -> bool:
        if self.quantity and other.quantity:
            return self.quantity.equals(other.quantity, rounded=True)
        if self.axis == "level":  # L5 is part of L4-L5, and L5-S1 is not
            return self.values <= other.values or other.values <= self.values
        return not self.values.isdisjoint(other.values)

    def is_same(self, other: "Detail") -> bool:
        if self.quantity and other.quantity:
            return self.quantity.equals(other.quantity) and self.is_former == other.is_former
        return self.values == other.values

    def rivals(self, other: "Detail") -> bool:
        """Whether it answers the same question. "5 ml" stands where "5 mg" did."""
        if (
            not self.quantity
            or not other.quantity
            or RATE in (self.quantity.dimension, other.quantity.dimension)
        ):
            return self.axis == other.axis
        return (
            self.quantity.dimension == other.quantity.dimension
            or self.quantity.figure == other.quantity.figure
        )


def read_details(text: str, terms: Sequence[Term]) -> list[Detail]:
    """`terms` are all those of `text`."""
    details = [detail for place in range(len(terms)) for detail in _of_term(terms, place)]
    compared = [
        Detail("side", "greater", *own.span(), frozenset({own[1].lower()}))
        for own in _COMPARED.finditer(text)
    ]
    within = {at for detail in compared for at in range(detail.start, detail.end)}
    details = [*compared, *(detail for detail in details if detail.start not in within)]
    taken = {at for detail in details for at in range(detail.start, detail.end)}
    for quantity in read_quantities(text):
        kind = _QUANTITY_KINDS.get(quantity.dimension, "number")
        if kind == "frequency" or quantity.start not in taken:
            before = re.findall(
                r"[,(] ?was\b|[a-z]+|[.;,] ", text[max(0, quantity.start - 40) : quantity.start].lower()
            )
            is_former = (
                any(word in WORDS["former"] or word[1:].strip() == "was" for word in before[-3:])
                and "to" not in before[-1:]
            )
            axis = RATE if kind == "frequency" else "amount"
            details.append(
                Detail(kind, axis, quantity.start, quantity.end, quantity=quantity, is_former=is_former)
            )
    details = [replace(own, text=text[own.start : own.end]) for own in details]
    return sorted([*details, *_implied_changes(details)], key=lambda own: own.start)


def _of_term(terms: Sequence[Term], place: int) -> Iterator[Detail]:
    term, before = terms[place], terms[max(0, place - 3) : place]
    span = term.start, term.end
    if term.has("left", "right", "bilateral") and not _is_no_side(terms, place):
        yield Detail(
            "side",
            "side",
            *span,
            frozenset(_SIDES[sides_of([term])[0]]),
            named=_named(terms[place + 1 : place + 5]),
        )
    if term.has("level"):
        yield Detail("site", "level", *span, _vertebrae(term.text))
    if term.has("drug"):
        yield Detail("drug", "drug", *span, frozenset({term.concept}))
    if term.has("change") and any(other.has("denial") for other in before):
        yield Detail("change", "change", *span, _STABLE)
        return
    words = [term.text + terms[place + 1].text] if term.has("number") and place + 1 < len(terms) else []
    for word in dict.fromkeys([*words, *term.concept.lower().split(), *term.text.lower().split()]):
        for detail in _contrasts(word.replace("’", "'")):
            yield replace(detail, start=term.start, end=term.end + 2 * (word in words))


def _named(terms: Sequence[Term]) -> frozenset[str]:
    name = takewhile(lambda term: term.has("site", "position", "finding", "unknown", "naming"), terms)
    return frozenset(term.concept for term in name if term.concept not in ("side", "sided"))


def _is_no_side(terms: Sequence[Term], place: int) -> bool:
    """As in "2 tablets left", "right away" and "both drugs"."""
    before, after = terms[max(0, place - 3) : place], terms[place + 1 : place + 5]
    if after and after[0].concept in WORDS["after_no_side"]:
        return True
    is_placed = any(
        term.has("site", "finding", "position", "naming", "colon", "modality") for term in (*before, *after)
    )
    is_placed |= any(term.has("unknown") for term in after[:1])
    return (
        not is_placed
        and bool(before or after)
        and not any(term.concept in ("the", "on") for term in before[-1:])
    )


def _implied_changes(details: Sequence[Detail]) -> Iterator[Detail]:
    """What is "9 mm, previously 6 mm" has increased."""
    for one, other in pairwise(detail for detail in details if detail.quantity):
        was, now = (one, other) if one.is_former else (other, one)
        if was.quantity and now.quantity and was.is_former and not now.is_former and was.rivals(now):
            word = (
                "stable"
                if was.agrees(now)
                else "increased"
                if now.quantity.value > was.quantity.value
                else "decreased"
            )
            yield replace(_contrasts(word)[0], start=now.start, end=now.end, text=word, is_implied=True)


def _vertebrae(level: str) -> frozenset[str | int]:
    """Counted from the top of the spine."""
    places, region = [], ""
    for letter, number in re.findall(r"([ctls]?)(\d+)", level.lower()):
        region = letter or region
        places.append(_SPINE[region] + int(number))
    return frozenset(range(min(places), max(places) + 1))


@cache
def _answers() -> list[tuple[Kind, str, list[re.Pattern[str]]]]:
    return [
        (kind, axis, [re.compile("|".join(map(translate, answer.split()))) for answer in listed(answers)])  # type: ignore[misc]
        for kind, axes in read_file("contrasts").items()
        for axis, answers in axes.items()
    ]


@lru_cache(maxsize=20_000)
def _contrasts(word: str) -> tuple[Detail, ...]:
    if word.endswith(
        ("bilateral", "bilaterally", "ipsilateral", "unilateral", "collateral", "contralateral")
    ):
        return ()
    return tuple(
        Detail(kind, axis, 0, 0, values)
        for kind, axis, answers in _answers()
        if (values := frozenset(at for at, answer in enumerate(answers) if answer.match(word[:40])))
    )
