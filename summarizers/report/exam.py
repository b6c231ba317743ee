"""What kind of exam a report is of."""

from collections.abc import Sequence

from summarizers.clinical.concepts import Term
from summarizers.report.reading import Report

_ELSEWHERE = ("head", "neck", "digestive", "urinary", "genital", "breast", "limb")
# A chest film shows these at its edges.
_AT_THE_EDGES = ("shoulder", "humerus", "stomach", "bowel", "colon", "breast", "nipple", "arm")


def is_about_chest(terms: Sequence[Term]) -> bool:
    """An abdominal CT mentions the lung bases, so the chest must outweigh the rest."""
    elsewhere = sum(term.has(*_ELSEWHERE) and term.concept not in _AT_THE_EDGES for term in terms)
    return sum(term.has("chest") or term.concept == "CXR" for term in terms) > 3 * elsewhere


def is_chest_exam(report: Report) -> bool:
    named = [term for term in report.context_terms("title") if term.has("site") and term.concept != "frontal"]
    if any(term.has(*_ELSEWHERE, "abdomen") for term in named) or (named and not is_about_chest(named)):
        return False
    return is_about_chest([term for line in report.lines for term in line.terms])


def is_chest_radiograph(report: Report) -> bool:
    """A chest report that names no other modality is taken for one."""
    terms = [*report.context_terms("title"), *report.context_terms("technique")]
    found = [term for line in report.lines for term in line.terms]
    is_scan = any(term.has("scan") for term in report.context_terms("title")) or any(
        term.concept in ("embolism", "contrast", "enhancement") for term in [*terms, *found]
    )
    return not is_scan and is_chest_exam(report)
