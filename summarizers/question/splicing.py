"""How far a rewording is pieced together. Each of its words may be the patient's, and its meaning not."""

import re
from collections.abc import Collection
from itertools import pairwise

from summarizers.question.coverage import topics_of
from summarizers.question.reading import Message
from summarizers.question.vocabulary import content_words, specific
from summarizers.text.words import stem, tokens

# Rounded from a logistic regression on model-labelled candidates. One seam counts 1.
_BORROWED_LINE, _AGREEMENT, _DOUBT = 1.2, 3.5, 0.25
_BOUND = re.compile(r"\b(to|from|by|until|before|over|under) (?:the )?(\d+)")


class Seams:
    """The focus may be named anywhere: it is what "it" and "this" stand for."""

    def __init__(self, message: Message, focus: Collection[str]) -> None:
        self.focus = frozenset(focus)
        self.lines = [topics_of(line.text).stems for line in message.core]
        self.asks = [topics_of(line.text).stems for line in message.core if line.asks]
        self.neighbours = set(pairwise(topics_of(message.core_text).words))
        self.compounds, self.bounds = _compounds(message.core_text), _bounds(message.core_text)

    def strain(self, question: str, *, agreement: float, doubt: float) -> float:
        """Words that newly meet, and the lines beside its ask that it takes words from.

        `agreement` is with the other beams, from 0 to 1. `doubt` is how far its log probability is below
        the best beam's.
        """
        said = topics_of(question)
        named = specific(said.stems)
        ask = max(self.asks, key=lambda own: len(own & named), default=frozenset())
        borrowed = {self._first_line(word) for word in named - ask - self.focus}
        seams = sum(pair not in self.neighbours for pair in pairwise(said.words))
        return seams + _BORROWED_LINE * len(borrowed) + _DOUBT * doubt + _AGREEMENT * (1 - agreement)

    def coins_a_term(self, question: str) -> bool:
        """The writer makes "puffy vision" of a puffy face and blurred vision."""
        return any(
            pair[::-1] not in self.neighbours and pair not in self.neighbours
            for pair in _compounds(question) - self.compounds
        )

    def moves_a_number(self, question: str) -> bool:
        """A visit "on the 22nd" is not moved "to the 22nd"."""
        return not _bounds(question) <= self.bounds

    def _first_line(self, word: str) -> int | None:
        return next((place for place, stems in enumerate(self.lines) if word in stems), None)


def _bounds(text: str) -> set[tuple[str, str]]:
    return set(_BOUND.findall(text.lower()))


def _compounds(text: str) -> set[tuple[str, str]]:
    """The pairs of words that say something, and stand side by side."""
    words = [stem(word) if specific(content_words(word)) else "" for word in tokens(text)]
    return {pair for pair in pairwise(words) if all(pair)}
