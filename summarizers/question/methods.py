"""The ways to find the question in a message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from summarizers.clinical.dangers import danger_signs
from summarizers.methods import Method, Methods, Settings
from summarizers.models.roles import Role
from summarizers.question.drafts import CONDITIONED, PLAIN, QuestionCase, type_names, write_together
from summarizers.question.ranking import rank
from summarizers.question.reading import Message
from summarizers.question.result import QuestionSummary, Ranked
from summarizers.question.source import CHECKING
from summarizers.question.wording import compose, quoted
from summarizers.results import Sentence, Span, Statement

NO_QUESTION = "No question was found in this message."
_RAW_NOTICE = "This is a model's raw output, for research. It may change what was asked."


def _reranked(case: QuestionCase, settings: Settings) -> QuestionSummary:
    return _worded(case, settings, rank(case) if _needs_rewording(case) else [])


def _own_words(case: QuestionCase, settings: Settings) -> QuestionSummary:
    return _worded(case, settings, [])


def _raw(role: Role) -> Callable[[QuestionCase, Settings], QuestionSummary]:
    def run(case: QuestionCase, settings: Settings) -> QuestionSummary:
        if not case.message.lines:
            return _own_words(case, settings)
        return _result(case, settings, (Statement(case.beams(role)[0].text, ()),), [_RAW_NOTICE])

    return run


def _write_with(role: Role) -> Callable[[Sequence[QuestionCase]], None]:
    return lambda cases: write_together(list(filter(_needs_rewording, cases)), role)


def _needs_rewording(case: QuestionCase) -> bool:
    return bool(case.message.asks) and not case.message.is_clear


def _worded(case: QuestionCase, settings: Settings, candidates: Sequence[Ranked]) -> QuestionSummary:
    if not _needs_rewording(case):
        return _result(case, settings, quoted(case.message.asks) or (Statement(NO_QUESTION, ()),), [])
    statements, best = compose(case.message, case.focus, candidates)
    corrections = best.corrections if best else ()
    notices = [f"Spelling corrected: “{fix.typed}” to “{fix.corrected}”." for fix in corrections]
    return replace(
        _result(case, settings, statements, notices), corrections=corrections, candidates=tuple(candidates)
    )


def _result(
    case: QuestionCase, settings: Settings, statements: tuple[Statement, ...], notices: Sequence[str]
) -> QuestionSummary:
    message = case.message
    urgent = quoted([line for line in message.lines if any(danger_signs(line.text))])
    return QuestionSummary(
        method=settings.method,
        statements=statements,
        sentences=_sentences(message, statements),
        notices=(*notices, *(f"Also mentioned: {statement.text}" for statement in urgent)),
        focus=_places(case.focus, message) if message.asks else (),
        types=type_names(case.type_probabilities) if message.asks else (),
        also_mentioned=urgent,
    )


def _places(focus: str, message: Message) -> tuple[Span, ...]:
    pattern = r"\W+".join(re.findall(r"\w+", focus))
    found = re.finditer(rf"(?i)\b{pattern}\b", message.layout.text) if pattern else ()
    return tuple(message.layout.source(*match.span()) for match in found)


def _sentences(message: Message, statements: Sequence[Statement]) -> tuple[Sentence, ...]:
    """A sentence scores 1 if it asks something, and 0 if not."""
    cited = {span.start for statement in statements for span in statement.sources}
    return tuple(
        Sentence(
            0,
            s.start,
            s.end,
            message.layout.supplied[s.start : s.end],
            float(s.asks),
            s.start in cited,
            "asks" if s.asks else "context",
        )
        for s in message.lines
    )


METHODS = Methods[QuestionCase, QuestionSummary](
    {
        "reranked": Method("Reranked and checked", _reranked, _write_with(CONDITIONED)),
        "own-words": Method("The patient's own words", _own_words),
        "raw-plain": Method("Plain model, unchecked", _raw(PLAIN), _write_with(PLAIN)),
        "raw-conditioned": Method(
            "With focus and type, unchecked", _raw(CONDITIONED), _write_with(CONDITIONED)
        ),
    },
    CHECKING,
)
