"""Finds where a full stop is missing: "No effusion Large pneumothorax Heart size normal".

A capital shows most such places. Without one, a cut is made only where the words leave little doubt. Where
none is made, a denial's reach is unclear, and what follows it is kept.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from summarizers.clinical.concepts import Term, proper_names
from summarizers.clinical.context import affirms, next_item

_LOOK = 14
_OPEN_ENDED = (
    "joint",
    "link",
    "preposition",
    "determiner",
    "verb",
    "contrast",
    "colon",
    "meaning",
    "pronoun",
)
_ATTRIBUTIVE = ("degree", "limiting", "position", "recent", "past", "partly", "alternative", "person")
_COPULAS = ("is", "are", "appear", "appears", "remain", "remains")
_AFTER_A_NAME = (
    "sign",
    "type",
    "grade",
    "classification",
    "score",
    "angle",
    "index",
    "ratio",
    "disease",
    "syndrome",
)


def statement_starts(terms: Sequence[Term], *, has_full_stop: bool = False) -> Iterator[int]:
    """A writer who ends sentences with full stops more likely means a name by a capital."""
    start = bracket = 0
    for index in range(1, len(terms)):
        bracket = index if terms[index - 1].text == "(" else 0 if terms[index - 1].text == ")" else bracket
        behind, ahead = terms[max(start, index - _LOOK) : index], terms[index : index + _LOOK]
        if not _can_end(behind) or (bracket and index - bracket < _LOOK):
            continue
        if _opens_by_capital(behind, ahead):
            opens = not has_full_stop or _is_surely_new(behind, ahead)
        else:
            opens = _opens_by_words(
                behind,
                [ahead[0], *takewhile(lambda t: not t.text[1:2].islower() or t.text[0].islower(), ahead[1:])],
            )
        if opens:
            yield index
            start = index


def _is_surely_new(behind: Sequence[Term], ahead: Sequence[Term]) -> bool:
    if ahead[0].has("determiner", "pronoun", "denial") and len(ahead[0].text) > 1:
        return True
    has_spoken = any(term.has("finding", "normal", "denial", "measurement") for term in behind)
    is_everyday = not ahead[0].has("unknown", "method") and ahead[0].text not in proper_names()
    return (
        has_spoken
        and _says_something(ahead)
        and (_is_closed(behind) or (is_everyday and not behind[-1].has("unknown", "method")))
    )


def _can_end(behind: Sequence[Term]) -> bool:
    last, before = behind[-1], behind[-2] if len(behind) > 1 else None
    if (
        last.has(*_OPEN_ENDED)
        or last.text in "(/<>"
        or last.text.lower().endswith((" of", " for", " to", " by"))
    ):
        return False
    if last.has("denial", "doubt", "exclusion", "filler"):
        is_answer = last.has("either_way", "done") or (
            before and before.has("colon", "verb") and not last.has("denial", "filler")
        )
        return bool(
            is_answer or last.concept == "sign" or (before and before.has("colon") and last.has("denial"))
        )
    return before is not None or last.is_finding_noun or last.has("normal", "unchanged")


def _opens_by_capital(behind: Sequence[Term], ahead: Sequence[Term]) -> bool:
    last, term = behind[-1], ahead[0]
    word = term.text.split()[0].split("-")[0]
    if _in_title_case([*behind[-3:], *ahead[:4]]) or last.has("number"):
        return False
    if not (word.istitle() and word.isalpha()):
        return word.isupper() and last.has("normal", "seen") and _is_closed(behind) and _says_something(ahead)
    if len(ahead) == 1 and not term.is_finding_noun:
        return False  # a field's value: "Pneumothorax None"
    if all(other.has("site", "side", "position") for other in behind):
        return False  # a field's name: "Left kidney Normal in size"
    following = ahead[1] if len(ahead) > 1 else term
    if len(word) == 1:
        return (
            word == "A"
            and last.concept not in (*_AFTER_A_NAME, "zone")
            and not last.text.istitle()
            and not following.has("sign")
        )
    if term.has("joint") or (
        not _is_closed(behind) and (following.has("number") or following.text in ("I", "II", "III", "IV"))
    ):
        return False
    is_attributive = last.has(*_ATTRIBUTIVE) or (last.is_modifier and last.has("site"))
    if word in proper_names() and not _is_closed(behind):
        return False
    if term.has("unknown", "drug") or word in proper_names():
        is_closed = _is_closed(behind) or not (last.is_modifier or last.has("normal") or last.text.istitle())
        return is_closed and following.concept not in _AFTER_A_NAME and _says_something(ahead)
    return not is_attributive or term.has("denial", "determiner", "pronoun") or _is_predicate(behind)


def _in_title_case(terms: Sequence[Term]) -> bool:
    """Where most words have capitals, they tell nothing."""
    words = [term.text for term in terms if len(term.text) > 3]
    return all(not word[0].islower() for word in words)


def _says_something(terms: Sequence[Term]) -> bool:
    return any(term.has("finding", "normal", "denial", "verb", "colon") for term in terms[:8]) or (
        len(terms) > 3 and not any(term.has("method", "number") for term in terms[:3])
    )


def _is_predicate(behind: Sequence[Term]) -> bool:
    """Whether its last word is said of a subject, as in "heart size normal" and "is mildly enlarged"."""
    before = [term for term in behind[:-1] if not term.has("filler", "degree", "denial", "normal", "joint")]
    if (
        not before
        or behind[-2].has("comma", "determiner")
        or any(term.concept == "there" for term in before[-2:])
    ):
        return False
    is_subject = (
        before[-1].has("site", "plain") and not before[-1].is_modifier and not behind[-2].has("joint")
    )
    return is_subject or before[-1].concept in _COPULAS or before[-1].has("colon")


def _is_closed(behind: Sequence[Term]) -> bool:
    """Whether it has said all that a statement needs."""
    last = behind[-1]
    if last.has("device") or (last.has("attributive") and not any(term.has("denial") for term in behind)):
        return False
    if last.has("seen"):
        return any(term.has("finding") for term in behind) and any(t.has("verb", "denial") for t in behind)
    if last.has("normal") or last.is_modifier:
        return last.has("normal", "finding") and _is_predicate(behind)
    return (last.has("finding", "either_way", "done") and not last.text.lower().endswith(("ing", "es"))) or (
        last.concept in ("thickening", "swelling", "stranding", "hemorrhage", "nodule", "fracture", "mass")
    )


def _opens_by_words(behind: Sequence[Term], ahead: Sequence[Term]) -> bool:
    last, term = behind[-1], ahead[0]
    if len(ahead) < 2 or not any(other.has("finding", "normal", "measurement") for other in behind):
        return False
    if term.concept == "there":
        is_whole = _is_closed(behind) or (
            not behind[0].has("preposition") and any(t.has("verb", "denial") for t in behind)
        )
        return is_whole and ahead[1].has("verb") and not any(t.has("normal") for t in ahead[2:3])
    ends_in_place = last.has("site", "side", "measurement", "plain") and any(
        t.has("preposition", "verb") for t in behind
    )
    if term.concept == "no":
        return (_is_closed(behind) or ends_in_place) and not ahead[1].has(
            "joint", "sign", "change", "unknown"
        )
    if term.concept == "the":
        subject = [t for t in ahead[1:] if not t.has("site", "side", "position", "plain", "joint", "finding")]
        is_whole = any(other.has("verb", "denial") for other in behind) or not behind[0].has("preposition")
        return (_is_closed(behind) or ends_in_place) and is_whole and bool(subject) and subject[0].has("verb")
    run = next_item(ahead, 0, "preposition", "meaning", "doubt", "sign")
    if not run or not _is_closed(behind) or term.has("contrast", "number"):
        return False
    if (
        term.has("site", "side")
        and any(other.has("normal") or other.concept in _COPULAS for other in run)
        and not any(t.has("seen") for t in run)
    ):
        return not last.has("normal") or _is_predicate(behind)
    names_finding = any(other.is_finding_noun and not other.has("general") for other in run)
    is_over = last.has("seen", "normal") or any(other.has("denial") for other in behind)
    return (
        is_over
        and names_finding
        and not term.has("finding", "normal")
        and (affirms(run) or term.has("degree", "recent"))
    )
