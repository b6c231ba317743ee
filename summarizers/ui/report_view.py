"""Draws an impression, its audit and the evidence behind it."""

from collections.abc import Iterable

from summarizers.report.drafts import ABNORMAL, CONFIDENCE, GENERAL, NORMAL, ReportCase, route
from summarizers.report.result import Proposal, ReportSummary
from summarizers.report.review import Reviewer
from summarizers.ui.linked import marked_text, sources_card, summary_card
from summarizers.ui.markup import escape, sortable_table

_COLUMNS = ("No.", "Finding", "Urgency", "Cue", "Status", "Status cue", "Side", "Site", "Size", "Change")
_EDITABLE = 'contenteditable="plaintext-only" role="textbox" spellcheck="false" autocorrect="off"'


def impression_view(result: ReportSummary, report: str) -> str:
    critical = {index for index, point in enumerate(result.statements) if point.urgency == "critical"}
    items = []
    for index, line in enumerate(result.lines):
        style, badge = (
            ("mb-critical", '<span class="mb-badge">Critical</span>') if index in critical else ("", "")
        )
        text = f'<span class="mb-text" aria-label="Line {index + 1}" {_EDITABLE}>{escape(line)}</span>'
        items.append(f'<li class="{style}" data-links="{index}">{text}{badge}</li>')
    # Never in a scrolling pane: a finding out of sight is a finding lost.
    body = f'<ol class="mb-summary mb-impression">{"".join(items)}</ol>'
    if result.left_out:
        body += _listed("mb-aside", "Incidental findings left out", (point.text for point in result.left_out))
    source = f"<p>{marked_text(result, 0, report, urgent=critical)}</p>"
    return (
        _audit(result)
        + summary_card("Impression", "Click a line to edit it", body, ())
        + sources_card("Report", source)
    )


def models_view(drafts: ReportCase) -> str:
    """Runs the general model and the likelier specialist, if they haven't run."""
    chosen, reviewer = route(drafts.router), Reviewer(drafts.agreed)
    roles = (GENERAL, NORMAL if drafts.router >= 0.5 else ABNORMAL)
    columns = "".join(
        _column(reviewer.proposal(role.title, drafts.best(role)), role is chosen) for role in roles
    )
    return (
        f'<div class="mb-card mb-router">'
        f'<meter value="{drafts.router}" aria-label="Router probability"></meter>'
        f"The router gives {drafts.router:.0%} to an impression that starts with “No”, so it picks the "
        f"{chosen.title}. A specialist needs {CONFIDENCE:.0%} for its class.</div>"
        f'<div class="mb-columns">{columns}</div>'
    )


def findings_table(result: ReportSummary) -> str:
    rows = (
        (
            f.urgency in ("critical", "actionable"),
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


def _audit(result: ReportSummary) -> str:
    if result.audit is None:
        return ""
    if not result.audit:
        agrees = "The audit found no conflict between the report’s own impression and its findings."
        return f'<div class="mb-card">{agrees}</div>'
    return _listed(
        "mb-alert",
        "The report’s own impression conflicts with its findings",
        (a.message for a in result.audit),
    )


def _listed(style: str, title: str, texts: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(text)}</li>" for text in texts)
    return f'<div class="{style}"><h3>{title}</h3><ul>{items}</ul></div>'


def _column(proposal: Proposal, is_chosen: bool) -> str:
    items = "".join(
        f'<li class="{"" if item.problems else "mb-different"}">{escape(item.text)}'
        f'<span class="mb-problem">{escape("; ".join(item.problems))}</span></li>'
        for item in proposal.statements
    )
    missed = (
        _listed("mb-aside", "Not stated, or not stated correctly", proposal.missed) if proposal.missed else ""
    )
    title = proposal.model.capitalize() + (" (the router’s pick)" if is_chosen else "")
    return f'<section class="mb-card"><header><h4>{title}</h4></header><ul>{items}</ul>{missed}</section>'
