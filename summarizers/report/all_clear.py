"""The one line of a normal exam, and the test that it must pass."""

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.report.exam import is_about_chest, is_chest_exam
from summarizers.report.reading import Report
from summarizers.report.rules import TECHNIQUE, Item
from summarizers.report.vocabulary import rules_that_fit

PLAIN_ALL_CLEAR = "No acute abnormality."
CHEST_ALL_CLEAR = "No acute cardiopulmonary abnormality."
_LONGEST_NAME = 3


def normal_items(report: Report) -> list[Item]:
    """ "No change" is no evidence of health, and neither is a note on technique."""
    return [
        item
        for item in report.items
        if item.ruling.urgency == "normal"
        and item.ruling.cue != TECHNIQUE
        and (item.mention.status == "absent" or item.mention.tagged("normal") or item.ruling.cue == "normal")
    ]


def objection(report: Report) -> str:
    """Why the report can have no all-clear, or "" if it can."""
    if any(item.ruling.acute for item in report.items):
        return "the report has a finding that may be acute"
    return "" if normal_items(report) else "the report calls nothing normal"


def clears_the_chest(report: Report) -> bool:
    cleared = [site for item in normal_items(report) for site in item.mention.sites]
    return is_chest_exam(report) and is_about_chest(cleared)


def all_clear(report: Report) -> str:
    """It names what was examined, where the title says so plainly."""
    title = report.context_terms("title")
    if clears_the_chest(report) and not any(term.has("breast", "spine") for term in title):
        return CHEST_ALL_CLEAR
    side = "".join(f"{side} " for side in sides_of(title) if side != "bilateral")
    if len(sides_of(title)) > 1:
        return PLAIN_ALL_CLEAR
    if wording := next(rules_that_fit("all_clears", title), ""):
        return wording.format(side=side, s="" if side else "s")
    part = _part_examined(title)
    return f"No acute abnormality of the {side}{part}." if part else PLAIN_ALL_CLEAR


def _part_examined(title: list[Term]) -> str:
    places = [index for index, term in enumerate(title) if term.has("site")]
    sites = [title[index] for index in places]
    is_one_name = places and places[-1] - places[0] == len(places) - 1 and len(places) <= _LONGEST_NAME
    if (
        not is_one_name
        or all(site.has("general") for site in sites)
        or sites[-1].is_modifier
        or any(term.has("position") for term in title[: places[0]][-1:])
    ):
        return ""
    return " ".join(site.text for site in sites).lower()
