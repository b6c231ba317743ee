"""A report as the check and the server read it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from summarizers.grounding.audit import check_draft
from summarizers.grounding.claims import Said
from summarizers.grounding.correction import Corrected
from summarizers.grounding.policies import policy
from summarizers.grounding.source import Critical, Evidence
from summarizers.methods import Checking, cited_by, with_statements
from summarizers.report.drafts import ReportCase
from summarizers.report.impression import as_left_out
from summarizers.report.lines import ReportLine
from summarizers.report.problems import diseases, gather, is_advice, is_device
from summarizers.report.reading import Report
from summarizers.report.result import URGENCIES, Point, ReportSummary
from summarizers.report.vocabulary import is_a, kinds
from summarizers.results import Alert, CheckedDraft

# What a named emergency adds to the models' chance, and what is left if it is no news or only possible.
_NAMED, _UNREAD, _DOUBTED = 0.25, 0.55, 0.75
# A lump's sureness, from its chance of being a key finding and from advice in the report.
_LUMP, _ADVISED = 0.68, 0.3


def source_of(report: Report) -> Evidence:
    """Its findings, and the title and history that an impression may draw on."""
    parts = (part.segment for part in report.context if part.kind in ("title", "history"))
    context = [
        Said(
            0,
            (span := report.cite(own.start, own.end)).start,
            span.end,
            report.quote(own.start, own.end),
            is_context=True,
        )
        for own in parts
    ]
    sentences = sorted([*context, *said_in(report, report.lines)], key=lambda said: said.start)
    return Evidence(sentences, critical=list(_critical(report)))


def said_in(report: Report, lines: Sequence[ReportLine]) -> Iterator[Said]:
    for before, line in zip([None, *lines], lines, strict=False):
        span = report.cite(line.start, line.end)
        labels = [label for label in line.labels if label.end <= line.start]
        heading = ": ".join(report.quote(label.start, label.end) for label in labels)
        is_new_topic = before is None or any(
            label.start > before.start and any(term.has("site", "side") for term in label.terms)
            for label in line.labels
        )
        yield Said(
            0,
            span.start,
            span.end,
            line.text,
            heading,
            follows=not is_new_topic,
            is_context=_is_referral(line) and not line.has("measurement"),
            is_normal=line.urgency == "normal",
        )


def _critical(report: Report) -> Iterator[Critical]:
    has_advice = any(map(is_advice, report.lines))
    for problem in gather(report.lines):
        lines = sorted(
            (line for line in problem.lines if not is_device(line)), key=_as_emergency, reverse=True
        )
        spans = tuple(report.cite(line.start, line.end) for line in lines)
        if problem.urgency == "critical":
            yield Critical("A critical finding", spans, sureness=_as_emergency(lines[0]))
        elif lumps := [line for line in lines if _is_lump(line)]:
            sureness = _LUMP * max(line.chances.key for line in lumps) + _ADVISED * has_advice
            yield Critical("A finding that needs follow-up", spans, sureness=sureness)


def _as_emergency(line: ReportLine) -> float:
    """The models' chance that it is critical, weighed by what the lexicon knows of it."""
    if line.urgency != "critical":
        return 0
    critical = (item.mention for item in line.items if item.ruling.urgency == "critical")
    named = [finding for mention in critical for finding in mention.findings if finding.has("critical")]
    own = [finding for finding in (*named, *diseases(line)) if not is_a(finding, "everyday")]
    sureness = line.chances.critical + max(
        (_NAMED if is_a(f, "placeless") else 2 * _NAMED for f in named), default=0
    )
    is_old = line.has("past", "known") and not (line.has("recent", "earlier") and named)
    # A sign of another finding, as in "a shift", or "bleeding within the tumour".
    is_sign = all(is_a(finding, "effect") for finding in own) or any(
        a.has("preposition") and b.concept == "the" and c.is_finding_noun
        for a, b, c in zip(line.terms, line.terms[1:], line.terms[2:], strict=False)
    )
    is_doubted = all(
        item.mention.status == "uncertain" for item in line.items if item.ruling.urgency == "critical"
    )
    is_weak = is_old or _is_referral(line) or (is_sign and not line.has("expected"))
    return sureness * (_UNREAD if is_weak else _DOUBTED if is_doubted else 1)


def _is_referral(line: ReportLine) -> bool:
    """A question, or a history that no known heading marked."""
    label = takewhile(lambda term: not term.has("colon"), line.terms) if line.has("colon") else ()
    labels = (*label, *(term for own in line.labels for term in own.terms))
    return line.text.endswith("?") or any(
        term.concept in ("indication", "question", "reason") for term in labels
    )


def _is_lump(line: ReportLine) -> bool:
    is_open = (
        line.urgency == "actionable"
        and not line.has("unchanged", "better", "lesser")
        and not _is_referral(line)
    )
    return is_open and line.has("measurement") and "lump" in kinds(diseases(line))


def own_audit(report: Report) -> tuple[CheckedDraft, tuple[Alert, ...]]:
    """The check of its own impression. Where no model has read the report, none reads that."""
    rules = policy("impression" if any(line.modelled for line in report.lines) else "reader")
    statements = [replace(said, is_normal=False) for said in said_in(report, report.impression)]
    return check_draft(report.layout.supplied, 0, statements, source_of(report), rules)


def _shown(case: ReportCase) -> str:
    """Its own impression and its paperwork stay here."""
    report = case.agreed
    findings = "\n".join(said.in_full for said in said_in(report, report.lines))
    return "\n".join(filter(None, [report.said("title"), report.background, "Findings:", findings]))


def _restated(case: ReportCase, default: ReportSummary, written: Sequence[Corrected]) -> ReportSummary:
    """Of the default's lines that the server passed over, the first stays, and the rest are `left_out`."""
    report = case.agreed
    urgencies = {report.cite(line.start, line.end): line.urgency for line in report.lines}
    points = [
        Point(
            own.statement.text,
            own.statement.sources,
            urgency,
            "model" if own.origin == "writer" else "report",
        )
        for own in written
        for urgency in [
            min((urgencies.get(span, "normal") for span in own.statement.sources), key=URGENCIES.index)
        ]
    ]
    is_cited = cited_by(point for point in points if point.urgency != "normal")
    untold = [point for point in default.statements if not any(map(is_cited, point.sources))]
    lead = [point for point in untold if point is default.statements[0] or point.urgency == "critical"]
    told = sorted([*lead, *points], key=lambda point: point.urgency != "critical")
    listed = [as_left_out(point) for point in untold if point not in lead and point.urgency != "normal"]
    left_out = (*listed, *(point for point in default.left_out if not is_cited(point)))
    return replace(with_statements(default, told), left_out=left_out)


CHECKING = Checking[ReportCase, ReportSummary](
    lambda case: source_of(case.agreed), "report", _shown, _restated, draft_policy="impression"
)
