"""The models' drafts of an impression, and the router that picks a model (Zhu et al. 2021, section 7)."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from summarizers.clinical.concepts import abbreviations
from summarizers.models.encoders import classify
from summarizers.models.generation import Candidate, Written, generate_all
from summarizers.models.roles import CLASSIFIER, WEIGHTS, Role
from summarizers.models.usage import kept, note_roles
from summarizers.report.reading import Report, as_sentence
from summarizers.report.second_key import with_second_key
from summarizers.results import Progress, no_progress
from summarizers.text.sentences import split_sentences
from summarizers.text.words import one_line

CONFIDENCE = 0.75
# The writers and the router read no more than this. What is in an impression never depends on them.
MODEL_CHARACTERS = 8_000
_WORD = re.compile(r"(?P<opens>^|(?<=[.:?!] ))?(?P<word>\b[a-z]\w*)")


def _writer(name: str, title: str) -> Role:
    instruction = "Write the impression of this radiology report. Use only its own words, and add nothing."
    return Role(
        title, f"MEDBRIEF_REPORT_{name.upper()}", str(WEIGHTS / f"report-{name}"), instruction=instruction
    )


GENERAL = _writer("general", "general model")
NORMAL = _writer("normal", "specialist for normal reports")
ABNORMAL = _writer("abnormal", "specialist for abnormal reports")
ROUTER = Role("router", "MEDBRIEF_REPORT_ROUTER", str(WEIGHTS / "report-router"), CLASSIFIER)


def model_input(findings: str, background: str) -> str:
    """What the models read, in training and in use. It is the same whatever the report's letter case."""
    return _WORD.sub(_cased, one_line(f"{background} Findings: {findings}").lower()).replace(
        "findings:", "Findings:"
    )


def _cased(match: re.Match[str]) -> str:
    """XXXX stands for a withheld word in Open-i."""
    word = match["word"].upper()
    if word in abbreviations() or word == "XXXX" or word[1:].isdecimal():
        return word
    return match["word"] if match["opens"] is None else word.capitalize()


def route(probability: float) -> Role:
    if probability >= CONFIDENCE:
        return NORMAL
    return ABNORMAL if 1 - probability >= CONFIDENCE else GENERAL


def draft_sentences(draft: str) -> list[str]:
    """Without the numbers that the model put before them."""
    unnumbered = re.sub(r"(?:^|(?<=\.\s))\d\.(?:\s+|$)", "", draft)
    return [sentence.text for sentence in split_sentences([unnumbered])]


@dataclass
class ReportCase:
    """Each model runs when its result is first needed, and only then."""

    report: Report
    progress: Progress = no_progress
    written: dict[Role, Written] = field(default_factory=dict)

    @cached_property
    def source(self) -> str:
        return model_input(
            " ".join(as_sentence(line.text) for line in self.report.lines), self.report.background
        )[:MODEL_CHARACTERS]

    @kept
    def agreed(self) -> Report:
        """The report as the rules and the sentence model read it together."""
        return with_second_key(self.report, self.progress)

    @kept
    def router(self) -> float:
        """The chance that the impression starts with "No".

        A long report is as abnormal as its worst piece.
        """
        return min(classify(ROUTER, self.source, self.progress))

    def beams(self, role: Role) -> list[Candidate]:
        return [candidate for piece in self._by(role) for candidate in piece]

    def best(self, role: Role) -> str:
        return " ".join(dict.fromkeys(piece[0].text for piece in self._by(role)))

    def _by(self, role: Role) -> Written:
        write_together([self], role)
        note_roles(role)  # it may have been written in a batch
        return self.written[role]


def write_together(cases: Sequence[ReportCase], role: Role) -> None:
    if waiting := [case for case in cases if role not in case.written]:
        results = generate_all(role, [case.source for case in waiting], waiting[0].progress)
        for case, written in zip(waiting, results, strict=True):
            case.written[role] = written
