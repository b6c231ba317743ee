"""Takes the best sentences that fit the length, and records why each was taken or left."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from summarizers.errors import InputError
from summarizers.results import Result, Sentence, Span, Statement
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording, count_words

# "It is important to" and "This study" refer to nothing earlier.
_REFERS_BACK = re.compile(
    r"(?:(?:However|But|Also|Then),? )?(?:they|their|these|such|its"
    r"|this(?! (?:study|article|paper|report|trial))"
    r"|it(?!(?:['’]s| is| was| (?:may|can|has) been?) (?:\w+ ){1,3}(?:to|that|whether|if|why|how|what)\b))\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Length:
    """Never more than `limit`. Once past `enough`, only a sentence that scores at least `sure` is added.

    With no `sure`, the scores are probabilities, and it is set where the expected F score peaks.
    """

    limit: int
    unit: Literal["sentences", "words"]
    enough: float = float("inf")
    sure: float | None = 0.5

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


def length_from(sentences: int | None, words: int | None) -> Length | None:
    if sentences is not None and words is not None:
        raise InputError("Give the length in sentences or in words, not both.")
    if sentences is not None:
        return Length(sentences, "sentences")
    return None if words is None else Length(words, "words")


def wordings_of(sentences: Sequence[SourceSentence]) -> list[Wording]:
    """An item is read with its lead-in, which may be "Do:" in one list and "Don't:" in another."""
    return [
        Wording.of(s.text) if s.lead_in is None else Wording.of(sentences[s.lead_in].text, s.text)
        for s in sentences
    ]


def extract(
    kind: type[Result],
    method: str,
    sentences: Sequence[SourceSentence],
    wordings: Sequence[Wording],
    scores: np.ndarray,
    length: Length,
    notices: tuple[str, ...] = (),
) -> Result:
    selection = select(sentences, wordings, scores, length)
    chosen = set(selection.chosen)
    scored = tuple(
        Sentence(s.document, s.start, s.end, s.supplied, float(scores[i]), i in chosen, selection.reasons[i])
        for i, s in enumerate(sentences)
    )
    statements = tuple(
        Statement(s.text, (Span(s.document, s.start, s.end),)) for i, s in enumerate(sentences) if i in chosen
    )
    notice = "The summary is over the length limit, because a statement is never cut short."
    return kind(
        method=method,
        statements=statements,
        sentences=scored,
        notices=(*notices, notice) if selection.over_length else notices,
    )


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

    sure = _peak(sentences, scores, ranking) if length.sure is None else length.sure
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
        group = [member for member in with_context(sentences, claim) if member not in chosen]
        cost = sum(length.cost(sentences[member].text) for member in group)
        if original is not None:
            reasons[index] = f"Left: repeats sentence {original + 1}"
        elif full:
            reasons[index] = f"Left: rank {rank}, after the length was reached"
        elif length.limit - room > length.enough and scores[index] < sure:
            reasons[index] = f"Left: rank {rank}, scored too low to lengthen the summary"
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


def _peak(sentences: Sequence[SourceSentence], chances: np.ndarray, ranking: list[int]) -> float:
    words = np.array([count_words(sentences[index].text) for index in ranking])
    wanted = np.cumsum(chances[ranking] * words)
    return float(chances[ranking[(wanted / (np.cumsum(words) + wanted[-1])).argmax()]])


def with_context(sentences: Sequence[SourceSentence], index: int) -> list[int]:
    """A sentence with those that it can't be understood without: its lead-in, and what its "This" means."""
    group = [index]
    while True:
        at = group[-1]
        follows = at > 0 and sentences[at - 1].document == sentences[at].document
        if (lead_in := sentences[at].lead_in) is not None:
            group.append(lead_in)
        elif follows and _REFERS_BACK.match(sentences[at].text):
            group.append(at - 1)
        else:
            return group
