"""A passage as the check and the server read it."""

from summarizers.composing.critical import critical_of, restated
from summarizers.grounding.source import Evidence, said_of
from summarizers.methods import Checking
from summarizers.passage.case import PassageCase
from summarizers.passage.result import PassageSummary


def source_of(case: PassageCase) -> Evidence:
    return Evidence(
        said_of(case.sentences), critical=list(critical_of(case.cautions)), question=case.question
    )


def _shown(case: PassageCase) -> str:
    return f"Question: {case.question}\n\nText: {case.passage}"


CHECKING = Checking[PassageCase, PassageSummary](source_of, "passage", _shown, restated)
