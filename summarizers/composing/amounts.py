"""The amounts that a sentence gives, as ranges that can be held against each other."""

import re
from collections import defaultdict

from summarizers.clinical.quantities import RATE, read_quantities
from summarizers.clinical.synonyms import in_plain_words

Amounts = dict[str, tuple[float, float]]
"""For each dimension, the least and the greatest."""

_TEMPERATURE = re.compile(r"(\d{2,3}(?:\.\d)?) ?(?:°|º|degrees? ?)? ?([CF])(?:\b|elsius|ahrenheit)")
DOSES = frozenset(["mass", "volume", "doses", "units"])
# Weekly against daily, but not "every 6 hours" against "a day".
_OTHER_SCHEDULE = 3
# Amounts agree if they come this near. Ten days and two weeks are no disagreement, but they are no repeat.
_LEEWAY, _TIME_LEEWAY = 1.15, 1.45
_TEMPERATURE_LEEWAY = 0.4


def read_amounts(text: str) -> Amounts:
    values = defaultdict(list)
    for figure, scale in _TEMPERATURE.findall(text):
        values["temperature"].append((float(figure) - 32) / 1.8 if scale == "F" else float(figure))
    text = in_plain_words(_TEMPERATURE.sub("", text))
    for quantity in read_quantities(text):
        values[quantity.dimension].append(quantity.value)
    return {dimension: (min(own), max(own)) for dimension, own in values.items()}


def overlap(
    dimension: str, ours: tuple[float, float], theirs: tuple[float, float], *, closely: bool = False
) -> bool:
    low, high = max(ours[0], theirs[0]), min(ours[1], theirs[1])
    return low <= (
        high + _TEMPERATURE_LEEWAY
        if dimension == "temperature"
        else high * (_TIME_LEEWAY if dimension == "time" and not closely else _LEEWAY)
    )


def are_at_odds(ours: Amounts, theirs: Amounts, is_our_limit: bool, is_their_limit: bool) -> bool:
    """Whether they give the same kind of amount, in ranges that don't meet. A dose under a limit meets it."""
    shared = ours.keys() & theirs.keys()
    # With a dose, "every 6 hours" and "in 24 hours" only say how it is counted.
    for dimension in shared - {RATE, "time", ""} or shared:
        our, their = ours[dimension], theirs[dimension]
        if dimension in DOSES and is_our_limit != is_their_limit:
            our, their = ((0, our[1]), their) if is_our_limit else (our, (0, their[1]))
        daily = [
            (own[0] * of.get(RATE, (1, 1))[0], own[1] * of.get(RATE, (1, 1))[1])
            for own, of in [(our, ours), (their, theirs)]
        ]
        is_same_daily = dimension in DOSES and overlap(dimension, *daily)
        if not (overlap(dimension, our, their) or is_same_daily):
            return True
    return (
        RATE in shared
        and max(ours[RATE][0], theirs[RATE][0]) >= _OTHER_SCHEDULE * min(ours[RATE][1], theirs[RATE][1])
        and min(ours[RATE][1], theirs[RATE][1]) < 1
    )
