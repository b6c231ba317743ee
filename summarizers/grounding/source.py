"""A source, as the comparison reads it."""

import math
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from summarizers.grounding.claims import Claim, PlainSentence, Said
from summarizers.grounding.index import Index
from summarizers.grounding.reading import as_said, meanings, read_claims
from summarizers.models import encoders
from summarizers.results import Span
from summarizers.text.sentences import SourceSentence, split_sentences

# A word that the source lacks is most often a rewording, and shouldn't drown those that it has.
_UNSEEN_WEIGHT = 0.6
_LABEL = re.compile(r"(?i)^(?:impression|finding|summary|conclusion|answer|question)s?\s*(?::\s*|$)")


@dataclass(frozen=True)
class Critical:
    """Sentences of which a summary must tell at least one. `name` says what they are: "A danger sign".

    With `advice`, they are needed only by a summary that gives that advice.
    """

    name: str
    sources: tuple[Span, ...]
    advice: tuple[Span, ...] = ()
    sureness: float = 1


@dataclass(frozen=True)
class Evidence:
    """The sentences of a case's `documents`. A statement may take its subject from the `question`."""

    sentences: Sequence[Said]
    documents: int = 1
    critical: Sequence[Critical] = ()
    question: str = ""

    @classmethod
    def of(cls, *sentences: str) -> "Evidence":
        return cls([as_said(sentence) for sentence in sentences])

    @cached_property
    def readings(self) -> list[PlainSentence]:
        return read_claims(self.sentences)

    @cached_property
    def claims(self) -> list[Claim]:
        return [claim for reading in self.readings for claim in reading.claims]

    @cached_property
    def vectors(self) -> np.ndarray:
        return encoders.embed([reading.in_full for reading in self.readings])

    def near(self, claim: Claim) -> list[Claim]:
        """Those that share a word with it or its sentence."""
        return self._index.find(key for own in (claim, *claim.company[:2]) for key in _keys(own))

    def numbers_at(self, spans: Sequence[Span]) -> list[int]:
        """Those of the sentences that the spans overlap."""
        numbers = []
        for span in spans:
            number = bisect_right(
                self.sentences, (span.document, span.start), key=lambda s: (s.document, s.end)
            )
            while number < len(self.sentences) and (
                self.sentences[number].document,
                self.sentences[number].start,
            ) < (span.document, span.end):
                numbers.append(number)
                number += 1
        return list(dict.fromkeys(numbers))

    def needed(self, cited: set[int]) -> Iterator[tuple[Critical, list[int]]]:
        """What is critical for a summary that cites these sentences, each with its own sentences."""
        for critical in self.critical:
            if not critical.advice or not cited.isdisjoint(self.numbers_at(critical.advice)):
                yield critical, self.numbers_at(critical.sources)

    def rarity(self, key: str) -> float:
        count = self._counts[key]
        return 1 / (1 + 0.4 * math.log(count)) if count else _UNSEEN_WEIGHT

    def has(self, key: str) -> bool:
        return key in self._counts or key in self._asked

    @cached_property
    def _asked(self) -> frozenset[str]:
        return meanings(self.question)

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(
            key for claim in self.claims for key, closeness in claim.offers.items() if closeness > 0.8
        )

    @cached_property
    def _index(self) -> Index[Claim]:
        return Index((claim, _keys(claim)) for claim in self.claims)


def _keys(claim: Claim) -> Iterator[Hashable]:
    """With its details too, so that one that agrees is found however many others there are."""
    answers = claim.answered
    yield from answers
    yield from (detail.axis for detail in claim.details)
    for key in (key for key, closeness in claim.offers.items() if closeness > 0.8):
        yield from (key, (key, claim.is_denied), *((key, answer) for answer in answers))


def said_of(sentences: Sequence[SourceSentence]) -> list[Said]:
    return [
        Said(
            own.document,
            own.start,
            own.end,
            own.text,
            "" if own.lead_in is None else sentences[own.lead_in].text,
            follows=bool(place) and sentences[place - 1].document == own.document,
        )
        for place, own in enumerate(sentences)
    ]


def read_said(draft: str, document: int = 0) -> list[Said]:
    """A draft's statements, without a label such as "Impression:"."""
    return [
        replace(said, document=document, text=text, heading=_LABEL.sub("", said.heading))
        for said in said_of(split_sentences([draft]))
        if (text := _LABEL.sub("", said.text))
    ]
