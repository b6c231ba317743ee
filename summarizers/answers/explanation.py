"""The numbers behind a summary of several answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import normalized, stationary_distribution
from summarizers.answers.result import AnswersExplanation, Chain
from summarizers.composing.explanation import between_best, explain_reply
from summarizers.results import as_series


@dataclass(frozen=True)
class Workings:
    """What a method's scores came from: other `scores`, and a graph of `links`.

    A chain walks the graph if there is a `start`, which names its scores: "local", or one of `scores`.
    """

    scores: Mapping[str, np.ndarray] = field(default_factory=dict)
    links: Literal["tf-isf", "embeddings"] | None = None
    start: str | None = None


def explain_composed(case: AnswersCase, workings: Workings, w: float) -> AnswersExplanation:
    explanation = explain_reply(AnswersExplanation, case, workings.scores)
    if workings.start is None:
        return explanation
    start = {"local": case.local, **workings.scores}[workings.start]
    return replace(
        _with_graph(explanation, case, workings, start),
        stationary=tuple(stationary_distribution(_similarity(case, workings), start, w).tolist()),
        chain=Chain(workings.start, tuple(normalized(start).tolist()), w),
    )


def explain_baseline(case: AnswersCase, workings: Workings, scores: np.ndarray) -> AnswersExplanation:
    explanation = AnswersExplanation(texts=tuple(case.texts), scores=as_series(workings.scores))
    return _with_graph(explanation, case, workings, scores) if workings.links else explanation


def _similarity(case: AnswersCase, workings: Workings) -> np.ndarray:
    return case.embedding_similarity if workings.links == "embeddings" else case.word_similarity


def _with_graph(
    explanation: AnswersExplanation, case: AnswersCase, workings: Workings, scores: np.ndarray
) -> AnswersExplanation:
    matrix, sentences = between_best(_similarity(case, workings), scores)
    return replace(explanation, similarity=matrix, similarity_by=workings.links, matrix_sentences=sentences)
