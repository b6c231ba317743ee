"""The ways to score the sentences of several answers."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizers.answers.analysis import Analysis
from summarizers.answers.chain import stationary_distribution
from summarizers.mmr import marginal_relevance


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
