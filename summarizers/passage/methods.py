"""The ways to pick the sentences of one long answer."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from summarizers.composing.reply import reply
from summarizers.methods import Method, Methods, Settings
from summarizers.mmr import marginal_relevance
from summarizers.models.roles import WEIGHTS, Role
from summarizers.models.usage import keep
from summarizers.passage.case import PassageCase
from summarizers.passage.result import PassageExplanation, PassageSummary
from summarizers.passage.source import CHECKING
from summarizers.results import as_series
from summarizers.selection import Length, extract

PAPER = Role("HSCM model", "MEDBRIEF_HSCM", str(WEIGHTS / "hscm"))
EXTENDED = Role("extended HSCM model", "MEDBRIEF_HSCM_PLUS", str(WEIGHTS / "hscm-plus"))

# The authors stop adding sentences once past 30 words. We go on only for those that the model is sure of.
PAPER_LENGTH = Length(100, "words", enough=30)
EXTENDED_LENGTH = Length(100, "words", enough=0)
# These scores aren't the chance of being in a summary, so none of them is ever sure.
BASELINE_LENGTH = Length(100, "words", enough=30, sure=np.inf)


@dataclass(frozen=True)
class _Composed:
    """Builds a safe answer on an HSCM's scores. `length` holds unless the user sets one."""

    role: Role
    length: Length

    def __call__(self, case: PassageCase, settings: Settings) -> PassageSummary:
        from summarizers.passage.explanation import explain_reading  # both import torch
        from summarizers.passage.reading import reading

        read = reading(case, self.role)
        result = reply(PassageSummary, case, read.scores, settings, self.length)
        if not settings.explain:
            return result
        explanation = keep(case.explanations, self.role, lambda: explain_reading(case, read))
        return replace(result, explanation=explanation)


@dataclass(frozen=True)
class _Highest:
    """A baseline: takes the sentences that score highest, and nothing else."""

    score: Callable[[PassageCase], np.ndarray]
    length: Length
    explain: Callable[[PassageCase], PassageExplanation] = lambda case: PassageExplanation()

    def __call__(self, case: PassageCase, settings: Settings) -> PassageSummary:
        scores, length = self.score(case), settings.length or self.length
        result = extract(
            PassageSummary, settings.method, case.sentences, case.wordings, scores, length, case.notices
        )
        if not settings.explain:
            return result
        return replace(result, explanation=replace(self.explain(case), texts=tuple(case.texts)))


def _question_similarity(case: PassageCase) -> np.ndarray:
    return case.embeddings[1:] @ case.embeddings[0]


def _mmr(case: PassageCase) -> np.ndarray:
    return marginal_relevance(_question_similarity(case), case.embeddings[1:] @ case.embeddings[1:].T)


def _of_mmr(case: PassageCase) -> PassageExplanation:
    return PassageExplanation(scores=as_series({"question similarity": _question_similarity(case)}))


def _of_cross_encoder(case: PassageCase) -> PassageExplanation:
    return PassageExplanation(local=tuple(case.relevance.tolist()))


def _lead(case: PassageCase) -> np.ndarray:
    return 1 / np.arange(1, len(case.texts) + 1)


METHODS = Methods[PassageCase, PassageSummary](
    {
        "hscm-plus": Method("HSCM, extended", _Composed(EXTENDED, EXTENDED_LENGTH)),
        "hscm": Method("HSCM, as published", _Composed(PAPER, PAPER_LENGTH)),
        "cross-encoder": Method(
            "Cross-encoder", _Highest(lambda c: c.relevance, BASELINE_LENGTH, _of_cross_encoder)
        ),
        "mmr": Method("MMR baseline", _Highest(_mmr, BASELINE_LENGTH, _of_mmr)),
        "lead": Method("Lead-3 baseline", _Highest(_lead, Length(3, "sentences"))),
    },
    CHECKING,
    lambda case, result: PassageExplanation(),
)
