"""From a question and its answers to a summary."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.answers.analysis import Analysis, analyze
from summarizers.answers.methods import METHODS
from summarizers.errors import InputError
from summarizers.results import Progress, Summary, no_progress
from summarizers.selection import Length, extract, length_from

DEFAULT_METHOD = "markov"
DEFAULT_LENGTH = Length(300, "words")
DEFAULT_W = 0.99
MIN_W = 0.01


@dataclass(frozen=True)
class Settings:
    method: str = DEFAULT_METHOD
    length: Length = DEFAULT_LENGTH
    w: float = DEFAULT_W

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
    w: float = DEFAULT_W,
    progress: Progress = no_progress,
) -> Summary:
    """Summarizes several answers to a question in their own sentences.

    Give the length in `sentences` or in `words`. `w` is the weight of relevance to the question against
    agreement between sentences. Raises `InputError` for unusable input and `ModelError` for a missing model.
    """
    settings = Settings(method, length_from(sentences, words) or DEFAULT_LENGTH, w)
    return summarize(analyze(question, answers, progress), settings)


def summarize(case: Analysis, settings: Settings) -> Summary:
    scores = METHODS[settings.method].score(case, settings.w)
    return extract(settings.method, case.sentences, case.wordings, scores, settings.length)
