"""Finds details that differ, by asking whether a claim's twin with another detail fits the source better."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from summarizers.clinical.subheadings import systems
from summarizers.grounding.claims import Claim
from summarizers.grounding.details import Detail
from summarizers.grounding.difference import Difference
from summarizers.grounding.pairing import Pair
from summarizers.text.words import topic_stems

# How much a claim of the source counts if it is silent on the axis, has the detail only as an earlier value,
# or is normal where ours isn't.
_SILENT_SHARE, _FORMER_SHARE, _UNLIKE_SHARE = 0.55, 0.5, 0.85
_NAMED_SHARE = 0.15
_LOOSE_SHARE = 0.5
_AROUND = 200
_ROW_OF_MEASUREMENTS = 4
_LEAST_LIKENESS = 0.1
_LEAST_GAP = 0.45
# What it adds that the source has the detail nowhere at all.
_NOWHERE = 0.35


def detail_differences(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """A detail differs as far as the claim's twin, with another answer, fits the source better."""
    for detail in claim.details:
        if detail.is_implied or (len(detail.values) == 2 and detail.kind == "side"):
            continue  # "bilateral" may sum up two sentences
        votes = [vote for pair in pairs for vote in _votes(detail, pair)]
        rival = max((vote for vote in votes if vote.other), key=lambda vote: vote.likeness, default=None)
        backer = max((vote for vote in votes if not vote.other), key=lambda vote: vote.likeness, default=None)
        backed = backer.likeness if backer else 0
        if not rival or not (answer := rival.other) or rival.likeness < _LEAST_LIKENESS:
            continue
        if _is_told_too(claim, detail, answer, backed) or _is_worked_out(claim, detail, rival.theirs):
            continue
        strength = min(1, (rival.likeness - backed) / max(_LEAST_GAP, min(rival.likeness, 1 - backed)))
        if not any(vote.agrees for vote in votes):
            strength = max(strength, min(1, _NOWHERE + rival.likeness - backed))
        text = claim.reading.text
        before, after = (
            text[max(0, detail.start - _AROUND) : detail.start],
            text[detail.end : detail.end + _AROUND],
        )
        yield Difference(
            detail.kind,
            detail.text,
            answer.text,
            rival.theirs.reading.number,
            strength * _exactness(claim, detail, rival.theirs, answer),
            twins=(before + detail.text + after, before + answer.text + after),
            claim=claim,
            backer=backer.theirs.reading.number if backer else None,
        )


class _Vote(NamedTuple):
    """A claim of the source that `agrees` with a detail, has an `other` answer, or is silent."""

    likeness: float
    theirs: Claim
    agrees: bool = False
    other: Detail | None = None


def _votes(detail: Detail, pair: Pair) -> Iterator[_Vote]:
    """One with "9 mm, previously 6 mm" both backs "6 mm" a little, and goes against it."""
    theirs, (answers, sureness) = pair.theirs, pair.theirs.answers(detail)
    likeness = pair.likeness(detail.axis) * (1 if theirs.is_clear == pair.ours.is_clear else _UNLIKE_SHARE)
    if pair.ours.findings and not any(own.findings for own in (theirs, *theirs.company)):
        likeness *= _UNLIKE_SHARE
    if detail.named:
        shared = max((len(detail.named & answer.named) for answer in answers), default=0)
        likeness += _NAMED_SHARE * (shared / len(detail.named) - likeness) * (likeness >= _LEAST_LIKENESS)
    agreeing = [answer for answer in answers if detail.agrees(answer)]
    current = [answer for answer in answers if not answer.is_former] or answers
    is_outdated = agreeing and not detail.is_former and not any(map(detail.agrees, current))
    if agreeing:
        yield _Vote(
            likeness * (_FORMER_SHARE if is_outdated else _trust(agreeing[0], sureness)), theirs, agrees=True
        )
    elif not answers and not detail.quantity:
        yield _Vote(likeness * _SILENT_SHARE, theirs)
    if answers and (is_outdated or not agreeing):
        yield _Vote(likeness * _trust(current[0], sureness), theirs, other=_likeliest(pair.ours, current))


def _trust(answer: Detail, sureness: float) -> float:
    """An answer counts for less if it is lent, or if it is "bilateral" and so fits either side."""
    return sureness**0.5 * (0.85 if answer.kind == "side" and len(answer.values) > 1 else 1)


def _exactness(claim: Claim, detail: Detail, theirs: Claim, answer: Detail) -> float:
    """A bare number may count anything, unless the same word stands beside both. An organ has many names."""
    if detail.quantity and answer.quantity and not detail.quantity.dimension:
        ours, other = (_beside(own.reading.text, at) for own, at in ((claim, detail), (theirs, answer)))
        return 1 if ours & other else _LOOSE_SHARE
    if detail.kind == "site" and sum(bool(own.quantity) for own in theirs.details) >= _ROW_OF_MEASUREMENTS:
        return _LOOSE_SHARE
    if detail.kind == "person" and not theirs.reading.tokens.isdisjoint(("you", "your")):
        return _LOOSE_SHARE  # a leaflet's "you" may be anyone
    # "The right atrium" and "the left arm" are two things, and no twins.
    ours, other = (
        {s for term in own.terms if term.concept in side.named for s in systems([term])}
        for own, side in ((claim, detail), (theirs, answer))
    )
    if ours and other and ours.isdisjoint(other):
        return _LOOSE_SHARE**2
    return _LOOSE_SHARE if detail.axis in ("organ", "part", "order") else 1


def _beside(text: str, detail: Detail) -> set[str]:
    return {
        *topic_stems(text[max(0, detail.start - 40) : detail.start])[-1:],
        *topic_stems(text[detail.end : detail.end + 40])[:1],
    }


def _is_worked_out(claim: Claim, detail: Detail, theirs: Claim) -> bool:
    """As "grown by 9 mm" is from two sizes, and "26% less" from a ratio of 0.74."""
    if not (ours := detail.quantity) or all(own.kind != "change" for own in claim.details):
        return False
    near = [d for own in (theirs, *theirs.company) for d in own.details]
    known = [d.quantity for d in near if d.quantity]
    values = [
        abs(a.value - b.value) for a in known for b in known if a.dimension == b.dimension == ours.dimension
    ]
    values += [100 * abs(1 - own.value) for own in known if ours.dimension == "share" and not own.dimension]
    return any(abs(value - ours.value) < 0.01 for value in values)


def _likeliest(claim: Claim, answers: Sequence[Detail]) -> Detail:
    """One that the claim doesn't give already."""
    return min(
        answers, key=lambda answer: any(own.rivals(answer) and own.agrees(answer) for own in claim.details)
    )


def _is_told_too(claim: Claim, detail: Detail, answer: Detail, backed: float) -> bool:
    """As in "frontal and parietal", where each lobe has a sentence of its own, or "400 mg, up to 1.2 g"."""
    ours, theirs = detail.quantity, answer.quantity
    is_converted = ours and theirs and ours.dimension != theirs.dimension
    is_bare = ours and all(word.weight < 1 for word in claim.words)
    told = [own for other in (claim, *(claim.company if is_bare else ())) for own in other.details]
    return bool(backed or is_converted) and any(
        own is not detail and own.rivals(answer) and own.is_same(answer) for own in told
    )
