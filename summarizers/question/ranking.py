"""Reranks the candidates by focus, type, support in the message and agreement with each other."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from summarizers.models.encoders import label_probabilities
from summarizers.question.checking import QuestionCheck
from summarizers.question.drafts import CONDITIONED, TYPE, QuestionCase
from summarizers.question.result import Ranked
from summarizers.question.spelling import as_typed
from summarizers.question.splicing import Seams
from summarizers.text.words import stem, tokens, topic_stems

_WEIGHTS = {"consensus": 1.0, "focus": 0.3, "type": 0.2, "support": 0.5}
_FIRST_BEAM, _NEW_TERM = 0.3, 0.4
_MOST_STRAIN = 4.0
_SPLICED = "It is pieced together from words that stand apart in the message."
_MISREAD = "The writer's likeliest wording of this ask failed the check."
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
    message, written = case.message, case.beams(CONDITIONED)
    beams, best = [_AFTER_QUESTION.split(own.text) for own in written], written[0].log_probability
    doubts: dict[str, float] = {}
    for beam, own in zip(beams, written, strict=True):
        doubts = dict.fromkeys(beam, max(0, best - own.log_probability)) | doubts
    checked = list(map(QuestionCheck(message).check, doubts))
    types = label_probabilities(TYPE, [result.text for result in checked], case.progress)
    focus, asked = set(topic_stems(case.focus)), grams(" ".join(line.text for line in message.asks))
    whole, others = grams(message.core_text), [list(map(grams, beam)) for beam in beams]
    ranked, seams = {}, Seams(message, focus)
    for (text, doubt), result, own_types in zip(doubts.items(), checked, types, strict=True):
        wording, typed = grams(text), as_typed(result.text, result.corrections)
        measures = {
            "consensus": float(np.mean([max(overlap(wording, other) for other in beam) for beam in others])),
            "focus": len(focus & set(topic_stems(typed))) / max(1, len(focus)),
            "type": _cosine(own_types, case.type_probabilities),
            "support": (overlap(wording, asked) + overlap(wording, whole)) / 2,
        }
        score = sum(_WEIGHTS[name] * value for name, value in measures.items())
        score += _FIRST_BEAM * (text in beams[0]) - _NEW_TERM * seams.coins_a_term(typed)
        strain = seams.strain(typed, agreement=measures["consensus"], doubt=doubt)
        is_spliced = strain > _MOST_STRAIN or seams.moves_a_number(typed)
        problems = (*result.problems, *[_SPLICED] * is_spliced)
        ranked[text] = Ranked(
            result.text, score, **measures, problems=problems, corrections=result.corrections
        )
    # The best beam says how many asks there are.
    places = [
        list({ranked[beam[place]]: 0 for beam in beams if place < len(beam)})
        for place in range(len(beams[0]))
    ]
    return Slate([_best_first(place, {ranked[text] for text in beams[0]}) for place in places])


def _best_first(place: list[Ranked], likeliest: set[Ranked]) -> list[Ranked]:
    """If the writer's first wording fails, it has misread the ask, and the others pass mostly by chance."""
    if place[0].problems:
        place = [
            own if own.problems or own in likeliest else replace(own, problems=(_MISREAD,)) for own in place
        ]
    return sorted(place, key=lambda own: (bool(own.problems), -own.score))


def grams(text: str) -> Grams:
    words = [stem(word) for word in tokens(text) if word != "?"]
    return {*words, *pairwise(words)}


def overlap(a: set, b: set) -> float:
    return 2 * len(a & b) / max(1, len(a) + len(b))


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / max(1e-9, float(np.linalg.norm(a) * np.linalg.norm(b))))
