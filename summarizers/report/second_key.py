"""Holds the rules' rulings against the models. A sentence goes unseen as normal only if both agree.

The ranker reads the rulings, so it is no second opinion on them. The encoder alone can object to "normal".
"""

from collections.abc import Sequence
from dataclasses import replace

from summarizers.clinical.concepts import read_terms
from summarizers.clinical.subheadings import names_a_part
from summarizers.models.loading import load_with
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.lines import Chances, ReportLine
from summarizers.report.minor import is_minor, is_played_down, is_unread, minor_ruling
from summarizers.report.problems import is_device
from summarizers.report.ranker import RANKER, features, read_ranker
from summarizers.report.reading import Report, with_findings
from summarizers.report.result import URGENCIES, Urgency
from summarizers.report.rules import USUAL, Item, Ruling, actionable, most_urgent
from summarizers.report.sentence_model import blended, chances_of, read_labels, sentence_input
from summarizers.results import Progress, no_progress

MODEL_CUE = "the sentence model"
# The encoder's chance of "abnormal" at which it overrules a ruling, and under which it clears an unsure one.
OBJECTS_AT = 0.5
CLEARS_UNDER = 0.2
# Under these, the two models set aside what the rules allow to be minor, and what they can't read.
MINOR_UNDER = 0.4
UNREAD_UNDER = 0.08
# Their chance of "critical" at which they mark an emergency, and under which one of the lexicon's can wait.
CRITICAL_AT = 0.5
CAN_WAIT_UNDER = 0.25
# They need more where the rules see nothing at all, only a device, or something known and stable.
UNREAD_CRITICAL_AT = 0.7
_CHEST_FILM = "chest radiograph"

Rulings = tuple[Item, ...]


def with_second_key(report: Report, progress: Progress = no_progress) -> Report:
    exam = report.said("title") or _CHEST_FILM * is_chest_radiograph(report)
    lines, exam_terms = [*report.lines, *report.guesses], read_terms(exam)
    asked = [_inputs(report, exam, line) for line in lines]
    labels = read_labels([text for line in asked for clause in line for text in clause], progress)
    ranker = load_with(read_ranker, RANKER, progress)
    findings = []
    for number, (line, ([whole], *inputs)) in enumerate(zip(lines, asked, strict=True)):
        both = blended(labels[whole], ranker.probabilities(features(line.mentions, line.items, exam_terms)))
        alone = [max((chances_of(labels[text]) for text in own), key=lambda c: c.abnormal) for own in inputs]
        clauses = [_agreed(clause, own, both) for clause, own in zip(line.clauses, alone, strict=True)]
        weighed = replace(line, clauses=_ranked(line, clauses, alone, both), modelled=both)
        if number < len(report.lines) or _is_a_finding(weighed, max(own.abnormal for own in alone)):
            findings.append(weighed)
    return with_findings(report, findings)


def _inputs(report: Report, exam: str, line: ReportLine) -> list[list[str]]:
    """What is asked about the sentence, and then about each clause.

    Beside a finding a clause is read alone, or that would answer for it.
    """
    label = " ".join(report.quote(label.start, label.end) for label in line.labels if not label.is_title)
    whole = sentence_input(exam, label, line.text)
    is_whole = len(line.clauses) == 1 or not any(
        item.is_kept and not item.ruling.if_cleared for item in line.items
    )
    return [[whole]] + [
        [
            whole if is_whole else sentence_input(exam, label, report.quote(clause[0].start, clause[-1].end)),
            *(
                sentence_input(exam, label, item.mention.text)
                for item in clause
                if _is_asked_alone(item, line)
            ),
        ]
        for clause in line.clauses
    ]


def _is_asked_alone(item: Item, line: ReportLine) -> bool:
    is_beside_a_finding = is_unread(item) and not item.ruling.if_cleared and line.has("finding")
    return item.ruling.is_apart or (is_beside_a_finding and not item.mention.terms[0].has("link"))


def _agreed(clause: Rulings, encoder: Chances, both: Chances) -> Rulings:
    urgencies = {item.ruling.urgency for item in clause}
    # The encoder is poor at numbers, so where the rules know the range it doesn't speak alone.
    chances = both if any(item.ruling == USUAL for item in clause) else encoder
    if chances.abnormal + chances.incidental * ("incidental" not in urgencies) < CLEARS_UNDER:
        return tuple(map(_cleared, clause))
    if any(item.ruling.acute for item in clause) or not (ruling := _objection(urgencies, chances)):
        return clause
    if chances.advice >= OBJECTS_AT and any(
        t.concept == "routine" for item in clause for t in item.mention.terms
    ):
        ruling = replace(ruling, acute=False)
    return _with_ruling(clause, ruling)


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


def _with_ruling(clause: Rulings, ruling: Ruling) -> Rulings:
    """A model judges a whole clause. Its ruling goes to the item likeliest to be meant."""
    meant = min(
        clause, key=lambda item: (URGENCIES.index(item.ruling.urgency), item.mention.status == "absent")
    )
    return tuple(replace(item, ruling=ruling) if item is meant else item for item in clause)


def _ranked(
    line: ReportLine, clauses: Sequence[Rulings], encoder: Sequence[Chances], both: Chances
) -> tuple[Rulings, ...]:
    """Moves abnormal items down to incidental, and up to critical or down from it."""
    may_be_minor = (both.abnormal < MINOR_UNDER or is_played_down(line)) and is_minor(line)
    is_old = _is_old_news(line)
    ranked = [
        tuple(_lowered(item, own, both, may_be_minor=may_be_minor, is_old=is_old) for item in clause)
        for clause, own in zip(clauses, encoder, strict=True)
    ]
    urgencies = [most_urgent(clause) for clause in ranked]
    is_read = line.has("finding", "absent", "measurement") and not is_device(line) and not is_old
    if (
        both.critical >= (CRITICAL_AT if is_read else UNREAD_CRITICAL_AT)
        and not is_played_down(line)
        and "actionable" in urgencies
        and "critical" not in urgencies
    ):
        worst = max(range(len(ranked)), key=lambda at: (urgencies[at] == "actionable", encoder[at].critical))
        ranked[worst] = _with_ruling(ranked[worst], Ruling("critical", MODEL_CUE, acute=True))
    return tuple(ranked)


def _is_old_news(line: ReportLine) -> bool:
    is_known = line.has("unchanged", "known") or any(t.concept.startswith("sequela") for t in line.terms)
    return is_known and not line.has("recent", "worse")


def _lowered(item: Item, encoder: Chances, both: Chances, *, may_be_minor: bool, is_old: bool) -> Item:
    ruling = item.ruling
    if ruling.urgency == "critical" and both.critical < (UNREAD_CRITICAL_AT if is_old else CAN_WAIT_UNDER):
        ruling = replace(ruling, urgency="actionable")
    elif is_unread(item) and max(encoder.abnormal, both.abnormal) < UNREAD_UNDER:
        ruling = Ruling("incidental", ruling.cue, is_set_aside=True)
    elif may_be_minor and both.critical < CLEARS_UNDER:
        ruling = minor_ruling(item, matters=both.abnormal >= MINOR_UNDER) or ruling
    return replace(item, ruling=ruling)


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
