"""The same report as other systems and other typists would lay it out."""

import html
import re
import textwrap
from collections.abc import Callable

_HEADING = re.compile(r"(?m)^[A-Za-z][A-Za-z ]{2,25}:")


def wrapped(text: str, width: int = 70) -> str:
    return "\n".join(textwrap.fill(line, width) for line in text.split("\n"))


def _with_ligatures(text: str) -> str:
    return text.replace("ffi", "ﬃ").replace("ff", "ﬀ").replace("fi", "ﬁ").replace("fl", "ﬂ")


def _as_html(text: str) -> str:
    body = _HEADING.sub(r"<b>\g<0></b>", html.escape(text)).replace("\n", "<br>\n")
    return f"<html><head><style>p {{ margin: 0 }}</style></head><body><p class='a'>{body}</p></body></html>"


def _as_hl7(text: str) -> str:
    escaped = text.translate(
        {ord(sign): f"\\{letter}\\" for sign, letter in zip("\\|^&~", "EFSTR", strict=True)}
    )
    return _HEADING.sub(r"\\H\\\g<0>\\N\\", escaped).replace("\n", "\\.br\\")


def _as_rtf(text: str) -> str:
    escaped = re.sub(r"[^\0-\x7f]", lambda sign: f"\\u{ord(sign[0])}?", re.sub(r"[\\{}]", r"\\\g<0>", text))
    body = _HEADING.sub(r"{\\b \g<0>}", escaped).replace("\n", "\\par\n")
    return "{\\rtf1\\ansi{\\fonttbl{\\f0 Arial;}}\\f0\\fs20 " + body + "}"


def _clipped(text: str) -> str:
    return re.sub(r"(?im)^\w(?=(?:indings|ndication|istory|echnique|omparison):)", "", text)


LAYOUTS: dict[str, Callable[[str], str]] = {
    "wrapped at 70 columns": wrapped,
    "doubled spaces": lambda text: text.replace(" ", "  "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "ligatures": _with_ligatures,
    "headings that lost a letter": _clipped,
    "HTML": _as_html,
    "Markdown": lambda text: _HEADING.sub(r"**\g<0>**", text),
    "HL7 escapes": _as_hl7,
    "RTF": _as_rtf,
    "capitals": str.upper,
    "lower case": str.lower,
    "no full stop at a line's end": lambda text: re.sub(r"(?m)\. *$", "", text),
    "no full stops": lambda text: re.sub(r"\.(?=\s|$)", "", text),
}
# An impression quotes its report, and so has that report's letter case.
CHANGE_CASE = ("capitals", "lower case")
