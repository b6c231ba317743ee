"""The ways to summarize several answers."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from summarizers.answers import scores
from summarizers.answers.case import AnswersCase
from summarizers.answers.chain import stationary_distribution
from summarizers.answers.explanation import Workings, explain_baseline, explain_composed
from summarizers.answers.paragraph import grounded, verdicts
from summarizers.answers.result import AnswersExplanation, AnswersSummary
from summarizers.answers.source import CHECKING
from summarizers.composing.reply import excerpts, reply
from summarizers.methods import Method, Methods, Settings, with_statements
from summarizers.mmr import marginal_relevance
from summarizers.selection import Length, extract

FIXED_LENGTH = Length(300, "words")
ADAPTIVE_LENGTH = Length(420, "words", enough=80, sure=None)
WRITTEN_LENGTH = Length(150, "words", enough=60)

Score = Callable[[AnswersCase, float], np.ndarray]
"""Takes a case and w."""

Tell = Callable[[AnswersCase, float], Workings]
"""Takes the same, and is called only for an explanation."""


def composed(case: AnswersCase, settings: Settings, values: np.ndarray, length: Length) -> AnswersSummary:
    """`length` holds unless the user set one."""
    result = reply(AnswersSummary, case, values, settings, length, case.conflicts)
    return replace(result, conflicts=tuple(excerpts(case.text, sides) for sides in case.conflicts))


def condensed(case: AnswersCase, result: AnswersSummary) -> AnswersSummary:
    """The writing model may shorten or drop a plain statement. All others stay word for word."""
    chosen = [index for index, sentence in enumerate(result.sentences) if sentence.selected]
    sides = {side for pair in case.conflicts for side in pair}
    needed = {member for index in chosen for member in case.text.unit(index) if member != index}
    first = {span for statement in result.short_answer for span in statement.sources}
    plain = {
        case.sentences[index].span
        for index in set(chosen) - sides - needed
        if case.text.unit(index) == [index] and not case.text.is_caution(index)
    } - first
    if not plain:
        return result
    draft = case.draft(chosen)
    written = {own.sources: own for own in grounded(draft, case.sentences, chosen)}
    statements = [
        written[own.sources] if own.sources[-1] in plain else own
        for own in result.statements
        if own.sources[-1] not in plain or own.sources in written
    ]
    if result.explanation:
        candidates = verdicts(draft, case.texts, chosen, statements)
        result = replace(result, explanation=replace(result.explanation, candidates=candidates))
    return with_statements(result, statements, by="the writing model")


@dataclass(frozen=True)
class _Best:
    """Builds a safe answer on the sentences that score best."""

    score: Score
    tell: Tell
    length: Length = FIXED_LENGTH

    def __call__(self, case: AnswersCase, settings: Settings) -> AnswersSummary:
        result = composed(case, settings, self.score(case, settings.w), self.length)
        if not settings.explain:
            return result
        return replace(result, explanation=explain_composed(case, self.tell(case, settings.w), settings.w))


@dataclass(frozen=True)
class _Baseline:
    """Takes the sentences that score best, and nothing else."""

    score: Score
    tell: Tell = lambda case, w: Workings()

    def __call__(self, case: AnswersCase, settings: Settings) -> AnswersSummary:
        values, length = self.score(case, settings.w), settings.length or FIXED_LENGTH
        result = extract(
            AnswersSummary, settings.method, case.sentences, case.wordings, values, length, case.notices
        )
        if not settings.explain:
            return result
        return replace(result, explanation=explain_baseline(case, self.tell(case, settings.w), values))


def _written(case: AnswersCase, settings: Settings) -> AnswersSummary:
    return condensed(case, _Best(scores.stack, _of_stack, WRITTEN_LENGTH)(case, settings))


def _markov(case: AnswersCase, w: float) -> np.ndarray:
    return stationary_distribution(case.word_similarity, case.local, w)


def _markov_embedding(case: AnswersCase, w: float) -> np.ndarray:
    return stationary_distribution(case.embedding_similarity, case.local, w)


def _mmr(case: AnswersCase, w: float) -> np.ndarray:
    return marginal_relevance(case.question_similarity, case.embedding_similarity)


def _alone(estimator: str) -> _Best:
    return _Best(lambda case, w: case.estimate(estimator), lambda case, w: Workings())


def _of_stack(case: AnswersCase, w: float) -> Workings:
    return Workings({"context": case.estimate("context"), "stack": scores.stacked(case)}, "tf-isf", "stack")


def _of_ensemble(case: AnswersCase, w: float) -> Workings:
    others = {name: values for name, values in scores.members(case, w).items() if name != "local"}
    return Workings(others, "tf-isf", "local")


def _of_markov(case: AnswersCase, w: float) -> Workings:
    return Workings({}, "tf-isf", "local")


def _of_markov_embedding(case: AnswersCase, w: float) -> Workings:
    return Workings({}, "embeddings", "local")


def _of_mmr(case: AnswersCase, w: float) -> Workings:
    return Workings({"question similarity": case.question_similarity}, "embeddings")


METHODS = Methods[AnswersCase, AnswersSummary](
    {
        "stack": Method("Stack", _Best(scores.stack, _of_stack, ADAPTIVE_LENGTH)),
        "written": Method("Written paragraph", _written, slow=True),
        "ensemble": Method("The paper's ensemble", _Best(scores.ensemble, _of_ensemble), slow=True),
        "markov": Method("Markov chain, TF-ISF", _Best(_markov, _of_markov)),
        "markov-embedding": Method(
            "Markov chain, embeddings", _Best(_markov_embedding, _of_markov_embedding)
        ),
        "local": Method("Local relevance only", _alone("local")),
        "reverse": Method("Reversed input", _alone("reverse"), slow=True),
        "context": Method("With context", _alone("context")),
        "roberta": Method("RoBERTa", _alone("roberta"), slow=True),
        "mmr": Method("MMR baseline", _Baseline(_mmr, _of_mmr)),
        "lead": Method("Lead baseline", _Baseline(scores.lead)),
    },
    CHECKING,
    lambda case, result: AnswersExplanation(),
)
