"""Reads vocabulary.toml."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import translate
from functools import cache, lru_cache
from typing import Any

from summarizers.clinical.concepts import Term
from summarizers.clinical.phrases import listed
from summarizers.clinical.relations import fits, kinds_of
from summarizers.text.rules import read_rules


@cache
def table(name: str) -> dict[str, Any]:
    return read_rules(__package__, "vocabulary")[name]


@cache
def _roles() -> dict[str, re.Pattern[str]]:
    return {
        role: re.compile("|".join(map(translate, listed(names)))) for role, names in table("roles").items()
    }


@lru_cache(maxsize=20_000)
def roles_of(concept: str) -> frozenset[str]:
    return frozenset(role for role, names in _roles().items() if names.match(concept))


def is_a(term: Term, *roles: str) -> bool:
    return not roles_of(term.concept).isdisjoint(roles)


def is_disease(term: Term) -> bool:
    """Whether it names what is wrong, and not just how that looks."""
    if (
        not term.has("finding")
        or term.has("complication", "unwanted", "device", "score")
        or is_a(term, "look", "procedure")
    ):
        return False
    if term.has("critical") or kinds_of(term.concept):
        return term.concept != "nodular"
    is_adjective = term.is_modifier or term.concept.startswith("non") or term.concept.endswith("ing")
    return not (term.has("general") or is_a(term, "effect") or (is_adjective and not term.has("named")))


def is_organ(term: Term) -> bool:
    return term.has("site") and not term.has("general") and not is_a(term, "tissue")


def kinds(terms: Iterable[Term]) -> set[str]:
    return {kind for term in terms for kind in kinds_of(term.concept) or [term.concept]}


def rules_that_fit(name: str, terms: Sequence[Term]) -> Iterator[str]:
    return (value for rule, value in table(name).items() if fits(rule, terms))
