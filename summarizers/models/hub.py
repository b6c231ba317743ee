"""Finds a model's files, in a folder or on the Hub, without importing a framework."""

import json
from pathlib import Path
from typing import Any, NamedTuple

import huggingface_hub.constants

# With telemetry on, the Hub's client calls home even to read a file that is on the disk.
huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True

# An adapter fits only the weights that it was trained on, and a threshold only those that it was set on.
PINNED = {
    "facebook/bart-base": "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "cross-encoder/ms-marco-MiniLM-L6-v2": "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "cross-encoder/nli-MiniLM2-L6-H768": "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "intfloat/e5-small-v2": "ffb93f3bd4047442299a41ebb6fa998a38507c52",
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
TARGET_TOKENS = "target_tokens.txt"
ADAPTER_WEIGHTS = "adapter_model.safetensors"
_ADAPTER_CONFIG = "adapter_config.json"
_ADAPTER_EXTRAS = ("generation_config.json", "tokenizer_config.json", "tokenizer.json", TARGET_TOKENS)


class BaseWeights(NamedTuple):
    """A whole model: a folder, or a Hub name. With no `revision`, that is its main branch."""

    name: str
    revision: str | None


def base_of(name: str) -> BaseWeights:
    """The model that an adapter was trained on. A whole model is its own base."""
    revision = None
    if folder := adapter_folder(name):
        config = read_json(folder / _ADAPTER_CONFIG)
        name, revision = config["base_model_name_or_path"], config.get("revision")
    return BaseWeights(name, revision or PINNED.get(name))


def adapter_folder(name: str) -> Path | None:
    """Where an adapter's files are, fetched first if it is on the Hub. A whole model has no such folder."""
    if Path(name).is_dir():
        return Path(name) if Path(name, _ADAPTER_CONFIG).is_file() else None
    if name in PINNED:
        return None
    if weights := _downloaded(name, ADAPTER_WEIGHTS):
        return weights.parent
    if _downloaded(name, "config.json") or not (config := _fetched(name, _ADAPTER_CONFIG)):
        return None
    # The weights come last, so a folder that has them is whole.
    for file in _ADAPTER_EXTRAS:
        _fetched(name, file, config.parent.name)
    if not _fetched(name, ADAPTER_WEIGHTS, config.parent.name):
        raise ValueError(f"it has no {ADAPTER_WEIGHTS}.")
    return config.parent


def config_file(base: BaseWeights) -> Path:
    """From the disk if it is there, so that a later start never waits on the Hub."""
    name, revision = base
    if Path(name).is_dir():
        return Path(name, "config.json")
    if found := _downloaded(name, "config.json", revision) or _fetched(name, "config.json", revision):
        return found
    raise ValueError(f"{name} has no config.json.")


def commit_of(base: BaseWeights) -> str | None:
    """A folder has none."""
    return None if Path(base.name).is_dir() else config_file(base).parent.name


def read_json(path: Path) -> Any:
    return json.loads(path.read_bytes())


def _downloaded(name: str, file: str, revision: str | None = None) -> Path | None:
    found = huggingface_hub.try_to_load_from_cache(name, file, revision=revision)
    return Path(found) if isinstance(found, str) else None


def _fetched(name: str, file: str, revision: str | None = None) -> Path | None:
    """None if the model has no such file. The file's folder is named after the commit."""
    from huggingface_hub.errors import HfHubHTTPError

    try:
        return Path(huggingface_hub.hf_hub_download(name, file, revision=revision))
    except HfHubHTTPError as error:
        if error.response.status_code != 404:
            raise
        return None
