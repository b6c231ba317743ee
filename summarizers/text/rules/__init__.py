"""Word lists and patterns, kept as data files so that they can be reviewed without reading code."""

import tomllib
from functools import cache
from importlib.resources import files


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """Each key of `NAME.toml` as the set of its space-separated words."""
    table = tomllib.loads(files(__name__).joinpath(f"{name}.toml").read_text(encoding="utf-8"))
    return {key: frozenset(words.split()) for key, words in table.items()}
