"""Cuts a report into sentences, each in its section and under its subheading."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.context import affirms
from summarizers.clinical.run_ons import statement_starts
from summarizers.clinical.sections import SectionKind, headings
from summarizers.clinical.subheadings import (
    Subheading,
    as_subheading,
    leads_a_denial,
    names_a_part,
    own_label,
)
from summarizers.text.lines import LIST_MARKER, Line, read_lines
from summarizers.text.sentences import sentence_spans


@dataclass(frozen=True)
class Segment:
    """A sentence of settled text, without its list marker. `line` is the line that it starts on.

    `subheadings` are those that it stands under, the outer one first.
    """

    start: int
    end: int
    terms: Sequence[Term]
    line: Line
    subheadings: tuple[Subheading, ...] = ()
    is_subheading: bool = False

    @property
    def heading_terms(self) -> list[Term]:
        return [term for heading in self.subheadings if not heading.is_statement for term in heading.terms]

    @property
    def lead_in(self) -> Subheading | None:
        """The "No evidence of:" that denies it, as an item of its list."""
        above = self.subheadings[-1] if self.subheadings else None
        if not above or affirms(self.terms[:1]) or any(term.has("verb", "denial") for term in self.terms):
            return None
        return above if leads_a_denial(above.terms) else None


@dataclass
class Section:
    """An "opening" may hold a title, findings or both. `heading_line` is None where no heading opens it."""

    kind: SectionKind
    heading_line: Line | None = None
    segments: list[Segment] = field(default_factory=list)


def split_sections(text: str) -> list[Section]:
    """`text` is settled."""
    sections = [Section("opening")]
    for line in read_lines(text):
        start = line.start
        for heading in headings(text, line):
            sections[-1].segments += _segments(text, line, start, heading.start)
            sections.append(Section(heading.kind, line))
            start = heading.end
        sections[-1].segments += _segments(text, line, start, line.end)
    return [replace(section, segments=_mended(text, section.segments)) for section in sections]


def _segments(text: str, line: Line, start: int, end: int) -> Iterator[Segment]:
    has_full_stop = line.text.endswith(".") or ". " in line.text
    for low, high in sentence_spans(replace(line, start=start, end=end, text=text[start:end])):
        marker = LIST_MARKER.match(text[low : min(high, low + 8)])
        low += marker.end() if marker and low + marker.end() < high else 0
        low += line.bulleted and low == line.start and text[low] in "-–"  # the dash of "-3 rib fractures"
        terms = read_terms(text, low, high)
        starts = statement_starts(terms, has_full_stop=has_full_stop)
        for first, last in pairwise([0, *starts, len(terms)] if terms else []):
            span = terms[first].start if first else low, terms[last - 1].end if last < len(terms) else high
            yield Segment(*span, terms[first:last], line)


def _mended(text: str, segments: Sequence[Segment]) -> list[Segment]:
    """Joins a line that breaks off in the middle of a name to the next: "No pleural / effusion"."""
    mended: list[Segment] = []
    for segment in segments:
        above = mended[-1] if mended else None
        if above and _breaks_off(text, above, segment):
            mended[-1] = replace(above, end=segment.end, terms=read_terms(text, above.start, segment.end))
        else:
            mended.append(segment)
    return mended


def _breaks_off(text: str, above: Segment, below: Segment) -> bool:
    last, first = above.terms[-1], below.terms[0]
    if (
        text[last.end : below.start] != "\n"
        or text[above.start : above.end].count("\n") > 3
        or own_label(below.terms)
    ):
        return False
    before = above.terms[-2] if len(above.terms) > 1 else None
    describes = last.is_modifier and last.has("site", "limiting", "degree", "position", "side", "recent")
    is_complete = (
        not before
        or before.has("colon")
        or (last.has("side") and before.has("determiner", "site", "finding", "preposition"))
    )
    is_name = as_subheading(above.terms) and not last.has("position")
    return (
        describes and not is_complete and not is_name and first.has("finding", "site", "position", "unknown")
    )


def under_subheadings(segments: Sequence[Segment]) -> Iterator[Segment]:
    """Each sentence with its subheadings. A subheading that only names a part of the body is marked."""
    above: list[Subheading] = []
    waiting: Segment | None = None  # a subheading that nothing has come under yet
    for _, group in groupby(segments, key=lambda segment: segment.line.start):
        for place, segment in enumerate(group):
            if not place and not waiting:
                above = [heading for heading in above if _reaches(heading, segment.line)]
            heading = None if segment is segments[-1] else as_subheading(segment.terms)
            label = heading or own_label(segment.terms)
            if waiting and label and above[-1].is_statement:
                yield replace(waiting, subheadings=tuple(above[:-1]))
            if label:
                # A side or a level holds over the labels under it: "RIGHT KNEE", then "Menisci: ...".
                outer = [
                    h for h in above[:1] if h.alone and h.sides and not label.sides and h.covers(label.terms)
                ]
                above = [*outer, label]
            elif not waiting and above:
                above = [heading for heading in above if heading.covers(segment.terms)]
            if not heading:
                yield _placed(segment, above[:-1] if label else above, waiting if not label else None)
                if _is_verdict(segment.terms[len(label.terms) :] if label else segment.terms):
                    above = above[:-1] if waiting or label else above
            elif names_a_part(heading.terms):
                yield replace(segment, is_subheading=True)
            waiting = segment if heading else None


def _reaches(heading: Subheading, line: Line) -> bool:
    """Whether it still holds on a new line. A statement heads only the items of its list."""
    if line.bulleted or line.indent:
        return heading.alone or not line.opens_paragraph
    is_item = leads_a_denial(heading.terms) and line.text[0].islower() and not heading.terms[0].text.islower()
    return heading.alone and (is_item or not heading.is_statement) and not line.opens_paragraph


def _is_verdict(terms: Sequence[Term]) -> bool:
    """A bare "Clear." is all that there is to say under its subheading."""
    return any(term.has("normal") for term in terms) and all(
        term.has("normal", "sign", "filler") for term in terms
    )


def _placed(segment: Segment, above: Sequence[Subheading], waiting: Segment | None) -> Segment:
    placed = replace(segment, subheadings=tuple(above))
    if (
        waiting
        and not placed.lead_in
        and any(term.has("finding", "unknown", "doubt", "exclusion") for term in waiting.terms)
    ):
        # "Pneumothorax:" and "none" make one statement.
        return Segment(
            waiting.start, segment.end, [*waiting.terms, *segment.terms], waiting.line, tuple(above[:-1])
        )
    return placed
