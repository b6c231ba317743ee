"""What the question task adds to a summary."""

from dataclasses import dataclass

from summarizers.results import Span, Statement, Summary


@dataclass(frozen=True)
class Correction:
    typed: str
    corrected: str


@dataclass(frozen=True)
class Ranked:
    """A candidate. Its four measures run from 0 to 1, and one with `problems` is never chosen."""

    text: str
    score: float
    consensus: float
    focus: float
    type: float
    support: float
    problems: tuple[str, ...]
    corrections: tuple[Correction, ...]


@dataclass(frozen=True, kw_only=True)
class QuestionSummary(Summary):
    focus: tuple[Span, ...] = ()
    types: tuple[str, ...] = ()
    also_mentioned: tuple[Statement, ...] = ()
    corrections: tuple[Correction, ...] = ()
    candidates: tuple[Ranked, ...] = ()
