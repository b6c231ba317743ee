"""A training run's settings, read from a small TOML file."""

import inspect
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from summarizers.errors import InputError

Settings = TypeVar("Settings")
RECIPES = Path(__file__).parent.parent / "recipes"
OPTIMIZERS = {"adam": "adamw_torch", "adafactor": "adafactor"}


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """docs/training.md explains each field."""

    model: str
    data: str
    kind: str = "generator"
    examples: str = "all"
    max_examples: int = 0
    layout: str = "plain"
    oversample: int = 2
    most_per_opening: int = 0
    written_pairs: int = 0
    back_translation: Sequence[dict[str, str]] = ()
    lora_rank: int = 16
    epochs: float = 3
    learning_rate: float = 5e-4
    batch_size: int = 16
    optimizer: str = "adam"
    patience: int = 2
    seed: int = 13
    max_input_tokens: int = 512
    max_output_tokens: int = 96
    freeze_embeddings: bool = False
    freeze_encoder: bool = False
    freeze_layers: int = 0
    pgd_steps: int = 0
    pgd_radius: float = 0.5
    added_tokens: Sequence[str] = ()
    model_config: dict[str, Any] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.kind not in ("generator", "classifier", "pointer", "tagger"):
            raise InputError(
                "A recipe's kind is 'generator', 'classifier', 'pointer', 'tagger', "
                "'hscm', 'stack' or 'ranker'."
            )
        if self.kind == "tagger" and self.pgd_steps:
            raise InputError("A tagger can't be trained with pgd_steps.")
        if self.optimizer not in OPTIMIZERS:
            raise InputError(f"A recipe's optimizer is one of: {', '.join(OPTIMIZERS)}.")


def read_settings(name: str, overrides: Sequence[str] = ()) -> dict[str, Any]:
    """A shipped recipe by name, or any by path. Each override is one more line of TOML: `epochs=1`."""
    path = Path(name) if name.endswith(".toml") else RECIPES / f"{name}.toml"
    if not path.is_file():
        shipped = ", ".join(sorted(recipe.stem for recipe in RECIPES.glob("*.toml")))
        raise InputError(f"There is no recipe '{name}'. Give a .toml file or one of: {shipped}.")
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) | tomllib.loads("\n".join(overrides))
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"The recipe or a --set value isn't valid TOML: {error}") from error
    return settings


def from_settings(kind: type[Settings], settings: dict[str, Any]) -> Settings:
    known = inspect.signature(kind).parameters
    if unknown := settings.keys() - known.keys():
        raise InputError(f"Unknown recipe setting: {', '.join(sorted(unknown))}.")
    if missing := {name for name, value in known.items() if value.default is value.empty} - settings.keys():
        raise InputError(f"The recipe lacks: {', '.join(sorted(missing))}.")
    return kind(**settings)
