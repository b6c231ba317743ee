"""Checks a report's own impression against its findings.

Radiologists reword and conclude, so a statement is flagged only where the findings say otherwise, never
because they are silent.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from summarizers.clinical.mention import Mention, sides_of
from summarizers.clinical.relations import kinds_of
from summarizers.clinical.tokens import Amount
from summarizers.grounding.claims import meanings_of
from summarizers.grounding.index import Index
from summarizers.report.lines import ReportLine
from summarizers.report.problems import refers_back
from summarizers.report.reading import Report
from summarizers.report.rules import Item
from summarizers.results import Alert

_ROUNDING_MM = 0.5
_LONGEST_QUOTE = 400
_MOST_SIZES = 12
_SOFT_HEDGES = ("borderline", "apparent", "suspicious")
# These narrow a denial, as the lexicon's limiting words do: "no displaced fracture".
_NARROWING = (
    "displacement",
    "suspicious",
    "lobe",
    "noncalcified",
    "recurrent",
    "obstruction",
    "dense",
    "confluent",
)
# A sign that any of the conclusions may sum up.
_NONSPECIFIC = ("opacity", "marking", "interstitial", "density", "cuffing", "scar", "crowding", "prominence")
_CONCLUSIONS = frozenset(["airspace", "edema", "lump"])
# Sites that come with a finding's name, and so don't narrow its denial.
_IMPLIED_SITES = frozenset(["lung", "pleura", "airspace", "space", "bone"])


@dataclass(frozen=True, eq=False)
class _Entry:
    """A Mention in its sentence. `kinds` are the kinds of finding that it names, whatever the words."""

    mention: Mention
    line: ReportLine
    names: frozenset[str]
    kinds: frozenset[str]
    words: frozenset[str]
    line_words: frozenset[str]
    sides: frozenset[str]
    amounts: tuple[Amount, ...]
    is_abnormal: bool
    is_denied: bool

    @property
    def keys(self) -> list[Hashable]:
        """By these, a statement finds the entries that may agree with it, however many others there are."""
        sides = [*self.sides, ""]
        keys: list[Hashable] = [(kind, side, self.is_abnormal) for kind in self.kinds for side in sides]
        return [
            *keys,
            *self.words,
            *((kind, round(a.value)) for kind in (*self.kinds, "") for a in self.amounts),
        ]


def audit(report: Report) -> tuple[Alert, ...]:
    found, stated = _entries(report.lines), _entries(report.impression)
    index = Index((entry, entry.keys) for entry in found)
    sizes = _sizes_by_line(found)
    is_explained = any(
        e.is_abnormal and any(t.concept.startswith(_NONSPECIFIC) for t in e.mention.terms) for e in found
    )
    alerts = {(alert.kind, alert.sources): alert for alert in _missed(report, stated)}
    for entry in stated:
        opposite = [
            (kind, side, not entry.is_abnormal) for kind in entry.kinds for side in (*entry.sides, "")
        ]
        near = index.find([*entry.keys, *opposite, *((kind, "", entry.is_abnormal) for kind in entry.kinds)])
        for kind, problem, other in (
            *_negation(entry, near, is_explained),
            *_side(entry, near),
            *_size(entry, near, sizes),
        ):
            spans = tuple(report.cite(e.line.start, e.line.end) for e in (entry, other))
            ours, theirs = (_quote(e.line, e.mention) for e in (entry, other))
            message = f"{problem} Impression: “{ours}” Findings: “{theirs}”"
            alerts.setdefault((kind, spans), Alert(kind, message, spans))
    return tuple(alerts.values())


def _entries(lines: Sequence[ReportLine]) -> list[_Entry]:
    entries = []
    for line in lines:
        line_words, line_sides = meanings_of(line.terms), sides_of(line.terms)
        is_normal_line = line.urgency == "normal"
        for mention in line.mentions:
            is_there = mention.status in ("present", "uncertain")
            findings = [
                f for f in mention.findings if not f.has("general") or f.concept in ("lesion", "collection")
            ]
            names = {f.concept for f in findings if f.is_finding_noun or kinds_of(f.concept)} or {
                f.concept for f in findings
            }
            names |= {term.concept for term in mention.tagged("site", "expected") if kinds_of(term.concept)}
            is_normal = bool(
                is_there
                and not mention.findings
                and any(t.text.lower() in ("normal", "within normal limits") for t in mention.terms)
            )
            if is_normal and any(site.concept == "heart" for site in mention.sites):
                names = {"cardiomegaly"}
            entries.append(
                _Entry(
                    mention,
                    line,
                    frozenset(names),
                    frozenset(kind for name in names for kind in kinds_of(name) or [name]),
                    meanings_of(mention.terms),
                    line_words,
                    frozenset(mention.own_sides or ((mention.sides or line_sides) if is_there else ())),
                    mention.amounts,
                    is_abnormal=is_there
                    and not is_normal_line
                    and bool(mention.findings or not mention.tagged("normal")),
                    is_denied=mention.status == "absent" or is_normal,
                )
            )
    return entries


def _quote(line: ReportLine, mention: Mention) -> str:
    return line.text if len(line.text) <= _LONGEST_QUOTE else mention.text[:_LONGEST_QUOTE]


def _missed(report: Report, stated: Sequence[_Entry]) -> Iterator[Alert]:
    kinds = {kind for entry in stated if entry.is_abnormal for kind in entry.kinds}
    kinds |= {kind for line in report.impression for item in line.items for kind in _critical_kinds(item)}
    for line in report.lines:
        for item in line.items:
            if (critical := _critical_kinds(item)) and not critical & kinds:
                message = f"A critical finding is not in the impression: “{_quote(line, item.mention)}”"
                yield Alert("missed", message, (report.cite(line.start, line.end),))


def _critical_kinds(item: Item) -> set[str]:
    terms = (
        (*item.mention.findings, *item.mention.tagged("expected"))
        if item.ruling.urgency == "critical"
        else ()
    )
    return {
        kind for term in terms if term.has("critical") for kind in kinds_of(term.concept) or [term.concept]
    }


Conflict = tuple[str, str, _Entry]


def _negation(stated: _Entry, found: Sequence[_Entry], is_explained: bool) -> Iterator[Conflict]:
    same = [other for other in found if stated.kinds & other.kinds]
    # Within one kind, the very same word decides: "no consolidation" stands beside "atelectasis".
    named = [other for other in same if stated.names & other.names]
    there = [other for other in named or same if other.is_abnormal]
    denied = [other for other in named or same if other.is_denied]
    if stated.mention.status == "absent":
        conflicts = [other for other in there if _is_sure(other) and _denies(stated, other)]
        agrees = any(_denies(other, stated) for other in denied)
        if conflicts and not agrees and (named or "airspace" not in stated.kinds):
            yield "negation", "The impression denies a finding.", conflicts[0]
    elif stated.is_abnormal and _is_sure(stated) and not there:
        conflicts = [other for other in denied if _denies(other, stated, loosely=True)]
        # "Pneumonia" may sum up an opacity, whatever else was denied.
        if conflicts and (named or not (is_explained and stated.kinds & _CONCLUSIONS)):
            yield "negation", "The impression states what the findings deny.", conflicts[0]


def _is_sure(entry: _Entry) -> bool:
    return entry.mention.status == "present" or entry.mention.cues.status.lower() in _SOFT_HEDGES


def _denies(denial: _Entry, entry: _Entry, *, loosely: bool = False) -> bool:
    """Whether the denial is broad enough. "No new nodule" and "no left effusion" leave room for others."""
    sides = denial.sides | entry.sides
    if denial.sides and entry.sides and not denial.sides & entry.sides and "bilateral" not in sides:
        return False
    limits = {
        t.concept
        for t in denial.mention.terms
        if t.has("limiting") or (t.concept in _NARROWING and t.is_modifier)
    }
    is_lesser = entry.mention.tagged("lesser", "past", "unchanged") or entry.words & {
        "nondisplac",
        "calcif",
        "benign",
    }
    if limits - {term.concept for term in entry.mention.terms} and not (loosely and not is_lesser):
        return False
    ours, theirs = ({site.concept for site in e.mention.sites} - _IMPLIED_SITES for e in (denial, entry))
    ours = (
        ours
        if denial.mention.tagged("site") or denial.line.labels or denial.mention.start > denial.line.start
        else set()
    )
    return not ours or bool(ours & theirs) or (loosely and not theirs)


def _closest(stated: _Entry, found: Sequence[_Entry]) -> list[_Entry]:
    """The findings that a statement is most likely about."""
    words = stated.words or stated.line_words
    likeness = [(bool(stated.kinds & other.kinds), len(words & other.line_words)) for other in found]
    best = max(likeness, default=(False, 0))
    return [other for other, own in zip(found, likeness, strict=True) if own == best and any(best)]


def _side(stated: _Entry, found: Sequence[_Entry]) -> Iterator[Conflict]:
    ours = stated.mention.own_sides
    if not stated.is_abnormal or not ours or "bilateral" in ours or stated.mention.tagged("advice"):
        return
    closest = [other for other in _closest(stated, [e for e in found if e.is_abnormal]) if other.sides]
    if len(ours) == 2:  # "right greater than left"
        compared = [other for other in closest if "than" in other.mention.text.lower()]
        is_wrong = (
            "than" in stated.mention.text.lower()
            and compared
            and all(o.mention.own_sides[-2:] == ours[::-1] for o in compared)
        )
    else:
        is_wrong = closest and not any(
            ours[0] in other.sides or other.sides == {"bilateral"} for other in closest
        )
    if is_wrong:
        yield "side", "The sides differ.", closest[0]


def _size(stated: _Entry, near: Sequence[_Entry], sizes: dict[int, list[_Entry]]) -> Iterator[Conflict]:
    """`sizes` has the entries that give a size for each sentence, by its start."""
    closest = (
        _closest(stated, [other for other in near if other.line.start in sizes]) if stated.amounts else []
    )
    sized = list(
        {id(e): e for other in closest for e in (other, *sizes[other.line.start]) if e.amounts}.values()
    )
    if not stated.mention.tagged("earlier"):
        sized = [other for other in sized if not _is_former(other.mention)] or sized
    known = [size for other in sized for size in other.amounts]
    units = {size.unit for size in known}
    for amount in stated.amounts[:_MOST_SIZES]:
        if match := next((size for size in known if _agrees(amount, size)), None):
            known.remove(match)  # 3 x 3 mm is not 3 x 1 mm
        elif amount.unit in units:
            yield "size", "The sizes differ.", closest[0]


def _sizes_by_line(found: Sequence[_Entry]) -> dict[int, list[_Entry]]:
    """A size may stand in the sentence after the finding's name: "It measures 9 mm."."""
    sizes: dict[int, list[_Entry]] = {}
    previous = -1
    for start, group in groupby(found, key=lambda entry: entry.line.start):
        entries = list(group)
        if sized := [entry for entry in entries if entry.amounts][:_MOST_SIZES]:
            sizes[start] = sized
            if refers_back(entries[0].line):
                sizes[previous] = sizes.get(previous, []) + sized
        previous = start
    return sizes


def _is_former(mention: Mention) -> bool:
    first = next(term for term in mention.terms if term.start >= mention.start)
    return first.has("earlier") or first.concept in ("was", "from")


def _agrees(a: Amount, b: Amount) -> bool:
    return a.unit == b.unit and abs(a.value - b.value) <= _ROUNDING_MM
