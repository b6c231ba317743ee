"""Sentences with offsets into the text as supplied.

A wrong cut can part a claim from its "no" or its dose, while a missed one only makes a longer sentence,
so doubtful places are left joined. Every rule looks a bounded distance, which keeps the time linear.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from summarizers.results import Span
from summarizers.text.layout import settle
from summarizers.text.lines import ENDS_SENTENCE, LIST_MARKER, Line, read_lines
from summarizers.text.rules import word_lists
from summarizers.text.words import one_line

_RULES = word_lists(__package__, "sentences")
_REACH = 60
_CANDIDATE = re.compile(
    r"""
    (?P<aside> \([^()]{1,200}\) | (?<!\S)"[^\s"][^"]{0,200}" | “[^“”]{1,200}” )
    | (?P<stop> [.!?…]++ (?:\ \.(?!\w))*+ ) ["'”’)\]]*+
      (?P<citation> (?:\ ?\[\d[\d,;\ –-]{0,80}\])++
                  | (?<=[a-z]{4}\.)\d{1,2}(?:[,–-]\d{1,2}){0,5}(?=\ ?[A-Z][a-z]) )?
    | (?P<bullet> [•◦▪●‣] | (?<=\s)[-*](?=\ +\w) | (?<=:\ )1[.)](?=\ [^\n]{1,200}?\s2[.)]\ ) )
    """,
    re.VERBOSE,
)
_WORD_BEFORE = re.compile(r"(?:(\w+) )?[(\[\"'“‘]*(\S*)$")
_WORD_AFTER = re.compile(r"(\s*+)[(\[\"'“‘¿*_]{0,3}([\w'’]{0,30})")
_INITIALS = re.compile(r"(?:[a-z]{1,2}\.)*[a-z]")
_ADDRESS = re.compile(r"://|www\.|@")
_SIZE_BEFORE_NOUN = re.compile(r"(?i)\ban? [\d.x -]+[cm]m$")
_POINTS_TO_LIST = re.compile(r"\b(?:following|follows|these|below)\b", re.IGNORECASE)


@dataclass(frozen=True)
class SourceSentence(Span):
    """`text` is the sentence with its layout settled, and `supplied` is what stands at its span.

    `lead_in` indexes the sentence that a list item completes, such as "Do not:".
    `opens` is what it is the first sentence of.
    """

    text: str
    supplied: str
    lead_in: int | None
    opens: Literal["paragraph", "line", ""]


def split_sentences(documents: Sequence[str]) -> list[SourceSentence]:
    """The sentences of all the documents, in order. Only spaces and stray punctuation fall between them."""
    sentences: list[SourceSentence] = []
    for number, document in enumerate(documents):
        plain, lists = settle(document), _OpenLists()
        for line in read_lines(plain.text):
            opens: Literal["paragraph", "line", ""] = "paragraph" if line.opens_paragraph else "line"
            for start, end in sentence_spans(line):
                text, span = one_line(plain.text[start:end]), plain.source(start, end, number)
                lead_in = lists.place(len(sentences), text, line, opens_line=start == line.start)
                supplied = document[span.start : span.end]
                sentences.append(SourceSentence(number, span.start, span.end, text, supplied, lead_in, opens))
                opens = ""
    return sentences


def sentence_spans(line: Line) -> Iterator[tuple[int, int]]:
    """The sentences of one line of settled text, as offsets into that text."""
    for start, end in pairwise([0, *_boundaries(line.text), len(line.text)]):
        piece = line.text[start:end]
        if any(map(str.isalnum, piece)):
            offset = line.start + start
            yield offset + len(piece) - len(piece.lstrip()), offset + len(piece.rstrip())


def _boundaries(text: str) -> Iterator[int]:
    start = position = 0
    while match := _CANDIDATE.search(text, position):
        position = match.end()
        opening = text[start : min(match.start(), start + _REACH)].lstrip()
        if match["aside"]:
            # A sentence keeps its brackets and quotations whole. One that stands alone is split as usual.
            position = _after_aside(match) if opening else match.start() + 1
        elif match["bullet"]:
            if opening and _starts_item(text, match, opening):
                yield (start := match.start())
        elif _ends_sentence(text, match, opening):
            yield (start := match.end())


def _after_aside(match: re.Match[str]) -> int:
    """Where to read on: a full stop just inside a closing quote can end the outer sentence."""
    final_stop = ENDS_SENTENCE.search(match[0])
    return match.start() + final_stop.start() if final_stop else match.end()


def _starts_item(text: str, match: re.Match[str], opening: str) -> bool:
    """Whether a bullet in mid-line starts an item, as it does in a list that lost its line breaks."""
    if match["bullet"] not in "-*":
        return True
    before = text[max(0, match.start() - _REACH) : match.start()]
    following = text[match.end() : match.end() + _REACH].lstrip()[:1]
    if before.rstrip().endswith(":"):
        return not following.isdigit()
    return following.isupper() and (before.endswith("  ") or opening.startswith(match["bullet"] + " "))


def _ends_sentence(text: str, match: re.Match[str], opening: str) -> bool:
    before = _WORD_BEFORE.search(text[max(0, match.start() - _REACH) : match.start()])
    after = _WORD_AFTER.match(text, match.end())
    assert before and after  # both patterns can match nothing
    earlier, word, (gap, following) = (before[1] or "").lower(), before[2], after.groups()
    if _is_list_number(word, opening):
        return False
    if not following:
        return bool(gap) and text[after.end() : after.end() + 1] not in (",", ";", ":", ")")
    if not gap and not _is_missing_space(word, following):
        return False
    key = word.lower().lstrip("0123456789").rsplit("/", 1)[-1]
    if match["stop"] == "." and not match["citation"]:
        capitalized = following.istitle() or (following.isupper() and not opening.isupper())
        opener = following[0].isupper() and following.lower() in _RULES["openers"]
        if key in ("mm", "cm") and following[0].isdigit():
            return True
        if key in ("mm", "cm") and (opening.islower() or opening.isupper()):
            # With no capital to tell by, only "a 5 mm. nodule" and "5 mm. in size" go on.
            goes_on = following.lower() in _RULES["dangling"] | _RULES["continuing"] | {"x"}
            is_attribute = _SIZE_BEFORE_NOUN.search(text[max(0, match.start() - _REACH) : match.start()])
            return not is_attribute and (not goes_on or following.lower() in ("a", "an", "the", "no"))
        if key in _RULES["never_final"]:
            return word.isupper() and capitalized and opener
        if key in _RULES["abbreviations"]:
            return capitalized or opener
        if _INITIALS.fullmatch(key) and not word[0].isdigit():
            return opener or (capitalized and earlier in _RULES["lettered"])
    if following.islower() and following[0].isalpha():
        # A short word may be an unknown abbreviation, unless the writer never capitalizes.
        is_end = (
            opening.islower()
            or opening[:1].islower()
            or match[0] == "?"
            or (word.isalpha() and len(word) > 5)
        )
        return bool(match["citation"]) or (match[0] in (".", "!", "?") and is_end)
    return True


def _is_list_number(word: str, opening: str) -> bool:
    """The "1" of "1. Rest", and the "2" of "1. Rest 2. Ice", which may as well be a dose."""
    if not (word.isdecimal() and len(word) <= 2):
        return opening == word and bool(re.fullmatch(r"[a-hA-H]|[ivxIVX]{1,4}", word))
    return opening.lstrip("#* ") == word or opening.startswith(f"{int(word) - 1}. ")


def _is_missing_space(word: str, following: str) -> bool:
    if not word or not following[0].isupper() or _ADDRESS.search(word):
        return False
    if following.isupper() and len(following) > 1:
        return len(word) > 2 and following.isalpha() and following not in ("COM", "ORG", "GOV", "EDU", "NET")
    return len(following) > 1 or (following in "AI" and len(word) > 2)


class _OpenLists:
    """Follows one document's lists, to tell each item which sentence introduced it."""

    def __init__(self) -> None:
        self._lead_ins: list[tuple[int, int]] = []  # (sentence, indent; -1 if it is no item itself)
        self._heading: int | None = None  # the sentence just read, if a list could hang on it
        self._after_colon = False
        self._bare = False

    def place(self, index: int, text: str, line: Line, *, opens_line: bool) -> int | None:
        marked = (opens_line and line.bulleted) or bool(LIST_MARKER.match(text))
        if marked:
            self._bare = False
            if self._heading is not None:
                self._lead_ins = [(self._heading, -1)]
            while self._lead_ins and not self._after_colon and self._lead_ins[-1][1] >= line.indent:
                self._lead_ins.pop()
        elif self._after_colon:
            self._bare = True
        elif opens_line and (line.opens_paragraph or not self._bare):
            self._lead_ins, self._bare = [], False

        in_list = marked or self._bare or line.bulleted
        lead_in = self._lead_ins[-1][0] if self._lead_ins and in_list else None

        self._after_colon = text.endswith(":")
        if self._after_colon and marked:
            self._lead_ins.append((index, line.indent))
        elif self._after_colon:
            self._lead_ins, lead_in = [(index, -1)], None
        introduces = not ENDS_SENTENCE.search(text[-4:]) or _POINTS_TO_LIST.search(text) or text.endswith("?")
        self._heading = index if introduces and not in_list else None
        return lead_in
