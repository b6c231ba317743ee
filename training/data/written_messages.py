"""The model-written patient messages in `written/messages`, which its FORMAT.md describes."""

import re
from dataclasses import dataclass
from itertools import pairwise

from training.data.written_blocks import WRITTEN, read_blocks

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


def read_written_messages(split: str, *, with_more: bool = True) -> list[WrittenMessage]:
    kept_out = {"blind.txt": "test", "tuning.txt": "stopping"}
    blocks = read_blocks(WRITTEN / "messages", split, kept_out=kept_out)
    if with_more:
        blocks += read_blocks(WRITTEN / "messages" / "more", split)
    return list(map(_message, blocks))


def _message(rows: list[str]) -> WrittenMessage:
    routes, about, focus, kind = [*map(str.strip, rows[0].removeprefix("#").split("|")), ""][:4]
    lines = tuple((row[0], row[2:]) for row in rows[1:] if row[0] != "=")
    asks = tuple(_SUPPORT.sub("", row[2:]) for row in rows[1:] if row[0] == "=")
    return WrittenMessage(tuple(routes.replace(",", " ").split()), about, focus, kind, lines, asks)
