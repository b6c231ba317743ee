"""Finds HTML's tags. Only real ones count, so that "<5 mm" and "<unclear>" stay text."""

import re

PARAGRAPHS = "p|h[1-6]|table|tr|ul|ol|dl|hr|pre|blockquote|section|article|header|footer|caption|body"
LINES = "div|dt|dd|center|form|fieldset|legend|figure|figcaption|nav|aside|address|details|summary|textarea"
UNSEEN = "head|title|script|style|s|strike|del|template|noscript|button"
_INLINE = "br|li|td|th|b|i|u|em|strong|span|font|sup|sub|html"
_FORMATTING = f"{PARAGRAPHS}|div|dt|dd|center|head|title|script|style|s|strike|del|{_INLINE}"
_OTHERS = (
    "a|img|meta|link|tbody|thead|tfoot|col|colgroup|small|big|mark|ins|code|tt|label|main|nobr|wbr|abbr|cite|time"
    r"|input|select|option|optgroup|sdfield|\w+:\w+"
)
_FLAGS = "hidden|checked|selected|disabled|readonly|nowrap|noshade|open"
_ATTRIBUTES = rf"(?:\s++(?:[\w:-]++\s*+=|(?:{_FLAGS})\b)[^<>]*+|\s*+/?)>"
IS_HTML = re.compile(rf"</?(?:{_FORMATTING}){_ATTRIBUTES}", re.IGNORECASE)
TAG = re.compile(
    rf"<(?P<closes>/?)(?P<name>{_FORMATTING}|{LINES}|{UNSEEN}|{_OTHERS}){_ATTRIBUTES}"
    r"|<!--(?:(?!<!--).)*?-->|<(?:!doctype|\?xml|!\[)[^<>]*+>|\Z",
    re.IGNORECASE | re.DOTALL,
)
_ATTRIBUTE = re.compile(r"""\s([\w:-]++)(?:\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s>]++)))?""")

Tag = re.Match[str]


def name_of(tag: Tag) -> str:
    return (tag["name"] or "").lower()


def attributes(tag: Tag) -> dict[str, str]:
    return {name.lower(): "".join(values) for name, *values in _ATTRIBUTE.findall(tag[0])}


def paired_tags(text: str) -> list[tuple[Tag, Tag | None]]:
    """Every tag, with the one that closes it."""
    tags = list(TAG.finditer(text))
    closers: dict[int, Tag] = {}
    still_open: dict[str, list[Tag]] = {}
    for tag in tags:
        same = still_open.setdefault(name_of(tag), [])
        if not tag["closes"]:
            same.append(tag)
        elif same:
            closers[same.pop().start()] = tag
    return [(tag, closers.get(tag.start())) for tag in tags]
