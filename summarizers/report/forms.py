"""Makes one line of a template's fields about one lesion."""

from collections.abc import Sequence

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.clinical.subheadings import Subheading, own_label
from summarizers.report.lines import ReportLine
from summarizers.report.placing import in_small_letters
from summarizers.report.problems import form_name
from summarizers.report.reading import Report, as_sentence
from summarizers.report.vocabulary import is_a, is_disease
from summarizers.report.wording import Worded, capitalized, name_of


def is_main_field(line: ReportLine) -> bool:
    """Its place, size, make-up, change and score, and whatever else names a disease."""
    label = line.own_label.terms if line.own_label else ()
    if any(term.text.lower() in ("point", "points") for term in label):
        return False
    return (
        any(is_a(term, "place_field", "bare_field") for term in label)
        or line.has("score", "change", "unchanged", "recent", "earlier", "uncertain", "side")
        or any(map(is_disease, line.body))
    )


def form_line(report: Report, heading: ReportLine, fields: Sequence[ReportLine]) -> Worded:
    """As in "Nodule 1 (left lobe, mid): 1.8 cm, solid, TI-RADS 5". `heading` is the line that names it."""
    words = form_name(heading)
    name = Subheading(words[0].start, words[-1].end, tuple(words), alone=True)
    outer = [label for label in heading.labels if label.sides]
    rows = [heading.terms[len(name.terms) + 1 :] if line is heading else line.terms for line in fields]
    places = [] if any(map(sides_of, rows)) else [name_of(report, label) for label in outer]
    values = []
    for terms in filter(None, rows):
        label = own_label(terms)
        named = label.terms if label else ()
        value = _value(report, terms[len(named) + bool(named) :])
        if any(is_a(term, "place_field") for term in named):
            places.append(value)
        elif label and not any(is_a(term, "bare_field") for term in named):
            values.append(f"{name_of(report, label)} {value}")
        else:
            values.append(value)
    place = ", ".join(filter(None, places))
    text = capitalized(name_of(report, name)) + f" ({place})" * bool(place)
    spans = [(label.start, label.end) for label in (*outer, name)] + [
        (line.start, line.end) for line in fields
    ]
    return Worded(
        as_sentence(": ".join(filter(None, [text, ", ".join(filter(None, values))]))),
        tuple(report.cite(*span) for span in spans),
    )


def _value(report: Report, terms: Sequence[Term]) -> str:
    """Less the points that it scores: "Solid (2)"."""
    if len(terms) > 3 and terms[-3].text == "(" and terms[-2].has("number") and terms[-1].text == ")":
        terms = terms[:-3]
    return in_small_letters(report.quote(terms[0].start, terms[-1].end)) if terms else ""
