"""Tells a spelling correction from another word."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from summarizers.clinical.lexicon import public_names
from summarizers.clinical.synonyms import in_plain_words
from summarizers.question.result import Correction
from summarizers.question.vocabulary import is_essential, types_in
from summarizers.text.rules import word_lists
from summarizers.text.words import stem

_WORDS = word_lists(__package__, "lay_words")
_WORD = re.compile(r"[^\W\d_]+")
_SHORTEST = 5
_LEAST_LIKENESS = 0.8


def respelled(candidate: str, typed_words: Collection[str]) -> tuple[str, tuple[Correction, ...]]:
    """A near miss of the patient's word is a correction if that is safe, and is put back otherwise."""
    stems, corrections = set(map(stem, typed_words)), []

    def respell(match: re.Match[str]) -> str:
        word = match[0].lower()
        typed = None if word in _WORDS["frame"] or stem(word) in stems else _nearest(word, typed_words)
        if typed and _is_correction(typed, word):
            corrections.append(Correction(typed, word))
            return match[0]
        return typed if typed and not types_in(word) and not _is_known(typed) else match[0]

    return _WORD.sub(respell, candidate), tuple(dict.fromkeys(corrections))


def as_typed(text: str, corrections: Collection[Correction]) -> str:
    typed = {correction.corrected: correction.typed for correction in corrections}
    return _WORD.sub(lambda word: typed.get(word[0].lower(), word[0]), text)


def _nearest(word: str, typed_words: Collection[str]) -> str | None:
    """The one word that `word` may be a respelling of."""
    alike = sorted(other for other in typed_words if other[0] == word[0] and abs(len(other) - len(word)) <= 2)
    near = get_close_matches(word, alike, 2, _LEAST_LIKENESS) if len(word) >= _SHORTEST else []
    return near[0] if len(near) == 1 else None


def _is_known(word: str) -> bool:
    lists = (_WORDS["correctable"], _WORDS["real"], public_names("drugs"), public_names("diseases"))
    return any(word in names for names in lists)


def _is_correction(typed: str, corrected: str) -> bool:
    """Two drugs can be a letter apart, so one is respelled only if the reader finds no other that near."""
    if _is_known(typed) or not _is_known(corrected) or corrected in _WORDS["real"]:
        return False
    if corrected in _WORDS["correctable"]:
        return not is_essential(typed)
    return not is_essential(corrected) or in_plain_words(typed) == in_plain_words(corrected)
