"""Draws a batch's scores and its ranked cases, and gives a ranked case as the values of its task's tab."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from summarizers.batch import Case, RankedCase, Record, Tally, as_text, remarks
from summarizers.tasks import Task
from summarizers.ui.batch_tables import shortened
from summarizers.ui.markup import counted, escape, sortable_table

_ORDERS = {
    "rouge2": "lowest ROUGE-2 first",
    "alerts": "most alerts first",
}
_GAPS = {"rouge2": "widest gap in ROUGE-2 first", "overlap": "fewest shared words first"}


def scores_view(tally: Tally) -> str:
    tables = "".join(
        f"<h3>{title}</h3>{sortable_table(header, ((False, row) for row in rows))}"
        for title, (header, *rows) in tally.tables().items()
    )
    return tables + "".join(f'<p class="mb-notice">{escape(note)}</p>' for note in tally.notes())


def rankings_view(
    tally: Tally, methods: Sequence[str], cases: Sequence[Case], records: Iterable[Record]
) -> str:
    """`methods` name a record's summaries. Goes with `batch.js`."""
    rankings = [(f"Worst cases of {own}", _ORDERS, tally.worst(own)) for own in tally.methods]
    rankings.append(("Largest disagreements", _GAPS, tally.disagreements()))
    wanted = {own.position for _, _, ranked in rankings for own in ranked}
    outcomes = {at: remarks.outcomes(record) for at, record in enumerate(records) if at in wanted}
    lists = "".join(
        f"<details><summary>{escape(title)} <small>{orders[ranked[0].measure]}</small></summary><ol>"
        + "".join(_item(own, cases[own.position], methods, outcomes[own.position]) for own in ranked)
        + "</ol></details>"
        for title, orders, ranked in rankings
        if ranked
    )
    return lists and (
        '<section class="mb-card mb-rankings"><header><h2>Cases to study</h2>'
        f"<span>Opening one replaces what its tab holds</span></header>{lists}</section>"
    )


def _item(ranked: RankedCase, case: Case, methods: Sequence[str], outcomes: Sequence[Record]) -> str:
    subject = next(case.fields[name] for name in ("question", "message", "report") if name in case.fields)
    parts = [f"<h4>Case {escape(shortened(ranked.id))}</h4><p>{escape(shortened(subject))}</p>"]
    if case.reference:
        parts.append(f"<b>Reference</b><p>{escape(shortened(case.reference))}</p>")
    for method, value in ranked.values.items():
        place = methods.index(method)
        alerts = outcomes[place].get("alerts")
        facts = [f"ROUGE-2 {value:.1f}"] * (ranked.measure == "rouge2")
        facts += [f"{value:.0f}% of the words shared"] * (ranked.measure == "overlap" and place > 0)
        facts += [] if alerts is None else [counted(len(alerts), "alert")]
        parts.append(
            f"<header><b>{escape(method)}</b><span>{' · '.join(facts)}</span>"
            f'<button type="button" class="mb-copy" data-position="{ranked.position}" data-place="{place}" '
            f'aria-label="Open case {escape(as_text(ranked.id)[:40])} with {escape(method)}">Open</button>'
            f"</header><p>{escape(shortened(outcomes[place]['summary']))}</p>"
        )
        parts += [
            f'<div class="mb-notice">{escape(shortened(own))}</div>'
            for own in outcomes[place].get("notices", [])
        ]
    return f"<li>{''.join(parts)}</li>"


def tab_values(
    task: Task, case: Case, methods: Sequence[str], record: Record, place: int
) -> Mapping[str, Any]:
    """What the tab can't make again, a prediction or the server's summary, goes in as the draft."""
    local = task.methods.local
    values = {name: value or "" for name, value in case.fields.items()} | {"reference": case.reference or ""}
    if methods[place] in local:
        return values | {"method": methods[place]}
    method = methods[0] if methods[0] in local else task.methods.default
    return values | {"method": method, "draft": remarks.outcomes(record)[place]["summary"]}
