"""ROUGE tables of several methods' summaries."""

from collections.abc import Mapping, Sequence

from summarizers.estimates import estimate, rouge_rows
from summarizers.metrics import ROUGE_NAMES, markdown_table, rouge, summary_length


def rouge_table(outputs: Mapping[str, Sequence[str]], references: Sequence[str], *, against: str) -> str:
    measured = {method: _measured(texts, references) for method, texts in outputs.items()}
    header, *rows = rouge_rows(estimate(measured, against=against))
    return markdown_table(header, rows)


def _measured(texts: Sequence[str], references: Sequence[str]) -> dict[str, Sequence[float]]:
    scores = [rouge(text, reference) for text, reference in zip(texts, references, strict=True)]
    return {
        "words": list(map(summary_length, texts)),
        **{name: [s[name] for s in scores] for name in ROUGE_NAMES},
    }
