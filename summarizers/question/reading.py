"""Reads a message into lines, each of which may ask something, hold a danger sign or give a fact."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import pairwise

from summarizers.clinical.concepts import word_has
from summarizers.clinical.dangers import has_alarming_value, is_about_a_young_infant, names_an_emergency
from summarizers.question.splitting import Piece, split_message
from summarizers.question.tagging import LineChances, Tags, line_chances, message_chances, read_tags
from summarizers.question.vocabulary import essentials, routes_in
from summarizers.results import Progress, Span, no_progress
from summarizers.text.checks import check_text
from summarizers.text.layout import settle
from summarizers.text.offsets import MappedText
from summarizers.text.rules import blank, patterns, word_lists
from summarizers.text.words import count_words, one_line, stem, tokens, topic_stems

# The models were trained on no more than this.
MODEL_WORDS = 150
_OPENING_LINES = 2
# A sentence is cut only from this length, and from the second if it has its capital and its stop.
_RUN_ON_WORDS, _TIDY_RUN_ON_WORDS, _CLAUSE_WORDS = 10, 30, 3
_OPENS_FROM = 0.6
# The models' least chance for a danger sign: alone, with a named emergency, and with an alarming value.
_DANGER_FROM, _NAMED_FROM, _VALUE_FROM = 0.56, 0.005, 0.005
_ASK_FROM, _WORDED_SO_FROM, _FACT_FROM = 0.4, 0.005, 0.4
_RULES = patterns(__package__, "messages")
_EDGES = re.compile(r"[\s,.;:!/-]*+(.*\w[^\s,;:-]*+(?:\s*+\?)?)", re.DOTALL)
_WORD = re.compile(r"\S+")


@dataclass(frozen=True)
class MessageLine(Span):
    """A sentence, or a clause of a run-on, without its labels and greetings.

    `topics` are the stems that say what it is about.
    """

    number: int
    text: str
    topics: frozenset[str]
    asks: bool = False
    is_danger: bool = False
    is_fact: bool = False
    is_subject: bool = False
    is_older: bool = False
    runs_on: bool = False
    chances: LineChances = field(default_factory=LineChances)

    @cached_property
    def essentials(self) -> frozenset[str]:
        return essentials(self.text)


@dataclass(frozen=True)
class Message:
    """`chances` are the route model's for the whole of it, by label."""

    layout: MappedText
    lines: list[MessageLine]
    chances: dict[str, float]

    @cached_property
    def asks(self) -> list[MessageLine]:
        """The asking lines. "Please help" counts only when there is nothing more exact."""
        asking = [line for line in self.lines if line.asks]
        exact = [line for line in asking if line.topics]
        return [line for line in exact if not line.is_subject] or exact or asking

    @cached_property
    def dangers(self) -> list[MessageLine]:
        return [line for line in self.lines if line.is_danger]

    @cached_property
    def facts(self) -> list[MessageLine]:
        return [line for line in self.lines if line.is_fact]

    @property
    def wants_an_answer(self) -> bool:
        """A bare report of symptoms does too."""
        return bool(self.asks or self.dangers or self.facts)

    @cached_property
    def core(self) -> list[MessageLine]:
        """What the writers read: the asks and danger signs, the opening, then what is nearest to an ask."""
        places = [line.start for line in self.asks[:20]] or [0]
        asks, opening = set(self.asks), self.lines[:_OPENING_LINES]
        ranked = sorted(
            filter(self._matters, self.lines) if self.asks or self.facts else self.lines,
            key=lambda line: (
                line not in asks,
                not line.is_danger,
                line.is_older,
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

    def _matters(self, line: MessageLine) -> bool:
        """The writer would weave small talk into its asks, and take older mail's questions for new."""
        if line.is_older:
            return bool(line.essentials) and not any(own.essentials for own in self.asks)
        is_tagged = line.asks or line.is_fact or line.is_danger or line.is_subject
        is_medical = line.essentials or any(word_has(own, "finding", "site") for own in tokens(line.text))
        return is_tagged or line.number < _OPENING_LINES or bool(is_medical)

    @cached_property
    def core_text(self) -> str:
        """Of one endless sentence, its two ends."""
        ended = (line.text + "." * (line.text[-1].isalnum() and not line.runs_on) for line in self.core)
        words = " ".join(ended).split()
        if len(words) > 2 * MODEL_WORDS:
            words = words[:MODEL_WORDS] + words[-MODEL_WORDS:]
        return " ".join(words)[-20 * MODEL_WORDS :]


@cache
def _vague_stems() -> frozenset[str]:
    return frozenset(map(stem, word_lists(__package__, "lay_words")["vague"]))


def read_message(message: str, progress: Progress = no_progress) -> Message:
    check_text(message, "The message")
    layout = settle(message)
    pieces, text = split_message(layout), blank(_RULES["label"], layout.text)
    tags = read_tags(text, list(_windows(text, pieces)), progress)
    is_infant = any(is_about_a_young_infant(text[own.start : own.end]) for own in pieces if not own.is_older)
    cut = [(piece, *span) for piece in pieces for span in pairwise(_cuts(text, piece, tags))]
    new = [(start, end) for piece, start, end in cut if not piece.is_older]
    judged = dict(zip(new, line_chances(text, new, tags, progress), strict=True))
    lines: list[MessageLine] = []
    for piece, start, end in cut:
        chances, whole = judged.get((start, end), LineChances()), text[start:end]
        asks, is_danger = _asks(whole, chances.ask), _is_danger(whole, chances.danger, is_infant)
        # A meter's "HI" is no greeting, so a danger sign keeps all its words.
        if kept := _EDGES.match(whole if is_danger else blank(_RULES["courtesy"], whole)):
            first, last = start + kept.start(1), start + kept.end(1)
            span = layout.source(first, last)
            line = MessageLine(
                0,
                span.start,
                span.end,
                len(lines),
                one_line(layout.text[first:last]),
                frozenset(topic_stems(kept[1])) - _vague_stems(),
                asks=asks,
                is_danger=is_danger,
                is_fact=chances.fact >= _FACT_FROM and not asks and not is_danger,
                is_subject=piece.is_subject,
                is_older=piece.is_older,
                runs_on=end < piece.end,
                chances=chances,
            )
            lines.append(line)
    new_text = " ".join(line.text for line in lines if not line.is_older)
    return Message(layout, lines, message_chances(new_text, progress))


def _asks(text: str, chance: float) -> bool:
    """A request that names its route, or the word order of a question, needs less of the models."""
    is_worded_so = _RULES["inverted"].search(text) or (_RULES["requests"].search(text) and routes_in(text))
    return chance >= (_WORDED_SO_FROM if is_worded_so else _ASK_FROM)


def _is_danger(text: str, chance: float, is_infant: bool) -> bool:
    """The models know any wording, and the reader knows a value. What it finds needs less of them."""
    return (
        chance >= _DANGER_FROM
        or (chance >= _NAMED_FROM and names_an_emergency(text))
        or (chance >= _VALUE_FROM and has_alarming_value(text, is_infant=is_infant))
    )


def _windows(text: str, pieces: Sequence[Piece]) -> Iterator[tuple[int, int]]:
    """Runs of whole sentences for the line model, which never reads older mail."""
    start = end = size = 0
    for piece in pieces:
        words = count_words(text[piece.start : piece.end])
        if size and (piece.is_older or size + words > MODEL_WORDS):
            yield start, end
            size = 0
        if not piece.is_older:
            start, end, size = start if size else piece.start, piece.end, size + words
    if size:
        yield start, end


def _cuts(text: str, piece: Piece, tags: Tags) -> list[int]:
    """A sentence's two ends, and between them each word at which the model opens a line."""
    words, cuts, last = list(_WORD.finditer(text, piece.start, piece.end)), [piece.start], 0
    is_tidy = text[piece.start : piece.end].strip()[:2].istitle() and text[piece.end - 1] in ".?!"
    if len(words) >= (_TIDY_RUN_ON_WORDS if is_tidy else _RUN_ON_WORDS) and not piece.is_older:
        for place, word in enumerate(words[: 1 - _CLAUSE_WORDS]):
            opens = tags.over(*word.span())["opens"] >= _OPENS_FROM or _RULES["turns"].match(
                text, word.start()
            )
            if place - last >= _CLAUSE_WORDS and opens:
                cuts.append(word.start())
                last = place
    return [*cuts, piece.end]
