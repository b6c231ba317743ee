"""What both answer tasks return."""

from dataclasses import dataclass

from summarizers.results import Explanation, Span, Statement, Summary

NO_ANSWER = "The text does not answer this question."
DISAGREEMENT = "The answers disagree. The summary gives both sides, and doesn't say which is right."
# A matrix over all the sentences would grow with the square of the input.
MATRIX_SENTENCES = 400


@dataclass(frozen=True)
class Excerpt(Span):
    """`text` has the words that give the span its sense, such as the "Don't" above an item."""

    text: str


Conflict = tuple[Excerpt, Excerpt]


@dataclass(frozen=True, kw_only=True)
class ReplyExplanation(Explanation):
    """`local` is the chance that each sentence, read alone, bears on the question.

    `matrix_sentences` indexes the sentences that a matrix's rows and columns stand for: all of them, or
    the MATRIX_SENTENCES that score best.
    """

    local: tuple[float, ...] | None = None
    matrix_sentences: tuple[int, ...] = ()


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
