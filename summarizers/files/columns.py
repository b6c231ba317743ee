"""Decides which column holds each field."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib.resources import files

from summarizers.errors import InputError

_MOST_NAMED = 30


def plain(name: str) -> str:
    """Without case, punctuation, or the mark that a repeated name was given."""
    return "".join(filter(str.isalnum, re.sub(r" \(column \d+\)$", "", name).lower()))


_ALIASES = {
    field: list(map(plain, names))
    for field, names in tomllib.loads(files(__package__).joinpath("columns.toml").read_text("utf-8")).items()
}


class ColumnError(InputError):
    """The user must say which of `columns` holds `field`."""

    def __init__(self, field: str, columns: Sequence[str], problem: str) -> None:
        shown = ", ".join(f"'{name[:40]}'" for name in columns[:_MOST_NAMED])
        super().__init__(f"{problem} The columns are: {shown}.")
        self.field, self.columns = field, list(columns)


@dataclass(frozen=True)
class Columns:
    """A task's fields. `chosen` maps a field to the column that the user named for it."""

    required: tuple[str, ...]
    optional: tuple[str, ...]
    chosen: Mapping[str, str]

    def score(self, names: Sequence[str]) -> int:
        found = [field for field in self.required + self.optional if self._matches(field, names)]
        return len(found) + sum(field in self.required for field in found)

    def resolve(self, names: Sequence[str]) -> dict[str, list[str]]:
        """Each field's column. Only the answers may have several."""
        resolved: dict[str, list[str]] = {}
        for field in self.required + self.optional:
            taken = {name for own in resolved.values() for name in own}
            matches = self._matches(field, [name for name in names if name not in taken])
            if len(matches) > 1 and field != "answers":
                raise ColumnError(field, matches, f"More than one column could hold the {field}.")
            if matches:
                resolved[field] = matches
            elif field in self.required or field in self.chosen:
                raise ColumnError(field, names, f"No column was found for the {field}.")
        return resolved

    def _matches(self, field: str, names: Sequence[str]) -> list[str]:
        if field in self.chosen:
            wanted = self.chosen[field]
            return [wanted] if wanted in names else [name for name in names if plain(name) == plain(wanted)]
        keys = {name: plain(name) for name in names if len(name) < 80 and name not in self.chosen.values()}
        if field == "answers":
            return [
                name
                for name, key in keys.items()
                if re.sub(r"(?:\d+|(?<=answer)[a-e])$", "", key) in (field, *_ALIASES[field])
            ]
        found = [name for name, key in keys.items() if key == field]
        found = found or [name for alias in _ALIASES[field] for name, key in keys.items() if key == alias]
        return found[:1] if field == "id" else found
