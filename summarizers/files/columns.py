"""Decides which column holds each field."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from importlib.resources import files

from summarizers.errors import InputError

_MOST_NAMED = 30
# The fields that may have several columns.
SEVERAL = ("answers", "predictions")
# The least score of a row that names a required field and one more.
NAMES_TWO_FIELDS = 3


def plain(name: str) -> str:
    """Without case, punctuation, or the mark that a repeated name was given."""
    return "".join(filter(str.isalnum, re.sub(r" \(column \d+\)$", "", name).lower()))


def called(wanted: str, names: Sequence[str]) -> list[str]:
    """The name as the user gave it, or else each that differs from it only in case or punctuation."""
    return [wanted] if wanted in names else [name for name in names if plain(name) == plain(wanted)]


_ALIASES = {
    field: list(map(plain, names))
    for field, names in tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8")).items()
}


class ColumnError(InputError):
    """The user must say which of `columns` holds `field`."""

    def __init__(self, field: str, columns: Sequence[str], problem: str) -> None:
        super().__init__(f"{problem} The columns are: {listed(columns)}.")
        self.field, self.columns = field, list(columns)


class SheetError(InputError):
    """The user must say which of `sheets` to read."""

    def __init__(self, sheets: Sequence[str], problem: str) -> None:
        super().__init__(f"{problem} The sheets are: {listed(sheets)}.")
        self.sheets = list(sheets)


def listed(names: Sequence[str]) -> str:
    return ", ".join(f"'{name[:40]}'" for name in names[:_MOST_NAMED])


Chosen = Mapping[str, str | Sequence[str]]
"""The column that the user named for a field: "" for none, and maybe several for those in `SEVERAL`."""


@dataclass(frozen=True)
class Columns:
    """A task's fields."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    chosen: Chosen

    @property
    def only_chosen(self) -> "Columns":
        return replace(self, required=(), optional=tuple(self.chosen))

    def score(self, names: Sequence[str]) -> int:
        """How much of the task a row names. A required field counts twice.

        "Draft" is as often a row's status or a sheet's title, so it is no sign of a header.
        """
        fields = [own for own in self.required + self.optional if own != "draft" or own in self.chosen]
        found = [field for field in fields if self.matches(field, names)]
        return len(found) + sum(field in self.required for field in found)

    def resolve(self, names: Sequence[str]) -> tuple[dict[str, list[str]], ColumnError | None]:
        """Each field's column, and the first question that is left. Predictions may be a draft too."""
        resolved: dict[str, list[str]] = {}
        questions = []
        for field in self.required + self.optional:
            taken = {name for own in resolved.values() for name in own if field != "predictions"}
            matches = self.matches(field, [name for name in names if name not in taken])
            if len(matches) > 1 and field not in SEVERAL:
                questions.append(ColumnError(field, matches, f"More than one column could hold the {field}."))
            elif matches:
                resolved[field] = matches
            elif field in self.required or self.chosen.get(field):
                questions.append(ColumnError(field, names, f"No column was found for the {field}."))
        return resolved, next(iter(questions), None)

    def matches(self, field: str, names: Sequence[str]) -> list[str]:
        if field in self.chosen:
            found = [called(wanted, names) for wanted in self._wanted(field)]
            return list(dict.fromkeys(name for own in found for name in own)) if all(found) else []
        spoken_for = {name for other in self.chosen for name in self.matches(other, names)}
        keys = {name: plain(name) for name in names if len(name) < 80 and name not in spoken_for}
        if field == "answers":
            return [
                name
                for name, key in keys.items()
                if re.sub(r"(?:\d+|(?<=answer)[a-e])$", "", key) in (field, *_ALIASES[field])
            ]
        own = [name for name, key in keys.items() if key == field]
        others = [name for alias in _ALIASES[field] for name, key in keys.items() if key == alias]
        if field == "id":
            return (own + others)[:1]
        # "Report" may hold the report's title, and "Findings" its text.
        return own + others if field in self.required else own or others

    def _wanted(self, field: str) -> Sequence[str]:
        wanted = self.chosen[field]
        return list(filter(None, [wanted] if isinstance(wanted, str) else wanted))
