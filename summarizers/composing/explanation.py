"""What the explanations of both answer tasks share."""

from collections.abc import Mapping
from typing import TypeVar

import numpy as np

from summarizers.composing import purposes
from summarizers.composing.case import AskedCase
from summarizers.composing.result import MATRIX_SENTENCES, ReplyExplanation
from summarizers.results import Matrix, as_series
from summarizers.selection import heaviest

Explained = TypeVar("Explained", bound=ReplyExplanation)

_ROLES = {
    purposes.REMEDY: "remedy",
    purposes.CARE: "advice",
    purposes.LIMIT: "limit",
    purposes.WARNING: "warning",
    purposes.HELP: "call for help",
    purposes.FACT: "fact",
    purposes.CHATTER: "chatter",
    purposes.BELIEF: "belief",
    purposes.BACKGROUND: "background",
    purposes.METHOD: "method",
    purposes.RESULT: "result",
    purposes.CONCLUSION: "conclusion",
}


def explain_reply(kind: type[Explained], case: AskedCase, scores: Mapping[str, np.ndarray]) -> Explained:
    """What every composed answer rests on, and the method's own `scores`."""
    text, indexes = case.text, range(len(case.texts))
    chances = {role: [text.chance(index, label) for index in indexes] for label, role in _ROLES.items()}
    return kind(
        texts=tuple(case.texts),
        local=tuple(case.relevance.tolist()),
        scores=as_series({**scores, "directness": case.inquiry.directness}),
        roles=tuple(
            "heading"
            if text.places[index].is_heading
            else max(chances, key=lambda role: chances[role][index])
            for index in indexes
        ),
        role_chances=as_series(chances),
    )


def between_best(matrix: np.ndarray, scores: np.ndarray) -> tuple[Matrix, tuple[int, ...]]:
    """A matrix over sentences, cut down to those that score best, and which those are."""
    best = heaviest(scores, MATRIX_SENTENCES)
    return as_matrix(matrix[np.ix_(best, best)]), tuple(best)


def as_matrix(values: np.ndarray) -> Matrix:
    return tuple(map(tuple, values.tolist()))
