"""Puts the asks together, so that nothing asked is lost."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from summarizers.question.coverage import antecedents, only_pleads, stands_alone, stands_for, topics_of
from summarizers.question.drafts import CONDITIONED, QuestionCase, write_together
from summarizers.question.quoting import as_statement, own_words, report_of
from summarizers.question.ranking import rank
from summarizers.question.reading import Message, MessageLine
from summarizers.question.result import Ranked
from summarizers.question.spelling import as_typed
from summarizers.question.vocabulary import routes_in
from summarizers.results import Span, Statement
from summarizers.text.rules import patterns

_RULES = patterns(__package__, "messages")
# The writer gets a second try at this many asks, and any others are quoted.
_MOST_RETRIES = 3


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
    def open(self) -> list[MessageLine]:
        """Once anything is asked, "any help would be appreciated" adds nothing."""
        said = " ".join(own.text for own in self.statements)
        waiting = (ask for ask in self.case.message.asks if ask not in self.worded)
        return [ask for ask in waiting if not (said and only_pleads(ask, said))]

    def take_best(self, candidates: Iterable[Ranked], asks: Sequence[MessageLine]) -> None:
        """The first that passed and stands for some of the `asks`, which are then settled."""
        for candidate in (own for own in candidates if not own.problems):
            told = [ask for ask in asks if stands_for(_typed(candidate), ask)]
            if told and self._has_their_drugs(_typed(candidate), told):
                self.take(candidate, told)
                return

    def _has_their_drugs(self, wording: str, told: Sequence[MessageLine]) -> bool:
        """Each that "them" stands for, and none that only another request names."""
        lines = self.case.message.core
        others = [line for line in lines if line.asks and line not in told and routes_in(line.text)]
        named = [topics_of(line.text).essentials for line in lines if line not in others]
        meant = [
            topics_of(line.text).essentials for ask in told for line in antecedents(self.case.message, ask)
        ]
        return frozenset().union(*meant) <= topics_of(wording).essentials <= frozenset().union(*named)

    def take(self, candidate: Ranked, told: list[MessageLine]) -> None:
        statement = Statement(candidate.text, _sources(self.case.message, _typed(candidate), told))
        self.chosen.append(candidate)
        for ask in told:
            self.worded[ask] = [statement]
        if not told:
            self.worded[None] = [statement]


def needs_the_writer(case: QuestionCase) -> bool:
    message = case.message
    return message.wants_an_answer and not (message.asks and all(map(stands_alone, message.asks)))


def reworded_asks(case: QuestionCase) -> Asks:
    """An ask that doesn't stand alone gets the best rewording that passed, or else keeps its words."""
    message, asks = case.message, Asks(case)
    asks.worded = {ask: [as_statement(ask)] for ask in message.asks if stands_alone(ask)}
    if needs_the_writer(case):
        slate = rank(case)
        asks.candidates = slate.candidates
        if not message.asks and not slate.places[0][0].problems:
            asks.take(slate.places[0][0], [])
        for candidates in slate.places:
            asks.take_best(candidates, asks.open)
    if len(message.asks) > 1:
        _retry(asks)
    return _completed(asks)


def own_asks(case: QuestionCase) -> Asks:
    return _completed(Asks(case))


def _retry(asks: Asks) -> None:
    """The writer often leaves out a later ask, so it reads the message again with that ask alone."""
    case = asks.case
    retries = {
        ask: QuestionCase(_around(case.message, ask), case.progress) for ask in asks.open[:_MOST_RETRIES]
    }
    write_together(list(retries.values()), CONDITIONED)
    for ask, retry in retries.items():
        if ask in asks.open:
            candidates = rank(retry).places[0]
            asks.candidates += [own for own in candidates if own not in asks.candidates]
            asks.take_best(candidates, [ask])


def _completed(asks: Asks) -> Asks:
    message = asks.case.message
    for ask in asks.open:
        is_first = not any(own.start < ask.start for own in asks.worded if own) and not asks.chosen
        if not (asks.worded and only_pleads(ask, "")):
            asks.worded[ask] = own_words(message, ask, asks.case.focus if is_first else "")
    if not asks.worded:
        asks.worded[None] = report_of(message)
    for ask in message.asks[:_MOST_RETRIES]:
        if ask.essentials and ask in asks.worded:
            said = " ".join(own.text for own in asks.statements)
            asks.worded[ask] = [*asks.worded[ask], *map(as_statement, _needed_with(ask, said, message)[:1])]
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


def _around(message: Message, ask: MessageLine) -> Message:
    """The message as if it asked only this."""
    kept = {ask, *antecedents(message, ask)}
    return replace(message, lines=[line for line in message.lines if line in kept or line.is_fact])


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
