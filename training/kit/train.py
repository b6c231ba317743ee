"""Runs a recipe: model, data, train, save."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import transformers
from safetensors.torch import load_file, save_file

from summarizers.errors import InputError
from summarizers.models.hardware import has_fast_bfloat16
from training.kit.adversarial import AdversarialTrainer
from training.kit.model import build_model
from training.kit.recipe import OPTIMIZERS, Recipe
from training.kit.runs import claim, resume, run_arguments
from training.kit.stretches import LabelledStretch, stretch_collator, stretch_loss, stretch_rows


@dataclass(frozen=True)
class Example:
    """A generator learns `target`, a classifier `label`, a pointer a `span` and a tagger `stretches`.

    A cross-encoder reads `second` after `source`.
    """

    source: str
    target: str
    label: int | list[float]
    second: str | None = None
    span: tuple[int, int] = (0, 1)
    stretches: Sequence[LabelledStretch] = ()


def train(recipe: Recipe, examples: Sequence[Example], held_out: Sequence[Example], folder: Path) -> Path:
    """Trains in `folder`, from its last checkpoint if it has one. Returns the folder of the best weights."""
    if not (examples and held_out):
        raise InputError("The data has too few cases: training needs some to learn from and some to stop by.")
    claim(folder, recipe)
    transformers.set_seed(recipe.seed)
    model, tokenizer = build_model(recipe)
    if 0 < recipe.max_examples < len(examples):
        examples = random.Random(recipe.seed).sample(examples, recipe.max_examples)

    arguments = run_arguments(
        recipe,
        folder,
        warmup_steps=0.06,
        optim=OPTIMIZERS[recipe.optimizer],
        per_device_eval_batch_size=recipe.batch_size,
        train_sampling_strategy="group_by_length",
        bf16=has_fast_bfloat16(),
        eval_strategy="epoch",
        load_best_model_at_end=bool(recipe.patience),
        prediction_loss_only=True,
    )
    one_logit = model.config.num_labels == 1
    collators: dict[str, Any] = {"generator": transformers.DataCollatorForSeq2Seq, "tagger": stretch_collator}
    trainer = AdversarialTrainer(
        model=model,
        args=arguments,
        train_dataset=encode(recipe, tokenizer, examples, one_logit=one_logit),
        eval_dataset=encode(recipe, tokenizer, held_out, one_logit=one_logit),
        data_collator=collators.get(recipe.kind, transformers.DataCollatorWithPadding)(tokenizer),
        compute_loss_func=stretch_loss if recipe.kind == "tagger" else None,
        callbacks=[transformers.EarlyStoppingCallback(recipe.patience)] if recipe.patience else [],
    )
    trainer.pgd_steps, trainer.pgd_radius = recipe.pgd_steps, recipe.pgd_radius
    resume(trainer)
    return _save(recipe, model, tokenizer, folder / "best")


def encode(recipe: Recipe, tokenizer: Any, examples: Sequence[Example], *, one_logit: bool = False) -> Any:
    rows = []
    for example in examples:
        encoded = tokenizer(
            example.source, example.second, truncation=True, max_length=recipe.max_input_tokens
        )
        row = dict(encoded)
        if recipe.kind == "generator":
            target = tokenizer(
                text_target=example.target, truncation=True, max_length=recipe.max_output_tokens
            )
            rows.append(row | {"labels": target["input_ids"]})
        elif recipe.kind == "tagger":
            size = recipe.model_config["num_labels"]
            rows.append(row | {"labels": stretch_rows(encoded, example.stretches, size)})
        elif recipe.kind == "pointer":
            first, last = encoded.char_to_token(example.span[0]), encoded.char_to_token(example.span[1] - 1)
            if last is not None:
                rows.append(row | {"start_positions": first, "end_positions": last})
        else:
            rows.append(row | {"labels": [float(example.label == 1)] if one_logit else example.label})
    return rows


def _save(recipe: Recipe, model: Any, tokenizer: Any, folder: Path) -> Path:
    if recipe.lora_rank:
        model.save_pretrained(folder, save_embedding_layers=False)
        (folder / "README.md").unlink(missing_ok=True)  # peft's blank template
        adapter = folder / "adapter_model.safetensors"
        save_file({name: weight.half() for name, weight in load_file(adapter).items()}, adapter)
        if recipe.kind == "generator":
            model.generation_config.save_pretrained(folder)
    else:
        model.save_pretrained(folder)
    if recipe.added_tokens or not recipe.lora_rank:
        tokenizer.save_pretrained(folder)
    return folder
