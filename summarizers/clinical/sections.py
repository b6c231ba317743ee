"""Finds the headings of a report's sections."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Literal, NamedTuple

from summarizers.clinical.concepts import word_has
from summarizers.clinical.lexicon import read_file
from summarizers.clinical.phrases import PhraseTable, listed
from summarizers.clinical.tokens import Token, read_tokens
from summarizers.text.lines import LIST_MARKER, Line

SectionKind = Literal["opening", "findings", "addition", "impression", "history", "technique", "record"]
# A heading that is one of these may go without its colon, or lose a letter.
_PLAINEST = ("findings", "impression", "conclusion", "indication", "history", "technique", "comparison")
_AFTER_A_WORD = ("preposition", "joint", "link", "verb", "doubt", "meaning", "seen", "expected", "hindrance")
_OPEN_BEFORE = ("determiner", "preposition", "joint", "link", "denial")


class Heading(NamedTuple):
    kind: SectionKind
    start: int
    end: int


@cache
def _headings() -> PhraseTable[SectionKind]:
    table = read_file("headings")
    return PhraseTable((phrase, kind) for kind in table for phrase in listed(table[kind]))  # type: ignore[misc]


@cache
def _clipped() -> dict[str, str]:
    """A long word of a heading without its first letter, or a common one without any one letter."""
    words = {word for phrases in read_file("headings").values() for word in re.findall("[a-z]{6,}", phrases)}
    common = [*_PLAINEST, "indications", "conclusions", "results"]
    headless = {word[1:] + end: word for word in words for end in ("", "s")}
    return headless | {word[:i] + word[i + 1 :]: word for word in common for i in range(len(word))}


def headings(text: str, line: Line) -> Iterator[Heading]:
    marker = LIST_MARKER.match(line.text)
    tokens = [
        token._replace(form=_clipped().get(token.form, token.form))
        for token in read_tokens(text, line.start + (marker.end() if marker else 0), line.end)
        if token.form != "#"
    ]
    index = after_heading = 0
    while index < len(tokens):
        end, kind = _headings().match(tokens, index) or (0, "opening")
        has_colon = 0 < end < len(tokens) and tokens[end].form in (":", "-", "–", "—")
        is_first = index == after_heading or text[tokens[index - 1].end - 1 : tokens[index].start].rstrip()[
            -1:
        ] in (".", "?", "!")
        if end and (_is_labelled if has_colon else _is_bare)(text, tokens, index, end, kind, is_first):
            yield Heading(kind, tokens[index].start if index else line.start, tokens[end - 1 + has_colon].end)
            index = after_heading = end + has_colon
        else:
            index += 1


def _is_labelled(
    text: str, tokens: Sequence[Token], start: int, end: int, kind: SectionKind, is_first: bool
) -> bool:
    if (
        tokens[start].form == "contrast"
        and end + 1 < len(tokens)
        and word_has(tokens[end + 1].form, "finding")
    ):
        return False
    if is_first:
        return True
    word, before = text[tokens[start].start : tokens[start].end], tokens[start - 1]
    if kind == "record" or tokens[end].form != ":" or word_has(before.form, *_OPEN_BEFORE):
        return False
    stands_out = word.isupper() and not text[before.start : before.end].isupper()
    return stands_out or any(token.form in _PLAINEST for token in tokens[start:end])


def _is_bare(
    text: str, tokens: Sequence[Token], start: int, end: int, kind: SectionKind, is_first: bool
) -> bool:
    """With no colon, a heading's word may just start a sentence: "Impression fracture of the head"."""
    if kind == "record" or not is_first:
        return False
    if end == len(tokens):
        return not start or text[tokens[-1].end : tokens[-1].end + 1] != "."
    word, following = (text[token.start : token.end] for token in (tokens[start], tokens[end]))
    if start or word_has(following, *_AFTER_A_WORD) or tokens[end].kind == "sign":
        return False
    if following.istitle() and following.isalpha():
        return tokens[start].form != "contrast"
    # In text of one case, only the plainest headings may share a line.
    is_caseless = word.islower() or word.isupper()
    return is_caseless and tokens[end - 1].form in _PLAINEST and tokens[end].form != "fracture"
