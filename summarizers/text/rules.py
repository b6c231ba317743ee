"""Word lists and patterns, kept as data files so that they can be reviewed without reading code."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any


def read_rules(package: str | None, name: str) -> dict[str, Any]:
    """`NAME.toml`, which lies in `package`, beside the code that reads it."""
    return tomllib.loads(files(str(package)).joinpath(f"{name}.toml").read_text(encoding="utf-8"))


@cache
def word_lists(package: str | None, name: str) -> dict[str, frozenset[str]]:
    """Each key of `NAME.toml` as the set of its space-separated words."""
    return {key: frozenset(words.split()) for key, words in read_rules(package, name).items()}


@cache
def patterns(package: str | None, name: str) -> dict[str, re.Pattern[str]]:
    """Each key of `NAME.toml` as one pattern that matches any of its lines, in any letter case.

    A line matches whole words only. A space in it stands for any white space, and `{key}` for an earlier key.
    """
    sources: dict[str, str] = {}
    for key, lines in read_rules(package, name).items():
        source = "|".join(line.strip() for line in lines.strip().splitlines())
        source = source.replace(" ?", r"\s*+").replace(" ", r"\s++")
        sources[key] = re.sub(r"\{([a-z_]+)\}", lambda earlier: f"(?:{sources[earlier[1]]})", source)
    edge = r"(?:(?<!\w)|(?!\w))"
    return {key: re.compile(f"{edge}(?:{source}){edge}", re.IGNORECASE) for key, source in sources.items()}


def blank(pattern: re.Pattern[str], text: str) -> str:
    """`text` with each match turned to spaces, so that offsets hold."""
    return pattern.sub(lambda match: " " * len(match[0]), text)
