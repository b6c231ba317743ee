"""A message as the check and the server read it."""

from collections.abc import Sequence
from dataclasses import replace

from summarizers.grounding.claims import Said
from summarizers.grounding.correction import Corrected
from summarizers.grounding.source import Critical, Evidence
from summarizers.methods import Checking, with_statements
from summarizers.question.drafts import QuestionCase
from summarizers.question.reading import MessageLine
from summarizers.question.result import SIGN_NOTICE, QuestionSummary


def evidence_of(lines: Sequence[MessageLine]) -> Evidence:
    """Older mail counts: "yes, please" accepts the drug that only the nurse named."""
    return Evidence([Said(0, line.start, line.end, line.text) for line in lines])


def source_of(case: QuestionCase) -> Evidence:
    signs = [Critical("A danger sign", (line.span,)) for line in case.message.dangers]
    return replace(evidence_of(case.message.lines), critical=signs)


def _shown(case: QuestionCase) -> str:
    return case.message.layout.text


def _restated(case: QuestionCase, default: QuestionSummary, written: Sequence[Corrected]) -> QuestionSummary:
    """The card shows the danger signs already, so none is added to the asks."""
    asks = [own.statement for own in written if own.origin != "added"]
    if not asks:
        return default
    signs = tuple(notice for notice in default.notices if notice.startswith(SIGN_NOTICE))
    return replace(with_statements(default, asks), notices=signs, corrections=(), candidates=())


CHECKING = Checking[QuestionCase, QuestionSummary](
    source_of, "question", _shown, _restated, writer_policy="question"
)
