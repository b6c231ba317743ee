"""Runs a recipe: model, data, train, save."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import transformers
from safetensors.torch import load_file, save_file
from transformers.trainer_utils import get_last_checkpoint

from summarizers.errors import InputError
from summarizers.models.hardware import device, has_fast_bfloat16
from training.kit.adversarial import AdversarialTrainer
from training.kit.model import build_model
from training.kit.recipe import OPTIMIZERS, Recipe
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
    _claim(folder, recipe)
    transformers.set_seed(recipe.seed)
    model, tokenizer = build_model(recipe)
    if 0 < recipe.max_examples < len(examples):
        examples = random.Random(recipe.seed).sample(examples, recipe.max_examples)

    on_cpu = device() == "cpu"
    arguments = transformers.TrainingArguments(
        output_dir=str(folder),
        seed=recipe.seed,
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        warmup_steps=0.06,
        optim=OPTIMIZERS[recipe.optimizer],
        per_device_train_batch_size=recipe.batch_size,
        per_device_eval_batch_size=recipe.batch_size,
        train_sampling_strategy="group_by_length",
        use_cpu=on_cpu,
        bf16=has_fast_bfloat16(),
        dataloader_pin_memory=not on_cpu,
        eval_strategy="epoch",
        save_strategy="epoch",
        save_total_limit=2,
        load_best_model_at_end=bool(recipe.patience),
        prediction_loss_only=True,
        logging_steps=20,
        report_to="none",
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
    trainer.train(resume_from_checkpoint=get_last_checkpoint(str(folder)))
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


def _claim(folder: Path, recipe: Recipe) -> None:
    """Resuming another recipe's checkpoint would give weights that match neither."""
    record, settings = folder / "recipe.json", json.dumps(asdict(recipe), indent=1)
    folder.mkdir(parents=True, exist_ok=True)
    if get_last_checkpoint(str(folder)) and not (record.exists() and record.read_text() == settings):
        raise InputError(f"{folder} holds a run with other settings. Choose another --output.")
    record.write_text(settings)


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
