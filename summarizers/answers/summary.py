"""From a question and its answers to a summary."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from summarizers.answers.analysis import Analysis, analyze
from summarizers.answers.methods import METHODS, PAPER_W
from summarizers.answers.paragraph import grounded
from summarizers.errors import InputError
from summarizers.results import Progress, Summary, no_progress
from summarizers.selection import Length, extract, length_from

DEFAULT_METHOD = "stack"
MIN_W = 0.01


@dataclass(frozen=True)
class Settings:
    method: str = DEFAULT_METHOD
    length: Length | None = None
    w: float = PAPER_W

    def __post_init__(self) -> None:
        if not isinstance(self.method, str) or self.method not in METHODS:
            raise InputError(f"Unknown method. Choose one of: {', '.join(METHODS)}.")
        if not isinstance(self.w, int | float) or not MIN_W <= self.w <= 1:
            raise InputError(f"w must be a number from {MIN_W} to 1.")


def summarize_answers(
    question: str,
    answers: Sequence[str],
    *,
    method: str = DEFAULT_METHOD,
    sentences: int | None = None,
    words: int | None = None,
    w: float = PAPER_W,
    progress: Progress = no_progress,
) -> Summary:
    """Summarizes several answers to a question in their own sentences.

    Give the length in `sentences` or in `words`, or leave it to the method. `w` weighs relevance against
    agreement between sentences. Raises `InputError` for unusable input and `ModelError` for a missing model.
    """
    settings = Settings(method, length_from(sentences, words), w)
    return summarize(analyze(question, answers, progress), settings)


def summarize(case: Analysis, settings: Settings) -> Summary:
    return summarize_scores(case, settings, METHODS[settings.method].score(case, settings.w))


def summarize_scores(case: Analysis, settings: Settings, scores: np.ndarray) -> Summary:
    length = settings.length or METHODS[settings.method].length
    result = extract(settings.method, case.sentences, case.wordings, scores, length)
    if settings.method != "written":
        return result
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
