"""The model-written statements in `written/twins`, which its FORMAT.md describes."""

from dataclasses import dataclass

from training.data.written_blocks import WRITTEN, read_blocks


@dataclass(frozen=True)
class Twins:
    """Each statement has the kind of its error, or "" if it is right."""

    sources: list[str]
    statements: list[tuple[str, str]]


def read_twins(split: str) -> list[Twins]:
    return [
        Twins(
            [line[2:] for line in lines if line[0] == "S"],
            [_statement(line) for line in lines if line[0] != "S"],
        )
        for lines in read_blocks(WRITTEN / "twins", split)
    ]


def _statement(line: str) -> tuple[str, str]:
    kind, _, text = line[2:].rpartition(" | ")
    return kind, text
