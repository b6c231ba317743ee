"""Gives each term of a clause its status: present, absent, uncertain or resolved."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from summarizers.clinical.concepts import Term

Status = Literal["present", "absent", "uncertain", "resolved"]
UNCLEAR = " (its reach is unclear)"
# How many terms are read ahead to tell what an item is.
_LOOK = 10
_CUES = ("absent", "uncertain", "resolved")


class Mark(NamedTuple):
    status: Status = "present"
    cue: str = ""


def mark_statuses(terms: Sequence[Term]) -> list[Mark]:
    """`terms` have been through `with_cues`. Later marks overrule earlier: "no possible mass" is absent."""
    marks = [Mark()] * len(terms)

    def mark(start: int, end: int, status: Status, cue: str) -> None:
        marks[start:end] = [Mark(status, cue)] * (end - start)

    for start, end, cue in _alternatives(terms):
        mark(start, end, "uncertain", cue)
    for start, end in _forward(terms, "uncertain"):
        if terms[start].has("doubt"):
            mark(start, _doubt_reach(terms, start, end), "uncertain", terms[start].text)
    statuses: tuple[Status, ...] = ("resolved", "absent")
    for status in statuses:
        for start, end in _backward(terms, status):
            mark(start, end, status, terms[end - 1].text)
    for status in statuses:
        for start, end in _forward(terms, status):
            sure, possible = _denial_reach(terms, start, end)
            mark(0 if _answers_its_label(terms, start, sure) else start, sure, status, terms[start].text)
            mark(sure, possible, "uncertain", terms[start].text + UNCLEAR)
    # What can't be ruled out stays in doubt, whatever denial stands near it.
    firm = [i for i, term in enumerate(terms) if term.has("uncertain") and not term.has("doubt", "after")]
    for start, end in pairwise([*firm, len(terms)]):
        mark(start, _doubt_reach(terms, start, end), "uncertain", terms[start].text)
    for start, end in _backward(terms, "uncertain"):
        mark(start, end, "uncertain", terms[end - 1].text)
    return marks


def affirms(item: Sequence[Term]) -> bool:
    """Whether an item that follows a denial says that something is there: "No fracture, small effusion"."""
    if not item:
        return False
    first = item[0]
    if first.has("determiner", "pronoun", "person", "measurement", "number", "unchanged", "known", "doubt"):
        return True
    if (first.has("degree") and not first.has("limiting")) or first.concept in (
        "patchy",
        "streaky",
        "hazy",
        "again",
    ):
        return True
    return any(term.has("left", "right", "bilateral", "normal") for term in item[:3]) or any(
        term.has("normal") for term in item
    )


def next_item(terms: Sequence[Term], start: int, *stops: str) -> Sequence[Term]:
    """The terms from `start` up to a joint, a link, a cue or one of `stops`."""
    ahead = terms[start : start + _LOOK]
    ends = (i for i, term in enumerate(ahead) if term.has("joint", "link", "absent", "denial", *stops))
    return ahead[: next(ends, len(ahead))]


def _alternatives(terms: Sequence[Term]) -> Iterator[tuple[int, int, str]]:
    """Of "atelectasis or pneumonia", neither is sure."""
    edges = [i for i, term in enumerate(terms) if term.has("joint", "link") and not term.has("or")]
    for start, end in pairwise([0, *edges, len(terms)]):
        if cue := next((term for term in terms[start:end] if term.has("or", "alternative")), None):
            yield start, end, cue.text


def _forward(terms: Sequence[Term], status: Status) -> Iterator[tuple[int, int]]:
    """Each cue that reaches forward, up to the next of its kind or the next denial."""
    cues = [i for i, term in enumerate(terms) if term.has(status, "absent") and not term.has("after")]
    return ((start, end) for start, end in pairwise([*cues, len(terms)]) if terms[start].has(status))


def _backward(terms: Sequence[Term], status: Status) -> Iterator[tuple[int, int]]:
    """Each cue with the item before it. Earlier items may be there: "Large effusion, pneumothorax absent"."""
    edge = list_edge = 0
    for index, term in enumerate(terms):
        if term.has(status) and term.has("after"):
            verbs = {other.concept for other in terms[max(edge, index - 3) : index] if other.has("verb")}
            start = list_edge if verbs & {"are", "were", "have"} else edge
            # In "a 5 mm nodule not seen", the cue is an aside.
            is_aside = not verbs and any(
                other.has("seen", "measurement", "indefinite", "recent", "pronoun")
                for other in terms[start:index]
            )
            is_aside |= any(other.concept == "that" for other in terms[max(start, index - 3) : index])
            if status != "absent" or not is_aside:
                yield start, index + 1
        if term.has("link", *_CUES) and (term.has("after") or not term.has("uncertain")):
            edge = list_edge = index + term.has(*_CUES)
        elif (
            term.has("joint")
            and not term.has("or")
            and not (index + 1 < len(terms) and terms[index + 1].has("uncertain"))
        ):
            edge = index
            list_edge = (
                index
                if affirms(next_item(terms, list_edge + bool(list_edge))[:1]) and term.has("comma")
                else list_edge
            )


def _answers_its_label(terms: Sequence[Term], cue: int, end: int) -> bool:
    """ "Hemorrhage: no hemorrhagic foci" denies its label too. "Fracture: no displacement" doesn't."""
    if not 1 < cue <= _LOOK or not terms[cue - 1].has("colon"):
        return False
    label, denied = (
        {t.concept for t in part if t.has("finding") and not t.has("general")}
        for part in (terms[:cue], terms[cue:end])
    )
    return bool(label) and (
        label <= denied
        or not any(
            t.has("finding", "unknown", "expected", "recent", "limiting") and not t.has("general")
            for t in terms[cue:end]
        )
    )


