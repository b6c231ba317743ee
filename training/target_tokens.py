"""Lists the tokens of a writer's training targets. In int8, a writer with that list scores few others."""

from collections.abc import Sequence
from pathlib import Path

from summarizers.errors import InputError
from summarizers.models.checkpoints import read_tokenizer
from summarizers.models.hub import TARGET_TOKENS
from training.kit.train import Example


def write_target_tokens(examples: Sequence[Example], folder: Path) -> Path:
    if not (folder / "generation_config.json").is_file():
        raise InputError(f"{folder} holds no trained writer.")
    tokenizer = read_tokenizer(str(folder))
    tokens = sorted({token for example in examples for token in tokenizer.tokenize(example.target)})
    (folder / TARGET_TOKENS).write_text(" ".join(tokens), encoding="utf-8")
    return folder / TARGET_TOKENS
