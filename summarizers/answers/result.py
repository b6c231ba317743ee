"""What the answers task returns."""

from dataclasses import dataclass

from summarizers.composing.result import Conflict, Reply


@dataclass(frozen=True, kw_only=True)
class AnswersSummary(Reply):
    """A span's `document` indexes the answers as they were given.

    Each of the `conflicts` is two sentences, from two answers, that disagree about what was asked.
    """

    conflicts: tuple[Conflict, ...] = ()
