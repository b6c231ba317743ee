"""Finds a model by its role and loads it once."""

import os
import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import torch
import transformers

from summarizers.errors import ModelError
from summarizers.results import Progress, no_progress


@dataclass(frozen=True)
class Role:
    """A job for a model. The host can give it to another Hub name or folder through `variable`."""

    title: str
    variable: str
    default: str
    auto_class: str

    @property
    def model_name(self) -> str:
        return os.environ.get(self.variable) or self.default


SCORER = Role(
    "relevance model",
    "MEDBRIEF_SCORER",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "AutoModelForSequenceClassification",
)
EMBEDDER = Role("embedding model", "MEDBRIEF_EMBEDDER", "sentence-transformers/all-MiniLM-L6-v2", "AutoModel")


@dataclass(frozen=True)
class Loaded:
    """Hold `lock` to use it: a fast tokenizer can't serve two threads at once."""

    model: Any
    tokenizer: Any
    lock: threading.Lock = field(default_factory=threading.Lock)

    @property
    def window(self) -> int:
        """The most tokens that the model reads at once."""
        # RoBERTa reserves two positions.
        positions = getattr(self.model.config, "max_position_embeddings", 514) - 2
        return min(self.tokenizer.model_max_length, positions)


_LOADING = threading.Lock()


def device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_fast_bfloat16() -> bool:
    if device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.cpu._is_avx512_bf16_supported()


def load(role: Role, progress: Progress = no_progress) -> Loaded:
    name = role.model_name
    progress(0, f"Loading the {role.title} (it is downloaded on first use)")
    try:
        with _LOADING:
            return _load(name, role.auto_class)
    except Exception as error:  # the Hub, the disk and each file format raise their own kinds
        cause = str(error).strip().split("\n")[0]
        raise ModelError(
            f"The {role.title} '{name}' could not be loaded. Check the connection to huggingface.co and "
            f"try again, or set {role.variable} to a folder that holds the model. Cause: {cause}"
        ) from error


@cache
def _load(name: str, auto_class: str) -> Loaded:
    model, report = getattr(transformers, auto_class).from_pretrained(
        name, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
    )
    # transformers fills missing weights with random ones. Only the pooler, which is unused, may lack them.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise ValueError(f"it has no trained weights for {missing[0]}.")
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
    return Loaded(model.to(device()).eval(), tokenizer)
