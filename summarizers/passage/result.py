"""What the passage task returns."""

from dataclasses import dataclass

from summarizers.composing.result import Reply


@dataclass(frozen=True, kw_only=True)
class PassageSummary(Reply):
    """Its statements are whole sentences of the passage."""
