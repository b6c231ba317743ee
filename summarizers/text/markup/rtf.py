"""Rich Text Format. The libraries that read it keep no offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from summarizers.text.markup.marks import BLANK, CELL_BREAK, HEADER_END, NEXT_CELL, SPANNED, TABLE_END, box
from summarizers.text.markup.symbols import in_font, power_sign
from summarizers.text.offsets import Edit, MappedText

_IS_RTF = re.compile(r"\{\\rtf|\\pard?\b")
_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[\da-fA-F]{2})|\\(?P<symbol>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}\n]++)|\n|\\",
    re.DOTALL,
)
_UNSEEN_GROUP = re.compile(
    r"\*|(?!intbl)\w*tbl|stylesheet|info|pict|objdata|fldinst|(?:header|footer)[lrf]?|list\w*table|sp|nonesttables|shprslt"
)
# These start with \*, like the groups that a reader may skip, but hold text that is shown.
_SHOWN_GROUP = re.compile(r"\\(?:shpinst|footnote)\b")
_FONT = re.compile(
    r"\\f(\d{1,10})(?:\\[a-z]++\d*+ ?| ){0,20}+(?:\{[^{}]{0,80}+\})?"
    r"([A-Za-z][\w ]{0,40}+)(?:\{[^{}]{0,80}+\})?;"
)
_FORM_FIELD = re.compile(r"\\formfield((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}")
_SYMBOL_FIELD = re.compile(
    r'SYMBOL (\d{1,3}) \\\\f "([\w ]{1,40})"[^{}]*+\}++\s*+\{\\fldrslt(?:\\\w++ ?)*+\}'
)
_NO_RESULT = 25
_ROW_END = re.compile(f"{NEXT_CELL}(?=[ {CELL_BREAK}]*+{HEADER_END}?\n\n)")
_CHARACTERS = {
    **dict.fromkeys(["par", "line", "\n", "nestrow", "shptxt", "footnote"], "\n"),
    **dict.fromkeys(["page", "sect"], "\n\n"),
    **dict.fromkeys(["tab", "~", "emspace", "enspace", "nestcell"], " "),
    **dict(zip(["endash", "emdash", "bullet", "_"], "–—•-", strict=True)),
    **dict(zip(["lquote", "rquote", "ldblquote", "rdblquote"], "‘’“”", strict=True)),
    **{character: character for character in "\\{}"},
}


@dataclass(frozen=True)
class _Group:
    """`fallback` is the number of characters that repeat a Unicode character for old readers."""

    is_unseen: bool = False
    struck_by: frozenset[str] = frozenset()
    fallback: int = 1
    font: int = -1
    is_raised: bool = False
    in_table: bool = False


@dataclass
class _Grid:
    """A cell spans columns if it is merged, or reaches over the borders of the table's other rows."""

    borders: list[int] = field(default_factory=list)
    finest: list[int] = field(default_factory=list)
    merged: set[int] = field(default_factory=set)
    column: int = 0
    is_header: bool = False

    def marks(self, word: str, number: int) -> str:
        if word == "trowd":
            self.borders, self.merged, self.is_header = [], set(), False
        elif word == "cellx":
            self.borders.append(number)
        elif word == "clmrg":
            self.merged.add(len(self.borders))
        elif word == "trhdr":
            self.is_header = True
        elif word == "cell":
            self.column += 1
            own = [-(10**10), *self.borders[:40]][self.column - 1 : self.column + 1]
            crossed = sum(own[0] < border < own[-1] for border in self.finest) if own else 0
            return SPANNED * (self.column - 1 in self.merged) + (NEXT_CELL + SPANNED) * crossed + NEXT_CELL
        elif word == "row":
            self.column, self.finest = 0, max(self.borders[:40], self.finest, key=len)
            return HEADER_END * self.is_header + "\n\n"
        return ""


