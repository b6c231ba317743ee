"""A case as the check and the server read it."""

from summarizers.answers.case import AnswersCase
from summarizers.answers.result import AnswersSummary
from summarizers.composing.critical import critical_of, restated
from summarizers.grounding.source import Evidence, said_of
from summarizers.methods import Checking


def source_of(case: AnswersCase) -> Evidence:
    critical = list(critical_of(case.cautions, case.conflicts))
    return Evidence(said_of(case.sentences), len(case.answers), critical, case.question)


def _shown(case: AnswersCase) -> str:
    return "\n\n".join(
        [f"Question: {case.question}", *(f"Answer: {text}" for text in case.answers if text.strip())]
    )


CHECKING = Checking[AnswersCase, AnswersSummary](source_of, "answers", _shown, restated)
