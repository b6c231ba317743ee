"""What the answers task returns."""

from dataclasses import dataclass
from typing import Literal

from summarizers.composing.result import Conflict, Reply, ReplyExplanation
from summarizers.results import Matrix


@dataclass(frozen=True)
class Chain:
    """The Markov chain starts from the scores named `starts_from`, which `start` scales to sum to one."""

    starts_from: str
    start: tuple[float, ...]
    w: float


@dataclass(frozen=True, kw_only=True)
class AnswersExplanation(ReplyExplanation):
    """`stationary` is where the `chain` settles on the graph of `similarity`, a matrix of cosines."""

    stationary: tuple[float, ...] | None = None
    chain: Chain | None = None
    similarity: Matrix | None = None
    similarity_by: Literal["tf-isf", "embeddings"] | None = None


@dataclass(frozen=True, kw_only=True)
class AnswersSummary(Reply):
    """A span's `document` indexes the answers as they were given.

    Each of the `conflicts` is two sentences, from two answers, that disagree about what was asked.
    """

    conflicts: tuple[Conflict, ...] = ()
    explanation: AnswersExplanation | None = None
