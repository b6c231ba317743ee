"""Model-written examples that stand between blank lines, in the text files of a folder of `written`."""

import zlib
from collections.abc import Mapping
from pathlib import Path

WRITTEN = Path(__file__).parent / "written"


def read_blocks(folder: Path, split: str, *, kept_out: Mapping[str, str] | None = None) -> list[list[str]]:
    """The lines of each. `kept_out` gives whole files a split. A tenth of the rest are "stopping"."""
    return [
        block.splitlines()
        for path in sorted(folder.glob("*.txt"))
        for block in map(str.strip, path.read_text(encoding="utf-8").split("\n\n"))
        if block and split == ((kept_out or {}).get(path.name) or _split_of(block))
    ]


def _split_of(block: str) -> str:
    return "train" if zlib.crc32(block.encode()) % 10 else "stopping"
