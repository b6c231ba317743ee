"""A terminal's colour and cursor codes (ECMA-48), as they come with text that was copied from a log."""

import re
from collections.abc import Iterator

from summarizers.text.offsets import Edit, MappedText

# The escape character, and how programs, pagers and spreadsheets spell it.
_ESCAPE = r"(?:\x1b|␛|←|\^\[|ESC|\\(?:e|033|x1[bB]|u001[bB])|_x001[bB]_)"
# Only the known endings count, so that a torn code can't take the N of "No" with it.
_CODE = re.compile(
    rf"""
    (?:{_ESCAPE}\[|\x9b) (?P<numbers>[\d;:?]{{0,60}}+) (?P<action>[mKhlsuA-HJSTf])
    | {_ESCAPE}\] \d++; [^\x07\x1b\n]{{0,2000}}+ (?:\x07|\x1b\\)  # a link's address or a window's title
    | \x1b[()][0B]
    """,
    re.VERBOSE,
)
# Some editors drop the escape character. Unlike "[6m]" or "[10mm]", what is left never closes its bracket.
_BARE = re.compile(r"\[(?P<numbers>\d[\d;]{0,60}+)(?P<action>m)(?![^\[\]\n]*+\])")
_COLOUR_BY_NUMBER = re.compile(r"(?<!\d)[345]8;(?:5;\d*|2;\d*;\d*;\d*)")
_CONCEALED, _STRUCK, _UNDO = 8, 9, 20


def without_terminal_codes(text: MappedText) -> MappedText:
    text = text.edited(_edits(_CODE, text.text))
    has_reset = any(not code["numbers"].strip("0;") for code in _BARE.finditer(text.text))
    return text.edited(_edits(_BARE, text.text)) if has_reset else text


def _edits(codes: re.Pattern[str], text: str) -> Iterator[Edit]:
    """Concealed and struck words go too, unless nothing ends them."""
    hiding: set[int] = set()
    waiting: list[Edit] = []
    for code in codes.finditer(text):
        moves_cursor = code["action"] and code["action"] not in "mKhl"
        waiting.append((*code.span(), " " if moves_cursor else ""))
        if code["action"] == "m":
            hiding = _hiding_after(code["numbers"], hiding)
        if not hiding:
            yield waiting[0][0], *waiting[-1][1:]
            waiting = []
    yield from waiting


def _hiding_after(numbers: str, hiding: set[int]) -> set[int]:
    for part in _COLOUR_BY_NUMBER.sub("39", numbers).split(";"):
        if not part.strip("0"):
            hiding = set()
        elif part.isdecimal():
            hiding = (hiding | {int(part)} & {_CONCEALED, _STRUCK}) - {int(part) - _UNDO}
    return hiding
