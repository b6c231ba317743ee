"""Plants errors in radiologists' impressions, to see whether the audit finds them.

Only facts that the findings also state are changed, since nothing else can be checked against them. This
uses its own plain patterns and none of the audit's rules.
"""

import re
from collections.abc import Iterator

_THINGS = (
    "pneumothorax|effusion|consolidation|cardiomegaly|fracture|nodule|mass|edema|"
    "atelectasis|pneumonia|opacit|emphysema"
)
_DENIAL = r"(?i)\b(?:no|not|without|negative|free of|clear of|resol\w+)\b"
_HEDGE = (
    r"(?i)\b(?:may|could|possibl\w|probabl\w|likely|versus|or|question\w*|sugges\w+|suspic\w+|concern\w*)\b|_"
)
_SIZE = r"(?<![\d.])(\d+(?:\.\d+)?)(?= ?[cm]m\b)"
_OTHER_SIDE = {"left": "right", "right": "left"}


def planted_errors(findings: str, impression: str) -> Iterator[tuple[str, str]]:
    """Each kind of error, with a copy of the impression that has one error of that kind."""
    sources = _sentences(findings)
    for sentence in _sentences(impression):
        for kind, wrong in _changes(sentence, sources):
            yield kind, impression.replace(sentence, wrong, 1)


def _sentences(text: str) -> list[str]:
    return [part for part in re.split(r"(?<=\.)\s+", text) if re.search("[a-z]{3}", part)]


def _changes(sentence: str, sources: list[str]) -> Iterator[tuple[str, str]]:
    for size in re.finditer(_SIZE, sentence):
        if any(size[1] in re.findall(_SIZE, source) for source in sources):
            yield "size", f"{sentence[: size.start()]}{2 * float(size[1]) + 1:g}{sentence[size.end() :]}"
    thing = re.search(_THINGS, sentence, re.IGNORECASE)
    same = [source for source in sources if thing and thing[0].lower() in source.lower()]
    if not thing or not same:
        return
    denied = [bool(re.search(_DENIAL, source)) for source in same]
    if re.match(r"(?i)no\s", sentence) and all(denied):
        yield (
            "negation",
            re.sub(r"(?i)^no (?:(?:evidence|signs?) (?:of|for) )?", "There is ", sentence).replace(
                " or ", " and "
            ),
        )
    if re.search(_DENIAL, sentence) or any(denied):
        return
    if not re.search(_HEDGE, " ".join([sentence, *same])):
        yield "negation", f"No {thing[0].lower().replace('opacit', 'opacity')}."
    named = [
        set(re.findall(r"\b(?:left|right|bilateral|bibasilar)", text.lower())) for text in (sentence, *same)
    ]
    for side, other in _OTHER_SIDE.items():
        if all(sides == {side} for sides in named):
            yield "side", re.sub(rf"(?i)\b{side}", other, sentence)
