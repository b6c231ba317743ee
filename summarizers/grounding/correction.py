"""Lets a writer's statements stand only where the source bears them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product
from typing import Literal

from summarizers.grounding.audit import described
from summarizers.grounding.claims import PlainSentence
from summarizers.grounding.compare import Comparison, compare
from summarizers.grounding.policies import Policy
from summarizers.grounding.source import Evidence, read_said
from summarizers.results import Statement

_MOST_STATEMENTS = 60
NOTHING_PASSED = (
    "Nothing that the writer wrote has a source in the text. This is the default method's summary."
)
_FAILED = "statements failed the check. Where one had a source, that is quoted."
_ADDED = "of the source's sentences. They were added."
# How a notice ends if the summary isn't the writer's own.
CORRECTION_NOTICES = (NOTHING_PASSED, _FAILED, _ADDED)


@dataclass(frozen=True)
class Corrected:
    """The writer's own statement, or the source's words: in place of one that failed, or added."""

    statement: Statement
    origin: Literal["writer", "replaced", "added"]


@dataclass(frozen=True)
class CorrectedReply:
    """`verdicts` has each of the writer's statements, with what the check held against it."""

    statements: list[Corrected]
    verdicts: list[tuple[str, list[str]]]

    @property
    def written(self) -> int:
        return len(self.verdicts)

    @property
    def notices(self) -> list[str]:
        failed, added = self.written - self.count("writer"), self.count("added")
        return [
            *[f"{failed} of the writer's {self.written} {_FAILED}"] * bool(failed),
            *[f"The writer left out what is critical in {added} {_ADDED}"] * bool(added),
        ]

    def count(self, origin: str) -> int:
        return sum(own.origin == origin for own in self.statements)


def corrected(reply: str, source: Evidence, rules: Policy) -> CorrectedReply:
    said = {own.text: own for own in read_said(reply)[:_MOST_STATEMENTS] if not own.text.endswith(":")}
    comparisons = [own for own in compare(list(said.values()), source, rules) if own.reading.claims]
    passed = [own for own in comparisons if own.sentences and not own.differences]
    quoted = {number for own in comparisons if own not in passed for number in _meant(own, source)}
    added = _missing(passed, quoted, source)
    statements: dict[object, Corrected] = {}
    for own in comparisons:
        if own not in passed:
            statements |= {
                number: _quoted(source.readings[number], "replaced") for number in _meant(own, source)
            }
        elif not {*own.sentences} <= {*quoted, *added}:
            sources = tuple(source.sentences[number].span for number in sorted(own.sentences))
            statements[own.reading] = Corrected(Statement(own.reading.said.in_full, sources), "writer")
    return CorrectedReply(
        [*statements.values(), *(_quoted(source.readings[n], "added") for n in added)],
        [(own.reading.said.in_full, problems_of(own)) for own in comparisons],
    )


def problems_of(comparison: Comparison) -> list[str]:
    """In plain words. A statement with none may stand."""
    return [*map(described, comparison.differences)] or ["No source was found."] * (not comparison.sentences)


def _meant(comparison: Comparison, source: Evidence) -> list[int]:
    """The sentences that a failed statement draws on or goes against."""
    rivals = [
        d.sentence
        for d in comparison.differences
        if d.sentence is not None and (d.twins or d.kind == "negation")
    ]
    return [
        number for number in sorted({*comparison.sentences, *rivals}) if source.readings[number].is_stated
    ]


def _missing(passed: Sequence[Comparison], quoted: set[int], source: Evidence) -> list[int]:
    """A critical sentence is told only if all of it is: one finding may not stand for two."""
    told = {
        key
        for own in passed
        for claim in own.reading.claims
        for key in product(own.sentences, claim.meanings)
    }
    cited = quoted | {number for own in passed for number in own.sentences}
    missing = (
        number
        for critical, numbers in source.needed(cited)
        for number in (numbers if critical.advice else numbers[:1])
        if number not in quoted and not _is_told(source.readings[number], told, passed)
    )
    return list(dict.fromkeys(missing))


def _is_told(reading: PlainSentence, told: set[tuple[int, str]], passed: Sequence[Comparison]) -> bool:
    details = [
        d for own in passed if reading.number in own.sentences for c in own.reading.claims for d in c.details
    ]
    return all(
        all(
            (reading.number, word.key) in told
            for word in claim.words
            if word.weight >= 1 and word.key[0] != "~"
        )
        and all(any(map(detail.is_same, details)) for detail in claim.details)
        for claim in reading.claims
    )


def _quoted(reading: PlainSentence, origin: Literal["replaced", "added"]) -> Corrected:
    return Corrected(Statement(reading.said.in_full, (reading.said.span,)), origin)
