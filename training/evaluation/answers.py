"""Scores the multi-answer methods, through the code that the page runs."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, islice
from pathlib import Path

import numpy as np
from tqdm import tqdm

from summarizers.answers.case import AnswersCase
from summarizers.answers.methods import (
    ADAPTIVE_LENGTH,
    FIXED_LENGTH,
    METHODS,
    WRITTEN_LENGTH,
    condensed,
    extracted,
)
from summarizers.answers.scores import blend, members, reranked
from summarizers.methods import PAPER_W, Settings
from summarizers.selection import Length
from summarizers.text.words import count_words
from training.data.answers import read_mediqa_answers
from training.evaluation.scoring import rouge_table
from training.kit.recipe import from_settings, read_settings
from training.oracle import greedy_oracle
from training.stack import PAPER_LENGTH, Scored, StackRecipe, ensemble_weights, fit_stack, score_cases

FOLDS = 10
# Our nearest method to each row of Table 1 in Zhu et al. 2021, with the paper's validation ROUGE-1 and
# ROUGE-2.
_TABLE_1 = {
    "roberta": "roberta-large, 57.0 / 48.1",
    "local": "+marco, 57.1 / 48.2",
    "reverse": "+marco+reverse, 57.6 / 49.5",
    "markov": "+marco+lexrank, 57.1 / 48.3",
    "context": "+marco+context, 57.6 / 48.6",
    "ensemble": "ensemble, 59.3 / 51.1",
}


def evaluate(data_dir: Path, split: str) -> str:
    """The stack and the ensemble are fitted on the validation set, so there they are cross-validated."""
    cases = score_cases(read_mediqa_answers(data_dir, split))
    fitted = _cross_validated(cases) if split == "validation" else [{}] * len(cases)
    ours, papers, written = defaultdict(list), defaultdict(list), defaultdict(list)
    for scored, held_out in zip(tqdm(cases, unit="case", disable=None), fitted, strict=True):
        case = scored.analysis
        results = {name: METHODS.run(case, Settings(name)) for name in METHODS.local if name != "written"}
        scores = {name: np.array([s.score for s in r.sentences]) for name, r in results.items()} | held_out
        for name, length in [("stack", ADAPTIVE_LENGTH), ("ensemble", FIXED_LENGTH)]:
            results[name] = extracted(case, Settings(name), scores[name], length)
        ours["all the text"].append(" ".join(case.texts))
        ours["first 3 of each answer"].append(_first_three(case))
        for name, result in results.items():
            ours[name].append(result.summary)
        ours["stack, 300 words"].append(scored.summary(scores["stack"], FIXED_LENGTH))
        ours["oracle"].append(
            " ".join(case.texts[i] for i in greedy_oracle(case.texts, scored.case.reference))
        )
        for name, row in _TABLE_1.items():
            papers[f"{name} (paper: {row})"].append(scored.summary(scores[name], PAPER_LENGTH))
        paragraph = condensed(
            case, extracted(case, Settings("written"), scores["stack"], WRITTEN_LENGTH)
        ).summary
        written["written"].append(paragraph)
        written["stack, as long"].append(
            scored.summary(scores["stack"], Length(count_words(paragraph), "words"))
        )
        written["the model's unchecked draft"].append(" ".join(case.drafts.values()))

    extractive, abstractive = [c.case.reference for c in cases], [c.case.paragraph for c in cases]
    return "\n\n".join(
        [
            f"MEDIQA 2021 task 2, {split}: {len(cases)} questions",
            rouge_table(ours, extractive, against=METHODS.default),
            "At the paper's 20 sentences",
            rouge_table(papers, extractive, against=list(papers)[-1]),
            "Against the abstractive references",
            rouge_table(written, abstractive, against="written"),
        ]
    )


def _cross_validated(cases: Sequence[Scored]) -> list[dict[str, np.ndarray]]:
    recipe = from_settings(StackRecipe, read_settings("answers-stack"))
    scores: list[dict[str, np.ndarray]] = [{} for _ in cases]
    for fold in range(min(FOLDS, len(cases))):
        others = [case for index, case in enumerate(cases) if index % FOLDS != fold]
        stack, weights = fit_stack(recipe, others), ensemble_weights(others)
        for index in range(fold, len(cases), FOLDS):
            case = cases[index].analysis
            stacked = reranked(stack.probabilities(case.features), case.word_similarity, PAPER_W)
            scores[index] = {"stack": stacked, "ensemble": blend(members(case), weights)}
    return scores


def _first_three(case: AnswersCase) -> str:
    answers = groupby(case.sentences, key=lambda sentence: sentence.document)
    return " ".join(sentence.text for _, answer in answers for sentence in islice(answer, 3))
