"""A PDF's text, in reading order, with its wrapped lines joined and its tables marked."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from summarizers.files.pdf.columns import in_reading_order
from summarizers.files.pdf.grids import PrintedTable, with_tables
from summarizers.files.pdf.hyphens import HyphenMender
from summarizers.files.pdf.margins import remove_running_lines
from summarizers.files.pdf.pages import PrintedPage, read_pages
from summarizers.files.pdf.words import PrintedLine, extent_of, text_of
from summarizers.files.sources import Source
from summarizers.text.lines import ENDS_SENTENCE, LIST_MARKER, dangles
from summarizers.text.markup.marks import HEADER_END, SPANNED, TICKED, UNTICKED, marked_table

_LABEL = re.compile(r"[A-Z][^:.]{0,40}:")
_CAPITALIZED = re.compile(r"[A-Z][a-z ]")
_CAPITALS = re.compile(r"[A-Z]{4}[^a-z]*$")
_BROKEN_WORD = re.compile(r"\w[-\u2010]$")
_PARAGRAPH_STEP, _BLANK_LINE_STEP = 1.25, 1.9
_WIDEST_SPACE = 0.62  # in ems, as in a typewriter's font


@dataclass(frozen=True)
class _SetLine:
    """`room` is what is left of the line before its column's right margin.

    `step` is how far it stands below the last, in usual lines.
    """

    words: PrintedLine
    room: float
    step: float = 1


def read_pdf(source: Source) -> str:
    pages = read_pages(source)
    set_aside = remove_running_lines(pages)
    mender = HyphenMender("\n".join(text_of(line) for page in pages for line in page.lines))
    parts = [f"{text}\n\n" for text in set_aside]
    prose: list[_SetLine] = []
    table: list[list[str]] = []
    for item in (item for page in pages for item in _items(page)):
        if table and not (
            isinstance(item, PrintedTable) and len(item.rows[0]) == len(table[-1]) and item.opens_page
        ):
            parts, table = [*parts, marked_table(table)], []
        if isinstance(item, PrintedTable):
            parts.append(_unwrapped(prose, mender) + "\n" * bool(prose))
            prose, table = [], table + _cells(item, mender)
        else:
            prose.append(item)
    sideways = dict.fromkeys(text for page in pages for text in page.sideways)
    return "\n\n".join(["".join([*parts, marked_table(table), _unwrapped(prose, mender)]), *sideways])


def _items(page: PrintedPage) -> Iterator[_SetLine | PrintedTable]:
    for place, lines in enumerate(filter(None, in_reading_order(page.lines))):
        margin = _right_margin(lines, page.width)
        steps = sorted(
            (below[0].baseline - above[0].baseline) / below[0].size for above, below in pairwise(lines)
        )
        usual_step = max(1, steps[len(steps) // 4]) if steps else 1
        above: PrintedLine | None = None
        for item in with_tables(lines, page.shapes):
            if isinstance(item, PrintedTable):
                item.opens_page = not (place or above)
                above = lines[0]
                yield item
            else:
                step = (item[0].baseline - above[0].baseline) / item[0].size if above else usual_step
                above = item
                yield _SetLine(item, margin - item[-1].right, step / usual_step)


def _right_margin(lines: Sequence[PrintedLine], width: float) -> float:
    """The longest line shows it only if that is long, or others end where it does."""
    left, right = extent_of(lines)
    is_long = right > width - max(1.6 * left, 0.15 * width) and left < width / 4
    alike = sum(line[-1].right > right - 0.1 * (right - left) and len(line) > 4 for line in lines)
    return right if is_long or alike > max(2, len(lines) / 2) else math.inf


def _cells(table: PrintedTable, mender: HyphenMender) -> list[list[str]]:
    rights = [
        max((line[-1].right for cell in column for line in cell), default=0)
        for column in zip(*table.rows, strict=True)
    ]
    rows = [
        [
            _unwrapped([_SetLine(line, right - line[-1].right) for line in cell], mender)
            for cell, right in zip(row, rights, strict=True)
        ]
        for row in table.rows
    ]
    for row, column in table.spanned:
        rows[row][column] = rows[row][column] or SPANNED
    is_bold = [all(line[0].is_bold for cell in row for line in cell) for row in table.rows[:2]]
    rows[0][-1] += HEADER_END * (is_bold == [True, False])
    return rows


def _unwrapped(lines: Sequence[_SetLine], mender: HyphenMender) -> str:
    parts = [text_of(line.words) for line in lines[:1]]
    for above, line in pairwise(lines):
        text = text_of(line.words)
        if _BROKEN_WORD.search(parts[-1][-2:]) and text[0].isalnum():
            parts[-1] = mender.joined(parts[-1][:-1] + "-", text)
        elif _is_wrapped(above, line):
            parts += " ", text
        else:
            parts += "\n\n" if line.step > _BLANK_LINE_STEP else "\n", text
    return "".join(parts)


def _is_wrapped(above: _SetLine, line: _SetLine) -> bool:
    """Where the page leaves it open, the break stays, for the rules of pasted text to judge."""
    last, text, first = text_of(above.words), text_of(line.words), line.words[0]
    is_full = above.room < first.right - first.left + _WIDEST_SPACE * first.size
    if line.step > _PARAGRAPH_STEP or not is_full or LIST_MARKER.match(text) or text[0] in TICKED + UNTICKED:
        return False
    if dangles(last) or text[0].islower():
        return True
    is_alike = abs(first.size - above.words[-1].size) < 1 and first.is_bold == above.words[-1].is_bold
    is_heading = _LABEL.match(text) or (_CAPITALS.match(text) and not last.isupper())
    # A line with no full stop may be full by chance, and a capital then opens a new statement.
    is_sure = not _CAPITALIZED.match(text) or bool(ENDS_SENTENCE.search(last))
    return is_alike and is_sure and not is_heading
