"""ROUGE F1 with stemming, from 0 to 100: one definition for the page, the command line and evaluation."""

from rouge_score import rouge_scorer, tokenizers

from summarizers.errors import InputError

ROUGE_NAMES = {"rouge1": "ROUGE-1", "rouge2": "ROUGE-2", "rougeL": "ROUGE-L"}
# ROUGE-L takes time and memory in proportion to the product of the two lengths.
MAX_REFERENCE_CHARACTERS = 10_000

TOKENIZER = tokenizers.DefaultTokenizer(use_stemmer=True)
_SCORER = rouge_scorer.RougeScorer(list(ROUGE_NAMES), tokenizer=TOKENIZER)


def rouge(summary: str, reference: str) -> dict[str, float]:
    return {name: 100 * score.fmeasure for name, score in _SCORER.score(reference, summary).items()}


def check_reference(reference: object) -> str:
    """The reference to score against, or "" if there is none."""
    if reference is None:
        return ""
    if not isinstance(reference, str) or len(reference) > MAX_REFERENCE_CHARACTERS:
        raise InputError(f"The reference must be text of at most {MAX_REFERENCE_CHARACTERS:,} characters.")
    return reference.strip()
