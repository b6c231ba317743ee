"""Scores the multi-answer methods, through the code that the page runs."""

from collections import defaultdict
from itertools import groupby, islice
from pathlib import Path

from tqdm import tqdm

from summarizers.answers.analysis import Analysis, analyze
from summarizers.answers.methods import METHODS
from summarizers.answers.summary import DEFAULT_METHOD, Settings, summarize
from summarizers.selection import Length
from training.data.answers import read_mediqa_answers
from training.evaluation.scoring import rouge_table
from training.oracle import greedy_oracle

_PAPER_LENGTH = Length(20, "sentences")


def evaluate(data_dir: Path, split: str) -> str:
    cases = read_mediqa_answers(data_dir, split)
    outputs = defaultdict(list)
    for case in tqdm(cases, unit="case", disable=None):
        analysis = analyze(case.question, case.answers)
        outputs["all the text"].append(" ".join(analysis.texts))
        outputs["first 3 of each answer"].append(_first_three(analysis))
        for method in METHODS:
            outputs[method].append(summarize(analysis, Settings(method)).summary)
        outputs["markov, 20 sentences"].append(summarize(analysis, Settings("markov", _PAPER_LENGTH)).summary)
        best = greedy_oracle(analysis.texts, case.reference)
        outputs["oracle"].append(" ".join(analysis.texts[index] for index in best))
    table = rouge_table(outputs, [case.reference for case in cases], against=DEFAULT_METHOD)
    return f"MEDIQA 2021 task 2, {split}: {len(cases)} questions\n\n{table}"


def _first_three(case: Analysis) -> str:
    answers = groupby(case.sentences, key=lambda sentence: sentence.document)
    return " ".join(sentence.text for _, answer in answers for sentence in islice(answer, 3))
