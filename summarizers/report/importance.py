"""How much a sentence matters, by the models and by its own words."""

from summarizers.report.lines import ReportLine
from summarizers.report.minor import is_played_down
from summarizers.report.problems import (
    diseases,
    is_device,
    is_remark,
    score_of,
)
from summarizers.report.referral import Referral
from summarizers.report.rules import LARGE
from summarizers.report.vocabulary import is_a


def weight(line: ReportLine) -> float:
    """How likely it is to belong in the impression."""
    chances = line.chances
    return (chances.critical + chances.key + 0.3 * chances.detail) * (0.5 if is_played_down(line) else 1)


def rank(line: ReportLine, referral: Referral) -> float:
    """Its place in the order: an emergency, then the referral's answer, then the rest by weight."""
    if is_remark(line):
        return 0.4 * score_of(line) * bool(line.own_label)
    named = diseases(line)
    return (
        10 * (line.urgency == "critical")
        + weight(line)
        + (1 if line.urgency == "critical" else 0.3) * line.chances.critical
        + 0.3 * referral.asks_about(line)
        + 0.3 * line.is_acute
        + 0.15 * bool(named)
        + 0.15 * any(is_a(term, "leading") for term in named)
        + 0.1 * (line.has("grave", "worse", "score") or any(is_a(term, "complete") for term in line.terms))
        + 2 * (referral.is_about_devices and is_device(line))
        + 1.5 * (any(is_a(t, "telling") for t in line.terms) and not line.has("absent"))
        + 0.05 * line.has("measurement")
        + 0.2 * is_a_large_lesion(line)
        - 0.15 * line.has("lesser")
        - 0.25 * any(is_a(term, "secondary") for term in line.body[:4])
        - 0.5 * any(term.has("referral") and not term.has("past") for term in line.body[:6])
    )


def is_a_large_lesion(line: ReportLine) -> bool:
    is_large = any(size.unit == "mm" and size.value >= LARGE for m in line.mentions for size in m.amounts)
    return is_large and any(is_a(disease, "leading") for disease in diseases(line)[:1])
