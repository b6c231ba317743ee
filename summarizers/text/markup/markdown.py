"""Markdown. A mark without its twin stays text, as in "T2*" and "3*4 cm"."""

import re
from collections.abc import Iterator

from summarizers.text.markup.marks import HEADER_END, NEXT_CELL
from summarizers.text.offsets import Edit, MappedText

_STRUCK = re.compile(r"~~(?=\S)[^~\n]{1,300}+~~")
_EMPHASIS = re.compile(
    r"(?<![\w*])(\*{1,3}+|_{1,3}+|`)(?=[^\s*_])(?P<shown>(?:[^*_`\n]|\n(?!\n)){1,300}+)(?<=\S)\1"
    r"(?:(?<=:\*\*)|(?![\w*]))"
)
_LINK = re.compile(r"!?\[(?P<shown>[^\[\]\n]{1,200}+)\]\((?:https?:|#|/)[^()\s]{0,500}+\)")
_HEADING = re.compile(r"^ {0,3}#{1,6}+ ++(?P<shown>[^\n]*[^\s#])[ #]*+$", re.MULTILINE)
_RULE = re.compile(r"^(?=[^\n]*?(?:---|===|```|\*\*\*))[-=`*|: ]++$", re.MULTILINE)
_QUOTE = re.compile(r"^(?:> ?)++(?!\d|than\b)", re.MULTILINE)
_LINE = re.compile(r"^.*$", re.MULTILINE)


def without_markdown(text: MappedText) -> MappedText:
    unmarked = text = text.sub(_STRUCK, "")
    for pattern in (_LINK, _EMPHASIS, _EMPHASIS):  # emphasis nests
        text = text.edited(_unwrapped(pattern, text.text))
    # Alone in a text, "# left radius" is how a fracture is written.
    if text is not unmarked or text.text.startswith("#") or text.text.count("#") > 1:
        text = text.edited(_unwrapped(_HEADING, text.text, "\n"))
    text = text.edited(_rows(text.text)) if "|" in text.text else text
    return text.sub(_RULE, "").sub(_QUOTE, "")


def _unwrapped(pattern: re.Pattern[str], text: str, margin: str = "") -> Iterator[Edit]:
    for match in pattern.finditer(text):
        yield match.start(), match.start("shown"), margin
        yield match.end("shown"), match.end(), margin * (match.end() < len(text))


def _rows(text: str) -> Iterator[Edit]:
    """A row starts and ends with a bar, or belongs to a table that has a rule under its header."""
    lines, in_table = list(_LINE.finditer(text)), False
    for line, below in zip(lines, [*(line[0] for line in lines[1:]), ""], strict=True):
        row, is_header = line[0].strip(), "|" in below and bool(_RULE.match(below))
        in_table = "|" in row and (in_table or is_header or (row.startswith("|") and row.endswith("|")))
        if in_table and not _RULE.match(row):
            start = line.start() + line[0].index(row)
            for bar in re.finditer(r"\|", row):
                yield start + bar.start(), start + bar.end(), NEXT_CELL * (0 < bar.start() < len(row) - 1)
            if below:
                yield line.end(), line.end() + 1, HEADER_END * is_header + "\n\n"
