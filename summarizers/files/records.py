"""Summarizes cases a batch at a time, into the records that the contract describes."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from summarizers.errors import InputError, MedBriefError, attempt
from summarizers.files.cases import Case
from summarizers.files.remarks import Record, flags, has_messages
from summarizers.metrics import check_reference, rouge, score_table
from summarizers.results import Summary
from summarizers.tasks import Task
from summarizers.text.words import count_words

BATCH = 8


@dataclass(frozen=True, kw_only=True)
class Options:
    """`compare` is a second method to run beside the first."""

    method: str | None = None
    compare: str | None = None
    sentences: int | None = None
    words: int | None = None


def summarize_batches(
    task: Task, cases: Sequence[Case], options: Options, done: int = 0
) -> Iterator[list[Record]]:
    """The records after the first `done`. Batches keep their bounds, since rounding may depend on a batch."""
    if done >= len(cases):
        return
    for start in range(done - done % BATCH, len(cases), BATCH):
        batch = cases[start : start + BATCH]
        records = _records(task, batch, options, options.method)
        if options.compare:
            seconds = _records(task, list(map(_undrafted, batch)), options, options.compare)
            for record, second in zip(records, seconds, strict=True):
                if "error" not in record:
                    record["comparison"] = {
                        key: second[key] for key in ("method", "summary", "rouge", "error") if key in second
                    }
        yield records[max(0, done - start) :]


def _undrafted(case: Case) -> Case:
    """A draft's check doesn't depend on the method, so once is enough."""
    return replace(case, fields={name: text for name, text in case.fields.items() if name != "draft"})


def _records(task: Task, cases: Sequence[Case], options: Options, method: str | None) -> list[Record]:
    settings = {
        key: value for key, value in (asdict(options) | {"method": method, "compare": None}).items() if value
    }
    results = iter(_results(task, [case.fields for case in cases if not case.error], settings))
    return [_record(case, InputError(case.error) if case.error else next(results)) for case in cases]


def _results(
    task: Task, cases: list[dict[str, Any]], settings: dict[str, Any]
) -> Sequence[Summary | MedBriefError]:
    try:
        return task.summarize_all(cases, **settings)
    except MedBriefError:
        raise
    except Exception as error:  # a fault of ours in one row must not stop a long run at that row for ever
        if len(cases) > 1:
            return [result for case in cases for result in _results(task, [case], settings)]
        return [InputError(f"MedBrief failed on this case ({type(error).__name__}).")]


def _record(case: Case, result: Summary | MedBriefError) -> Record:
    reference = attempt(check_reference, case.reference)
    if isinstance(result, MedBriefError) or isinstance(reference, InputError):
        return {"id": case.id, "error": str(result if isinstance(result, MedBriefError) else reference)}
    return {"id": case.id, **result.to_dict()} | (
        {"rouge": rouge(result.summary, reference)} if reference else {}
    )


class Tally:
    """What is said of a whole run: its failures, its flags and, where it has references, its ROUGE."""

    def __init__(self) -> None:
        self.count = self.failures = 0
        self._flags: Counter[str] = Counter()
        self._scores: dict[str, list[list[float]]] = {}

    def add(self, records: Iterable[Record]) -> None:
        for record in records:
            self.count += 1
            self._flags.update(flags(record))
            results = [record, record["comparison"]] if "comparison" in record else [record]
            self.failures += any("error" in result for result in results)
            if all("rouge" in result for result in results):
                for result in {result["method"]: result for result in results}.values():
                    row = [*result["rouge"].values(), count_words(result["summary"])]
                    self._scores.setdefault(result["method"], []).append(row)

    def flagged(self, cases: Sequence[Case]) -> str:
        """How many cases need a closer look, and why. Empty if there is nothing to say."""
        counts = ", ".join(f"{count:,} {flag}" for flag, count in self._flags.most_common())
        if not has_messages(cases):
            return counts and f"Cases to look at: {counts}."
        return f"Messages: {counts or 'no flag was raised'}. This is not triage: read every message."

    def table(self) -> list[list[str]]:
        """Its header first. Empty without references."""
        scores = {method: np.array(rows) for method, rows in self._scores.items()}
        return score_table(scores, against=next(iter(scores))) if scores else []
