"""From a patient's message to the question in it."""

from summarizers.models.usage import recording
from summarizers.question.drafts import QuestionCase
from summarizers.question.methods import METHODS
from summarizers.question.reading import read_message
from summarizers.question.result import QuestionSummary
from summarizers.results import Progress, no_progress


def summarize_question(
    message: str,
    *,
    method: str = METHODS.default,
    draft: str | None = None,
    explain: bool = False,
    progress: Progress = no_progress,
) -> QuestionSummary:
    """Condenses a patient's message to the question that it asks.

    `explain` adds the models' probabilities and the check's verdicts. Raises `InputError` for unusable
    input and `ModelError` for a missing model.
    """
    settings = METHODS.settings(method, explain=explain)
    return METHODS.run(read_case(message, progress), settings, draft)


def read_case(message: str, progress: Progress = no_progress) -> QuestionCase:
    with recording() as used:
        read = read_message(message, progress)
    return QuestionCase(read, progress, read_by=frozenset(used))
