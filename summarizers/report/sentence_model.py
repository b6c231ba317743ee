"""The second key: a trained model that says what each sentence is for.

A sentence goes unseen as normal only if the rules and this model agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from summarizers.clinical.subheadings import names_a_part
from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role
from summarizers.report.lines import ReportLine
from summarizers.report.reading import Report, with_findings
from summarizers.report.result import Urgency
from summarizers.report.rules import Item, Ruling, actionable
from summarizers.results import Progress, no_progress

SENTENCE_MODEL = Role(
    "report sentence model", "MEDBRIEF_REPORT_SENTENCES", str(WEIGHTS / "report-sentences"), CLASSIFIER
)
# Critical, key, detail, incidental, pertinent normal, normal, recommendation, technique and heading.
LABELS = "CKDIPNRTH"
MODEL_CUE = "the sentence model"

# The chance of "abnormal" at which the model overrules a ruling, and under which it clears an unsure one.
OBJECTS_AT = 0.5
CLEARS_UNDER = 0.2
_CONTEXT_WORDS = 10


@dataclass(frozen=True)
class Chances:
    critical: float
    abnormal: float
    incidental: float


def sentence_input(exam: str, subheading: str, sentence: str) -> str:
    """What the model reads, in training and in use. Letter case and a full stop make no difference."""
    exam, subheading = (" ".join(text.split()[:_CONTEXT_WORDS]).rstrip(" .:") for text in (exam, subheading))
    return f"{exam} | {subheading}{': ' * bool(subheading)}{sentence.rstrip(' .')}".lower()


def read_chances(inputs: Sequence[str], progress: Progress = no_progress) -> dict[str, Chances]:
    distinct = list(dict.fromkeys(inputs))
    table = encoders.label_probabilities(SENTENCE_MODEL, distinct, progress)
    shares = (dict(zip(LABELS, row / max(row.sum(), 1e-9), strict=True)) for row in table)
    return {
        text: Chances(share["C"], sum(share[label] for label in "CKDR"), share["I"])
        for text, share in zip(distinct, shares, strict=True)
    }


def with_second_key(report: Report, progress: Progress = no_progress) -> Report:
    exam, lines = report.said("title"), [*report.lines, *report.guesses]
    asked = [_inputs(report, exam, line) for line in lines]
    chances = read_chances([text for line in asked for clause in line for text in clause], progress)
    findings = []
    for number, (line, inputs) in enumerate(zip(lines, asked, strict=True)):
        worst = [max((chances[text] for text in own), key=lambda c: c.abnormal) for own in inputs]
        weighed = replace(line, clauses=tuple(map(_weighed, line.clauses, worst)))
        if number < len(report.lines) or _is_a_finding(weighed, max(c.abnormal for c in worst)):
            findings.append(weighed)
    return with_findings(report, findings)


def _inputs(report: Report, exam: str, line: ReportLine) -> list[list[str]]:
    """What is asked about each clause. Beside a finding it is read alone, or that would answer for it."""
    label = " ".join(report.quote(label.start, label.end) for label in line.labels if not label.is_title)
    whole = sentence_input(exam, label, line.text)
    is_whole = len(line.clauses) == 1 or not any(
        item.is_kept and not item.ruling.if_cleared for item in line.items
    )
    return [
        [
            whole if is_whole else sentence_input(exam, label, report.quote(clause[0].start, clause[-1].end)),
            *(sentence_input(exam, label, item.mention.text) for item in clause if item.ruling.is_apart),
        ]
        for clause in line.clauses
    ]


def _weighed(clause: tuple[Item, ...], chances: Chances) -> tuple[Item, ...]:
    urgencies = {item.ruling.urgency for item in clause}
    if chances.abnormal + chances.incidental * ("incidental" not in urgencies) < CLEARS_UNDER:
        return tuple(map(_cleared, clause))
    if any(item.ruling.acute for item in clause) or not (ruling := _objection(urgencies, chances)):
        return clause
    # The model judges a whole clause. Its ruling goes to the item likeliest to be meant.
    meant = min(clause, key=lambda item: (item.ruling.urgency == "normal", item.mention.status == "absent"))
    return tuple(replace(item, ruling=ruling) if item is meant else item for item in clause)


def _objection(urgencies: set[Urgency], chances: Chances) -> Ruling | None:
    """What the model says beyond the rules, of a clause in which they see nothing acute."""
    if chances.critical >= OBJECTS_AT:
        return actionable(MODEL_CUE)
    if "actionable" in urgencies:
        return None  # a long-standing finding, which is kept already
    if chances.abnormal >= OBJECTS_AT:
        # That a scar or a spur matters doesn't make it acute.
        return Ruling("actionable", MODEL_CUE, acute="normal" in urgencies)
    is_news = urgencies == {"normal"} and chances.abnormal + chances.incidental >= OBJECTS_AT
    return Ruling("incidental", MODEL_CUE) if is_news else None


def _cleared(item: Item) -> Item:
    return replace(item, ruling=Ruling(cue=item.ruling.if_cleared)) if item.ruling.if_cleared else item


def _is_a_finding(guess: ReportLine, abnormal: float) -> bool:
    """Taking the history for a finding would invent one, so the rules must see one too.

    A bare name such as "Pelvic kidney" tells the rules nothing, so the model says if it is a heading.
    """
    is_named = any(
        item.is_kept
        and (item.mention.findings or item.mention.measurements or item.mention.status == "absent")
        for item in guess.items
    )
    is_bare = (
        names_a_part(guess.terms)
        and not guess.has("method")
        and len(guess.terms) > 1
        and guess.terms[-1].text != ":"
    )
    return (is_named or is_bare) and abnormal >= OBJECTS_AT and not guess.has("known", "referral")
