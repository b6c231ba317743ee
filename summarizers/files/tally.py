"""What is said of a whole run: its failures, its flags, each method's scores, and the cases to look at."""

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from summarizers.errors import InputError
from summarizers.estimates import Estimate, estimate, rouge_rows, table_rows
from summarizers.files.cases import Case
from summarizers.files.remarks import Record, flags, has_messages, outcomes
from summarizers.grounding.correction import CORRECTION_NOTICES
from summarizers.metrics import ROUGE_NAMES, markdown_table, overlap, summary_length

MEASURES = (*ROUGE_NAMES, "words", "alerts", "omissions", "overlap")
_CHECK_COLUMNS = (
    ("Alerts per 100 cases", "alerts", "interval"),
    ("Of them, omissions", "omissions", "mean"),
    ("Alerts minus {}", "alerts", "difference"),
    ("Words shared with {}, %", "overlap", "mean"),
)
_LENGTH_COLUMNS = (("Words", "words", "mean"), ("Words minus {}", "words", "difference"))
_PARTLY = {
    "rouge2": "ROUGE is of the {:,} cases that have a reference.",
    "alerts": "The alerts are of the {:,} cases in which the check could read every summary.",
}
_FAILED, _EMPTY, _CORRECTED = "failed on", "is empty in", "was corrected by the check in"


@dataclass(frozen=True)
class RankedCase:
    """`position` counts the run's cases from 0. `values` has the `measure` of each method concerned."""

    position: int
    id: Any
    measure: str
    values: dict[str, float]


