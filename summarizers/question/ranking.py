"""Reranks the candidates by focus, type, support in the message and agreement with each other."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from summarizers.models.encoders import label_probabilities
from summarizers.question.checking import QuestionCheck
from summarizers.question.drafts import CONDITIONED, TYPE, QuestionCase
from summarizers.question.result import Ranked
from summarizers.question.spelling import as_typed
from summarizers.question.vocabulary import content_words, specific
from summarizers.text.words import stem, tokens, topic_stems

_WEIGHTS = {"consensus": 1.0, "focus": 0.3, "type": 0.2, "support": 0.5}
_FIRST_BEAM = 0.05
# The writer makes "puffy vision" of a puffy face and blurred vision.
_NEW_COMPOUND = 0.3
_AFTER_QUESTION = re.compile(r"(?<=\?)\s+")

Grams = set[str | tuple[str, str]]


@dataclass(frozen=True)
class Slate:
    """`places` has the candidates for the main ask, then those for the second, and so on, best first."""

    places: list[list[Ranked]]

    @property
    def candidates(self) -> list[Ranked]:
        return list(dict.fromkeys(candidate for place in self.places for candidate in place))


def rank(case: QuestionCase) -> Slate:
    """A beam holds all the asks, and each of its questions is judged alone. Those that fail come last."""
    check, beams = (
        QuestionCheck(case.message),
        [_AFTER_QUESTION.split(b.text) for b in case.beams(CONDITIONED)],
    )
    checked = {text: check.check(text) for text in dict.fromkeys(text for beam in beams for text in beam)}
    types = label_probabilities(TYPE, [result.text for result in checked.values()], case.progress)
    focus, asked = set(topic_stems(case.focus)), grams(" ".join(line.text for line in case.message.asks))
    whole, others = grams(case.message.core_text), [list(map(grams, beam)) for beam in beams]
    ranked, known = {}, _compounds(case.message.core_text)
    for (text, result), own_types in zip(checked.items(), types, strict=True):
        own, named = grams(text), set(topic_stems(as_typed(result.text, result.corrections)))
        measures = {
            "consensus": float(np.mean([max(overlap(own, other) for other in beam) for beam in others])),
            "focus": len(focus & named) / max(1, len(focus)),
            "type": _cosine(own_types, case.type_probabilities),
            "support": (overlap(own, asked) + overlap(own, whole)) / 2,
        }
        score = _FIRST_BEAM * (text in beams[0]) + sum(
            _WEIGHTS[name] * value for name, value in measures.items()
        )
        score -= _NEW_COMPOUND * len(_compounds(text) - known)
        ranked[text] = Ranked(
            result.text, score, **measures, problems=result.problems, corrections=result.corrections
        )
    # The best beam says how many asks there are.
    places = [
        {ranked[beam[place]]: 0 for beam in beams if place < len(beam)} for place in range(len(beams[0]))
    ]
    return Slate([sorted(place, key=lambda own: (bool(own.problems), -own.score)) for place in places])


def _compounds(text: str) -> set[tuple[str, str]]:
    """The pairs of words that say something, and stand side by side."""
    words = [stem(word) if specific(content_words(word)) else "" for word in tokens(text)]
    return {pair for pair in pairwise(words) if all(pair)}


def grams(text: str) -> Grams:
    words = [stem(word) for word in tokens(text) if word != "?"]
    return {*words, *pairwise(words)}


def overlap(a: set, b: set) -> float:
    return 2 * len(a & b) / max(1, len(a) + len(b))


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / max(1e-9, float(np.linalg.norm(a) * np.linalg.norm(b))))
