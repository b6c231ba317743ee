"""Finds what is critical in a source, and missing from a summary."""

from collections.abc import Iterator, Sequence

from summarizers.grounding.claims import Claim, Said
from summarizers.grounding.compare import Comparison
from summarizers.grounding.pairing import Pair, agreement
from summarizers.grounding.policies import Policy
from summarizers.grounding.source import Critical, Evidence

_TOLD_AT = 0.2
_SUMMED_UP = 6
_ALL_CLEAR = 0.1
# A claim tells each sentence that is nearly as like it as the likest.
_NEARLY = 0.75


def omissions(
    comparisons: Sequence[Comparison], source: Evidence, rules: Policy
) -> Iterator[tuple[Critical, Said]]:
    """Each with its first sentence."""
    told = {number for own in comparisons for pairs in own.paired for number in _told(pairs, source)}
    cited = {number for own in comparisons for number in own.sentences}
    # A summary that finds nothing wrong is worse than one that chose other findings.
    least = rules.least["missed"] - _ALL_CLEAR * all(
        claim.is_clear for own in comparisons for claim in own.reading.claims
    )
    for critical, numbers in source.needed(cited):
        if numbers and critical.sureness >= least and told.isdisjoint(numbers):
            yield critical, source.sentences[numbers[0]]


def _told(pairs: Sequence[Pair], source: Evidence) -> Iterator[int]:
    stated = [pair for pair in pairs if pair.theirs.reading.is_stated]
    if not stated:
        return
    ours, best = stated[0].ours, stated[0]
    # "Perforated diverticulitis" tells the free air too.
    unmet = {word.key for word in ours.findings} - {word.key for word in best.theirs.words}
    # A diagnosis that the source never names may sum up the likest signs, though no other emergency.
    named = [word.key for word in ours.findings if word.term.is_finding_noun and word.key[0] != "~"]
    if named and not ours.is_clear and not all(map(source.has, named)):
        summed_up = (pair.theirs for pair in stated[:_SUMMED_UP] if pair.likeness() >= _TOLD_AT / 2)
        yield from (claim.reading.number for claim in summed_up if not _names_an_emergency(claim))
    for pair in stated:
        theirs, likeness = pair.theirs, pair.likeness()
        if ours.is_clear and not theirs.is_clear and (theirs.findings or ours.is_normal):
            continue
        if _denies(ours) != _denies(theirs) and ours.meanings <= theirs.offers.keys():
            continue
        is_other_side = pair is not best and any(
            agreement(d, theirs) < 0 for d in ours.details if d.kind == "side"
        )
        is_like = likeness >= max(_TOLD_AT, _NEARLY * best.likeness())
        if not is_other_side and (
            is_like or _is_same_thing(ours, theirs) or any(word.key in unmet for word in theirs.findings)
        ):
            yield theirs.reading.number


def _is_same_thing(ours: Claim, theirs: Claim) -> bool:
    """They have one dose, or one kind of finding on one side and in no other place."""
    if any(d.quantity and d.quantity.dimension == "mass" and agreement(d, theirs) > 0 for d in ours.details):
        return True
    is_akin = any(word.key[0] == "~" and theirs.offers.get(word.key) == 1 for word in ours.findings)
    places = [agreement(detail, theirs) for detail in ours.details if detail.kind in ("side", "site")]
    return is_akin and max(places, default=0) == 1 and min(places) >= 0


def _names_an_emergency(claim: Claim) -> bool:
    return any(
        f.has("critical")
        for own in (claim, *claim.company)
        if not own.is_denied
        for f in own.mention.findings
    )


def _denies(claim: Claim) -> bool:
    """A claim that names no finding, such as "Honey is", goes with the denial beside it."""
    return claim.is_denied or (not claim.findings and any(other.is_denied for other in claim.company))
