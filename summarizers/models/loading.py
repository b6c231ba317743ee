"""Finds a model by its role, picks its engine, and loads it once."""

import os
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import torch

from summarizers.errors import ModelError
from summarizers.models import hardware
from summarizers.models.checkpoints import read_config
from summarizers.models.conversion import FAMILIES, converted
from summarizers.models.engines import Encoder, Writer
from summarizers.models.int8_engine import Int8Encoder, Int8Writer
from summarizers.models.torch_engine import TorchEncoder, TorchWriter
from summarizers.results import Progress, no_progress

Model = TypeVar("Model")
WEIGHTS = Path(__file__).parent.parent / "weights"
CLASSIFIER = "AutoModelForSequenceClassification"
POINTER = "AutoModelForQuestionAnswering"


@dataclass(frozen=True)
class Role:
    """A job for a model. The host can give it to another Hub name or folder through `variable`.

    An encoder is read with `auto_class`. A chat model that writes is told the `instruction`.
    """

    title: str
    variable: str
    default: str
    auto_class: str = "AutoModel"
    instruction: str = ""

    @property
    def model_name(self) -> str:
        return os.environ.get(self.variable) or self.default


SCORER = Role("relevance model", "MEDBRIEF_SCORER", "cross-encoder/ms-marco-MiniLM-L6-v2", CLASSIFIER)
EMBEDDER = Role("embedding model", "MEDBRIEF_EMBEDDER", "sentence-transformers/all-MiniLM-L6-v2")

_LOADED: dict[Hashable, Any] = {}
# transformers changes torch's global state while it loads.
_LOADING = threading.Lock()


def load_encoder(role: Role, progress: Progress = no_progress) -> Encoder:
    return load_with(_encoder, role, progress, role.auto_class)


def load_writer(role: Role, progress: Progress = no_progress) -> Writer:
    return load_with(_writer, role, progress)


def load_with(
    loader: Callable[..., Model], role: Role, progress: Progress = no_progress, *extra: str
) -> Model:
    """Calls `loader` once on the role's model name and `extra`, and turns any failure into advice."""
    name = role.model_name
    key = (loader, name, hardware.precision(), hardware.device(), *extra)
    if key not in _LOADED:
        progress(0, f"Loading the {role.title} (it is downloaded on first use)")
        with _LOADING:
            try:
                if key not in _LOADED:
                    with hardware.memory_explained():
                        _LOADED[key] = loader(name, *extra)
            except ModelError:
                raise
            except Exception as error:  # the Hub, the disk and each file format raise their own kinds
                cause = str(error).strip().split("\n")[0]
                raise ModelError(
                    f"The {role.title} '{name}' could not be loaded. Check the connection to huggingface.co "
                    f"and try again, or set {role.variable} to a folder that holds the model. Cause: {cause}"
                ) from error
    return _LOADED[key]


def _runs_in_int8(name: str, place: torch.device) -> bool:
    return place.type == "cpu" and hardware.precision() == "auto" and read_config(name).model_type in FAMILIES


def _encoder(name: str, auto_class: str) -> Encoder:
    if _runs_in_int8(name, hardware.encoder_device()) and not read_config(name).is_encoder_decoder:
        return Int8Encoder(converted(name, auto_class))
    return TorchEncoder(name, auto_class)


def _writer(name: str) -> Writer:
    if _runs_in_int8(name, hardware.device()) and read_config(name).is_encoder_decoder:
        return Int8Writer(converted(name, "AutoModelForSeq2SeqLM"))
    return TorchWriter(name)
