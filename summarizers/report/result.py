"""What the report task adds to a summary."""

from dataclasses import dataclass
from typing import Literal

from summarizers.clinical.context import Status
from summarizers.results import Explanation, Span, Statement, Summary

Urgency = Literal["critical", "actionable", "incidental", "normal"]
URGENCIES: tuple[Urgency, ...] = ("critical", "actionable", "incidental", "normal")


@dataclass(frozen=True, kw_only=True)
class Finding(Span):
    """`cue` decided the urgency, and `status_cue` the status.

    `acute` is true unless it is known to be old.
    """

    text: str
    abnormal: bool
    urgency: Urgency
    cue: str
    status: Status
    status_cue: str
    acute: bool
    side: str
    site: str
    measurements: tuple[str, ...]
    change: str
    recommendation: bool


@dataclass(frozen=True)
class Point(Statement):
    """One numbered item. `origin` tells who worded it."""

    urgency: Urgency
    origin: Literal["report", "model", "rule"]


@dataclass(frozen=True)
class LeftOut(Point, Span):
    """An abnormal finding that isn't in the impression. Its span is the last of its `sources`."""


@dataclass(frozen=True)
class CheckedSentence:
    text: str
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Proposal:
    """What one model wrote, what the check found in each sentence, and the findings that it left out."""

    model: str
    statements: tuple[CheckedSentence, ...]
    missed: tuple[str, ...]


@dataclass(frozen=True)
class Routing:
    """The router's `choice` of writer. A specialist needs `confidence` for its class.

    `drafts` are by the general model and the likelier specialist.
    """

    choice: str
    confidence: float
    drafts: tuple[Proposal, ...]


@dataclass(frozen=True, kw_only=True)
class ReportExplanation(Explanation):
    routing: Routing | None = None


@dataclass(frozen=True, kw_only=True)
class ReportSummary(Summary):
    """`router` is the chance of an impression that starts with "No"."""

    statements: tuple[Point, ...]
    findings: tuple[Finding, ...]
    left_out: tuple[LeftOut, ...]
    router: float | None
    proposals: tuple[Proposal, ...]
    explanation: ReportExplanation | None = None

    @property
    def lines(self) -> list[str]:
        """Numbered, except for a lone all-clear, which is no list."""
        if [point.urgency for point in self.statements] == ["normal"]:
            return [self.statements[0].text]
        return [f"{number}. {point.text}" for number, point in enumerate(self.statements, 1)]

    @property
    def summary(self) -> str:
        return "\n".join(self.lines)
