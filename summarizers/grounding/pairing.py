"""Finds the claims of a source that a claim is like."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from heapq import nlargest

import numpy as np

from summarizers.grounding.claims import Claim
from summarizers.grounding.details import Detail
from summarizers.grounding.source import Evidence

_COMPANY_WEIGHT = 0.25
_DETAIL_WEIGHTS = {"side": 0.7, "size": 1.2, "number": 1.2, "frequency": 1.0, "site": 0.7, "person": 0.3}
_OTHER_DETAIL_WEIGHT = 0.4
_STATUS_WEIGHT = 0.2
_MEANING_SHARE = 0.3
_CONTEXT_SHARE = 0.7
_NEAREST_IN_MEANING = 3
_MOST_PAIRS = 30
STATUS = "status"


@dataclass(frozen=True, eq=False)
class Pair:
    """`parts` has, for each set of axes, the weight of our words that answer them and how much of it is met.

    `meaning` is the cosine of the two, where a model gave it.
    """

    ours: Claim
    theirs: Claim
    parts: dict[frozenset[str], list[float]]
    meaning: float | None

    def likeness(self, without: str = "") -> float:
        """From 0 to 1. Without an axis, it is the same for a claim and for its twin on that axis."""
        parts = [part for axes, part in self.parts.items() if without not in axes]
        shared = sum(met for _, met in parts) / (sum(weight for weight, _ in parts) or 1)
        if self.meaning is not None:
            shared += _MEANING_SHARE * (self.meaning - shared)
        return max(0, shared) * (_CONTEXT_SHARE if self.theirs.reading.said.is_context else 1)


def pairs_of(claim: Claim, source: Evidence, vector: np.ndarray | None) -> list[Pair]:
    """The likest first."""
    alike, cosines = list[Claim](), None
    if vector is not None:
        cosines = source.vectors @ vector
        for number in np.argsort(-cosines)[:_NEAREST_IN_MEANING]:
            alike += source.readings[number].claims[:_MOST_PAIRS]
    weighed = [
        (word.key, word.axes, share * word.weight * source.rarity(word.key))
        for own, share in [(claim, 1.0), *((other, _COMPANY_WEIGHT) for other in claim.company)]
        for word in own.words
        if word.weight
    ]
    # Shared words alone are quick to count, and narrow a long source down.
    near = nlargest(_MOST_PAIRS, source.near(claim), key=partial(_roughly, claim, weighed))
    pairs = [
        Pair(
            claim,
            other,
            _parts(claim, other, weighed),
            None if cosines is None else float(cosines[other.reading.number]),
        )
        for other in dict.fromkeys([*near, *alike])
    ]
    return sorted(pairs, key=lambda pair: -pair.likeness())


def _roughly(ours: Claim, weighed: Sequence[tuple[str, frozenset[str], float]], theirs: Claim) -> float:
    return (
        sum(weight * theirs.offers.get(key, 0) for key, _, weight in weighed)
        + len(ours.answered & theirs.answered) / 2
    )


def _parts(
    ours: Claim, theirs: Claim, weighed: Sequence[tuple[str, frozenset[str], float]]
) -> dict[frozenset[str], list[float]]:
    parts: dict[frozenset[str], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for axes, weight, credit in (
        *((axes, weight, theirs.closeness(key)) for key, axes, weight in weighed),
        *_details(ours, theirs),
    ):
        parts[axes][0] += weight
        parts[axes][1] += weight * credit
    total, met = (sum(part[at] for part in parts.values()) for at in (0, 1))
    # That both are abnormal says something only of claims that are alike in some other way.
    is_alike = ours.is_clear == theirs.is_clear
    parts[frozenset([STATUS])] = [
        _STATUS_WEIGHT * total,
        _STATUS_WEIGHT * min(total, 3 * max(0, met)) * is_alike,
    ]
    return parts


def _details(ours: Claim, theirs: Claim) -> Iterator[tuple[frozenset[str], float, float]]:
    lent = [detail for details, sureness in ours.lent.values() if sureness > 0.7 for detail in details[:1]]
    own_axes = {detail.axis for detail in ours.details}
    for detail, share in [
        *((d, 1.0) for d in ours.details),
        *((d, 0.5) for d in lent if d.axis not in own_axes),
    ]:
        weight = share * _DETAIL_WEIGHTS.get(detail.kind, _OTHER_DETAIL_WEIGHT)
        yield frozenset([detail.axis]), weight, agreement(detail, theirs)


def agreement(detail: Detail, claim: Claim) -> float:
    """Above 0 if the claim gives the same answer, and below if it gives another."""
    answers, sureness = claim.answers(detail)
    if any(map(detail.agrees, answers)):
        return sureness
    if detail.quantity and any(
        detail.rivals(d) and detail.agrees(d) for other in claim.company for d in other.details
    ):
        return 0.6
    return -0.3 * sureness
