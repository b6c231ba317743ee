"""The cases that are timed."""

import tomllib
from pathlib import Path

from summarizers.errors import InputError
from summarizers.files.cases import Case
from summarizers.tasks import TASKS
from summarizers.ui.markup import static
from training.data.answers import read_mediqa_answers
from training.data.passages import read_passages
from training.data.questions import read_mediqa_questions
from training.data.reports import read_reports


def benchmark_cases(data_dir: Path, most: int) -> tuple[str, dict[str, list[Case]]]:
    """Where they came from, and each task's cases."""
    try:
        reports = {case.findings: case for case in read_reports(data_dir, "validation")}.values()
        rows = {
            "answers": [vars(case) for case in read_mediqa_answers(data_dir)],
            "passage": [vars(case) for case in read_passages(data_dir, "pubmedqa")],
            "question": [vars(case) for case in read_mediqa_questions(data_dir, "validation")],
            "report": [
                {"report": c.findings, "background": c.background, "reference": c.impression} for c in reports
            ],
        }
        origin = "validation data"
    except InputError:
        rows, origin = tomllib.loads(static("examples.toml")), "built-in examples"
    return origin, {
        name: [
            Case(
                str(number),
                {key: row[key] for key in task.fields + task.optional_fields if key in row},
                row.get("reference"),
            )
            for number, row in enumerate(rows[name][:most])
        ]
        for name, task in TASKS.items()
    }
