"""Finds drugs and findings that have no source."""

from collections.abc import Iterator, Sequence

from summarizers.clinical.relations import kinds_of
from summarizers.grounding.claims import Claim
from summarizers.grounding.details import WORDS
from summarizers.grounding.difference import Difference
from summarizers.grounding.pairing import Pair
from summarizers.grounding.source import Evidence


def unfounded(claim: Claim, pairs: Sequence[Pair], source: Evidence) -> Iterator[Difference]:
    """Something that is said to be there, and of which the source has little or nothing."""
    for detail in claim.details:
        if detail.kind == "drug" and not any(
            source.has(word.key) for word in claim.words if word.term.start == detail.start
        ):
            yield Difference("unsupported", detail.text, strength=0.8, misfit=1)
    topic = [word for word in claim.words if word.weight >= 0.9 and word.key[0] != "~"]
    if (
        claim.is_clear
        or not topic
        or any(
            term.has("advice", "score") or term.concept in ("if", *WORDS["asking"]) for term in claim.terms
        )
    ):
        return
    met = max(
        [
            0.4 * (claim.status == "uncertain"),
            *(_met(claim, pair) for pair in pairs if _states_something(pair.theirs)),
        ]
    )
    is_named = any(word.term.is_finding_noun for word in claim.findings)
    is_grave = any(word.term.has("critical") or kinds_of(word.term.concept) for word in claim.findings)
    if is_named and not any(source.has(word.key) for word in claim.findings):
        met = min(met, 0.1 + met / 5 if is_grave else 0.2 + met / 2)
    yield Difference(
        "unsupported",
        claim.text,
        strength=(1 - met) * (1 if is_grave else 0.88 if is_named else 0.75),
        claim=claim,
    )


def _states_something(claim: Claim) -> bool:
    """Unlike the "He has" of "He has no fever"."""
    return not claim.is_clear and any(word.weight > 0.5 for word in claim.words)


def _met(claim: Claim, pair: Pair) -> float:
    own = [word for word in claim.words if word.weight > 0.5]
    shared = sum(word.weight * min(1, 2 * pair.theirs.closeness(word.key)) for word in own)
    return min(1, max(1.3 * shared / sum(word.weight for word in own), 1.6 * (pair.meaning or 0) - 0.3))
