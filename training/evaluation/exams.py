"""Measures the reader on real reports of every kind: refusals, all-clears, and sameness under each layout."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from tqdm import tqdm

from summarizers.errors import attempt
from summarizers.metrics import markdown_table
from summarizers.models.generation import Written
from summarizers.report.drafts import GENERAL
from summarizers.report.methods import METHODS
from summarizers.report.result import ReportSummary
from summarizers.report.review import is_all_clear
from summarizers.report.summary import read_case
from summarizers.text.layout import settle
from summarizers.text.words import one_line
from training.data.folder import find
from training.evaluation.layouts import CHANGE_CASE, LAYOUTS
from training.evaluation.report_safety import alerts, share
from training.evaluation.scoring import rouge_table

_FILES = ("exams/parrot.jsonl", "exams/mtsamples.jsonl")


def evaluate(data_dir: Path, split: str) -> str:
    """No program can say that an all-clear is right, so each is listed beside the radiologist's words."""
    exams = [json.loads(line) for name in _FILES for line in find(data_dir, name).read_bytes().splitlines()]
    results, same = [], {name: list[bool]() for name in LAYOUTS}
    for exam in tqdm(exams, unit="report", disable=None):
        drafts: dict[str, Written] = {}
        results.append(result := _summarized(exam["report"], drafts))
        settled = settle(exam["report"]).text
        for name, layout in LAYOUTS.items():
            changed = layout(exam["report"])
            # Nothing after `settle` sees the text as supplied, so the same settled text needs no second run.
            other = result if settle(changed).text == settled else _summarized(changed, drafts)
            ours, theirs = (r.summary if r else "" for r in (result, other))
            same[name].append(ours.casefold() == theirs.casefold() if name in CHANGE_CASE else ours == theirs)
    read = [(exam, result) for exam, result in zip(exams, results, strict=True) if result]
    cleared = [(exam, r) for exam, r in read if any(is_all_clear(point.text) for point in r.statements)]
    measures = [
        ("Refused", share([result is None for result in results])),
        ("Given an all-clear", f"{len(cleared)} of {len(exams)}"),
        (
            "Audit flags the radiologist's impression",
            share([bool(alerts(e["report"], e["reference"])) for e, _ in read]),
        ),
        *((f"Same impression: {name}", share(flags)) for name, flags in same.items()),
    ]
    outputs = {METHODS.default: [" ".join(point.text for point in r.statements) for _, r in read]}
    return "\n\n".join(
        [
            markdown_table(["Measure", "Result"], measures),
            rouge_table(outputs, [exam["reference"] for exam, _ in read], against=METHODS.default),
            _all_clears(cleared),
        ]
    )


def _summarized(report: str, drafts: dict[str, Written]) -> ReportSummary | None:
    """`drafts` spares the writer an input that it has read already."""
    case = attempt(read_case, report)
    if isinstance(case, Exception):
        return None
    if case.source in drafts:
        case.written[GENERAL] = drafts[case.source]
    result = METHODS.run(case)
    drafts[case.source] = case.written[GENERAL]
    return result


def _all_clears(cleared: Sequence[tuple[dict[str, Any], ReportSummary]]) -> str:
    rows = [(exam["id"], one_line(result.summary), one_line(exam["reference"])) for exam, result in cleared]
    return markdown_table(["All-clear", "Ours", "The radiologist's"], rows)
