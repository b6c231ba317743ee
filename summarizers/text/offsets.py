"""Text that has been edited, and still knows where each character came from."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from summarizers.results import Span

Edit = tuple[int, int, str]
"""A start, an end and what stands there instead."""


@dataclass(frozen=True)
class MappedText:
    """Character `i` of `text` stands for `supplied[starts[i]:ends[i]]`."""

    supplied: str
    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    @classmethod
    def of(cls, text: str) -> "MappedText":
        return cls(text, text, range(len(text)), range(1, len(text) + 1))

    def edited(self, edits: Iterable[Edit]) -> "MappedText":
        """The edits come in order and don't overlap."""
        parts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        position = 0
        for start, end, new in edits:
            parts += self.text[position:start], new
            starts += self.starts[position:start]
            ends += self.ends[position:start]
            if new:
                first = self.starts[start]
                starts += [first] * len(new)
                ends += [self.ends[end - 1] if end > start else first] * len(new)
            position = end
        if not parts:
            return self
        text = "".join(parts) + self.text[position:]
        return MappedText(
            self.supplied, text, [*starts, *self.starts[position:]], [*ends, *self.ends[position:]]
        )

    def sub(self, pattern: re.Pattern[str], new: str | Callable[[re.Match[str]], str]) -> "MappedText":
        return self.edited(
            (*match.span(), new if isinstance(new, str) else new(match))
            for match in pattern.finditer(self.text)
        )

    def source(self, start: int, end: int, document: int = 0) -> Span:
        """Where `text[start:end]`, which isn't empty, stands in the text as supplied."""
        return Span(document, self.starts[start], self.ends[end - 1])

    def as_supplied(self, start: int, end: int) -> str:
        return self.supplied[self.starts[start] : self.ends[end - 1]]
