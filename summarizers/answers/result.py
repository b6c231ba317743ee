"""What the answers task returns."""

from dataclasses import dataclass

from summarizers.results import Summary


@dataclass(frozen=True, kw_only=True)
class AnswersSummary(Summary):
    """A span's `document` indexes the answers as they were given."""
