"""Reads the lexicon's files. README.md explains them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from summarizers.clinical.phrases import listed
from summarizers.text.rules import read_rules

_WORD_FILES = ("cues", "grammar", "qualities", "anatomy", "findings")


@dataclass(frozen=True)
class Concept:
    """With no `name`, each word that the entry matches is a concept of its own."""

    name: str
    tags: frozenset[str]


def read_file(name: str) -> dict[str, Any]:
    return read_rules(__package__, name)


@cache
def entries() -> tuple[tuple[str, Concept], ...]:
    """Each word or phrase as it is written, with its concept."""
    named: set[str] = set()
    return tuple(entry for name in _WORD_FILES for entry in _entries(read_file(name), frozenset(), named))


def _entries(
    table: Mapping[str, Any], tags: frozenset[str], named: set[str]
) -> Iterator[tuple[str, Concept]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _entries(value, tags | {key}, named)
        elif key in ("words", "phrases"):
            for phrase in value.split() if key == "words" else listed(value):
                first_choices = " ".join(word.split("|")[0] for word in phrase.split())
                yield phrase, Concept("" if "*" in phrase else first_choices, tags)
        else:
            # A concept may have more synonyms in another table: "RUL" has a side, and "upper lobe" has none.
            own = [] if key in named else [key]
            named.add(key)
            yield from ((phrase, Concept(key, tags | {"named"})) for phrase in [*own, *listed(value)])


@cache
def public_names(name: str) -> frozenset[str]:
    """The words of diseases.txt or drugs.txt."""
    return frozenset(_text_of(name).split())


@cache
def generic_names() -> dict[str, str]:
    """For each brand of brands.txt."""
    return dict(line.split(" ", 1) for line in _text_of("brands").splitlines())


def _text_of(name: str) -> str:
    return files(__package__).joinpath(f"{name}.txt").read_text(encoding="ascii")
