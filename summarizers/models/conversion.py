"""The cache of models in int8. Each is converted once."""

import hashlib
import os
import shutil
import zlib
from importlib.metadata import version
from pathlib import Path

from filelock import FileLock
from huggingface_hub.constants import HF_HOME

from summarizers.models.hub import BaseWeights, adapter_folder, base_of, commit_of

# The families whose int8 results the tests hold against transformers.
ENCODER_FAMILIES = ("bert", "roberta")
WRITER_FAMILIES = ("bart",)
_LAYOUT = 2
_CHECKSUMS = "checksums.txt"


def cache_folder() -> Path:
    return Path(os.environ.get("MEDBRIEF_CACHE") or Path(HF_HOME, "medbrief"))


def converted(name: str, auto_class: str) -> Path:
    """The converted model's folder. It appears by one rename, and is made again if it was damaged since."""
    parts = [_LAYOUT, auto_class, version("transformers")]
    parts.append(_identity(base_of(name)))
    if adapter := adapter_folder(name):
        parts.append(_digests(adapter))
    folder = cache_folder() / hashlib.sha256(repr(parts).encode()).hexdigest()[:24]
    if not _is_whole(folder):
        with FileLock(folder.with_suffix(".lock")):
            if not _is_whole(folder):
                partial = folder.with_suffix(".partial")
                shutil.rmtree(partial, ignore_errors=True)
                _convert(name, auto_class, partial)
                (partial / _CHECKSUMS).write_bytes(_checksums(partial))
                shutil.rmtree(folder, ignore_errors=True)
                partial.rename(folder)
    return folder


def _is_whole(folder: Path) -> bool:
    """Damaged weights may well load, and then give wrong results."""
    try:
        return (folder / _CHECKSUMS).read_bytes() == _checksums(folder)
    except OSError:
        return False


def _checksums(folder: Path) -> bytes:
    lines = []
    for path in sorted(folder.rglob("[!.]*")):
        if path.is_file() and path.name != _CHECKSUMS:
            checksum = 0
            with path.open("rb") as file:
                while block := file.read(1 << 20):
                    checksum = zlib.crc32(block, checksum)
            lines.append(f"{checksum:08x} {path.relative_to(folder).as_posix()}\n")
    return "".join(lines).encode()


def _identity(base: BaseWeights) -> list[str]:
    """A folder's contents, or a Hub model's name and commit."""
    commit = commit_of(base)
    return [base.name, commit] if commit else _digests(Path(base.name))


def _digests(folder: Path) -> list[str]:
    digests = []
    for path in sorted(folder.iterdir()):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests


def _convert(name: str, auto_class: str, folder: Path) -> None:
    from summarizers.models.converter import convert  # imports torch and transformers

    convert(name, auto_class, folder)
