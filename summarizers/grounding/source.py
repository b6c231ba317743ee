"""A source, as the comparison reads it."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.text.sentences import SourceSentence, split_sentences


@dataclass(frozen=True)
class Source:
    sentences: Sequence[SourceSentence]
    documents: int

    @classmethod
    def of(cls, documents: Sequence[str]) -> "Source":
        return cls(split_sentences(documents), len(documents))
