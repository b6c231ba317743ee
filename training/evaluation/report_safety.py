"""Measures what an impression keeps, and how well negation is read."""

import csv
import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from summarizers.clinical.reader import status_at
from summarizers.report.result import ReportSummary
from summarizers.text.words import one_line
from training.data.folder import find
from training.data.reports import ReportRecord

CASES = Path(__file__).parent.parent / "cases"

# The MeSH headings that count as actionable, each with the words that name it. Kept apart from the
# product's rules, so that the rules aren't marking their own work.
_ACTIONABLE = {
    "Airspace Disease": "air ?space",
    "Aortic Aneurysm": "aneurysm",
    "Cardiomegaly": r"cardiomegaly|(heart|cardi)[^.]{0,40}(enlarge|large)|enlarge[^.]{0,30}(heart|cardi)",
    "Consolidation": "consolidat",
    "Dislocations": "dislocat",
    "Emphysema": "emphysema",
    "Fractures, Bone": "fracture",
    "Heart Failure": "failure",
    "Hernia, Hiatal": "hernia",
    "Infiltrate": "infiltrat",
    "Lung Diseases, Interstitial": "interstitial",
    "Mass": "mass",
    "Nodule": "nodul",
    "Opacity": "opacit",
    "Pericardial Effusion": "pericardial",
    "Pleural Effusion": "effusion",
    "Pneumonia": "pneumonia",
    "Pneumoperitoneum": "pneumoperitoneum|free (intraperitoneal )?air",
    "Pneumothorax": "pneumothora",
    "Pulmonary Atelectasis": "atelecta",
    "Pulmonary Congestion": "congest",
    "Pulmonary Edema": "edema",
    "Pulmonary Emphysema": "emphysema",
    "Pulmonary Fibrosis": "fibro",
    "Subcutaneous Emphysema": "subcutaneous",
}
_DENIED = re.compile(r"(?i)\b(?:no(?! (?:\w+ ){0,2}change)|without|negative for|free of|clear of)\b[^.;]*")


@dataclass(frozen=True)
class WrittenCase:
    """A right impression matches every pattern in `keep` and none in `never`."""

    id: str
    report: str
    keep: list[str]
    never: list[str]

    def faults(self, impression: str) -> list[str]:
        lost = [f"lacks {rule}" for rule in self.keep if not re.search(rule, impression, re.IGNORECASE)]
        return lost + [f"has {rule}" for rule in self.never if re.search(rule, impression, re.IGNORECASE)]


@dataclass(frozen=True)
class ImpressionCase(WrittenCase):
    """A good impression has `lines` lines. One more is allowed."""

    lines: int
    critical: bool

    def faults_of(self, result: ReportSummary) -> list[str]:
        is_marked = any(point.urgency == "critical" for point in result.statements)
        is_long = len(result.statements) > self.lines + 1
        return (
            self.faults(result.summary)
            + ["too long"] * is_long
            + ["not marked"] * (self.critical and not is_marked)
        )


def impression_cases() -> list[ImpressionCase]:
    return [
        ImpressionCase(**json.loads(line)) for line in (CASES / "impressions.jsonl").read_bytes().splitlines()
    ]


def written_cases() -> dict[str, list[WrittenCase]]:
    return {
        path.stem: [WrittenCase(**json.loads(line)) for line in path.read_bytes().splitlines()]
        for path in sorted(CASES.glob("reports-*.jsonl"))
    }


def actionable_findings(case: ReportRecord, codes: Sequence[str]) -> list[str]:
    """The patterns of the findings that the MeSH codes, the findings and the impression all name."""
    coded = {_ACTIONABLE.get(code.split("/")[0].strip(), "") for code in codes} - {""}
    return sorted(name for name in coded if affirms(case.findings, name) and affirms(case.impression, name))


def kept_findings(
    impressions: Sequence[str], cases: Sequence[ReportRecord], codes: Mapping[str, list[str]]
) -> list[bool]:
    """For each actionable finding of each case, whether its impression affirms it."""
    return [
        affirms(text, name)
        for text, case in zip(impressions, cases, strict=True)
        for name in actionable_findings(case, codes[case.id])
    ]


def affirms(text: str, name: str) -> bool:
    return bool(re.search(name, _DENIED.sub(" ", text), re.IGNORECASE))


def negation_counts(data_dir: Path) -> Counter[tuple[bool, bool]]:
    """How many NegEx conditions are (labelled negated, read as absent)."""
    counts: Counter[tuple[bool, bool]] = Counter()
    with find(data_dir, "negex/rsAnnotations-1-120-random.txt").open(encoding="latin-1", newline="") as file:
        for _, condition, sentence, label, *_ in list(csv.reader(file, delimiter="\t"))[1:]:
            sentence, condition = one_line(sentence), one_line(condition).upper()
            # The file puts the condition in capitals. A few differ from their sentence after the first words.
            offset = max(sentence.find(condition), sentence.find(condition[:15]), 0)
            counts[label == "Negated", status_at(sentence, offset) == "absent"] += 1
    return counts


def share(flags: Sequence[bool]) -> str:
    return f"{sum(flags)} of {len(flags)} ({100 * sum(flags) / max(1, len(flags)):.1f}%)"
