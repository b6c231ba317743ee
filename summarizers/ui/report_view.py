"""Draws an impression and the evidence behind it."""

from dataclasses import replace

from summarizers.report.result import Point, Proposal, ReportExplanation, ReportSummary
from summarizers.ui.evidence import verdicts_view
from summarizers.ui.linked import marked_text, sources_card, summary_card
from summarizers.ui.markup import escape, sortable_table

_COLUMNS = ("No.", "Finding", "Urgency", "Cue", "Status", "Status cue", "Side", "Site", "Size", "Change")
_EDITABLE = 'contenteditable="plaintext-only" role="textbox" spellcheck="false" autocorrect="off"'
_MOVES = "".join(
    f'<button type="button" data-move="{move}" aria-label="{title}" title="{title}">{sign}</button>'
    for move, title, sign in (
        ("up", "Move up", "↑"),
        ("down", "Move down", "↓"),
        ("remove", "Remove from the impression", "×"),
        ("add", "Add to the impression", "Add"),
    )
)


def impression_view(result: ReportSummary, report: str) -> str:
    """Goes with `impression.js`."""
    points, count = (*result.statements, *result.left_out), len(result.statements)
    places = [line.removesuffix(point.text) for line, point in zip(result.lines, points, strict=False)]
    lines = [
        _line(index, point, places[index] if index < count else "") for index, point in enumerate(points)
    ]
    # Never in a scrolling pane: a finding out of sight is a finding lost.
    body = (
        f'<ol class="mb-summary mb-impression">{"".join(lines[:count])}</ol>'
        f'<div class="mb-aside mb-left-out"><h3>Left out</h3><ul>{"".join(lines[count:])}</ul></div>'
    )
    source = marked_text(
        replace(result, statements=points),
        0,
        report,
        urgent={index for index, point in enumerate(points) if point.urgency == "critical"},
        unused=range(count, len(points)),
    )
    # The check has a card of its own.
    alerts = {alert.message for alert in result.audit or ()}
    notices = [notice for notice in result.notices if notice not in alerts]
    return summary_card("Impression", "Click a line to edit it", body, notices) + sources_card(
        "Report", f"<p>{source}</p>"
    )


def _line(index: int, point: Point, place: str) -> str:
    badge = '<span class="mb-badge">Critical</span>' * (point.urgency == "critical")
    return (
        f'<li class="mb-line mb-{point.urgency}" data-links="{index}"><span class="mb-place">{place}</span>'
        f'<span class="mb-text" aria-label="Line" {_EDITABLE}>{escape(point.text)}</span>{badge}{_MOVES}</li>'
    )


def writers_view(explanation: ReportExplanation, router: float | None) -> str:
    """Zhu et al.'s writers side by side, and then any other."""
    if not (routing := explanation.routing):
        return verdicts_view(explanation.candidates)
    routed = {draft.model for draft in routing.drafts}
    others = verdicts_view([own for own in explanation.candidates if own.writer not in routed])
    columns = "".join(_column(draft, draft.model == routing.choice) for draft in routing.drafts)
    return (
        f'<div class="mb-card mb-router">'
        f'<meter value="{router}" aria-label="Router probability"></meter>'
        f"The router gives {router:.0%} to an impression that starts with “No”, so it picks the "
        f"{escape(routing.choice)}. A specialist needs {routing.confidence:.0%} for its class. Below is raw "
        "output, which may be wrong. Violet sentences failed the check against the report.</div>"
        f'<div class="mb-columns">{columns}</div>{others}'
    )


def findings_table(result: ReportSummary) -> str:
    cited = {
        at for point in result.statements for span in point.sources for at in range(span.start, span.end)
    }
    rows = (
        (
            not cited.isdisjoint(range(f.start, f.end)),
            (
                number,
                f.text,
                f.urgency,
                f.cue,
                f.status,
                f.status_cue,
                f.side,
                f.site,
                ", ".join(f.measurements),
                f.change,
            ),
        )
        for number, f in enumerate(result.findings, 1)
    )
    return sortable_table(_COLUMNS, rows)


def _column(proposal: Proposal, is_chosen: bool) -> str:
    items = "".join(
        f'<li class="{"mb-differs" if item.problems else ""}">{escape(item.text)}'
        f'<span class="mb-problem">{escape("; ".join(item.problems))}</span></li>'
        for item in proposal.statements
    )
    missed = "".join(f"<li>{escape(text)}</li>" for text in proposal.missed)
    missed = (
        missed
        and f'<div class="mb-aside"><h3>Not stated, or not stated correctly</h3><ul>{missed}</ul></div>'
    )
    title = escape(proposal.model.capitalize()) + (" (the router’s pick)" if is_chosen else "")
    return f'<section class="mb-card"><header><h4>{title}</h4></header><ul>{items}</ul>{missed}</section>'
