"""Maximal marginal relevance, the baseline that trades relevance against repetition."""

import numpy as np

MMR_RELEVANCE_WEIGHT = 0.7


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
