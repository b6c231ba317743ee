"""The summary above its sources, each statement tied to its spans. Goes with `linked.js`."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import pairwise

from summarizers import Span, Summary
from summarizers.charts import colour
from summarizers.ui.markup import escape


def summary_card(title: str, size: str, body: str, notices: Sequence[str]) -> str:
    notes = "".join(f'<p class="mb-notice">{escape(notice)}</p>' for notice in notices)
    return (
        f'<section class="mb-card"><header><h2>{title}</h2><span>{size}</span>'
        '<div class="mb-actions"><button type="button" class="mb-copy" aria-live="polite">Copy</button>'
        '<button type="button" class="mb-save" title="Save this result as one HTML page">Download</button>'
        "</div></header>"
        f"{body}{notes}</section>"
    )


def sources_card(title: str, body: str) -> str:
    return (
        f'<section class="mb-card"><header><h2>{title}</h2><span>Point at a sentence, or tab to it, to see '
        f'its match</span></header><div class="mb-sources mb-scroll">{body}</div></section>'
    )


def marked_text(
    result: Summary,
    document: int,
    text: str,
    *,
    urgent: Collection[int] = (),
    unused: Collection[int] = (),
    stressed: Collection[Span] = (),
) -> str:
    """`text` whole, with each cited stretch marked by the statements that cite it. Spans may overlap.

    `urgent` indexes the statements whose sources must stand out, and `unused` those whose sources show only
    when pointed at. `stressed` spans are underlined.
    """

    def style(links: Sequence[str]) -> str:
        if all(int(link) in unused for link in links):
            return "mb-unused"
        return "mb-critical" if any(int(link) in urgent for link in links) else ""

    cited = (
        (str(index), span)
        for index, statement in enumerate(result.statements)
        for span in statement.sources
        if span.document == document
    )
    return marked(text, cited, style, stressed)


def marked(
    text: str,
    links: Iterable[tuple[str, Span]],
    style: Callable[[Sequence[str]], str],
    stressed: Collection[Span] = (),
) -> str:
    """`text` with each span marked by its link's name. `style` gives the class for a stretch's links."""
    opening, closing = defaultdict(list), defaultdict(list)
    for link, span in links:
        opening[span.start].append(link)
        closing[span.end].append(link)
    parts, active = [], []
    edges, is_stressed = (
        {span.end: False for span in stressed} | {span.start: True for span in stressed},
        False,
    )
    for start, end in pairwise(sorted({0, len(text), *opening, *closing, *edges})):
        is_stressed = edges.get(start, is_stressed)
        active += opening[start]
        for link in closing[start]:
            active.remove(link)
        part = escape(text[start:end])
        part = f'<b class="mb-focus">{part}</b>' if is_stressed else part
        if active:
            part = f'<mark class="{style(active)}" tabindex="0" data-links="{" ".join(active)}">{part}</mark>'
        parts.append(part)
    return "".join(parts)


def chip(document: int, name: str) -> str:
    return name and f'<span class="mb-chip" style="--chip:{colour(document)}">{escape(name)}</span>'
