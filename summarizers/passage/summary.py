"""From a question and one long passage to the sentences that answer it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from summarizers.errors import InputError
from summarizers.mmr import marginal_relevance
from summarizers.passage.analysis import EXTENDED, PAPER, Analysis, analyze
from summarizers.results import Progress, Summary, no_progress
from summarizers.selection import Length, extract, length_from

DEFAULT_METHOD = "hscm-plus"
# The authors stop adding sentences once past 30 words. We go on only for those that the model is sure of.
DEFAULT_LENGTH = Length(100, "words", enough=30)


@dataclass(frozen=True)
class Method:
    """`length` holds unless the user sets one."""

    title: str
    score: Callable[[Analysis], np.ndarray]
    length: Length = DEFAULT_LENGTH


def _mmr(case: Analysis) -> np.ndarray:
    question, sentences = case.embeddings[0], case.embeddings[1:]
    return marginal_relevance(sentences @ question, sentences @ sentences.T)


# These scores aren't the chance of being in a summary, so none of them is ever sure.
BASELINE_LENGTH = Length(100, "words", enough=30, sure=np.inf)
METHODS = {
    "hscm-plus": Method(
        "HSCM, extended", lambda case: case.reading(EXTENDED).scores, Length(100, "words", enough=0)
    ),
    "hscm": Method("HSCM, as published", lambda case: case.reading(PAPER).probabilities),
    "cross-encoder": Method("Cross-encoder", lambda case: case.relevance, BASELINE_LENGTH),
    "mmr": Method("MMR baseline", _mmr, BASELINE_LENGTH),
    "lead": Method(
        "Lead-3 baseline", lambda case: 1 / np.arange(1, len(case.texts) + 1), Length(3, "sentences")
    ),
}


def summarize_passage(
    question: str,
    passage: str,
    *,
    method: str = DEFAULT_METHOD,
    sentences: int | None = None,
    words: int | None = None,
    progress: Progress = no_progress,
) -> Summary:
    """Picks the sentences of a passage that answer a question.

    Give the length in `sentences` or in `words`, or leave it to the model, which takes at most 100 words.
    Raises `InputError` for unusable input and `ModelError` for a missing model.
    """
    if not isinstance(method, str) or method not in METHODS:
        raise InputError(f"Unknown method. Choose one of: {', '.join(METHODS)}.")
    length = length_from(sentences, words)
    return summarize(analyze(question, passage, progress), method, length)


def summarize(case: Analysis, method: str = DEFAULT_METHOD, length: Length | None = None) -> Summary:
    scorer = METHODS[method]
    return extract(method, case.sentences, case.wordings, scorer.score(case), length or scorer.length)
