"""Checks a report's own impression against its findings.

Radiologists reword and conclude, so a statement is flagged only where the findings say otherwise, never
because they are silent.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from summarizers.grounding.claims import Claim, read_claims, terms
from summarizers.report.lines import Line
from summarizers.report.reading import Report
from summarizers.report.results import Alert
from summarizers.report.vocabulary import CRITICAL, RULES, critical_name, sites
from summarizers.results import Span
from summarizers.text.details import Amount, amounts, sides
from summarizers.text.rules import patterns

_AUDIT = patterns("audit")
_KINDS = patterns("kinds")
_ROUNDING_MM = 0.5
_SOFT_HEDGES = ("borderline", "apparent", "suspicious")


@dataclass(frozen=True)
class _Mention:
    """A claim in its sentence. `kinds` are the kinds of finding that it names, whatever the words."""

    claim: Claim
    line: Line
    kinds: frozenset[str]
    sides: frozenset[str]
    is_abnormal: bool


def audit(report: Report) -> tuple[Alert, ...]:
    found, stated = _mentions(report, report.lines), _mentions(report, report.impression)
    alerts = list(_missed(report, stated))
    for mention in stated:
        alerts += [
            *_negation(report, mention, found),
            *_side(report, mention, found),
            *_size(report, mention, found),
        ]
    return tuple(dict.fromkeys(alerts))


def _mentions(report: Report, lines: Sequence[Line]) -> list[_Mention]:
    mentions = []
    for line in lines:
        label = report.quote(line.label) if line.label else ""
        claims = read_claims(line.text, line)
        for claim in claims:
            kinds = frozenset(name for name, rule in _KINDS.items() if rule.search(claim.text))
            overlapping = [f for f in line.findings if f.start < claim.span.end and claim.span.start < f.end]
            is_there = claim.status in ("present", "uncertain")
            own = claim.sides or (sides(line.text) or sides(label) if is_there else ())
            mentions.append(
                _Mention(
                    claim, line, kinds, frozenset(own), is_there and any(f.abnormal for f in overlapping)
                )
            )
    return mentions


def _alert(report: Report, kind: str, problem: str, stated: _Mention, found: _Mention) -> Alert:
    message = f"{problem} Impression: “{report.quote(stated.line)}” Findings: “{report.quote(found.line)}”"
    spans = tuple(Span(0, line.start, line.end) for line in (stated.line, found.line))
    return Alert(kind, message, spans)  # type: ignore[arg-type]


def _missed(report: Report, stated: Sequence[_Mention]) -> Iterator[Alert]:
    affirmed = " ".join(f.text for line in report.impression for f in line.findings if f.abnormal)
    kinds = frozenset().union(*(mention.kinds for mention in stated if mention.is_abnormal))
    for line in report.lines:
        for finding in line.findings:
            if finding.urgency != "critical":
                continue
            rule = CRITICAL[critical_name(finding.text)[0]]
            if not rule.search(affirmed) and not any(_KINDS[kind].search(finding.cue) for kind in kinds):
                message = f"A critical finding is not in the impression: “{report.quote(line)}”"
                yield Alert("missed", message, (Span(0, line.start, line.end),))


def _negation(report: Report, stated: _Mention, found: Sequence[_Mention]) -> Iterator[Alert]:
    same = [other for other in found if _is_same_thing(stated, other)]
    # Within one kind, the very same word decides: "no consolidation" stands beside "atelectasis".
    named = [other for other in same if _names(stated) & _names(other)]
    there = [other for other in named or same if other.is_abnormal]
    denied = [other for other in named or same if other.claim.status == "absent" or _is_called_normal(other)]
    if stated.claim.status == "absent":
        conflicts = [other for other in there if _is_sure(other) and _denies(stated, other)]
        agrees = any(_denies(other, stated) for other in denied)
        if conflicts and not agrees and (named or "airspace" not in stated.kinds):
            yield _alert(report, "negation", "The impression denies a finding.", stated, conflicts[0])
    elif stated.is_abnormal and _is_sure(stated) and not there:
        conflicts = [other for other in denied if _denies(other, stated, loosely=True)]
        # "Pneumonia" may sum up an opacity, whatever else was denied.
        explained = any(
            other.is_abnormal and _AUDIT["nonspecific"].search(other.claim.text) for other in found
        )
        if conflicts and (named or not (explained and _AUDIT["conclusion"].search(stated.claim.text))):
            yield _alert(
                report, "negation", "The impression states what the findings deny.", stated, conflicts[0]
            )


def _names(mention: _Mention) -> frozenset[str]:
    return terms(
        " ".join(name for kind in mention.kinds for name in _KINDS[kind].findall(mention.claim.text))
    )


def _is_sure(mention: _Mention) -> bool:
    return mention.claim.status == "present" or mention.claim.cue.lower() in _SOFT_HEDGES


def _is_called_normal(mention: _Mention) -> bool:
    return not mention.is_abnormal and bool(
        re.search(r"(?i)(?<!top )(?<!limits of )normal", mention.claim.text)
    )


def _is_same_thing(a: _Mention, b: _Mention) -> bool:
    if a.kinds or b.kinds:
        return bool(a.kinds & b.kinds)
    ours, theirs = (
        terms(_AUDIT["vague"].sub(" ", m.claim.text)) - terms(" ".join(sites(m.claim.text))) for m in (a, b)
    )
    return bool(ours and theirs) and (ours <= theirs or theirs <= ours)


def _denies(denial: _Mention, mention: _Mention, *, loosely: bool = False) -> bool:
    """Whether the denial is broad enough. "No new nodule" and "no left effusion" leave room for others."""
    if (
        denial.sides
        and mention.sides
        and not denial.sides & mention.sides
        and "bilateral" not in denial.sides | mention.sides
    ):
        return False
    limits = terms(" ".join(_AUDIT["limiting"].findall(denial.claim.text))) - mention.claim.terms
    if limits and not (loosely and not _AUDIT["lesser"].search(mention.claim.text)):
        return False
    ours, theirs = (
        terms(" ".join(sites(m.claim.text))) - terms("lung pleural airspace space bone")
        for m in (denial, mention)
    )
    return not ours or bool(ours & theirs) or (loosely and not theirs)


def _closest(stated: _Mention, found: Sequence[_Mention]) -> list[_Mention]:
    """The findings that a statement is most likely about."""
    words = stated.claim.terms or terms(stated.line.text)

    def likeness(other: _Mention) -> tuple[bool, int]:
        return bool(stated.kinds & other.kinds), len(words & terms(other.line.text))

    best = max(map(likeness, found), default=(False, 0))
    return [other for other in found if likeness(other) == best and any(best)]


def _side(report: Report, stated: _Mention, found: Sequence[_Mention]) -> Iterator[Alert]:
    ours = stated.claim.sides
    if (
        not stated.is_abnormal
        or not ours
        or "bilateral" in ours
        or RULES["recommendation"].search(stated.claim.text)
    ):
        return
    closest = [other for other in _closest(stated, [m for m in found if m.is_abnormal]) if other.sides]
    if len(ours) == 2:  # "right greater than left"
        compared = [other for other in closest if _AUDIT["comparing"].search(other.claim.text)]
        is_wrong = (
            _AUDIT["comparing"].search(stated.claim.text)
            and compared
            and all(o.claim.sides[-2:] == ours[::-1] for o in compared)
        )
    else:
        is_wrong = closest and not any(
            ours[0] in other.sides or other.sides == {"bilateral"} for other in closest
        )
    if is_wrong:
        yield _alert(report, "side", "The sides differ.", stated, closest[0])


def _size(report: Report, stated: _Mention, found: Sequence[_Mention]) -> Iterator[Alert]:
    if not stated.claim.amounts:
        return
    measured = [other for other in found if amounts(other.line.text)]
    closest = _closest(stated, measured) or measured
    lines = {other.line.start for other in closest}
    # A size may stand in the sentence after the finding's name: "It measures 9 mm."
    sized = [
        o
        for o in measured
        if o.claim.amounts and (o.line.start in lines or RULES["refers_back"].match(o.line.text))
    ]
    if not _AUDIT["earlier"].search(stated.claim.text):
        sized = [
            other for other in sized if not _AUDIT["earlier"].match(other.claim.text.strip(" ,("))
        ] or sized
    known = [size for other in sized for size in other.claim.amounts]
    units = {size.unit for size in known}
    for amount in stated.claim.amounts:
        if match := next((size for size in known if _agrees(amount, size)), None):
            known.remove(match)  # 3 x 3 mm is not 3 x 1 mm
        elif amount.unit in units:
            yield _alert(report, "size", "The sizes differ.", stated, closest[0])


def _agrees(a: Amount, b: Amount) -> bool:
    return a.unit == b.unit and abs(a.value - b.value) <= _ROUNDING_MM
