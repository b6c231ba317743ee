"""HL7 version 2 segments and escapes, and the line breaks that other exports write out as text."""

import re

from summarizers.text.offsets import MappedText

_OBSERVATION = re.compile(r"^OBX\|", re.MULTILINE)
# The text is the fifth field of an OBX segment, or the third of a note.
_AROUND_THE_TEXT = re.compile(
    r"^(?:OBX(?:\|[^|\n]*+){4}|NTE(?:\|[^|\n]*+){2})\||^(?:[A-Z]{2}[A-Z\d])\|.*\n?|\|.*", re.MULTILINE
)
_ESCAPE = re.compile(
    r"\\(?:(?P<delimiter>[FSTRE])|[HN]|X(?P<hex>(?:[0-9A-Fa-f]{2}){1,40})"
    r"|\.(?P<command>br|sp|ce|sk|in|ti|fi|nf|BR) ?[+-]?\d{0,3})\\"
)
# A tilde also means "about", but then a number follows it.
_REPETITION = re.compile(r"(?<=[^\s~])~++(?=[^\W\d])")
_WRITTEN_OUT = re.compile(r"(?:\\r)?\\n|_x000D_\n?")
_DELIMITERS = {"F": "|", "S": "^", "T": "&", "R": "~", "E": "\\"}
_COMMANDS = {"br": "\n", "ce": "\n", "sp": "\n\n", "sk": " "}


def without_hl7(text: MappedText) -> MappedText:
    if text.text.lstrip().startswith("{\\rtf"):
        return text
    has_segments = _OBSERVATION.search(text.text)
    if has_segments:
        text = text.sub(_AROUND_THE_TEXT, "")
    if has_segments or _ESCAPE.search(text.text):
        return text.sub(_REPETITION, "\n").sub(_ESCAPE, _unescaped)
    return text.sub(_WRITTEN_OUT, "\n") if "_x000D_" in text.text or "\n" not in text.text.strip() else text


def _unescaped(escape: re.Match[str]) -> str:
    if escape["hex"]:
        return bytes.fromhex(escape["hex"]).decode("latin-1")
    return _DELIMITERS.get(escape["delimiter"]) or _COMMANDS.get((escape["command"] or "").lower(), "")
