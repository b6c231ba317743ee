"""Rewrites a text in one set of words, so that two texts can be compared."""

import re
from difflib import SequenceMatcher
from functools import cache, lru_cache

from summarizers.clinical.concepts import word_has
from summarizers.clinical.lexicon import generic_names, read_file
from summarizers.clinical.phrases import PhraseTable, listed
from summarizers.clinical.tokens import read_tokens

_VOWELS_AND_DOUBLES = re.compile(r"(?<=.)[aeiouy]|(.)(?=\1)")
_SHORTEST_MISSPELLED = 6
_LEAST_LIKENESS = 0.87


@cache
def _synonyms() -> PhraseTable[str]:
    tables = read_file("synonyms").values()
    return PhraseTable(
        (phrase, name) for table in tables for name, phrases in table.items() for phrase in listed(phrases)
    )


def in_plain_words(text: str) -> str:
    """With abbreviations spelled out, lay and clinical words made one, and brands as their generic names."""
    tokens, parts, done, index = read_tokens(text), list[str](), 0, 0
    while index < len(tokens):
        end, name = _synonyms().match(tokens, index) or (index + 1, _drug_name(tokens[index].form))
        if name:
            parts += text[done : tokens[index].start], name
            done = tokens[end - 1].end
        index = end
    return "".join(parts) + text[done:]


@lru_cache(maxsize=20_000)
def skeleton(word: str) -> str:
    """What most misspellings leave as it is: the consonants, each once."""
    return _VOWELS_AND_DOUBLES.sub("", word)


@lru_cache(maxsize=20_000)
def _drug_name(word: str) -> str | None:
    """The generic name of a brand, or of a word that differs from one such name by a vowel or so."""
    if word in generic_names():
        return generic_names()[word]
    if (
        word.endswith("s")
        and word_has(word[:-1], "drug")
        and word[:-1] in _by_skeleton().get(skeleton(word[:-1]), [])
    ):
        return word[:-1]  # "warfarin's"
    names = _by_skeleton().get(skeleton(word), []) if len(word) >= _SHORTEST_MISSPELLED else []
    is_close = (
        len(names) == 1
        and word not in names
        and SequenceMatcher(None, word, names[0]).ratio() >= _LEAST_LIKENESS
    )
    return names[0] if is_close and word_has(word, "unknown", "drug") else None


@cache
def _by_skeleton() -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name in set(generic_names().values()):
        names.setdefault(skeleton(name), []).append(name)
    return names
