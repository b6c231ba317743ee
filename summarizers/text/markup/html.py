"""HTML, as a browser shows it."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from summarizers.text.markup.html_tables import table_edits
from summarizers.text.markup.html_tags import (
    IS_HTML,
    LINES,
    PARAGRAPHS,
    TAG,
    UNSEEN,
    Tag,
    attributes,
    name_of,
    paired_tags,
)
from summarizers.text.markup.marks import BLANK, box
from summarizers.text.markup.symbols import in_font, power_sign
from summarizers.text.offsets import Edit, MappedText

_ENTITY = re.compile(r"&(?:[A-Za-z]{2,8}\d{0,2}|#\d{1,6}|#[xX][\dA-Fa-f]{1,5});")
_PAGE = re.compile(r"<(?:html|body)\b", re.IGNORECASE)
_CLASS_RULE = re.compile(r"\.([\w-]{1,60}+)\s*+\{([^{}]{0,500}+)\}")
_HIDDEN = re.compile(r"display:\s*none|visibility:\s*hidden|mso-hide:\s*all")
_FONT = re.compile(r"""font-family:\s*["']?([\w ]+)""")
_RAISED = re.compile(r"vertical-align:\s*super")
_NEWLINE = re.compile(r"\n\s*+")


def without_html(text: MappedText) -> MappedText:
    text = text.sub(_ENTITY, lambda entity: html.unescape(entity[0]))
    if IS_HTML.search(text.text):
        for edits in (_as_styled, table_edits, _as_breaks):
            text = text.edited(edits(text.text))
    return text


def _as_styled(text: str) -> Iterator[Edit]:
    """Takes out what is hidden or struck, and puts each control's value in its place."""
    pairs, is_page = paired_tags(text), bool(_PAGE.search(text))
    classes = dict(_CLASS_RULE.findall(text))
    position, flows_to, verbatim_to, last_shown = 0, 0, 0, ""
    fonts = [(len(text), "")]
    for index, (tag, closer) in enumerate(pairs):
        if tag.start() < position:
            continue
        run = text[position : tag.start()]
        while fonts[-1][0] < position:
            fonts.pop()
        if (shown := in_font(run, fonts[-1][1])) != run:
            yield position, tag.start(), shown
        elif is_page and verbatim_to <= position < flows_to:
            yield from ((*gap.span(), " ") for gap in _NEWLINE.finditer(text, position, tag.start()))
        name, own, position, last_shown = name_of(tag), attributes(tag), tag.end(), run or last_shown
        style = ";".join(
            [*(classes.get(key, "") for key in own.get("class", "").split()), own.get("style", "")]
        )
        style = style.lower()
        if name == "input":
            yield *tag.span(), "" if _HIDDEN.search(style) else _entered(own)
        elif not (name and closer):
            continue
        elif re.fullmatch(UNSEEN, name) or _is_hidden(name, own, style):
            position = closer.end()
            yield tag.start(), position, ""
        elif "line-through" in style:
            position = closer.start()
            yield tag.end(), position, ""
        elif name == "select":
            position = closer.end()
            yield tag.start(), position, _selected(text[tag.end() : closer.start()])
        elif name == "sup" or _RAISED.search(style):
            raised = next(filter(None, _runs(text, pairs[index : index + 4])), "")
            yield *tag.span(), power_sign(last_shown, raised)
        elif name in ("pre", "textarea") or "white-space" in style:
            verbatim_to = max(verbatim_to, closer.start())
        else:
            if name in ("p", "li") or re.fullmatch(r"h\d", name):
                flows_to = max(flows_to, closer.start())
            if font := own.get("face", "").split(",")[0] or next(iter(_FONT.findall(style)), ""):
                fonts.append((closer.start(), font))


def _is_hidden(name: str, own: dict[str, str], style: str) -> bool:
    # A word processor exports its running header and footer under those titles.
    is_running = name == "div" and own.get("title") in ("header", "footer")
    return is_running or "hidden" in own or bool(_HIDDEN.search(style))


def _runs(text: str, pairs: list[tuple[Tag, Tag | None]]) -> Iterator[str]:
    return (text[one.end() : other.start()] for (one, _), (other, _) in pairwise(pairs))


def _entered(control: dict[str, str]) -> str:
    kind = control.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return box(ticked="checked" in control)
    return control.get("value") or BLANK if kind in ("text", "number", "date") else ""


def _selected(options: str) -> str:
    pairs = paired_tags(options)
    found = [
        ("selected" in attributes(tag), label.strip())
        for (tag, _), label in zip(pairs, _runs(options, pairs), strict=False)
        if name_of(tag) == "option" and not tag["closes"]
    ]
    return (
        ", ".join([label for is_chosen, label in found if is_chosen] or [label for _, label in found[:1]])
        or BLANK
    )


def _as_breaks(text: str) -> Iterator[Edit]:
    """Each stretch of tags and spaces between two visible runs, as the break that it makes."""
    shown_to = position = 0
    gap = spaces = ""
    for tag in TAG.finditer(text):
        run = text[position : tag.start()]
        if content := run.strip():
            start = position + len(run) - len(run.lstrip())
            spaces += text[position:start]
            yield shown_to, start, spaces if not gap or (gap == "\n" and "\n\n" in spaces) else gap
            shown_to = start + len(content)
            gap, spaces = "", text[shown_to : tag.start()]
        else:
            spaces += run
        position, gap = tag.end(), _widened(gap, name_of(tag), closes=bool(tag["closes"]))
    yield shown_to, len(text), ""


def _widened(gap: str, name: str, *, closes: bool) -> str:
    if name == "li" and not closes:
        return "\n- "
    if gap.endswith("- ") and name != "li":
        return gap
    if name == "br":
        return "\n\n" if gap else "\n"
    if re.fullmatch(PARAGRAPHS, name):
        return "\n\n"
    return gap or "\n" * bool(re.fullmatch(LINES, name))
