"""Converts a model to int8 for CTranslate2, once."""

import hashlib
import os
import shutil
import zlib
from importlib.metadata import version
from pathlib import Path
from typing import Any

import huggingface_hub
from ctranslate2.converters import TransformersConverter
from filelock import FileLock
from safetensors.torch import save_file
from transformers.models.bert.modeling_bert import BertPooler

from summarizers.models.checkpoints import base_of, read_model, read_tokenizer

# The families whose int8 results the tests hold against transformers.
FAMILIES = ("bart", "bert", "roberta")
_LAYOUT = 1
_CHECKSUMS = "checksums.txt"


def cache_folder() -> Path:
    return Path(os.environ.get("MEDBRIEF_CACHE") or Path(huggingface_hub.constants.HF_HOME, "medbrief"))


def converted(name: str, auto_class: str) -> Path:
    """The converted model's folder. It appears by one rename, and is made again if it was damaged since."""
    parts = [_LAYOUT, auto_class, version("ctranslate2"), version("transformers")]
    parts += [_identity(source) for source in dict.fromkeys([base_of(name), name])]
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


def _identity(name: str) -> list[str]:
    """A folder's contents, or a Hub model's name and downloaded commit."""
    if not Path(name).is_dir():
        return [name, Path(str(huggingface_hub.try_to_load_from_cache(name, "config.json"))).parent.name]
    digests = []
    for path in sorted(Path(name).iterdir()):
        if path.is_file() and path.suffix != ".md":
            with path.open("rb") as file:
                digests.append(hashlib.file_digest(file, "sha256").hexdigest())
    return digests


class _LoadedConverter(TransformersConverter):
    def __init__(self, folder: Path, model: Any, tokenizer: Any) -> None:
        super().__init__(str(folder))
        self.model, self.tokenizer = model, tokenizer

    def load_model(self, *_: Any, **__: Any) -> Any:
        return self.model

    def load_tokenizer(self, *_: Any, **__: Any) -> Any:
        return self.tokenizer


def _convert(name: str, auto_class: str, folder: Path) -> None:
    tokenizer = read_tokenizer(name)
    model = read_model(name, auto_class, tokenizer)
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)
    if model.config.is_encoder_decoder:
        (folder / "generation_config.json").write_text(model.generation_config.to_json_string())
        model.config.normalize_before = False  # the converter reads it, and transformers 5 dropped it
    else:
        if model is not model.base_model:
            save_file(_head(model), folder / "head.safetensors")
        model = model.base_model
        model.pooler = model.pooler or BertPooler(model.config)  # unused, but the converter wants one
    _LoadedConverter(folder, model, tokenizer).convert(str(folder / "int8"), quantization="int8")


def _head(model: Any) -> dict[str, Any]:
    """CTranslate2 has no heads. Both families' classifiers are a dense layer, tanh and an output layer."""
    if hasattr(model, "qa_outputs"):
        layers = {"out": model.qa_outputs}
    elif model.config.model_type == "bert":
        layers = {"dense": model.base_model.pooler.dense, "out": model.classifier}
    else:
        layers = {"dense": model.classifier.dense, "out": model.classifier.out_proj}
    return {
        f"{name}.{part}": value
        for name, layer in layers.items()
        for part, value in layer.state_dict().items()
    }
