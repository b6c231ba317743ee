"""Finds the sentences of a message that ask something."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import pairwise

from summarizers.question.vocabulary import essentials
from summarizers.results import Span
from summarizers.text.checks import check_sentence_count, check_text
from summarizers.text.layout import settle
from summarizers.text.lines import read_lines
from summarizers.text.offsets import MappedText
from summarizers.text.rules import blank, patterns, word_lists
from summarizers.text.sentences import sentence_spans
from summarizers.text.words import count_words, one_line, stem, topic_stems

# The generator was trained on no more than this.
MODEL_WORDS = 150
_CLEAR_WORDS = 25
_TOPIC_WORDS = 8
_MOST_SUBJECTS = 10
_RULES = patterns(__package__, "messages")
# Patients often start a sentence in lower case, which the shared splitter leaves joined.
_LOOSE_END = re.compile(r"(?:\?++|!++|\.{2,}+|(?<=[a-z]{4})\.)(?=\s*+[^\W\d_])")
_EDGES = re.compile(r"[\s,.;:!/-]*+(.*\w[^\s,;:-]*+(?:\s*+\?)?)", re.DOTALL)


@dataclass(frozen=True)
class MessageLine(Span):
    """A sentence without its labels and greetings. `topics` are the stems that say what it is about."""

    number: int
    text: str
    asks: bool
    is_subject: bool
    topics: frozenset[str]

    @cached_property
    def essentials(self) -> frozenset[str]:
        return essentials(self.text)


@dataclass(frozen=True)
class Message:
    layout: MappedText
    lines: list[MessageLine]

    @cached_property
    def essentials(self) -> frozenset[str]:
        return frozenset().union(*(line.essentials for line in self.lines))

    @cached_property
    def asks(self) -> list[MessageLine]:
        """The asking sentences. "Please help" counts only when there is nothing more exact."""
        asking = [line for line in self.lines if line.asks]
        exact = [line for line in asking if line.topics]
        return [line for line in exact if not line.is_subject] or exact or asking

    @cached_property
    def is_clear(self) -> bool:
        """Whether it is nothing but a short question or two."""
        body = [line for line in self.lines if not line.is_subject]
        asked = frozenset().union(*(line.topics for line in body))
        return (
            bool(asked)
            and all(line.asks and (_RULES["opens"].match(line.text) or "?" in line.text) for line in body)
            and all(line.topics <= asked for line in self.lines)
            and sum(count_words(line.text) for line in body) <= _CLEAR_WORDS
        )

    @cached_property
    def core(self) -> list[MessageLine]:
        """What the models read: the asking sentences, the opening, then whatever is nearest to an ask."""
        places = [line.start for line in self.asks[:20]] or [0]
        asks, opening = set(self.asks), self.lines[:2]
        ranked = sorted(
            self.lines,
            key=lambda line: (
                line not in asks,
                line not in opening,
                min(abs(line.start - p) for p in places),
            ),
        )
        kept: list[MessageLine] = []
        room = MODEL_WORDS
        for line in ranked:
            if count_words(line.text) <= room or not kept:
                kept.append(line)
                room -= count_words(line.text)
        return sorted(kept, key=lambda line: line.start)

    @cached_property
    def core_text(self) -> str:
        """Of one endless sentence, its two ends."""
        words = " ".join(line.text + "." * line.text[-1].isalnum() for line in self.core).split()
        if len(words) > 2 * MODEL_WORDS:
            words = words[:MODEL_WORDS] + words[-MODEL_WORDS:]
        return " ".join(words)[-20 * MODEL_WORDS :]


@cache
def _vague_stems() -> frozenset[str]:
    return frozenset(map(stem, word_lists(__package__, "lay_words")["vague"]))


def read_message(message: str) -> Message:
    check_text(message, "The message")
    layout, lines = settle(message), list[MessageLine]()
    for start, end, is_subject in _spans(layout.text):
        if line := _line(layout, len(lines), start, end, is_subject):
            lines.append(line)
    if not any(line.asks for line in lines):
        lines = [_as_request(line) for line in lines]
    return Message(layout, lines)


def _spans(message: str) -> Iterator[tuple[int, int, bool]]:
    labels = list(_RULES["label"].finditer(message))
    subjects, cuts = list[range](), set()
    for label in labels:
        cuts |= {label.start(), label.end()}
        if label[0].lower().startswith("subject") and len(subjects) < _MOST_SUBJECTS:
            close = re.compile(r"\n|message\s*:|$", re.IGNORECASE).search(message, label.end())
            subjects.append(range(label.end(), close.start() if close else len(message)))
            cuts.add(subjects[-1].stop)
    sentences = [span for line in read_lines(message) for span in sentence_spans(line)]
    check_sentence_count(len(sentences), "The message has")
    cuts.update(*sentences)
    cuts |= {end.end() for end in _LOOSE_END.finditer(message)}
    for start, end in pairwise(sorted(cuts)):
        yield start, end, any(start in subject for subject in subjects)


def _line(layout: MappedText, number: int, start: int, end: int, is_subject: bool) -> MessageLine | None:
    plain = blank(_RULES["courtesy"], blank(_RULES["label"], layout.text[start:end]))
    if not (kept := _EDGES.match(plain)):
        return None
    start, end = start + kept.start(1), start + kept.end(1)
    text, span = one_line(layout.text[start:end]), layout.source(start, end)
    asks = "?" in text or bool(_RULES["opens"].match(text) or _RULES["asks"].search(text))
    topics = frozenset(topic_stems(kept[1])) - _vague_stems()
    return MessageLine(0, span.start, span.end, number, text, asks, is_subject, topics)


def _as_request(line: MessageLine) -> MessageLine:
    """In a message with no question, "gout diet information" or "I need a cure" is one."""
    is_short = count_words(line.text) <= _TOPIC_WORDS or line.is_subject
    is_topic = is_short and _RULES["implies"].search(line.text) and not _RULES["reports"].search(line.text)
    return replace(line, asks=bool(is_topic or _RULES["hints"].search(line.text)))
