"""Says whether a source supports a statement, and if not, why.

The check is strict. A true paraphrase that it refuses costs only style, because the caller falls back on the
source's own words. Words gathered from several sentences never count as support.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from summarizers.grounding.claims import Claim, read_claims
from summarizers.grounding.index import Index
from summarizers.results import Span
from summarizers.text.words import one_line


@dataclass(frozen=True)
class Verdict:
    """`sentence` indexes the source sentence that fits best.

    With no `problems`, `sources` supports it all.
    """

    problems: tuple[str, ...]
    sentence: int | None = None
    sources: tuple[Span, ...] = ()


class Evidence:
    """The claims of each sentence of a source."""

    def __init__(self, sentences: Sequence[Sequence[Claim]]) -> None:
        self._index = Index(((number, claims), _keys(claims)) for number, claims in enumerate(sentences))

    def check(self, statement: str) -> Verdict:
        """Holds one sentence against the source."""
        claims = read_claims(statement)
        if not claims:
            return Verdict(("says nothing",))
        wanted = frozenset().union(*(claim.meanings for claim in claims))
        verdicts = []
        for number, known in self._index.find(_keys(claims)):
            if shared := sum(len(wanted & claim.meanings) for claim in known):
                problems, sources = _match(claims, known)
                verdicts.append((len(problems), -shared, number, Verdict(problems, number, sources)))
        return min(verdicts)[-1] if verdicts else Verdict((_unsupported(statement),))


def _keys(claims: Sequence[Claim]) -> list[Hashable]:
    return [key for c in claims for key in (*c.meanings, (c.meanings, c.status, c.sides, c.amounts))]


def says_the_same(statement: str, sentence: str) -> bool:
    """Whether each supports the other, so that nothing is added and nothing lost."""
    pairs = [(statement, sentence), (sentence, statement)]
    return not any(Evidence([read_claims(b)]).check(a).problems for a, b in pairs)


def _match(claims: Sequence[Claim], known: Sequence[Claim]) -> tuple[tuple[str, ...], tuple[Span, ...]]:
    problems: list[str] = []
    sources, position = [], 0
    for claim in claims:
        # Order matters among things that are there: it ties "previously 6 mm" to the right nodule.
        start = 0 if claim.status == "absent" else position
        fits = [
            (_differences(claim, other), index)
            for index, other in enumerate(known[start:], start)
            if claim.meanings <= other.meanings
        ]
        if not fits:
            problems.append(_unsupported(claim.text))
            continue
        differences, position = min(fits, key=lambda fit: len(fit[0]))
        problems += differences
        sources.append(known[position].span)
    return tuple(dict.fromkeys(problems)), tuple(dict.fromkeys(sources))


def _differences(claim: Claim, source: Claim) -> list[str]:
    found = []
    if source.status == "uncertain" and claim.status == "present":
        found.append("hedge turned into certainty")
    elif claim.status != source.status:
        found.append("hedge added" if claim.status == "uncertain" else "negation flipped")
    elif claim.status == "absent" and (claim.meanings != source.meanings or claim.sides != source.sides):
        found.append("denies more than the source does")  # "no large effusion" allows a small one
    elif claim.status == "uncertain" and claim.cue.lower() != source.cue.lower():
        found.append("hedge changed")
    if claim.sides and claim.sides != source.sides:
        found.append("wrong side")
    if claim.amounts and claim.amounts != source.amounts:
        found.append("wrong number")
    return found


def _unsupported(text: str) -> str:
    return f"not in the source: {one_line(text).strip(' ,.')}"
