"""Tells the line breaks that an author meant from those left by hard wrapping."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from summarizers.text.offsets import Edit
from summarizers.text.rules import word_lists

LIST_MARKER = re.compile(
    r"^(?:[•◦▪▫■●○‣·]\s*|[-–—*+]\s+|[-–—*](?=[^\W\d_])|(?:\(?[1-9]\d?\)|\d{1,2}\.|\(?[a-h]\))\s+"
    r"|\d{1,2}[.)](?=[A-Za-z]{2}))"
)
ENDS_SENTENCE = re.compile(r"[.!?…][\"'”’)\]]{0,3}$")

_RULES = word_lists(__package__, "sentences")
_LINE = re.compile(r"^( *+)(.*\S)", re.MULTILINE)
_TIGHT_DASH = re.compile(r"[-–]\d")
_LABEL = re.compile(r"[^\W\d][\w/&()-]{0,30}(?: [\w/&()-]{1,30}){0,3} ?:(?!//|\d\d)")
_STOP_WITHIN = re.compile(r"[.!?](?!\w)")
_OPENING = re.compile(r"(?:^|[.!?:] )\W{0,3}([^\W\d_]{1,2})")
_NUMBER = re.compile(r"\d{1,2}(?=[.)])")
_WRAP_WIDTHS = range(25, 136)
_LONG_WORD = 12
_SHORT_LINE_WORDS = 5
_FIELD_WORDS = 3
_OPENER_WORDS = 8
_HEADING_WORDS = 14


@dataclass(frozen=True)
class Line:
    """A line without its outer spaces. In settled text it is a paragraph, a heading or a list item."""

    start: int
    end: int
    text: str
    indent: int
    opens_paragraph: bool
    bulleted: bool


def read_lines(text: str) -> list[Line]:
    matches = list(_LINE.finditer(text))
    dashed = sum(match[2][0] in "-–" for match in matches) > 1
    lines: list[Line] = []
    last_number = 0
    for match in matches:
        opens = not lines or text.count("\n", lines[-1].end, match.start()) > 1
        line, above = match[2], ":" if opens else lines[-1].text
        # "-3 rib fractures" among other dashes is an item; a wrapped "T-score of / -3" is not.
        tight = dashed and bool(_TIGHT_DASH.match(line)) and not dangles(above)
        bulleted = tight or bool(LIST_MARKER.match(line))
        if bulleted and (number := _NUMBER.match(line)):
            # A wrapped sentence can end in a number: "raise the dose to / 10. Then ..."
            bulleted = _is_closed(above) or (int(number[0]) in (1, last_number + 1) and not dangles(above))
            last_number = int(number[0]) if bulleted else last_number
        lines.append(Line(*match.span(2), line, len(match[1]), opens, bulleted))
    for index in list(_bare_items(lines)):
        lines[index] = replace(lines[index], bulleted=True)
    return lines


def _bare_items(lines: Sequence[Line]) -> Iterator[int]:
    """Lines in lower case with no stops, under a line such as "Don't": a list that lost its bullets."""
    for is_lower, group in groupby(range(len(lines)), key=lambda index: lines[index].text[0].islower()):
        run = list(group)
        if is_lower and run[0] and len(run) > 1 and _opens_list(lines[run[0] - 1].text):
            texts = [lines[index].text for index in run]
            if not any(_STOP_WITHIN.search(text) or _LABEL.match(text) for text in texts):
                yield from (i for i in run if i == run[0] or not _runs_on(lines[i - 1].text, lines[i].text))


def _opens_list(line: str) -> bool:
    words = line.rstrip(" :").lower().replace("’", "'").split()
    if not words or not line[0].isupper() or _STOP_WITHIN.search(line) or line.endswith("?"):
        return False
    # "Findings:" is a heading, and what follows it may be wrapped dictation.
    return (len(words) > 2 and line.endswith(":")) or (
        len(words) <= _OPENER_WORDS and words[-1] in _RULES["list_openers"]
    )


def _runs_on(above: str, line: str) -> bool:
    return (dangles(above) and not above.endswith((",", " or", " and"))) or (
        _continues(line) and line.split()[0] not in _RULES["item_verbs"]
    )


def dangles(text: str) -> bool:
    """Whether it ends in a word or a sign that no statement ends in."""
    *before, word = text.rsplit(maxsplit=_FIELD_WORDS)
    if word.lower() == "no" and before:
        # In "Effusion: no" it is a field's value.
        is_field = (
            (len(before) < _FIELD_WORDS or before[-1][-1] in "-?")
            and before[-1].lower() not in _RULES["dangling"]
            and before[-1][-1] not in ".,"
        )
        return not is_field
    return (word.lower() in _RULES["dangling"] and word != "A") or word[-1] in ",(/&-"


def wraps(text: str) -> Iterator[Edit]:
    """The edits that undo hard wrapping."""
    lines = read_lines(text)
    paragraphs = _paragraphs(lines)
    capitalized = _in_capitalized_sentence(lines)
    width = _wrap_width(lines, capitalized)
    for index, (above, line) in enumerate(pairwise(lines)):
        if line.bulleted or not any(map(str.isalnum, above.text)):
            continue
        if _is_bare_item(above) and not line.text[0].islower() and not dangles(above.text):
            continue
        if line.opens_paragraph:
            # Double spacing, or a page's end.
            is_open = capitalized[index] and not _is_closed(above.text) and above.text.count(" ") > 3
            joins = (
                (dangles(above.text) or is_open) and line.text[0].islower() and not _LABEL.match(line.text)
            )
        else:
            joins = _is_wrap(above.text, line.text, capitalized[index], paragraphs[index], width)
        if joins:
            is_hyphenated = re.search(r"\w-$", above.text[-2:]) and not _continues(line.text)
            yield above.end, line.start, "" if is_hyphenated else " "


def _is_bare_item(line: Line) -> bool:
    return line.bulleted and line.text[0].islower() and not LIST_MARKER.match(line.text)


@dataclass(frozen=True)
class _Paragraph:
    """A bare list has short lines with neither bullets nor full stops."""

    width: int
    is_bare_list: bool


def _paragraphs(lines: Sequence[Line]) -> list[_Paragraph]:
    """Each line's paragraph."""
    found = []
    starts = [index for index, line in enumerate(lines) if line.opens_paragraph]
    for start, end in pairwise([*starts, len(lines)]):
        texts = [line.text for line in lines[start:end]]
        items = texts[1:] if texts[0].endswith(":") or texts[0].isupper() else texts
        short = all(
            len(item.split()) <= _SHORT_LINE_WORDS and not _STOP_WITHIN.search(item) for item in items
        )
        found += [_Paragraph(max(map(len, texts)), short and len(texts) >= 3)] * len(texts)
    return found


