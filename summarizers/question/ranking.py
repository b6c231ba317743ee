"""Reranks the candidates by focus, type, support in the message and agreement with each other."""

from itertools import pairwise

import numpy as np

from summarizers.models.encoders import label_probabilities
from summarizers.question.checking import Checker
from summarizers.question.drafts import CONDITIONED, TYPE, QuestionCase
from summarizers.question.result import Ranked
from summarizers.text.rules import patterns
from summarizers.text.words import stem, tokens, topic_stems

_WEIGHTS = {"consensus": 1.0, "focus": 0.3, "type": 0.2, "support": 1.0}
_STOCK_PENALTY = 0.3


def rank(drafts: QuestionCase) -> list[Ranked]:
    """Best first, with those that fail the check last."""
    checker, beams = Checker(drafts.message, drafts.focus), drafts.beams(CONDITIONED)
    checked = list({result.text: result for result in (checker.check(beam.text) for beam in beams)}.values())
    types = label_probabilities(TYPE, [result.text for result in checked], drafts.progress)
    focus, asked = set(topic_stems(drafts.focus)), _grams(" ".join(line.text for line in drafts.message.asks))
    whole, others = _grams(drafts.message.core_text), [_grams(beam.text) for beam in beams]
    ranked = []
    for result, own_types in zip(checked, types, strict=True):
        grams = _grams(result.text)
        named = set(topic_stems(" ".join([result.text, *(fix.typed for fix in result.corrections)])))
        measures = {
            "consensus": float(np.mean([_overlap(grams, other) for other in others])),
            "focus": len(focus & named) / max(1, len(focus)),
            "type": _cosine(own_types, drafts.type_probabilities),
            "support": (_overlap(grams, asked) + _overlap(grams, whole)) / 2,
        }
        score = sum(_WEIGHTS[name] * value for name, value in measures.items())
        score -= _STOCK_PENALTY * bool(patterns(__package__, "messages")["stock"].match(result.text))
        ranked.append(
            Ranked(result.text, score, **measures, problems=result.problems, corrections=result.corrections)
        )
    return sorted(ranked, key=lambda candidate: (bool(candidate.problems), -candidate.score))


def _grams(text: str) -> set[str | tuple[str, str]]:
    words = [stem(word) for word in tokens(text) if word != "?"]
    return {*words, *pairwise(words)}


def _overlap(a: set, b: set) -> float:
    return 2 * len(a & b) / max(1, len(a) + len(b))


def _cosine(a: np.ndarray, b: np.ndarray) -> float:
    return float(a @ b / max(1e-9, float(np.linalg.norm(a) * np.linalg.norm(b))))
