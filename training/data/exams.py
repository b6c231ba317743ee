"""Real reports of every kind of exam, from PARROT and MTSamples. They are only for measuring."""

import json
from dataclasses import dataclass
from pathlib import Path

from training.data.folder import find

_FILES = ("exams/parrot.jsonl", "exams/mtsamples.jsonl")
# One author's reports stand together, so they are parted in blocks.
_BLOCK = 20


@dataclass(frozen=True)
class Exam:
    """`reference` is the radiologist's impression. Rules and thresholds were set on those `tuned_on`."""

    id: str
    report: str
    reference: str
    tuned_on: bool


def read_exams(data_dir: Path) -> list[Exam]:
    rows = [json.loads(line) for name in _FILES for line in find(data_dir, name).read_bytes().splitlines()]
    return [
        Exam(row["id"], row["report"], row["reference"], tuned_on=place // _BLOCK % 2 == 0)
        for place, row in enumerate(rows)
    ]


def read_swapped_sides(data_dir: Path) -> dict[str, str]:
    """For some ids, the impression with left and right swapped."""
    lines = find(data_dir, "exams/parrot-swapped-sides.jsonl").read_bytes().splitlines()
    return {row["id"]: row["corrupted"] for row in map(json.loads, lines)}
