"""Reads sizes, doses, durations and how often something is done, each in one unit."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from summarizers.clinical.lexicon import read_file
from summarizers.text.rules import blank

RATE = "rate"
# A date, and the level of a confidence interval.
_NO_QUANTITY = re.compile(r"\b\d{1,4}([-/.])\d{1,2}\1\d{2,4}\b|\b95 ?% ?(?:ci\b|confidence)")
_BODY_CELSIUS = (34, 43)
_TIMES = {"once": 1, "twice": 2, "thrice": 3, "other": 2}
# Days in a month and pounds in a kilogram are rounded in use.
_ROUGH = {"time": 0.09, "weight": 0.03, RATE: 0.09}


@dataclass(frozen=True)
class Quantity:
    """`value` is `figure` in the unit of its `dimension`. A bare number has the dimension "".

    What lies within `slack` of the value rounds to it.
    """

    start: int
    end: int
    dimension: str
    value: float
    figure: float
    slack: float = 0

    def equals(self, other: "Quantity", *, rounded: bool = False) -> bool:
        if self.dimension != other.dimension:
            return "" in (self.dimension, other.dimension) and self.figure == other.figure
        low, high = sorted([self.value, other.value])
        if (
            not self.dimension
            and _BODY_CELSIUS[0] < low < _BODY_CELSIUS[1]
            and abs(low * 1.8 + 32 - high) < 0.15
        ):
            return True  # the same temperature in Fahrenheit
        slack = max(self.slack, other.slack) if rounded else 0
        slack += min(self.slack, other.slack) * (rounded and self.dimension == "share" and slack > 1)
        is_converted = abs(self.value * other.figure - other.value * self.figure) > 1e-9
        slack += _ROUGH.get(self.dimension, 0) * self.value * is_converted
        return abs(self.value - other.value) <= slack + 1e-9


@cache
def _table(name: str) -> dict[str, Any]:
    return read_file("quantities")[name]


@cache
def _units() -> dict[str, tuple[str, float]]:
    return {
        name: (dimension, size)
        for dimension, units in _table("units").items()
        for names, size in units.items()
        for name in names.split()
    }


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    words = "|".join(_table("numbers"))
    digits = r"\d{1,3}(?:,\d{3}){1,3}(?!\d)|\d{1,9}(?:[.,]\d{1,4})?|\.\d{1,4}"
    number = rf"(?:{digits}|(?:{words})(?:(?<=ty)[ -](?:{words}))?\b)"
    unit = "|".join(map(re.escape, sorted(_units(), key=len, reverse=True)))
    period = "|".join(name for name, (dimension, _) in _units().items() if dimension == "time")
    between = r" ?(?:[x×*–-]|by|to|or) ?"
    rate = (
        rf"\b(?:(?:(?P<times>{number}(?:{between}{number})?) ?(?:times|doses|x)"
        rf"|(?P<once>once|twice|thrice))[ -]?"
        rf"(?:(?P<adverb>{'|'.join(_table('periods'))})"
        rf"|(?:an? |per |each |every |in |/ ?)(?P<of>{number})? ?(?P<per>{period})s?)"
        rf"|(?:every |each |q ?)(?P<gap>other|{number}(?:{between}{number})?)? ?(?P<every>{period})s?"
        rf"|{'|'.join(f'(?P<r{place}>{names})' for place, names in enumerate(_table('rates')))})\b"
    )
    amount = (
        rf"(?:(?<![\w.])|(?<=\bx))(?P<numbers>{number}(?:{between}{number}){{0,3}}"
        r"|an?(?= (?:week|fortnight|month|year|hour)\b))"
        rf"(?:[ -]?(?P<unit>{unit})s?(?![^\W\dx])|(?![^\W\d_]{{3}}))"
    )
    return re.compile(rate), re.compile(amount), re.compile(number)


def read_quantities(text: str) -> list[Quantity]:
    rate, amount, _ = _patterns()
    # Letter by letter, since some capitals grow when they are lowered.
    text = "".join(letter.lower()[0] for letter in text)
    found = [quantity for match in rate.finditer(text) for quantity in _rates(match)]
    found += [
        quantity
        for match in amount.finditer(blank(_NO_QUANTITY, blank(rate, text)))
        for quantity in _amounts(match)
    ]
    return sorted(found, key=lambda quantity: quantity.start)


def _rates(match: re.Match[str]) -> Iterator[Quantity]:
    period = match["per"] or match["every"]
    if not period and not match["adverb"]:
        value = list(_table("rates").values())[int(str(match.lastgroup)[1:])]
        yield Quantity(*match.span(), RATE, value, 0.5)
        return
    hours = _units()[period][1] if period else _table("periods")[match["adverb"]]
    is_range = len(_figures(match["gap"])) > 1  # "every 3 to 4 days" is about twice a week
    for times in _figures(match["times"] or match["once"]):
        for gap in filter(None, _figures(match["gap"] or match["of"])):
            value = 24 * times / (gap * hours)
            yield Quantity(*match.span(), RATE, value, times / gap, slack=0.15 * value * is_range)


def _figures(text: str | None) -> list[float]:
    return [_figure(number) for number in _patterns()[2].findall(text or "")] or [_TIMES.get(text or "", 1)]


def _amounts(match: re.Match[str]) -> Iterator[Quantity]:
    dimension, size = _units().get(match["unit"], ("", 1))
    if match["numbers"] in ("a", "an"):
        yield Quantity(*match.span(), dimension, size, 1)
    numbers = _patterns()[2].findall(match["numbers"])
    if dimension == "share" and len(numbers) == 2:  # a band, such as a stenosis of 25-49%
        low, high = map(_figure, numbers)
        yield Quantity(*match.span(), dimension, (low + high) / 2, (low + high) / 2, abs(high - low) / 2)
        return
    for number in numbers:
        if dimension or number not in ("one", "half"):  # "the one that I take"
            figure, decimals = _figure(number), len(number.partition(".")[2])
            # A size, a share or a long figure may be rounded. A dose may not.
            slack = (
                0.5 * size / 10**decimals
                if dimension in ("length", "share") or (decimals and figure > 10)
                else 0
            )
            yield Quantity(*match.span(), dimension, figure * size, figure, slack)


def _figure(number: str) -> float:
    if number[-1].isdigit():
        return float(re.sub(r",(?=\d{3})", "", number).replace(",", "."))
    return sum(_table("numbers")[word] for word in re.split("[ -]", number))
