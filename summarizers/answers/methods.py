"""The ways to score the sentences of several answers."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from summarizers.answers.analysis import Analysis
from summarizers.answers.chain import stationary_distribution
from summarizers.answers.estimators import ESTIMATORS
from summarizers.answers.stack import Stack, read_combiners
from summarizers.mmr import marginal_relevance
from summarizers.models.loading import WEIGHTS, Role, load_with
from summarizers.selection import Length

PAPER_W = 0.99
COMBINERS = Role("stack", "MEDBRIEF_ANSWERS_STACK", str(WEIGHTS / "answers-stack"))
FIXED_LENGTH = Length(300, "words")
ADAPTIVE_LENGTH = Length(380, "words", enough=80, sure=None)


@dataclass(frozen=True)
class Method:
    """`score` takes a case and w. `similarity` gives the chain's graph, for the methods that have one.

    `length` holds unless the user sets one. A method is `slow` if it needs a large model or several.
    """

    title: str
    score: Callable[[Analysis, float], np.ndarray]
    similarity: Callable[[Analysis], np.ndarray] | None = None
    length: Length = FIXED_LENGTH
    slow: bool = False


def reranked(local: np.ndarray, similarity: np.ndarray, w: float) -> np.ndarray:
    """The stationary distribution, scaled back so that scores still read as probabilities."""
    return stationary_distribution(similarity, local, w) * local.sum()


def members(case: Analysis, w: float = PAPER_W) -> dict[str, np.ndarray]:
    """What each member of the ensemble gives each sentence."""
    estimates = {name: case.estimate(name) for name in ESTIMATORS}
    return estimates | {"markov": reranked(case.local, case.word_similarity, w)}


def blend(scores: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    return np.average([scores[name] for name in weights], axis=0, weights=list(weights.values()))


def stacked(case: Analysis) -> np.ndarray:
    stack, _ = load_with(_combiners, COMBINERS)
    return stack.probabilities(case.features)


def _combiners(folder: str) -> tuple[Stack, dict[str, float]]:
    return read_combiners(Path(folder))


def _chain(title: str, similarity: Callable[[Analysis], np.ndarray]) -> Method:
    return Method(title, lambda case, w: stationary_distribution(similarity(case), case.local, w), similarity)


def _alone(title: str, name: str) -> Method:
    return Method(title, lambda case, w: case.estimate(name), slow=name not in ("local", "context"))


def _lead(case: Analysis, w: float) -> np.ndarray:
    """Every answer's first sentence, then every answer's second, and so on."""
    seen: Counter[int] = Counter()
    scores = []
    for sentence in case.sentences:
        seen[sentence.document] += 1
        scores.append(1 / seen[sentence.document])
    return np.array(scores)


def _stack(case: Analysis, w: float) -> np.ndarray:
    return reranked(stacked(case), case.word_similarity, w)


METHODS = {
    "stack": Method("Stack", _stack, length=ADAPTIVE_LENGTH),
    "written": Method("Written paragraph", _stack, length=Length(150, "words", enough=60), slow=True),
    "ensemble": Method(
        "The paper's ensemble",
        lambda case, w: blend(members(case, w), load_with(_combiners, COMBINERS)[1]),
        slow=True,
    ),
    "markov": _chain("Markov chain, TF-ISF", lambda case: case.word_similarity),
    "markov-embedding": _chain("Markov chain, embeddings", lambda case: case.embedding_similarity),
    "local": _alone("Local relevance only", "local"),
    "reverse": _alone("Reversed input", "reverse"),
    "context": _alone("With context", "context"),
    "roberta": _alone("RoBERTa", "roberta"),
    "mmr": Method(
        "MMR baseline",
        lambda case, w: marginal_relevance(case.question_similarity, case.embedding_similarity),
    ),
    "lead": Method("Lead baseline", _lead),
}
