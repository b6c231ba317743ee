"""The ways to score the sentences of several answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizers.answers.analysis import Analysis
from summarizers.answers.chain import stationary_distribution

MMR_RELEVANCE_WEIGHT = 0.7


@dataclass(frozen=True)
class Method:
    """`score` takes a case and w. `similarity` gives the chain's graph, for the methods that have one."""

    title: str
    score: Callable[[Analysis, float], np.ndarray]
    similarity: Callable[[Analysis], np.ndarray] | None = None


def _chain(title: str, similarity: Callable[[Analysis], np.ndarray]) -> Method:
    return Method(title, lambda case, w: stationary_distribution(similarity(case), case.local, w), similarity)


def _lead(case: Analysis, w: float) -> np.ndarray:
    """Every answer's first sentence, then every answer's second, and so on."""
    seen: Counter[int] = Counter()
    scores = []
    for sentence in case.sentences:
        seen[sentence.document] += 1
        scores.append(1 / seen[sentence.document])
    return np.array(scores)


def marginal_relevance(relevance: np.ndarray, similarity: np.ndarray) -> np.ndarray:
    """Each sentence's MMR value at its turn. The values never rise, so sorting by them repeats the order."""
    scores = np.zeros(len(relevance))
    redundancy = np.zeros(len(relevance))
    waiting = np.ones(len(relevance), dtype=bool)
    while waiting.any():
        marginal = MMR_RELEVANCE_WEIGHT * relevance - (1 - MMR_RELEVANCE_WEIGHT) * redundancy
        best = int(np.where(waiting, marginal, -np.inf).argmax())
        scores[best], waiting[best] = marginal[best], False
        redundancy = np.maximum(redundancy, similarity[best])
    return scores


METHODS = {
    "markov": _chain("Markov chain, TF-ISF", lambda case: case.word_similarity),
    "markov-embedding": _chain("Markov chain, embeddings", lambda case: case.embedding_similarity),
    "local": Method("Local relevance only", lambda case, w: case.local),
    "mmr": Method(
        "MMR baseline",
        lambda case, w: marginal_relevance(case.question_similarity, case.embedding_similarity),
    ),
    "lead": Method("Lead baseline", _lead),
}
