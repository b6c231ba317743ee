"""Refuses a question that joins the patient's words into something that the patient didn't ask.

A question may be one unbroken stretch of an asking sentence, plus the focus from another sentence.
"""

from collections.abc import Sequence

from summarizers.question.reading import Message, MessageLine
from summarizers.question.vocabulary import content_words, types_in
from summarizers.text.rules import patterns
from summarizers.text.words import tokens

_RULES = patterns(__package__, "messages")


def is_spliced(text: str, message: Message, focus: str) -> bool:
    asks = set(message.asks)
    return not any(_follows(text, ask, message, focus) for ask in message.core if ask in asks)


def antecedents(message: Message, ask: MessageLine) -> list[MessageLine]:
    """The sentence before an ask that says "it" or "them"."""
    return (
        message.lines[max(0, ask.number - 1) : ask.number] if _RULES["refers_back"].search(ask.text) else []
    )


def _follows(text: str, ask: MessageLine, message: Message, focus: str) -> bool:
    words, asked = content_words(text), content_words(ask.text)
    own_openings = tuple(match[0].lower() for match in _RULES["opening"].finditer(ask.text))
    if not types_in(text) and not text.lower().startswith((*own_openings, ask.text.split()[0].lower() + " ")):
        return False
    if _crosses_a_run_on(text, ask):
        return False
    before, topic = antecedents(message, ask), set(content_words(focus))
    sources = [
        content_words(line.text)
        for line in message.core
        if line != ask and (not before or line in before or line.is_subject)
    ]
    for start in range(len(words) + 1):
        for end in range(start, len(words) + 1):
            phrase, rest = words[start:end], words[:start] + words[end:]
            is_focus = topic & set(phrase) and len(set(phrase) - topic) <= 1
            if (not phrase or (is_focus and any(_holds(source, phrase) for source in sources))) and (
                not rest or _holds(asked, rest)
            ):
                return True
    return False


def _crosses_a_run_on(text: str, ask: MessageLine) -> bool:
    """In "my son has a rash is it contagious", no stop parts the statement from the question.

    A rewording must open as the question does, and borrow from the statement only in place of an "it".
    """
    start = _RULES["inverted"].search(ask.text)
    if not start or _RULES["opens"].match(ask.text) or not content_words(ask.text[: start.start()]):
        return False
    question = ask.text[start.start() :]
    borrows = set(content_words(text)) - set(content_words(question))
    is_reopened = tokens(text)[:1] != tokens(question)[:1] or "there" in {*tokens(text)} - {*tokens(question)}
    return is_reopened or bool(borrows and _RULES["refers_back"].search(text))


def _holds(words: Sequence[str], phrase: Sequence[str]) -> bool:
    return f" {' '.join(phrase)} " in f" {' '.join(words)} "
