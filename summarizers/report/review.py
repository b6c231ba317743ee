"""Holds a model's sentences against the report."""

from dataclasses import dataclass
from functools import cached_property

from summarizers.clinical.concepts import read_terms
from summarizers.grounding.audit import described
from summarizers.grounding.compare import compare_one
from summarizers.grounding.source import Evidence
from summarizers.report.all_clear import clears_the_chest, normal_items, objection
from summarizers.report.drafts import draft_sentences
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.reading import Report
from summarizers.report.result import CheckedSentence, Proposal
from summarizers.report.source import said_in
from summarizers.results import Span

_WHOLE_EXAM = ("abnormality", "disease", "finding", "process")
_CHEST_WIDE = ("cardiopulmonary", "heart", "lung", "pleura", "intrathoracic", "chest")


def is_all_clear(sentence: str) -> bool:
    """Whether it declares the whole exam free of acute disease, and says nothing else."""
    terms = [
        term
        for term in read_terms(sentence)
        if not term.has("filler", "seen", "joint", "pronoun", "verb", "preposition")
        and term.concept not in (*_CHEST_WIDE, "radiographic")
    ]
    names = [term.concept for term in terms]
    is_acute, is_whole = (
        [name in ("acute", "active") for name in names],
        [name in _WHOLE_EXAM for name in names],
    )
    return (
        names[:1] in (["no"], ["negative for"])
        and any(is_acute)
        and any(is_whole)
        and sum(is_acute + is_whole) == len(names) - 1
    )


@dataclass(frozen=True)
class Verdict:
    """`sentence` indexes the report's line that fits best. With no `problems`, `sources` supports it all."""

    problems: tuple[str, ...]
    sentence: int | None = None
    sources: tuple[Span, ...] = ()


class Reviewer:
    def __init__(self, report: Report) -> None:
        self.report = report
        self._verdicts: dict[str, Verdict] = {}

    @cached_property
    def source(self) -> Evidence:
        return Evidence(list(said_in(self.report, self.report.lines)))

    def verdict(self, sentence: str) -> Verdict:
        if sentence not in self._verdicts:
            judge = self._all_clear if is_all_clear(sentence) else self._finding
            self._verdicts[sentence] = judge(sentence)
        return self._verdicts[sentence]

    def proposal(self, model: str, draft: str) -> Proposal:
        verdicts = {sentence: self.verdict(sentence) for sentence in draft_sentences(draft)}
        stated = {verdict.sentence for verdict in verdicts.values() if not verdict.problems}
        missed = (
            line.text
            for index, line in enumerate(self.report.lines)
            if line.urgency in ("critical", "actionable") and index not in stated
        )
        return Proposal(
            model, tuple(CheckedSentence(text, v.problems) for text, v in verdicts.items()), tuple(missed)
        )

    @cached_property
    def _sources(self) -> tuple[Span, ...]:
        return tuple(self.report.cite(item.start, item.end) for item in normal_items(self.report))

    def _finding(self, sentence: str) -> Verdict:
        comparison = compare_one(sentence, self.source)
        problems, numbers = tuple(map(described, comparison.differences)), comparison.sentences
        if not numbers:
            return Verdict(problems or ("It says nothing.",))
        return Verdict(problems, numbers[0], tuple(self.source.sentences[number].span for number in numbers))

    def _all_clear(self, sentence: str) -> Verdict:
        problems = [problem] if (problem := objection(self.report)) else []
        names = {term.concept for term in read_terms(sentence)}
        if names.intersection(_CHEST_WIDE) and not clears_the_chest(self.report):
            problems.append("chest wording for another exam")
        elif "radiographic" in names and not is_chest_radiograph(self.report):
            problems.append("the exam is no radiograph")
        return Verdict(tuple(problems), sources=self._sources)
