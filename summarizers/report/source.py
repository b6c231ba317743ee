"""A report as the check and the server read it."""

from summarizers.grounding.source import Source
from summarizers.methods import Checking
from summarizers.report.drafts import ReportCase
from summarizers.report.result import ReportSummary


def source_of(case: ReportCase) -> Source:
    return Source.of([case.report.layout.supplied])


def _shown(case: ReportCase) -> str:
    return case.report.layout.text


CHECKING = Checking[ReportCase, ReportSummary](source_of, "report", _shown)
