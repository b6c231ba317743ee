"""What a claim says otherwise than its source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from summarizers.grounding.claims import Claim
from summarizers.grounding.details import WORDS, Detail, Kind
from summarizers.grounding.pairing import STATUS, Pair, agreement
from summarizers.grounding.source import Evidence
from summarizers.text.words import stem, topic_stems

# A claim of the source that is silent on an axis backs a detail this much less than one that agrees.
_SILENT_SHARE = 0.55
_FORMER_SHARE = 0.5
_PARTLY = 0.7
_NAMED_SHARE = 0.15
_OWN_SOURCE = 0.4
_LOOSE_SHARE = 0.5
_UNLIKE_SHARE = 0.85
_LEAST_LIKENESS = 0.1
_LEAST_GAP = 0.45
# What it adds that the source has the detail nowhere at all.
_NOWHERE = 0.35
_MOST_DETAILS = 12


@dataclass(frozen=True)
class Difference:
    """`ours` are the statement's words, and `theirs` those of the source's `sentence`.

    `strength` is how sure the reader is, up to 1. The `twin` is the statement with `theirs` for `ours`.
    `misfit` is how sure the checking model is. It is asked about the `claim`, where there is one, and
    also reads the `backer`: the sentence that speaks most for ours.
    """

    kind: Kind
    ours: str
    theirs: str = ""
    sentence: int | None = None
    strength: float = 1
    twin: str = ""
    misfit: float = 0
    claim: Claim | None = field(default=None, compare=False, repr=False)
    backer: int | None = None


def detail_differences(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """A detail differs as far as the claim's twin, with another answer, fits the source better."""
    for detail in claim.details[:_MOST_DETAILS]:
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
        yield Difference(
            detail.kind,
            detail.text,
            answer.text,
            rival.theirs.reading.number,
            strength * _exactness(claim, detail, rival.theirs, answer),
            twin=text[: detail.start] + answer.text + text[detail.end :],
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
    near = [d for own in (theirs, *theirs.company) for d in own.details[:_MOST_DETAILS]]
    known = [d.quantity for d in near if d.quantity]
    formers = [d.quantity for d in near if d.quantity and d.is_former]
    values = [
        abs(a.value - b.value) for a in known for b in formers if a.dimension == b.dimension == ours.dimension
    ]
    values += [100 * abs(1 - own.value) for own in known if ours.dimension == "share" and not own.dimension]
    return any(abs(value - ours.value) < 0.01 for value in values)


def _likeliest(claim: Claim, answers: Sequence[Detail]) -> Detail:
    """One that the claim doesn't give already."""
    return min(
        answers, key=lambda answer: any(own.rivals(answer) and own.agrees(answer) for own in claim.details)
    )


def _is_told_too(claim: Claim, detail: Detail, answer: Detail, backed: float) -> bool:
    """As in "frontal and parietal", where each lobe has a sentence of its own."""
    is_converted = (
        detail.quantity
        and answer.quantity
        and detail.axis == "amount"
        and detail.quantity.dimension != answer.quantity.dimension
    )
    return bool(backed or is_converted) and any(
        own is not detail and own.rivals(answer) and own.is_same(answer) for own in claim.details
    )


def status_differences(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    if claim.is_unclear or claim.is_slight:
        return
    stated = [pair for pair in pairs if pair.theirs.reading.is_stated]
    alike = [pair for pair in stated if pair.theirs.is_clear == claim.is_clear or pair.theirs.is_unclear]
    opposed = [(_clash(claim, pair.theirs), pair) for pair in stated if pair not in alike]
    clash, rival = max(opposed, key=lambda own: own[0], default=(0, None))
    # An organ that is called normal in one way may be abnormal in another.
    is_found = alike and alike[0].likeness(STATUS) >= _OWN_SOURCE
    if clash and rival and not (is_found and (claim.is_normal or rival.theirs.is_normal)):
        # A claim that agrees, and is the likelier source, speaks for ours whatever its words.
        likelier = [own for pair in alike[:3] if (own := pair.likeness(STATUS)) > rival.likeness(STATUS)]
        backed = max(
            [0, *likelier, *(_reach(claim, p.theirs) for p in alike if _is_same_place(claim, p.theirs))]
        )
        yield Difference(
            "negation",
            claim.text,
            rival.theirs.text,
            rival.theirs.reading.number,
            clash - backed,
            claim=claim,
        )
    if claim.status == "present" and not claim.is_clear and alike:
        yield from _doubt(claim, alike)


def _clash(ours: Claim, theirs: Claim) -> float:
    """How far the one that denies, or calls normal, reaches what the other says is there."""
    clear, found = (ours, theirs) if ours.is_clear else (theirs, ours)
    if not _is_same_place(clear, found) or (
        clear.is_normal and all(w.term.has("device") for w in found.findings)
    ):
        return 0
    reach = _reach(clear, found)
    if _is_narrowed(clear, found):
        # "No large effusion" leaves room for a small one, and hardly for a summary's plain "effusion".
        is_lesser = any(term.has("lesser", "past", "unchanged") for term in found.terms)
        reach *= _PARTLY if clear is theirs and not is_lesser else 0
    is_conditional = any(not WORDS["conditions"].isdisjoint(own.reading.tokens) for own in (clear, found))
    for is_weaker in (
        clear.is_normal,
        found.status == "uncertain",
        is_conditional,
        *[_is_cut_from_denial(found)] * 2,
    ):
        reach *= _PARTLY if is_weaker else 1
    return reach


def _is_narrowed(clear: Claim, found: Claim) -> bool:
    return any(
        word.term.has("limiting") and word.key[0] != "~" and word.key not in found.offers
        for word in clear.words
    ) or any(
        detail.quantity and not any(map(detail.agrees, found.answers(detail)[0])) for detail in clear.details
    )


def _is_cut_from_denial(claim: Claim) -> bool:
    """As "Tea showed" is from "no link": no "and" or "with" parts the two."""
    around = claim.reading.claims[max(0, claim.place - 1) : claim.place + 2]
    return any(
        claim in (one, other)
        and one.is_denied != other.is_denied
        and not (other.terms[0].has("joint", "link", "contrast") or other.terms[0].concept == "without")
        and not (other.is_denied and claim.findings)
        for one, other in pairwise(around)
    )


def _reach(claim: Claim, other: Claim) -> float:
    """The share of what a claim is about that the other is about too. A finding must be the other's own."""
    topic = [word for word in claim.words if word.weight > 0.5 and not word.term.has("limiting", "normal")]
    own = {word.key for word in other.words}
    if not any(word.key in own for word in claim.findings or topic):
        return 0
    akin = {word.term for word in claim.findings if word.key[0] == "~" and word.key in own}
    met = sum(
        word.weight * min(1, max(other.closeness(word.key) / 0.7, 0.6 * (word.term in akin)))
        for word in topic
    )
    return met / (sum(word.weight for word in topic) or 1)


def _is_same_place(claim: Claim, other: Claim) -> bool:
    ours, theirs = (
        {word.key for word in own.words if word.term.has("site")}
        or {stem(site.concept) for site in own.mention.sites}
        for own in (claim, other)
    )
    if ours and theirs and ours.isdisjoint(other.offers) and theirs.isdisjoint(claim.offers):
        return False
    return not any(
        agreement(detail, b) < 0
        and not any(agreement(own, b) > 0 for own in a.details if own.axis == detail.axis)
        for a, b in ((claim, other), (other, claim))
        for detail in a.details[:_MOST_DETAILS]
        if detail.kind in ("side", "site", "drug", "person")
    )


def _doubt(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """The source has what the claim is about only as a possibility."""
    is_asked = not WORDS["asking"].isdisjoint(claim.reading.tokens)
    if is_asked or any(other.status == "uncertain" and other.place < claim.place for other in claim.company):
        return
    doubted = [pair for pair in pairs if pair.theirs.status == "uncertain" and not pair.theirs.is_unclear]
    sure = {key for pair in pairs[:5] if pair.theirs.status == "present" for key in pair.theirs.meanings}
    for pair in doubted[:3]:
        theirs = pair.theirs
        is_only_doubted = any(word.weight and word.key in theirs.meanings - sure for word in claim.words)
        if is_only_doubted or theirs.reading is pairs[0].theirs.reading:
            strength = min(1, 0.4 + pair.likeness(STATUS)) * (1 if is_only_doubted else 0.5)
            strength *= 0.6 if theirs.mention.cues.status.lower() in WORDS["near_certain"] else 1
            strength *= 0.6 if any(other.status == "uncertain" for other in claim.company) else 1
            yield Difference("doubt", claim.text, theirs.text, theirs.reading.number, strength, claim=claim)
            return


def unfounded(claim: Claim, pairs: Sequence[Pair], source: Evidence) -> Iterator[Difference]:
    """Something that is said to be there, and of which the source has little or nothing."""
    for detail in claim.details[:_MOST_DETAILS]:
        if detail.kind == "drug" and not any(
            source.has(word.key) for word in claim.words if word.term.start == detail.start
        ):
            yield Difference("unsupported", detail.text, strength=0.8, misfit=1)
    topic = [word for word in claim.words if word.weight >= 0.9 and word.key[0] != "~"]
    if (
        claim.is_clear
        or not topic
        or any(term.has("advice", "score") or term.concept in WORDS["asking"] for term in claim.terms)
    ):
        return
    met = max(
        [
            0.4 * (claim.status == "uncertain"),
            *(_met(claim, pair) for pair in pairs if not pair.theirs.is_clear),
        ]
    )
    is_named = any(word.term.is_finding_noun for word in claim.findings)
    if is_named and not any(source.has(word.key) for word in claim.findings):
        met = min(met, 0.2 + met / 2)
    yield Difference("unsupported", claim.text, strength=(1 - met) * (1 if is_named else 0.8), claim=claim)


def _met(claim: Claim, pair: Pair) -> float:
    own = [word for word in claim.words if word.weight > 0.5]
    shared = sum(word.weight * min(1, 2 * pair.theirs.closeness(word.key)) for word in own)
    return min(1, max(1.3 * shared / sum(word.weight for word in own), 1.6 * (pair.meaning or 0) - 0.3))
