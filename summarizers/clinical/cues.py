"""Works out what each denial is about, since a "not" often denies no finding.

A cue of several words becomes one term. Its tag then says what it does and which way it reaches.
"""

from collections.abc import Sequence
from dataclasses import replace

from summarizers.clinical.concepts import Term

_REACH = 12
_ANOTHER_VIEW = frozenset(["lateral", "frontal", "other", "orthogonal", "oblique", "PA", "AP", "mlo", "cc"])
_ANY_VIEW = frozenset(["current", "today", "or", "nor", "any", "either"])
_QUALITIES = frozenset(["caliber", "calibre", "signal", "attenuation", "echogenicity"])
_ONLY_WHEN_LAST = frozenset(["may", "might", "could", "suggest", "suggests", "suggesting"])


def with_cues(terms: Sequence[Term], text: str) -> list[Term]:
    """The terms of one clause, with each cue as one term.

    The tags that set a status are "absent", "uncertain" and "resolved". With "after", a cue reaches back.
    """
    settled: list[Term] = []
    index = 0
    while index < len(terms):
        end, tags = _cue_at(terms, index)
        first, last = terms[index], terms[end - 1]
        if end - index > 1:
            words = text[first.start : last.end]
            settled.append(Term(first.start, last.end, words, words.lower(), frozenset(tags.split())))
        else:
            settled.append(replace(first, tags=first.tags.union(tags.split())) if tags else first)
        index = end
    return settled


def _cue_at(terms: Sequence[Term], index: int) -> tuple[int, str]:
    """Where the cue that starts here ends, and its tags."""
    term, ahead = terms[index], terms[index + 1 : index + 1 + _REACH]
    behind = terms[max(0, index - _REACH) : index]
    if term.has("denial", "hindrance", "doubt") and (steps := _steps_to_exclusion(ahead)):
        return index + steps + 1, f"uncertain {_direction(terms, index + steps)}"
    if term.has("exclusion"):
        is_done = term.has("doing") or (term.has("done") and _is_plain_assertion(behind))
        return index + 1, f"{'absent' if is_done else 'uncertain'} {_direction(terms, index)}"
    if term.has("denial"):
        return _denial_at(terms, index)
    if term.has("resolution"):
        return index + 1, _resolution(term, behind, ahead)
    if term.text == "?" and not ahead:
        return index + 1, "alternative"
    if term.has("doubt") or term.text == "?":
        rest = [other for other in _own_item(ahead) if not other.has("filler", "seen", "sign")]
        is_alone = term.concept in _ONLY_WHEN_LAST and not ahead
        return index + 1, "uncertain" if rest or is_alone else "uncertain after"
    return index + 1, ""


def _own_item(terms: Sequence[Term]) -> Sequence[Term]:
    return terms[: next((i for i, term in enumerate(terms) if term.has("joint", "link")), len(terms))]


def _steps_to_exclusion(ahead: Sequence[Term]) -> int:
    """ "Does not allow us to exclude" is one cue, whatever words stand in it, unless they name a finding."""
    for steps, term in enumerate(ahead, 1):
        if term.has("exclusion"):
            return steps
        if term.has("finding", "site") or (term.has("denial") and term.concept != "nor"):
            break
    return 0


def _direction(terms: Sequence[Term], last: int) -> str:
    has_object = any(term.has("finding", "unknown") for term in terms[last + 1 : last + _REACH])
    return "" if has_object and not terms[last].has("done") else "after"


def _is_plain_assertion(behind: Sequence[Term]) -> bool:
    """Whether "excluded" says that it was done: not "should be excluded", nor "none can be excluded"."""
    item = _own_item(behind[::-1])
    return not any(
        term.has("denial", "doubt", "hindrance", "advice", "partly") or term.concept in ("to", "must", "if")
        for term in item
    )


def _resolution(term: Term, behind: Sequence[Term], ahead: Sequence[Term]) -> str:
    before = next((other for other in reversed(behind) if not other.has("filler", "degree")), None)
    if before and (before.has("partly", "advice", "until_now") or before.concept in ("to", "for", "some")):
        return "change"
    if any(other.concept == "to" for other in behind[-2:]):
        return "change"  # "to confirm resolution of"
    is_last = not ahead or ahead[0].has("joint", "link", "preposition", "denial", "sign", "filler", "method")
    return "resolved after" if is_last and " " not in term.text else "resolved"


def _denial_at(terms: Sequence[Term], index: int) -> tuple[int, str]:
    term, before = terms[index], terms[index - 1] if index else None
    at = index + 1
    while at < min(len(terms), index + _REACH) and _is_skipped(terms[at]):
        at += 1
    target = terms[at] if at < len(terms) else None
    ahead = terms[at + 1 : at + _REACH]
    if target and _is_about_change(term, target, ahead):
        return at + 1, "change" if target.has("better", "resolution", "past") else "change unchanged"
    if target and target.has("seen") and (term.has("verbal", "either_way") or not ahead):
        if not index and ahead and ahead[0].has("finding", "site", "degree", "limiting"):
            return at + 1, "absent"  # "Not seen necrosis", as translations have it
        return at + 1, _not_seen(terms[max(0, index - 1) : at], ahead)
    if target and target.has("knowing") and term.has("verbal"):
        return at + 1, f"uncertain {_direction(terms, at)}"
    if target and target.has("doubt") and at == len(terms) - 1:
        return at + 1, "absent after"  # "is not suspected"
    if term.concept == "never" and any(
        other.has("until_now", "earlier") for other in terms[at : at + _REACH]
    ):
        return index + 1, "not_denial"
    is_last = not target or (target.has("joint", "sign") and not target.has("colon"))
    if before and term.has("either_way") and (is_last or before.has("verb", "colon", "filler")):
        return index + 1, "absent after"
    if before and is_last and (before.has("colon") or before.text == "?" or term.concept in ("no", "denied")):
        return index + 1, "absent after"
    return index + 1, "absent"


def _is_skipped(term: Term) -> bool:
    return term.has("filler") or term.concept in (
        "significant",
        "definite",
        "further",
        "of",
        "previously",
        "major",
    )


def _is_about_change(denial: Term, target: Term, ahead: Sequence[Term]) -> bool:
    """ "No change in the effusion" and "has not decreased" leave the finding there."""
    if denial.has("verbal") and (
        target.has("resolution") or target.concept in ("increased", "decreased", "old")
    ):
        return not ahead or ahead[0].has("preposition", "link", "joint", "method", "sign")
    # "No change in caliber" is about this exam, and "negative for" heads a list of symptoms.
    return (
        target.has("change")
        and not denial.concept.endswith(" for")
        and not any(term.concept in _QUALITIES for term in ahead[:2])
    )


def _not_seen(words: Sequence[Term], ahead: Sequence[Term]) -> str:
    """A finding that was not seen before, or on another view, is there."""
    if any(term.concept == "no longer" for term in words):
        return "resolved after"
    place = _own_item(ahead)
    if _ANY_VIEW.isdisjoint(term.concept for term in ahead[: len(place) + 1]):
        is_dated = any(term.has("number") and len(term.text) >= 4 for term in place)
        if is_dated or any(term.has("earlier") or term.concept == "old" for term in [*words, *place]):
            return "recent"
        if place and place[0].has("preposition") and not any(term.has("site") for term in place):
            return "plain" if _ANOTHER_VIEW.intersection(term.concept for term in place) else "absent after"
    return "absent after"
