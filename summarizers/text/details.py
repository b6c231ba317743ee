"""The details that a summary must not change: sides, measurements and other numbers."""

import re
from dataclasses import dataclass

_SIDE = re.compile(
    r"\b(?:(?P<left>left(?:ward)?|lt|l[ul]l|l[ul]q|l(?=\s+[a-z]{3}))"
    r"|(?P<right>right(?:ward)?|rt|r[uml]l|r[ul]q|r(?=\s+[a-z]{3}))"
    r"|(?P<bilateral>bilat(?:eral(?:ly)?)?|both|bibas\w+|biapical|b/l))\b",
    re.IGNORECASE,
)
_NUMBER = r"(?:\d{1,6}(?:[.,]\d{1,3})?|\.\d{1,3})"
MEASUREMENT = re.compile(
    rf"(?<![\w.]){_NUMBER}(?:\s?(?:[cm]m)?\s?(?:x|×|by|to|-|–)\s?{_NUMBER}){{0,2}}[\s-]{{0,2}}"
    r"(?P<unit>[cm]m/s|[cm]m\b|(?:centi|milli)met(?:er|re)s?|ml\b|cc\b|%|hu\b|degrees?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Amount:
    """Lengths are in millimetres, so that 1.2 cm equals 12 mm."""

    value: float
    unit: str


def sides(text: str) -> tuple[str, ...]:
    """Each of "left", "right" and "bilateral" that the text names, in order of first mention."""
    return tuple(dict.fromkeys(str(match.lastgroup) for match in _SIDE.finditer(text)))


def without_sides(text: str) -> str:
    """Words that hold a site as well, such as "bibasilar" and "RUL", stay."""
    return _SIDE.sub(lambda side: side[0] if re.match(r"(?i)bi[ab]|[lr][uml][lq]", side[0]) else " ", text)


def amounts(text: str) -> tuple[Amount, ...]:
    found = []
    for match in MEASUREMENT.finditer(text):
        for number, own_unit in re.findall(rf"({_NUMBER})\s?([cm]m\b(?!/))?", match[0].lower()):
            unit = own_unit or match["unit"].lower()
            value = float(re.sub(r",(?=\d{3})", "", number).replace(",", "."))
            if unit == "cm" or unit.startswith("centi"):
                value, unit = value * 10, "mm"
            found.append(Amount(round(value, 3), "mm" if unit.startswith("milli") else unit))
    return tuple(found)
