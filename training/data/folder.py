"""Finds files in the data folder."""

from pathlib import Path

from summarizers.errors import InputError


def find(data_dir: Path, pattern: str) -> Path:
    if path := next(iter(sorted(data_dir.glob(pattern))), None):
        return path
    raise InputError(f"{data_dir / pattern} is missing. Run `python -m training data`, or give --data-dir.")
