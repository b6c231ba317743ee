"""The ways to summarize several answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from summarizers.answers import scores
from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import stationary_distribution
from summarizers.answers.paragraph import grounded
from summarizers.answers.result import AnswersSummary
from summarizers.answers.source import CHECKING
from summarizers.methods import Method, Methods, Settings
from summarizers.mmr import marginal_relevance
from summarizers.selection import Length, extract

FIXED_LENGTH = Length(300, "words")
ADAPTIVE_LENGTH = Length(380, "words", enough=80, sure=None)
WRITTEN_LENGTH = Length(150, "words", enough=60)

Score = Callable[[AnswersCase, float], np.ndarray]
"""Takes a case and w."""


def extracted(case: AnswersCase, settings: Settings, values: np.ndarray, length: Length) -> AnswersSummary:
    """`length` holds unless the user set one."""
    length = settings.length or length
    return extract(
        AnswersSummary, settings.method, case.sentences, case.wordings, values, length, case.notices
    )


def condensed(case: AnswersCase, result: AnswersSummary) -> AnswersSummary:
    """The writing model's checked paragraph from the sentences that were chosen."""
    chosen = [index for index, sentence in enumerate(result.sentences) if sentence.selected]
    statements = grounded(case.draft(chosen), case.sentences, chosen)
    cited = {(span.document, span.start) for statement in statements for span in statement.sources}
    sentences = tuple(
        replace(s, selected=False, reason="Left: by the writing model")
        if s.selected and (s.document, s.start) not in cited
        else s
        for s in result.sentences
    )
    return replace(result, statements=statements, sentences=sentences)


@dataclass(frozen=True)
class _Best:
    """Takes the sentences that score best."""

    score: Score
    length: Length = FIXED_LENGTH

    def __call__(self, case: AnswersCase, settings: Settings) -> AnswersSummary:
        return extracted(case, settings, self.score(case, settings.w), self.length)


def _written(case: AnswersCase, settings: Settings) -> AnswersSummary:
    return condensed(case, _Best(scores.stack, WRITTEN_LENGTH)(case, settings))


def _markov(case: AnswersCase, w: float) -> np.ndarray:
    return stationary_distribution(case.word_similarity, case.local, w)


def _markov_embedding(case: AnswersCase, w: float) -> np.ndarray:
    return stationary_distribution(case.embedding_similarity, case.local, w)


def _mmr(case: AnswersCase, w: float) -> np.ndarray:
    return marginal_relevance(case.question_similarity, case.embedding_similarity)


def _alone(estimator: str) -> _Best:
    return _Best(lambda case, w: case.estimate(estimator))


METHODS = Methods[AnswersCase, AnswersSummary](
    {
        "stack": Method("Stack", _Best(scores.stack, ADAPTIVE_LENGTH)),
        "written": Method("Written paragraph", _written, slow=True),
        "ensemble": Method("The paper's ensemble", _Best(scores.ensemble), slow=True),
        "markov": Method("Markov chain, TF-ISF", _Best(_markov)),
        "markov-embedding": Method("Markov chain, embeddings", _Best(_markov_embedding)),
        "local": Method("Local relevance only", _alone("local")),
        "reverse": Method("Reversed input", _alone("reverse"), slow=True),
        "context": Method("With context", _alone("context")),
        "roberta": Method("RoBERTa", _alone("roberta"), slow=True),
        "mmr": Method("MMR baseline", _Best(_mmr)),
        "lead": Method("Lead baseline", _Best(scores.lead)),
    },
    CHECKING,
)
