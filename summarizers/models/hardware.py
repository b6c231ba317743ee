"""Chooses the device and the precision. torch takes seconds to import, so it is asked only about a GPU."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from summarizers.errors import ModelError, say

PRECISIONS = ("auto", "float32", "8bit", "4bit")


def _setting(variable: str, choices: tuple[str, ...]) -> str:
    value = os.environ.get(variable) or choices[0]
    if value not in choices:
        raise ModelError(f"{variable} must be one of: {', '.join(choices)}.")
    return value


def precision() -> str:
    return _setting("MEDBRIEF_PRECISION", PRECISIONS)


def chosen_device() -> str:
    return _setting("MEDBRIEF_DEVICE", ("auto", "cpu", "cuda", "mps"))


def device() -> str:
    if (chosen := chosen_device()) != "auto":
        return chosen
    return "cuda" if on_zero_gpu() else _best_device()


@cache
def _best_device() -> str:
    if not _has_gpu_driver():
        return "cpu"
    import torch

    if torch.cuda.is_available():
        try:
            torch.ones(1, device="cuda").add(1).item()  # torch also lists a card that it has no kernels for
            return "cuda"
        except RuntimeError:
            say("This build of torch can't run on the GPU, so the CPU is used.")
    return "mps" if torch.backends.mps.is_available() else "cpu"


def _has_gpu_driver() -> bool:
    """Apple's, NVIDIA's, or AMD's, which torch also calls cuda."""
    with suppress(OSError):
        ctypes.CDLL("nvcuda.dll" if sys.platform == "win32" else "libcuda.so.1")
        return True
    return sys.platform == "darwin" or Path("/dev/kfd").exists()


def on_zero_gpu() -> bool:
    return os.environ.get("SPACES_ZERO_GPU", "").lower() in ("1", "t", "true")


def encoder_device() -> str:
    """On ZeroGPU, an encoder is done on the CPU before a GPU could be borrowed."""
    return "cpu" if on_zero_gpu() else device()


def has_fast_bfloat16() -> bool:
    import torch

    if device() == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    return device() == "cpu" and torch.cpu._is_avx512_bf16_supported()


def threads() -> int:
    """As many as torch would take: OMP_NUM_THREADS, or one for each core that this process may use."""
    import psutil

    if (asked := os.environ.get("OMP_NUM_THREADS", "")).isdecimal() and int(asked):
        return int(asked)
    cores = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    return min(cores, len(os.sched_getaffinity(0))) if hasattr(os, "sched_getaffinity") else cores


def dtype(place: str) -> str:
    if place != "cuda" or precision() == "float32":
        return "float32"
    # ZeroGPU has no card to ask at start-up, and all its cards have bfloat16.
    return "bfloat16" if on_zero_gpu() or has_fast_bfloat16() else "float16"


@contextmanager
def memory_explained() -> Iterator[None]:
    try:
        yield
    except RuntimeError as error:
        # By its words, since MPS raises a plain RuntimeError.
        if "out of memory" not in str(error):
            raise
        import torch

        torch.cuda.empty_cache()
        raise ModelError(
            "The GPU ran out of memory. Try a shorter text, or restart with MEDBRIEF_PRECISION=4bit "
            "or MEDBRIEF_DEVICE=cpu."
        ) from None
