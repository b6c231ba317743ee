"""Reads a pasted report: which sentences are findings, which are context, and what each says."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from summarizers.errors import InputError
from summarizers.report.lines import Line, read_lines
from summarizers.report.results import Finding
from summarizers.report.vocabulary import (
    RULES,
    is_chest_exam,
    is_site,
    sign_of_disease,
    sites,
    unexplained,
    words,
)
from summarizers.results import Span
from summarizers.text.checks import check_text, checked_sentences
from summarizers.text.details import sides
from summarizers.text.lines import LIST_MARKER, blank_controls
from summarizers.text.rules import blank, patterns
from summarizers.text.sections import Section, split_sections
from summarizers.text.sentences import split_sentences
from summarizers.text.words import one_line, topic_stems

MAX_BACKGROUND_CHARACTERS = 10_000

_SECTIONS, _CUES = patterns("sections"), patterns("negation")
_TITLE_SIDE = re.compile(r"\b(?:left|right)(?:\s+(?:upper|lower))?\s+[a-z]+", re.IGNORECASE)
_NOT_THIS_EXAM = re.compile(r"compar|prior|previous|inject|\bvia\b", re.IGNORECASE)
_LEAST_MEDICAL_SHARE = 0.2


@dataclass(frozen=True)
class Report:
    """`text` has the offsets of the report as supplied.

    `context` holds each other sentence, with its kind.
    """

    text: str
    lines: list[Line]
    impression: list[Line]
    context: list[tuple[str, Span]]
    background: str
    history: str
    is_chest: bool

    @property
    def is_radiograph(self) -> bool:
        """A chest report that names no other modality is taken for one."""
        exam = " ".join(self.quote(span) for kind, span in self.context if kind == "title")
        is_scan = re.search(r"(?i)\b(?:ct\w{0,2}|mri?|pet|ultrasound|angiogra\w+)\b", exam)
        return self.is_chest and not is_scan and not re.search(r"(?i)embol|contrast|enhanc", self.text)

    @property
    def findings(self) -> list[Finding]:
        return [finding for line in self.lines for finding in line.findings]

    def quote(self, span: Span) -> str:
        return one_line(self.text[span.start : span.end])


def read_report(report: str, background: str | None = None) -> Report:
    check_text(report, "The report")
    checked_sentences([report], "The report has")
    if background is not None and not isinstance(background, str):
        raise InputError("The background must be text.")
    if background and words(background):
        check_text(background, "The background", limit=MAX_BACKGROUND_CHARACTERS)
    text = blank_controls(report)
    sections = split_sections(text)
    has_heading = bool(re.search(r"(?im)^\W*findings\b\W*(?::|$)", text))
    lines: list[Line] = []
    impression: list[Line] = []
    context: list[tuple[str, Span]] = []
    for section in sections:
        findings_follow = (
            any(later.kind == "findings" for later in sections if later.start > section.start)
            if section.kind == "opening"
            else False
        )
        spans: list[Span] = []
        for span in _sentences(text, section):
            kind: str = section.kind
            if kind in ("opening", "findings"):
                kind = _context_kind(
                    text[span.start : span.end],
                    leads=not spans and (not lines or kind == "opening"),
                    is_header=findings_follow,
                )
            if kind in ("findings", "impression"):
                spans.append(span)
            else:
                context.append((kind, span))
        (impression if section.kind == "impression" else lines).extend(read_lines(text, spans))

    def said(*kinds: str) -> str:
        return one_line(" ".join(text[span.start : span.end] for kind, span in context if kind in kinds))

    findings = " ".join(line.text for line in lines)
    if not words(findings):
        raise InputError("The report has no findings to summarize. Paste its findings section too.")
    if not has_heading and not _is_medical(findings):
        raise InputError(
            "This doesn't look like a radiology report. "
            "If it is one, put 'FINDINGS:' on a line before its findings."
        )
    title = _title_side(text, context)
    lines = [replace(line, label=line.label or title) for line in lines]
    given = one_line(background or "")
    headed = [
        f"{name}: {said(kind)}"
        for name, kind in [("Indication", "history"), ("Comparison", "technique")]
        if said(kind)
    ]
    is_chest = is_chest_exam(said("title"), findings)
    return Report(
        text,
        lines,
        impression,
        context,
        " ".join([given, *headed]).strip(),
        f"{given} {said('history')}",
        is_chest,
    )


def _sentences(text: str, section: Section) -> Iterator[Span]:
    for sentence in split_sentences([text[section.start : section.end]]):
        marker = LIST_MARKER.match(sentence.text)
        start = sentence.start + (marker.end() if marker and marker.end() < len(sentence.text) else 0)
        yield Span(0, section.start + start, section.start + sentence.end)


def _context_kind(sentence: str, *, leads: bool, is_header: bool) -> str:
    """What a sentence outside the context sections is. `leads` tells that no finding came before it."""
    observes, sign = _SECTIONS["observation"].search(sentence), sign_of_disease(sentence)
    if RULES["paperwork"].search(sentence) and not sign and not RULES["recommendation"].search(sentence):
        return "record"
    if not leads or observes or _CUES["verb"].search(sentence):
        return "findings"
    if _SECTIONS["referral"].match(sentence):
        return "history"
    judges = RULES["normal"].search(sentence) or re.search(r"(?i)\bno\b|:\s*\w", sentence)
    if RULES["modality"].search(sentence) and not judges:
        is_protocol = re.search(r"(?i)\b(?:protocol|screening)\b", sentence)
        is_protocol = is_protocol or RULES["named_exam"].fullmatch(sentence.rstrip(". "))
        if is_protocol or (not sign and (is_header or not unexplained(blank(RULES["method"], sentence)))):
            return "title"
    return "record" if is_header and not sign and not judges and not sentence.endswith(".") else "findings"


def _title_side(text: str, context: list[tuple[str, Span]]) -> Span | None:
    """The "LEFT WRIST" of the title, which the findings need not repeat, if that is all that was examined."""
    titles = [span for kind, span in context if kind == "title"]
    if len(titles) != 1:
        return None
    title = text[titles[0].start : titles[0].end]
    match = _TITLE_SIDE.search(text, titles[0].start, titles[0].end)
    if (
        not match
        or len(sides(title)) != 1
        or _NOT_THIS_EXAM.search(title)
        or not is_site(words(match[0])[-1])
    ):
        return None
    return (
        Span(0, *match.span()) if set(sites(title)) <= {*sites(match[0]), "venous", "vein", "veins"} else None
    )


def _is_medical(text: str) -> bool:
    """A patient's story names parts of the body too, but in the first person."""
    if len(re.findall(r"\b(?:I|[Mm]y|me|[Yy]our?)\b", text)) > max(1, 0.03 * len(words(text))):
        return False
    known = sum(map(is_site, words(text))) + sum(
        len(RULES[key].findall(text)) for key in ("abnormal", "incidental")
    )
    judging = sum(len(RULES[key].findall(text)) for key in ("normal", "modality", "unchanged"))
    return bool(known or judging) and known + judging >= _LEAST_MEDICAL_SHARE * len(topic_stems(text))
