"""An answer above its sources, for both answer tabs: disagreements, the short answer, and the rest."""

from collections.abc import Iterable, Sequence

from summarizers import Span, Statement
from summarizers.composing.result import DISAGREEMENT, NO_ANSWER, Conflict, Reply
from summarizers.metrics import count_words
from summarizers.ui.linked import chip, marked, sources_card, summary_card
from summarizers.ui.markup import counted, escape

_NEAR, _SIDE = "n", "c"


def reply_view(
    result: Reply,
    documents: Sequence[str],
    names: Sequence[str],
    *,
    subject: str,
    conflicts: Sequence[Conflict] = (),
) -> str:
    """`names` titles each document, and `subject` is the question."""
    body = f'<p class="mb-subject">{escape(subject)}</p>{_disagreements(conflicts, names)}'
    if result.answered is False:
        size, body = "", body + _no_answer(result, names)
    else:
        size = (
            f"{sum(sentence.selected for sentence in result.sentences):,} of "
            f"{counted(len(result.sentences), 'sentence')}, {counted(count_words(result.summary), 'word')}"
        )
        # Two sides are no short answer, and they stand above already.
        short = 0 if conflicts else len(result.short_answer)
        body += f'<ul class="mb-summary mb-scroll">{_lines(result.statements, names, short=short)}</ul>'
    notices = [notice for notice in result.notices if notice != DISAGREEMENT]
    return summary_card("Summary", size, body, notices) + _sources(result, documents, names, conflicts)


def _lines(statements: Sequence[Statement], names: Sequence[str], *, short: int = 0, link: str = "") -> str:
    return "".join(
        f'<li tabindex="0" data-links="{link}{index}" class="{"mb-short" * (index < short)}">'
        f"{'<h3>Short answer</h3>' * (index == 0 < short)}"
        f'<span class="mb-text">{escape(statement.text)}</span>{_chips(statement.sources, names)}</li>'
        for index, statement in enumerate(statements)
    )


def _chips(spans: Iterable[Span], names: Sequence[str]) -> str:
    return "".join(chip(number, names[number]) for number in sorted({span.document for span in spans}))


def _disagreements(conflicts: Sequence[Conflict], names: Sequence[str]) -> str:
    """The warning is copied with the summary, which has both sides."""
    pairs = "".join(
        f'<div class="mb-sides" tabindex="0" data-links="{_SIDE}{number}">'
        + "".join(
            f'<p class="mb-differs">{_chips([side], names)}<q>{escape(side.text)}</q></p>' for side in pair
        )
        + "</div>"
        for number, pair in enumerate(conflicts)
    )
    warning = f'<p class="mb-summary mb-verdict"><span class="mb-text">{escape(DISAGREEMENT)}</span></p>'
    return pairs and f'<div class="mb-conflicts">{warning}{pairs}</div>'


def _no_answer(result: Reply, names: Sequence[str]) -> str:
    """The nearest sentences are no part of the summary, so they aren't copied with it."""
    return (
        f'<p class="mb-summary mb-verdict mb-notice"><span class="mb-text">{NO_ANSWER}</span></p>'
        '<div class="mb-aside mb-nearest"><h3>The nearest sentences, which are not an answer</h3>'
        f"<ul>{_lines(result.nearest, names, link=_NEAR)}</ul></div>"
    )


def _sources(
    result: Reply, documents: Sequence[str], names: Sequence[str], conflicts: Sequence[Conflict]
) -> str:
    links: list[tuple[str, Span]] = [
        (f"{link}{index}", span)
        for link, statements in [("", result.statements), (_NEAR, result.nearest)]
        for index, statement in enumerate(statements)
        for span in statement.sources
    ]
    links += [(f"{_SIDE}{number}", side) for number, pair in enumerate(conflicts) for side in pair]
    articles = "".join(
        f"<article>{chip(number, names[number])}"
        f"<p>{marked(text, (link for link in links if link[1].document == number), _style)}</p></article>"
        for number, text in enumerate(documents)
        if text.strip()
    )
    return sources_card("Sources", articles)


def _style(links: Sequence[str]) -> str:
    if any(link.startswith(_SIDE) for link in links):
        return "mb-differs"
    return "mb-unused" if links[0].startswith(_NEAR) else ""
