"""Marks the cells of HTML's tables."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile

from summarizers.text.markup.html_tags import LINES, PARAGRAPHS, Tag, attributes, name_of, paired_tags
from summarizers.text.markup.marks import CELL_BREAK, HEADER_END, NEXT_CELL, SPANNED, TABLE_END
from summarizers.text.offsets import Edit

_BREAKS = re.compile(f"{PARAGRAPHS}|{LINES}|br|li")
_NEWLINE = re.compile(r"\n\s*+")
_MOST_SPANNED = 20


def table_edits(text: str) -> Iterator[Edit]:
    """A table that holds another only lays out the page, and is left to be read as paragraphs."""
    pairs = paired_tags(text)
    tables = [(tag, closer) for tag, closer in pairs if name_of(tag) == "table" and not tag["closes"]]
    layouts = {
        tag.start()
        for (tag, closer), (after, _) in pairwise(tables)
        if closer and after.start() < closer.start()
    }
    is_layout: list[bool] = []
    row: list[str] = []  # the tags of its cells so far
    held: dict[int, int] = {}  # for a column, the rows that a cell above still reaches down
    for (before, _), (tag, _) in pairwise([pairs[0], *pairs]):
        name, closes = name_of(tag), bool(tag["closes"])
        if row:
            yield from ((*gap.span(), " ") for gap in _NEWLINE.finditer(text, before.end(), tag.start()))
        if name in ("tr", "table"):
            ending = _spanned(row) + HEADER_END * ("td" not in row) + "\n\n" if row else ""
            if row:
                held = {column: rows - 1 for column, rows in held.items() if rows > 1}
            if name == "table":
                is_layout = (
                    is_layout[:-1] if closes else [*is_layout[-_MOST_SPANNED:], tag.start() in layouts]
                )
                ending, held = ending + f"\n{TABLE_END}\n", {}
            row = []
            yield *tag.span(), ending
        elif name in ("td", "th") and is_layout[-1:] == [True]:
            yield *tag.span(), "\n\n"
        elif name in ("td", "th") and not closes:
            yield *tag.span(), _opened(tag, row, held)
        elif row and _BREAKS.fullmatch(name):
            yield *tag.span(), CELL_BREAK


def _opened(tag: Tag, row: list[str], held: dict[int, int]) -> str:
    """The marks before a cell's text. Adds the cell to `row`, and to `held` if it reaches down."""
    first, name, spanned = len(row), name_of(tag), _spanned(row)
    while len(row) in held and len(row) < _MOST_SPANNED:
        row.append(name)
    spans = (attributes(tag).get(key, "") for key in ("colspan", "rowspan"))
    across, down = (min(int(span[:3]), _MOST_SPANNED) if span.isdecimal() else 1 for span in spans)
    marks = spanned + NEXT_CELL * (len(row) - first + bool(first))
    if down > 1 and len(row) < _MOST_SPANNED:
        held |= dict.fromkeys(range(len(row), len(row) + across), down)
    row += [name, *[SPANNED] * (across - 1)]
    return marks


def _spanned(row: list[str]) -> str:
    """The marks for the further columns of the row's last cell."""
    return "".join(NEXT_CELL + SPANNED for _ in takewhile(SPANNED.__eq__, reversed(row)))
