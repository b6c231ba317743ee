"""A linear model of what a sentence is for, on what the reader found in it.

The sentence model knows any wording but little medicine. This one has a weight for each finding at each
site, so the two rank better together than either does alone.
"""

import json
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save_file

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import Mention
from summarizers.models.roles import WEIGHTS, Role
from summarizers.report.rules import Item
from summarizers.report.vocabulary import kinds, roles_of

RANKER = Role("report ranker", "MEDBRIEF_REPORT_RANKER", str(WEIGHTS / "report-ranker"))
_FORMAT = 1
_DEGREES = frozenset(["lesser", "mild", "grave", "past", "recent"])
_STEM = 9
# Pairs are taken among this many, so that a long list costs no more than its length.
_MOST = 6


def features(mentions: Sequence[Mention], items: Sequence[Item], exam: Sequence[Term]) -> set[str]:
    """What the model reads, in training and in use. `exam` is the title."""
    named = [term.concept for term in exam if term.has("site", "modality")][:_MOST]
    found = {f"exam:{name}" for name in named}
    for item in items:
        found.add(f"ruling:{item.ruling.urgency}:{item.ruling.acute}")
        found.add("named" if item.mention.findings else f"cue:{item.ruling.cue.split(':')[0].lower()}")
    for mention in mentions:
        found.add(f"status:{mention.status}")
        found.update(f"size:{size.unit}:{int(math.log2(size.value + 1))}" for size in mention.amounts)
        found.update("no " * (mention.status == "absent") + name for name in _said(mention, named))
    return found


def _said(mention: Mention, exam: Sequence[str]) -> Iterator[str]:
    words = [
        "#" if term.has("number", "measurement") else term.concept[:_STEM]
        for term in mention.terms
        if not term.has("determiner", "sign", "side")
    ]
    tags = {tag for term in mention.terms for tag in term.tags} - {"word", "named"}
    yield f"time:{mention.time}"
    yield from words
    yield from map(" ".join, pairwise(words))
    yield from (f"@{tag}" for tag in tags)
    yield from (f"role:{role}" for term in mention.terms for role in roles_of(term.concept))
    yield from (f"kind:{kind}" for kind in kinds(mention.findings))
    company = [*(site.concept for site in mention.sites[:_MOST]), *(f"@{tag}" for tag in tags & _DEGREES)]
    for finding in mention.findings:
        yield from (f"{finding.concept}+{other}" for other in ["", *company, *(f"exam:{e}" for e in exam)])


@dataclass(frozen=True)
class Ranker:
    """`rarity` scales each feature, and `weights` has a row for each and a last row of biases."""

    rows: dict[str, int]
    rarity: np.ndarray
    weights: np.ndarray

    def probabilities(self, found: set[str]) -> np.ndarray:
        rows = sorted(self.rows[name] for name in found if name in self.rows)
        values = self.rarity[rows] / max(float(np.linalg.norm(self.rarity[rows])), 1e-9)
        logits = values @ self.weights[rows] + self.weights[-1]
        return np.exp(logits - np.logaddexp.reduce(logits))

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        config = {"format": _FORMAT, "features": sorted(self.rows, key=self.rows.__getitem__)}
        (folder / "config.json").write_text(json.dumps(config), encoding="utf-8")
        arrays = {"rarity": self.rarity, "weights": self.weights}
        save_file(
            {name: np.ascontiguousarray(a, np.float16) for name, a in arrays.items()},
            folder / "model.safetensors",
        )


def read_ranker(folder: str) -> Ranker:
    config, arrays = (
        json.loads(Path(folder, "config.json").read_bytes()),
        load_file(Path(folder, "model.safetensors")),
    )
    if config["format"] != _FORMAT:
        raise ValueError("it was saved by a later version of MedBrief.")
    rows = {name: row for row, name in enumerate(config["features"])}
    return Ranker(rows, arrays["rarity"].astype(float), arrays["weights"].astype(float))
