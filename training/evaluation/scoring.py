"""ROUGE tables with bootstrap intervals."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from summarizers.metrics import ROUGE_NAMES, rouge
from summarizers.text.words import count_words

_RESAMPLES = 10_000


def interval(values: np.ndarray) -> tuple[float, float]:
    """The 95% bootstrap interval of the mean. For a paired comparison, pass each case's difference."""
    draws = np.random.default_rng(0).integers(len(values), size=(_RESAMPLES, len(values)))
    low, high = np.percentile(values[draws].mean(axis=1), [2.5, 97.5])
    return float(low), float(high)


def rouge_table(outputs: Mapping[str, Sequence[str]], references: Sequence[str], *, against: str) -> str:
    """One row a method. The last column is its paired ROUGE-2 difference from the method `against`."""
    scores = {
        method: np.array([list(rouge(*pair).values()) for pair in zip(summaries, references, strict=True)])
        for method, summaries in outputs.items()
    }
    rows = []
    for method, table in scores.items():
        words = np.mean([count_words(summary) for summary in outputs[method]])
        difference = "" if method == against else _with_interval(table[:, 1] - scores[against][:, 1], "+.1f")
        rows.append(
            [method, *(_with_interval(column, ".1f") for column in table.T), f"{words:.0f}", difference]
        )
    return markdown_table(["Method", *ROUGE_NAMES.values(), "Words", f"ROUGE-2 minus {against}"], rows)


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def _with_interval(values: np.ndarray, style: str) -> str:
    low, high = interval(values)
    return f"{values.mean():{style}} ({low:{style}} to {high:{style}})"
