"""Our second extension of HSCM: picks the sentences that together best cover the likely summary.

A small network gives each word and word pair the chance that a reference summary holds it. That learns from
every word, where the sentence labels give a few bits a passage, and a repeated point earns nothing twice.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import ArrayLike
from torch import Tensor, nn
from torch.nn.functional import normalize

from summarizers.metrics import Gram, ngrams, rouge_words
from summarizers.models.word_vectors import whole_words
from summarizers.text.words import WORDS

FEATURES = 30
REPEATS = 3
# What a reference says that its passage doesn't: this many words, or pairs.
_UNSEEN = 8
_PAIR_WEIGHT = 1.5
_ON_TOPIC = 0.001
_MOST_STEPS = 60
_FUNCTION = {gram[0] for gram in ngrams(" ".join(WORDS["function"]))[0]}


@dataclass(frozen=True)
class Grams:
    """`sentence`, `gram` and `count` list each gram of each sentence. `features` is (grams, FEATURES)."""

    names: list[Gram]
    sentence: np.ndarray
    gram: np.ndarray
    count: np.ndarray
    features: Tensor


def read_grams(
    question: str, sentences: Sequence[str], vectors: Sequence[Tensor], probabilities: np.ndarray
) -> Grams:
    """`vectors` holds the question's word vectors, then each sentence's. `probabilities` are HSCM's."""
    index: dict[Gram, int] = {}
    found = [
        (number, index.setdefault(name, len(index)), count)
        for number, text in enumerate(sentences)
        for counts in ngrams(text)
        for name, count in counts.items()
    ]
    sentence, gram, count = np.array(found, dtype=int).reshape(-1, 3).T
    names, size, asked = list(index), len(sentences), set().union(*ngrams(question))

    def highest(values: np.ndarray) -> np.ndarray:
        result = np.full(len(names), -np.inf)
        np.maximum.at(result, gram, values)
        return result

    totals, first, last = np.bincount(gram, count), -highest(-sentence), highest(sentence)
    own = np.column_stack(
        [
            np.log(totals),
            [name in asked for name in names],
            [name[0] in _FUNCTION for name in names],
            [name[0][0].isdigit() for name in names],
            [min(len(name[0]), 10) / 10 for name in names],
            _likeness(index, sentences, vectors).numpy(),
        ]
    )
    columns: list[ArrayLike] = [
        [len(name) - 1 for name in names],
        own[:, :2],
        *(own[[index[(name[end],)] for name in names]] for end in (0, -1)),
        np.bincount(gram) / size,
        first == 0,
        last == size - 1,
        first / size,
        last / size,
        highest(probabilities[sentence]),
        highest(probabilities[sentence]) / probabilities.max(),
        np.log1p(np.bincount(gram, probabilities[sentence])),
        np.full(len(names), min(np.log(size), 5) / 3),
        np.full(len(names), probabilities.max()),
        np.full(len(names), np.log1p(probabilities.sum())),
    ]
    return Grams(names, sentence, gram, count, torch.from_numpy(np.column_stack(columns)).float())


def _likeness(index: dict[Gram, int], sentences: Sequence[str], vectors: Sequence[Tensor]) -> Tensor:
    """Each word's cosine with the closest word of the question, the whole question and the whole passage."""
    asked = normalize(vectors[0].float())
    words = torch.zeros(len(index), asked.shape[1])
    for text, own in zip(sentences, vectors[1:], strict=True):
        for word, vector in zip(whole_words(text), own, strict=True):
            words[[index[(stem,)] for stem in rouge_words(word) if (stem,) in index]] += vector
    words = normalize(words)
    wholes = normalize(torch.stack([asked.sum(dim=0), words.sum(dim=0)]))
    return torch.column_stack([(words @ asked.T).amax(dim=1), words @ wholes.T])


def coverage_network() -> nn.Module:
    """Logits that a reference holds a gram at least once, twice and three times."""
    return nn.Sequential(nn.Linear(FEATURES, 48), nn.GELU(), nn.Linear(48, REPEATS))


def coverage_scores(grams: Grams, chances: np.ndarray, relevance: np.ndarray) -> np.ndarray:
    """Falls in the order in which a greedy search for the best expected ROUGE takes the sentences.

    A score over 0.5 means that adding the sentence raises it. `chances` is (grams, REPEATS).
    A sentence whose `relevance` is far below the best comes last, or it would be taken for its common words.
    """
    size, on_topic = len(relevance), relevance >= _ON_TOPIC * relevance.max()
    is_pair = np.array([len(name) == 2 for name in grams.names], dtype=bool)
    present = np.arange(REPEATS) < np.bincount(grams.gram, grams.count)[:, None]
    worth = np.pad((chances * present).cumsum(axis=1), ((0, 0), (1, 0)))
    length = worth[~is_pair, -1].sum() + _UNSEEN
    worth *= np.where(is_pair, _PAIR_WEIGHT, 1)[:, None]
    lengths = np.bincount(grams.sentence, grams.count * ~is_pair[grams.gram], size).clip(1)

    held, scores = np.zeros(len(worth), dtype=int), 0.01 * relevance / relevance.max().clip(1e-9)
    waiting, covered, ceiling = on_topic.copy(), 0.0, 1.0
    for _ in range(min(on_topic.sum(), _MOST_STEPS)):
        before = held[grams.gram]
        added = worth[grams.gram, (before + grams.count).clip(max=REPEATS)] - worth[grams.gram, before]
        gains = np.bincount(grams.sentence, added, size)
        best = int(np.where(waiting, (covered + gains) / (length + lengths), -1).argmax())
        shares = gains / lengths / (gains / lengths + covered / length).clip(1e-9)
        ceiling = 0.999 * min(ceiling, shares[best])
        scores[waiting] = 0.999 * shares[waiting].clip(max=ceiling)
        scores[best], waiting[best] = ceiling, False
        covered, length, taken = covered + gains[best], length + lengths[best], grams.sentence == best
        held[grams.gram[taken]] = (before + grams.count)[taken].clip(max=REPEATS)
    return scores
