"""Chooses the device and the precision."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

import torch

from summarizers.errors import ModelError

PRECISIONS = ("auto", "float32", "8bit", "4bit")


def _setting(variable: str, choices: tuple[str, ...]) -> str:
    value = os.environ.get(variable) or choices[0]
    if value not in choices:
        raise ModelError(f"{variable} must be one of: {', '.join(choices)}.")
    return value


def precision() -> str:
    return _setting("MEDBRIEF_PRECISION", PRECISIONS)


def device() -> torch.device:
    chosen = _setting("MEDBRIEF_DEVICE", ("auto", "cpu", "cuda", "mps"))
    if chosen != "auto":
        return torch.device(chosen)
    if torch.cuda.is_available():
        return torch.device("cuda")
    return torch.device("mps" if torch.backends.mps.is_available() else "cpu")


def on_zero_gpu() -> bool:
    return os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "t", "true")


def encoder_device() -> torch.device:
    """On ZeroGPU, an encoder is done on the CPU before a GPU could be borrowed."""
    return torch.device("cpu") if on_zero_gpu() else device()


def has_fast_bfloat16() -> bool:
    if device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device().type == "cpu" and torch.cpu._is_avx512_bf16_supported()


def writing_workers() -> int:
    """On AMD, CTranslate2 uses oneDNN, where two threads do better on a text each than on one together."""
    is_amd = "AMD" in torch.cpu.get_capabilities().get("cpu_name", "")
    return min(2, torch.get_num_threads()) if is_amd else 1


def dtype(place: torch.device) -> torch.dtype:
    if place.type != "cuda" or precision() == "float32":
        return torch.float32
    # ZeroGPU has no card to ask at start-up, and all its cards have bfloat16.
    return torch.bfloat16 if on_zero_gpu() or has_fast_bfloat16() else torch.float16


@contextmanager
def memory_explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # MPS raises a plain RuntimeError.
        if not isinstance(error, torch.OutOfMemoryError) and "out of memory" not in str(error):
            raise
        torch.cuda.empty_cache()
        raise ModelError(
            "The GPU ran out of memory. Try a shorter text, or restart with MEDBRIEF_PRECISION=4bit "
            "or MEDBRIEF_DEVICE=cpu."
        ) from None