def _in_capitalized_sentence(lines: Sequence[Line]) -> list[bool]:
    """Whether each line ends in a sentence that began with a capital. Only then does lower case tell."""
    flags: list[bool] = []
    for index, line in enumerate(lines):
        openings = list(_OPENING.finditer(line.text))
        is_apart = line.opens_paragraph and not line.text[0].islower()
        is_carried = index and flags[-1] and not _is_closed(lines[index - 1].text) and not is_apart
        if is_carried and not (openings and openings[-1].start()):
            flags.append(True)
        else:
            flags.append(bool(openings) and openings[-1][1][0].isupper() and not line.text.isupper())
    return flags


def _wrap_width(lines: Sequence[Line], capitalized: Sequence[bool]) -> int:
    """The width at which the whole text was wrapped, or 0 if it shows no sign of that."""
    broken = [
        len(above.text)
        for (above, line), is_cased in zip(pairwise(lines), capitalized, strict=False)
        if not (_is_closed(above.text) or line.opens_paragraph or line.bulleted)
        and _is_broken(above.text, line.text, is_cased)
    ]
    reach = max(broken, default=0) + _LONG_WORD
    within = [len(line.text) for line in lines if len(line.text) <= reach]
    width = max(within, default=0)
    return width if broken and width in _WRAP_WIDTHS and len(within) >= 0.8 * len(lines) else 0


def _is_broken(above: str, line: str, is_cased: bool) -> bool:
    """Whether a sentence plainly runs from one line into the next."""
    is_prose = _STOP_WITHIN.search(above) and not _LABEL.match(line)
    has_capital = line[0].isupper() and line[1:2].islower()
    return (
        dangles(above)
        or _continues(line)
        or (is_cased and line[0].islower())
        or bool(is_prose and not has_capital)
    )


def _is_closed(line: str) -> bool:
    return line.endswith(":") or bool(ENDS_SENTENCE.search(line[-4:]))


def _continues(line: str) -> bool:
    """Whether it opens on a word that no statement opens on."""
    word = line.split(maxsplit=1)[0].rstrip(".,")
    return word.lower() in _RULES["continuing"] and not word.istitle()


def _is_open_heading(line: str) -> bool:
    """ "What it is for" and "If you take more than you should" end in words that no statement ends in."""
    words = LIST_MARKER.sub("", line).split()
    is_short = len(words) <= _HEADING_WORDS and not re.search(r"[.,!?]", " ".join(words))
    return (
        bool(words)
        and is_short
        and words[0].lower() in _RULES["heading_openers"]
        and words[-1].lower() in _RULES["heading_ends"]
        and words[0][0].isupper()
    )


def _is_wrap(above: str, line: str, is_cased: bool, paragraph: _Paragraph, width: int) -> bool:
    """Whether `line` carries on from the line above. `is_cased` tells that lower case is a sign of that."""
    first_word = line.split(maxsplit=1)[0]
    in_lower_case = is_cased and line[0].islower()
    # Wrapping leaves a line short only by the word that didn't fit.
    needed = len(above) + 1 + len(first_word)
    is_full = 0 < width < needed + 2
    if _is_open_heading(above) and first_word.rstrip(",").istitle() and not is_full:
        return False
    if _LABEL.match(line) and not (in_lower_case and is_full):
        return dangles(above) and not (_LABEL.match(above) and not is_full)
    if dangles(above) or (_continues(line) and not _is_closed(above)):
        return True
    if _is_closed(above):
        # A full stop may be an abbreviation's, which the sentence rules will judge.
        return is_full or (in_lower_case and not above.endswith(":"))
    is_heading = len(line.split()) <= 3 and line[0].isupper() and not _STOP_WITHIN.search(line)
    if paragraph.is_bare_list or (above.isupper() and not line.isupper()) or (is_heading and is_cased):
        return False
    if in_lower_case:
        return needed > paragraph.width / 2 or above[0].islower()
    if first_word.istitle() and first_word.strip(".,").isalpha():
        return is_full and first_word.lower() not in _RULES["openers"]
    if width:
        return is_full or (needed > 0.85 * width and not is_cased)
    return paragraph.width in _WRAP_WIDTHS and needed > paragraph.width and bool(_STOP_WITHIN.search(line))
