"""Where a statement's words go beyond those of its source. Only a strict policy asks."""

from collections.abc import Iterator, Sequence

from summarizers.grounding.claims import Claim, PlainSentence
from summarizers.grounding.details import WORDS, Detail
from summarizers.grounding.difference import Difference
from summarizers.grounding.pairing import Pair
from summarizers.grounding.source import Evidence
from summarizers.text import words

# A claim has the words of its heading, and not those of the rest of its sentence.
_OWN = 0.8


def wording_differences(
    reading: PlainSentence, paired: Sequence[Sequence[Pair]], source: Evidence, free: frozenset[str]
) -> Iterator[Difference]:
    """`paired` has the pairs of each of its claims. `free` are the stems that may be added."""
    last: Claim | None = None
    for claim, pairs in zip(reading.claims, paired, strict=True):
        stated = [pair.theirs for pair in pairs if pair.theirs.reading.is_stated]
        if not stated:
            yield from _added(claim, None, source, free)
            continue
        judged = [
            (list(_added(claim, theirs, source, free)) + list(_status(claim, theirs)), theirs)
            for theirs in stated[:5]
        ]
        found, theirs = min(judged, key=lambda own: len(own[0]))
        yield from found
        yield from _conditions(reading, theirs.reading)
        # Order matters among things that are there: it ties "previously 6 mm" to the right nodule.
        if last and (
            last.reading is not theirs.reading or (theirs.place < last.place and not claim.is_denied)
        ):
            yield Difference("joined", claim.text, last.text, last.reading.number)
        last = theirs


def _added(
    claim: Claim, theirs: Claim | None, source: Evidence, free: frozenset[str]
) -> Iterator[Difference]:
    number = theirs.reading.number if theirs else None
    for word in claim.words:
        if (
            word.key[0] != "~"
            and word.key not in free
            and (not theirs or theirs.offers.get(word.key, 0) < _OWN)
        ):
            yield Difference("moved" if source.has(word.key) else "added", word.term.text, sentence=number)
    for detail in claim.details:
        if (detail.quantity or detail.axis in ("side", "level")) and not (theirs and _holds(detail, theirs)):
            is_anywhere = any(_holds(detail, other) for other in source.near(claim))
            yield Difference("moved" if is_anywhere else "added", detail.text, sentence=number)
    if theirs and (sizes := [d.quantity.value for d in claim.details if d.kind == "size" and d.quantity]):
        known = iter(detail.quantity.value for detail in theirs.details if detail.quantity)
        if not all(any(abs(size - other) < 1e-6 for other in known) for size in sizes):  # 3 x 3 is not 3 x 1
            yield Difference("moved", claim.text, sentence=number)


def _holds(detail: Detail, claim: Claim) -> bool:
    """Only its heading or its subject lends it a side: one finding's side is not the next one's."""
    answers, sureness = claim.answers(detail)
    is_own = sureness > _OWN or (detail.axis == "side" and detail.values <= {*claim.mention.sides})
    return is_own and any(map(detail.is_same, answers))


def _status(claim: Claim, theirs: Claim) -> Iterator[Difference]:
    place = claim.text, theirs.text, theirs.reading.number
    if theirs.status == "uncertain" and claim.status == "present":
        yield Difference("doubt", *place)
    elif claim.status != theirs.status:
        yield Difference(
            "hedge" if claim.status == "uncertain" and not theirs.is_denied else "negation", *place
        )
    elif claim.is_denied and not (
        theirs.meanings <= claim.offers.keys()
        and all(any(map(d.is_same, claim.answers(d)[0])) for d in _limits(theirs))
    ):
        yield Difference("broader", *place)  # "no large effusion" allows a small one
    elif (
        claim.status == "uncertain"
        and claim.mention.cues.status.lower() != theirs.mention.cues.status.lower()
    ):
        yield Difference("hedge", *place)


def _limits(claim: Claim) -> list[Detail]:
    headed = [d for details, sureness in claim.lent.values() if sureness > _OWN for d in details]
    return [
        detail for detail in (*claim.details, *headed) if detail.kind in ("side", "site", "size", "number")
    ]


def _conditions(ours: PlainSentence, theirs: PlainSentence) -> Iterator[Difference]:
    kept, said = (
        WORDS["conditions"] & own.tokens | WORDS["conditions"].intersection(words.tokens(own.heading))
        for own in (ours, theirs)
    )
    for word in sorted(said - kept):
        yield Difference("condition", ours.text, word, theirs.number)
