"""Holds a reworded question against the message.

A question can't be matched claim by claim, as a finding is. So each of its words must be the patient's,
or frame a question of a type that the patient asked, and each must keep its denial, number and person.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from summarizers.clinical.context import UNCLEAR
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import read_mentions
from summarizers.question.reading import Message
from summarizers.question.result import Correction
from summarizers.question.spelling import is_correction, nearest
from summarizers.question.splicing import is_spliced
from summarizers.question.vocabulary import content_stems, is_essential, types_in, without_types
from summarizers.text.rules import patterns, word_lists
from summarizers.text.words import one_line, stem, tokens

_WORDS = word_lists(__package__, "lay_words")
_RULES = patterns(__package__, "messages")
_FRAME = _WORDS["frame"]
_WORD = re.compile(r"[^\W\d_]+")
_PREFIXED_LETTER = re.compile(
    r"(?i)\b(?:hepatitis|hep|vitamin|type|influenza|factor|strep|group)\s+(?:[a-k]|i{2,3}|iv)\b"
)
_SELF = re.compile(r"(?i)\bI (?:take|use|have|stop|drink|be)\b|\bfor me\b")


@dataclass(frozen=True)
class CheckedQuestion:
    text: str
    problems: tuple[str, ...]
    corrections: tuple[Correction, ...]


class Checker:
    """The evidence is what the models read: anything else in a candidate is chance."""

    def __init__(self, message: Message, focus: str) -> None:
        self.message, self.focus, self.text = message, focus, message.core_text
        self.words = set(tokens(self.text))
        self.stems = set(map(stem, self.words))
        mentions = [mention for line in message.core for mention in read_mentions(line.text)]
        self.affirmed, self.denied = _by_polarity(mentions)
        # An item binds a dose to its own drug, and a side to its own joint.
        self.items = [set(map(stem, tokens(mention.text))) for mention in mentions]
        asking = [(ask, read_mentions(ask.text)) for ask in message.asks]
        self.asked_denied = _by_polarity([mention for _, own in asking for mention in own])[1]
        self.is_about_another = any(
            any(mention.tagged("other") for mention in own) and not _SELF.search(ask.text)
            for ask, own in asking
        )

    @cached_property
    def licensed_types(self) -> set[str]:
        """An exact question fixes the type. "Please help" leaves it to the rest of the message."""
        asks = set(self.message.asks)
        asking = [line for line in self.message.lines if line in asks or line.is_subject]
        asked = types_in(" . ".join(line.text for line in asking))
        asked = asked or {"information"}
        if _RULES["wants_help"].search(" . ".join(line.text for line in self.message.asks)):
            asked.add("treatment")
        return asked if any(line.topics for line in self.message.asks) else asked | types_in(self.text)

    def check(self, candidate: str) -> CheckedQuestion:
        text, corrections = self._respelled(one_line(candidate))
        as_typed = text
        for correction in corrections:
            as_typed = re.sub(rf"(?i)\b{correction.corrected}\b", correction.typed, as_typed)
        problems = [*self._additions(as_typed), *self._changes(as_typed)]
        if not problems and is_spliced(as_typed, self.message, self.focus):
            problems.append("joins words that the patient didn't join")
        if not content_stems(text) or not text.endswith("?"):
            problems.append("is no whole question")
        return CheckedQuestion(text, tuple(dict.fromkeys(problems)), corrections)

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
        mentions = read_mentions(text)
        affirmed, denied = _by_polarity(mentions)
        if (
            denied - self.denied
            or affirmed & self.denied - self.affirmed
            or (affirmed - denied) & self.asked_denied
        ):
            yield "negation flipped"
        for word, beside in _bound_words(mentions):
            if not any(word in item and beside <= item for item in self.items):
                yield f"'{word}' belongs to something else"
        for name in _PREFIXED_LETTER.findall(text):
            first, letter = name.lower().split()
            if not re.search(rf"(?i)\b{first[:3]}\w*\W+{letter}\b", self.text):
                yield f"not in the message: {name}"
        if _SELF.search(text) and self.is_about_another:
            yield "asks about the wrong person"


def _by_polarity(mentions: Sequence[Mention]) -> tuple[set[str], set[str]]:
    """The stems that stand outside a denial, and those that stand inside one."""
    affirmed: set[str] = set()
    denied: set[str] = set()
    for mention in mentions:
        said = " ".join(term.text for term in mention.terms if not term.has("denial"))
        is_denied = mention.status == "absent" or mention.cues.status.endswith(UNCLEAR)
        (denied if is_denied else affirmed).update(_claim_stems(said))
    return affirmed, denied


def _claim_stems(text: str) -> set[str]:
    return content_stems(text) | ({"take"} & set(map(stem, tokens(text))))


def _bound_words(mentions: Sequence[Mention]) -> Iterator[tuple[str, set[str]]]:
    """Each side and number, with the word after it and any drug in its item."""
    for mention in mentions:
        words = tokens(mention.text)
        drugs = {stem(word) for word in words if is_essential(word)}
        for word, after in pairwise([*words, "?"]):
            if word in ("left", "right") or word[-1].isdigit():
                yield word, content_stems(after) | (drugs if word[-1].isdigit() else set())
