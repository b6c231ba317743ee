"""Reads the structure of a leaflet, an answer or an abstract: headings, labels, lists and paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from summarizers.composing.inputs import unmarked
from summarizers.composing.vocabulary import SMALL_WORDS, words_of
from summarizers.text.lines import LIST_MARKER, dangles
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import count_words

_HEADING_WORDS = 16
_SHORT_WORDS = 4
_ENDS_STATEMENT = re.compile(r"[.!;,…][\"'”’)\]]{0,3}$|\]$")
_NUMBER = re.compile(r"(\d{1,2})[.)] ")
_LABEL = re.compile(r"((?:[\w'’/&#<>≥≤(),–-]+ ){0,5}?[\w'’/&#()+-]+)(?::| [-–—]) (?=\S)")
_LOUD_LABEL = re.compile(r"([A-Z]{3,}) (?=[A-Z][a-z ])")
_PARTS = ("myth", "correction", "background", "methods", "results", "conclusion")


@dataclass
class Place:
    """Where a sentence stands. `heading`, `lead_in` and `label` index other sentences.

    `label` is an earlier sentence of its line that opens with a label, such as "Adults:". `part` is what its
    label or heading calls it, if that is one of `_PARTS`. A paragraph or such a part is a `block`.
    """

    section: int = 0
    block: int = 0
    heading: int | None = None
    lead_in: int | None = None
    label: int | None = None
    part: str = ""
    is_heading: bool = False


def read_outline(sentences: Sequence[SourceSentence]) -> list[Place]:
    places = [Place() for _ in sentences]
    for _, group in groupby(range(len(sentences)), key=lambda index: sentences[index].document):
        own = list(group)
        page = _Page(sentences, places, range(own[0], own[-1] + 1))
        page.find_lists()
        page.find_sections()
    return places


def label_of(text: str) -> str:
    """The "Adults" of "Adults: two tablets"."""
    if label := _LABEL.match(unmarked(text)):
        return label[1]
    loud = _LOUD_LABEL.match(text)
    return loud[1] if loud and _part_named(loud[1]) else ""


def is_polar(text: str) -> bool:
    """Whether it is a "Do" or a "Don't" in so few words that each item can repeat it."""
    words = words_of(text)
    return 0 < len(words) <= _SHORT_WORDS and SMALL_WORDS["polar"].issuperset(words)


def _part_named(text: str) -> str:
    words = words_of(text)
    if len(words) > _SHORT_WORDS + 1:
        return ""
    named = [part for part in _PARTS if not SMALL_WORDS[part].isdisjoint(words[:1] + words[-1:])]
    # "Myths and facts" heads both.
    return "" if named[:2] == ["myth", "correction"] or not named else named[-1]


@dataclass
class _Page:
    """One document's sentences."""

    sentences: Sequence[SourceSentence]
    places: list[Place]
    indexes: range

    def find_lists(self) -> None:
        """Gives each item its lead-in, and marks the headings."""
        lead_in: int | None = None
        for index in self.indexes:
            sentence, place = self.sentences[index], self.places[index]
            follows_lead_in = lead_in == index - 1
            if self._is_numbered_heading(index):
                place.is_heading, lead_in = True, index
            elif self._is_marked(index):
                place.lead_in = self._lead_in_of_marked(index, lead_in)
            elif not sentence.opens and not follows_lead_in and self._in_item(index):
                place.lead_in = self.places[index - 1].lead_in
            elif self._introduces(index):
                lead_in = index
            elif lead_in is not None and self._is_bare_item(index, lead_in):
                place.lead_in = lead_in
            else:
                place.is_heading = self._may_head(index)
                lead_in = index if place.is_heading else None
        introducing = {self.places[index].lead_in for index in self.indexes}
        for index in self.indexes[:-1]:
            is_alone = self._is_line(index) and self.places[index].lead_in is None
            if is_alone and index not in introducing and self._introduces(index):
                self.places[index].is_heading = True

    def find_sections(self) -> None:
        section = block = self.indexes[0]
        heading = label = None
        part = headings_part = ""
        for index in self.indexes:
            sentence, place = self.sentences[index], self.places[index]
            own_label = label_of(sentence.text)
            if sentence.opens:
                label = None
            if place.is_heading:
                section, block, heading = index, index, index
                part = headings_part = _part_named(sentence.text)
                if _part_named(own_label):
                    part, headings_part = _part_named(own_label), ""
            elif own_label and (sentence.opens or _part_named(own_label)):
                label, part = index, _part_named(own_label) or headings_part
                block = index if _part_named(own_label) else block
            elif place.lead_in is not None:
                part = _part_named(self.sentences[place.lead_in].text) or part
            elif sentence.opens == "paragraph" and heading != index - 1:
                # What follows a myth in a paragraph of its own is the reply to it.
                block, part = index, "" if headings_part == "myth" else headings_part
            elif sentence.opens and heading != index - 1:
                is_listed = headings_part == "myth" and self._is_line(index - 1) and self._is_line(index)
                is_plural = heading is not None and self.sentences[heading].text.lower().rstrip(":").endswith(
                    "s"
                )
                part = "" if part == "myth" and not (is_listed and is_plural) else part
            elif heading == index - 1:
                part = headings_part
            elif part == "myth" and label is None:
                part = ""
            if part == "myth" and not SMALL_WORDS["corrections"].isdisjoint(words_of(sentence.text)[:2]):
                part = (
                    part
                    if place.is_heading or own_label or heading == index - 1 or place.lead_in is not None
                    else "correction"
                )
            place.section, place.block, place.part = section, block, part
            place.heading = None if place.is_heading else heading
            place.label = None if label == index else label

    def _is_line(self, index: int) -> bool:
        ends_line = index + 1 not in self.indexes or bool(self.sentences[index + 1].opens)
        return bool(self.sentences[index].opens) and ends_line

    def _is_fragment(self, index: int) -> bool:
        """A short line with no full stop."""
        if index not in self.indexes or not self._is_line(index):
            return False
        text = self.sentences[index].text
        return count_words(text) <= _HEADING_WORDS and not _ENDS_STATEMENT.search(text)

    def _stands_apart(self, index: int) -> bool:
        """Whether it is a paragraph, with no figure after its colon as a row of a table has."""
        return self.sentences[index + 1].opens == "paragraph" and not any(
            map(str.isdigit, self.sentences[index].text.rpartition(":")[2])
        )

    def _is_marked(self, index: int) -> bool:
        return index in self.indexes and bool(LIST_MARKER.match(self.sentences[index].text))

    def _is_numbered_heading(self, index: int) -> bool:
        """ "2. Before you take it" has text under it, where an item has the next number."""
        if not (_NUMBER.match(self.sentences[index].text) and self._is_fragment(index)):
            return False
        neighbours = [self.sentences[i].text for i in (index - 1, index + 1) if i in self.indexes]
        return (
            index + 1 in self.indexes
            and not any(_NUMBER.match(text) or text.endswith(":") for text in neighbours[:-1])
            and not _NUMBER.match(neighbours[-1])
        )

    def _lead_in_of_marked(self, index: int, lead_in: int | None) -> int | None:
        """The splitter follows nested lists. A list with no lead-in hangs on the sentence before."""
        own = self.sentences[index].lead_in
        if own is not None and (own == lead_in or lead_in is None or own > lead_in):
            return own
        if lead_in is not None or index == self.indexes[0]:
            return lead_in
        before = self.places[index - 1]
        if self._is_marked(index - 1) or before.lead_in is not None:
            return before.lead_in
        return index - 1 if self.sentences[index].opens else None

    def _in_item(self, index: int) -> bool:
        """Whether it is a later sentence of an item that has a line to itself."""
        first = next(
            i
            for i in range(index, self.indexes[0] - 1, -1)
            if self.sentences[i].opens or index - i > _SHORT_WORDS
        )
        return self._is_marked(first) and bool(self.sentences[first].opens)

    def _introduces(self, index: int) -> bool:
        text = self.sentences[index].text
        has_prose = (
            index + 1 in self.indexes
            and self.sentences[index + 1].text[0].isupper()
            and not self._is_fragment(index + 1)
        )
        is_open = is_polar(text) or (dangles(text) and not has_prose) or text.endswith(("...", "…"))
        return text.endswith(":") or (self._is_fragment(index) and is_open) or self._has_lower_items(index)

    def _has_lower_items(self, index: int) -> bool:
        below = self.sentences[index + 1] if index + 1 in self.indexes else None
        return bool(
            below
            and below.lead_in == index
            and below.text[0].islower()
            and not self.sentences[index].text[0].islower()
        )

    def _is_bare_item(self, index: int, lead_in: int) -> bool:
        sentence, opener = self.sentences[index], self.sentences[lead_in].text
        is_first, is_heading = index == lead_in + 1, self.places[lead_in].is_heading
        if not sentence.opens:
            return is_first and not is_heading
        if self._is_fragment(index):
            if self._heads_next(index, is_first=is_first):
                return is_first and not is_heading
            # One line under a heading is a subheading, and two are a list.
            return not (is_heading and is_first) or self._is_fragment(index + 1)
        if is_heading or (sentence.opens == "paragraph" and not is_first and not sentence.text[0].islower()):
            return False
        if is_first:
            # "Dosage:" is a heading, and "Do not use it if:" a lead-in.
            return is_polar(opener) or count_words(opener) > _SHORT_WORDS - 2 or sentence.text[0].islower()
        return sentence.text[0].islower() or (self._is_line(index) and not self._is_fragment(index - 1))

    def _heads_next(self, index: int, *, is_first: bool) -> bool:
        """Whether a short line starts something new, where it could also be an item."""
        sentence = self.sentences[index]
        if index + 1 not in self.indexes or sentence.text[0].islower():
            return False
        if (
            self._is_marked(index + 1)
            or (self._introduces(index + 1) and is_first)
            or sentence.text.endswith("?")
        ):
            return True
        if not is_first and self._is_marked(index - 1):
            return True
        opens_list = sentence.opens == "paragraph" and self.sentences[index - 1].opens != "paragraph"
        words = words_of(sentence.text)
        is_named = bool(words) and words[0] in SMALL_WORDS["headings"] and not label_of(sentence.text)
        is_loud = sentence.text.isupper() and not self.sentences[index - 1].text.isupper()
        is_before_prose = not self._is_fragment(index + 1)
        is_apart = sentence.opens == "paragraph" and self.sentences[index + 1].opens != "paragraph"
        return (
            is_loud
            or (not is_first and (opens_list or is_apart))
            or (is_named and (is_before_prose or sentence.opens == "paragraph"))
        )

    def _may_head(self, index: int) -> bool:
        text = self.sentences[index].text
        if index + 1 not in self.indexes:
            return False
        if text.endswith("?") and self.sentences[index].opens and label_of(text)[:1] == "Q":
            return True
        if label_of(text):
            return (
                self._is_fragment(index)
                and (index == self.indexes[0] or text.endswith("?"))
                and (not re.search(r"\d", text) or self._stands_apart(index))
                and not _part_named(label_of(text))
            )
        # In a text with no full stops, a long line is a statement.
        is_statement = (
            count_words(text) > 2 * _SHORT_WORDS and self._is_fragment(index + 1) and not text.endswith("?")
        )
        return self._is_fragment(index) and not text[0].islower() and not is_statement
