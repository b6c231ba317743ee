"""Tells a spelling correction from another word."""

from collections.abc import Collection

from summarizers.question.vocabulary import is_essential
from summarizers.text.rules import word_lists

_WORDS = word_lists(__package__, "lay_words")


def _distance(a: str, b: str) -> int:
    from nltk.metrics.distance import edit_distance  # nltk takes a second to import

    return edit_distance(a, b, transpositions=True)


def nearest(word: str, known: Collection[str]) -> str | None:
    """The one known word that `word` may be a respelling of."""
    limit = 1 if len(word) < 7 else 2 if len(word) < 10 else 3
    near = [other for other in known if other[0] == word[0] and abs(len(other) - len(word)) <= limit]
    distances = {other: _distance(word, other) for other in near}
    best = [other for other, distance in distances.items() if distance == min(limit, *distances.values())]
    return best[0] if len(word) >= 5 and len(best) == 1 else None


def is_correction(typed: str, corrected: str) -> bool:
    """Only common words are corrected. Two drugs can be a letter apart, so theirs stay as typed."""
    return (
        corrected in _WORDS["correctable"]
        and not (typed in _WORDS["correctable"] or typed in _WORDS["real"] or is_essential(typed))
        and _distance(typed, corrected) <= (1 if len(corrected) < 8 else 2)
    )
