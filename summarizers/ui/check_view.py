"""Draws the check of a draft: its alerts, its statements, and their places in the source."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence

from summarizers import Alert, CheckedDraft, DraftStatement, Span
from summarizers.ui.linked import chip, marked
from summarizers.ui.markup import counted, escape

_VERDICTS = {"agrees": "Agrees", "differs": "Differs", "not checked": "Not checked"}

# A link starts with `a` for an alert, `s` for a statement that agrees, and `d` for any other.
# It names the draft too, since a report may have two.
_Links = list[tuple[str, Span]]


def check_view(
    draft: CheckedDraft, audit: Sequence[Alert], documents: Sequence[str], names: Sequence[str]
) -> str:
    """`names` titles each document. Goes with `linked.js`."""
    alerts, differing = "", []
    for index, alert in enumerate(audit):
        link = f"a{draft.document}-{index}"
        alerts += f'<li class="mb-differs" tabindex="0" data-links="{link}">{escape(alert.message)}</li>'
        differing += [(link, span) for span in alert.sources]
    cited = [(_link(own), span) for own in draft.statements for span in own.sources]
    by_document = defaultdict(list)
    for link, span in differing + cited:
        by_document[span.document].append((link, span))
    sources = "".join(
        f"<article>{chip(number, names[number])}<p>{marked(text, by_document[number], _style)}</p></article>"
        for number, text in enumerate(documents)
        if text.strip()
    )
    subject = "the report’s own impression" if draft.document < len(documents) else "your summary"
    return (
        f'<details class="mb-card mb-check" open><summary><h2>Check of {subject}</h2>'
        f'<p class="mb-verdict">{_overall(len(audit), draft)}</p></summary>'
        f'<ul class="mb-alerts">{alerts}</ul>'
        f'<h3>Its statements</h3><ul class="mb-draft mb-scroll">{_statements(draft, differing)}</ul>'
        f'<h3>The source</h3><div class="mb-sources mb-scroll">{sources}</div></details>'
    )


def _overall(alerts: int, draft: CheckedDraft) -> str:
    total = len(draft.statements)
    unchecked = sum(own.verdict == "not checked" for own in draft.statements)
    found = f"<b>{counted(alerts, 'difference')} from the source.</b> " * bool(alerts)
    if unchecked:
        return (
            f"{found}<b>{unchecked:,} of {counted(total, 'statement')} not checked:</b> "
            "no source was found, so read against the text yourself."
        )
    if found or any(own.verdict == "differs" for own in draft.statements):
        return found or "<b>It differs from the source.</b>"
    return f"No difference was found in {counted(total, 'statement')}." if total else "Nothing was checked."


def _statements(draft: CheckedDraft, differing: _Links) -> str:
    starts = [own.start for own in draft.statements]
    inside: defaultdict[int, _Links] = defaultdict(list)
    for link, span in differing:
        if span.document == draft.document:
            for index in range(max(bisect_right(starts, span.start) - 1, 0), bisect_right(starts, span.end)):
                own = draft.statements[index]
                start, end = max(span.start, own.start), min(span.end, own.end)
                if start < end:
                    inside[index].append((link, Span(span.document, start - own.start, end - own.start)))
    return "".join(
        f'<li tabindex="0" data-links="{_link(own)}" data-verdict="{own.verdict}">'
        f"<span>{marked(draft.text[own.start : own.end], inside[index], _style)}</span>"
        f"<i>{_VERDICTS[own.verdict]}</i></li>"
        for index, own in enumerate(draft.statements)
    )


def _link(statement: DraftStatement) -> str:
    return f"{'s' if statement.verdict == 'agrees' else 'd'}{statement.document}-{statement.start}"


def _style(links: Sequence[str]) -> str:
    """Only the source of a statement that agrees is tinted as its support."""
    kinds = {link[0] for link in links}
    return "mb-differs" if "a" in kinds else "" if "s" in kinds else "mb-unused"
