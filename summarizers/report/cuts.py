"""Finds the whole phrases that a sentence can lose. A denial, a doubt or a side is never one of them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import sides_of
from summarizers.report.ends import has, observing
from summarizers.report.lines import ReportLine
from summarizers.report.vocabulary import is_a, is_disease, is_organ
from summarizers.text.offsets import Edit

_NEVER_CUT = (
    "denial",
    "absent",
    "uncertain",
    "doubt",
    "alternative",
    "resolved",
    "meaning",
    "advice",
    "score",
)
_NEWS = (
    "change",
    "unchanged",
    "recent",
    "earlier",
    "grave",
    "level",
    "critical",
    "hindrance",
    "contralateral",
)


_UNFINISHED = ("joint", "verb", "link", "contrast", "denial", "doubt", "filler", "preposition", "meaning")


def cuts(line: ReportLine, terms: Sequence[Term], *, brief: bool) -> list[Edit]:
    """`terms` are the stretch of `line` that is told. In `brief`, details go as well as looks."""
    asides = list(_asides(terms))
    rest = outside(terms, asides)
    merged: list[Edit] = []
    for start, end, _ in sorted(
        [*asides, *observing(rest), *_padding(rest), *_phrases(line, rest, brief=brief)]
    ):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end, ""))
    return merged


def outside(terms: Sequence[Term], cut: Sequence[Edit]) -> list[Term]:
    """The terms that are left by these cuts, which are in order and apart."""
    edges = [edge for start, end, _ in cut for edge in (start, end)]
    return [term for term in terms if bisect_right(edges, term.start) % 2 == 0]


def _asides(terms: Sequence[Term]) -> Iterator[Edit]:
    """Brackets that point to an image, name the axes of a size, or say how a thing looks."""
    opened = 0
    for index, term in enumerate(terms):
        if term.text == "(":
            opened = index
        elif term.text == ")" and opened:
            inside = terms[opened + 1 : index]
            is_weighty = has(inside, *_NEVER_CUT, *_NEWS, "side", "measurement", "site", "degree") or any(
                own.text == "?" or (own.has("finding") and not is_a(own, "look")) for own in inside
            )
            if any(is_a(own, "pointer", "look") for own in inside) and not is_weighty:
                yield terms[opened - 1].end, term.end, ""
            opened = 0


def _padding(terms: Sequence[Term]) -> Iterator[Edit]:
    """The "in size" after a measurement, and the "located" before a place."""
    for before, term, after in zip(terms, terms[1:], terms[2:], strict=False):
        if before.has("measurement") and term.concept == "in" and after.concept in ("size", "diameter"):
            yield before.end, after.end, ""
        elif term.concept == "located" and after.has("preposition") and before.has("finding", "measurement"):
            yield before.end, term.end, ""


def _phrases(line: ReportLine, terms: Sequence[Term], *, brief: bool) -> Iterator[Edit]:
    phrases = [terms[start:end] for start, end in pairwise([0, *_openings(terms), len(terms)])]
    unsure = {t.start for m in line.mentions if m.status != "present" for t in m.terms if not t.has("comma")}
    told, spare = _Said(), []
    for phrase in phrases:
        is_plain = unsure.isdisjoint(term.start for term in phrase)
        spare.append(told.has_finding and is_plain and _is_spare(phrase, told, brief=brief))
        if not spare[-1]:
            told.add(phrase)
    # A phrase stays for the sake of a later one that hangs on it.
    following: Sequence[Term] = ()
    for place in range(len(phrases) - 1, 0, -1):
        if spare[place] and _stands_free(following):
            yield phrases[place - 1][-1].end, phrases[place][-1].end, ""
        else:
            following = phrases[place]


class _Said:
    """What the phrases so far have said."""

    def __init__(self) -> None:
        self.sides: set[str] = set()
        self.has_finding = self.has_size = self.has_organ = False

    def add(self, phrase: Sequence[Term]) -> None:
        self.sides |= set(sides_of(list(phrase)))
        self.has_finding |= any(term.is_finding_noun for term in phrase)
        self.has_size |= has(phrase, "measurement")
        self.has_organ |= any(map(is_organ, phrase))


def _openings(terms: Sequence[Term]) -> Iterator[int]:
    """A phrase opens at a comma, a link or a second verb, outside brackets. ", with" is one opening."""
    depth = 0
    for index, (before, term, after) in enumerate(zip(terms, terms[1:], terms[2:], strict=False), 1):
        depth = max(0, depth + (term.text == "(") - (term.text == ")"))
        is_link = (
            term.has("link", "meaning")
            or is_a(term, "adding")
            or (term.concept == "and" and after.has("verb"))
        )
        is_joined = before.has(*_UNFINISHED) or before.concept == "that"
        if not depth and (term.has("comma", "contrast") or (is_link and not is_joined)):
            yield index


def _first_words(phrase: Sequence[Term]) -> Sequence[Term]:
    return phrase[phrase[0].has("comma") and len(phrase) > 1 :][:2]


def _stands_free(phrase: Sequence[Term]) -> bool:
    """Whether it can follow the sentence's opening as well as it followed the phrase before it."""
    if not phrase:
        return True
    word = _first_words(phrase)[0]
    return phrase[0].has("comma") and (
        word.concept in ("with", "without", "measuring") or word.has("meaning", "doubt", "unchanged")
    )


def _is_spare(phrase: Sequence[Term], told: _Said, *, brief: bool) -> bool:
    if has(phrase, *_NEVER_CUT, *_NEWS) or not set(sides_of(list(phrase))) <= told.sides:
        return False
    if (has(phrase, "measurement") and not told.has_size) or any(map(is_disease, phrase)):
        return False
    first, *second = _first_words(phrase)
    is_participle = (
        phrase[0].has("comma")
        and first.text.lower().endswith("ing")
        and has(second, "preposition", "determiner", "measurement")
    )
    is_added = is_a(first, "adding") or is_participle or (first.concept == "and" and has(second, "verb"))
    if not is_added and (has(phrase, "verb") or not phrase[0].has("comma")):
        return False
    places = any(map(is_organ, phrase))
    signs = any(term.has("finding") and not is_a(term, "look") for term in phrase)
    is_look = any(is_a(term, "look") for term in phrase) or (
        is_added and not has(phrase, "unknown", "number")
    )
    if is_look and not signs and not places:
        return True
    return brief and is_added and (told.has_organ or not places)
