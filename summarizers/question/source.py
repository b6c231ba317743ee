"""A message as the check and the server read it."""

from summarizers.grounding.source import Source
from summarizers.methods import Checking
from summarizers.question.drafts import QuestionCase
from summarizers.question.result import QuestionSummary


def source_of(case: QuestionCase) -> Source:
    return Source.of([case.message.layout.supplied])


def _shown(case: QuestionCase) -> str:
    return case.message.layout.text


CHECKING = Checking[QuestionCase, QuestionSummary](source_of, "question", _shown)
