"""Writes a model in int8 for CTranslate2, with all that is needed to run it without transformers."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from ctranslate2.converters import TransformersConverter
from safetensors.torch import save_file
from tokenizers import Tokenizer
from transformers.models.bert.modeling_bert import BertPooler

from summarizers.models.checkpoints import read_model, read_tokenizer
from summarizers.models.hub import TARGET_TOKENS, adapter_folder
from summarizers.models.roles import POINTER, TAGGER

# BART numbers its tokens from the commonest, after the special ones.
_COMMONEST = 1000


class _LoadedConverter(TransformersConverter):
    def __init__(self, folder: Path, model: Any, tokenizer: Any) -> None:
        super().__init__(str(folder))
        self.model, self.tokenizer = model, tokenizer

    def load_model(self, *_: Any, **__: Any) -> Any:
        return self.model

    def load_tokenizer(self, *_: Any, **__: Any) -> Any:
        return self.tokenizer


def convert(name: str, auto_class: str, folder: Path) -> None:
    tokenizer = read_tokenizer(name)
    model = read_model(name, auto_class, tokenizer)
    tokenizer.save_pretrained(folder)
    model.config.save_pretrained(folder)
    if model.config.is_encoder_decoder:
        (folder / "generation_config.json").write_text(model.generation_config.to_json_string())
        model.config.normalize_before = False  # the converter reads it, and transformers 5 dropped it
    else:
        if model is not model.base_model:
            save_file(_head(model, auto_class), folder / "head.safetensors")
        model = model.base_model
        model.pooler = model.pooler or BertPooler(model.config)  # unused, but the converter wants one
    _LoadedConverter(folder, model, tokenizer).convert(str(folder / "int8"), quantization="int8")
    targets = (adapter_folder(name) or Path(name)) / TARGET_TOKENS
    if targets.is_file():
        lines = _vocabulary_map(tokenizer.backend_tokenizer, targets.read_text(encoding="utf-8").split())
        (folder / "int8" / "vmap.txt").write_bytes("".join(lines).encode())


def _vocabulary_map(tokenizer: Tokenizer, targets: list[str]) -> Iterator[str]:
    """The tokens that a writer may always use, and then those that each token of its input allows.

    Scoring all 50,000 at every step is nearly half of the work, and our writers mostly copy.
    """
    tokens = sorted(tokenizer.get_vocab(), key=tokenizer.get_vocab().__getitem__)
    yield f"\t{' '.join(dict.fromkeys([*tokens[:_COMMONEST], *targets]))}\n"
    for number, token in enumerate(tokens):
        # A copied word is spelled with other tokens when it moves to a line's start, or changes its case.
        word = tokenizer.decode([number]).strip()
        forms = [space + own for space in ("", " ") for own in (word, word.lower(), word.capitalize())]
        spelled = (
            tokenizer.encode(form, add_special_tokens=False).tokens for form in forms if word.isalpha()
        )
        yield f"{token}\t{' '.join(dict.fromkeys([token, *chain.from_iterable(spelled)]))}\n"


def _head(model: Any, auto_class: str) -> dict[str, Any]:
    """CTranslate2 has no heads. Both families' classifiers are a dense layer, tanh and an output layer."""
    if auto_class == POINTER:
        layers = {"out": model.qa_outputs}
    elif auto_class == TAGGER:
        layers = {"out": model.classifier}
    elif model.config.model_type == "bert":
        layers = {"dense": model.base_model.pooler.dense, "out": model.classifier}
    else:
        layers = {"dense": model.classifier.dense, "out": model.classifier.out_proj}
    return {
        f"{name}.{part}": value
        for name, layer in layers.items()
        for part, value in layer.state_dict().items()
    }
