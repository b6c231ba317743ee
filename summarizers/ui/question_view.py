"""Draws a message's card, and the candidates behind its asks."""

from dataclasses import replace

from summarizers.question.result import NO_SIGN_FOUND, SIGN_NOTICE, QuestionSummary
from summarizers.ui.linked import marked_text, sources_card, summary_card
from summarizers.ui.markup import escape, heading, sortable_table

_PERSONS = {
    "self": "the sender",
    "child": "a child",
    "parent": "a parent",
    "partner": "a partner",
    "other": "someone else",
}
_CAVEAT = "A model found these, and may have missed others. This is not triage."


def question_view(result: QuestionSummary, message: str) -> str:
    """Copy takes the parts in this order, so the danger signs come first there too."""
    shown = replace(result, statements=result.also_mentioned + result.statements + result.facts)
    items = [
        f'<li tabindex="0" data-links="{index}"><span class="mb-text">{escape(statement.text)}</span></li>'
        for index, statement in enumerate(shown.statements)
    ]
    asks_from, facts_from = len(result.also_mentioned), len(items) - len(result.facts)
    body = _signs(items[:asks_from])
    body += _part("Asks", f'<ul class="mb-question">{"".join(items[asks_from:facts_from])}</ul>')
    if result.facts:
        body += _part("Facts", f"<ul>{''.join(items[facts_from:])}</ul>")
    if result.routes:
        sorting = f"{', '.join(result.routes).capitalize()} · about {_PERSONS[result.about]}"
        body += _part("Route", f'<p class="mb-text">{escape(sorting)}</p>')
    labels = [f"Focus: {message[span.start : span.end]}" for span in result.focus[:1]]
    labels += [f"Type: {', '.join(result.types)}"] * bool(result.types)
    notices = [notice for notice in result.notices if not notice.startswith(SIGN_NOTICE)]
    text = marked_text(
        shown,
        0,
        message,
        urgent=range(asks_from),
        unused=range(facts_from, len(items)),
        stressed=result.focus,
    )
    card = summary_card("Card", escape(" · ".join(labels)), body, notices)
    return card + sources_card("Message", f"<p>{text}</p>")


def _signs(items: list[str]) -> str:
    if not items:
        return _part("Danger signs", f'<p class="mb-text">{NO_SIGN_FOUND}</p>')
    body = f'<ul>{"".join(items)}</ul><p class="mb-caveat">{_CAVEAT}</p>'
    return _part("Danger signs", body, "mb-alert mb-mentioned")


def _part(title: str, body: str, style: str = "") -> str:
    return f'<div class="mb-summary mb-inbox {style}"><h3 class="mb-text">{title}:</h3>{body}</div>'


def candidates_table(result: QuestionSummary) -> str:
    chosen = {statement.text for statement in result.statements}
    rows = (
        (
            c.text in chosen and not c.problems,
            (c.text, c.score, c.focus, c.type, c.support, c.consensus, " ".join(c.problems) or "passed"),
        )
        for c in result.candidates
    )
    about = "A candidate is used, and tinted, only if it passes the check and keeps the point of its ask."
    columns = ("Candidate", "Score", "Focus", "Type", "Support", "Consensus", "Check")
    return heading("What the models wrote", about) + sortable_table(columns, rows)
