"""For each task, what an added method is shown, and how its scores or its text become the task's result."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from summarizers.adding.calling import MethodInput
from summarizers.answers import methods as answers
from summarizers.answers.result import AnswersExplanation, AnswersSummary
from summarizers.composing.explanation import explain_reply
from summarizers.composing.reply import reply
from summarizers.composing.result import ReplyExplanation
from summarizers.grounding.claims import Said
from summarizers.grounding.correction import Corrected
from summarizers.grounding.source import said_of
from summarizers.methods import Methods, Settings, with_statements
from summarizers.passage import methods as passage
from summarizers.passage.result import PassageExplanation, PassageSummary
from summarizers.question import methods as question
from summarizers.question.source import evidence_of
from summarizers.report import methods as report
from summarizers.report.impression import as_left_out
from summarizers.report.source import said_in
from summarizers.results import Sentence, Statement, Summary
from summarizers.selection import Length, extract, ranked
from summarizers.text.words import one_line


@dataclass(frozen=True)
class Fitting(ABC):
    """`length` holds for a scorer, unless the user sets one."""

    methods: Methods[Any, Any]
    length: Length

    @abstractmethod
    def sentences(self, case: Any) -> Sequence[Said]: ...

    @abstractmethod
    def scored(self, case: Any, settings: Settings, scores: np.ndarray, *, raw: bool) -> Summary: ...

    @abstractmethod
    def unchecked(self, case: Any, settings: Settings, text: str) -> Summary: ...

    def restated(self, case: Any, settings: Settings, base: str, statements: Sequence[Statement]) -> Any:
        """The result of the method `base`, with these statements."""
        result = self.methods[base].run(case, replace(settings, explain=False))
        return self.methods.checking.restated(
            case, result, [Corrected(own, "replaced") for own in statements]
        )

    def shown(self, case: Any, settings: Settings) -> MethodInput:
        sentences, length = self.sentences(case), settings.length
        return MethodInput(
            question=getattr(case, "question", ""),
            sentences=tuple(own.in_full for own in sentences),
            documents=tuple(own.document for own in sentences),
            text=self.methods.checking.shown(case),
            max_words=length.limit if length and length.unit == "words" else None,
            max_sentences=length.limit if length and length.unit == "sentences" else None,
        )


@dataclass(frozen=True)
class _Asked(Fitting):
    """The two tasks that answer a question."""

    kind: type[AnswersSummary | PassageSummary]
    explanation: type[ReplyExplanation]

    def sentences(self, case: Any) -> Sequence[Said]:
        return [replace(own, heading="") for own in said_of(case.sentences)]

    def scored(self, case: Any, settings: Settings, scores: np.ndarray, *, raw: bool) -> Summary:
        if raw:
            length = settings.length or self.length
            return extract(
                self.kind, settings.method, case.sentences, case.wordings, scores, length, case.notices
            )
        # The short answer weighs the scores as chances.
        is_chance = scores.min() >= 0 and scores.max() <= 1
        chances = scores if is_chance else (scores - scores.min()) / (np.ptp(scores) or 1)
        result: Summary = (
            answers.composed(case, settings, chances, self.length)
            if self.kind is AnswersSummary
            else reply(PassageSummary, case, chances, settings, self.length)
        )
        if settings.explain:
            result = replace(result, explanation=explain_reply(self.explanation, case, {}))
        return _with_scores(result, self.sentences(case), scores)

    def unchecked(self, case: Any, settings: Settings, text: str) -> Summary:
        sentences = (
            Sentence(s.document, s.start, s.end, s.supplied, 0.0, False, "not scored") for s in case.sentences
        )
        return self.kind(
            method=settings.method, statements=_lines(text), sentences=tuple(sentences), notices=case.notices
        )


class _Message(Fitting):
    """The card's danger signs, facts and routes are MedBrief's own, whatever the method."""

    def sentences(self, case: Any) -> Sequence[Said]:
        return evidence_of(case.message.lines).sentences

    def scored(self, case: Any, settings: Settings, scores: np.ndarray, *, raw: bool) -> Summary:
        sentences = self.sentences(case)
        best = _best(sentences, scores, self.length)
        return _with_scores(self.restated(case, settings, "own-words", best), sentences, scores)

    def unchecked(self, case: Any, settings: Settings, text: str) -> Summary:
        return self.restated(case, settings, "own-words", _lines(text))


class _Impression(Fitting):
    def sentences(self, case: Any) -> Sequence[Said]:
        return list(said_in(case.agreed, case.agreed.lines))

    def scored(self, case: Any, settings: Settings, scores: np.ndarray, *, raw: bool) -> Summary:
        """The default's first line and its critical ones are added or, if `raw`, listed as left out."""
        sentences = self.sentences(case)
        best = _best(sentences, scores, self.length)
        result = self.restated(case, settings, self.methods.default, best)
        if raw:
            chosen = {(own.text, own.sources) for own in best}
            added = [own for own in result.statements if (own.text, own.sources) not in chosen]
            left_out = (*(as_left_out(own) for own in added if own.urgency != "normal"), *result.left_out)
            kept = [own for own in result.statements if own not in added]
            result = replace(with_statements(result, kept), left_out=left_out)
        return _with_scores(result, sentences, scores)

    def unchecked(self, case: Any, settings: Settings, text: str) -> Summary:
        return report.unchecked_impression(case, settings, "writer", text)


def _lines(text: str) -> tuple[Statement, ...]:
    return tuple(Statement(line, ()) for line in map(one_line, text.splitlines()) if line)


def _best(sentences: Sequence[Said], scores: np.ndarray, length: Length) -> tuple[Statement, ...]:
    chosen = sorted(ranked(scores)[: length.limit])
    return tuple(Statement(sentences[at].in_full, (sentences[at].span,)) for at in chosen)


def _with_scores(result: Summary, sentences: Sequence[Said], scores: np.ndarray) -> Summary:
    """A sentence that the method wasn't shown, such as a report's history, gets its lowest score."""
    given = {own.span: score for own, score in zip(sentences, scores.tolist(), strict=True)}
    lowest = min(given.values(), default=0.0)
    scored = (replace(own, score=given.get(own.span, lowest)) for own in result.sentences)
    return replace(result, sentences=tuple(scored))


FITTINGS: dict[str, Fitting] = {
    "answers": _Asked(answers.METHODS, answers.FIXED_LENGTH, AnswersSummary, AnswersExplanation),
    "passage": _Asked(passage.METHODS, passage.BASELINE_LENGTH, PassageSummary, PassageExplanation),
    "question": _Message(question.METHODS, Length(1, "sentences")),
    "report": _Impression(report.METHODS, Length(3, "sentences")),
}
