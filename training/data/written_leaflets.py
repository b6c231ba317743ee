"""The model-written leaflets, forum answers and abstracts. written/leaflets/FORMAT.md explains them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from training.data.passages import fold_of

FOLDER = Path(__file__).parent / "written" / "leaflets"
_LINE = re.compile(r"(?P<mark>[#-]?)(?P<purposes>[A-Z]+)(?P<answers>[a-z]*) (?P<text>.+)")
_FOLDS = 16


@dataclass(frozen=True)
class LeafletLine:
    """`answers` has a letter for each group of questions that it answers."""

    purposes: str
    answers: str
    heading: str
    lead_in: str
    text: str
    is_heading: bool


@dataclass(frozen=True)
class WrittenLeaflet:
    """`questions` gives each question's letter."""

    questions: dict[str, str]
    lines: list[LeafletLine]


def read_written_leaflets(split: str) -> list[WrittenLeaflet]:
    texts = [
        text.splitlines()
        for path in sorted(FOLDER.glob("*.txt"))
        for text in re.split(r"(?m)^= ", path.read_text(encoding="utf-8"))[1:]
    ]
    leaflets = []
    for title, *rows in texts:
        questions = {question: row[1] for row in rows if row[0] == "?" for question in row[3:].split("|")}
        is_held_out = bool(questions) and fold_of(title, _FOLDS) == 0
        if is_held_out == (split != "train"):
            leaflets.append(WrittenLeaflet(questions, list(_lines([r for r in rows if r[0] != "?"]))))
    return leaflets


def _lines(rows: list[str]) -> Iterator[LeafletLine]:
    heading = above = ""
    for row in rows:
        if row == "--":
            heading = ""
            continue
        line = _LINE.fullmatch(row)
        assert line, row
        mark, text = line["mark"], line["text"]
        yield LeafletLine(
            line["purposes"], line["answers"], heading, above * (mark == "-"), text, mark == "#"
        )
        heading = text if mark == "#" else heading
        above = above if mark == "-" else text
