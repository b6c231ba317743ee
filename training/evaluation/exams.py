"""Scores the impressions of real reports of every kind against the radiologists' own."""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from tqdm import tqdm

from summarizers.errors import attempt
from summarizers.metrics import markdown_table
from summarizers.report.methods import METHODS
from summarizers.report.summary import read_case, summarize_report
from summarizers.text.words import count_words
from training.data.exams import Exam, read_exams
from training.evaluation.diseases import DiseaseCounter
from training.evaluation.report_safety import share
from training.evaluation.scoring import rouge_table
from training.oracle import greedy_oracle

Output = tuple[str, str]
"""An impression, and what is listed as left out of it."""


def evaluate(data_dir: Path) -> str:
    exams, counter = read_exams(data_dir), DiseaseCounter(data_dir)
    outputs: dict[str, list[Output]] = defaultdict(list)
    seconds = []
    for exam in tqdm(exams, unit="report", disable=None):
        start = time.perf_counter()
        outputs[METHODS.default].append(_written(exam, METHODS.default))
        seconds.append(time.perf_counter() - start)
        outputs["rules"].append(_written(exam, "rules"))
        case = attempt(read_case, exam.report)
        sentences = [] if isinstance(case, Exception) else [line.text for line in case.report.lines]
        outputs["copy of the findings"].append(("\n".join(sentences), ""))
        outputs["oracle"].append(
            ("\n".join(sentences[i] for i in greedy_oracle(sentences, exam.reference)), "")
        )
    parts = []
    for title, wanted in {"not tuned on": [False], "tuned on": [True], "all": [False, True]}.items():
        rows = [row for row, exam in enumerate(exams) if exam.tuned_on in wanted]
        chosen = {method: [own[row] for row in rows] for method, own in outputs.items()}
        parts += [
            f"Real exams, {title}: {len(rows)}",
            *_tables([exams[row] for row in rows], chosen, counter),
        ]
    return "\n\n".join([*parts, f"The median real exam took {median(seconds):.2f} s."])


def _written(exam: Exam, method: str) -> Output:
    """A refusal scores nothing."""
    result = attempt(summarize_report, exam.report, method=method)
    if isinstance(result, Exception):
        return "", ""
    return "\n".join(point.text for point in result.statements), "\n".join(
        own.text for own in result.left_out
    )


def _tables(exams: Sequence[Exam], outputs: dict[str, list[Output]], counter: DiseaseCounter) -> list[str]:
    references = [exam.reference for exam in exams]
    wanted = [counter.shared(exam.report, exam.reference) for exam in exams]
    words = sum(map(count_words, references))

    def kept(texts: Sequence[str]) -> str:
        found = map(counter.affirmed, texts)
        return share([name in own for own, names in zip(found, wanted, strict=True) for name in names])

    rows = [
        (
            method,
            f"{sum(count_words(told) for told, _ in own) / words:.2f}",
            kept([told for told, _ in own]),
            kept([f"{told}\n{rest}" for told, rest in own]),
        )
        for method, own in outputs.items()
    ]
    columns = [
        "Method",
        "Times the radiologists' words",
        "Diseases in the impression",
        "In it or in left_out",
    ]
    impressions = {method: [told for told, _ in own] for method, own in outputs.items()}
    return [rouge_table(impressions, references, against=METHODS.default), markdown_table(columns, rows)]