def _doubt_reach(terms: Sequence[Term], start: int, end: int) -> int:
    for index in range(start + 2, end):
        is_joint = terms[index].has("joint") and not terms[index].has("or")
        if is_joint and (affirms(item := next_item(terms, index + 1)) or not item):
            return index
    return end


def _denial_reach(terms: Sequence[Term], cue: int, end: int) -> tuple[int, int]:
    """How far a denial surely reaches, and how far it may: "No effusion, cardiomegaly" reads both ways."""
    head: Term | None = None  # what the current item has named
    has_content = in_place = False
    loose: list[int] = []  # joints that no "or" has yet shown to be a list's
    listed = 0
    for index in range(cue + 1, end):
        term, before = terms[index], terms[index - 1]
        if _ends_denial(terms, index, head, has_content=has_content):
            end = index
            break
        if term.has("or"):
            listed, loose, head = listed + len(loose) + 1, [], None
        elif term.has("joint"):
            item = next_item(terms, index + 1)
            names_places = in_place and all(
                t.has("site", "position", "side", "determiner", "plain") for t in item
            )
            shares_noun = before.is_modifier or (before.has("joint") and index - 1 in loose)
            if item and not names_places and not (shares_noun and not affirms(item)):
                if affirms(item) and not _is_listed_before_or(terms, index, item):
                    end = index
                    break
                loose.append(index)
                head, in_place = None, False
        elif before is head and _names_another(terms, index):
            loose.append(index)  # a comma was left out, or a full stop
        in_place = in_place or (has_content and term.has("preposition"))
        head = term if term.is_finding_noun else head
        has_content = has_content or not term.has(
            "filler", "preposition", "colon", "determiner", "verb", "limiting", "seen"
        )
    if len(loose) > 1 and not listed and all(b - a <= 4 for a, b in pairwise([*loose, end])):
        return end, end  # a run of three or more bare items is a list too
    return (loose[0] if loose else end), end


def _is_listed_before_or(terms: Sequence[Term], joint: int, item: Sequence[Term]) -> bool:
    """ "No focal consolidation, suspicious left nodule, or effusion" is one list, whatever its items say."""
    after = terms[joint + 1 + len(item) : joint + 3 + len(item)]
    return len(after) == 2 and after[0].has("comma") and after[1].has("or") and not item[0].has("pronoun")


def _ends_denial(terms: Sequence[Term], index: int, head: Term | None, *, has_content: bool) -> bool:
    term, before = terms[index], terms[index - 1]
    if not has_content:
        # "No evidence of the known mass" is news of that mass.
        is_known = term.has("known") and not before.has("absent")
        is_new_subject = term.has("person") and not term.has("determiner") and not before.has("verb")
        return term.has("link") or is_known or is_new_subject
    if term.has("link", "pronoun", "colon", "now", "not_denial") or (
        term.has("person") and not term.has("determiner")
    ):
        return True
    if term.has("uncertain") and before.text != "(":
        return term.concept in ("likely", "probably", "possibly", "may", "could", "might") or before.has(
            "comma"
        )
    if term.text == "/":
        item = next_item(terms, index + 1)
        return head is not None and bool(item) and (affirms(item) or item[0].has("degree"))
    if term.has("preposition"):
        return _places_in_a_finding(terms, index, head)
    return term.has("determiner") and not term.has("indefinite") and not before.has("preposition", "joint")


def _places_in_a_finding(terms: Sequence[Term], index: int, head: Term | None) -> bool:
    """What a denial is placed in is there: "no bleeding within the tumour"."""
    place = next_item(terms, index + 1, "preposition", "meaning", "uncertain", "verb")
    if not place or not any(term.is_finding_noun or term.has("known") for term in place):
        return False
    if place[0].has("determiner", "known") and not place[0].has("indefinite"):
        return True
    if head is None:
        return False
    is_particular = place[0].has("side", "measurement", "degree", "earlier", "recent") or head.has(
        "complication"
    )
    return is_particular or terms[index].concept not in ("of", "for", "to", "as")


def _names_another(terms: Sequence[Term], index: int) -> bool:
    """Whether a second finding follows the first with no word between. "Mass lesion" is one."""
    run = next_item(terms, index, "preposition", "meaning", "uncertain", "verb", "seen", "sign")
    nouns = [term for term in run if term.is_finding_noun and not term.has("general", "complication")]
    return bool(nouns) and (nouns[0] is not run[0] or not terms[index - 1].has("general", "attributive"))
