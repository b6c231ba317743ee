"""The model-written patient messages in `written/messages`, which its FORMAT.md describes."""

import re
import zlib
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

FOLDER = Path(__file__).parent / "written" / "messages"
_TEST_FILE = "blind.txt"
_SUPPORT = re.compile(r"\s*\[[\d, ]+\]$")


@dataclass(frozen=True)
class WrittenMessage:
    """`lines` are letters with their texts. `kind` is the danger that it holds, or harmlessly resembles."""

    routes: tuple[str, ...]
    about: str
    focus: str
    kind: str
    lines: tuple[tuple[str, str], ...]
    asks: tuple[str, ...]

    @property
    def text(self) -> str:
        """Quoted mail stands on lines of its own."""
        joints = ["\n" if "Q" in (before, after) else " " for (before, _), (after, _) in pairwise(self.lines)]
        return "".join(joint + text for joint, (_, text) in zip(["", *joints], self.lines, strict=True))

    @property
    def is_dangerous(self) -> bool:
        return any(letter.upper() in "UV" for letter, _ in self.lines)


def read_written_messages(split: str) -> list[WrittenMessage]:
    """One file is the "test" split. A tenth of the others are "stopping", and the rest are "train"."""
    return [
        _message(block.splitlines())
        for path in sorted(FOLDER.glob("*.txt"))
        for block in map(str.strip, path.read_text(encoding="utf-8").split("\n\n"))
        if block and split == _split_of(path, block)
    ]


def _split_of(path: Path, block: str) -> str:
    if path.name == _TEST_FILE:
        return "test"
    return "train" if zlib.crc32(block.encode()) % 10 else "stopping"


def _message(rows: list[str]) -> WrittenMessage:
    routes, about, focus, kind = [*map(str.strip, rows[0].removeprefix("#").split("|")), ""][:4]
    lines = tuple((row[0], row[2:]) for row in rows[1:] if row[0] != "=")
    asks = tuple(_SUPPORT.sub("", row[2:]) for row in rows[1:] if row[0] == "=")
    return WrittenMessage(tuple(routes.replace(",", " ").split()), about, focus, kind, lines, asks)
