"""What every run of the Trainer shares: its folder, its hardware, and how it saves and resumes."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

from transformers import Trainer, TrainingArguments
from transformers.trainer_utils import get_last_checkpoint

from summarizers.errors import InputError
from summarizers.models.hardware import device

LOGGING_STEPS = 20


def claim(folder: Path, recipe: Any) -> None:
    """Resuming another recipe's checkpoint would give weights that match neither."""
    record, settings = folder / "recipe.json", json.dumps(asdict(recipe), indent=1)
    folder.mkdir(parents=True, exist_ok=True)
    if get_last_checkpoint(str(folder)) and not (record.exists() and record.read_text() == settings):
        raise other_settings(folder)
    record.write_text(settings)


def other_settings(folder: Path) -> InputError:
    return InputError(f"{folder} holds a run with other settings. Choose another --output.")


def run_arguments(recipe: Any, folder: Path, **own: Any) -> TrainingArguments:
    """`recipe` is of any kind that has a seed, epochs, a learning rate and a batch size."""
    on_cpu = device() == "cpu"
    return TrainingArguments(
        output_dir=str(folder),
        seed=recipe.seed,
        num_train_epochs=recipe.epochs,
        learning_rate=recipe.learning_rate,
        per_device_train_batch_size=recipe.batch_size,
        use_cpu=on_cpu,
        dataloader_pin_memory=not on_cpu,
        save_strategy="epoch",
        save_total_limit=2,
        logging_steps=LOGGING_STEPS,
        report_to="none",
        **own,
    )


def resume(trainer: Trainer) -> None:
    """Trains from the folder's last checkpoint, or from the start if it has none."""
    trainer.train(resume_from_checkpoint=get_last_checkpoint(trainer.args.output_dir))
