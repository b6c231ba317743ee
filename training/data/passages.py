"""Questions with one long answer and its summary: PubMedQA, MEDIQA-AnS, or a user's JSON Lines."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summarizers.errors import InputError
from summarizers.files.sources import read_source
from training.data.folder import find


@dataclass(frozen=True)
class PassageRecord:
    source: str
    question: str
    passage: str
    reference: str


def fold_of(question: str, folds: int) -> int:
    """Answers to one question share a fold, or one of them would give away another."""
    return int(hashlib.sha256(" ".join(question.lower().split()).encode()).hexdigest(), 16) % folds


def read_passages(data_dir: Path, source: str) -> list[PassageRecord]:
    """`source` is "pubmedqa", "pubmedqa-a", "pubmedqa-test", "mediqa-ans", or a JSON Lines file."""
    if source == "mediqa-ans":
        rows = json.loads(
            find(data_dir, "mediqa-ans/section2answer_single_extractive_summ.json").read_bytes()
        )
        return [
            PassageRecord(source, row["question"], row["articles"], row["summary"]) for row in rows.values()
        ]
    if source in ("pubmedqa", "pubmedqa-a", "pubmedqa-test"):
        return [
            PassageRecord(source, row["QUESTION"], " ".join(row["CONTEXTS"]), row["LONG_ANSWER"])
            for row in _pubmedqa(data_dir, source)
        ]
    cases = []
    for number, line in enumerate(read_source(data_dir / source).text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            cases.append(PassageRecord(source, row["question"], row["passage"], row["reference"]))
        except (ValueError, KeyError, TypeError) as error:
            raise InputError(
                f"Line {number} of {source} needs a question, a passage and a reference."
            ) from error
    return cases


def read_abstract_parts(data_dir: Path) -> list[tuple[str, str, str]]:
    """Each section of PubMedQA-L outside its test split: its abstract's question, its label and its text."""
    return [
        (row["QUESTION"], label, text)
        for row in _pubmedqa(data_dir, "pubmedqa")
        for label, text in zip(
            [*row["LABELS"], "CONCLUSION"], [*row["CONTEXTS"], row["LONG_ANSWER"]], strict=True
        )
    ]


def _pubmedqa(data_dir: Path, source: str) -> list[dict[str, Any]]:
    test_ids = json.loads(find(data_dir, "pubmedqa/test_ground_truth.json").read_bytes())
    rows = json.loads(
        find(data_dir, f"pubmedqa/ori_pqa{'a' if source == 'pubmedqa-a' else 'l'}.json").read_bytes()
    )
    return [row for key, row in rows.items() if (key in test_ids) == (source == "pubmedqa-test")]
