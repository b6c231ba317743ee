"""HTML. Only real tags go, so that "<5 mm" and "<unclear>" stay text."""

import html
import re
from collections.abc import Iterator

from summarizers.text.markup.tables import HEADER_END, NEXT_CELL
from summarizers.text.offsets import Edit, MappedText

_PARAGRAPHS = "p|h[1-6]|table|tr|ul|ol|dl|hr|pre|blockquote|section|article|header|footer|caption|body"
_LINES = "div|dt|dd|center"
_UNSEEN = "head|title|script|style|s|strike|del"
_FORMATTING = f"{_PARAGRAPHS}|{_LINES}|{_UNSEEN}|br|li|td|th|b|i|u|em|strong|span|font|sup|sub|html"
_OTHERS = (
    r"a|img|meta|link|tbody|thead|tfoot|col|colgroup|small|big|mark|ins|code|tt|label|main|nobr|wbr|\w+:\w+"
)
_ATTRIBUTES = r"(?:\s++[\w:-]++\s*+=[^<>]*+|\s*+/?)>"
_IS_HTML = re.compile(rf"</?(?:{_FORMATTING}){_ATTRIBUTES}", re.IGNORECASE)
_TAG = re.compile(
    rf"<(?P<closes>/?)(?P<name>{_FORMATTING}|{_OTHERS}){_ATTRIBUTES}"
    r"|<!--(?:(?!<!--).)*?-->|<(?:!doctype|\?xml)[^<>]*+>|\Z",
    re.IGNORECASE | re.DOTALL,
)
_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}\d{0,2}|#\d{1,6}|#[xX][\dA-Fa-f]{1,5});")


def without_html(text: MappedText) -> MappedText:
    text = text.sub(_ENTITY, lambda entity: html.unescape(entity[0]))
    return text.edited(_edits(text.text)) if _IS_HTML.search(text.text) else text


def _edits(text: str) -> Iterator[Edit]:
    """Each stretch of tags and spaces between two visible runs, as the break that it makes."""
    tags = list(_TAG.finditer(text))
    last_closed = {tag["name"].lower(): tag.start() for tag in tags if tag["closes"]}
    shown_to = position = 0
    gap = spaces = hidden_by = ""
    row: list[str] = []  # the tags of its cells so far
    for tag in tags:
        run = "" if hidden_by else text[position : tag.start()]
        if content := run.strip():
            start = position + len(run) - len(run.lstrip())
            yield shown_to, start, gap or spaces + text[position:start]
            shown_to = start + len(content)
            gap, spaces = "", text[shown_to : tag.start()]
        else:
            spaces += run
        name, position, closes = (tag["name"] or "").lower(), tag.end(), bool(tag["closes"])
        if hidden_by:
            hidden_by = "" if closes and name == hidden_by else hidden_by
        elif not closes and re.fullmatch(_UNSEEN, name) and last_closed.get(name, 0) > tag.start():
            hidden_by = name
        elif name in ("td", "th") and not closes:
            gap = (gap if gap.endswith(NEXT_CELL) else "") + NEXT_CELL if row else gap
            row.append(name)
        elif name in ("tr", "table"):
            cells = gap.count(NEXT_CELL) * NEXT_CELL
            gap, row = (cells + HEADER_END * ("td" not in row) + "\n\n" if row else gap or "\n\n"), []
        elif name == "sup":
            is_power = text[shown_to - 1 : shown_to].isdigit() and text[position : position + 1].isdigit()
            gap = gap or "^" * (is_power and not closes)
        elif NEXT_CELL not in gap and HEADER_END not in gap:
            gap = _widened(gap, name, closes=closes)
    yield shown_to, len(text), gap.strip("\n- ")


def _widened(gap: str, name: str, *, closes: bool) -> str:
    if name == "li" and not closes:
        return "\n- "
    if gap.endswith("- ") and name != "li":
        return gap
    if name == "br":
        return "\n\n" if gap else "\n"
    if re.fullmatch(_PARAGRAPHS, name):
        return "\n\n"
    return gap or "\n" * bool(re.fullmatch(_LINES, name))
