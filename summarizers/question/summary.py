"""From a patient's message to the question in it."""

from summarizers.question.drafts import QuestionCase
from summarizers.question.methods import METHODS
from summarizers.question.reading import read_message
from summarizers.question.result import QuestionSummary
from summarizers.results import Progress, no_progress


def summarize_question(
    message: str, *, method: str = METHODS.default, draft: str | None = None, progress: Progress = no_progress
) -> QuestionSummary:
    """Condenses a patient's message to the question that it asks.

    Raises `InputError` for unusable input and `ModelError` for a missing model.
    """
    settings = METHODS.settings(method)
    return METHODS.run(read_case(message, progress), settings, draft)


def read_case(message: str, progress: Progress = no_progress) -> QuestionCase:
    return QuestionCase(read_message(message, progress), progress)
