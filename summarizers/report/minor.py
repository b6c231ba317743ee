"""What the rules would let the models set aside. It is then listed, and blocks no all-clear."""

from summarizers.clinical.concepts import Term
from summarizers.report.lines import ReportLine
from summarizers.report.rules import LARGE, NOT_RECOGNIZED, OUT_OF_PLACE, OUT_OF_RANGE, Item, Ruling
from summarizers.report.vocabulary import is_a

_SERIOUS = ("grave", "recent", "worse", "advice", "complication", "unwanted")


def is_minor(line: ReportLine) -> bool:
    """Whether all that it names are everyday findings, or lesser ones that it plays down."""
    mentions = [mention for mention in line.mentions if mention.status != "absent"]
    said = [term for mention in mentions for term in mention.terms]
    findings = [finding for mention in mentions for finding in mention.findings]
    is_soft = is_played_down(line) or any(term.has("lesser", "incidental") for term in said)
    return (
        bool(findings)
        and all(_is_everyday(f) or (is_soft and is_a(f, "lesser", "look")) for f in findings)
        and not any(term.has(*_SERIOUS) for term in said)
        and not any(
            size.unit != "mm" or size.value >= LARGE for mention in mentions for size in mention.amounts
        )
        and not any(item.ruling.cue.endswith((OUT_OF_PLACE, OUT_OF_RANGE)) for item in line.items)
    )


def is_played_down(line: ReportLine) -> bool:
    """Whether the radiologist calls it old, benign or in need of nothing."""
    return any(
        mention.status != "absent"
        and (mention.time == "past" or any(is_a(t, "softening") for t in mention.terms))
        for mention in line.mentions
    )


def _is_everyday(finding: Term) -> bool:
    return finding.has("incidental", "chronic") or is_a(finding, "everyday")


def minor_ruling(item: Item, *, matters: bool) -> Ruling | None:
    """For a finding of a minor sentence, which stays actionable if it `matters`.

    It speaks for no other item: not for the "dense artery" beside it.
    """
    mention = item.mention
    is_hedge = mention.status == "uncertain" and not mention.tagged("unknown", "site")
    if (
        item.ruling.urgency != "actionable"
        or mention.status == "absent"
        or not (mention.findings or is_hedge)
    ):
        return None
    is_notable = matters or any(f.has("chronic") or f.concept == "atelectasis" for f in mention.findings)
    return Ruling("actionable" if is_notable else "incidental", item.ruling.cue, is_set_aside=True)


def is_unread(item: Item) -> bool:
    """Whether the rules keep it only because they can't read it."""
    return item.ruling.cue.startswith(NOT_RECOGNIZED) and not item.mention.measurements
