"""What a claim says otherwise than its source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from summarizers.grounding.claims import Claim
from summarizers.grounding.details import WORDS, Detail, Kind
from summarizers.grounding.pairing import STATUS, Pair, agreement
from summarizers.grounding.source import Evidence
from summarizers.text.words import stem, topic_stems

# A claim of the source that is silent on an axis backs a detail this much less than one that agrees.
_SILENT_SHARE = 0.55
_FORMER_SHARE = 0.5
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
    `misfit` is how sure the checking model is, where it was asked.
    """

    kind: Kind
    ours: str
    theirs: str = ""
    sentence: int | None = None
    strength: float = 1
    twin: str = ""
    misfit: float = 0


def detail_differences(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """A detail differs as far as the claim's twin, with another answer, fits the source better."""
    for detail in claim.details[:_MOST_DETAILS]:
        if detail.is_implied or (len(detail.values) == 2 and detail.kind == "side"):
            continue  # "bilateral" may sum up two sentences
        backed, rivals, is_anywhere = 0.0, [], False
        for pair in pairs:
            likeness, (answers, sureness) = pair.likeness(detail.axis), pair.theirs.answers(detail)
            likeness *= 1 if pair.theirs.is_clear == claim.is_clear else _UNLIKE_SHARE
            agreeing = [answer for answer in answers if detail.agrees(answer)]
            current = [answer for answer in answers if not answer.is_former] or answers
            is_outdated = agreeing and not detail.is_former and all(answer.is_former for answer in agreeing)
            if agreeing:
                is_anywhere = True
                backed = max(
                    backed,
                    likeness * (_FORMER_SHARE if is_outdated else _trust(detail, agreeing[0], sureness)),
                )
            elif not answers:
                backed = max(backed, likeness * _SILENT_SHARE * (not detail.quantity))
            if answers and (not agreeing or is_outdated) and not detail.agrees(current[0]):
                rivals.append(
                    (likeness * _trust(detail, current[0], sureness), pair.theirs, _likeliest(claim, current))
                )
        if rivals:
            likeness, theirs, answer = max(rivals, key=lambda rival: rival[0])
            if likeness >= _LEAST_LIKENESS and not _is_told_too(claim, detail, answer, backed):
                text = claim.reading.text
                twin = text[: detail.start] + answer.text + text[detail.end :]
                strength = min(1, (likeness - backed) / max(_LEAST_GAP, min(likeness, 1 - backed)))
                strength = strength if is_anywhere else max(strength, min(1, _NOWHERE + likeness - backed))
                strength *= _exactness(claim, detail, theirs, answer)
                yield Difference(detail.kind, detail.text, answer.text, theirs.reading.number, strength, twin)


def _trust(detail: Detail, answer: Detail, sureness: float) -> float:
    """An answer counts for less if it is lent, or if it is "bilateral" and so fits either side."""
    return sureness**0.5 * (0.85 if detail.kind == "side" and len(answer.values) > 1 else 1)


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
    stated = [pair for pair in pairs if pair.theirs.reading.is_stated and not pair.theirs.is_unclear]
    if claim.is_unclear or not stated or claim.is_slight:
        return
    is_clear = claim.is_clear
    alike = [pair for pair in pairs if pair.theirs.is_clear == is_clear or pair.theirs.is_unclear]
    alike = [pair for pair in alike if pair.theirs.reading.is_stated]
    opposed = [(_clash(claim, pair.theirs), pair.theirs) for pair in stated if pair not in alike]
    clash, theirs = max(opposed, key=lambda own: own[0], default=(0, claim))
    if clash:
        backed = max(
            (_reach(claim, pair.theirs) * _is_same_place(claim, pair.theirs) for pair in alike), default=0
        )
        yield Difference("negation", claim.text, theirs.text, theirs.reading.number, clash - backed)
    if claim.status == "present" and not is_clear and alike:
        yield from _doubt(claim, alike)


def _clash(ours: Claim, theirs: Claim) -> float:
    """How far the one that denies, or calls normal, reaches what the other says is there."""
    clear, found = (ours, theirs) if ours.is_clear else (theirs, ours)
    if not _is_same_place(clear, found) or (clear.is_normal and not found.findings):
        return 0
    limits = {word.key for word in clear.words if word.term.has("limiting")} - found.offers.keys()
    limits |= {d.text for d in clear.details if d.quantity and not any(map(d.agrees, found.answers(d)[0]))}
    narrowed = (
        1
        if not limits
        else 0.7
        if clear is theirs and not any(t.has("lesser", "past", "unchanged") for t in found.terms)
        else 0
    )
    return (
        _reach(clear, found)
        * narrowed
        * (0.6 if clear.is_normal else 1)
        * (0.8 if found.status == "uncertain" else 1)
    )


def _reach(claim: Claim, other: Claim) -> float:
    """The share of what a claim is about that the other is about too. A finding must be the other's own."""
    topic = [word for word in claim.words if word.weight > 0.5 and not word.term.has("limiting", "normal")]
    own = {word.key for word in other.words}
    if not any(word.key in own for word in claim.findings or topic):
        return 0
    met = sum(word.weight * min(1, other.offers.get(word.key, 0) / 0.7) for word in topic)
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
        if detail.kind in ("side", "site", "drug")
    )


def _doubt(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """The source has what the claim is about only as a possibility."""
    if any(other.status == "uncertain" and other.place < claim.place for other in claim.company):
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
            yield Difference("doubt", claim.text, theirs.text, theirs.reading.number, strength)
            return


def unfounded(claim: Claim, pairs: Sequence[Pair], source: Evidence) -> Iterator[Difference]:
    """Something that is said to be there, and of which the source has little or nothing."""
    for detail in claim.details[:_MOST_DETAILS]:
        if detail.kind == "drug" and not any(
            source.has(word.key) for word in claim.words if word.term.start == detail.start
        ):
            yield Difference("unsupported", detail.text)
    topic = [word for word in claim.words if word.weight >= 0.9 and word.key[0] != "~"]
    if claim.is_clear or not topic or any(term.has("advice", "score") for term in claim.terms):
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
    yield Difference("unsupported", claim.text, strength=(1 - met) * (1 if is_named else 0.8))


def _met(claim: Claim, pair: Pair) -> float:
    own = [word for word in claim.words if word.weight > 0.5]
    shared = sum(word.weight * min(1, 2 * pair.theirs.closeness(word.key)) for word in own)
    return min(1, max(1.3 * shared / sum(word.weight for word in own), 1.6 * (pair.meaning or 0) - 0.3))
