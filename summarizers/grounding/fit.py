"""How well a statement fits some sentences of its source, according to a trained entailment model."""

from collections.abc import Sequence
from typing import NamedTuple

from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role

FIT_MODEL = Role("checking model", "MEDBRIEF_CHECK", str(WEIGHTS / "check"), CLASSIFIER)
_MOST_CHARACTERS = 1_200


class Fit(NamedTuple):
    """Three probabilities, in the order of the model's labels."""

    contradicted: float
    supported: float
    unfounded: float


def fit_input(text: str) -> str:
    """What the model reads of a text in plain words, in training and in use."""
    return text[:_MOST_CHARACTERS].lower().rstrip(" .") + "."


def fits(pairs: Sequence[tuple[str, str]]) -> dict[tuple[str, str], Fit]:
    """For each pair of source sentences and statement."""
    distinct = list(dict.fromkeys(pairs))
    sources, statements = ([fit_input(pair[side]) for pair in distinct] for side in (0, 1))
    rows = encoders.pair_probabilities(FIT_MODEL, sources, statements).tolist()
    return {pair: Fit(*row) for pair, row in zip(distinct, rows, strict=True)}
