"""Words a sentence for the impression: its own words less the cuts, with its organ, side and level put in."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from summarizers.clinical.concepts import Term
from summarizers.clinical.subheadings import Subheading
from summarizers.report.cuts import cuts, outside
from summarizers.report.ends import without_normal_ends, without_opening
from summarizers.report.lines import ReportLine
from summarizers.report.placing import folded, in_small_letters, is_needed, merged, only_places
from summarizers.report.reading import Report, as_sentence
from summarizers.results import Span
from summarizers.text.offsets import Edit, MappedText
from summarizers.text.words import one_line

_BULLET_AFTER_COLON = re.compile(r": [-•*] ")


@dataclass(frozen=True)
class Worded:
    text: str
    sources: tuple[Span, ...]


def worded(
    report: Report,
    line: ReportLine,
    *,
    brief: bool = False,
    said: Sequence[Term] = (),
    subject: Subheading | None = None,
    with_title: bool = False,
) -> Worded:
    """`said` is what came before it in its point, and needs no repeating.

    `subject` is the organ that an earlier sentence named for it.
    """
    own = line.own_label
    is_apart = own is not None and only_places(own, line.body)
    stated = without_normal_ends(line, line.body if is_apart else line.terms)
    terms = without_opening(stated)
    labels = [label for label in line.labels if with_title or not label.is_title]
    labels += filter(None, [own if is_apart else None, subject])
    start = line.start if terms[0] is line.terms[0] else terms[0].start
    end = line.end if terms[-1] is line.terms[-1] else terms[-1].end
    edits, prefix, spans = cuts(line, terms, brief=brief), "", [(min(start, stated[0].start), end)]
    kept = outside(terms, edits)
    if own and terms[0] is line.terms[0]:
        edits.append((own.start, own.end, in_small_letters(report.quote(own.start, own.end))))
    known = [*said, *kept]
    for label in reversed(merged(labels)):
        if is_needed(label, known):
            edit = folded(label, kept, known)
            if edit and _is_free(edit, edits):
                edits.append(edit)
            else:
                prefix = f"{capitalized(name_of(report, label))}: {prefix}"
            known += label.terms
            spans[:0] = [(t.start, t.end) for t in label.terms[:1] if t.start < label.start] + [
                (label.start, label.end)
            ]
    # The space gives an edit at the very end a place to stand.
    body = MappedText.of(report.layout.text[start:end] + " ").edited(
        (low - start, high - start, new) for low, high, new in sorted(edits)
    )
    text = _BULLET_AFTER_COLON.sub(": ", one_line(body.text)).strip(" ,;") or line.text
    return Worded(as_sentence(prefix + capitalized(text)), tuple(report.cite(*span) for span in spans))


def _is_free(edit: Edit, edits: Iterable[Edit]) -> bool:
    return all(edit[:2] != other[:2] and (other[1] <= edit[0] or edit[1] <= other[0]) for other in edits)


def capitalized(text: str) -> str:
    return text[0].upper() + text[1:] if text.split()[0].split("-")[0].islower() else text


def name_of(report: Report, label: Subheading) -> str:
    if label.terms[0].concept == "at" and label.terms[-1].has("level") and len(label.terms) == 2:
        return label.terms[-1].text
    is_whole = not label.is_title and label.terms[0].start == label.start
    return in_small_letters(
        report.quote(label.start, label.end) if is_whole else " ".join(term.text for term in label.terms)
    )
