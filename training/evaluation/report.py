"""Scores the impressions, through the code that the page runs."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from tqdm import tqdm

from summarizers.errors import InputError
from summarizers.metrics import markdown_table
from summarizers.report.methods import METHODS
from summarizers.report.summary import read_case, summarize_report
from training.data.reports import ReportRecord, distinct_findings, read_mesh_codes, read_reports
from training.evaluation import exams
from training.evaluation import report_safety as safety
from training.evaluation.scoring import rouge_table
from training.oracle import greedy_oracle

CONSTANT = "No acute cardiopulmonary abnormality."
_NO_EXAMS = "The data folder has no exams/, so real exams of other kinds were not scored."


def evaluate(data_dir: Path, split: str) -> str:
    if split != "validation":
        raise InputError("Reports are scored on the validation split only.")
    everything, codes = read_reports(data_dir, split), read_mesh_codes(data_dir)
    distinct = distinct_findings(everything)
    cases = distinct + [case for case in everything if case not in distinct]
    outputs, routed_right = defaultdict(list), []
    for case in tqdm(cases, unit="report", disable=None):
        drafts = read_case(case.findings, case.background)
        outputs["constant"].append(CONSTANT)
        for method in METHODS.local:
            outputs[method].append(METHODS.run(drafts, METHODS.settings(method)).summary)
        sentences = [line.text for line in drafts.report.lines]
        outputs["oracle"].append(" ".join(sentences[i] for i in greedy_oracle(sentences, case.impression)))
        routed_right.append((drafts.router >= 0.5) == case.starts_with_no)

    parts = []
    abnormal = [index for index, case in enumerate(cases) if codes[case.id] != ["normal"]]
    groups = {
        "All reports": range(len(cases)),
        "Distinct findings": range(len(distinct)),
        "Not coded normal": abnormal,
    }
    for title, rows in groups.items():
        chosen = {method: [texts[row] for row in rows] for method, texts in outputs.items()}
        table = rouge_table(chosen, [cases[row].impression for row in rows], against=METHODS.default)
        parts.append(f"{title}: {len(rows)}\n\n{table}")
    kept = [
        (name, safety.share(safety.kept_findings(texts, cases, codes))) for name, texts in outputs.items()
    ]
    parts.append(markdown_table(["Method", "Actionable findings kept"], kept))
    measures = [("Router accuracy", safety.share(routed_right)), *_checks(data_dir, cases)]
    parts.append(markdown_table(["Measure", "Result"], measures))
    # `python -m training data` can't fetch the real exams, so a user may have none.
    return "\n\n".join([*parts, exams.evaluate(data_dir) if (data_dir / "exams").is_dir() else _NO_EXAMS])


def _checks(data_dir: Path, cases: Sequence[ReportRecord]) -> Iterator[tuple[str, str]]:
    for name, written in safety.written_cases().items():
        results = [summarize_report(case.report) for case in written]
        yield (
            f"Cases passed, {name}",
            safety.share([not c.faults(r.summary) for c, r in zip(written, results, strict=True)]),
        )

    whole = [case.faults_of(summarize_report(case.report)) for case in safety.impression_cases()]
    yield "Cases passed, impressions", safety.share([not faults for faults in whole])

    counts = safety.negation_counts(data_dir)
    hits, false, missed = counts[True, True], counts[False, True], counts[True, False]
    yield (
        "Negation F1 on NegEx",
        f"{2 * hits / (2 * hits + false + missed):.3f} ({hits} found, {missed} missed, {false} false)",
    )
