"""Puts the asks together, so that nothing asked is lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from summarizers.question.coverage import (
    adds_nothing,
    antecedents,
    names,
    stands_alone,
    stands_for,
    topics_of,
)
from summarizers.question.drafts import QuestionCase
from summarizers.question.quoting import as_statement, headed, own_words, report_of
from summarizers.question.ranking import rank
from summarizers.question.reading import Message, MessageLine
from summarizers.question.result import Ranked
from summarizers.question.spelling import as_typed
from summarizers.question.vocabulary import routes_in, specific
from summarizers.results import Span, Statement
from summarizers.text.rules import patterns

_RULES = patterns(__package__, "messages")
# Only the first asks bring a fact with them.
_ASKS_WITH_FACTS = 3


@dataclass
class Asks:
    """`worded` has each ask's statements, and `chosen` the candidates in them. An implied ask has no line."""

    case: QuestionCase
    worded: dict[MessageLine | None, list[Statement]] = field(default_factory=dict)
    chosen: list[Ranked] = field(default_factory=list)
    candidates: list[Ranked] = field(default_factory=list)

    @property
    def statements(self) -> tuple[Statement, ...]:
        """The writer's main ask, then the others as they were asked."""
        main = (
            self.chosen[0].text
            if self.chosen and not any(map(stands_alone, self.case.message.asks))
            else None
        )
        ordered = sorted(
            self.worded, key=lambda ask: ask.start if ask else len(self.case.message.layout.supplied)
        )
        distinct = {own.text.lower(): own for ask in ordered for own in self.worded[ask]}.values()
        return tuple(sorted(distinct, key=lambda own: own.text != main))

    @property
    def said(self) -> str:
        return " ".join(own.text for own in self.statements)

    @property
    def open(self) -> list[MessageLine]:
        """The asks that have no wording yet, and need one."""
        said = self.said
        waiting = (ask for ask in self.case.message.asks if ask not in self.worded)
        return [ask for ask in waiting if not (said and adds_nothing(ask, said))]

    @property
    def _read(self) -> list[MessageLine]:
        """The asks that the writer was shown."""
        shown = set(self.case.message.core)
        return [ask for ask in self.case.message.asks if ask in shown]

    def take_best(self, candidates: Iterable[Ranked]) -> None:
        """The first that passed and stands for an open ask. All that it stands for are then settled."""
        waiting, read = set(self.open), self._read
        for candidate in (own for own in candidates if not own.problems):
            told = [ask for ask in read if stands_for(_typed(candidate), ask)]
            if waiting.intersection(told) and self._keeps_to(_typed(candidate), told):
                self.take(candidate, told)
                return

    def _keeps_to(self, wording: str, told: Sequence[MessageLine]) -> bool:
        """It has each drug that "them" stands for, and no word that belongs to another ask alone.

        The focus is shared, unless that other ask is a request with a route of its own.
        """
        message, said = self.case.message, topics_of(wording)
        meant = [topics_of(line.text).essentials for ask in told for line in antecedents(message, ask)]
        others = [ask for ask in self._read if ask not in told]
        shared = frozenset().union(
            *(topics_of(line.text).stems for line in message.core if line not in others)
        )
        focus = topics_of(self.case.focus).stems
        return frozenset().union(*meant) <= said.essentials and not any(
            specific(said.stems & topics_of(ask.text).stems)
            - shared
            - (set() if routes_in(ask.text) else focus)
            for ask in others
        )

    def take(self, candidate: Ranked, told: list[MessageLine]) -> None:
        statement = Statement(candidate.text, _sources(self.case.message, _typed(candidate), told))
        self.chosen.append(candidate)
        for ask in told:
            self.worded[ask] = [statement]
        if not told:
            self.worded[None] = [statement]


def needs_the_writer(case: QuestionCase) -> bool:
    message = case.message
    return message.wants_an_answer and not (message.asks and all(_is_whole(case, a) for a in message.asks))


def _is_whole(case: QuestionCase, ask: MessageLine) -> bool:
    """A question such as "Is there a blood test?" stands alone, and still leaves out its subject."""
    return stands_alone(ask) and bool(routes_in(ask.text) or ask.essentials or names(ask.text, case.focus))


def reworded_asks(case: QuestionCase) -> Asks:
    """An ask that doesn't stand alone gets the best rewording that passed, or else keeps its words."""
    message, asks = case.message, Asks(case)
    asks.worded = {ask: [as_statement(ask)] for ask in message.asks if _is_whole(case, ask)}
    if needs_the_writer(case):
        slate = rank(case)
        asks.candidates = slate.candidates
        if not message.asks and not slate.places[0][0].problems:
            asks.take(slate.places[0][0], [])
        for candidates in slate.places:
            asks.take_best(candidates)
    return _completed(asks)


def own_asks(case: QuestionCase) -> Asks:
    return _completed(Asks(case))


def _completed(asks: Asks) -> Asks:
    message, said = asks.case.message, asks.said
    for ask in asks.open:
        is_first = not any(own.start < ask.start for own in asks.worded if own) and not asks.chosen
        if not (said and adds_nothing(ask, said)):
            asks.worded[ask] = own_words(message, ask, asks.case.focus if is_first else "")
            said = said or asks.said
    if not asks.worded:
        asks.worded[None] = report_of(message)
    if not asks.chosen and (first := next(iter(asks.worded))):
        asks.worded[first] = headed(message, asks.worded[first], asks.said, asks.case.focus)
    for ask in message.asks[:_ASKS_WITH_FACTS]:
        if ask.essentials and ask in asks.worded:
            needed = _needed_with(ask, asks.said, message)[:1]
            asks.worded[ask] = [*asks.worded[ask], *map(as_statement, needed)]
    return asks


def _needed_with(ask: MessageLine, said: str, message: Message) -> list[MessageLine]:
    """Whether a drug is safe depends on all else that is taken, and a refill needs the dose after it."""
    if "refill" in routes_in(ask.text):
        after = [line for line in message.facts if line.number == ask.number + 1]
        return [
            line for line in after if _RULES["dose"].search(line.text) and not _RULES["dose"].search(said)
        ]
    others = [
        line for line in message.facts if not topics_of(line.text).essentials <= topics_of(said).essentials
    ]
    return others if _RULES["asks_if_safe"].search(ask.text) else []


def _typed(candidate: Ranked) -> str:
    return as_typed(candidate.text, candidate.corrections)


def _sources(message: Message, text: str, asks: Sequence[MessageLine]) -> tuple[Span, ...]:
    """The asks, and the first line to hold each other word."""
    lines, wanted = list(asks), topics_of(text).stems.difference(*(topics_of(ask.text).stems for ask in asks))
    for line in message.core:
        if wanted & (own := topics_of(line.text).stems):
            lines.append(line)
            wanted -= own
    return tuple(line.span for line in sorted(set(lines or message.core[:1]), key=lambda line: line.start))
