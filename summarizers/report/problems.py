"""Gathers a report's abnormal sentences into problems: a lesion, what describes it, and the advice on it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from summarizers.clinical.concepts import Term
from summarizers.clinical.subheadings import systems
from summarizers.report.lines import ReportLine, is_under_advice
from summarizers.report.result import Urgency
from summarizers.report.rules import most_urgent
from summarizers.report.vocabulary import is_a, is_disease, is_organ, kinds

# A sentence joins a problem that was last spoken of at most this many abnormal sentences ago.
_LOOK_BACK = 3
_MOST_LINES = 14
_LIKELY = 0.5


@dataclass(eq=False)
class Problem:
    lines: list[ReportLine] = field(default_factory=list)

    @property
    def urgency(self) -> Urgency:
        return most_urgent(item for line in self.lines for item in line.items)


def diseases(line: ReportLine) -> list[Term]:
    """Those that it says are there, may be there, or have gone."""
    return [
        finding
        for mention in line.mentions
        if mention.status != "absent"
        for finding in mention.findings
        if is_disease(finding)
    ]


def organs(line: ReportLine) -> set[str]:
    """Those of its own words, or else those of its subheadings."""
    labelled = [term for label in line.labels if not label.is_title for term in label.terms]
    named = ({term.concept for term in terms if is_organ(term)} for terms in (line.terms, labelled))
    return next(filter(None, named), set())


def sides(line: ReportLine) -> set[str]:
    return {side for mention in line.mentions if mention.status != "absent" for side in mention.sides}


def _with_labels(line: ReportLine) -> list[Term]:
    return [*line.terms, *(term for label in line.labels for term in label.terms)]


def levels(line: ReportLine) -> set[str]:
    return {term.concept for term in _with_labels(line) if term.has("level")}


def refers_back(line: ReportLine) -> bool:
    """Whether it opens like "It measures", "The largest" or "There is surrounding", or speaks of "its"."""
    if any(
        (a.has("indefinite") and b.concept == "corresponding")
        or (a.has("preposition") and b.concept == "that")
        for a, b in pairwise(line.terms[:20])
    ):
        return True
    pointing = next(
        (term for term in line.terms[:12] if term.concept in ("it", "its", "this", "these", "them")), None
    )
    before = [term for term in line.terms[:12] if pointing and term.start < pointing.start]
    has_subject = line.terms[0].concept == "the" and any(term.has("verb") for term in before)
    if pointing and not has_subject and not any(is_organ(term) or term.has("side") for term in before):
        following = line.terms[line.terms.index(pointing) + 1 :][:3]
        if not any(
            term.has("method", "hindrance", "uncertain", "doubt") or term.concept == "time"
            for term in following
        ):
            return True
    opening = [term for term in line.terms[:3] if term.concept not in ("there", "is", "are", "the")]
    if not opening or (opening[0].has("finding") and opening[0] is line.terms[0]):
        return False
    is_own = opening[0].has("finding") and line.terms[0].concept != "the"
    return not is_own and (is_a(opening[0], "continuing") or opening[0].has("meaning", "link"))


def is_advice(line: ReportLine) -> bool:
    says_so = bool(line.items[0].mention.tagged("advice")) and not line.items[0].mention.findings
    says_so = says_so or (is_under_advice(line.paragraph) and not diseases(line))
    return line.urgency == "actionable" and (says_so or line.chances.advice >= _LIKELY)


def is_score(line: ReportLine) -> bool:
    """Whether it is no more than a category: "BI-RADS 4: suspicious"."""
    return line.has("score") and not line.has("site", "measurement")


def is_remark(line: ReportLine) -> bool:
    """Whether it goes with a finding, and is none itself."""
    return is_advice(line) or (is_score(line) and line.urgency != "critical")


def score_of(line: ReportLine) -> int:
    """The first digit after the name of a score, or 0."""
    start = next((term.end for term in line.terms if term.has("score")), line.end)
    number = next((term.text for term in line.terms if term.start >= start and term.has("number")), "")
    return int(number) if len(number) == 1 else 0


def is_field(line: ReportLine) -> bool:
    """Whether it is a template's "Margins: smooth"."""
    label = line.own_label
    return label is not None and not any(
        term.has("site", "modality", "chronic") or (is_disease(term) and not is_a(term, "placeless"))
        for term in label.terms
    )


def opens_a_form(line: ReportLine) -> bool:
    """Whether it starts with "Nodule 2:", over a template's fields."""
    return bool(form_name(line))


def form_name(line: ReportLine) -> Sequence[Term]:
    name = line.terms[: next((at for at, term in enumerate(line.terms[:5]) if term.has("colon")), None)]
    return name if 2 <= len(name) <= 3 and name[0].has("finding") and name[-1].has("number") else ()


