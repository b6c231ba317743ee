"""Scores the multi-answer methods by their scores alone, as the paper does, and the default in full."""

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
    composed,
    condensed,
)
from summarizers.answers.scores import blend, members
from summarizers.methods import Settings
from summarizers.selection import Length
from summarizers.text.words import count_words
from training.data.answers import read_mediqa_answers
from training.evaluation.scoring import rouge_table
from training.oracle import greedy_oracle
from training.stack import PAPER_LENGTH, Scored, ensemble_weights, folds, held_out_stack_scores, score_cases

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
        ranking = [name for name in METHODS.local if name in METHODS.built_in and name != "written"]
        results = {name: METHODS.run(case, Settings(name)) for name in ranking}
        scores = {name: np.array([s.score for s in r.sentences]) for name, r in results.items()} | held_out
        ours["all the text"].append(" ".join(case.texts))
        ours["first 3 of each answer"].append(_first_three(case))
        for name in results:
            length = ADAPTIVE_LENGTH if name == "stack" else FIXED_LENGTH
            ours[name].append(scored.summary(scores[name], length))
        ours["stack, composed"].append(
            composed(case, Settings("stack"), scores["stack"], ADAPTIVE_LENGTH).summary
        )
        ours["stack, 300 words"].append(scored.summary(scores["stack"], FIXED_LENGTH))
        for name in METHODS.added:
            ours[f"{name}, added"].append(METHODS.run(case, Settings(name)).summary)
        ours["oracle"].append(
            " ".join(case.texts[i] for i in greedy_oracle(case.texts, scored.case.reference))
        )
        for name, row in _TABLE_1.items():
            papers[f"{name} (paper: {row})"].append(scored.summary(scores[name], PAPER_LENGTH))
        shortlist = composed(case, Settings("written"), scores["stack"], WRITTEN_LENGTH)
        paragraph = condensed(case, shortlist).summary
        written["written"].append(paragraph)
        written["stack, as long"].append(
            scored.summary(scores["stack"], Length(count_words(paragraph), "words"))
        )
        chosen = [index for index, sentence in enumerate(shortlist.sentences) if sentence.selected]
        written["the model's unchecked draft"].append(case.draft(chosen))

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
    scores = [{"stack": own} for own in held_out_stack_scores(cases)]
    for held_out, others in folds(len(cases)):
        weights = ensemble_weights([cases[index] for index in others])
        for index in held_out:
            scores[index]["ensemble"] = blend(members(cases[index].analysis), weights)
    return scores


def _first_three(case: AnswersCase) -> str:
    answers = groupby(case.sentences, key=lambda sentence: sentence.document)
    return " ".join(sentence.text for _, answer in answers for sentence in islice(answer, 3))
