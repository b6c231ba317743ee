"""From a question and its answers to a summary."""

from collections.abc import Sequence

from summarizers.answers.case import read_case
from summarizers.answers.methods import METHODS
from summarizers.answers.result import AnswersSummary
from summarizers.methods import PAPER_W
from summarizers.results import Progress, no_progress
from summarizers.selection import length_from


def summarize_answers(
    question: str,
    answers: Sequence[str],
    *,
    method: str = METHODS.default,
    sentences: int | None = None,
    words: int | None = None,
    w: float = PAPER_W,
    draft: str | None = None,
    explain: bool = False,
    progress: Progress = no_progress,
) -> AnswersSummary:
    """Summarizes several answers to a question in their own sentences.

    Give the length in `sentences` or in `words`, or leave it to the method. `w` weighs relevance against
    agreement between sentences. `explain` adds the numbers behind the summary. Raises `InputError` for
    unusable input and `ModelError` for a missing model.
    """
    settings = METHODS.settings(method, length_from(sentences, words), w, explain)
    return METHODS.run(read_case(question, answers, progress), settings, draft)
