"""Puts an impression together with its evidence, at the offsets of the report as supplied."""

from collections.abc import Sequence
from itertools import accumulate

from summarizers.report.impression import Impression
from summarizers.report.reading import Report
from summarizers.report.result import Finding, Point, ReportSummary
from summarizers.report.rules import Item
from summarizers.report.source import own_audit
from summarizers.results import Sentence
from summarizers.text.words import one_line

_SCORES = {"critical": 1.0, "actionable": 0.67, "incidental": 0.33, "normal": 0.0}


def with_evidence(method: str, report: Report, impression: Impression) -> ReportSummary:
    draft, alerts = own_audit(report) if report.impression else (None, None)
    return ReportSummary(
        method=method,
        statements=tuple(impression.points),
        sentences=_sentences(report, impression.points),
        notices=tuple(alert.message for alert in alerts or ()),
        findings=tuple(_finding(report, item) for item in report.items),
        left_out=tuple(impression.left_out),
        audit=alerts,
        draft=draft,
        router=None,
        proposals=(),
    )


def _finding(report: Report, item: Item) -> Finding:
    mention, span = item.mention, report.cite(item.start, item.end)
    placing = [term for term in mention.terms if term.concept in ("upper", "middle", "lower")]
    sites = sorted([*mention.sites, *placing], key=lambda term: term.start)
    changes = mention.tagged("change", "unchanged", "resolution") or [
        term
        for term in mention.terms
        if term.concept in ("new", "increased", "decreased", "persistent", "previously")
    ]
    return Finding(
        0,
        span.start,
        span.end,
        text=report.layout.as_supplied(item.start, item.end),
        abnormal=item.ruling.urgency != "normal",
        urgency=item.ruling.urgency,
        cue=one_line(item.ruling.cue),
        status=mention.status,
        status_cue=one_line(mention.cues.status),
        acute=item.ruling.acute,
        side=", ".join(mention.sides),
        site=" ".join(dict.fromkeys(term.text if term.has("level") else term.text.lower() for term in sites)),
        measurements=item.measurements,
        change=one_line(changes[0].text) if changes else mention.cues.time * (mention.time == "new"),
        recommendation=bool(mention.tagged("advice")),
    )


def _sentences(report: Report, points: Sequence[Point]) -> tuple[Sentence, ...]:
    """Every sentence of the report. Its score stands for its urgency."""
    edges = [0] * (len(report.layout.supplied) + 1)
    for span in (span for point in points for span in point.sources):
        edges[span.start] += 1
        edges[span.end] -= 1
    cited = list(accumulate(edges))
    rows = [
        *((line.start, line.end, _SCORES[line.urgency], line.urgency) for line in report.lines),
        *((line.start, line.end, 0.0, "the report's own impression") for line in report.impression),
        *((part.segment.start, part.segment.end, 0.0, f"context: {part.kind}") for part in report.context),
    ]
    sentences = []
    for start, end, score, reason in sorted(rows):
        span, text = report.cite(start, end), report.layout.as_supplied(start, end)
        sentences.append(
            Sentence(0, span.start, span.end, text, score, any(cited[span.start : span.end]), reason)
        )
    return tuple(sentences)
