"""Markdown. A mark without its twin stays text, as in "T2*" and "3*4 cm"."""

import re
from collections.abc import Iterator

from summarizers.text.markup.html import cell_separator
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
_TABLE_ROW = re.compile(r"^ *+\|.*\| *+$", re.MULTILINE)
_CELL = re.compile(r"[^|\s](?:[^|]*[^|\s])?")


def without_markdown(text: MappedText) -> MappedText:
    unmarked = text = text.sub(_STRUCK, "")
    for pattern in (_LINK, _EMPHASIS, _EMPHASIS):  # emphasis nests
        text = text.edited(_unwrapped(pattern, text.text))
    # Alone in a text, "# left radius" is how a fracture is written.
    if text is not unmarked or text.text.startswith("#") or text.text.count("#") > 1:
        text = text.edited(_unwrapped(_HEADING, text.text, "\n"))
    text = text.sub(_RULE, "").sub(_QUOTE, "")
    return text.edited(_rows(text.text))


def _unwrapped(pattern: re.Pattern[str], text: str, margin: str = "") -> Iterator[Edit]:
    for match in pattern.finditer(text):
        yield match.start(), match.start("shown"), margin
        yield match.end("shown"), match.end(), margin * (match.end() < len(text))


def _rows(text: str) -> Iterator[Edit]:
    for row in _TABLE_ROW.finditer(text):
        end = row.start()
        for number, cell in enumerate(_CELL.finditer(text, *row.span())):
            yield end, cell.start(), cell_separator(number, text[end - 1]) if number else ""
            end = cell.end()
        yield end, row.end(), "\n"
