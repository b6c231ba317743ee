"""Patients' messages with their short questions: MeQSum, its focus labels, MedQuAD and MEDIQA 2021."""

import html
import json
import tarfile
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from python_calamine import CalamineWorkbook

from training.data.folder import find

_HERE = Path(__file__).parent
_TIDY = {
    name: tidy
    for tidy, names in tomllib.loads((_HERE / "type_names.toml").read_text(encoding="utf-8")).items()
    for name in [tidy, *names]
}


@dataclass(frozen=True)
class QuestionRecord:
    message: str
    reference: str
    foci: tuple[str, ...] = ()
    types: tuple[str, ...] = ()


def tidy_types(names: list[str]) -> tuple[str, ...]:
    found = (_TIDY.get(name.strip().lower().replace("-", " ")) for name in names)
    return tuple(dict.fromkeys(filter(None, found)))


def read_mediqa_questions(data_dir: Path, split: str) -> list[QuestionRecord]:
    """The test set has no focus or type."""
    name = "ValidationSet" if split == "validation" else "TestSet-ReferenceSummaries"
    return [
        QuestionRecord(
            row["NLM Question"],
            row["Summary"],
            tuple(part.strip() for part in row.get("Question Focus", "").split(";") if part.strip()),
            tidy_types(row.get("Question Type", "").split(";")),
        )
        for row in _rows(find(data_dir, f"mediqa2021/Task1/*{name}.xlsx"))
    ]


def read_meqsum(data_dir: Path) -> list[QuestionRecord]:
    """Half of the cases have a focus and types, which describe the summary."""
    labels = {
        _letters(row["tgt"]): row
        for row in json.loads(find(data_dir, "meqsum-focus/train.json").read_bytes())
    }
    cases = []
    for row in _rows(find(data_dir, "meqsum/MeQSum_*.xlsx")):
        label = labels.get(_letters(row["Summary"]), {"q_focus": [], "q_types": []})
        message, reference = html.unescape(row["CHQ"]), row["Summary"].strip()
        cases.append(
            QuestionRecord(message, reference, tuple(label["q_focus"]), tidy_types(label["q_types"]))
        )
    return cases


def read_meqsum_asks(data_dir: Path) -> list[QuestionRecord]:
    """The messages that have a model-written question, with that as their reference."""
    cases = read_meqsum(data_dir)
    return [replace(cases[row], reference=asks) for row, asks in meqsum_notes("meqsum_asks.txt")]


def meqsum_notes(name: str) -> list[tuple[int, str]]:
    """Our own labels: each has a row of the workbook, and what is noted of it."""
    lines = (_HERE / name).read_text(encoding="utf-8").splitlines()
    split = (line.partition(" ") for line in lines if not line.startswith("#"))
    return [(int(row), note) for row, _, note in split]


def read_medquad(data_dir: Path) -> list[QuestionRecord]:
    cases = []
    with tarfile.open(find(data_dir, "medquad/*.tar.gz")) as archive:
        for member in archive:
            if member.name.endswith(".xml") and (file := archive.extractfile(member)):
                document = ElementTree.parse(file)
                focus = (document.findtext("Focus") or "").strip()
                for question in document.iter("Question"):
                    text, types = (
                        (question.text or "").replace(" ?", "?"),
                        tidy_types([question.get("qtype", "")]),
                    )
                    if focus and text and types:
                        cases.append(QuestionRecord(text, text, (focus,), types))
    return cases


def read_written_pairs() -> list[QuestionRecord]:
    """Model-written pairs for the intents that MeQSum lacks."""
    by_type = tomllib.loads((_HERE / "written_questions.toml").read_text(encoding="utf-8"))
    return [
        QuestionRecord(message, reference, (focus,), tuple(types.split("-")))
        for types, pairs in by_type.items()
        for focus, message, reference in pairs
    ]


def _rows(path: Path) -> list[dict[str, Any]]:
    header, *rows = (
        CalamineWorkbook.from_path(path).get_sheet_by_index(0, load_merged_cells=False).to_python()
    )
    return [
        {str(name).strip(): str(cell) for name, cell in zip(header, row, strict=True)}
        for row in rows
        if any(row)
    ]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))
