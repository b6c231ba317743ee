"""Cuts a sentence into phrases, each present, absent, uncertain or resolved.

The cues are in negation.toml.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from summarizers.text.rules import blank, patterns

Status = Literal["present", "absent", "uncertain", "resolved"]

_CUES = patterns("negation")
_JOINT = re.compile(r",(?!\d)\s*+(?:and\s)?|\sand\s(?!/)", re.IGNORECASE)
_OR = re.compile(r"\bn?or\b", re.IGNORECASE)
_OWN_SUBJECT = re.compile(r"\s*(?:there|otherwise|the|it|this|these|no)\b", re.IGNORECASE)
_EXISTENTIAL = re.compile(r"\s*(?:there\s+(?:is|are|has|have|was|were)|otherwise)\b", re.IGNORECASE)
_LEAD = re.compile(r"[\s:]*(?:the\b)?", re.IGNORECASE)
_ITEM_EDGE = re.compile(r",(?!\d)|\b(?:and|with)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Phrase:
    """`sentence[start:end]`, with the cue that gave it its status."""

    start: int
    end: int
    status: Status = "present"
    cue: str = ""


def status_at(sentence: str, offset: int) -> Status:
    return next(
        p.status for clause in clauses(sentence) for p in phrases(sentence, *clause) if offset < p.end
    )


def clauses(sentence: str) -> list[tuple[int, int]]:
    """Stretches that no cue reaches out of. Together they cover the sentence."""
    contrasts = [match.start() for match in _CUES["contrast"].finditer(sentence)]
    cuts = {0, len(sentence), *contrasts}
    for start, end in pairwise(sorted(cuts)):
        cuts.update(start + cut for cut in _new_subjects(sentence[start:end]))
    return list(pairwise(sorted(cuts)))


def _new_subjects(text: str) -> Iterator[int]:
    """Commas and "and"s that start a statement of its own, unlike those in a list."""
    joints = list(_JOINT.finditer(text))
    ends = [*(joint.start() for joint in joints), len(text)]
    has_verb = bool(_CUES["verb"].search(text, 0, ends[0]))
    negated = bool(_CUES["absent"].search(text, 0, ends[0]))
    for joint, end in zip(joints, ends[1:], strict=True):
        part = text[joint.end() : end]
        verb = _CUES["verb"].search(part)
        subject = part[: verb.start()].strip() if verb else ""
        own = subject and not _OR.search(subject) and (has_verb or (negated and _OWN_SUBJECT.match(part)))
        if own or _EXISTENTIAL.match(part):
            yield joint.start()
            has_verb = negated = False
        has_verb |= bool(verb)
        negated |= bool(_CUES["absent"].search(part))


def phrases(sentence: str, start: int, end: int) -> list[Phrase]:
    """The phrases of one clause, in order. Together they cover it."""
    text = blank(_CUES["not_negation"], sentence[start:end])
    marks = [Phrase(0, 0)] * len(text)

    def mark(low: int, high: int, status: Status, cue: str) -> None:
        marks[low:high] = [Phrase(0, 0, status, " ".join(cue.split()))] * (high - low)

    # Later marks overrule earlier ones, so doubt goes first: "no suspicious mass" is absent.
    for low, high, cue in [*_beside("alternative", text), *_forward("doubt", text)]:
        mark(low, high, "uncertain", cue)
    doubted = list(_backward("doubt_after", text))
    text = blank(_CUES["doubt_after"], text)
    text = _CUES["doubt"].sub(
        lambda cue: " " * len(cue[0]) if _CUES["absent"].search(cue[0]) else cue[0], text
    )
    backward: dict[str, Status] = {"resolved_after": "resolved", "absent_after": "absent"}
    for key, status in backward.items():
        for low, high, cue in _backward(key, text):
            is_aside = not _CUES["verb"].match(cue) and _CUES["affirmed"].search(text[low : high - len(cue)])
            if status == "resolved" or not is_aside:
                mark(low, high, status, cue)
        text = blank(_CUES[key], text)
    forward: dict[str, Status] = {"resolved": "resolved", "absent": "absent"}
    for key, status in forward.items():
        for low, high, cue in _forward(key, text):
            sure, reach = _reach(text, low + len(cue), high)
            mark(low, sure, status, cue)
            mark(sure, reach, "uncertain", f"{cue} (its reach is unclear)")
            # "No fluid in the pelvis or free air": the denial goes on after the place.
            place = _CUES["place"].match(text, reach)
            resumed = place and _OR.search(text, place.end(), high)
            if place and resumed and not _CUES["scope_end"].search(text, place.end(), resumed.start()):
                mark(resumed.start(), _reach(text, resumed.end(), high)[0], status, cue)
    for low, high, cue in doubted:
        mark(low, high, "uncertain", cue)

    cuts = [index for index in range(len(text)) if index == 0 or marks[index] != marks[index - 1]]
    return [replace(marks[a], start=start + a, end=start + b) for a, b in pairwise([*cuts, len(text)])]


def _forward(key: str, text: str) -> Iterator[tuple[int, int, str]]:
    """Each cue with the text up to the next one."""
    cues = list(_CUES[key].finditer(text))
    for cue, end in zip(cues, [*(cue.start() for cue in cues[1:]), len(text)], strict=False):
        yield cue.start(), end, cue[0]


def _backward(key: str, text: str) -> Iterator[tuple[int, int, str]]:
    """Each cue with the item before it. Earlier items may be there: "Large effusion, pneumothorax absent"."""
    start = 0
    for cue in _CUES[key].finditer(text):
        edges = [
            edge
            for edge in _ITEM_EDGE.finditer(text, start, cue.start())
            if text[edge.end() : cue.start()].strip() or cue[0].lower().startswith("no")
        ]
        if edges and edges[-1][0].lower() == "and" and cue[0].lower().startswith(("are", "were", "have")):
            edges = [
                edge for edge in edges if edge[0].lower() == "with"
            ]  # a plural verb takes the whole list
        yield edges[-1].start() if edges else start, cue.end(), cue[0]
        start = cue.end()


def _beside(key: str, text: str) -> Iterator[tuple[int, int, str]]:
    for start, end in pairwise([0, *(edge.start() for edge in _ITEM_EDGE.finditer(text)), len(text)]):
        if cue := _CUES[key].search(text, start, end):
            yield start, end, cue[0]


def _reach(text: str, start: int, end: int) -> tuple[int, int]:
    """How far a negation surely reaches, and how far it may: "No effusion, cardiomegaly" reads both ways."""
    if lead := _LEAD.match(text, start, end):
        start = lead.end()
    if stop := _CUES["scope_end"].search(text, start, end):
        end = stop.start()
    joints = [joint for joint in _JOINT.finditer(text, start, end) if text[joint.end() : end].strip(" .")]
    joints = [
        joint for joint in joints if not _CUES["adjective"].fullmatch(text[start : joint.start()].strip())
    ]
    for index, joint in enumerate(joints):
        if _CUES["affirming"].match(text, joint.end()):
            end, joints = joint.start(), joints[:index]
            break
    # Commas up to an "or" are surely a list. So is a run of three or more bare items.
    last_or = max((match.end() for match in _OR.finditer(text, start, end)), default=start)
    loose = [joint for joint in joints if joint.start() >= last_or]
    is_run = len(loose) == len(joints) > 1 and all(
        len(part.split()) <= 2 for part in text[loose[0].end() : end].split(",")
    )
    return (loose[0].start() if loose and not is_run else end), end