def without_rtf(text: MappedText) -> MappedText:
    return text.edited(_edits(text.text)).sub(_ROW_END, "") if _IS_RTF.search(text.text) else text


def _edits(text: str) -> Iterator[Edit]:
    fonts = {int(number): name for number, name in reversed(_FONT.findall(text))}
    groups, grid, to_skip, last, was_raised = [_Group()], _Grid(), 0, "", False
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        word, number = token["word"] or token["symbol"] or "", int(token["number"] or 1)
        if token["brace"] == "{":
            groups.append(groups[-1])
        elif token["brace"] and len(groups) > 1:
            groups.pop()
        if not (word == "*" and _SHOWN_GROUP.match(text, end)):
            groups[-1] = _after(groups[-1], word, number)
        group = groups[-1]
        shown = token["text"] or _character(token, word, number)
        skipped, to_skip = (
            min(to_skip, len(shown)),
            group.fallback if word == "u" else max(0, to_skip - len(shown)),
        )
        shown = "" if group.is_unseen or group.struck_by else shown[skipped:]
        if shown == "\n" and group.in_table:
            shown = CELL_BREAK
        elif shown == "\n" and grid.finest:
            shown, grid = f"{TABLE_END}\n", _Grid()
        elif shown and (word != "u" or number % 0x10000 >> 8 == 0xF0):
            shown = in_font(shown, fonts.get(group.font, ""))
        if shown:
            sign = power_sign(last, shown) if group.is_raised and not was_raised else ""
            shown, last, was_raised = sign + shown, shown, group.is_raised
        if not group.struck_by:
            shown += _field_value(token)
        if not group.is_unseen:
            shown += grid.marks(word, number)
        is_as_written = token["text"] and shown and shown == token["text"][skipped:]
        yield (start, start + skipped, "") if is_as_written else (start, end, shown)


def _character(token: re.Match[str], word: str, number: int) -> str:
    if token["byte"]:
        return bytes.fromhex(token["byte"]).decode("cp1252", "replace")
    if word == "u":
        return chr(number % 0x10000).encode(errors="ignore").decode()  # half an emoji is dropped
    return _CHARACTERS.get(word, "")


def _field_value(token: re.Match[str]) -> str:
    """What a check box, a drop-down or an inserted symbol shows. The file has only its settings."""
    if token["text"] and (at := token["text"].find("SYMBOL ")) >= 0:
        symbol = _SYMBOL_FIELD.match(token.string, token.start() + at)
        return in_font(chr(int(symbol[1])), symbol[2]) if symbol else ""
    form = token["word"] == "formfield" and _FORM_FIELD.match(token.string, token.start(), token.end() + 5000)
    if not form:
        return ""
    settings = {name: int(number) for name, number in re.findall(r"\\ff(type|res|defres)(\d{1,3})", form[1])}
    result = settings.get("res", _NO_RESULT)
    result = settings.get("defres", 0) if result == _NO_RESULT else result
    if settings.get("type") == 1:
        return box(ticked=bool(result))
    entries = re.findall(r"\\ffl ?([^{}]*)", form[1])[result : result + 1]
    return "".join(without_rtf(MappedText.of(rf"\pard {entry}")).text.strip() or BLANK for entry in entries)


def _after(group: _Group, word: str, number: int) -> _Group:
    if _UNSEEN_GROUP.fullmatch(word):
        return replace(group, is_unseen=True)
    if word in ("strike", "striked", "v", "deleted"):
        return replace(group, struck_by=group.struck_by | {word} if number else group.struck_by - {word})
    if word == "plain":
        return replace(group, struck_by=frozenset(), font=-1, is_raised=False)
    if word in ("super", "up", "sub", "nosupersub"):
        return replace(group, is_raised=word in ("super", "up") and bool(number))
    if word in ("intbl", "pard", "row"):
        return replace(group, in_table=word == "intbl")
    if word == "f":
        return replace(group, font=number)
    return replace(group, fallback=max(0, number)) if word == "uc" else group
