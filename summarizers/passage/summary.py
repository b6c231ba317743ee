"""From a question and one long passage to the sentences that answer it."""

from summarizers.passage.case import read_case
from summarizers.passage.methods import METHODS
from summarizers.passage.result import PassageSummary
from summarizers.results import Progress, no_progress
from summarizers.selection import length_from


def summarize_passage(
    question: str,
    passage: str,
    *,
    method: str = METHODS.default,
    sentences: int | None = None,
    words: int | None = None,
    draft: str | None = None,
    explain: bool = False,
    progress: Progress = no_progress,
) -> PassageSummary:
    """Picks the sentences of a passage that answer a question.

    Give the length in `sentences` or in `words`, or leave it to the model, which takes at most 100 words.
    `explain` adds the scores and the attention behind the answer. Raises `InputError` for unusable input
    and `ModelError` for a missing model.
    """
    settings = METHODS.settings(method, length_from(sentences, words), explain=explain)
    return METHODS.run(read_case(question, passage, progress), settings, draft)
