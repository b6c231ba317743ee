"""Draws a batch: what will be read, its progress and its results."""

import io
from collections.abc import Sequence

from summarizers import InputError
from summarizers.batch import Intake, as_text, check_output, remarks, write_output, write_scores
from summarizers.tasks import TASKS
from summarizers.ui.batch_rankings import rankings_view, scores_view
from summarizers.ui.batch_runs import BatchRun
from summarizers.ui.batch_tables import inbox_table, results_table, shortened
from summarizers.ui.markup import alert, counted, download_button, escape, sortable_table

_FIRST_ROWS = 5
_FIRST_COLUMNS = 12


def asking(question: InputError) -> str:
    return alert(f"{question} Choose one under “Columns”.")


def intake_view(intake: Intake, fields: Sequence[str]) -> str:
    """The first cases as they were read, or the table's first rows while a column is in question."""
    if intake.question and intake.table:
        columns = intake.question.columns[:_FIRST_COLUMNS]
        rows = [
            [row.get(name) for name in columns]
            for row in intake.table.rows[:_FIRST_ROWS]
            if isinstance(row, dict)
        ]
        table = sortable_table(columns, ((False, list(map(shortened, row))) for row in rows))
        return f'{asking(intake.question)}<section class="mb-card">{table}</section>'
    shown = [
        name
        for name in fields
        if name == fields[0] or any(name in case.fields for case in intake.cases[:_FIRST_ROWS])
    ]
    cases = (
        (
            bool(case.error),
            [
                as_text(case.id),
                *(
                    shortened(case.error if case.error and name == shown[0] else case.fields.get(name))
                    for name in shown
                ),
            ],
        )
        for case in intake.cases[:_FIRST_ROWS]
    )
    failures = sum(bool(case.error) for case in intake.cases)
    facts = counted(len(intake.cases), "case") + f", {failures:,} with an error" * bool(failures)
    return (
        f'<section class="mb-card"><header><h2>Ready to run</h2><span>{facts}</span></header>'
        f"<p>{escape(intake.origin)}</p>{sortable_table(['Id', *map(str.title, shown)], cases)}</section>"
    )


def run_view(run: BatchRun, kind: str) -> str:
    """Goes with `batch.js`, which asks for it again until the run is over."""
    view = _results_view(run, kind) if run.is_over else _progress_view(run)
    task = next(name for name, own in TASKS.items() if own is run.task)
    return f'<div data-run="{run.token}" data-task="{task}">{view}</div>'


def _progress_view(run: BatchRun) -> str:
    done, total, state = run.journal.count, len(run.cases), "Running" if run.is_running else "Waiting"
    return (
        '<div class="mb-card mb-progress"><header>'
        f'<h2 role="status">{state}: {done:,} of {counted(total, "case")}</h2>'
        '<button type="button" class="mb-copy" data-cancel>Cancel</button></header>'
        f'<p class="mb-subject">{escape(run.title)}</p>'
        f'<progress value="{done}" max="{total}"></progress></div>'
    )


def _results_view(run: BatchRun, kind: str) -> str:
    failure = alert(run.failure) if run.failure else ""
    if failure and not run.journal.count:
        return failure
    check_output(kind, run.cases)
    tally, file = run.tally, io.BytesIO()
    with run.lock:  # the journal has one place to read from
        write_output(file, kind, run.cases, run.journal, run.options)
        table = (inbox_table if remarks.has_messages(run.cases) else results_table)(run.cases, run.journal)
        rankings = rankings_view(tally, run.methods, run.cases, run.journal)
    is_whole = tally.count == len(run.cases)
    facts = f"{tally.count:,} of {counted(len(run.cases), 'case')}, {tally.failures:,} with an error"
    state, part = (
        "Finished" if is_whole else "Stopped" if failure else "Cancelled",
        "-unfinished" * (not is_whole),
    )
    flagged = tally.flagged(run.cases)
    notice = flagged and f'<p class="mb-notice">{escape(flagged)}</p>'
    head = (
        f'{failure}<section class="mb-card"><header><h2>{state}</h2><span>{facts}</span>'
        f"{download_button(f'Download .{kind}', f'medbrief-results{part}.{kind}', file)}"
        f'</header><p class="mb-subject">{escape(run.title)}</p>{notice}'
    )
    if not (scores := scores_view(tally)):
        return f"{head}{table}</section>"
    write_scores(file := io.BytesIO(), tally.estimates)
    button = download_button("Download scores", f"medbrief-scores{part}.csv", file)
    return (
        f'{head}</section><section class="mb-card mb-scores"><header><h2>Scores</h2>'
        f"<span>Means, with 95% intervals</span>{button}"
        f'</header>{scores}</section>{rankings}<section class="mb-card"><header><h2>Summaries</h2>'
        f"<span>By {escape(run.methods[0])}</span></header>{table}</section>"
    )
