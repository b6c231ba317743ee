"""Cuts a message into sentences, and tells its subject line and its quoted older mail from the rest."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from summarizers.text.checks import check_sentence_count
from summarizers.text.lines import read_lines
from summarizers.text.offsets import MappedText
from summarizers.text.rules import patterns
from summarizers.text.sentences import sentence_spans

_RULES = patterns(__package__, "messages")
_MOST_SUBJECTS = 10
# Patients often start a sentence in lower case, which the shared splitter leaves joined.
_LOOSE_END = re.compile(r"(?:\?++|!++|\.{2,}+|(?<=[a-z]{4})\.)(?=\s*+[^\W\d_])|[.?!](?=\s\d\)\s)")
_SUBJECT_END = re.compile(r"\n|message\s*:|$", re.IGNORECASE)
# Only what a mail program writes. "On Monday my doctor wrote:" may be the patient, and is left to the model.
_HEADER = r"""
    ^[ \t]*+ On\ (?=[^\n]{0,80}(?:\d:\d\d|\d/\d|\d{4}|@)) [^\n]{1,160}? (?:\n[^\n]{0,80}?)? \bwrote:[ \t\r]*+$
    | (?<!-)-{2,80}+\ ?(?:(?:original|previous|forwarded)\ )?message\ ?-{2}
    | ^[ \t]*+ From:[^\n]{1,160}\n [ \t]*+(?:Sent|Date):
"""
# ">500 again" is a value, and starts no quotation.
_MARKED = r"^[ \t]*+ >(?!\ ?[\d=]) [^\n]*+ (?:\n[ \t]*+>[^\n]*+)*+"
_QUOTATION = re.compile(
    rf"(?P<marked> (?:(?:{_HEADER})[\r\n]{{1,6}})? {_MARKED} ) | {_HEADER}",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Piece:
    """A sentence, at `start` to `end` of the settled text."""

    start: int
    end: int
    is_subject: bool
    is_older: bool


def split_message(layout: MappedText) -> list[Piece]:
    text = layout.text
    sentences = [span for line in read_lines(text) for span in sentence_spans(line)]
    check_sentence_count(len(sentences), "The message has")
    older = [bisect_left(layout.starts, edge) for edge in _older_edges(layout.supplied)]
    cuts = {*older, *(end.end() for end in _LOOSE_END.finditer(text))}.union(*sentences)
    subjects: list[range] = []
    for label in _RULES["label"].finditer(text):
        cuts |= {label.start(), label.end()}
        if label[0].lower().startswith("subject") and len(subjects) < _MOST_SUBJECTS:
            close = _SUBJECT_END.search(text, label.end())
            subjects.append(range(label.end(), close.start() if close else len(text)))
            cuts.add(subjects[-1].stop)
    return [
        Piece(start, end, any(start in own for own in subjects), bisect_right(older, start) % 2 == 1)
        for start, end in pairwise(sorted(cuts))
        if any(map(str.isalnum, text[start:end]))
    ]


def _older_edges(supplied: str) -> list[int]:
    """Where older mail starts and ends, by turns. A message that is all quotation is read as new."""
    edges = [edge for span in _older_spans(supplied) for edge in span]
    new = zip([0, *edges[1::2]], [*edges[::2], len(supplied)], strict=True)
    return edges if any(_LETTER.search(supplied, start, end) for start, end in new) else []


def _older_spans(supplied: str) -> Iterator[tuple[int, int]]:
    """Lines marked ">" end where the marks do. Under a header with no marks, all the rest is older."""
    is_under_text, position = False, 0
    for found in _QUOTATION.finditer(supplied):
        is_under_text = is_under_text or bool(_LETTER.search(supplied, position, found.start()))
        position = found.end()
        if found["marked"]:
            yield found.span()
        elif is_under_text:  # a header above all other text is the pasted message's own
            yield found.start(), len(supplied)
            return
