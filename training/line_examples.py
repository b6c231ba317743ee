"""Examples for the models that read a message: written and real ones, roughened and mixed in each copy."""

import random
import re
import string
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from summarizers.question.tagging import LABELS, MESSAGE_LABELS
from summarizers.text.rules import patterns
from summarizers.text.words import count_words, one_line
from training.data.questions import meqsum_notes, read_meqsum
from training.data.written_messages import WrittenMessage, read_written_messages
from training.kit.recipe import Recipe
from training.kit.stretches import LabelledStretch
from training.kit.train import Example

_FORM_LABEL = patterns("summarizers.question", "messages")["label"]
_STOPS = re.compile(r"[.,;:!?'’\"](?!\d)")
# The shares of messages that get each change.
_RUN_ON, _MISSPELLED, _GRAFTED, _PADDED = 0.3, 0.35, 0.5, 0.3
_REDATED = 0.35
_WHENS = (
    "since this morning",
    "since last night",
    "since yesterday",
    "this morning",
    "last night",
    "and now",
    "today",
    "now",
)
_RECENT = re.compile(rf"(?i)\b(?:{'|'.join(_WHENS)})\b")
_DATED = re.compile(r"(?i)\b(?:ago|years?|months?|since|\d{4})\b")
_SLIPS = 0.12
_PLAIN_LINES_SHARE = 0.25
_GRAFT_WORDS, _LONE_LINES = 32, 3
# A missed danger sign costs the most.
_SIGN_WEIGHT, _NO_SIGN_WEIGHT, _WORD_WEIGHT = 4.0, 2.0, 0.08

Lines = list[tuple[str, str]]
"""Letters and texts. A real message's letters are in lower case: its facts and line breaks are unknown."""


def line_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    """`recipe.oversample` copies of each sign or twin, and one of any other message. Train for one epoch."""
    written, draw = read_written_messages(split), random.Random(recipe.seed)
    messages = [own for own in written if own.about]
    if split != "train":
        return [tagged(message) for message in messages]
    grafts = [lines for message in messages if (lines := _graft(message))]
    small_talk = [line for m in messages if m.routes for line in m.lines if line[0] == "O"]
    lone = [line for own in written if not own.about for line in own.lines]
    grafts += [[line] for line in lone]
    messages += real_messages(data_dir)
    telling = [own for own in messages if own.kind or own.is_dangerous]
    examples = []
    for message in messages + telling * (recipe.oversample - 1):
        changed, is_aside = message, not message.routes and bool(message.about)
        if is_aside and draw.random() < 0.5:
            changed = _with(draw.choice(messages), message.lines, draw)
        elif not message.is_dangerous and draw.random() < _GRAFTED:
            changed = _with(message, draw.choice(grafts), draw)
        if draw.random() < _PADDED:
            changed = replace(changed, lines=_with(changed, [draw.choice(small_talk)], draw).lines)
        examples.append(tagged(_roughened(changed, draw)))
    asks = [line for own in messages for line in own.lines if line[0] == "A"]
    for _ in range(2 * recipe.oversample):
        examples += [tagged(_roughened(own, draw)) for own in _gathered(lone, asks, draw)]
    return examples


def _gathered(lone: Lines, asks: Lines, draw: random.Random) -> Iterator[WrittenMessage]:
    """Messages made of the lines that were written alone, a few to each, with some other message's ask."""
    lone = draw.sample(lone, len(lone))
    for start in range(0, len(lone), _LONE_LINES):
        lines = [*lone[start : start + _LONE_LINES], draw.choice(asks)]
        yield WrittenMessage((), "", "", "", tuple(draw.sample(lines, len(lines))), ())


def lone_line_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    """Each line alone, with the first three of the `LABELS`. Danger signs and their twins come more often."""
    draw, is_training, examples = random.Random(recipe.seed), split == "train", []
    messages = read_written_messages(split)
    for message in (messages + real_messages(data_dir)) * recipe.oversample if is_training else messages:
        for letter, text in message.lines:
            is_twin = (message.kind or not message.about) and letter not in "Aao" and not message.routes
            copies = 2 if letter in "UVuv" or is_twin else 1 if message.kind else _PLAIN_LINES_SHARE
            for _ in range(int(copies + draw.random()) if is_training else 1):
                [(_, rough)] = _roughened(
                    replace(message, lines=((letter, _redated(letter, text, draw)),)), draw
                ).lines
                if letter[-1] not in "Q?":
                    examples.append(Example(rough if is_training else text, "", line_labels(letter)))
    return examples


def route_examples(recipe: Recipe, split: str) -> list[Example]:
    """Each message without its older mail, with its routes and person."""
    draw, examples = random.Random(recipe.seed), []
    for message in (own for own in read_written_messages(split) if own.routes):
        lines = (_roughened(message, draw) if split == "train" else message).lines
        labels = [float(name in (*message.routes, message.about)) for name in MESSAGE_LABELS]
        examples.append(Example(" ".join(text for letter, text in lines if letter != "Q"), "", labels))
    return examples


