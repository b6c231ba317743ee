"""Runs the Python files that the host names in MEDBRIEF_METHODS. Nothing that a visitor sends gets here."""

import hashlib
import os
import sys
import threading
import traceback
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import ModuleType

from summarizers.errors import MedBriefError, ModelError

VARIABLE = "MEDBRIEF_METHODS"


@dataclass
class MethodFile:
    """`sha256` is of the text that ran, and `methods` are the task and name of each that it added."""

    path: Path
    sha256: str
    methods: list[tuple[str, str]] = field(default_factory=list)

    def claim(self, task: str, name: str) -> None:
        for file in _FILES.values():
            if (task, name) in file.methods:
                raise ModelError(f"{file.path.name} has added a method '{name}' for {task} already.")
        self.methods.append((task, name))


_FILES: dict[str, MethodFile] = {}
_RUNNING: list[MethodFile] = []
# A file may use MedBrief while it runs.
_LOCK = threading.RLock()


def method_files() -> list[MethodFile]:
    """The host's files. Each runs once, when it is first asked for."""
    names = [name for name in map(str.strip, os.environ.get(VARIABLE, "").split(os.pathsep)) if name]
    with _LOCK:
        for name in names:
            if name not in _FILES:
                _load(name)
        return [_FILES[name] for name in names]


def running_file() -> MethodFile | None:
    """The one that is adding its methods now. A program that adds its own has none."""
    with _LOCK:
        return _RUNNING[-1] if _RUNNING else None


def place_of(error: BaseException, path: str) -> str:
    """The last line of that file on the way to the error."""
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    return Path(path).name + "".join(f", line {line}" for line in lines[-1:])


def _load(name: str) -> None:
    path = Path(name).expanduser().resolve()
    try:
        code = path.read_bytes()
    except OSError as error:
        raise ModelError(f"{VARIABLE} names {name}, which can't be read: {error.strerror}.") from None
    _FILES[name] = file = MethodFile(path, hashlib.sha256(code).hexdigest())
    _RUNNING.append(file)
    try:
        _run(file, code)
    except BaseException:
        del _FILES[name]  # so that the next caller hears of it too
        raise
    finally:
        _RUNNING.pop()


def _run(file: MethodFile, code: bytes) -> None:
    """It has seen no user's text yet, so its errors may be quoted."""
    module = ModuleType(f"medbrief_methods_{file.sha256[:12]}")
    module.__file__, sys.modules[module.__name__] = str(file.path), module
    try:
        with redirect_stdout(sys.stderr):
            exec(compile(code, file.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        cause = error if isinstance(error, MedBriefError) else f"{type(error).__name__}: {error}"
        raise ModelError(f"The method file {place_of(error, str(file.path))}: {cause}") from error
    if not file.methods:
        raise ModelError(
            f"The method file {file.path.name} adds no method. Use @scorer(...) or @writer(...)."
        )
