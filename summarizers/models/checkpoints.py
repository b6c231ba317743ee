"""Reads a transformers model or a LoRA adapter, from a folder or the Hub."""

import json
import logging
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import huggingface_hub
import torch
import transformers
from safetensors.torch import load_file

# With telemetry on, the Hub's client calls home even to read a file that is on the disk.
huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY = True
# That report calls a head untrained before the adapter brings it. `read_model` checks for itself.
logging.getLogger("transformers.modeling_utils").addFilter(lambda log: "LOAD REPORT" not in log.getMessage())


def base_of(name: str) -> str:
    """The model that an adapter was trained on. A whole model is its own base."""
    adapter = Path(name, "adapter_config.json")
    return json.loads(adapter.read_bytes())["base_model_name_or_path"] if adapter.is_file() else name


def pretrained(auto_class: Any, name: str, **options: Any) -> Any:
    """From the disk if it is there, so that a later start never waits on the Hub. Remote code stays off."""
    try:
        return auto_class.from_pretrained(name, local_files_only=True, trust_remote_code=False, **options)
    except (OSError, ValueError):  # a tokenizer without its files raises the second
        return auto_class.from_pretrained(name, trust_remote_code=False, **options)


def read_config(name: str) -> Any:
    return pretrained(transformers.AutoConfig, base_of(name))


def read_tokenizer(name: str) -> Any:
    source = name if Path(name, "tokenizer_config.json").is_file() else base_of(name)
    tokenizer = pretrained(transformers.AutoTokenizer, source)
    # Without their files, BERT's and BART's tokenizers know no word, and raise nothing.
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
    if len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise ValueError("it has no tokenizer files.")
    return tokenizer


def read_model(name: str, auto_class: str, tokenizer: Any, **options: Any) -> Any:
    """An adapter is merged into its base, unless that is quantized: rounding would erase it."""
    base = base_of(name)
    if base != name or "quantization_config" in options:
        import_bitsandbytes()
    if base != name:
        options |= _head_size(name)
    model, report = pretrained(
        getattr(transformers, auto_class),
        base,
        output_loading_info=True,
        adapter_kwargs={"local_files_only": True},  # or it asks the Hub whether the base is an adapter
        **{"dtype": torch.float32} | options,
    )
    if base == name:
        # transformers fills missing weights with random ones. Only the unused pooler may lack them.
        if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
            raise ValueError(f"it has no trained weights for {missing[0]}.")
        return model.eval()

    import peft  # slow to import, and only adapters need it

    make_room_for_tokens(model, tokenizer)
    if Path(name, "generation_config.json").is_file():
        model.generation_config = transformers.GenerationConfig.from_pretrained(name)
    adapted = peft.PeftModel.from_pretrained(model, name, torch_device="cpu").eval()
    return adapted if "quantization_config" in options else adapted.merge_and_unload()


@cache
def import_bitsandbytes() -> None:
    """Before peft or transformers can: on some CPUs, importing it fetches and runs a kernel from the Hub."""
    if find_spec("bitsandbytes") and find_spec("kernels"):
        with patch("kernels.get_kernel", return_value=SimpleNamespace(gemm_4bit_forward=None)):
            import bitsandbytes  # noqa: F401


def _head_size(adapter: str) -> dict[str, int]:
    """An adapter's config doesn't say how many labels its classifier has."""
    weights = load_file(Path(adapter, "adapter_model.safetensors"))
    last_layers = ("classifier.bias", "classifier.out_proj.bias")
    sizes = [len(bias) for key, bias in weights.items() if key.endswith(last_layers)]
    return {"num_labels": sizes[0]} if sizes else {}


def make_room_for_tokens(model: Any, tokenizer: Any) -> None:
    if len(tokenizer) > model.get_input_embeddings().weight.shape[0]:
        model.resize_token_embeddings(len(tokenizer))
