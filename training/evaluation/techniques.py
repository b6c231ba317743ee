"""Short trials of the radiology techniques of Zhu et al. 2021 (sections 4 and 7, Tables 7 and 8)."""

import sys
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from summarizers.errors import InputError
from summarizers.metrics import markdown_table
from summarizers.models.generation import generate_all
from summarizers.models.roles import Role
from summarizers.report.drafts import model_input
from training.data.reports import ReportRecord, distinct_findings, read_mesh_codes, read_reports
from training.evaluation import report_safety as safety
from training.evaluation.report import CONSTANT
from training.evaluation.scoring import rouge_table
from training.examples import recipe_examples
from training.kit.recipe import Recipe, from_settings, read_settings
from training.kit.train import train

REPORT_TECHNIQUES: dict[str, dict[str, Any]] = {
    "plain": {},
    "embeddings frozen": {"freeze_embeddings": True},
    "encoder frozen": {"freeze_encoder": True},
    "PGD": {"pgd_steps": 1},
    "Adafactor": {"optimizer": "adafactor"},
    # PEGASUS lacks the data's mark for a withheld word. BART has it, but not after a space.
    "added token": {"added_tokens": [" ____"]},
}
# A trial never stops early, so its held-out loss decides nothing.
_HELD_OUT = 8


def written_in_trial(recipe: Recipe, data_dir: Path, folder: Path, sources: Sequence[str]) -> list[str]:
    """Trains a writer in `folder`, and gives its best beam for each source, unchecked."""
    examples, held_out = (recipe_examples(recipe, data_dir, part) for part in ("train", "stopping"))
    with redirect_stdout(sys.stderr):  # the Trainer's log is no part of the table
        best = train(recipe, examples, held_out[:_HELD_OUT], folder)
    return [pieces[0][0].text for pieces in generate_all(Role("trial's writer", "", str(best)), sources)]


def evaluate_reports(data_dir: Path, split: str) -> str:
    if split != "validation":
        raise InputError("Reports are scored on the validation split only.")
    cases, codes = distinct_findings(read_reports(data_dir, split)), read_mesh_codes(data_dir)
    outputs = {name: impressions_with(name, data_dir, cases) for name in REPORT_TECHNIQUES}
    return report_tables(outputs | {"constant": [CONSTANT] * len(cases)}, cases, codes)


def impressions_with(technique: str, data_dir: Path, cases: Sequence[ReportRecord]) -> list[str]:
    recipe = from_settings(Recipe, read_settings("report-trial") | REPORT_TECHNIQUES[technique])
    sources = [model_input(case.findings, case.background) for case in cases]
    with TemporaryDirectory() as folder:  # a whole model and its optimizer take 2 GB
        return written_in_trial(recipe, data_dir, Path(folder), sources)


def report_tables(
    outputs: Mapping[str, Sequence[str]], cases: Sequence[ReportRecord], codes: Mapping[str, list[str]]
) -> str:
    """A writer that says one thing of every report scores well here, so the second table shows it up."""
    rows = []
    for name, texts in outputs.items():
        [(commonest, _)] = Counter(texts).most_common(1)
        same = safety.share([text == commonest for text in texts])
        rows.append((name, safety.share(safety.kept_findings(texts, cases, codes)), same))
    return "\n\n".join(
        [
            f"Distinct findings: {len(cases)}",
            rouge_table(outputs, [case.impression for case in cases], against="plain"),
            markdown_table(["Technique", "Actionable findings kept", "Its commonest impression"], rows),
        ]
    )
