"""Tells what a text is about from how it asks."""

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
