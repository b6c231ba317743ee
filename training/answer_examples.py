"""Examples for the multi-answer models, from MEDIQA-AnS (Zhu et al. 2021, section 5)."""

import random
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from summarizers.answers.estimators import candidates
from summarizers.answers.paragraph import model_input
from summarizers.errors import InputError
from summarizers.text.sentences import split_sentences
from summarizers.text.words import one_line, tokens
from training.data.answers import AnswersRecord, read_ans
from training.data.passages import fold_of
from training.kit.recipe import Recipe
from training.kit.train import Example

MIN_JACCARD = 0.6
_MOST_HELD_OUT = 300
# Without a cap, a few very long pages would supply most of the examples.
_MOST_PER_CASE = 60


def jaccard_labels(sentences: Sequence[str], reference: str) -> list[int]:
    """1 for each sentence that the extractive reference copies, whole or nearly."""
    copied = [set(tokens(sentence.text)) for sentence in split_sentences([reference])]
    # The reference runs an unpunctuated list item into the next sentence, so two in a row count too.
    own = [set(tokens(sentence)) for sentence in sentences]
    joined = [first | second for first, second in pairwise(own)]
    labels = [0] * len(own)
    for target in filter(None, copied):
        single = [index for index, words in enumerate(own) if _jaccard(words, target) >= MIN_JACCARD]
        double = [index for index, words in enumerate(joined) if _jaccard(words, target) >= 0.8]
        is_whole = any(_jaccard(own[index], target) >= 0.8 for index in single)
        for index in (
            single if is_whole or not double else [index + step for index in double for step in (0, 1)]
        ):
            labels[index] = 1
    return labels


def _jaccard(a: set[str], b: set[str]) -> float:
    return len(a & b) / len(a | b)


def sentence_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    if recipe.layout not in ("plain", "reverse", "context"):
        raise InputError("A recipe's layout is 'plain', 'reverse' or 'context'.")
    draw, examples = random.Random(recipe.seed), []
    multi, single = (_of_split(read_ans(data_dir, kind), split) for kind in ("multi", "single"))
    for case, most in [
        *((case, _MOST_PER_CASE) for case in multi * recipe.oversample),
        *((case, _MOST_PER_CASE // 4) for case in single),
    ]:
        sentences = split_sentences(case.answers)
        labels = jaccard_labels([sentence.text for sentence in sentences], case.reference)
        rows = list(zip(candidates(sentences, recipe.layout), labels, strict=True))
        for text, label in draw.sample(rows, min(most, len(rows))):
            first, second = (text, case.question) if recipe.layout == "reverse" else (case.question, text)
            examples.append(Example(first, "", label, second))
    return examples if split == "train" else draw.sample(examples, min(_MOST_HELD_OUT, len(examples)))


def paragraph_examples(data_dir: Path, split: str) -> list[Example]:
    """From the experts' extractive summary to their abstractive one."""
    cases = _of_split(read_ans(data_dir, "multi") + read_ans(data_dir, "single"), split)
    return [
        Example(model_input(case.question, [case.reference]), one_line(case.paragraph), 0) for case in cases
    ]


def _of_split(cases: Sequence[AnswersRecord], split: str) -> list[AnswersRecord]:
    return [case for case in cases if (fold_of(case.question, 20) == 0) == (split != "train")]
