"""Reads policies.toml."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from summarizers.text.rules import read_rules
from summarizers.text.words import stem


@dataclass(frozen=True)
class Policy:
    """`least` has the kinds of difference that matter. `free` are the stems that a statement may add."""

    least: Mapping[str, float]
    models: bool = False
    free: frozenset[str] = frozenset()


@cache
def policy(name: str) -> Policy:
    least = read_rules(__package__, "policies")[name]
    models, free = least.pop("models", False), least.pop("free", "")
    return Policy(least, models, frozenset(map(stem, free.split())))
