"""The model-written reports in `written/reports`, which its FORMAT.md describes."""

import zlib
from dataclasses import dataclass
from pathlib import Path

FOLDER = Path(__file__).parent / "written" / "reports"


@dataclass(frozen=True)
class LabelledSentence:
    """`subheading` is the bare heading that it stands under, if any."""

    label: str
    text: str
    subheading: str


@dataclass(frozen=True)
class WrittenReport:
    exam: str
    indication: str
    sentences: list[LabelledSentence]


def read_written_reports(split: str) -> list[WrittenReport]:
    """A tenth of the reports are the "stopping" split, and the rest are "train"."""
    blocks = [
        b for path in sorted(FOLDER.glob("*.txt")) for b in path.read_text(encoding="utf-8").split("\n\n")
    ]
    return [
        _report(block.strip().splitlines())
        for block in blocks
        if block.strip() and (zlib.crc32(block.strip().encode()) % 10 == 0) == (split == "stopping")
    ]


def _report(lines: list[str]) -> WrittenReport:
    exam, _, indication = lines[0].removeprefix("#").partition("|")
    sentences, subheading = [], ""
    for label, text in (line.split(" ", 1) for line in lines[1:] if not line.startswith("=")):
        sentences.append(LabelledSentence(label, text, "" if label in "HTR" else subheading))
        subheading = text if label == "H" else subheading
    return WrittenReport(exam.strip(), indication.strip(), sentences)
