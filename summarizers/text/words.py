"""Words, stems, and what makes two sentences say the same thing."""

import re
from dataclasses import dataclass
from functools import lru_cache

from summarizers.text.lines import LIST_MARKER
from summarizers.text.rules import word_lists
from summarizers.text.stemmer import porter_stemmer

WORDS = word_lists(__package__, "words")
_TOKEN = re.compile(r"(?<![\w.])\.\d+|\d+(?:[.,/]\d+)*|[^\W\d_]+|[<>≤≥%+↑↓½¼¾?]|(?<!\w)[-−](?=\d)")
_CONTRACTED_NOT = re.compile(r"n['’]t\b")
_LETTER_NAME = re.compile(r"(?<=\w )A\b")
_CONTROL = re.compile("[\x00-\x1f\x7f\u200b\ufeff]")
_MIN_SHARED = 0.8


def one_line(text: str) -> str:
    return " ".join(_CONTROL.sub(" ", text).split())


def count_words(text: str) -> int:
    return len(text.split())


def tokens(text: str) -> list[str]:
    """Lower-case words, whole numbers and the signs that qualify them."""
    return _TOKEN.findall(_CONTRACTED_NOT.sub(" not", text.lower()))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    return porter_stemmer().stem(word)


def topic_stems(text: str) -> list[str]:
    return [stem(word) for word in tokens(text) if word.isalnum() and word not in WORDS["function"]]


@dataclass(frozen=True)
class Wording:
    """A sentence reduced to what carries its claim."""

    stems: tuple[str, ...]
    vocabulary: frozenset[str]
    guards: tuple[str, ...]

    @classmethod
    def of(cls, *sentences: str) -> "Wording":
        text = " ".join(LIST_MARKER.sub("", one_line(sentence), count=1) for sentence in sentences)
        # The A of "hepatitis A" is no article.
        words = [word for word in tokens(_LETTER_NAME.sub("Aa", text)) if word not in WORDS["filler"]]
        stems = tuple(map(stem, words))
        guards = tuple(word for word in words if word in WORDS["guarded"] or not word.isalpha())
        return cls(stems, frozenset(stems), guards)

    def repeats(self, other: "Wording") -> bool:
        """Whether this is nearly all of `other`, in the same order, and adds nothing.

        One new word can be another drug, so similarity alone never makes a duplicate.
        """
        if self.guards != other.guards or not self.vocabulary <= other.vocabulary:
            return False
        remaining = iter(other.stems)
        in_order = all(word in remaining for word in self.stems)
        return in_order and len(self.stems) >= _MIN_SHARED * len(other.stems)
