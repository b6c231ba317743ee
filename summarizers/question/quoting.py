"""The patient's own words: quoted whole, or shortened by whole phrases."""

import re
from collections.abc import Iterable, Sequence

from summarizers.question.coverage import (
    antecedents,
    is_medical,
    names,
    only_pleads,
    point_of,
    refers_back,
    stands_alone,
    topics_of,
    without_lead_in,
)
from summarizers.question.reading import Message, MessageLine
from summarizers.question.result import Quotation
from summarizers.question.vocabulary import essentials, routes_in, specific
from summarizers.results import Statement
from summarizers.text.rules import patterns
from summarizers.text.words import count_words, topic_stems

_RULES = patterns(__package__, "messages")
_SHORT_WORDS = 16
_CLAUSE_END = re.compile(r"(?i)(?<=[,;])\s+|\s+(?=(?:because|but|so) (?:i|we|he|she|it|my)\b)")
_REPORT_LINES, _HEADING_WORDS = 3, 5
_AS_QUESTIONS = (
    (re.compile(r"(?i)^i (?:also )?need to "), "Can I "),
    (re.compile(r"(?i)^i (?:also )?need (?=(?:an?|my|the|more) )"), "Can I get "),
    (re.compile(r"(?i)^please (?=(?:send|cancel|renew|refill|sign|book|reschedule) )"), "Can you "),
    (re.compile(r"(?i)^i (?:was|am) (?:hoping|wondering if) you (?:could|can|would) "), "Could you "),
)


def quoted(lines: Iterable[MessageLine]) -> tuple[Quotation, ...]:
    ordered = sorted(set(lines), key=lambda line: line.start)
    return tuple(Quotation(0, line.start, line.end, line.text, (line.span,)) for line in ordered)


def shortened(text: str) -> str:
    """Without what leads in. A long ask also loses first clauses that have no drug, number or condition."""
    text = without_lead_in(text)
    clauses = _CLAUSE_END.split(text)
    asking = [place for place, clause in enumerate(clauses) if _asks(clause)]
    if asking and count_words(text) > _SHORT_WORDS:
        needed = [p for p, own in enumerate(clauses) if essentials(own) or _RULES["qualifies"].search(own)]
        first = min(asking + needed)
        text = " ".join(clauses[first - bool(first and _is_bare(clauses[first])) :])
    if routes_in(text) and len(clauses) == 1:
        for request, question in _AS_QUESTIONS:
            text = request.sub(question, text)
    if _RULES["opens"].match(text):
        text = text.rstrip(" .?!") + "?"
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def _asks(clause: str) -> bool:
    return bool(_RULES["opens"].match(clause) or _RULES["asks"].search(clause))


def _is_bare(text: str) -> bool:
    return refers_back(text) or not specific(topics_of(text).stems)


def own_words(message: Message, ask: MessageLine, focus: str = "") -> list[Statement]:
    """The ask, with what it leans on. The first ask of a message is given its `focus`.

    Here the focus heads only a plea, or an ask under a subject line.
    "Bactrim: Same dose tonight?" might ask about another drug.
    """
    statement = as_statement(ask)
    if not _is_bare(statement.text) or stands_alone(ask):
        return [statement]
    wanted, naming = set(topic_stems(focus)), _naming(message, focus)
    is_headed = _can_head(focus, naming) and (naming[0].is_subject or only_pleads(ask, ""))
    if is_headed and not wanted & ask.topics:
        return [_under(focus, naming[0], statement)]
    leaned_on = antecedents(message, ask) or message.dangers[: bool(focus)]
    if not any(line.is_danger or wanted & line.topics for line in leaned_on):
        leaned_on = [
            own for own in naming if own != ask and count_words(own.text) <= _SHORT_WORDS
        ] + leaned_on
    return [*(as_statement(line) for line in leaned_on if focus or line.essentials), statement]


def headed(message: Message, own: list[Statement], said: str, focus: str) -> list[Statement]:
    """An ask's `own` statement, under the focus if all that is `said` has no subject. No drug heads it."""
    if len(own) > 1 or essentials(focus) or routes_in(said) or names(said, focus) or is_medical(said):
        return own
    naming = _naming(message, focus)
    return [_under(focus, naming[0], own[0])] if _can_head(focus, naming) else own


def _naming(message: Message, focus: str) -> list[MessageLine]:
    """The first line to name the focus, if any does."""
    wanted = set(topic_stems(focus))
    lines = (line for line in message.core if wanted and not line.is_older)
    return [line for line in lines if wanted <= set(topic_stems(line.text))][:1]


def _can_head(focus: str, naming: Sequence[MessageLine]) -> bool:
    """The focus model may point at a person's name, at an everyday thing or at half a sentence."""
    size = count_words(focus)
    return (
        bool(naming) and size <= _HEADING_WORDS and (is_medical(focus) or (naming[0].is_subject and size > 1))
    )


def _under(focus: str, naming: MessageLine, statement: Statement) -> Statement:
    sources = tuple(dict.fromkeys([naming.span, *statement.sources]))
    return Statement(f"{focus[0].upper()}{focus[1:]}: {statement.text}", sources)


def report_of(message: Message) -> list[Statement]:
    """For a message that only reports: its first facts and danger signs."""
    return [as_statement(line) for line in message.lines if line.is_fact or line.is_danger][:_REPORT_LINES]


def as_statement(line: MessageLine) -> Statement:
    return Statement(shortened(point_of(line) if line.asks else line.text), (line.span,))
