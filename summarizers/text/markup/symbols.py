"""Characters whose meaning lies in their font or their height."""

import re

_SYMBOL_FONT = re.compile(
    r"(?:^|\+)(?:standard ?)?(symbol(?=s ?ps|mt|$)|webdings|wingdings) ?([23]?)", re.IGNORECASE
)
_NUMBER_END = re.compile(r"\d[.,]?$")
_EXPONENT = re.compile(r"[-−–+]?\d")


def in_font(text: str, font: str) -> str:
    """What `text` looks like in `font`. In Symbol, "m" is the µ of µg."""
    if not (match := _SYMBOL_FONT.search(font.strip())):
        return text
    from mammoth.docx.dingbats import dingbats

    name = f"{match[1].title()} {match[2]}".strip()
    # Word files a symbol under its byte, or under that byte in the private range from F000.
    codes = (code - 0xF000 * (code >> 8 == 0xF0) for code in map(ord, text))
    return "".join(chr(dingbats.get((name, code), code)) for code in codes).replace("\u03bc", "µ")


def power_sign(before: str, raised: str) -> str:
    """What keeps a raised number apart from the one before it: 10^9 isn't 109."""
    return "^" if _NUMBER_END.search(before[-2:]) and _EXPONENT.match(raised) else ""
