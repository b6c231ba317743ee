"""The sentences that a summarizer would pick if it could see the reference."""

from collections import Counter
from collections.abc import Sequence

from summarizers.metrics import Gram, ngrams

Grams = Counter[Gram]


def greedy_oracle(sentences: Sequence[str], reference: str) -> list[int]:
    """Adds the sentence that most raises ROUGE-1 plus ROUGE-2, until none does. Indices in source order."""
    targets, grams = ngrams(reference), [ngrams(sentence) for sentence in sentences]
    held: list[Grams] = [Counter(), Counter()]
    chosen: list[int] = []
    best = 0.0
    while len(chosen) < len(sentences):
        scores = {
            index: sum(_f1(old + new, target) for old, new, target in zip(held, added, targets, strict=True))
            for index, added in enumerate(grams)
            if index not in chosen
        }
        index = max(scores, key=scores.__getitem__)
        if scores[index] <= best:
            break
        best = scores[index]
        held = [old + new for old, new in zip(held, grams[index], strict=True)]
        chosen.append(index)
    return sorted(chosen)


def _f1(found: Grams, target: Grams) -> float:
    return 2 * (found & target).total() / max(1, found.total() + target.total())
