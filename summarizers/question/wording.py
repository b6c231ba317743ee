"""Puts the final question together, so that nothing asked is lost."""

from collections.abc import Sequence
from dataclasses import dataclass

from summarizers.question.reading import Message, MessageLine
from summarizers.question.result import Quotation, Ranked
from summarizers.question.splicing import antecedents
from summarizers.question.vocabulary import content_stems, content_words, essentials, types_in
from summarizers.results import Span, Statement
from summarizers.text.rules import patterns
from summarizers.text.words import topic_stems

_RULES = patterns(__package__, "messages")
# The classifier's other types are loose enough to be reworded away.
_DISTINCT_TYPES = {
    "treatment",
    "cause",
    "diagnosis",
    "prognosis",
    "prevention",
    "effects",
    "interaction",
    "usage",
}


def quoted(lines: Sequence[MessageLine]) -> tuple[Quotation, ...]:
    return tuple(
        Quotation(0, line.start, line.end, line.text, (_span(line),))
        for line in sorted(set(lines), key=lambda line: line.start)
    )


def compose(
    message: Message, focus: str, candidates: Sequence[Ranked]
) -> tuple[tuple[Statement, ...], Ranked | None]:
    """The best candidate that passed, then each question that it misses. Or else the patient's words."""
    direct = [ask for ask in message.asks if _is_direct(ask)]
    passed = [candidate for candidate in candidates if not candidate.problems]
    needs = {ask: _needs(ask, message) for ask in message.asks if passed}
    options = []
    for candidate in passed:
        wording = " ".join([candidate.text, *(fix.typed for fix in candidate.corrections)])
        has = essentials(wording), content_stems(wording), types_in(wording)
        missed = [ask for ask in message.asks if not needs[ask].are_met(*has)]
        if len(missed) < len(message.asks) and not (direct and set(direct) <= set(missed)):
            options.append((missed, candidate))
    if not options:
        return quoted(_with_context(message, direct or message.asks, focus, direct_only=bool(direct))), None
    missed, best = min(options, key=lambda option: len(option[0]))
    sources = _sources(message, best.text, sorted(set(message.asks) - set(missed), key=lambda ask: ask.start))
    return (Statement(best.text, sources), *quoted(missed)), best


def _is_direct(ask: MessageLine) -> bool:
    return bool(ask.topics) and bool("?" in ask.text or _RULES["opens"].match(ask.text))


@dataclass(frozen=True)
class _Needs:
    """What a wording must keep of one ask: every essential, its first word, one type and half its topics."""

    essentials: frozenset[str]
    first: set[str]
    types: set[str]
    topics: set[str]

    def are_met(self, named: frozenset[str], stems: set[str], types: set[str]) -> bool:
        return (
            self.essentials <= named
            and self.first <= stems
            and bool(self.types & types or not self.types)
            and len(self.topics & stems) >= 0.5 * len(self.topics)
        )


def _needs(ask: MessageLine, message: Message) -> _Needs:
    # Whether something is safe depends on all else that is taken.
    named = ask.essentials.union(*(line.essentials for line in antecedents(message, ask)))
    named = message.essentials if _RULES["asks_if_safe"].search(ask.text) else named
    # What comes right after "Is there" or "Can" is the point of the question.
    opening = _RULES["opening" if _is_direct(ask) else "embedded"].search(ask.text)
    first = set(content_words(ask.text[opening.end() :])[:1]) if opening else set()
    if _is_direct(ask) or _RULES["wonders"].search(ask.text):
        point = ask.text
    else:
        inverted = _RULES["inverted"].search(ask.text)
        point = ask.text[inverted.start() :] if inverted else ""
    return _Needs(named, first, types_in(point) & _DISTINCT_TYPES, content_stems(point))


def _with_context(
    message: Message, asks: Sequence[MessageLine], focus: str, *, direct_only: bool
) -> list[MessageLine]:
    """The asking sentences, with the sentence that names the focus or a drug that they refer to."""
    lines = list(asks)
    if direct_only:
        lines += [ask for ask in message.asks if ask.essentials or _RULES["wonders"].search(ask.text)]
    is_about_safety = any(_RULES["asks_if_safe"].search(ask.text) for ask in lines)
    referred = (
        message.lines if is_about_safety else [line for ask in lines for line in antecedents(message, ask)]
    )
    lines += [line for line in referred if line.essentials]
    wanted = set(topic_stems(focus))
    if not any(wanted & line.topics for line in lines):
        lines += [line for ask in asks for line in antecedents(message, ask)]
    if not any(wanted & line.topics for line in lines):
        naming = [line for line in message.core if wanted and wanted <= set(topic_stems(line.text))]
        lines += sorted(naming, key=lambda line: len(line.text))[:1]
    return lines


def _sources(message: Message, text: str, asks: Sequence[MessageLine]) -> tuple[Span, ...]:
    """The asks, and the first sentence to hold each other word."""
    lines, wanted = list(asks), content_stems(text).difference(*(ask.topics for ask in asks))
    for line in message.core:
        if wanted & line.topics:
            lines.append(line)
            wanted -= line.topics
    return tuple(_span(line) for line in sorted(set(lines), key=lambda line: line.start))


def _span(line: MessageLine) -> Span:
    return Span(0, line.start, line.end)
