"""Finds denials and doubts that differ."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizers.grounding.claims import Claim
from summarizers.grounding.details import WORDS
from summarizers.grounding.difference import Difference
from summarizers.grounding.pairing import STATUS, Pair, agreement
from summarizers.text.words import stem

_PARTLY = 0.7
# From this likeness on, a claim has a source of its own.
_OWN_SOURCE = 0.4


def status_differences(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    if (
        claim.is_unclear
        or claim.is_slight
        or any(t.has("advice") or t.concept == "if" for t in claim.terms if claim.findings)
    ):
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
    is_vague = not clear.findings and any(term.has("finding") for term in clear.terms)  # "no alterations"
    if is_vague or _is_label(found, clear):
        return 0
    reach = _reach(clear, found)
    if _is_narrowed(clear, found):
        # "No large effusion" leaves room for a small one, and hardly for a summary's plain "effusion".
        is_lesser = clear.is_normal or any(term.has("lesser", "past", "unchanged") for term in found.terms)
        is_of_news = any(term.has("recent") for term in clear.terms)
        reach *= _PARTLY if clear is theirs and not is_lesser and not is_of_news else 0
    is_loose = clear.is_normal and WORDS["enlarged"].isdisjoint(found.meanings)
    is_conditional = any(not own.reading.tokens.isdisjoint(WORDS["conditions"]) for own in (clear, found))
    for is_weaker in (
        is_loose,
        found.status == "uncertain",
        is_conditional,
        *[_is_cut_from_denial(found)] * 2,
    ):
        reach *= _PARTLY if is_weaker else 1
    return reach


def _is_label(found: Claim, clear: Claim) -> bool:
    """The "Plaque" of "Plaque: the calcium score is zero" doesn't say that there is any."""
    colon = next((term.start for term in found.terms if term.text == ":"), 0)
    shared = [word for word in found.findings if word.key in clear.offers]
    return bool(shared) and all(word.term.start < colon for word in shared)


def _is_narrowed(clear: Claim, found: Claim) -> bool:
    # "Of regular contour" speaks of the contour alone. It does go against an enlargement.
    if clear.is_normal and any(word.term.has("plain") for word in clear.words):
        return WORDS["enlarged"].isdisjoint(found.meanings)
    if not clear.reading.tokens.isdisjoint(WORDS["remainder"]):
        return True
    narrowing = ("limiting", "site") if clear.is_normal else ("limiting",)
    limits = (word.key for word in clear.words if word.term.has(*narrowing) and word.key[0] != "~")
    amounts = (detail for detail in clear.details if detail.quantity)
    return any(key not in found.offers for key in limits) or any(
        not any(map(own.agrees, found.answers(own)[0])) for own in amounts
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
    topic = [word for word in topic if not (word.key[0] == "~" and word.term.has("site"))]
    if not other.mention.sites and not any(
        own.mention.sites for own in other.company
    ):  # "effusion" may well be the "pleural effusion"
        topic = [word for word in topic if not word.term.has("site")] if claim.findings else topic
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
        for detail in a.details
        if detail.kind in ("side", "site", "drug", "person")
    )


def _doubt(claim: Claim, pairs: Sequence[Pair]) -> Iterator[Difference]:
    """The source has what the claim is about only as a possibility."""
    is_asked = not claim.reading.tokens.isdisjoint(WORDS["asking"])
    if is_asked or any(other.status == "uncertain" and other.place < claim.place for other in claim.company):
        return
    doubted = [pair for pair in pairs if pair.theirs.status == "uncertain" and not pair.theirs.is_unclear]
    sure = {key for pair in pairs[:5] if pair.theirs.status == "present" for key in pair.theirs.meanings}
    for pair in doubted[:3]:
        theirs = pair.theirs
        is_likest = theirs.reading is pairs[0].theirs.reading
        telling = claim.words if is_likest else claim.findings
        is_only_doubted = any(word.weight and word.key in theirs.meanings - sure for word in telling)
        if is_only_doubted or is_likest:
            strength = min(1, 0.4 + pair.likeness(STATUS)) * (1 if is_only_doubted else 0.5)
            strength *= 0.6 if theirs.mention.cues.status.lower() in WORDS["near_certain"] else 1
            strength *= 0.6 if any(other.status == "uncertain" for other in claim.company) else 1
            yield Difference("doubt", claim.text, theirs.text, theirs.reading.number, strength, claim=claim)
            return
