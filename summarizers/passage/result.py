"""What the passage task returns."""

from dataclasses import dataclass

from summarizers.results import Summary


@dataclass(frozen=True, kw_only=True)
class PassageSummary(Summary):
    """Its statements are whole sentences of the passage, in their order."""
