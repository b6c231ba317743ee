"""Draws a patient's question, and the candidates behind it."""

from dataclasses import replace

from summarizers.question.result import QuestionSummary
from summarizers.ui.linked import marked_text, sources_card, summary_card
from summarizers.ui.markup import escape, sortable_table


def question_view(result: QuestionSummary, message: str) -> str:
    shown = replace(result, statements=result.statements + result.also_mentioned)
    items = [
        f'<li tabindex="0" data-links="{index}"><span class="mb-text">{escape(statement.text)}</span></li>'
        for index, statement in enumerate(shown.statements)
    ]
    asked = len(result.statements)
    body = f'<ul class="mb-summary mb-question">{"".join(items[:asked])}</ul>'
    if result.also_mentioned:
        body += (
            '<div class="mb-summary mb-alert mb-mentioned"><h3 class="mb-text">Also mentioned:</h3>'
            f"<ul>{''.join(items[asked:])}</ul></div>"
        )
    facts = [f"Focus: {message[span.start : span.end]}" for span in result.focus[:1]]
    facts += [f"Type: {', '.join(result.types)}"] * bool(result.types)
    notices = [notice for notice in result.notices if not notice.startswith("Also mentioned")]
    text = marked_text(shown, 0, message, urgent=range(asked, len(items)), stressed=result.focus)
    return summary_card("Question", escape(" · ".join(facts)), body, notices) + sources_card(
        "Message", f"<p>{text}</p>"
    )


def candidates_table(result: QuestionSummary) -> str:
    if not result.candidates:
        return '<div class="mb-card">No candidates were needed for this message.</div>'
    chosen = result.statements[0].text
    rows = (
        (
            c.text == chosen,
            (c.text, c.score, c.focus, c.type, c.support, c.consensus, "; ".join(c.problems) or "passed"),
        )
        for c in result.candidates
    )
    return sortable_table(("Candidate", "Score", "Focus", "Type", "Support", "Consensus", "Check"), rows)
