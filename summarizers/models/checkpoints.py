"""Reads a transformers model or a LoRA adapter, from a folder or the Hub."""

import logging
import sys
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import load_file

from summarizers.models.hub import ADAPTER_WEIGHTS, BaseWeights, adapter_folder, base_of

# That report calls a head untrained before the adapter brings it. `read_model` checks for itself.
logging.getLogger("transformers.modeling_utils").addFilter(lambda log: "LOAD REPORT" not in log.getMessage())
# That advice is to install the kernel that `import_bitsandbytes` keeps out.
logging.getLogger("bitsandbytes.backends.cpu.ops").addFilter(lambda log: "kernels" not in log.getMessage())


def pretrained(auto_class: Any, base: BaseWeights, **options: Any) -> Any:
    """From the disk if it is there, so that a later start never waits on the Hub. Remote code stays off."""
    options |= {"revision": base.revision, "trust_remote_code": False}
    try:
        return auto_class.from_pretrained(base.name, **{"local_files_only": True} | options)
    except (OSError, ValueError):  # a tokenizer without its files raises the second
        return auto_class.from_pretrained(base.name, **options)


def read_config(name: str) -> Any:
    return pretrained(transformers.AutoConfig, base_of(name))


def read_tokenizer(name: str) -> Any:
    adapter, source = adapter_folder(name), base_of(name)
    if adapter and (adapter / "tokenizer_config.json").is_file():
        source = BaseWeights(str(adapter), None)
    for on_disk in (True, False):
        tokenizer = pretrained(transformers.AutoTokenizer, source, local_files_only=on_disk)
        # Without their files, BERT's and BART's tokenizers know no word, and raise nothing.
        if len(tokenizer) > len(tokenizer.all_special_ids) + 1:
            return tokenizer
    raise ValueError("it has no tokenizer files.")


def read_model(name: str, auto_class: str, tokenizer: Any, **options: Any) -> Any:
    """An adapter is merged into its base, unless that is quantized: rounding would erase it."""
    adapter = adapter_folder(name)
    if adapter or "quantization_config" in options:
        import_bitsandbytes()
    if adapter:
        options |= _head_size(adapter)
    model, report = pretrained(
        getattr(transformers, auto_class),
        base_of(name),
        output_loading_info=True,
        adapter_kwargs={"local_files_only": True},  # or it asks the Hub whether the base is an adapter
        **{"dtype": torch.float32} | options,
    )
    if not adapter:
        # transformers fills missing weights with random ones. Only the unused pooler may lack them.
        if missing := sorted(key for key in report["missing_keys"] if not key.startswith("pooler.")):
            raise ValueError(f"it has no trained weights for {missing[0]}.")
        return model.eval()

    import peft  # slow to import, and only adapters need it

    make_room_for_tokens(model, tokenizer)
    if (adapter / "generation_config.json").is_file():
        model.generation_config = transformers.GenerationConfig.from_pretrained(adapter)
    adapted = peft.PeftModel.from_pretrained(model, str(adapter), torch_device="cpu").eval()
    return adapted if "quantization_config" in options else adapted.merge_and_unload()


@cache
def import_bitsandbytes() -> None:
    """Before peft or transformers can: on some CPUs, importing it fetches and runs a kernel from the Hub.

    It has no switch for that, but does without the kernel if `kernels` can't be imported.
    """
    if not find_spec("bitsandbytes"):
        return
    modules: dict[str, Any] = sys.modules
    kernels, modules["kernels"] = modules.get("kernels"), None  # Python's way to refuse an import
    try:
        import bitsandbytes  # noqa: F401
    finally:
        del modules["kernels"]
        if kernels:
            modules["kernels"] = kernels


def _head_size(adapter: Path) -> dict[str, int]:
    """An adapter's config doesn't say how many labels its classifier has."""
    weights = load_file(adapter / ADAPTER_WEIGHTS)
    last_layers = ("classifier.bias", "classifier.out_proj.bias")
    sizes = [len(bias) for key, bias in weights.items() if key.endswith(last_layers)]
    return {"num_labels": sizes[0]} if sizes else {}


def make_room_for_tokens(model: Any, tokenizer: Any) -> None:
    if len(tokenizer) > model.get_input_embeddings().weight.shape[0]:
        model.resize_token_embeddings(len(tokenizer))
