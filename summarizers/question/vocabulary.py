"""Tells what a text is about from how it asks."""

from summarizers.text.rules import blank, patterns, word_lists
from summarizers.text.words import stem, tokens

_TYPES = patterns("question_types")
_EMPTY = word_lists("lay_words")["frame"] | word_lists("lay_words")["vague"]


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
