"""Takes the best sentences that fit the length, and records why each was taken or left."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

import numpy as np

from summarizers.errors import InputError
from summarizers.results import Result, Sentence, Statement
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording, count_words

# "It is important to" and "This study" refer to nothing earlier.
REFERS_BACK = re.compile(
    r"(?:(?:However|But|Also|Then),? )?(?:they|their|these|such|its"
    r"|this(?! (?:study|article|paper|report|trial))"
    r"|it(?!(?:['’]s| is| was| (?:may|can|has) been?) (?:\w+ ){1,3}(?:to|that|whether|if|why|how|what)\b))\b",
    re.IGNORECASE,
)
OVER_LENGTH = "The summary is over the length limit, because a statement is never cut short."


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


@dataclass
class Selection:
    """The sentences taken so far, and the reason for each that was taken or left."""

    sentences: Sequence[SourceSentence]
    length: Length
    taken: set[int] = field(default_factory=set)
    reasons: dict[int, str] = field(default_factory=dict)
    used: int = 0
    is_full: bool = False

    @property
    def chosen(self) -> list[int]:
        return sorted(self.taken)

    @property
    def over_length(self) -> bool:
        return self.used > self.length.limit

    def take(self, group: Mapping[int, str]) -> None:
        """Whatever the length. `group` gives each sentence's reason."""
        self.used += self._cost(group)
        self.reasons |= {index: f"Taken: {why}" for index, why in group.items() if index not in self.taken}
        self.taken.update(group)
        self.is_full |= self.used >= self.length.limit

    def leave(self, index: int, why: str) -> None:
        self.reasons[index] = f"Left: {why}"

    def refuses(self, *, is_sure: bool) -> bool:
        """Whether it would turn down a sentence of any length."""
        return self.is_full or (self.used > self.length.enough and not is_sure)

    def offer(self, index: int, group: Mapping[int, str], *, is_sure: bool) -> None:
        """Takes a sentence with its group if there is room for all of it, or if nothing is taken yet."""
        room = self.length.limit - self.used
        if self.is_full:
            self.leave(index, f"{group[index]}, after the length was reached")
        elif self.refuses(is_sure=is_sure):
            self.leave(index, f"{group[index]}, scored too low to lengthen the summary")
        elif self._cost(group) > room and self.taken:
            company = " with what must come along" * (len(group.keys() - self.taken) > 1)
            self.leave(index, f"{group[index]}, too long for the room left{company}")
            # Filling the last gap from far down the ranking would add short, irrelevant sentences.
            self.is_full = room <= self.length.limit // 5
        else:
            self.take(group)

    def scored(self, scores: np.ndarray) -> tuple[Sentence, ...]:
        return tuple(
            Sentence(
                s.document, s.start, s.end, s.supplied, float(scores[i]), i in self.taken, self.reasons[i]
            )
            for i, s in enumerate(self.sentences)
        )

    def _cost(self, group: Mapping[int, str]) -> int:
        return sum(self.length.cost(self.sentences[index].text) for index in group.keys() - self.taken)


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
    statements = tuple(Statement(sentences[i].text, (sentences[i].span,)) for i in selection.chosen)
    return kind(
        method=method,
        statements=statements,
        sentences=selection.scored(scores),
        notices=(*notices, OVER_LENGTH) if selection.over_length else notices,
    )


def ranked(scores: np.ndarray) -> list[int]:
    # Rounding keeps the solver's noise from breaking ties, which go to the earlier sentence.
    return np.argsort(-scores.round(12), kind="stable").tolist()


def heaviest(values: np.ndarray, most: int) -> list[int]:
    """The places of the largest values, in their own order."""
    return sorted(ranked(values)[:most])


def select(
    sentences: Sequence[SourceSentence], wordings: Sequence[Wording], scores: np.ndarray, length: Length
) -> Selection:
    """Whole sentences, by their scores alone. The best one is taken even if it alone is over the length."""
    ranking, items = ranked(scores), defaultdict(list)
    for index in ranking:
        if (lead_in := sentences[index].lead_in) is not None:
            items[lead_in].append(index)

    selection, sure = Selection(sentences, length), sure_score(sentences, scores, length)
    for rank, index in enumerate(ranking, 1):
        if index in selection.taken:
            continue
        # A lead-in says nothing without an item, so it stands for its best one.
        claim = index
        while claim in items:
            claim = items[claim][0]
        original = next(
            (other for other in selection.chosen if wordings[claim].repeats(wordings[other])), None
        )
        if original is None:
            group = {member: link_to(index, member) for member in with_context(sentences, claim)}
            selection.offer(index, group | {index: f"rank {rank}"}, is_sure=scores[index] >= sure)
        else:
            selection.leave(index, f"repeats sentence {original + 1}")
    return selection


def link_to(index: int, member: int) -> str:
    return f"{'introduces' if member < index else 'completes'} sentence {index + 1}"


def sure_score(sentences: Sequence[SourceSentence], scores: np.ndarray, length: Length) -> float:
    if length.sure is not None:
        return length.sure
    ranking = ranked(scores)
    words = np.array([count_words(sentences[index].text) for index in ranking])
    wanted = np.cumsum(scores[ranking] * words)
    return float(scores[ranking[(wanted / (np.cumsum(words) + wanted[-1])).argmax()]])


def with_context(sentences: Sequence[SourceSentence], index: int) -> list[int]:
    """A sentence with those that it can't be understood without: its lead-in, and what its "This" means."""
    group = [index]
    while True:
        at = group[-1]
        follows = at > 0 and sentences[at - 1].document == sentences[at].document
        if (lead_in := sentences[at].lead_in) is not None:
            group.append(lead_in)
        elif follows and REFERS_BACK.match(sentences[at].text):
            group.append(at - 1)
        else:
            return group
