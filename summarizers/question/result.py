"""What the question task adds to a summary."""

from dataclasses import dataclass

from summarizers.results import Explanation, Span, Statement, Summary

ROUTES = (
    "symptom",
    "medication",
    "refill",
    "result",
    "scheduling",
    "form",
    "billing",
    "referral",
    "information",
)
PERSONS = ("self", "child", "parent", "partner", "other")
# What stands for an empty `also_mentioned` wherever a person reads it.
NO_SIGN_FOUND = "None found. This is not triage: read the message."
SIGN_NOTICE = "Also mentioned: "


@dataclass(frozen=True)
class Quotation(Statement, Span):
    """The sender's own words. Its one source is its span."""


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


@dataclass(frozen=True)
class Chance:
    name: str
    probability: float


@dataclass(frozen=True, kw_only=True)
class QuestionExplanation(Explanation):
    """The models' probability of every type, route and person, for the message as a whole."""

    types: tuple[Chance, ...] = ()
    routes: tuple[Chance, ...] = ()
    about: tuple[Chance, ...] = ()


@dataclass(frozen=True, kw_only=True)
class QuestionSummary(Summary):
    """`also_mentioned` holds the danger signs. `routes` come likeliest first, and may be none."""

    focus: tuple[Span, ...] = ()
    types: tuple[str, ...] = ()
    also_mentioned: tuple[Quotation, ...] = ()
    facts: tuple[Quotation, ...] = ()
    routes: tuple[str, ...] = ()
    about: str = PERSONS[0]
    corrections: tuple[Correction, ...] = ()
    candidates: tuple[Ranked, ...] = ()
    explanation: QuestionExplanation | None = None
