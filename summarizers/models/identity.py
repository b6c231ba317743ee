"""Names a model so that someone else can find the same weights, and gives away no path of this machine."""

import hashlib
import os
import re
from functools import cache
from pathlib import Path

from summarizers.results import ModelUsed

# Every shipped file is smaller. Hashing all of a host's large model would hold up its first result.
_WHOLE_BYTES = 10_000_000
_SAMPLES, _SAMPLE_BYTES = 64, 1 << 16
_HUB_NAME = re.compile(r"\w[^/\\:]*/[^/\\]+")


@cache
def identify(role: str, name: str) -> ModelUsed:
    """`name` is a Hub name, a folder or a file. It has been loaded, so this asks nothing of the Hub."""
    from summarizers.models import hub  # the Hub's client is slow to import

    if Path(name).is_file():
        return ModelUsed(role, *_on_disk(Path(name)))
    base = hub.base_of(name)
    commit = hub.commit_of(base)
    whole = (base.name, commit) if commit else _on_disk(Path(base.name))
    if (adapter := hub.adapter_folder(name)) is None:
        return ModelUsed(role, *whole)
    return ModelUsed(role, *(_on_disk(adapter) if Path(name).is_dir() else (name, adapter.name)), *whole)


def without_path(name: str) -> str:
    """Some servers call a model by the path of its file."""
    is_hub_name = _HUB_NAME.fullmatch(name) and not name.endswith((".gguf", ".bin", ".safetensors"))
    return name if is_hub_name else re.split(r"[/\\]", name.rstrip("/\\"))[-1]


def _on_disk(path: Path) -> tuple[str, str]:
    """Its last name, and a hash of its contents. A model's card is no part of it."""
    files = [path] if path.is_file() else sorted(path.glob("[!.]*"))
    digest, kind = hashlib.sha256(), "sha256"
    for file in (own for own in files if own.is_file() and own.suffix != ".md" and os.access(own, os.R_OK)):
        size = file.stat().st_size
        digest.update(f"{size}\n".encode())
        with file.open("rb") as opened:
            if size <= _WHOLE_BYTES:
                digest.update(opened.read())
                continue
            kind = "sampled"
            for number in range(_SAMPLES):
                opened.seek((size - _SAMPLE_BYTES) * number // (_SAMPLES - 1))
                digest.update(opened.read(_SAMPLE_BYTES))
    return path.resolve().name if path.name in ("", "..") else path.name, f"{kind}:{digest.hexdigest()[:16]}"
