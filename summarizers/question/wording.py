"""Puts the final question together, so that nothing asked is lost."""

from collections.abc import Sequence

from summarizers.grounding.spelling import is_essential
from summarizers.question.reading import Line, Message
from summarizers.question.results import Ranked
from summarizers.question.splicing import antecedents
from summarizers.question.vocabulary import content_stems, content_words, types_in
from summarizers.results import Span, Statement
from summarizers.text.rules import patterns
from summarizers.text.words import tokens, topic_stems

_RULES = patterns("messages")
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


def quoted(lines: Sequence[Line]) -> tuple[Statement, ...]:
    return tuple(
        Statement(line.text, (_span(line),)) for line in sorted(set(lines), key=lambda line: line.start)
    )


def compose(
    message: Message, focus: str, candidates: Sequence[Ranked]
) -> tuple[tuple[Statement, ...], Ranked | None]:
    """The best candidate that passed, then each question that it misses. Or else the patient's words."""
    direct = [ask for ask in message.asks if _is_direct(ask)]
    options = []
    for candidate in candidates:
        if not candidate.problems:
            wording = " ".join([candidate.text, *(fix.typed for fix in candidate.corrections)])
            missed = [ask for ask in message.asks if _misses(wording, ask, message)]
            if len(missed) < len(message.asks) and not (direct and set(direct) <= set(missed)):
                options.append((missed, candidate))
    if not options:
        return quoted(_with_context(message, direct or message.asks, focus, direct_only=bool(direct))), None
    missed, best = min(options, key=lambda option: len(option[0]))
    sources = _sources(message, best.text, [ask for ask in message.asks if ask not in missed])
    return (Statement(best.text, sources), *quoted(missed)), best


def _is_direct(ask: Line) -> bool:
    return bool(ask.topics) and bool("?" in ask.text or _RULES["opens"].match(ask.text))


def _essentials(text: str) -> set[str]:
    return set(filter(is_essential, tokens(text)))


def _referred(message: Message, ask: Line) -> list[Line]:
    """Whether something is safe depends on all else that is taken."""
    return message.lines if _RULES["asks_if_safe"].search(ask.text) else antecedents(message, ask)


def _misses(wording: str, ask: Line, message: Message) -> bool:
    """Whether the wording drops a drug that the ask names or refers to, or asks about something else."""
    named = _essentials(" ".join(line.text for line in [*_referred(message, ask), ask]))
    if named - _essentials(wording):
        return True
    # What comes right after "Is there" or "Can" is the point of the question.
    opening = _RULES["opening" if _is_direct(ask) else "embedded"].search(ask.text)
    if opening and not set(content_words(ask.text[opening.end() :])[:1]) <= content_stems(wording):
        return True
    if _is_direct(ask) or _RULES["wonders"].search(ask.text):
        point = ask.text
    elif inverted := _RULES["inverted"].search(ask.text):
        point = ask.text[inverted.start() :]
    else:
        return False
    topics, types = content_stems(point), types_in(point) & _DISTINCT_TYPES
    if types and not types & types_in(wording):
        return True
    return bool(topics) and len(topics & content_stems(wording)) < 0.5 * len(topics)


def _with_context(message: Message, asks: Sequence[Line], focus: str, *, direct_only: bool) -> list[Line]:
    """The asking sentences, with the sentence that names the focus or a drug that they refer to."""
    lines = list(asks)
    if direct_only:
        lines += [ask for ask in message.asks if _essentials(ask.text) or _RULES["wonders"].search(ask.text)]
    for ask in list(lines):
        lines += [line for line in _referred(message, ask) if _essentials(line.text)]
    wanted = set(topic_stems(focus))
    if not any(wanted & line.topics for line in lines):
        lines += [line for ask in asks for line in antecedents(message, ask)]
    if not any(wanted & line.topics for line in lines):
        naming = [line for line in message.core if wanted and wanted <= set(topic_stems(line.text))]
        lines += sorted(naming, key=lambda line: len(line.text))[:1]
    return lines


def _sources(message: Message, text: str, asks: Sequence[Line]) -> tuple[Span, ...]:
    """The asks, and the first sentence to hold each other word."""
    lines, wanted = [], content_stems(text)
    for line in [*asks, *message.core]:
        if line in asks or wanted & line.topics:
            lines.append(line)
            wanted -= line.topics
    return tuple(_span(line) for line in sorted(set(lines), key=lambda line: line.start))


def _span(line: Line) -> Span:
    return Span(0, line.start, line.end)
