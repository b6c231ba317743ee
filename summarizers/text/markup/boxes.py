"""Check boxes and empty fields. What wasn't ticked or filled in says nothing, and goes."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from summarizers.text.markup.marks import ANSWERS, BLANK, FORM_WORDS, SIDES, TICKED, UNTICKED
from summarizers.text.offsets import Edit, MappedText

_TYPED_TICK = re.compile(r"\[ ?[xX✓✔] ?\]")
_TYPED_BOX = re.compile(r"\[ {0,3}\]")
_TICK = re.compile(f"[{TICKED}]")
_BOX = re.compile(f"[{TICKED}{UNTICKED}]")
# With the lines that it wraps onto.
_LINE = re.compile(r"(?:[^\n]{25,}+(?<![.:!?])\n(?= *+[a-z]))*+[^\n]++")
_SENTENCE_END = re.compile(r"(?<=[.!?]) ++(?=[A-Z])")
_WORD = re.compile(r"[\w/]+")
_CHOICES = (SIDES, ANSWERS, FORM_WORDS["grades"])
_EMPTY_FIELD = re.compile(
    rf"(?:^|(?<=[.;] ))(?=[^\n:]{{0,60}}[a-z])[^\n:.;]{{1,60}}+: *+{BLANK}[ .]*+$|{BLANK}", re.MULTILINE
)
_LOOSE_SPACE = re.compile(r"(?<! ) ++(?=[:;,] )|(?<= ) ++")
_LEAST_CHECKLIST_WORDS = 6


@dataclass(frozen=True)
class _Option:
    """A box and its words lie from `start` to `end`."""

    start: int
    end: int
    box: re.Match[str]
    words: list[str]

    @property
    def is_ticked(self) -> bool:
        return self.box[0] in TICKED


def without_boxes(text: MappedText) -> MappedText:
    if BLANK in text.text:
        text = text.sub(_EMPTY_FIELD, "")
    # With no tick anywhere, "[ ]" is a template's empty field.
    if _TYPED_TICK.search(text.text) and _TYPED_BOX.search(text.text):
        text = text.sub(_TYPED_TICK, TICKED[0]).sub(_TYPED_BOX, UNTICKED[0])
    if not _BOX.search(text.text):
        return text
    is_filled = bool(_TICK.search(text.text))
    text = text.edited(
        edit
        for line in _LINE.finditer(text.text)
        for start, end in _groups(text.text, *line.span())
        for edit in _edits(text.text, start, end, is_filled=is_filled)
    )
    return text.sub(_LOOSE_SPACE, "")


def _groups(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """A line's sentences, cut again where a new label follows a group of boxes."""
    stops = [stop.end() for stop in _SENTENCE_END.finditer(text, start, end)]
    for first, last in pairwise([start, *stops, end]):
        boxes = list(_BOX.finditer(text, first, last))
        follows = _boxes_follow(text, first, last, boxes)
        for one, other in pairwise(boxes):
            between = text[one.end() : other.start()]
            word = _WORD.search(between)
            if ":" in between and word and (follows or _kind(word[0].lower())):
                cut = one.end() + (word.start() if follows else word.end())
                if ":" in text[cut : other.start()].lstrip(": "):
                    yield first, cut
                    first = cut
        yield first, last


def _boxes_follow(text: str, start: int, end: int, boxes: list[re.Match[str]]) -> bool:
    """Whether the boxes stand after their words, as in "Yes ☐ No ☒"."""
    return bool(
        boxes and _WORD.search(text, start, boxes[0].start()) and not _WORD.search(text, boxes[-1].end(), end)
    )


def _kind(word: str) -> frozenset[str] | None:
    return next((words for words in _CHOICES if word in words), None)


def _options(text: str, start: int, end: int) -> list[_Option]:
    boxes = list(_BOX.finditer(text, start, end))
    if not _boxes_follow(text, start, end, boxes):
        bounds = [*(box.start() for box in boxes), end]
    else:
        # The label is whatever stands before the first of several choices.
        last = list(_WORD.finditer(text, start, boxes[0].start()))[-1]
        colon = text.rfind(":", start, last.start()) + 1
        is_choice = (
            len(boxes) > 1
            and _kind(last[0].lower())
            and _kind(text[boxes[0].end() : boxes[1].start()].strip().lower())
        )
        bounds = [last.start() if is_choice else colon or start, *(box.end() for box in boxes)]
    return [
        _Option(first, last, box, _WORD.findall(text[first:last].lower()))
        for (first, last), box in zip(pairwise(bounds), boxes, strict=True)
    ]


def _edits(text: str, start: int, end: int, *, is_filled: bool) -> Iterator[Edit]:
    options = _options(text, start, end)
    ticked = [option for option in options if option.is_ticked]
    if not options:
        return
    if not ticked:
        # A leaflet's checklist is there for its reader to tick.
        if not is_filled and len(options) == 1 and len(options[0].words) >= _LEAST_CHECKLIST_WORDS:
            yield *options[0].box.span(), "-" * (options[0].box.start() == options[0].start)
        else:
            label = text[start : options[0].start].strip()
            is_kept = label.isupper() or len(label.split()) >= _LEAST_CHECKLIST_WORDS or label.endswith(".")
            yield options[0].start if is_kept else start, end, ""
        return
    label = text[start : options[0].start].strip()
    is_new_label = start and text[start - 1] != "\n" and not _SENTENCE_END.match(text, start - 1)
    if is_new_label and label:
        yield start, start, "\n"
    yield from _chosen(text, options, ticked, label)


def _chosen(text: str, options: list[_Option], ticked: list[_Option], label: str) -> Iterator[Edit]:
    kinds = {_kind(option.words[0]) for option in ticked if len(option.words) == 1} - {None}
    for option in options:
        first = option.words[0] if option.words else ""
        if option.is_ticked:
            if option is not ticked[0]:
                opening = ", " if _kind(first) and len(option.words) == 1 else "; "
            elif not label:
                opening = "- "
            else:
                opening = ": " * (label[-1].isalnum() and len(option.words) == 1 and first in ANSWERS)
            yield from _without_box(text, option, opening)
        elif option is options[-1] and _kind(first) in kinds and option.box.start() == option.start:
            # In "☒ left ☐ right pneumothorax", the last word belongs to both.
            word = next(_WORD.finditer(text, option.start, option.end))
            yield option.start, word.end(), ""
        else:
            yield option.start, option.end, ""


def _without_box(text: str, option: _Option, opening: str) -> Iterator[Edit]:
    if option.box.start() == option.start:
        yield *option.box.span(), opening
    else:
        words = text[option.start : option.box.start()]
        yield option.start, option.start, opening
        yield option.start + len(words.rstrip(": ")), option.end, ""
