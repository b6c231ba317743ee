"""The question that an exam was asked, and the denial that answers it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.clinical.relations import choices
from summarizers.report.lines import ReportLine
from summarizers.report.placing import is_located
from summarizers.report.problems import diseases, organs
from summarizers.report.reading import Report, as_sentence
from summarizers.report.vocabulary import is_a, is_disease, is_organ, kinds, rules_that_fit
from summarizers.report.wording import Worded, name_of, worded
from summarizers.text.words import count_words

# A longer sentence is no short answer.
_LONGEST_DENIAL = 16


@dataclass(frozen=True)
class Referral:
    """`terms` are those of the history and the title, and `asked` the kinds of disease that they name."""

    terms: Sequence[Term]
    asked: set[str]

    @classmethod
    def of(cls, report: Report) -> "Referral":
        terms = [*report.history, *report.context_terms("title")]
        return cls(terms, kinds(term for term in terms if is_disease(term) and not is_a(term, "symptom")))

    @property
    def is_question(self) -> bool:
        """Whether it asks, rather than tells of "a right pneumothorax last week"."""
        asks = any(
            term.has("doubt", "exclusion")
            or term.text == "?"
            or term.concept.startswith(("evaluate", "assess", "please"))
            for term in self.terms
        )
        return asks or not any(term.has("past", "earlier", "known") for term in self.terms)

    @property
    def is_about_devices(self) -> bool:
        return any(term.has("device") or term.concept in ("placement", "intubation") for term in self.terms)

    def asks_about(self, line: ReportLine) -> bool:
        return not self.asked.isdisjoint(kinds(diseases(line)))


@dataclass(frozen=True)
class Denial:
    """`is_answer` tells that the referral or the title names what is denied."""

    line: ReportLine
    is_answer: bool
    score: float


def best_denial(report: Report, referral: Referral, found: Sequence[Term]) -> Denial | None:
    """The one most worth repeating beside the diseases in `found`."""
    affirmed = kinds(found)
    raised = {
        kind for rule in rules_that_fit("questions", [*referral.terms, *found]) for kind in choices(rule)[0]
    }
    sites = {term.concept for term in report.history if is_organ(term)}
    candidates = []
    for line in report.lines:
        denied = _denied(line)
        if own := kinds(denied) - affirmed:
            is_answer = not own.isdisjoint(referral.asked) or (
                "clot" in own and line.body[0].concept == "negative for"
            )
            score = 0.6 * line.chances.pertinent + is_answer + 0.6 * (not own.isdisjoint(raised))
            score += 0.2 * bool(organs(line) & sites) + 0.1 * any(term.has("critical") for term in denied)
            score -= 0.4 * (count_words(line.text) > _LONGEST_DENIAL) + 0.3 * any(
                h.terms[-1].has("level") for h in line.labels
            )
            candidates.append(Denial(line, is_answer, score))
    return max(candidates, key=lambda denial: denial.score, default=None)


def _denied(line: ReportLine) -> list[Term]:
    mentions = [m for m in line.mentions if m.status == "absent" and line.urgency == "normal"]
    return [f for m in mentions for f in m.findings if is_disease(f) or is_a(f, "effect")]


def denial_line(report: Report, referral: Referral, line: ReportLine) -> Worded:
    if twin := _twin(report, line):
        bare = worded(report, replace(line, labels=()))
        return Worded(bare.text, (*bare.sources, report.cite(twin.start, twin.end)))
    label = line.own_label
    if (
        label
        and label.is_statement
        and not line.labels
        and [term.concept for term in line.body] in (["none"], ["absent"], ["no"])
    ):
        return Worded(as_sentence(f"No {name_of(report, label)}"), (report.cite(line.start, line.end),))
    return _as_asked(report, referral, line) or worded(report, line)


def _twin(report: Report, line: ReportLine) -> ReportLine | None:
    """The same denial under the other side's subheading, which makes it true of both."""

    def said(own: ReportLine) -> tuple[object, ...]:
        return [term.concept for term in own.terms], organs(own)

    def side(own: ReportLine) -> tuple[str, ...]:
        return sides_of([term for label in own.labels for term in label.terms])

    words = said(line)
    twins = (other for other in report.lines if side(other) not in ((), side(line)) and said(other) == words)
    return next(twins, None) if side(line) and is_located(line.terms) else None


def _as_asked(report: Report, referral: Referral, line: ReportLine) -> Worded | None:
    """In a search for pulmonary embolism, "no filling defect" is the answer in other words."""
    is_sought = any(term.concept == "embolism" for term in referral.terms)
    named = [term for term in line.terms if term.has("finding")]
    is_there = "lung" in organs(line) or not organs(line)
    if not (is_sought and is_there and [term.concept for term in named] == ["filling defect"]):
        return None
    plain = worded(report, replace(line, labels=()), said=line.own_label.terms if line.own_label else ())
    is_placed = any(term.concept == "lung" for term in line.body)
    return replace(
        plain, text=plain.text.replace(named[0].text, "embolism" if is_placed else "pulmonary embolism")
    )
