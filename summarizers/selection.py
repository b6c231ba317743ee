"""Takes the best sentences that fit the length, and records why each was taken or left."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from summarizers.errors import InputError
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording, count_words


@dataclass(frozen=True)
class Length:
    limit: int
    unit: Literal["sentences", "words"]

    def __post_init__(self) -> None:
        if isinstance(self.limit, bool) or not isinstance(self.limit, int) or self.limit < 1:
            raise InputError(f"The number of {self.unit} must be a whole number, 1 or more.")

    def cost(self, text: str) -> int:
        return count_words(text) if self.unit == "words" else 1


@dataclass(frozen=True)
class Selection:
    chosen: list[int]
    reasons: list[str]
    over_length: bool


def select(
    sentences: Sequence[SourceSentence], wordings: Sequence[Wording], scores: np.ndarray, length: Length
) -> Selection:
    """Whole sentences in source order. The best one is taken even if it alone is over the length."""
    # Rounding keeps the solver's noise from breaking ties, which go to the earlier sentence.
    ranking = np.argsort(-scores.round(12), kind="stable").tolist()
    items = defaultdict(list)
    for index in ranking:
        if (lead_in := sentences[index].lead_in) is not None:
            items[lead_in].append(index)

    reasons = [""] * len(sentences)
    chosen: set[int] = set()
    room, full = length.limit, False
    for rank, index in enumerate(ranking, 1):
        if index in chosen:
            continue
        # A lead-in says nothing without an item, so it stands for its best one.
        claim = index
        while claim in items:
            claim = items[claim][0]
        original = next((other for other in sorted(chosen) if wordings[claim].repeats(wordings[other])), None)
        group = [member for member in _with_lead_ins(sentences, claim) if member not in chosen]
        cost = sum(length.cost(sentences[member].text) for member in group)
        if original is not None:
            reasons[index] = f"Left: repeats sentence {original + 1}"
        elif full:
            reasons[index] = f"Left: rank {rank}, after the length was reached"
        elif cost > room and chosen:
            reasons[index] = f"Left: rank {rank}, too long for the room left"
            # Filling the last gap from far down the ranking would add short, irrelevant sentences.
            full = room <= length.limit // 5
        else:
            for member in group:
                link = "introduces" if member < index else "completes"
                reasons[member] = (
                    f"Taken: rank {rank}" if member == index else f"Taken: {link} sentence {index + 1}"
                )
            chosen.update(group)
            room -= cost
            full = room <= 0
    return Selection(sorted(chosen), reasons, over_length=room < 0)


def _with_lead_ins(sentences: Sequence[SourceSentence], index: int) -> list[int]:
    group = [index]
    while (lead_in := sentences[group[-1]].lead_in) is not None:
        group.append(lead_in)
    return group
