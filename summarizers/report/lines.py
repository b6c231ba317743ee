"""Reads a section's sentences, each under the subheading that gives it a side, a level or a denial."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from summarizers.report.findings import most_urgent, read_findings
from summarizers.report.results import Finding, Urgency
from summarizers.report.vocabulary import RULES, is_out_of_place, sign_of_disease, sites, unexplained, words
from summarizers.results import Span
from summarizers.text.details import amounts, sides
from summarizers.text.negation import status_at
from summarizers.text.rules import patterns

_CUES = patterns("negation")
_LABEL = re.compile(
    r"[^\W_][\w \t/&,()'’-]{0,50}?(?=[*_]{0,2}:(?!\d))"  # Left kidney: ...
    r"|At\s+[CTL]\d{1,2}[-/][CTLS]?\d{1,2}(?=,| there)"  # At L4-5, ...
)


@dataclass(frozen=True)
class Line(Span):
    """A sentence of the findings or the impression. `label` is a subheading that it stands under."""

    text: str
    clauses: list[list[Finding]]
    label: Span | None

    @property
    def findings(self) -> list[Finding]:
        return [finding for clause in self.clauses for finding in clause]

    @property
    def urgency(self) -> Urgency:
        return most_urgent(self.findings)


@dataclass(frozen=True)
class _Subheading:
    """One that stands `alone` holds for the paragraph below it. Any other holds for its own line."""

    span: Span
    text: str
    alone: bool

    @property
    def denies(self) -> bool:
        """Whether it is the first half of a denial: "No evidence of"."""
        return status_at(f"{self.text} item", len(self.text) + 1) == "absent" and not sign_of_disease(
            self.text
        )

    def holds_across(self, gap: str) -> bool:
        if self.denies or sign_of_disease(self.text) or RULES["change"].search(self.text):
            return bool(gap.strip())  # a statement heads only the items of its list
        return gap.count("\n") <= self.alone


def read_lines(text: str, sentences: Sequence[Span]) -> Iterator[Line]:
    """`sentences` leave out their list markers."""
    above: _Subheading | None = None
    waiting = False  # nothing has come under `above` yet
    previous_end = 0
    for span in sentences:
        sentence = text[span.start : span.end]
        if above and not waiting and not above.holds_across(text[previous_end : span.start]):
            above = None
        previous_end = span.end
        is_subheading, own = _is_subheading(sentence) and span is not sentences[-1], _LABEL.match(sentence)
        if above and waiting and sign_of_disease(above.text) and (is_subheading or own):
            yield _line(text, above.span, None)
        if is_subheading:
            name = sentence.rstrip(":*_. ")
            if not (above and waiting and sides(above.text) and not sides(name)):
                above = _Subheading(Span(0, span.start, span.start + len(name)), name, alone=True)
            waiting = True
            continue
        if own and not (above and above.alone and sides(above.text) and not sides(own[0])):
            above = _Subheading(Span(0, span.start, span.start + own.end()), own[0], alone=False)
            yield _line(text, span, None)
        elif above and above.denies:
            yield _denied(_line(text, span, None))
        elif above and waiting and (sign_of_disease(above.text) or unexplained(above.text)):
            # "Pneumothorax:" and "none" make one statement.
            yield _line(text, replace(span, start=above.span.start), None)
        else:
            yield _line(text, span, above.span if above else None)
        waiting = False


def _line(text: str, span: Span, label: Span | None) -> Line:
    sentence = text[span.start : span.end]
    under = sites(text[label.start : label.end]) if label else []
    clauses = [[_placed(f, under) for f in clause] for clause in read_findings(sentence, span.start)]
    return Line(0, span.start, span.end, sentence, clauses, label)


def _placed(finding: Finding, under: Sequence[str]) -> Finding:
    """A finding with no site of its own is at one of those that its subheading names."""
    takes_its_place = finding.urgency == "incidental" and under and not finding.site
    if takes_its_place and all(is_out_of_place(finding.cue, site) for site in under):
        return replace(finding, urgency="actionable", acute=True, cue=f"{finding.cue}: in an unusual place")
    return finding


def _is_subheading(sentence: str) -> bool:
    """It ends in a colon, or it is just the name of a part of the body."""
    if sentence.rstrip("*_").endswith(":"):
        return True
    states = (
        _CUES["verb"].search(sentence) or re.search(r"(?i)\b(?:in|on|at)\b|__", sentence) or amounts(sentence)
    )
    is_name = sites(sentence) and len(words(sentence)) <= 4 and not unexplained(sentence)
    return bool(is_name) and not states and not sign_of_disease(sentence)


def _denied(item: Line) -> Line:
    if _CUES["affirming"].match(item.text) or _CUES["verb"].search(item.text):
        return item
    clauses = [
        [
            replace(f, abnormal=False, urgency="normal", acute=False, status="absent", cue="lead-in")
            for f in clause
        ]
        for clause in item.clauses
    ]
    return replace(item, clauses=clauses)
