"""Holds a model's sentences against the report."""

from functools import cached_property

from summarizers.grounding.check import Verdict, check
from summarizers.grounding.claims import Claim, read_claims
from summarizers.report.drafts import draft_sentences
from summarizers.report.reading import Report
from summarizers.report.results import Checked, Proposal
from summarizers.report.vocabulary import RULES, is_chest_exam
from summarizers.results import Span


def is_all_clear(sentence: str) -> bool:
    return bool(RULES["all_clear"].fullmatch(sentence.strip(" .")))


class Reviewer:
    def __init__(self, report: Report) -> None:
        self.report = report

    @cached_property
    def claims(self) -> list[list[Claim]]:
        return [read_claims(line.text, line) for line in self.report.lines]

    def verdict(self, sentence: str) -> Verdict:
        return self._all_clear(sentence) if is_all_clear(sentence) else check(sentence, self.claims)

    def proposal(self, model: str, draft: str) -> Proposal:
        verdicts = {sentence: self.verdict(sentence) for sentence in draft_sentences(draft)}
        stated = {verdict.sentence for verdict in verdicts.values() if not verdict.problems}
        missed = (
            self.report.quote(line)
            for index, line in enumerate(self.report.lines)
            if line.urgency in ("critical", "actionable") and index not in stated
        )
        return Proposal(
            model, tuple(Checked(text, v.problems) for text, v in verdicts.items()), tuple(missed)
        )

    def _all_clear(self, sentence: str) -> Verdict:
        findings = self.report.findings
        # "No change" is no evidence of health, and neither is a note on technique.
        normal = [
            f
            for f in findings
            if not f.abnormal and f.cue != "technique" and not RULES["unchanged"].fullmatch(f.cue)
        ]
        problems = []
        if any(finding.acute for finding in findings):
            problems.append("the report has a finding that may be acute")
        elif not normal:
            problems.append("the report calls nothing normal")
        is_about_chest = self.report.is_chest and is_chest_exam("", " ".join(f.text for f in normal))
        if RULES["chest_wide"].search(sentence.lower().replace("radiographic", "")) and not is_about_chest:
            problems.append("chest wording for another exam")
        elif "radiographic" in sentence.lower() and not self.report.is_radiograph:
            problems.append("the exam is no radiograph")
        return Verdict(tuple(problems), sources=tuple(Span(0, f.start, f.end) for f in normal))
