"""The sentences that a summarizer would pick if it could see the reference."""

from collections import Counter
from collections.abc import Sequence

from summarizers.metrics import TOKENIZER

Grams = Counter[tuple[str, ...]]


def greedy_oracle(sentences: Sequence[str], reference: str) -> list[int]:
    """Adds the sentence that most raises ROUGE-1 plus ROUGE-2, until none does. Indices in source order."""
    targets, grams = _grams(reference), [_grams(sentence) for sentence in sentences]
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


def _grams(text: str) -> list[Grams]:
    words = TOKENIZER.tokenize(text)
    return [Counter(tuple(words[i : i + n]) for i in range(len(words) - n + 1)) for n in (1, 2)]


def _f1(found: Grams, target: Grams) -> float:
    return 2 * (found & target).total() / max(1, found.total() + target.total())
