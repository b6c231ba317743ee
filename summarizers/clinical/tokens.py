"""Cuts clinical text into words, measurements, spinal levels and signs."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

_NUMBER = r"(?:\d{1,6}(?:[.,]\d{1,3})?|\.\d{1,3})"
_UNIT = (
    r"[cm]m/s(?:ec)?\b|[cm]m(?:\^?[23²³])?(?![^\W\dx])"
    r"|(?:centi|milli)met(?:er|re)s?|ml\b|cc\b|%|hu\b|degrees?|°"
)
_TOKEN = re.compile(
    rf"(?P<measurement>(?<![\w.]){_NUMBER}(?: ?(?:[cm]m)? ?(?:[x×*–-]|by|to) ?{_NUMBER}){{0,3}}"
    rf"[ -]?(?P<unit>{_UNIT}))"
    r"|(?P<level>\b(?:C[1-7]|T1[0-2]|T[1-9]|L[1-6]|S[1-5])(?: ?[-/–] ?[CTLS]\d{1,2}|[-/–]\d{1,2})?\b)"
    r"|(?P<number>(?<![\w.])\.\d+|\d+(?:[.,/:]\d+)*)"
    r"|(?P<word>(?<!\w)-ve\b|[^\W\d_]+(?:['’][^\W\d_]{1,2}\b)?)"
    r"|(?P<sign>[,;:?()&/<>≤≥+↑↓½¼¾#]|(?<=\s)[-–](?=\s)|—|(?<=[^\W\d_]{3})[.!](?=\s))",
    re.IGNORECASE,
)
_SIZE = re.compile(rf"({_NUMBER}) ?([cm]m(?![/^23²³]))?")
_SPELLINGS = re.compile(
    r"['’]|a(?=e\w\w)|o(?=e(?:dem|soph|str|tal|tus|liac|les?$|a$))|(?<=\w\wo)u(?=r(?:s|ed|ing)?$)"
)
_BRITISH_S = re.compile(r"(?<=\w\w\wi)s(?=ed$|ation|ing$|able)")


class Token(NamedTuple):
    """`kind` is "word", "measurement", "level", "number" or "sign". `form` is what the lexicon looks up."""

    start: int
    end: int
    kind: str
    form: str


@dataclass(frozen=True)
class Amount:
    """Lengths are in millimetres, so that 1.2 cm equals 12 mm."""

    value: float
    unit: str


def read_tokens(text: str, start: int = 0, end: int | None = None) -> list[Token]:
    return [
        Token(*match.span(), str(match.lastgroup), fold(match[0]))
        for match in _TOKEN.finditer(text, start, len(text) if end is None else end)
    ]


@lru_cache(maxsize=20_000)
def fold(word: str) -> str:
    """Lower case, American spelling and no apostrophe."""
    return _BRITISH_S.sub("z", _SPELLINGS.sub("", word.lower()))


def singulars(word: str) -> tuple[str, ...]:
    """The word, then what it may be the plural of."""
    if len(word) < 4 or not word.endswith("s") or word.endswith("ss"):
        return (word,)
    return (word, word[:-1], word.removesuffix("es"), re.sub("ies$", "y", word))


def amounts(measurement: str) -> tuple[Amount, ...]:
    """The numbers of one measurement token, each with its unit."""
    match = _TOKEN.match(measurement)
    assert match and match["unit"]
    found = []
    for number, own_unit in _SIZE.findall(measurement[: match.start("unit")].lower()):
        unit = own_unit or match["unit"].lower()
        value = float(re.sub(r",(?=\d{3})", "", number).replace(",", "."))
        if unit == "cm" or unit.startswith("centi"):
            value, unit = value * 10, "mm"
        found.append(Amount(round(value, 3), "mm" if unit.startswith("milli") else unit))
    return tuple(found)
