"""Measures the check of drafts: errors caught by kind, and false alarms."""

import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from statistics import median

from tqdm import tqdm

from summarizers.metrics import markdown_table
from summarizers.report.summary import summarize_report
from summarizers.results import Alert
from summarizers.tasks import TASKS
from training.data.exams import read_exams, read_swapped_sides
from training.evaluation.report_safety import CASES, share


@dataclass(frozen=True)
class DraftCase:
    """A source with a `right` draft, and `wrong` ones: each has a `kind` of error and its `draft`."""

    id: str
    task: str
    case: dict[str, str]
    right: str
    wrong: list[dict[str, str]]


def draft_cases(name: str) -> list[DraftCase]:
    return [
        DraftCase(**json.loads(line)) for line in (CASES / f"drafts-{name}.jsonl").read_bytes().splitlines()
    ]


def misjudged_audits() -> list[str]:
    """The ids of the cases in audits.jsonl that get an alert and shouldn't, or the reverse."""
    cases = map(json.loads, (CASES / "audits.jsonl").read_bytes().splitlines())
    return [
        c["id"]
        for c in cases
        if bool(summarize_report(c["report"]).audit) != c["expected"].startswith("alert")
    ]


def evaluate(data_dir: Path, split: str) -> str:
    parts = [part for name in ("unseen", "development") for part in _written_drafts(name)]
    return "\n\n".join([*parts, f"Misjudged in audits.jsonl: {misjudged_audits()}", *_real_exams(data_dir)])


def _audits(task: str, fields: dict[str, str], drafts: Sequence[str]) -> Iterator[tuple[Alert, ...]]:
    methods, case = TASKS[task].methods, TASKS[task].read(**fields)
    return (methods.check(case, draft)[1] for draft in drafts)


def _written_drafts(name: str) -> list[str]:
    """An error is caught only by an alert that the right draft doesn't get."""
    caught: dict[tuple[str, str], list[bool]] = defaultdict(list)
    false: dict[str, list[bool]] = defaultdict(list)
    seconds = []
    for own in tqdm(draft_cases(name), unit="source", disable=None):
        start, audits = (
            time.perf_counter(),
            _audits(own.task, own.case, [own.right, *(w["draft"] for w in own.wrong)]),
        )
        before = [alert.kind for alert in next(audits)]
        seconds.append(time.perf_counter() - start)
        for task in (own.task, "all"):
            false[task].append(bool(before))
        for wrong, alerts in zip(own.wrong, audits, strict=True):
            is_caught = bool(Counter(alert.kind for alert in alerts) - Counter(before))
            for key in product((wrong["kind"], "any error"), (own.task, "all")):
                caught[key].append(is_caught)
    tasks, kinds = (
        sorted(false, reverse=True),
        sorted({kind for kind, _ in caught}, key=lambda k: (" " in k, k)),
    )
    rows = [[kind, *(_count(caught[kind, task]) for task in tasks)] for kind in kinds]
    rows.append(["false alarms", *(_count(false[task]) for task in tasks)])
    title = f"Model-written drafts, {name}. The median check took {median(seconds):.2f} s."
    return [title, markdown_table(["Caught", *tasks], rows)]


def _count(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)}" if flags else ""


def _real_exams(data_dir: Path) -> list[str]:
    """No program can say that a flag on a radiologist's impression is false, so each is listed."""
    swapped, listed = read_swapped_sides(data_dir), []
    results: dict[tuple[str, bool], list[bool]] = defaultdict(list)
    for exam in tqdm(read_exams(data_dir), unit="report", disable=None):
        drafts = [exam.reference, *([swapped[exam.id]] if exam.id in swapped else [])]
        own, *changed = _audits("report", {"report": exam.report}, drafts)
        results["Radiologists' impressions flagged", exam.tuned_on].append(bool(own))
        results["Swapped sides caught", exam.tuned_on] += [
            any(a.kind == "side" for a in found) for found in changed
        ]
        listed += [(exam.id, alert.message) for alert in own]
    rows = [
        (
            name,
            share(unseen := results[name, False]),
            share(tuned := results[name, True]),
            share(unseen + tuned),
        )
        for name in dict.fromkeys(name for name, _ in results)
    ]
    return [
        markdown_table(["Real exams", "Not tuned on", "Tuned on", "All"], rows),
        markdown_table(["Flagged", "Alert"], listed),
    ]
