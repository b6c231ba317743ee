"""Holds a reworded question against the message.

A question can't be matched claim by claim, as a finding is. So each of its words must be the patient's,
or frame a question of a type that the patient asked, and each must keep its denial, number and person.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from summarizers.grounding.spelling import is_correction, is_essential, nearest
from summarizers.question.reading import Line, Message
from summarizers.question.results import Correction
from summarizers.question.splicing import is_spliced
from summarizers.question.vocabulary import content_stems, types_in, without_types
from summarizers.text.rules import blank, patterns, word_lists
from summarizers.text.words import one_line, stem, tokens

_WORDS = word_lists("lay_words")
_RULES = patterns("messages")
_FRAME = _WORDS["frame"]
_WORD = re.compile(r"[^\W\d_]+")
_PREFIXED_LETTER = re.compile(
    r"(?i)\b(?:hepatitis|hep|vitamin|type|influenza|factor|strep|group)\s+(?:[a-k]|i{2,3}|iv)\b"
)
_ITEM_EDGE = re.compile(r"(?i)[,.;](?!\d)|\b(?:and|but|or|with|plus)\b")
_SELF = re.compile(r"(?i)\bI (?:take|use|have|stop|drink|be)\b|\bfor me\b")


@dataclass(frozen=True)
class Checked:
    text: str
    problems: tuple[str, ...]
    corrections: tuple[Correction, ...]


class Checker:
    """The evidence is what the models read: anything else in a candidate is chance."""

    def __init__(self, message: Message, focus: str) -> None:
        self.message, self.focus, self.text = message, focus, message.core_text
        self.words = set(tokens(self.text))
        self.stems = set(map(stem, self.words))
        self.affirmed, self.denied = _by_polarity(self.text)

    @cached_property
    def licensed_types(self) -> set[str]:
        """An exact question fixes the type. "Please help" leaves it to the rest of the message."""
        asking = [line for line in self.message.lines if line in self.message.asks or line.is_subject]
        asked = types_in(" . ".join(line.text for line in asking))
        asked = asked or {"information"}
        if _RULES["wants_help"].search(" . ".join(line.text for line in self.message.asks)):
            asked.add("treatment")
        return asked if any(line.topics for line in self.message.asks) else asked | types_in(self.text)

    def check(self, candidate: str) -> Checked:
        text, corrections = self._respelled(one_line(candidate))
        as_typed = text
        for correction in corrections:
            as_typed = re.sub(rf"(?i)\b{correction.corrected}\b", correction.typed, as_typed)
        problems = [*self._additions(as_typed), *self._changes(as_typed)]
        if not problems and is_spliced(as_typed, self.message, self.focus):
            problems.append("joins words that the patient didn't join")
        if not content_stems(text) or not text.endswith("?"):
            problems.append("is no whole question")
        return Checked(text, tuple(dict.fromkeys(problems)), corrections)

    def _respelled(self, candidate: str) -> tuple[str, tuple[Correction, ...]]:
        """A near miss of the patient's word is a correction if that is safe, and is put back otherwise."""
        corrections = []

        def respell(match: re.Match[str]) -> str:
            word = match[0].lower()
            typed = None if word in _FRAME or stem(word) in self.stems else nearest(word, self.words)
            if typed and is_correction(typed, word):
                corrections.append(Correction(typed, word))
                return match[0]
            return typed if typed and not types_in(word) else match[0]

        return _WORD.sub(respell, candidate), tuple(dict.fromkeys(corrections))

    def _additions(self, text: str) -> Iterator[str]:
        for name in sorted(types_in(text) - self.licensed_types):
            yield f"asks about {name}, which the patient didn't"
        for word in tokens(without_types(text)):
            # A stem would take one drug for another, and "1" for "1.5".
            known = word in self.words or (
                word.isalpha() and not is_essential(word) and stem(word) in self.stems
            )
            if not known and word not in _FRAME and word != "?":
                yield f"not in the message: {word}"

    def _changes(self, text: str) -> Iterator[str]:
        affirmed, denied = _by_polarity(text)
        asked_denied = _by_polarity(" . ".join(line.text for line in self.message.asks))[1]
        if (
            denied - self.denied
            or affirmed & self.denied - self.affirmed
            or (affirmed - denied) & asked_denied
        ):
            yield "negation flipped"
        items = _items(self.text)
        for word, beside in _bound_words(text):
            if not any(word in item and beside <= item for item in items):
                yield f"'{word}' belongs to something else"
        for name in _PREFIXED_LETTER.findall(text):
            first, letter = name.lower().split()
            if not re.search(rf"(?i)\b{first[:3]}\w*\W+{letter}\b", self.text):
                yield f"not in the message: {name}"
        if _SELF.search(text) and any(map(_is_about_another, self.message.asks)):
            yield "asks about the wrong person"


def _by_polarity(text: str) -> tuple[set[str], set[str]]:
    """The stems that stand outside a denial, and those that stand inside one."""
    text = blank(_RULES["denies_nothing"], text)
    affirmed, denied, position = set(), set(), 0
    for cue in _RULES["denies"].finditer(text):
        if cue.start() >= position:
            end = _RULES["clause_end"].search(text, cue.end())
            affirmed |= _claim_stems(text[position : cue.start()])
            position = end.start() if end else len(text)
            denied |= _claim_stems(text[cue.end() : position])
    return affirmed | _claim_stems(text[position:]), denied


def _claim_stems(text: str) -> set[str]:
    return content_stems(text) | ({"take"} & set(map(stem, tokens(text))))


def _items(text: str) -> list[set[str]]:
    """Cutting at each "and" binds a dose to its own drug, and a side to its own joint."""
    return [set(map(stem, tokens(item))) for item in _ITEM_EDGE.split(text)]


def _bound_words(text: str) -> Iterator[tuple[str, set[str]]]:
    """Each side and number, with the word after it and any drug in its item."""
    for item in _ITEM_EDGE.split(text):
        words = tokens(item)
        drugs = {stem(word) for word in words if is_essential(word)}
        for word, after in pairwise([*words, "?"]):
            if word in ("left", "right") or word[-1].isdigit():
                yield word, content_stems(after) | (drugs if word[-1].isdigit() else set())


def _is_about_another(ask: Line) -> bool:
    words = set(tokens(ask.text))
    return bool(words & _WORDS["people"]) and not _SELF.search(ask.text)
