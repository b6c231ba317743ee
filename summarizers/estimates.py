"""Means with 95% intervals, and paired differences: one definition for batches and for the evaluation."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from summarizers.metrics import ROUGE_NAMES

_RESAMPLES = 10_000
_VALUES_AT_ONCE = 1_000_000

Measured = Mapping[str, Mapping[str, Sequence[float]]]
"""For each method and measure, a value a case. NaN stands for none."""


@dataclass(frozen=True)
class Estimate:
    """One method's mean of one measure, and its paired difference from the method `against`."""

    method: str
    measure: str
    cases: int
    mean: float
    low: float
    high: float
    against: str
    difference: float
    difference_low: float
    difference_high: float


def interval(values: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The 95% bootstrap interval of the mean over the last axis."""
    from scipy.stats import bootstrap  # takes a second to import

    if values.shape[-1] == 1:  # scipy refuses a single case
        return values[..., 0], values[..., 0]
    return bootstrap(
        (values,),
        np.mean,
        n_resamples=_RESAMPLES,
        batch=max(1, _VALUES_AT_ONCE // values.size),
        axis=-1,
        method="percentile",
        rng=np.random.default_rng(0),
    ).confidence_interval


def estimate(measured: Measured, *, against: str) -> list[Estimate]:
    """A measure is taken over the cases in which every method has it, so that all are paired."""
    methods, estimates = list(measured), []
    for measure in measured[against]:
        values = np.array([measured[method][measure] for method in methods], dtype=float)
        values = values[:, ~np.isnan(values).any(axis=0)]
        if not values.size:
            continue
        both = np.stack([values, values - values[methods.index(against)]])
        means, differences = np.stack([both.mean(axis=-1), *interval(both)], axis=-1).tolist()
        estimates += [
            Estimate(method, measure, values.shape[1], mean, low, high, against, *difference)
            for method, (mean, low, high), difference in zip(methods, means, differences, strict=True)
        ]
    return estimates


def rouge_rows(estimates: Sequence[Estimate]) -> list[list[str]]:
    """A header, then a row a method."""
    columns = [(title, name, "interval") for name, title in ROUGE_NAMES.items()]
    columns += [("Words", "words", "mean"), ("ROUGE-2 minus {}", "rouge2", "difference")]
    return table_rows(estimates, columns)


def table_rows(estimates: Sequence[Estimate], columns: Sequence[tuple[str, str, str]]) -> list[list[str]]:
    """A column is its title, its measure, and what it shows: "mean", "interval" or "difference".

    `{}` in a title is the method that the others are set against. A column with nothing in it is left out.
    """
    methods = list(dict.fromkeys(own.method for own in estimates))
    filled = [["Method", *methods]]
    for title, measure, shown in columns:
        cells = {own.method: _cell(own, shown) for own in estimates if own.measure == measure}
        if any(cells.values()):
            filled.append([title.format(estimates[0].against), *(cells[method] for method in methods)])
    return [list(row) for row in zip(*filled, strict=True)]


def _cell(own: Estimate, shown: str) -> str:
    digits = int(own.measure in ROUGE_NAMES)
    if shown == "mean":
        return f"{own.mean:.{digits}f}"
    if shown == "interval":
        return f"{own.mean:.{digits}f} ({own.low:.{digits}f} to {own.high:.{digits}f})"
    mean, low, high = (f"{x:+.{digits}f}" for x in (own.difference, own.difference_low, own.difference_high))
    return "" if own.method == own.against else f"{mean} ({low} to {high})"
