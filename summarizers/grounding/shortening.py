"""Tells a shortening that keeps the meaning from one that drops a condition, a dose or a "not"."""

import re

from summarizers.grounding.compare import compare_one
from summarizers.grounding.reading import as_said, read_claims
from summarizers.grounding.source import Evidence
from summarizers.text.lines import dangles
from summarizers.text.words import WORDS, Wording, stem, tokens

_ASIDE = re.compile(r"\s*\([^()]{1,200}\)")


def is_safe_shortening(short: str, source: str) -> bool:
    """Asides and whole later claims may go. The opening, the order of words and every qualifier must stay."""
    ours, theirs = Wording.of(short), Wording.of(source)
    remaining = iter(theirs.stems)
    if (
        ours.guards != theirs.guards
        or dangles(short.rstrip(" .") or ",") != dangles(source.rstrip(" ."))
        or _conditions(short) != _conditions(source)
        or not all(word in remaining for word in ours.stems)
        or compare_one(short, Evidence.of(source)).differences
    ):
        return False
    kept, whole = _claims(short), _claims(source)
    return bool(kept) and kept[:1] == whole[:1] and all(claim in whole for claim in kept)


def _conditions(text: str) -> list[str]:
    return [word for word in tokens(text) if word in WORDS["conditions"]]


def _claims(text: str) -> list[frozenset[str]]:
    filler = set(map(stem, WORDS["filler"]))
    return [
        words
        for claim in read_claims([as_said(_ASIDE.sub("", text))])[0].claims
        if (words := claim.meanings - filler | {detail.text.lower() for detail in claim.details})
    ]
