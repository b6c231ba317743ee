"""Rich Text Format. The libraries that read it keep no offsets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from summarizers.text.markup.tables import NEXT_CELL
from summarizers.text.offsets import Edit, MappedText

_IS_RTF = re.compile(r"\{\\rtf|\\pard?\b")
_TOKEN = re.compile(
    r"\\(?P<word>[a-zA-Z]{1,32})(?P<number>-?\d{1,10})? ?|\\'(?P<byte>[\da-fA-F]{2})|\\(?P<symbol>.)"
    r"|(?P<brace>[{}])|(?P<text>[^\\{}\n]++)|\n|\\",
    re.DOTALL,
)
_UNSEEN_GROUP = re.compile(
    r"\*|\w*tbl|stylesheet|info|pict|object|fldinst|(?:header|footer)[lrf]?|list\w*table"
)
_CHARACTERS = {
    "cell": NEXT_CELL,
    **dict.fromkeys(["par", "line", "\n"], "\n"),
    **dict.fromkeys(["row", "page", "sect"], "\n\n"),
    **dict.fromkeys(["tab", "~", "emspace", "enspace"], " "),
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


def without_rtf(text: MappedText) -> MappedText:
    return text.edited(_edits(text.text)) if _IS_RTF.search(text.text) else text


def _edits(text: str) -> Iterator[Edit]:
    groups, to_skip = [_Group()], 0
    for token in _TOKEN.finditer(text):
        start, end = token.span()
        word, number = token["word"] or token["symbol"] or "", int(token["number"] or 1)
        if token["brace"] == "{":
            groups.append(groups[-1])
        elif token["brace"] and len(groups) > 1:
            groups.pop()
        group = groups[-1] = _after(groups[-1], word, number)
        shown = token["text"] or _character(token, word, number)
        skipped, to_skip = (
            min(to_skip, len(shown)),
            group.fallback if word == "u" else max(0, to_skip - len(shown)),
        )
        shown = "" if group.is_unseen or group.struck_by else shown[skipped:]
        is_text = token["text"] and shown
        yield (start, start + skipped, "") if is_text else (start, end, shown)


def _character(token: re.Match[str], word: str, number: int) -> str:
    if token["byte"]:
        return bytes.fromhex(token["byte"]).decode("cp1252", "replace")
    if word == "u":
        return chr(number % 0x10000).encode(errors="ignore").decode()  # half an emoji is dropped
    return _CHARACTERS.get(word, "")


def _after(group: _Group, word: str, number: int) -> _Group:
    if _UNSEEN_GROUP.fullmatch(word) and word != "intbl":
        return replace(group, is_unseen=True)
    if word in ("strike", "striked", "v", "deleted"):
        return replace(group, struck_by=group.struck_by | {word} if number else group.struck_by - {word})
    if word == "plain":
        return replace(group, struck_by=frozenset())
    return replace(group, fallback=max(0, number)) if word == "uc" else group
