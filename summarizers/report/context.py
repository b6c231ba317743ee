"""Tells a report's findings from what stands around them: title, history, technique and paperwork."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.clinical.segment import Section, Segment
from summarizers.clinical.subheadings import Subheading, names_a_part, own_label, systems

_JUDGING = ("normal", "denial", "measurement", "unchanged", "doubt", "advice")
_EXAM_WORDS = ("study", "scan", "exam", "examination", "protocol", "screening", "survey")
_OFTEN_SOUGHT = ("thrombosis", "embolism", "infarct", "dissection", "stone", "trauma")


@dataclass(frozen=True)
class Part:
    """`kind` is "findings", "impression", "title", "subheading", "history", "technique" or "record".

    Context is a guess where no heading vouches for it. A guess is checked before it goes unseen.
    """

    kind: str
    segment: Segment
    is_guess: bool = False


def sort_sentences(sections: Sequence[Section]) -> Iterator[list[Part]]:
    """The sentences of each section."""
    last_findings = max((i for i, section in enumerate(sections) if section.kind == "findings"), default=-1)
    has_begun = False
    for index, section in enumerate(sections):
        following = sections[index + 1].kind if index + 1 < len(sections) else ""
        is_header = index < last_findings and not has_begun
        is_closed = is_header or following in ("history", "technique")
        length = _context_length(section, is_closed=is_closed)
        lines = [segment.line for segment in section.segments]
        first_paragraph = next(
            (i for i, line in enumerate(lines) if line.opens_paragraph and line is not lines[0]), length
        )
        parts = [
            Part(section.kind, segment, _is_guess(section, place, first_paragraph, is_closed=is_closed))
            for place, segment in enumerate(section.segments[:length])
        ]
        leads = section.kind == "opening" or not (has_begun or section.kind == "addition")
        for segment in section.segments[length:]:
            kind = _kind(
                segment.terms,
                leads=leads,
                is_header=is_header and section.kind not in ("findings", "addition"),
            )
            if section.kind == "impression" and kind != "record":
                kind = "impression"
            parts.append(
                Part(
                    kind,
                    segment,
                    is_guess=kind not in ("findings", "impression") and section.kind != "impression",
                )
            )
            leads = leads and kind != "findings"
            has_begun |= kind == "findings" and not is_header
        has_begun |= section.kind == "findings"
        yield parts


def _context_length(section: Section, *, is_closed: bool) -> int:
    """How many of its sentences its heading speaks for. Without a later heading, findings may follow them."""
    segments = section.segments
    on_its_line = sum(segment.line is section.heading_line for segment in segments)
    if section.kind == "record":
        return min(1, on_its_line)
    if section.kind not in ("history", "technique") or not segments:
        return 0
    if is_closed:
        return len(segments)
    if _observes(segments[0].terms[:2]) or (
        not on_its_line and segments[0].line.opens_paragraph and _observes(segments[0].terms)
    ):
        return 0
    findings_follow = segments[-1].line is not segments[0].line
    for place, segment in enumerate(segments[1:], 1):
        shares_line = findings_follow and segment.line is segments[0].line
        is_referral = section.kind == "history" and not _observes(segment.terms)
        if not (_is_referral(segment.terms) or (shares_line and is_referral)):
            return place
    return len(segments)


def _is_guess(section: Section, place: int, first_paragraph: int, *, is_closed: bool) -> bool:
    segment = section.segments[place]
    if _is_referral(segment.terms):
        return False
    if section.kind == "technique":
        # A comparison's own sentence may tell what the earlier exam showed.
        return bool(place) or not any(term.has("method", "earlier", "number") for term in segment.terms)
    if is_closed:
        # Findings with no heading of their own may stand in a later paragraph, or under the name of an organ.
        label = own_label(segment.terms)
        return place >= first_paragraph or bool(label and names_a_part(label.terms))
    is_apart = segment.line is not section.heading_line and segment.line.opens_paragraph
    return bool(place) or is_apart or _observes(segment.terms)


def _observes(terms: Sequence[Term]) -> bool:
    return any(
        term.has("seen", "measurement", "normal")
        or term.concept in ("there", "shows", "demonstrates", "reveals", "new")
        for term in terms
    )


def _is_referral(terms: Sequence[Term]) -> bool:
    """Whether it tells why the exam was asked for."""
    opening = [
        term for term in terms[:8] if not term.has("known", "number", "plain", "indefinite", "earlier")
    ]
    if not opening or _observes(terms) or opening[0].concept in ("status post", "s/p"):
        return False
    asks = opening[0].concept in ("rule out", "r/o", "query")
    return (
        asks
        or opening[0].has("referral")
        or any(
            t.concept.startswith(("complain", "presents with", "presented with", "presenting")) for t in terms
        )
    )


def _kind(terms: Sequence[Term], *, leads: bool, is_header: bool) -> str:
    """What a sentence outside the context sections is. `leads` tells that no finding came before it."""
    findings = [term for term in terms if term.has("finding")]
    if (
        any(term.has("paperwork") for term in terms)
        and not findings
        and not any(t.has("advice") for t in terms)
    ):
        return "record"
    if not leads:
        return "findings"
    if _is_referral(terms):
        return "history"
    judges = any(term.has(*_JUDGING) for term in terms) or _observes(terms)
    if _is_title(terms, is_header=is_header) and not judges:
        return "title"
    return (
        "record"
        if is_header and not any(f.has("critical") for f in findings) and not (judges and findings)
        else "findings"
    )


def _is_title(terms: Sequence[Term], *, is_header: bool) -> bool:
    label = own_label(terms)
    findings = [term for term in terms if term.has("finding")]
    if any(term.has("verb") for term in terms) or (label and findings):
        return False
    if not any(term.has("modality") for term in terms):
        return is_header and not findings and not label and any(term.has("site") for term in terms)
    # An exam may be named after what it looks for. "CT PE right lower lobe" says where, and so is a finding.
    names_exam = any(term.concept in _EXAM_WORDS for term in terms) or not any(
        t.has("lung", "head") for t in terms
    )
    return all(finding.concept in _OFTEN_SOUGHT and names_exam for finding in findings)


def title_side(titles: Sequence[Segment]) -> Subheading | None:
    """The "left wrist" of the title, wherever its side stands, if that is all that was examined."""
    if not titles or any(
        term.has("earlier") or term.concept in ("compared", "comparison", "injection", "via")
        for title in titles
        for term in title.terms
    ):
        return None
    terms = [term for title in titles for term in title.terms]
    sites = [term for term in terms if term.has("site")]
    regions = (
        systems(sites)
        | {"chest" for site in sites if site.concept == "chest"}
        | {"abdomen" for site in sites if site.concept in ("abdomen", "pelvis")}
    )
    if (
        sides_of(terms) not in (("left",), ("right",))
        or len(regions) > 1
        or any(site.concept == "quadrant" or site.text.upper().endswith("Q") for site in sites)
    ):
        return None
    title = next(title for title in titles if sides_of(list(title.terms)))
    side = next(term for term in title.terms if sides_of([term]))
    named = [
        term
        for term in title.terms
        if term.has("site", "position")
        and not term.has("vessel")
        and term.concept not in ("lateral", "frontal", "anteroposterior")
    ]
    return Subheading(
        title.start,
        title.end,
        (replace(side, text=sides_of([side])[0]), *named[:3]),
        alone=True,
        is_title=True,
    )