def _redated(letter: str, text: str, draw: random.Random) -> str:
    """Most written signs say "today" or "now". A model would learn that, if harmless facts didn't too."""
    if letter == "U" and draw.random() < _REDATED:
        return one_line(_RECENT.sub("", text))
    if letter == "F" and draw.random() < _REDATED and not _DATED.search(text):
        when = draw.choice(_WHENS)
        return draw.choice([f"{when} {text}", f"{text.rstrip('.')} {when}."])
    return text


def line_labels(letter: str) -> list[float]:
    """Whether a real line is a fact is unknown."""
    return [float(letter in "AVav"), float(letter in "UVuv"), 0.5 if letter == "o" else float(letter == "F")]


def real_messages(data_dir: Path) -> list[WrittenMessage]:
    """The MeQSum messages that have labels, without "SUBJECT:" and "MESSAGE:", which no model reads."""
    cases, messages = read_meqsum(data_dir), []
    for row, marks in meqsum_notes("meqsum_labels.txt"):
        text, lines, position = cases[row].message, Lines(), 0
        for letter, start, end in (re.split("[:-]", mark) for mark in marks.split()):
            lines += _sentences(text[position : int(start)])
            lines.append((letter.lower(), one_line(text[int(start) : (position := int(end))])))
        messages.append(WrittenMessage((), "", "", "", (*lines, *_sentences(text[position:])), ()))
    return messages


def _sentences(text: str) -> Lines:
    parts = re.split(r"(?<=[.!?])\s+|\n\s*\n", _FORM_LABEL.sub("\n\n", text))
    return [("o", one_line(part)) for part in parts if any(map(str.isalnum, part))]


def _graft(message: WrittenMessage) -> Lines:
    """A danger sign with the facts that it may rest on, or its harmless twin, if that is short."""
    letters = "FU" if message.is_dangerous else "FO" if message.kind else ""
    lines = [line for line in message.lines if line[0] in letters]
    is_whole = all(letter not in "VQ" for letter, _ in message.lines)
    return lines if is_whole and sum(count_words(text) for _, text in lines) <= _GRAFT_WORDS else []


def _with(message: WrittenMessage, lines: Sequence[tuple[str, str]], draw: random.Random) -> WrittenMessage:
    """The message with more lines, above any quoted mail."""
    letters = [letter for letter, _ in message.lines]
    place = draw.randint(0, [*letters, "Q"].index("Q"))
    return replace(message, lines=(*message.lines[:place], *lines, *message.lines[place:]))


def _roughened(message: WrittenMessage, draw: random.Random) -> WrittenMessage:
    is_run_on, slips = draw.random() < _RUN_ON, _SLIPS * (draw.random() < _MISSPELLED)
    lines = []
    for letter, text in message.lines:
        text = re.sub(
            r"[a-z]{4,}", lambda word: _slip(word[0], draw) if draw.random() < slips else word[0], text
        )
        lines.append((letter, (is_run_on and one_line(_STOPS.sub("", text))) or text))
    return replace(message, lines=tuple(lines))


def _slip(word: str, draw: random.Random) -> str:
    """A letter lost, doubled, swapped with the next, or mistaken."""
    place = draw.randrange(1, len(word) - 1)
    letter, after = word[place], word[place + 1]
    other = draw.choice("aeiou" if letter in "aeiou" else string.ascii_lowercase)
    return (
        word[:place]
        + draw.choice([after, letter * 2 + after, after + letter, other + after])
        + word[place + 2 :]
    )


def tagged(message: WrittenMessage) -> Example:
    text, stretches, start = " ".join(text for _, text in message.lines), list[LabelledStretch](), 0
    for letter, line in message.lines:
        stretches += _line_stretches(letter, line, start)
        start += len(line) + 1
    return Example(text, "", 0, stretches=stretches)


def _line_stretches(letter: str, line: str, start: int) -> Iterator[LabelledStretch]:
    """Each word learns its line's labels too, so that a line may be cut elsewhere in use."""
    is_written, end = letter.isupper(), start + len(line)
    roles = {"ask": letter[0] in "AVav"} | ({"fact": letter == "F"} if letter in "AFOQ" else {})
    danger = {} if letter.endswith("?") else {"danger": letter in "UVuv"}
    yield _stretch(start, end, roles, 1.0)
    yield _stretch(start, end, danger, _SIGN_WEIGHT if any(danger.values()) else _NO_SIGN_WEIGHT)
    for word in re.finditer(r"\S+", line):
        first, last = start + word.start(), start + word.end()
        yield _stretch(first, last, roles | danger, _WORD_WEIGHT)
        if is_written:
            yield _stretch(first, last, {"opens": first == start}, 3 * _WORD_WEIGHT)


def _stretch(start: int, end: int, labels: dict[str, bool], weight: float) -> LabelledStretch:
    return LabelledStretch(start, end, {LABELS.index(name): float(on) for name, on in labels.items()}, weight)
