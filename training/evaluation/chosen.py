"""Scores only the methods that are named, as a user's batch does. Nothing is trained or cross-validated."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from summarizers.batch import compare_methods, remarks
from summarizers.errors import InputError
from training.data.answers import read_mediqa_answers
from training.data.passages import read_passages
from training.data.questions import read_mediqa_questions
from training.data.reports import read_reports

_SEEN = "The shipped models were fitted or tuned on these cases, which flatters them."


def evaluate(task: str, methods: Sequence[str], data_dir: Path, split: str) -> str:
    cases = _cases(task, data_dir, split)
    with tqdm(total=len(cases), unit="case", disable=None) as bar:
        compared = compare_methods(
            task, cases, methods, progress=lambda done, _: bar.update(round(done * bar.total) - bar.n)
        )
    first_error = [
        own["error"] for record in compared.records for own in remarks.outcomes(record) if "error" in own
    ][:1]
    parts = [
        f"{task}, {split}: {len(cases)} cases",
        str(compared),
        *(f"The first error: {e}" for e in first_error),
    ]
    return "\n\n".join(parts + [_SEEN] * (split == "validation"))


def _cases(task: str, data_dir: Path, split: str) -> list[dict[str, Any]]:
    if task == "answers":
        return [
            {"question": c.question, "answers": c.answers, "reference": c.reference}
            for c in read_mediqa_answers(data_dir, split)
        ]
    if task == "passage":
        return [
            {"question": c.question, "passage": c.passage, "reference": c.reference}
            for c in read_passages(data_dir, "pubmedqa-test" if split == "test" else "pubmedqa")
        ]
    if task == "question":
        return [
            {"message": c.message, "reference": c.reference} for c in read_mediqa_questions(data_dir, split)
        ]
    if task == "report" and split == "validation":
        return [
            {"report": c.findings, "background": c.background, "reference": c.impression}
            for c in read_reports(data_dir, split)
        ]
    raise InputError("--methods goes with answers, passage or question, and with report's validation split.")
