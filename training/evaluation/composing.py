"""What cautions, lists, conflicts and the direct answer cost on public data, against the scores alone."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

import numpy as np
import torch
from tqdm import tqdm

from summarizers.answers import case as answers_case
from summarizers.answers.methods import ADAPTIVE_LENGTH, composed
from summarizers.answers.scores import stack
from summarizers.composing.case import AskedCase
from summarizers.composing.result import Reply
from summarizers.methods import PAPER_W, Settings
from summarizers.passage import case as passage_case
from summarizers.passage.methods import EXTENDED, EXTENDED_LENGTH, METHODS
from summarizers.passage.reading import reading
from summarizers.results import Summary
from summarizers.selection import Length, extract
from training.answer_examples import jaccard_labels
from training.data.answers import read_mediqa_answers
from training.data.passages import read_passages
from training.evaluation.scoring import rouge_table
from training.stack import Scored, held_out_stack_scores

Output = TypeVar("Output")

_ALONE, _COMPOSED = "scores alone", "composed"


def evaluate(data_dir: Path, split: str) -> str:
    """The stack is cross-validated on the validation set. HSCM is the shipped one, which has seen it."""
    return f"{_answers(data_dir, split)}\n\n{_passages(data_dir, split)}"


def _answers(data_dir: Path, split: str) -> str:
    records = read_mediqa_answers(data_dir, split)
    cases = [answers_case.read_case(record.question, record.answers) for record in records]
    scores, scoring = _timed(len(cases), lambda row: stack(cases[row], PAPER_W))
    if split == "validation":
        labels = [
            jaccard_labels(case.texts, record.reference) for case, record in zip(cases, records, strict=True)
        ]
        scores = held_out_stack_scores(
            [
                Scored(record, case, torch.tensor(gold).float(), {})
                for record, case, gold in zip(records, cases, labels, strict=True)
            ]
        )
    results, composing = _timed(
        len(cases), lambda row: composed(cases[row], Settings(""), scores[row], ADAPTIVE_LENGTH)
    )
    table = _table(cases, scores, ADAPTIVE_LENGTH, results, [record.reference for record in records])
    disputed = sum(bool(result.conflicts) for result in results)
    return f"MEDIQA 2021: {_counts(results, scoring, composing)}; a disagreement in {disputed}\n\n{table}"


def _passages(data_dir: Path, split: str) -> str:
    records = read_passages(data_dir, "pubmedqa-test" if split == "test" else "pubmedqa")
    cases = [passage_case.read_case(record.question, record.passage) for record in records]
    scores, scoring = _timed(len(cases), lambda row: reading(cases[row], EXTENDED).scores)
    results, composing = _timed(len(cases), lambda row: METHODS.run(cases[row]))
    table = _table(cases, scores, EXTENDED_LENGTH, results, [record.reference for record in records])
    return f"PubMedQA-L: {_counts(results, scoring, composing)}\n\n{table}"


def _timed(count: int, step: Callable[[int], Output]) -> tuple[list[Output], np.ndarray]:
    outputs, seconds = [], []
    for row in tqdm(range(count), unit="case", disable=None):
        start = time.process_time()
        outputs.append(step(row))
        seconds.append(time.process_time() - start)
    return outputs, np.array(seconds)


def _counts(results: Sequence[Reply], scoring: np.ndarray, composing: np.ndarray) -> str:
    return (
        f"{len(results)} cases, {sum(not result.answered for result in results)} called unanswered; median "
        f"CPU time {np.median(scoring):.2f} s to score, and {np.median(scoring + composing):.2f} s in all"
    )


def _table(
    cases: Sequence[AskedCase],
    scores: Sequence[np.ndarray],
    length: Length,
    results: Sequence[Reply],
    references: Sequence[str],
) -> str:
    alone = [
        extract(Summary, "", case.sentences, case.wordings, own, length).summary
        for case, own in zip(cases, scores, strict=True)
    ]
    return rouge_table(
        {_ALONE: alone, _COMPOSED: [own.summary for own in results]}, references, against=_ALONE
    )
