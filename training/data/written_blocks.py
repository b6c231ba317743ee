"""Model-written examples that stand between blank lines, in the text files of a folder of `written`."""

import zlib
from pathlib import Path

WRITTEN = Path(__file__).parent / "written"


def read_blocks(folder: Path, split: str, *, test_file: str = "") -> list[list[str]]:
    """The lines of each. `test_file` is the "test" split, and a tenth of the rest are "stopping"."""
    return [
        block.splitlines()
        for path in sorted(folder.glob("*.txt"))
        for block in map(str.strip, path.read_text(encoding="utf-8").split("\n\n"))
        if block and split == ("test" if path.name == test_file else _split_of(block))
    ]


def _split_of(block: str) -> str:
    return "train" if zlib.crc32(block.encode()) % 10 else "stopping"
