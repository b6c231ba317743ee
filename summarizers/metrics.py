"""ROUGE F1 with stemming, from 0 to 100: one definition for the page, the command line and evaluation."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from summarizers.errors import InputError
from summarizers.text.words import count_words

__all__ = ["ROUGE_NAMES", "check_reference", "count_words", "overlap", "rouge"]

ROUGE_NAMES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
# ROUGE-L takes time and memory in proportion to the product of the two lengths.
MAX_REFERENCE_CHARACTERS = 10_000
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


def summary_length(summary: str) -> int:
    """Its words. List numbers would make a numbered summary seem longer than the same one without."""
    return count_words(_unnumbered(summary))


def overlap(one: str, other: str) -> float:
    """ROUGE-1 between two summaries. `rouge` would spend most of its time on ROUGE-L."""
    first, second = (Counter(rouge_words(_unnumbered(text))) for text in (one, other))
    return 200 * (first & second).total() / max(1, first.total() + second.total())


def check_reference(reference: object) -> str:
    """The reference to score against, or "" if there is none."""
    if reference is None:
        return ""
    if not isinstance(reference, str) or len(reference) > MAX_REFERENCE_CHARACTERS:
        raise InputError(f"The reference must be text of at most {MAX_REFERENCE_CHARACTERS:,} characters.")
    return reference.strip()


def markdown_table(columns: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [columns, ["---"] * len(columns), *rows])
