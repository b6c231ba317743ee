"""ROUGE F1 with stemming, from 0 to 100: one definition for the page, the command line and evaluation."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np

from summarizers.errors import InputError

ROUGE_NAMES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
# ROUGE-L takes time and memory in proportion to the product of the two lengths.
MAX_REFERENCE_CHARACTERS = 10_000
_RESAMPLES = 10_000
_LIST_NUMBER = re.compile(r"^ *+\d{1,3}[.)] +(?=\S)", re.MULTILINE)
_RUN_IN_NUMBER = re.compile(r"(?<=[.;] )\d{1,2}[.)] (?=\S)")

Gram = tuple[str, ...]


@cache
def _rouge_score() -> tuple[Any, Any]:
    """The library's tokenizer and scorer. It takes a second to import."""
    from rouge_score import rouge_scorer, tokenizers

    tokenizer = tokenizers.DefaultTokenizer(use_stemmer=True)
    return tokenizer, rouge_scorer.RougeScorer(list(ROUGE_NAMES), tokenizer=tokenizer)


def rouge_words(text: str) -> list[str]:
    return [word for chunk in text.split() for word in _stemmed(chunk)]


@lru_cache(maxsize=20_000)
def _stemmed(chunk: str) -> list[str]:
    return _rouge_score()[0].tokenize(chunk)


def rouge(summary: str, reference: str) -> dict[str, float]:
    scores = _rouge_score()[1].score(_unnumbered(reference), _unnumbered(summary))
    return {name: 100 * score.fmeasure for name, score in scores.items()}


def _unnumbered(text: str) -> str:
    """List numbers are layout. A reference's list may have lost its line breaks."""
    return _LIST_NUMBER.sub("", _RUN_IN_NUMBER.sub("", text) if _LIST_NUMBER.match(text) else text)


def ngrams(text: str) -> list[Counter[Gram]]:
    """The words, then the word pairs, as ROUGE counts them."""
    words = rouge_words(text)
    return [Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1)) for n in (1, 2)]


def check_reference(reference: object) -> str:
    """The reference to score against, or "" if there is none."""
    if reference is None:
        return ""
    if not isinstance(reference, str) or len(reference) > MAX_REFERENCE_CHARACTERS:
        raise InputError(f"The reference must be text of at most {MAX_REFERENCE_CHARACTERS:,} characters.")
    return reference.strip()


def interval(values: np.ndarray) -> tuple[float, float]:
    """The 95% bootstrap interval of the mean. For a paired comparison, pass each case's difference."""
    draw, size = np.random.default_rng(0), len(values)
    means = [values[draw.integers(size, size=(50, size))].mean(axis=1) for _ in range(_RESAMPLES // 50)]
    low, high = np.percentile(means, [2.5, 97.5])
    return float(low), float(high)


def score_table(scores: Mapping[str, np.ndarray], *, against: str) -> list[list[str]]:
    """A header, then one row a method. Each array has a row a case: its three scores and its words.

    With several methods, the last column is the paired ROUGE-2 difference from the method `against`.
    """
    rows = [["Method", *ROUGE_NAMES.values(), "Words", f"ROUGE-2 minus {against}"]]
    for method, table in scores.items():
        difference = "" if method == against else _with_interval(table[:, 1] - scores[against][:, 1], "+.1f")
        rows.append(
            [
                method,
                *(_with_interval(column, ".1f") for column in table.T[:3]),
                f"{table[:, 3].mean():.0f}",
                difference,
            ]
        )
    return rows if len(scores) > 1 else [row[:-1] for row in rows]


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])


def _with_interval(values: np.ndarray, style: str) -> str:
    low, high = interval(values)
    return f"{values.mean():{style}} ({low:{style}} to {high:{style}})"
