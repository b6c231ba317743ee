"""HTML. Only real tags go, so that "<5 mm" and "<unclear>" stay text."""

import html
import re
from collections.abc import Iterator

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


def cell_separator(cells_before: int, last_character: str) -> str:
    """A table's row reads as a label and its values: "Pneumothorax: none"."""
    return " " if last_character in ":.,;" else ": " if cells_before == 1 else "; "


def _edits(text: str) -> Iterator[Edit]:
    """Each stretch of tags and spaces between two visible runs, as the break that it makes."""
    tags = list(_TAG.finditer(text))
    last_closed = {tag["name"].lower(): tag.start() for tag in tags if tag["closes"]}
    shown_to = position = cells = 0
    gap = spaces = hidden_by = ""
    in_new_cell = False
    for tag in tags:
        run = "" if hidden_by else text[position : tag.start()]
        if content := run.strip():
            start = position + len(run) - len(run.lstrip())
            if in_new_cell and cells:
                gap = cell_separator(cells, text[shown_to - 1])
            yield shown_to, start, gap or spaces + text[position:start]
            shown_to, cells = start + len(content), cells + in_new_cell
            gap, spaces, in_new_cell = "", text[shown_to : tag.start()], False
        else:
            spaces += run
        name, position = (tag["name"] or "").lower(), tag.end()
        if hidden_by:
            hidden_by = "" if tag["closes"] and name == hidden_by else hidden_by
        elif not tag["closes"] and re.fullmatch(_UNSEEN, name) and last_closed.get(name, 0) > tag.start():
            hidden_by = name
        elif name in ("td", "th"):
            in_new_cell = not tag["closes"]
        elif name == "sup":
            is_power = text[shown_to - 1 : shown_to].isdigit() and text[position : position + 1].isdigit()
            gap = gap or "^" * (is_power and not tag["closes"])
        else:
            cells = 0 if name in ("tr", "table") else cells
            gap = _widened(gap, name, closes=bool(tag["closes"]))
    yield shown_to, len(text), ""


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
