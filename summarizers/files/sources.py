"""A user's file as bytes, within the limits on its size."""

import io
import sys
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePath

from summarizers.errors import InputError

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000


@dataclass(frozen=True)
class Source:
    """`name` ends in the suffix that says what kind of file it is."""

    name: str
    data: bytes

    def __post_init__(self) -> None:
        if len(self.data) > MAX_FILE_BYTES:
            raise InputError(f"{self.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it.")
        if not self.data:
            raise InputError(f"{self.name} is empty.")

    @property
    def kind(self) -> str:
        return PurePath(self.name).suffix.lower().removeprefix(".")

    @cached_property
    def text(self) -> str:
        advice = f"{self.name} isn't UTF-8 text. Save it as UTF-8 (in Excel: “CSV UTF-8”)."
        try:
            text = io.TextIOWrapper(io.BytesIO(self.data), encoding="utf-8-sig").read()
        except UnicodeDecodeError as error:
            raise InputError(advice) from error
        if "\0" in text:
            raise InputError(advice)
        return text

    def archive(self) -> zipfile.ZipFile:
        """An Office file, if it unpacks within the limit."""
        try:
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        except zipfile.BadZipFile as error:
            raise InputError(
                f"{self.name} is damaged, has a password, or isn't really .{self.kind}."
            ) from error
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB."
            )
        return archive


def read_source(path: Path, kind: str | None = None) -> Source:
    """The path "-" is standard input. `kind` stands in for the suffix."""
    if str(path) == "-":
        return Source(f"stdin.{kind or 'jsonl'}", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    with path.open("rb") as file:
        return Source(f"{path.name}.{kind}" if kind else path.name, file.read(MAX_FILE_BYTES + 1))
