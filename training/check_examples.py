"""Examples for the checking model: statements that fit their source, and twins with one detail changed."""

import random
import re
from collections.abc import Iterator, Sequence

from summarizers.clinical.synonyms import in_plain_words
from summarizers.grounding.fit import Fit, fit_input
from training.data.written_reports import WrittenReport, read_written_reports
from training.data.written_twins import read_twins
from training.kit.recipe import Recipe
from training.kit.train import Example

_SIDE = r"\b(?:left|right)\b"
_SWAPS = [
    ("left", "right"),
    ("medial", "lateral"),
    ("upper", "lower"),
    ("anterior", "posterior"),
    ("proximal", "distal"),
    ("frontal", "occipital"),
    ("increased", "decreased"),
    ("stable", "enlarging"),
]
_SWAPPED = {word: other for pair in _SWAPS for word, other in (pair, pair[::-1])}
_MOST_SOURCE_WORDS = 60
# The share of impression lines that are used, unless the report names both sides.
_SHARE_OF_LINES = 0.35

Labelled = tuple[Sequence[str], str, str]
"""Source sentences, a statement, and the field of `Fit` that is true of them."""


def check_examples(recipe: Recipe, split: str) -> list[Example]:
    draw = random.Random(recipe.seed)
    labelled: list[Labelled] = [
        (twins.sources, statement, {"": "supported", "unsupported": "unfounded"}.get(kind, "contradicted"))
        for twins in read_twins(split)
        for kind, statement in twins.statements
    ]
    labelled += [example for report in read_written_reports(split) for example in _planted(report, draw)]
    return [
        Example(
            fit_input(in_plain_words(" ".join(sources))),
            "",
            [float(label == own) for own in Fit._fields],
            second=fit_input(in_plain_words(statement)),
        )
        for sources, statement, label in labelled
    ]


def _planted(report: WrittenReport, draw: random.Random) -> Iterator[Labelled]:
    texts = [f"{own.subheading} {own.text}".strip() for own in report.sentences]
    for statement, support in report.impression:
        others = [at for at, own in enumerate(report.sentences) if at not in support and own.label in "CKIN"]
        sides = _found(_SIDE, statement)
        rivals = [at for at in others if sides and _found(_SIDE, texts[at]) - sides]
        if not others or not (rivals or draw.random() < _SHARE_OF_LINES):
            continue
        sources = [texts[at] for at in sorted([*support, draw.choice(rivals or others)])]
        twins = list(_twins(statement, " ".join(texts[at] for at in support), draw))
        if len(" ".join(sources).split()) > _MOST_SOURCE_WORDS:
            continue
        if twins:
            yield sources, statement, "supported"
            yield sources, twins[0] if rivals else draw.choice(twins), "contradicted"
        elif (
            not statement.startswith("No")
            and len(unrelated := [at for at in others if report.sentences[at].label in "IN"]) > 1
        ):
            yield sources, statement, "supported"
            yield [texts[at] for at in sorted(draw.sample(unrelated, 2))], statement, "unfounded"


def _twins(statement: str, support: str, draw: random.Random) -> Iterator[str]:
    """Only a detail that the source states is changed, and only to one that it doesn't. The side is first."""
    for word, other in _SWAPPED.items():
        if _found(rf"\b{word}\b", statement) & _found(r"\w+", support) and other not in support.lower():
            yield re.sub(rf"(?i)\b{word}\b", other, statement)
    for number in re.finditer(r"\d+(?:\.\d+)?(?= ?[cm]m\b)", statement):
        if number[0] in support:
            wrong = f"{float(number[0]) * draw.choice([0.5, 2, 3]):g}"
            yield statement[: number.start()] + wrong + statement[number.end() :]


def _found(pattern: str, text: str) -> set[str]:
    return set(re.findall(pattern, text.lower()))
