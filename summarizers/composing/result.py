"""What both answer tasks return."""

from dataclasses import dataclass

from summarizers.results import Span, Statement, Summary

NO_ANSWER = "The text does not answer this question."


@dataclass(frozen=True)
class Excerpt(Span):
    """`text` has the words that give the span its sense, such as the "Don't" above an item."""

    text: str


Conflict = tuple[Excerpt, Excerpt]


@dataclass(frozen=True, kw_only=True)
class Reply(Summary):
    """`short_answer` is the first of the statements: those that answer most directly.

    A text that doesn't answer has no statements, and has its `nearest` sentences instead. `answered` is None
    for a baseline, which doesn't ask.
    """

    answered: bool | None = None
    short_answer: tuple[Statement, ...] = ()
    nearest: tuple[Statement, ...] = ()

    @property
    def summary(self) -> str:
        return NO_ANSWER if self.answered is False and not self.statements else super().summary
