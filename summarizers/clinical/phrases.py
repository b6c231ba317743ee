"""Finds listed phrases among tokens. lexicon/README.md explains how they are written."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Generic, TypeVar

from summarizers.clinical.tokens import Token, fold, singulars

Value = TypeVar("Value")
_GAP_WORDS = 4
_SHORTEST_STEM = 2


@dataclass(frozen=True)
class _Slot:
    """One word of a phrase. With `after_gap`, other words may come before it."""

    words: frozenset[str]
    prefixes: tuple[str, ...]
    after_gap: bool

    def fits(self, form: str) -> bool:
        if form.isdecimal() and len(form) > 1:
            return "@many" in self.words
        return not self.words.isdisjoint(singulars(form)) or form.startswith(self.prefixes)


def listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in re.split(r"[,\n]", phrases) if phrase.strip()]


def _slots(phrase: str) -> tuple[_Slot, ...]:
    parts = re.sub(r"(?<=\w)/(?=\w)", " / ", phrase).split()
    slots = []
    for index, part in enumerate(parts):
        if part != "...":
            choices = [fold(choice) for choice in part.split("|")]
            prefixes = tuple(choice[:-1] for choice in choices if choice.endswith("*"))
            slots.append(_Slot(frozenset(choices), prefixes, index > 0 and parts[index - 1] == "..."))
    return tuple(slots)


class PhraseTable(Generic[Value]):
    def __init__(self, phrases: Iterable[tuple[str, Value]]) -> None:
        self._by_first: dict[str, list[tuple[tuple[_Slot, ...], Value]]] = defaultdict(list)
        for phrase, value in phrases:
            slots = _slots(phrase)
            for word in slots[0].words:
                self._by_first[word].append((slots[1:], value))
        self._starting = lru_cache(maxsize=20_000)(self._look_up)

    def match(self, tokens: Sequence[Token], start: int) -> tuple[int, Value] | None:
        """Where the longest phrase at `start` ends, and its value."""
        for rest, value in self._starting(tokens[start].form):
            if end := _end_of(rest, tokens, start + 1):
                return end, value
        return None

    def _look_up(self, form: str) -> list[tuple[tuple[_Slot, ...], Value]]:
        """Longest phrases first. Among equals, the whole word comes before its longest prefix."""
        prefixes = (f"{form[:size]}*" for size in range(min(len(form), 20), _SHORTEST_STEM, -1))
        keys = dict.fromkeys([*singulars(form), *prefixes])
        found = [entry for key in keys for entry in self._by_first.get(key, ())]
        return sorted(found, key=lambda entry: -len(entry[0]))


def _end_of(slots: Sequence[_Slot], tokens: Sequence[Token], at: int) -> int:
    """The index after the last slot's token, or 0 if the slots don't fit from `at` on."""
    if not slots:
        return at
    for index in range(at, min(len(tokens), at + 1 + _GAP_WORDS * slots[0].after_gap)):
        if slots[0].fits(tokens[index].form) and (end := _end_of(slots[1:], tokens, index + 1)):
            return end
        if tokens[index].form in ".;!?":
            break
    return 0
