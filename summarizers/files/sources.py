"""A user's file as bytes, within the limits on its size."""

import io
import sys
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path, PurePath

from summarizers.errors import InputError
from summarizers.text.checks import MAX_CHARACTERS

MAX_FILE_BYTES = 50_000_000
MAX_UNPACKED_BYTES = 100_000_000
_ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "cp1252")


@dataclass(frozen=True)
class Source:
    """`name` ends in the suffix that says what kind of file it is."""

    name: str
    data: bytes = field(repr=False)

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
        from bs4 import UnicodeDammit

        # It goes by a byte-order mark, and then by this order. A detector that guesses misreads some UTF-8.
        decoded = UnicodeDammit(self.data, user_encodings=["utf-8", "cp1252"])
        text = decoded.unicode_markup or ""
        is_known = decoded.original_encoding in _ENCODINGS and not decoded.contains_replacement_characters
        # A stray NUL is one row's trouble, but a file that is full of them is no text.
        if not is_known or text.count("\0") > len(text) / 3:
            raise InputError(f"{self.name} isn't UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
        return text.replace("\r\n", "\n").replace("\r", "\n")

    def archive(self) -> zipfile.ZipFile:
        """An Office file, if it unpacks within the limit."""
        with self.parsing():
            archive = zipfile.ZipFile(io.BytesIO(self.data))
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(
                f"{self.name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 10**6} MB."
            )
        return archive

    @contextmanager
    def parsing(self) -> Iterator[None]:
        """Each parser raises many kinds of error on a damaged file, and some quote it."""
        try:
            yield
        except InputError:
            raise
        except Exception as error:
            raise InputError(
                f"{self.name} is damaged, has a password, or isn't really .{self.kind}."
            ) from error

    def check_length(self, characters: int) -> None:
        """Lets a reader stop as soon as a document is too long for a case."""
        if characters > MAX_CHARACTERS:
            raise InputError(f"{self.name} has more than the limit of {MAX_CHARACTERS:,} characters.")


def read_source(path: Path, kind: str | None = None) -> Source:
    """The path "-" is standard input. `kind` stands in for the suffix."""
    if str(path) == "-":
        return Source(f"stdin.{kind or 'jsonl'}", sys.stdin.buffer.read(MAX_FILE_BYTES + 1))
    with path.open("rb") as file:
        return Source(f"{path.name}.{kind}" if kind else path.name, file.read(MAX_FILE_BYTES + 1))
