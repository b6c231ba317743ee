"""Tells what a text is about from how it asks."""

from collections.abc import Collection
from functools import cache

from summarizers.clinical.concepts import word_has
from summarizers.text.rules import blank, patterns, word_lists
from summarizers.text.words import stem, tokens

_TYPES = patterns(__package__, "question_types")
_EMPTY = word_lists(__package__, "lay_words")["frame"] | word_lists(__package__, "lay_words")["vague"]


def is_essential(word: str) -> bool:
    """Whether it is a drug, or names a state that changes the answer, such as pregnancy."""
    return word.isalpha() and word_has(word, "drug", "circumstance")


def essentials(text: str) -> frozenset[str]:
    return frozenset(filter(is_essential, tokens(text)))


def types_in(text: str) -> set[str]:
    return {name for name, cue in _TYPES.items() if cue.search(text)}


def without_types(text: str) -> str:
    for cue in _TYPES.values():
        text = blank(cue, text)
    return text


def content_words(text: str) -> list[str]:
    """Stems, in order."""
    return [stem(word) for word in tokens(without_types(text)) if word.isalnum() and word not in _EMPTY]


def content_stems(text: str) -> set[str]:
    return set(content_words(text))


def type_words(text: str, names: Collection[str]) -> set[str]:
    """The words of `text` that ask for one of these types."""
    return {word for name in names for cue in _TYPES[name].finditer(text) for word in tokens(cue[0])}


def specific(stems: Collection[str]) -> set[str]:
    """Those that could tell a reader what a question is about."""
    return {own for own in stems if own.isalpha()} - _unspecific()


@cache
def _unspecific() -> frozenset[str]:
    return frozenset(map(stem, word_lists(__package__, "lay_words")["unspecific"]))


def routes_in(text: str) -> list[str]:
    """Those that it names outright."""
    return [route for route, cue in patterns(__package__, "routes").items() if cue.search(text)]
