"""Measures the reader on real reports of every kind: refusals, all-clears, and sameness under each layout."""

from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from summarizers.errors import attempt
from summarizers.metrics import markdown_table
from summarizers.report.result import ReportSummary
from summarizers.report.summary import summarize_report
from summarizers.text.layout import settle
from summarizers.text.words import one_line
from training.data.exams import Exam, read_exams
from training.evaluation.layouts import CHANGE_CASE, LAYOUTS
from training.evaluation.report_safety import share


def evaluate(data_dir: Path, split: str) -> str:
    """No program can say that an all-clear is right, so each is listed beside the radiologist's words."""
    exams = read_exams(data_dir)
    results, same = [], {name: list[bool]() for name in LAYOUTS}
    for exam in tqdm(exams, unit="report", disable=None):
        results.append(result := _summarized(exam.report))
        settled = settle(exam.report).text
        for name, layout in LAYOUTS.items():
            changed = layout(exam.report)
            # Nothing after `settle` sees the text as supplied, so the same settled text needs no second run.
            other = result if settle(changed).text == settled else _summarized(changed)
            ours, theirs = (r.summary if r else "" for r in (result, other))
            same[name].append(ours.casefold() == theirs.casefold() if name in CHANGE_CASE else ours == theirs)
    read = [(exam, result) for exam, result in zip(exams, results, strict=True) if result]
    cleared = [(exam, r) for exam, r in read if any(point.origin == "rule" for point in r.statements)]
    measures = [
        ("Refused", share([result is None for result in results])),
        ("Given an all-clear", f"{len(cleared)} of {len(exams)}"),
        *((f"Same impression: {name}", share(flags)) for name, flags in same.items()),
    ]
    return "\n\n".join([markdown_table(["Measure", "Result"], measures), _all_clears(cleared)])


def _summarized(report: str) -> ReportSummary | None:
    result = attempt(summarize_report, report)
    return None if isinstance(result, Exception) else result


def _all_clears(cleared: Sequence[tuple[Exam, ReportSummary]]) -> str:
    rows = [(exam.id, one_line(result.summary), one_line(exam.reference)) for exam, result in cleared]
    return markdown_table(["All-clear", "Ours", "The radiologist's"], rows)
