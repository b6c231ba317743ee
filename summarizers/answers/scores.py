"""What each estimator and combiner gives the sentences of several answers."""

from collections import Counter
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import stationary_distribution
from summarizers.answers.estimators import ESTIMATORS
from summarizers.answers.stack import Stack, read_combiners
from summarizers.methods import PAPER_W
from summarizers.models.loading import load_with
from summarizers.models.roles import WEIGHTS, Role
from summarizers.models.usage import keep

COMBINERS = Role("stack", "MEDBRIEF_ANSWERS_STACK", str(WEIGHTS / "answers-stack"))


def reranked(local: np.ndarray, similarity: np.ndarray, w: float) -> np.ndarray:
    """The stationary distribution, scaled back so that scores still read as probabilities."""
    return stationary_distribution(similarity, local, w) * local.sum()


def members(case: AnswersCase, w: float = PAPER_W) -> dict[str, np.ndarray]:
    """What each member of the ensemble gives each sentence."""
    estimates = {name: case.estimate(name) for name in ESTIMATORS}
    return estimates | {"markov": reranked(case.local, case.word_similarity, w)}


def blend(scores: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    return np.average([scores[name] for name in weights], axis=0, weights=list(weights.values()))


def stacked(case: AnswersCase) -> np.ndarray:
    return keep(
        case.estimates, "stack", lambda: load_with(_combiners, COMBINERS)[0].probabilities(case.features)
    )


def _combiners(folder: str) -> tuple[Stack, dict[str, float]]:
    return read_combiners(Path(folder))


def lead(case: AnswersCase, w: float) -> np.ndarray:
    """Every answer's first sentence, then every answer's second, and so on."""
    seen: Counter[int] = Counter()
    scores = []
    for sentence in case.sentences:
        seen[sentence.document] += 1
        scores.append(1 / seen[sentence.document])
    return np.array(scores)


def ensemble(case: AnswersCase, w: float) -> np.ndarray:
    return blend(members(case, w), load_with(_combiners, COMBINERS)[1])


def stack(case: AnswersCase, w: float) -> np.ndarray:
    return reranked(stacked(case), case.word_similarity, w)