def gather(lines: Sequence[ReportLine]) -> list[Problem]:
    problems: list[Problem] = []
    recent: list[tuple[ReportLine, Problem]] = []
    form: Problem | None = None
    for place, line in enumerate(lines):
        if form and is_field(line) and not opens_a_form(line) and not is_advice(line):
            form.lines.append(line)
            continue
        form = None
        if line.urgency == "normal" and not opens_a_form(line):
            continue
        before = lines[place - 1] if place else None
        own = None if opens_a_form(line) else _problem_of(line, before, recent[-_LOOK_BACK:])
        if own is None or len(own.lines) >= _MOST_LINES:
            problems.append(own := Problem())
        own.lines.append(line)
        recent.append((line, own))
        form = own if opens_a_form(line) else None
    return problems


def _problem_of(
    line: ReportLine, before: ReportLine | None, recent: Sequence[tuple[ReportLine, Problem]]
) -> Problem | None:
    if not recent or before is None:
        return None
    last, problem = recent[-1]
    is_next = last is before or before in problem.lines
    if line.labels and line.labels[-1].start > last.start:
        is_next = False  # a subheading came between
    is_near = is_next or last.paragraph is line.paragraph
    if is_next and _goes_on(last, line):
        return problem
    if is_remark(line):
        return problem if last.paragraph is line.paragraph else None
    if is_next and last.paragraph is line.paragraph and _leads_up_to(problem, line):
        return problem
    for other, own in reversed(recent):
        if _is_same_lesion(other, line, is_near=is_near and other is last):
            return own
    return None


def _goes_on(last: ReportLine, line: ReportLine) -> bool:
    """Whether it can't be understood without the sentence before."""
    if last.text.endswith(":") or refers_back(line):
        return True
    if line.has("site") or line.own_label:
        return False
    is_doubt = all(item.mention.status == "uncertain" for item in line.items)
    return is_doubt or (not diseases(line) and line.has("change", "unchanged", "earlier", "measurement"))


def _leads_up_to(problem: Problem, line: ReportLine) -> bool:
    """Whether it has only signs so far, and `line` names their cause. A run of devices is one problem too."""
    last = problem.lines[-1]
    if is_device(last) or is_device(line):
        return is_device(last) and is_device(line)
    is_sided = len(sides(last) | sides(line)) > 1 and bool(sides(last))
    is_apart = is_sided or (bool(organs(line)) and not organs(last) & organs(line) and not line.labels)
    has_signs = last.has("finding") and last.chances.abnormal >= _LIKELY
    return has_signs and not is_apart and bool(diseases(line)) and not any(map(diseases, problem.lines))


def is_device(line: ReportLine) -> bool:
    """Whether it only tells where a tube or a line is, and that can wait."""
    return line.has("device") and not diseases(line) and line.urgency == "actionable"


def regions(line: ReportLine) -> set[str]:
    sites = [site for mention in line.mentions for site in mention.sites]
    return {
        region
        for region in ("head", "neck", "chest", "abdomen", "spine", "limb")
        if any(s.has(region) for s in sites)
    }


def _is_same_lesion(other: ReportLine, line: ReportLine, *, is_near: bool) -> bool:
    if levels(other) and levels(line) and not levels(other) & levels(line):
        return False
    if (other.urgency == "incidental") != (line.urgency == "incidental"):
        return False
    if other.paragraph is line.paragraph and any(label.terms[-1].has("level") for label in line.labels):
        return True
    is_opposite = bool(sides(other) and sides(line) and not sides(other) & sides(line))
    ours, theirs = diseases(line), diseases(other)
    shares_organ = bool(organs(other) & organs(line))
    if shares_organ and not is_opposite and kinds(ours) & kinds(theirs) and _placing(other) == _placing(line):
        return True
    # A sign of the finding before: the shift beside a haematoma, or the fluid around a gallbladder.
    is_sign = all(is_a(disease, "effect") for disease in ours) or line.chances.detail >= _LIKELY
    apart = [systems([term for m in own.mentions for term in m.sites]) for own in (other, line)]
    is_elsewhere = all(apart) and not apart[0] & apart[1]
    is_sign = is_sign or (not organs(line) and refers_back(line))
    if not is_near or is_elsewhere or not is_sign:
        return False
    if line.urgency == "critical":
        return other.urgency == "critical" or (shares_organ and not is_opposite)
    return not is_opposite and (shares_organ or not organs(line) or line.chances.detail >= _LIKELY)


def _placing(line: ReportLine) -> set[str]:
    """The medial meniscus is not the lateral one."""
    return {term.concept for term in _with_labels(line)} & {"medial", "lateral"}
