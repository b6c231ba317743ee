"""Reads a pasted report: which sentences are findings, which are context, and what each says."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.segment import split_sections, under_subheadings
from summarizers.errors import InputError
from summarizers.report.context import Part, sort_sentences, title_side
from summarizers.report.lines import ReportLine, read_line
from summarizers.report.rules import Item
from summarizers.report.vocabulary import is_organ
from summarizers.results import Span
from summarizers.text.checks import check_sentence_count, check_text
from summarizers.text.layout import settle
from summarizers.text.lines import ENDS_SENTENCE
from summarizers.text.offsets import MappedText
from summarizers.text.words import one_line

MAX_BACKGROUND_CHARACTERS = 10_000

_CLINICAL = ("finding", "site", "normal", "modality", "measurement", "expected", "unchanged")
_LEAST_CLINICAL_SHARE = 0.25
# A text with this many clinical terms is a report, however many abbreviations stand among them.
_SURELY_CLINICAL = 12


@dataclass(frozen=True)
class Report:
    """Offsets are into `layout.text` until `cite` turns them into a Span.

    `guesses` are the sentences of `context` that may yet be findings.
    """

    layout: MappedText
    lines: Sequence[ReportLine]
    impression: Sequence[ReportLine]
    context: Sequence[Part]
    guesses: Sequence[ReportLine]
    given_background: str

    @property
    def items(self) -> list[Item]:
        return [item for line in self.lines for item in line.items]

    @property
    def background(self) -> str:
        headed = {"Indication": self.said("history"), "Comparison": self.said("technique")}
        return one_line(" ".join([self.given_background, *(f"{k}: {v}" for k, v in headed.items() if v)]))

    @property
    def history(self) -> list[Term]:
        return [*read_terms(self.given_background), *self.context_terms("history")]

    def said(self, kind: str) -> str:
        parts = (part.segment for part in self.context if part.kind == kind)
        return " ".join(as_sentence(self.quote(part.start, part.end)) for part in parts)

    def context_terms(self, kind: str) -> list[Term]:
        return [term for part in self.context if part.kind == kind for term in part.segment.terms]

    def quote(self, start: int, end: int) -> str:
        return one_line(self.layout.text[start:end])

    def cite(self, start: int, end: int) -> Span:
        return self.layout.source(start, end)


def as_sentence(text: str) -> str:
    """With one full stop, however it was ended."""
    is_ended = text.endswith(("?", "!", "...", ":")) or (text[-1] != "." and ENDS_SENTENCE.search(text[-4:]))
    return text if is_ended else text.rstrip(" .,;") + "."


def read_report(report: str, background: str | None = None) -> Report:
    check_text(report, "The report")
    if background is not None and not isinstance(background, str):
        raise InputError("The background must be text.")
    if background and any(map(str.isalpha, background)):
        check_text(background, "The background", limit=MAX_BACKGROUND_CHARACTERS)
    layout = settle(report)
    sections = split_sections(layout.text)
    check_sentence_count(sum(len(section.segments) for section in sections), "The report has")
    sorted_sections = list(sort_sentences(sections))
    context = [
        part for parts in sorted_sections for part in parts if part.kind not in ("findings", "impression")
    ]
    titles = [part.segment for part in context if part.kind == "title"]
    title, organ = title_side(titles), [term for own in titles for term in own.terms if is_organ(term)]

    placed = [
        Part("subheading", segment, is_guess=kind == "findings")
        if segment.is_subheading
        else Part(kind, segment)
        for parts in sorted_sections
        for kind in ("findings", "impression")
        for segment in under_subheadings([part.segment for part in parts if part.kind == kind])
    ]
    context += [part for part in placed if part.kind == "subheading"]

    def read(parts: Iterable[Part]) -> list[ReportLine]:
        return [
            line for part in parts if (line := read_line(layout.text, part.segment, title, organ)).mentions
        ]

    lines, impression = (
        read(part for part in placed if part.kind == kind) for kind in ("findings", "impression")
    )
    guesses = read(part for part in context if part.is_guess)
    if not lines:
        # With nothing else to read, a guess that names a finding is taken for one.
        lines = [line for line in guesses if any(mention.findings for mention in line.mentions)]
    if not any(character.isalpha() for line in lines for character in line.text):
        raise InputError("The report has no findings to summarize. Paste its findings section too.")
    if all(section.kind not in ("findings", "technique") for section in sections) and not _is_clinical(lines):
        raise InputError(
            "This doesn't look like a radiology report. "
            "If it is one, put 'FINDINGS:' on a line before its findings."
        )
    given = one_line(settle(background or "").text)
    return with_findings(Report(layout, [], impression, context, guesses, given), lines)


def with_findings(report: Report, lines: Sequence[ReportLine]) -> Report:
    """The report with these as its findings. Guesses among them are context no more."""
    starts = {line.start for line in lines}
    return Report(
        report.layout,
        sorted(lines, key=lambda line: line.start),
        report.impression,
        [part for part in report.context if part.segment.start not in starts],
        [line for line in report.guesses if line.start not in starts],
        report.given_background,
    )


def _is_clinical(lines: Sequence[ReportLine]) -> bool:
    """A patient's story names parts of the body too, but in the first person."""
    terms = [term for line in lines for term in line.terms]
    personal = sum(term.concept in ("i", "me", "my", "you", "your") for term in terms)
    known, unknown = (sum(term.has(*tags) for term in terms) for tags in (_CLINICAL, ("unknown",)))
    is_enough = known >= min(_SURELY_CLINICAL, _LEAST_CLINICAL_SHARE * (known + unknown))
    return personal <= max(1, 0.03 * len(terms)) and bool(known) and is_enough
