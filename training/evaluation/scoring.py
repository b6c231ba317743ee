"""ROUGE tables of several methods' summaries."""

from collections.abc import Mapping, Sequence

import numpy as np

from summarizers.metrics import markdown_table, rouge, score_table
from summarizers.text.words import count_words


def rouge_table(outputs: Mapping[str, Sequence[str]], references: Sequence[str], *, against: str) -> str:
    scores = {
        method: np.array(
            [
                [*rouge(text, reference).values(), count_words(text)]
                for text, reference in zip(texts, references, strict=True)
            ]
        )
        for method, texts in outputs.items()
    }
    header, *rows = score_table(scores, against=against)
    return markdown_table(header, rows)
