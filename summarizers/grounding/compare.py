"""The one comparison of statements with their source.

The reader pairs each claim with the source's, and proposes differences. The checking model, where a policy
has it, says how much better the statement's twin fits. The policy says which differences count.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizers.grounding.additions import unfounded
from summarizers.grounding.claims import PlainSentence, Said
from summarizers.grounding.difference import Difference
from summarizers.grounding.fit import Fit, fits
from summarizers.grounding.pairing import Pair, pairs_of
from summarizers.grounding.policies import Policy, policy
from summarizers.grounding.reading import as_said, read_claims
from summarizers.grounding.source import Evidence
from summarizers.grounding.statuses import status_differences
from summarizers.grounding.twins import detail_differences
from summarizers.grounding.wording import wording_differences
from summarizers.models import encoders

# The likeness from which a sentence counts as a claim's source.
FOUND_AT = 0.3
_MOST_SENTENCES = 4
_MOST_ASKED = 5
_LONGEST_READ = 400


@dataclass(frozen=True)
class Comparison:
    """One statement's. `paired` has the pairs of each of its claims, and `fit` is the model's view."""

    reading: PlainSentence
    paired: list[list[Pair]]
    differences: tuple[Difference, ...]
    fit: Fit | None = None

    @property
    def sentences(self) -> list[int]:
        """The numbers of its source sentences."""
        best = (pairs[0] for pairs in self.paired if pairs)
        return list(dict.fromkeys(pair.theirs.reading.number for pair in best if pair.likeness() >= FOUND_AT))

    @property
    def is_found(self) -> bool:
        """Whether every claim has a source."""
        return all(pairs and pairs[0].likeness() >= FOUND_AT for pairs in self.paired)


def compare(
    statements: Sequence[Said], source: Evidence, rules: Policy, *, whole: bool = True
) -> list[Comparison]:
    """Without `whole`, there is no `fit`. That is most of the model's work, and no difference rests on it."""
    comparisons = _proposed(read_claims(statements), source, rules)
    if rules.models:
        comparisons = _with_fits(comparisons, source, whole=whole)
    return [replace(own, differences=_counting(own.differences, rules)) for own in comparisons]


def compare_one(statement: str, source: Evidence, rules: Policy | None = None) -> Comparison:
    """Strictly, unless another policy is given."""
    return compare([as_said(statement)], source, rules or policy("strict"))[0]


def says_the_same(statement: str, sentence: str) -> bool:
    """Whether each supports the other, so that nothing is added and nothing lost."""
    both_ways = (compare_one(a, Evidence.of(b)) for a, b in ((statement, sentence), (sentence, statement)))
    return all(own.sentences and not own.differences for own in both_ways)


def _proposed(readings: Sequence[PlainSentence], source: Evidence, rules: Policy) -> list[Comparison]:
    claims = [claim for reading in readings for claim in reading.claims]
    has_vectors = rules.models and claims and source.claims
    vectors = (
        dict(zip(claims, encoders.embed([claim.text for claim in claims]), strict=True))
        if has_vectors
        else {}
    )
    comparisons = []
    for reading in readings:
        paired = [pairs_of(claim, source, vectors.get(claim)) for claim in reading.claims]
        found, is_quoted = list[Difference](), _is_quoted(reading, paired)
        for claim, pairs in zip(reading.claims, paired, strict=True):
            found += status_differences(claim, pairs)
            found += (
                () if is_quoted else (*detail_differences(claim, pairs), *unfounded(claim, pairs, source))
            )
        if "added" in rules.least:
            found += wording_differences(reading, paired, source, rules.free)
        within_reach = (
            d for d in found if d.kind in rules.least and d.strength + rules.models >= rules.least[d.kind]
        )
        comparisons.append(
            Comparison(reading, paired, tuple(sorted(within_reach, key=lambda d: -d.strength)))
        )
    return comparisons


def _is_quoted(reading: PlainSentence, paired: Sequence[Sequence[Pair]]) -> bool:
    """A quotation can only be at odds with another sentence of its source."""
    theirs = {pair.theirs.reading for pairs in paired[:1] for pair in pairs}
    return any(other.in_full.lower().strip(" .") == reading.in_full.lower().strip(" .") for other in theirs)


def _with_fits(comparisons: Sequence[Comparison], source: Evidence, *, whole: bool) -> list[Comparison]:
    """A small model loses one word in a long statement, so it is asked about each claim that may differ."""
    wholes = [(_premise(source, own.paired, own.differences), own.reading.text) for own in comparisons]
    asked = [
        [_questions(own, difference, source) for difference in own.differences[:_MOST_ASKED]]
        for own in comparisons
    ]
    found = fits([*wholes * whole, *(pair for own in asked for pairs in own for pair in pairs)])
    judged = []
    for own, statement, questions in zip(comparisons, wholes, asked, strict=True):
        differences = [
            replace(difference, misfit=_misfit(*(found[pair] for pair in pairs))) if pairs else difference
            for difference, pairs in zip(own.differences, questions, strict=False)
        ]
        judged.append(replace(own, differences=tuple(differences), fit=found.get(statement)))
    return judged


def _questions(comparison: Comparison, difference: Difference, source: Evidence) -> list[tuple[str, str]]:
    if not (claim := difference.claim):
        return []
    premise = _premise(source, [comparison.paired[claim.place]], [difference])
    return [(premise, text) for text in difference.twins or [claim.alone]]


def _premise(source: Evidence, paired: Sequence[Sequence[Pair]], differences: Sequence[Difference]) -> str:
    """The sentences that the model reads: those for each claim, and those against it."""
    best = [pairs[0].theirs.reading for pairs in paired if pairs]
    numbers = [
        *(d.backer for d in differences[:1] if d.backer is not None),
        *(reading.number for reading in best),
        *(d.sentence for d in differences if d.sentence is not None and (d.strength > 0 or len(paired) == 1)),
        *(
            p.theirs.reading.number
            for pairs in paired
            for p in pairs[1:6]
            if p.likeness() >= 0.7 * pairs[0].likeness()
        ),
    ]
    chosen = sorted(list(dict.fromkeys(numbers))[: _MOST_SENTENCES - (len(paired) == 1)])
    return " ".join(source.readings[number].with_side[:_LONGEST_READ].rstrip(" .") + "." for number in chosen)


def _misfit(fit: Fit, twin: Fit | None = None) -> float:
    """With a twin, how far its odds of support are the better ones."""
    if not twin:
        return 1 - fit.supported
    ours, theirs = fit.supported * (1 - twin.supported), twin.supported * (1 - fit.supported)
    return theirs / (ours + theirs) if ours + theirs else 0.5


def _counting(differences: Sequence[Difference], rules: Policy) -> tuple[Difference, ...]:
    counting = [
        d for d in differences if d.kind in rules.least and d.strength + d.misfit >= rules.least[d.kind]
    ]
    return tuple({(d.kind, d.ours, d.sentence): d for d in counting}.values())