class Tally:
    """`methods` name a record's summaries in their order. The others are set against the first."""

    def __init__(self, methods: Sequence[str]) -> None:
        self.count = self.failures = 0
        self._methods = methods
        self._ids: list[Any] = []
        self._flags: Counter[str] = Counter()
        self._faults: Counter[tuple[str, str]] = Counter()
        self._values = {method: {measure: array("d") for measure in MEASURES} for method in methods}
        self._estimates: list[Estimate] | None = None

    def add(self, records: Iterable[Record]) -> None:
        self._estimates = None
        for record in records:
            self.count += 1
            self._ids.append(record["id"])
            self._flags.update(flags(record))
            self.failures += any("error" in own for own in outcomes(record))
            # A case that can't be read has one error for all methods.
            named = dict.fromkeys(self._methods, record) | dict(
                zip(self._methods, outcomes(record), strict=False)
            )
            for method, own in named.items():
                self._faults.update((method, fault) for fault in _faults(own))
                values = _measures(own, record if len(named) > 1 else {})
                for measure, column in self._values[method].items():
                    column.append(values.get(measure, math.nan))

    @property
    def methods(self) -> list[str]:
        """Those that gave a summary. One that gave none would leave no case to compare the rest on."""
        return [method for method in self._values if self._has("words", method).any()]

    @property
    def estimates(self) -> list[Estimate]:
        if self._estimates is None:
            measured = {method: self._values[method] for method in self.methods}
            self._estimates = estimate(measured, against=next(iter(measured))) if measured else []
        return self._estimates

    def tables(self) -> dict[str, list[list[str]]]:
        """By title, each with its header first. One method with no references has none."""
        has_rouge = self._paired("rouge2").any()
        tables = {"Against the references": rouge_rows(self.estimates)} if has_rouge else {}
        if len(self._values) > 1 and self.estimates:
            columns = _LENGTH_COLUMNS * (not has_rouge) + _CHECK_COLUMNS
            tables["Against the source, and each other"] = table_rows(self.estimates, columns)
        return tables

    def notes(self) -> list[str]:
        """Which cases the figures leave out, and what that does to them."""
        if len(self._values) == 1 and not self._paired("rouge2").any():
            return []
        whole, notes = int(self._paired("words").sum()), []
        if self._faults:
            notes.append("; ".join(f"{m} {fault} {n:,}" for (m, fault), n in self._faults.items()))
            notes[0] = f"Of {self.count:,} cases, {notes[0]}."
        notes += [
            f"No figures for {own}, which gave no summary." for own in self._values if own not in self.methods
        ]
        if whole < self.count and self.methods:
            notes.append(f"The figures are of the {whole:,} cases in which every method gave a summary.")
            notes += self._with_zeros()
        for measure, note in _PARTLY.items():
            if 0 < (count := self._paired(measure).sum()) < whole:
                notes.append(note.format(count))
        return notes

    def worst(self, method: str | None = None, count: int = 10) -> list[RankedCase]:
        """The lowest ROUGE-2 first or, with no references, the most alerts. By default, the first's."""
        if (method := method or self._methods[0]) not in self._values:
            raise InputError(f"That method wasn't compared. Choose one of: {', '.join(self._values)}.")
        if self._has("rouge2", method).any():
            measure, keys = "rouge2", [self._column("rouge1", method), self._column("rouge2", method)]
        else:
            alerts = self._column("alerts", method)
            measure, keys = "alerts", [np.where(alerts > 0, -alerts, np.nan)]
        return [self._ranked(at, measure, [method]) for at in _lowest(keys, count)]

    def disagreements(self, count: int = 10) -> list[RankedCase]:
        """The widest gaps in ROUGE-2 between two methods or, with no references, the fewest shared words."""
        methods = self.methods
        if len(methods) < 2:
            return []
        measure = "rouge2" if any(self._has("rouge2", method).any() for method in methods) else "overlap"
        values = np.array([self._column(measure, method) for method in methods])
        gaps = np.fmax.reduce(values) - np.fmin.reduce(values)
        return [
            self._ranked(
                at, measure, [methods[np.nanargmax(values[:, at])], methods[np.nanargmin(values[:, at])]]
            )
            for at in _lowest([np.where(gaps > 0, -gaps, np.nan)], count)
        ]

    def flagged(self, cases: Sequence[Case]) -> str:
        """How many cases need a closer look, and why. Empty if there is nothing to say."""
        counts = ", ".join(f"{count:,} {flag}" for flag, count in self._flags.most_common())
        if not has_messages(cases):
            return counts and f"Cases to look at: {counts}."
        return f"Messages: {counts or 'no flag was raised'}. This is not triage: read every message."

    def __str__(self) -> str:
        tables = [markdown_table(header, rows) for header, *rows in self.tables().values()]
        return "\n\n".join(filter(None, [*tables, " ".join(self.notes())]))

    def _with_zeros(self) -> list[str]:
        """Leaving out a method's failures flatters it."""
        values = np.array([self._column("rouge2", method) for method in self.methods])
        scored = values[:, ~np.isnan(values).all(axis=0)]
        if not np.isnan(scored).any():
            return []
        means = zip(self.methods, np.nan_to_num(scored).mean(axis=1), strict=True)
        return [f"With 0 for a missing summary, ROUGE-2 is: {', '.join(f'{m} {x:.1f}' for m, x in means)}."]

    def _column(self, measure: str, method: str) -> np.ndarray:
        return np.array(self._values[method][measure])

    def _has(self, measure: str, method: str) -> np.ndarray:
        return ~np.isnan(self._column(measure, method))

    def _paired(self, measure: str) -> np.ndarray:
        return np.all([self._has(measure, method) for method in self.methods or self._methods], axis=0)

    def _ranked(self, at: int, measure: str, methods: Sequence[str]) -> RankedCase:
        return RankedCase(
            at, self._ids[at], measure, {own: self._values[own][measure][at] for own in methods}
        )


def _faults(outcome: Record) -> Iterator[str]:
    if "error" in outcome:
        yield _FAILED
    elif not outcome["summary"].strip():
        yield _EMPTY
    elif any(notice.endswith(CORRECTION_NOTICES) for notice in outcome.get("notices", [])):
        yield _CORRECTED


def _measures(outcome: Record, first: Record) -> dict[str, float]:
    if "error" in outcome or not outcome["summary"].strip():
        return {}
    values = {"words": summary_length(outcome["summary"]), **outcome.get("rouge", {})}
    if first.get("summary"):
        values["overlap"] = overlap(outcome["summary"], first["summary"])
    if (alerts := outcome.get("alerts")) is not None:
        values |= {"alerts": 100 * len(alerts), "omissions": 100 * sum(a["kind"] == "missed" for a in alerts)}
    return values


def _lowest(keys: Sequence[np.ndarray], count: int) -> list[int]:
    """By the last key, and then the one before. A case that has no value isn't ranked."""
    return [at for at in np.lexsort(keys)[:count].tolist() if not np.isnan(keys[-1][at])]
