"""The first key: what the rules make of each item. What they don't know for harmless is actionable."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from summarizers.clinical.concepts import Term
from summarizers.clinical.mention import Mention
from summarizers.clinical.reader import Clause
from summarizers.clinical.relations import is_in_usual_place, usual_size, usual_values
from summarizers.clinical.subheadings import systems
from summarizers.clinical.tokens import Amount
from summarizers.report.result import URGENCIES, Urgency

TECHNIQUE = "technique"
NOT_RECOGNIZED = "not recognized"
OUT_OF_PLACE = "in an unusual place"
OUT_OF_RANGE = "a measurement outside the usual range"
# An incidental finding as large as this, in millimetres, may matter.
LARGE = 30
_MOST_SIZES = 20
# A longer number is a date or an id.
_LONGEST_VALUE = 5
_SIZE_WORDS = frozenset(
    ["size", "sized", "caliber", "calibre", "diameter", "dimension", "volume", "thickness"]
)
_AGGRAVATING = ("unknown", "grave", "recent", "worse", "alternative", "drug", "hindrance")


@dataclass(frozen=True)
class Ruling:
    """A `cue` of "" means that the words decide nothing: they are a subject, a site or a size.

    `if_cleared` is the cue under which it is normal, should the sentence model say so. The rules give that to
    what names nothing abnormal, but has words that they don't know or no word that calls it normal.
    If it `is_apart`, no such word speaks for it, and the model must clear it when it reads it alone as well.
    It `is_set_aside` if the rules kept it, and the models then lowered it.
    """

    urgency: Urgency = "normal"
    cue: str = ""
    acute: bool = False
    if_cleared: str = ""
    is_apart: bool = False
    is_set_aside: bool = False


USUAL = Ruling("incidental", "a usual value", if_cleared="a usual value")


@dataclass(frozen=True)
class Item:
    """A ruling, the Mention that it was made on, and the stretch of settled text that goes with that."""

    start: int
    end: int
    mention: Mention
    ruling: Ruling
    measurements: tuple[str, ...] = ()

    @property
    def is_kept(self) -> bool:
        return self.ruling.urgency in ("critical", "actionable")


def most_urgent(items: Iterable[Item]) -> Urgency:
    return min((item.ruling.urgency for item in items), key=URGENCIES.index, default="normal")


def actionable(cue: str) -> Ruling:
    return Ruling("actionable", cue, acute=True)


def _unsure(cue: str, if_cleared: str) -> Ruling:
    return Ruling("actionable", cue, acute=True, if_cleared=if_cleared)


@dataclass(frozen=True)
class _Company:
    """What else its clause says. Items up to `subject_end` are the subject of "are normal"."""

    subject_end: int
    is_normal_list: bool
    is_technique: bool
    has_verdict: bool
    has_minor_finding: bool
    is_normal_in_size: bool


def rule_on(clause: Clause) -> tuple[Item, ...]:
    company = _company(clause)
    items: list[Item] = []
    for index, mention in enumerate(clause):
        last = items[-1] if items else None
        if mention.status == "absent":
            ruling = _denial(mention, clause[index - 1 : index], clause[index + 1 : index + 2], last)
        else:
            ruling = _statement(mention, company, last)
        # Items that decide nothing, and those of one denial, join the one before.
        if last and (not ruling.cue or (ruling == last.ruling and mention.status == "absent")):
            items[-1] = replace(
                last, end=mention.end, measurements=(last.measurements + mention.measurements)[:_MOST_SIZES]
            )
        elif ruling.cue:
            items.append(
                Item(
                    mention.start if items else clause[0].start,
                    mention.end,
                    mention,
                    ruling,
                    mention.measurements,
                )
            )
    # "The tail is visible" may be cleared. A bare "Left SVC" says something that the rules can't read.
    is_neutral = (
        any(mention.tagged("seen", "expected", "method", "colon") for mention in clause)
        or not clause[0].tagged("site")
        or clause[-1].terms[-1].has("plain")
    )
    nothing = _unsure(f"{NOT_RECOGNIZED} as normal", "names nothing abnormal" * is_neutral)
    return tuple(items) or (Item(clause[0].start, clause[-1].end, clause[0], nothing),)


def _company(clause: Clause) -> _Company:
    terms = [term for mention in clause for term in mention.terms]
    verb = next((i for i, term in enumerate(terms) if term.has("verb", "colon")), 0)
    said = [
        term
        for term in terms[verb + 1 : verb + 8]
        if not term.has("filler", "determiner", "preposition", "plain", "seen", "side")
    ]
    joints = [term for term in terms[:verb] if term.has("joint")]
    # In "Situs inversus, lungs are clear" the first part is no subject.
    is_plain = not any(term.has("link") for term in terms[:verb]) and not (joints and joints[-1].has("comma"))
    is_called_normal = verb and said and said[0].has("normal", "denial") and is_plain
    said_first = terms[verb + 1 :] if terms[verb].has("colon") and terms[verb + 1 :] else terms
    opening = next((term for term in said_first if not term.has("filler", "joint", "contrast")), terms[0])
    return _Company(
        subject_end=terms[verb].end if is_called_normal else 0,
        is_normal_list=opening.has("normal"),
        is_technique=any(term.has("method", "paperwork") and not _is_bare_number(term) for term in terms),
        has_verdict=any(term.has("normal", "absent") for term in terms),
        has_minor_finding=any(f.has("incidental", "chronic") for mention in clause for f in mention.findings),
        is_normal_in_size=any(
            term.concept in ("normal", "enlargement", "dilatation", "nondilated") for term in terms
        )
        and not any(
            term.has("expected")
            or term.concept in ("signal", "attenuation")
            or term.concept.startswith("echo")
            for term in terms
        ),
    )


def _is_bare_number(term: Term) -> bool:
    return term.concept in ("single", "one", "two", "three", "four", "five", "year", "month", "week", "day")


def _denial(mention: Mention, before: Clause, after: Clause, last: Item | None) -> Ruling:
    """Denying a disease is normal. Denying what should be there is not."""
    cue = mention.cues.status.lower()
    wanted = [term for term in mention.tagged("expected", "normal") if term.concept != "free"]
    is_excused = (
        mention.findings or mention.tagged("unwanted") or any(t.concept == "internal" for t in mention.terms)
    )
    if wanted and not is_excused:
        is_critical = any(term.has("critical") for term in wanted)
        return Ruling("critical" if is_critical else "actionable", f"{cue} {wanted[0].text}", acute=True)
    if [f.concept for f in mention.findings] in (["air"], ["gas"]) and _is_in_the_bowel(mention):
        return actionable(f"{cue}: should be there")
    if mention.findings:
        # "The nodule is not seen" is news of a known nodule.
        is_known = mention.terms[0].has("determiner") or mention.tagged("earlier", "known")
        return Ruling("actionable", cue) if is_known and mention.tagged("after") else Ruling(cue=cue)
    if after and after[0].status == "absent" and after[0].findings and not after[0].tagged("absent"):
        return Ruling(cue=cue)  # "no canal or foraminal stenosis"
    goes_on = not mention.tagged("absent") and last and last.mention.status == "absent"
    if last and goes_on:
        return last.ruling if last.is_kept else Ruling()
    if mention.tagged("method", "earlier", "advice") and not mention.tagged("site", "unknown"):
        is_contrast = any(term.concept == "contrast" for term in mention.terms) and before
        return actionable(f"{cue} contrast") if is_contrast else Ruling(cue=TECHNIQUE)
    if "negative" in cue or any(site.concept == "lymph node" for site in mention.sites):
        return Ruling(cue=cue)
    if mention.tagged("after") or cue.split()[0] in ("absent", "absence", "lack"):
        is_unknown = (
            (mention.tagged("unknown") and not mention.tagged("site"))
            or mention.tagged("limiting", "change", "normal")
            or cue
            in (
                "none",
                "no",
                "nil",
            )
        )
        return _unsure(f"{cue}: may be missing", cue) if is_unknown else actionable(f"{cue}: should be there")
    if mention.tagged("verbal") or not mention.tagged("unknown"):
        return _unsure(f"{cue}: may be missing", cue)
    return Ruling(cue=cue)


def _is_in_the_bowel(mention: Mention) -> bool:
    sites = mention.tagged("site")
    is_inside = any(term.concept in ("in", "within") for term in mention.terms)
    return (
        is_inside
        and bool(sites)
        and all(site.concept in ("rectum", "colon", "bowel", "stomach") for site in sites)
    )


def _statement(mention: Mention, company: _Company, last: Item | None) -> Ruling:
    if mention.findings:
        return _finding(mention)
    if advice := mention.tagged("advice"):
        return Ruling(
            "actionable", advice[0].text, acute=not any(t.concept == "routine" for t in mention.terms)
        )
    normal, unknown = mention.tagged("normal"), mention.tagged("unknown", "drug")
    if (
        mention.status == "uncertain"
        and mention.tagged("uncertain")
        and not normal
        and not company.has_minor_finding
    ):
        return actionable(mention.cues.status)
    degrees = mention.tagged("grave", "recent", "worse", "better", "resolved")
    degrees += (
        mention.tagged("describing")
        if mention.tagged("site") or not (company.has_minor_finding or company.is_technique)
        else []
    )
    if degrees:
        return actionable(degrees[0].text)
    if ruling := _known_value(mention):
        return ruling
    if mention.measurements and (ruling := _size(mention, company, last)):
        return ruling
    if _has_a_value(mention):
        return _unsure("a number", "normal" * any(term.concept == "normal" for term in normal))
    if (_is_misplaced(mention) or mention.tagged("placing")) and not normal:
        return actionable("placed, and not called normal")
    if unknown:
        return _unknown(mention, company, unknown[0].text)
    if normal:
        return Ruling(cue=normal[0].text)
    if mention.tagged("hindrance", "change") and not mention.tagged("unchanged"):
        return _unsure(f"{NOT_RECOGNIZED} as normal", TECHNIQUE)
    if stray := _stray_tissue(mention, company):
        return actionable(stray)
    if unchanged := mention.tagged("unchanged"):
        return Ruling(cue=unchanged[0].text)
    return Ruling(cue=TECHNIQUE) if mention.tagged("modality") and not mention.tagged("verb") else Ruling()


def _known_value(mention: Mention) -> Ruling | None:
    """A volume, a rate or a ratio that the lexicon has a range for, with no other value beside it."""
    numbers = [term.text.replace(",", ".") for term in mention.tagged("number")]
    values = [*mention.amounts, *(Amount(float(n), "") for n in numbers if n.replace(".", "", 1).isdecimal())]
    for unit, least, most in usual_values([*mention.terms, *mention.sites]) if values else ():
        if all(value.unit == unit for value in values):
            return (
                USUAL if all(least <= value.value <= most for value in values) else actionable(OUT_OF_RANGE)
            )
    return None


def _has_a_value(mention: Mention) -> bool:
    """Whether it gives a number that the rules have no range for: a ratio, a rate or a score."""
    return not mention.tagged("method", "paperwork", "earlier") and any(
        b.has("number")
        and len(b.text) <= _LONGEST_VALUE
        and not a.has("general")
        and a.concept != "series"
        and c.concept not in ("st", "nd", "rd", "th")
        for a, b, c in zip(
            mention.terms, mention.terms[1:], [*mention.terms[2:], mention.terms[-1]], strict=False
        )
    )


def _stray_tissue(mention: Mention, company: _Company) -> str:
    """ "Soft tissue in the mediastinum" is a finding, unless it is called normal."""
    terms = [term for term in mention.terms if not term.has("verb", "seen")]
    placed = (
        a for a, b in pairwise(terms) if a.has("property") and b.has("preposition") and b.concept != "of"
    )
    is_listed = company.is_normal_list and mention.terms[0].concept == "and"
    return (
        "" if is_listed or mention.start < company.subject_end else next((term.text for term in placed), "")
    )


def _unknown(mention: Mention, company: _Company, word: str) -> Ruling:
    """A word that the lexicon lacks may be anatomy if it is called normal. Otherwise it may be a disease."""
    cue, opening = f"{NOT_RECOGNIZED}: {word}", mention.terms[0]
    in_list = (
        company.is_normal_list
        and (opening.concept == "and" or mention.tagged("site"))
        and not opening.has("link")
    )
    if mention.tagged("normal") or mention.start < company.subject_end or in_list:
        return _unsure(cue, "normal")
    if company.has_verdict and mention.tagged("site", "plain") and not opening.has("link"):
        return replace(_unsure(cue, "normal"), is_apart=True)
    return replace(_unsure(cue, TECHNIQUE), is_apart=True) if company.is_technique else actionable(cue)


def _finding(mention: Mention) -> Ruling:
    is_there = mention.status != "resolved"
    serious = [finding for finding in mention.findings if not finding.has("incidental", "chronic")]
    critical = [finding for finding in serious if finding.has("critical")]
    if critical and is_there and mention.time != "past":
        return Ruling("critical", critical[0].text, acute=True)
    # "Calcification" adds nothing to "granulomatous", nor "disease" to "degenerative".
    serious = [
        f
        for f in serious
        if not (f.has("general") and len(serious) < len(mention.findings) and f.concept != "lesion")
    ]
    if serious and all(f.has("score") for f in serious) and _is_benign_score(mention):
        return Ruling("actionable", serious[0].text)
    if serious and _may_be_in_order(mention):
        return _unsure(serious[0].text, "normal")
    if serious or not is_there:
        return Ruling("actionable", (serious or mention.findings)[0].text, acute=is_there)
    minor = [finding for finding in mention.findings if finding.has("incidental", "chronic")]
    if worse := mention.tagged(*_AGGRAVATING, "advice"):
        return actionable(f"{minor[0].text}: {worse[0].text}")
    if chronic := [finding for finding in minor if finding.has("chronic")]:
        return Ruling("actionable", chronic[0].text)
    # An angle or a percentage is measured because it matters.
    if any(size.unit != "mm" or size.value >= LARGE for size in mention.amounts):
        return actionable("a measurement that may matter")
    if not all(_is_in_its_place(finding, mention) for finding in minor):
        return actionable(f"{minor[0].text}: {OUT_OF_PLACE}")
    return Ruling("incidental", minor[0].text)


def _is_benign_score(mention: Mention) -> bool:
    """Categories 1 and 2 of the "RADS" systems."""
    is_rads = all("rads" in finding.concept.lower() for finding in mention.findings)
    return is_rads and [term.text for term in mention.tagged("number")] in (["1"], ["2"])


def _may_be_in_order(mention: Mention) -> bool:
    """ "The stent is patent" and "the amniotic fluid is normal" name no finding, though they might."""
    normal = [term for term in mention.tagged("normal") if term.concept != "free"]
    is_called_so = any(
        term.concept.startswith(("normal", "physiologic", "preserved", "expected")) for term in normal
    )
    return all((f.has("device") and normal) or (f.has("ordinary") and is_called_so) for f in mention.findings)


def _is_in_its_place(finding: Term, mention: Mention) -> bool:
    """At each site that it names, and at one of those that its subheading names."""
    own = mention.tagged("site")
    lent = [site for site in mention.sites[len(own) :] if not site.has("general")]
    return all(is_in_usual_place(finding, site) for site in own) and (
        not lent or any(is_in_usual_place(finding, site) for site in lent)
    )


def _is_misplaced(mention: Mention) -> bool:
    """Known words can still put an organ in the wrong place: "the stomach is in the chest"."""
    terms = mention.terms
    at = next(
        (i for i, term in enumerate(terms) if term.has("preposition") and term.concept not in ("of", "for")),
        0,
    )
    organs = [term for term in terms[:at] if term.has("site") and not term.has("general")]
    place = [term for term in terms[at:] if term.has("site", "side") and not term.has("general")]
    if not organs or not place or mention.tagged("method"):
        return False
    if all(term.has("side") for term in place):
        return organs[-1].has("unpaired")
    return not _share_a_region(organs, place)


def _share_a_region(ours: Sequence[Term], theirs: Sequence[Term]) -> bool:
    regions = [
        {tag for term in terms for tag in ("chest", "abdomen", "head") if term.has(tag)}
        for terms in (ours, theirs)
    ]
    return not all(regions) or bool(regions[0] & regions[1] or systems(ours) & systems(theirs))


def _size(mention: Mention, company: _Company, last: Item | None) -> Ruling | None:
    """A measurement of something that isn't itself a disease. None leaves the ruling to its other words."""
    lengths = [size.value for size in mention.amounts if size.unit == "mm"]
    if last and last.mention.findings and last.mention.status != "absent" and not mention.tagged("site"):
        is_small = lengths and max(lengths) < LARGE  # the size of the finding just named
        return None if last.ruling.acute or is_small else actionable("a measurement that may matter")
    if lengths and (limits := usual_size(mention.sites)):
        if not limits[0] <= max(lengths) <= limits[1]:
            return actionable(OUT_OF_RANGE)
        is_bare = not (company.is_normal_in_size or mention.tagged("normal", "unknown"))
        return USUAL if is_bare else None
    says_so = any(term.concept in _SIZE_WORDS for term in mention.terms) and any(
        t.concept == "normal" for t in mention.terms
    )
    if company.is_normal_in_size or says_so:
        return _unsure("a measurement", "normal")
    return (
        _unsure("a measurement", TECHNIQUE)
        if company.is_technique and not mention.sites
        else actionable("a measurement")
    )
