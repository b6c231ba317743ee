"""Tells the line breaks that an author meant from those left by hard wrapping."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from summarizers.text.rules import word_lists

LIST_MARKER = re.compile(
    r"^(?:[•◦▪▫■●○‣·]\s*|[-–—*+]\s+|[-–—*](?=[^\W\d_])|(?:\(?\d{1,2}\)|\d{1,2}\.|\(?[a-h]\))\s+"
    r"|\d{1,2}[.)](?=[A-Z][A-Za-z]))"
)
ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’)\]]{0,3}$")

_RULES = word_lists("sentences")
_LINE_BREAKS = "\r\v\f\x85\u2028\u2029"
_INVISIBLE = [*range(0x09), *range(0x0E, 0x20), 0x7F, 0x200B, 0xFEFF]
_CONTROLS = dict.fromkeys(_INVISIBLE, " ") | dict.fromkeys(map(ord, _LINE_BREAKS), "\n")
_TIGHT_DASH = re.compile(r"[-–]\d")
_LABEL = re.compile(r"[^\W\d][\w/&()-]{0,30}(?: [\w/&()-]{1,30}){0,3} ?:(?!//|\d\d)")
_STOP_WITHIN = re.compile(r"[.!?](?!\w)")
_NUMBER = re.compile(r"\d{1,2}(?=[.)])")
_NARROWEST_WRAP = 30
_LIST_ITEM_WORDS = 5


@dataclass(frozen=True)
class Block:
    """Lines that read as one: a paragraph, a heading or a list item."""

    start: int
    end: int
    indent: int
    bulleted: bool
    opens_paragraph: bool


def blank_controls(text: str) -> str:
    """The same offsets, with control characters as spaces and every line break as a line feed."""
    return text.replace("\r\n", " \n").translate(_CONTROLS)


def blocks(text: str) -> Iterator[Block]:
    """The blocks of a text that has been through `blank_controls`."""
    for paragraph in _paragraphs(text):
        lines = [text[start:end] for start, end, _ in paragraph]
        bulleted = _bulleted(lines)
        width = max(map(len, lines))
        bare_list = _is_bare_list(lines)
        first = 0
        for index in range(1, len(lines) + 1):
            if index < len(lines) and not bulleted[index] and _is_wrap(lines, index, width, bare_list):
                continue
            start, _, indent = paragraph[first]
            yield Block(start, paragraph[index - 1][1], indent, bulleted[first], first == 0)
            first = index


def _paragraphs(text: str) -> Iterator[list[tuple[int, int, int]]]:
    """Runs of non-blank lines, each line as (start, end, indent) without its outer spaces."""
    paragraph, offset = [], 0
    for line in [*text.split("\n"), ""]:
        if content := line.strip():
            indent = len(line) - len(line.lstrip())
            paragraph.append((offset + indent, offset + indent + len(content), indent))
        elif paragraph:
            yield paragraph
            paragraph = []
        offset += len(line) + 1


def _bulleted(lines: list[str]) -> list[bool]:
    flags, last_number = [], 0
    dashed = sum(line[0] in "-–" for line in lines) > 1
    for index, line in enumerate(lines):
        previous = lines[index - 1] if index else ":"
        closed = previous.endswith(":") or bool(ENDS_SENTENCE.search(previous[-4:]))
        # "-3 rib fractures" among other dashes is an item; a wrapped "T-score of / -3" is not.
        tight = dashed and bool(_TIGHT_DASH.match(line)) and not _dangles(previous)
        flag = tight or bool(LIST_MARKER.match(line))
        if flag and (number := _NUMBER.match(line)):
            # A wrapped sentence can end in a number: "raise the dose to / 10. Then ..."
            flag = closed or (int(number[0]) in (1, last_number + 1) and not _dangles(previous))
            last_number = int(number[0]) if flag else last_number
        flags.append(flag)
    return flags


def _is_bare_list(lines: list[str]) -> bool:
    """Short lines with neither bullets nor full stops."""
    items = lines[1:] if lines[0].endswith(":") or lines[0].isupper() else lines
    short = all(len(line.split()) <= _LIST_ITEM_WORDS and not _STOP_WITHIN.search(line) for line in items)
    return short and len(lines) >= 3


def _dangles(line: str) -> bool:
    word = line.rsplit(maxsplit=1)[-1]
    if line.isupper() and word != "A":
        word = word.lower()
    return word in _RULES["dangling"] or word in ("No", "Not", "NOT") or word[-1] in ",(/&-"


def _is_wrap(lines: list[str], index: int, width: int, bare_list: bool) -> bool:
    """Whether `lines[index]` carries on from the line above."""
    above, line = lines[index - 1], lines[index]
    if above.startswith("#") or line.startswith("#") or not any(map(str.isalnum, above)):
        return False
    if _LABEL.match(line) and (_LABEL.match(above) or (line[0].isupper() and not _dangles(above))):
        return False
    if _dangles(above):
        return True
    first_word = line.split(maxsplit=1)[0]
    # Wrapping leaves a line short only by the word that didn't fit.
    full = width >= _NARROWEST_WRAP and len(above) + 1 + len(first_word) > 0.8 * width
    if ENDS_SENTENCE.search(above[-4:]):
        # The full stop may be an abbreviation's, which the sentence rules will judge.
        return full or not line[0].isupper()
    if bare_list:
        return False
    if not line[0].isupper():
        return full or not (above.endswith(":") or (above.isupper() and line[0].islower()))
    if above.endswith(":") or not full:
        return False
    if not line.isupper() and (above.isupper() or first_word.lower() in _RULES["openers"]):
        return False
    below = lines[index + 1] if index + 1 < len(lines) else ""
    runs_on = below[:1].islower() or (line.isupper() and bool(_STOP_WITHIN.search(below)))
    return runs_on or bool(_STOP_WITHIN.search(line))
