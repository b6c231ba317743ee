"""Finds statements that may be emergencies, so that shortening doesn't hide them."""

import re

from summarizers.question.reading import Line, Message
from summarizers.results import Span, Statement
from summarizers.text.rules import patterns

_RULES = patterns("emergencies")
_ITEM = f"(?:{_RULES['sign'].pattern}|{_RULES['listed'].pattern})"
# A list ends in "or". After a bare comma or "and", the sign may well be present: "no fever, chest pain".
_DENIED = re.compile(
    rf"{_RULES['denial'].pattern}\s+(?:(?:{_ITEM},\s*)*{_ITEM},?\s+n?or\s+(?:any\s+)?)?$", re.IGNORECASE
)
_IN_DENIED_LIST = re.compile(rf"{_RULES['denial'].pattern}\s+(?:{_ITEM},\s*)+$", re.IGNORECASE)
_LIST_GOES_ON = re.compile(rf"(?:,\s*{_ITEM})*,?\s+n?or\s", re.IGNORECASE)
_REACH = 120


def emergencies(message: Message) -> tuple[Statement, ...]:
    """Each sentence, whole, that has a sign which the patient doesn't plainly deny."""
    return tuple(
        Statement(line.text, (Span(0, line.start, line.end),)) for line in message.lines if _affirms(line)
    )


def _affirms(line: Line) -> bool:
    for sign in _RULES["sign"].finditer(line.text):
        before, after = (
            line.text[max(0, sign.start() - _REACH) : sign.start()],
            line.text[sign.end() :][:_REACH],
        )
        denied = _DENIED.search(before) or (_IN_DENIED_LIST.search(before) and _LIST_GOES_ON.match(after))
        if not denied or _RULES["undoes_denial"].search(after):
            return True
    return False
