"""A PDF's text, in reading order, with its wrapped lines joined and its tables marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median_low

from summarizers.files.pdf.columns import in_reading_order
from summarizers.files.pdf.grids import PrintedTable, with_tables
from summarizers.files.pdf.hyphens import HyphenMender
from summarizers.files.pdf.margins import remove_running_lines
from summarizers.files.pdf.pages import PrintedPage, read_pages
from summarizers.files.pdf.words import PrintedLine, text_of
from summarizers.files.sources import Source
from summarizers.text.lines import ENDS_SENTENCE, LIST_MARKER, dangles
from summarizers.text.markup.marks import HEADER_END, TICKED, UNTICKED, marked_table

_LABEL = re.compile(r"[A-Z][^:.]{0,40}:")
_BROKEN_WORD = re.compile(r"\w[-\u2010]$")


@dataclass(frozen=True)
class _SetLine:
    """`room` is what is left of the line before its column's right margin, if that is known."""

    words: PrintedLine
    room: float
    opens_paragraph: bool = False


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
    stretches = [lines for lines in in_reading_order(page.lines) if lines]
    for lines in stretches:
        left, right = min(line[0].left for line in lines), max(line[-1].right for line in lines)
        # The longest line shows the margin only if it is long, or others end where it does.
        is_known = right > page.width - max(1.6 * left, 0.15 * page.width) and left < page.width / 4
        is_known = is_known or sum(
            line[-1].right > right - 0.1 * (right - left) and len(line) > 4 for line in lines
        ) > max(2, len(lines) / 2)
        steps = [(below[0].baseline - above[0].baseline) / below[0].size for above, below in pairwise(lines)]
        usual_step, above = median_low(sorted(steps)[: len(steps) // 2 + 1] or [1.2]), None
        for item in with_tables(lines, page.shapes):
            if isinstance(item, PrintedTable):
                item.opens_page = above is None and lines is stretches[0]
                yield item
                above = item.rows[-1][-1][-1] if item.rows[-1][-1] else lines[0]
            else:
                is_apart = (
                    above is not None
                    and item[0].baseline - above[0].baseline > (usual_step + 0.35) * item[0].size
                )
                yield _SetLine(item, right - item[-1].right if is_known else page.width, is_apart)
                above = item


def _cells(table: PrintedTable, mender: HyphenMender) -> list[list[str]]:
    rights = [
        max((line[-1].right for cell in column for line in cell), default=0)
        for column in zip(*table.rows, strict=True)
    ]
    rows = [
        [
            _unwrapped([_SetLine(line, right - line[-1].right) for line in cell], mender, in_cell=True)
            for cell, right in zip(row, rights, strict=True)
        ]
        for row in table.rows
    ]
    is_bold = [all(line[0].is_bold for cell in row for line in cell) for row in table.rows[:2]]
    rows[0][-1] += HEADER_END * (is_bold == [True, False])
    return rows


def _unwrapped(lines: Sequence[_SetLine], mender: HyphenMender, *, in_cell: bool = False) -> str:
    parts = [text_of(line.words) for line in lines[:1]]
    for above, line in pairwise(lines):
        text = text_of(line.words)
        if _BROKEN_WORD.search(parts[-1][-2:]) and text[0].isalnum():
            parts[-1] = mender.joined(parts[-1][:-1] + "-", text)
        else:
            parts += (
                " "
                if _is_wrapped(above, line, in_cell=in_cell)
                else "\n\n"
                if line.opens_paragraph
                else "\n",
                text,
            )
    return "".join(parts)


def _is_wrapped(above: _SetLine, line: _SetLine, *, in_cell: bool) -> bool:
    """Where the page leaves it open, the break stays, for the rules of pasted text to judge."""
    last, text, first = text_of(above.words), text_of(line.words), line.words[0]
    is_full = above.room < first.right - first.left + 0.3 * first.size
    if line.opens_paragraph or not is_full or LIST_MARKER.match(text) or text[0] in TICKED + UNTICKED:
        return False
    if dangles(last) or text[0].islower():
        return True
    is_alike = abs(first.size - above.words[-1].size) < 1 and first.is_bold == above.words[-1].is_bold
    is_heading = _LABEL.match(text) or (text.isupper() and not last.isupper())
    # A cell's longest line always looks full.
    is_sure = not (in_cell and first.text.istitle()) or bool(ENDS_SENTENCE.search(last))
    return is_alike and is_sure and not is_heading
