"""Finds what a statement may be about without reading everything, so that time grows with the input."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Value = TypeVar("Value")
# A key that more than this share tells little. A rarer one finds the rest.
_MOST_PER_KEY = 12


class Index(Generic[Value]):
    def __init__(self, entries: Iterable[tuple[Value, Iterable[Hashable]]]) -> None:
        self._values: list[Value] = []
        self._places: dict[Hashable, list[int]] = defaultdict(list)
        for value, keys in entries:
            for key in set(keys):
                if len(self._places[key]) < _MOST_PER_KEY:
                    self._places[key].append(len(self._values))
            self._values.append(value)

    def find(self, keys: Iterable[Hashable]) -> list[Value]:
        """The first entries under each key, in the order in which they were given."""
        places = {place for key in keys for place in self._places.get(key, ())}
        return [self._values[place] for place in sorted(places)]
