"""The ways to find the question in a message."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from summarizers.methods import Method, Methods, Settings, cited_by
from summarizers.models.roles import Role
from summarizers.question.coverage import only_pleads, topics_of
from summarizers.question.drafts import CONDITIONED, PLAIN, QuestionCase, type_names, write_together
from summarizers.question.explanation import explain_message
from summarizers.question.quoting import quoted, shortened
from summarizers.question.reading import Message, MessageLine
from summarizers.question.result import SIGN_NOTICE, QuestionSummary
from summarizers.question.sorting import person_of, routes_of
from summarizers.question.source import CHECKING
from summarizers.question.vocabulary import specific
from summarizers.question.wording import Asks, needs_the_writer, own_asks, reworded_asks
from summarizers.results import Sentence, Span, Statement

NO_QUESTION = "No question was found in this message."
_RAW_NOTICE = "This is a model's raw output, for research. It may change what was asked."
_FEW_WORDS = 2
_NUMBER = re.compile(r"\d+(?:[.,/]\d+)*")


def _reranked(case: QuestionCase, settings: Settings) -> QuestionSummary:
    return _worded(case, settings, reworded_asks)


def _own_words(case: QuestionCase, settings: Settings) -> QuestionSummary:
    return _worded(case, settings, own_asks)


def _raw(role: Role) -> Callable[[QuestionCase, Settings], QuestionSummary]:
    def run(case: QuestionCase, settings: Settings) -> QuestionSummary:
        if not case.message.lines:
            return _own_words(case, settings)
        return _result(case, settings, (Statement(case.beams(role)[0].text, ()),), [_RAW_NOTICE])

    return run


def _write_with(role: Role) -> Callable[[Sequence[QuestionCase]], None]:
    return lambda cases: write_together(list(filter(needs_the_writer, cases)), role)


def _worded(case: QuestionCase, settings: Settings, word: Callable[[QuestionCase], Asks]) -> QuestionSummary:
    if not case.message.wants_an_answer:
        return _result(case, settings, (Statement(NO_QUESTION, ()),), [])
    asks = word(case)
    corrections = tuple(dict.fromkeys(fix for candidate in asks.chosen for fix in candidate.corrections))
    notices = [f"Spelling corrected: “{fix.typed}” to “{fix.corrected}”." for fix in corrections]
    result = _result(case, settings, asks.statements, notices)
    return replace(result, corrections=corrections, candidates=tuple(asks.candidates))


def _result(
    case: QuestionCase, settings: Settings, statements: tuple[Statement, ...], notices: Sequence[str]
) -> QuestionSummary:
    message, signs = case.message, quoted(case.message.dangers)
    return QuestionSummary(
        method=settings.method,
        statements=statements,
        sentences=_sentences(message, statements),
        notices=(*notices, *(SIGN_NOTICE + sign.text for sign in signs)),
        focus=_places(case.focus, message) if message.wants_an_answer else (),
        types=type_names(case.type_probabilities) if message.wants_an_answer else (),
        also_mentioned=signs,
        facts=quoted([*message.facts, *_with_lost_details(message, statements)]),
        routes=routes_of(message),
        about=person_of(message),
    )


def _with_lost_details(message: Message, statements: Sequence[Statement]) -> list[MessageLine]:
    """An asking line counts as a fact if the summary leaves out a dose, a date, a drug or much else of it."""
    said, is_cited = " ".join(statement.text for statement in statements), cited_by(statements)
    numbers, named = set(_NUMBER.findall(said)), topics_of(said).essentials
    return [
        line
        for line in message.lines
        if line.asks
        and not line.is_danger
        and not (
            (only_pleads(line, said) or (is_cited(line) and len(_lost(line, said)) <= _FEW_WORDS))
            and set(_NUMBER.findall(shortened(line.text))) <= numbers
            and topics_of(line.text).essentials <= named
        )
    ]


def _lost(line: MessageLine, said: str) -> set[str]:
    return specific(topics_of(shortened(line.text)).stems) - topics_of(said).stems


def _places(focus: str, message: Message) -> tuple[Span, ...]:
    pattern = r"\W+".join(re.findall(r"\w+", focus))
    found = re.finditer(rf"(?i)\b{pattern}\b", message.layout.text) if pattern else ()
    return tuple(message.layout.source(*match.span()) for match in found)


def _sentences(message: Message, statements: Sequence[Statement]) -> tuple[Sentence, ...]:
    """A sentence scores 1 if it asks something, and 0 if not."""
    is_cited = cited_by(statements)
    return tuple(
        Sentence(
            0,
            s.start,
            s.end,
            message.layout.supplied[s.start : s.end],
            float(s.asks),
            is_cited(s),
            _role(s),
        )
        for s in message.lines
    )


def _role(line: MessageLine) -> str:
    roles = {
        "asks": line.asks,
        "danger sign": line.is_danger,
        "fact": line.is_fact,
        "older mail": line.is_older,
    }
    return next((name for name, holds in roles.items() if holds), "context")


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
    explain_message,
    lambda case: case.read_by,
)
