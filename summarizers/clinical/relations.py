"""Applies lexicon/relations.toml to the concepts of an item."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from summarizers.clinical.concepts import Term, concept_named
from summarizers.clinical.lexicon import read_file

Choice = frozenset[str]
"""Concepts, and tags after an "@". A term fits if it is any of them."""


def choices(rule: str) -> list[Choice]:
    return [frozenset(name.strip() for name in part.split("|")) for part in rule.split("+")]


@cache
def _rules(table: str) -> dict[str, list[Choice]]:
    return {name: choices(rule) for name, rule in read_file("relations")[table].items()}


@cache
def _ranges(table: str) -> list[tuple[list[Choice], Any]]:
    return [(choices(rule), limits) for rule, limits in read_file("relations")[table].items()]


def _names(terms: Sequence[Term]) -> set[str]:
    return {term.concept for term in terms} | {f"@{tag}" for term in terms for tag in term.tags}


def _all_met(parts: Sequence[Choice], names: set[str]) -> bool:
    return all(part & names for part in parts)


def fits(rule: str, terms: Sequence[Term]) -> bool:
    names = _names(terms)
    return _all_met(choices(rule), names)


def combined(terms: Sequence[Term], sites: Sequence[Term]) -> tuple[Term, ...]:
    """The findings among `terms`. Those that together make another give way to it."""
    findings = [term for term in terms if term.has("finding")]
    names = _names([*terms, *sites]) if findings else set()
    for name, parts in _rules("combinations").items() if findings else ():
        if _all_met(parts, names):
            used = [term for term in findings if any(term.concept in part for part in parts)]
            findings = [term for term in findings if term not in used[:2]]
            findings += [replace(term, concept=name, tags=concept_named(name).tags) for term in used[:1]]
    return tuple(findings)


def parts_of(concept: str) -> list[str]:
    """ "Cardiomegaly" is "enlargement" and "heart". A concept with no such exact parts is its own."""
    parts = _rules("combinations").get(concept, [])
    is_exact = parts and all(len(part) == 1 for part in parts)
    return [name for part in parts for name in part] if is_exact else [concept]


def is_in_usual_place(finding: Term, site: Term) -> bool:
    places = _rules("usual_places").get(finding.concept)
    return not places or bool(places[0] & _names([site]))


def usual_size(sites: Sequence[Term]) -> tuple[float, float] | None:
    """The least and the most, in millimetres."""
    names = _names(sites)
    return next((limits for parts, limits in _ranges("usual_sizes") if _all_met(parts, names)), None)


def usual_values(terms: Sequence[Term]) -> Iterator[tuple[str, float, float]]:
    """Each unit in which what they name has a usual range, with the least and the most."""
    names = _names(terms)
    return (tuple(limits) for parts, limits in _ranges("usual_values") if _all_met(parts, names))


@cache
def kinds_of(concept: str) -> frozenset[str]:
    return frozenset(kind for kind, [members] in _rules("kinds").items() if concept in members)
