"""A message as the check and the server read it."""

from summarizers.grounding.claims import Said
from summarizers.grounding.source import Evidence
from summarizers.methods import Checking
from summarizers.question.drafts import QuestionCase
from summarizers.question.result import QuestionSummary


def source_of(case: QuestionCase) -> Evidence:
    return Evidence([Said(0, line.start, line.end, line.text) for line in case.message.lines])


def _shown(case: QuestionCase) -> str:
    return case.message.layout.text


CHECKING = Checking[QuestionCase, QuestionSummary](source_of, "question", _shown)
