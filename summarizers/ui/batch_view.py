"""Draws a batch: its file pickers, its progress and its results."""

import base64
import io
from collections.abc import Sequence
from itertools import islice

from summarizers.files.cases import Case
from summarizers.files.journal import Journal
from summarizers.files.outputs import write_output
from summarizers.files.records import Options, Tally
from summarizers.ui.markup import counted, escape, sortable_table

# As base64, this fits the limit on a request.
MAX_UPLOAD_BYTES = 20_000_000
_PREVIEW_ROWS = 50


def file_picker(label: str, kinds: Sequence[str], *, multiple: bool = False) -> str:
    accept = ",".join(f".{kind}" for kind in kinds)
    return (
        f'<label class="mb-card mb-upload">{label}<input type="file" accept="{accept}" '
        f'data-limit="{MAX_UPLOAD_BYTES}" {"multiple" * multiple}></label>'
    )


def progress_view(done: int, total: int, state: str) -> str:
    return (
        f'<div class="mb-card mb-progress" role="status">{state}: {done:,} of {counted(total, "case")}'
        f'<progress value="{done}" max="{total}"></progress></div>'
    )


def results_view(cases: Sequence[Case], journal: Journal, options: Options, kind: str) -> str:
    tally, file = Tally(), io.BytesIO()
    tally.add(journal)
    write_output(file, kind, cases, journal, options)
    is_whole = tally.count == len(cases)
    facts = f"{tally.count:,} of {counted(len(cases), 'case')}, {tally.failures:,} with an error"
    name = f"medbrief-results{'' if is_whole else '-unfinished'}.{kind}"
    view = (
        f'<section class="mb-card"><header><h2>{"Finished" if is_whole else "Cancelled"}</h2>'
        f"<span>{facts}</span>"
        f'<button type="button" class="mb-copy" data-name="{escape(name)}" '
        f'data-file="data:application/octet-stream;base64,{base64.b64encode(file.getvalue()).decode()}">'
        f"Download .{escape(kind)}</button></header>"
    )
    if scores := tally.table():
        view += '<p class="mb-subject">Against the references, with 95% intervals</p>'
        view += sortable_table(scores[0], ((False, row) for row in scores[1:]))
    rows = (
        ("error" in r, (str(r["id"]), r.get("error") or "\n".join([r["summary"], *r["notices"]])))
        for r in islice(journal, _PREVIEW_ROWS)
    )
    note = f'<p class="mb-subject">The first {_PREVIEW_ROWS}</p>' * (tally.count > _PREVIEW_ROWS)
    return f"{view}{note}{sortable_table(('Id', 'Summary'), rows)}</section>"
