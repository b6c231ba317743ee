"""Finds a model by its role and loads it once."""

import os
import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import torch
import transformers

from summarizers.errors import ModelError
from summarizers.results import Progress, no_progress

Model = TypeVar("Model")
WEIGHTS = Path(__file__).parent.parent / "weights"


@dataclass(frozen=True)
class Role:
    """A job for a model. The host can give it to another Hub name or folder through `variable`."""

    title: str
    variable: str
    default: str
    auto_class: str = "AutoModel"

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
    return load_with(lambda name: _load(name, role.auto_class), role, progress)


def load_with(loader: Callable[[str], Model], role: Role, progress: Progress = no_progress) -> Model:
    """Calls `loader` on the role's model name, and turns any failure into advice."""
    name = role.model_name
    progress(0, f"Loading the {role.title} (it is downloaded on first use)")
    try:
        with _LOADING:
            return loader(name)
    except Exception as error:  # the Hub, the disk and each file format raise their own kinds
        cause = str(error).strip().split("\n")[0]
        raise ModelError(
            f"The {role.title} '{name}' could not be loaded. Check the connection to huggingface.co and "
            f"try again, or set {role.variable} to a folder that holds the model. Cause: {cause}"
        ) from error


@cache
def _load(name: str, auto_class: str) -> Loaded:
    loader = _load_adapter if Path(name, "adapter_config.json").is_file() else _load_whole
    model, tokenizer = loader(name, getattr(transformers, auto_class))
    return Loaded(model.to(device()).eval(), tokenizer)


def _load_whole(name: str, auto_class: Any) -> tuple[Any, Any]:
    model, report = auto_class.from_pretrained(
        name, dtype=torch.float32, trust_remote_code=False, output_loading_info=True
    )
    # transformers fills missing weights with random ones. Only the pooler, which is unused, may lack them.
    if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
        raise ValueError(f"it has no trained weights for {missing[0]}.")
    return model, transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def _load_adapter(folder: str, auto_class: Any) -> tuple[Any, Any]:
    """A LoRA adapter, merged into the base model that it names."""
    import peft  # slow to import, and only adapters need it

    base = str(peft.PeftConfig.from_pretrained(folder).base_model_name_or_path)
    has_tokenizer = Path(folder, "tokenizer_config.json").is_file()
    tokenizer = transformers.AutoTokenizer.from_pretrained(
        folder if has_tokenizer else base, trust_remote_code=False
    )
    model = auto_class.from_pretrained(base, dtype=torch.float32, trust_remote_code=False)
    make_room_for_tokens(model, tokenizer)
    if Path(folder, "generation_config.json").is_file():
        model.generation_config = transformers.GenerationConfig.from_pretrained(folder)
    return peft.PeftModel.from_pretrained(model, folder).merge_and_unload(), tokenizer


def make_room_for_tokens(model: Any, tokenizer: Any) -> None:
    if len(tokenizer) > model.get_input_embeddings().weight.shape[0]:
        model.resize_token_embeddings(len(tokenizer))
