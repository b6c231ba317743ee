"""The model-written reports in `written/reports`, which its FORMAT.md describes."""

from dataclasses import dataclass

from training.data.written_blocks import WRITTEN, read_blocks


@dataclass(frozen=True)
class LabelledSentence:
    """`subheading` is the bare heading that it stands under, if any."""

    label: str
    text: str
    subheading: str


@dataclass(frozen=True)
class WrittenReport:
    """Each line of the `impression` has the indexes of the sentences that support it."""

    exam: str
    indication: str
    sentences: list[LabelledSentence]
    impression: list[tuple[str, list[int]]]


def read_written_reports(split: str) -> list[WrittenReport]:
    return [_report(lines) for lines in read_blocks(WRITTEN / "reports", split)]


def _report(lines: list[str]) -> WrittenReport:
    exam, _, indication = lines[0].removeprefix("#").partition("|")
    sentences, subheading = [], ""
    for label, text in (line.split(" ", 1) for line in lines[1:] if not line.startswith("=")):
        sentences.append(LabelledSentence(label, text, "" if label in "HTR" else subheading))
        subheading = text if label == "H" else subheading
    impression = [
        (text.strip(), [int(number) - 1 for number in numbers.strip("] ").split(",")])
        for text, _, numbers in (line[1:].rpartition("[") for line in lines if line.startswith("="))
    ]
    return WrittenReport(exam.strip(), indication.strip(), sentences, impression)
