"""Judges each part of a sentence. What the rules don't recognize as normal or incidental is actionable."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from summarizers.report.results import URGENCIES, Finding, Urgency
from summarizers.report.vocabulary import (
    RULES,
    critical_name,
    describes_a_site,
    is_out_of_place,
    sign_of_disease,
    sites,
    unexplained,
    words,
)
from summarizers.text.details import MEASUREMENT, amounts, sides
from summarizers.text.negation import Phrase, clauses, phrases
from summarizers.text.rules import blank, patterns, read_rules
from summarizers.text.words import one_line

_CUES = patterns("negation")
_LOOK_BACK = 200
_SIZES = {re.compile(rf"\b(?:{name})", re.IGNORECASE): limits for name, limits in read_rules("sizes").items()}
_ITEM_EDGE = re.compile(
    r",(?!\d)|\b(?:and|(?<!consistent.)(?<!compatible.)(?<!keeping.)with)\b", re.IGNORECASE
)
_DENIED_EDGE = re.compile(r",|\b(?:n?or|and)\b", re.IGNORECASE)
_SAID_OF_SUBJECT = re.compile(
    rf"(?::|\b(?:is|are|appears?|remains?|shows?|demonstrates?|ha(?:s|ve)))\s+(?:(?:a|all|both|otherwise|grossly|within|of)\s+){{0,3}}"
    rf"(?:{RULES['normal'].pattern}|no\b|not\b|without\b|free of)",
    re.IGNORECASE,
)
_NORMAL_FIRST = re.compile(
    r"\W*(?:(?:and|with|otherwise|grossly)\s+)?(?:normal|unremarkable|intact|patent|preserved|maintained)\s",
    re.IGNORECASE,
)
_PLACE = re.compile(
    r"\s*(?:of|in|within|at|along|on|to|around|involving|from|about|under|beneath) the\b", re.IGNORECASE
)
_PLACED = re.compile(
    r"\b(?:in|into|within|over|on|at|between|under|beneath|below|above)\s+the\b", re.IGNORECASE
)
_GOES_ON = re.compile(r"\b(?:\w+ing|in|at|by|to|around|known|which|that)\b", re.IGNORECASE)
_NORMAL_SIZE = re.compile(
    r"(?i)\bnormal\b(?!\s+in\s+(?!size|calib|thick|diam|length))|not\s+(?:enlarged|dilated)|non-?dilated"
)


@dataclass(frozen=True)
class _Judgement:
    """A `cue` of "" means that the words decide nothing: they are a subject, a site or a size."""

    urgency: Urgency = "normal"
    cue: str = ""
    acute: bool = False


def _actionable(cue: str) -> _Judgement:
    return _Judgement("actionable", cue, acute=True)


def read_findings(sentence: str, offset: int = 0) -> list[list[Finding]]:
    """The findings of each clause. `offset` is where the sentence starts in the report."""
    return [
        [_finding(sentence, offset, *judged) for judged in _merged(_judge_clause(sentence, start, end))]
        for start, end in clauses(sentence)
        if any(map(str.isalnum, _CUES["contrast"].sub("", sentence[start:end])))
    ]


def _judge_clause(sentence: str, start: int, end: int) -> list[tuple[Phrase, _Judgement]]:
    clause = sentence[start:end]
    # Words that are called normal are taken for anatomy, unless they are known signs of disease.
    predicate = _SAID_OF_SUBJECT.search(clause)
    subject_end = (
        start + predicate.start() if predicate and _is_plain_subject(clause[: predicate.start()]) else start
    )
    around = {key for key in ("incidental", "long_standing", "modality") if RULES[key].search(clause)}
    judged: list[tuple[Phrase, _Judgement]] = []
    for item in _items(sentence, start, end):
        text = sentence[item.start : item.end]
        if item.status == "absent":
            judgement = _judge_denial(text, item.cue)
        else:
            after_denial = bool(judged) and judged[-1][0].status == "absent" and bool(_PLACE.match(text))
            names_anatomy = (
                len(text) if after_denial and "known" not in words(text) else subject_end - item.start
            )
            before = sentence[max(start, item.start - _LOOK_BACK) : item.start]
            judgement = _judge_mention(text, max(0, names_anatomy), before, around)
        judged.append((item, judgement))
    if not any(judgement.cue for _, judgement in judged):
        return [(Phrase(start, end), _actionable("not recognized as normal"))]
    return judged


def _is_plain_subject(text: str) -> bool:
    """A name or a list of names. In "Situs inversus, lungs are clear" the first part is none."""
    is_spliced = "," in text and not re.search(r"(?i)\band\b", text.rsplit(",", 1)[1])
    return (
        not is_spliced
        and not re.search(r"(?i)\b(?:with|an?|except|from|than|for|known)\b", text)
        and not _CUES["verb"].search(text)
    )


def _items(sentence: str, start: int, end: int) -> Iterator[Phrase]:
    for phrase in phrases(sentence, start, end):
        edges = [] if phrase.status == "absent" else _ITEM_EDGE.finditer(sentence, phrase.start, phrase.end)
        for low, high in pairwise([phrase.start, *(edge.start() for edge in edges), phrase.end]):
            if any(map(str.isalnum, sentence[low:high])):
                yield replace(phrase, start=low, end=high)


def _judge_denial(text: str, cue: str) -> _Judgement:
    """Denying a disease is normal. Denying what should be there is not."""
    if RULES["incidental"].search(text) and "surgically" in words(text):
        return _Judgement("incidental", "surgically absent")
    denied = blank(_CUES["absent"], blank(_CUES["absent_after"], text))
    if "negative" in cue.lower() and not RULES["expected"].search(denied):
        return _Judgement(cue=cue)
    if re.search(r"(?i)\b(?:comparisons?|priors?|previous)\b", denied) and not unexplained(
        blank(RULES["method"], denied)
    ):
        return _Judgement(cue=cue)
    for part in _DENIED_EDGE.split(denied):
        expected = RULES["expected"].search(part) or RULES["normal"].search(part)
        if expected and not RULES["unwanted"].search(part) and not sign_of_disease(part):
            return _actionable(f"{cue} {expected[0]}")
    if sign_of_disease(denied):
        # "The nodule is not seen" is news about a known nodule.
        return (
            _Judgement("actionable", cue)
            if re.match(r"(?i)\W*(?:the|previously|an?)\b", text)
            else _Judgement(cue=cue)
        )
    if re.match(r"(?i)n?or\b", text) and not RULES["expected"].search(text):
        return _Judgement(cue=cue)  # "no fracture of the radius or ulna"
    is_anatomy = sites(denied) and not unexplained(denied) and not re.search(r"(?i)finding|nodes?|:", text)
    is_missing = re.search(r"(?i)absen|lack|fail|not\b|n['’]t\b|no\s+longer|never", text)
    return _actionable(f"{cue}: should be there") if is_anatomy or is_missing else _Judgement(cue=cue)


def _judge_mention(text: str, names_anatomy: int, before: str, around: set[str]) -> _Judgement:
    """The first `names_anatomy` characters may hold unknown words.

    `around` names rules that the clause fits.
    """
    if advice := RULES["recommendation"].search(text):
        return _actionable(sign_of_disease(text) or advice[0])
    unchanged, normal = RULES["unchanged"].search(text), RULES["normal"].search(text)
    incidental, old = RULES["incidental"].search(text), RULES["long_standing"].search(text)
    if not normal and (stray := RULES["stray"].search(text)):
        return _actionable(sign_of_disease(text) or stray[0])
    rest = text
    for key in ("long_standing", "incidental", "harmless", "unchanged"):
        rest = blank(RULES[key], rest)
    plain = blank(RULES["normal"], blank(RULES["expected"], rest) if normal else rest)
    plain = blank(_CUES["contrast"], MEASUREMENT.sub(lambda size: " " * len(size[0]), plain))

    if (old or incidental) and not unexplained(plain, mild=True):
        if old:
            return _Judgement("actionable", old[0])
        # An angle or a percentage is measured because it matters.
        is_big = any(size.unit != "mm" or size.value >= 30 for size in amounts(text))
        return (
            _actionable("a measurement that may matter")
            if is_big or not incidental
            else _Judgement("incidental", incidental[0])
        )
    only_mild = unexplained(plain) and not unexplained(plain, mild=True) and not amounts(text)
    stands_alone = normal or unchanged or describes_a_site(text)
    if only_mild and not stands_alone and around & {"incidental", "long_standing"}:
        return _Judgement()  # "Mild", cut from its finding by a comma or a hedge
    if sign := sign_of_disease(rest):
        return _actionable(sign)
    if (first := _NORMAL_FIRST.match(text)) and not _GOES_ON.search(text, first.end()):
        names_anatomy = len(text)
    if unknown := unexplained(plain[names_anatomy:]):
        is_method = "modality" in around and not unexplained(blank(RULES["method"], plain))
        return _Judgement(cue="technique") if is_method else _actionable(f"not recognized: {unknown[0]}")
    if named := old or incidental:
        return _actionable(named[0])
    if amounts(text):
        return _judge_size(text, before)
    if cue := normal or unchanged:
        return _Judgement(cue=cue[0])
    if RULES["modality"].search(text) and not _CUES["verb"].search(text) and not _PLACED.search(text):
        return _Judgement(cue="technique")
    # Known words can still put an organ in the wrong place: "the stomach is in the chest".
    placed = _PLACED.search(text, names_anatomy)
    if placed and sites(text[: placed.start()]) and "incidental" not in around:
        return _actionable("not recognized as normal")
    return _Judgement()


def _judge_size(text: str, before: str) -> _Judgement:
    """A measurement of something that isn't itself a disease."""
    its_own = sites(text) and not re.match(r"(?i)\W*(?:and\s+)?measur", text)
    about = text if its_own else before + text
    if normal := _NORMAL_SIZE.search(about):
        return _Judgement(cue=normal[0])
    largest = max(size.value for size in amounts(text))
    limits = next((limits for name, limits in _SIZES.items() if name.search(about)), None)
    if limits and limits[0] <= largest <= limits[1]:
        return _Judgement("incidental", "a usual adult size")
    return (
        _Judgement()
        if not its_own and RULES["incidental"].search(before) and largest < 30
        else _actionable("a measurement")
    )


def _merged(judged: list[tuple[Phrase, _Judgement]]) -> list[tuple[Phrase, _Judgement]]:
    """Items that decide nothing, or only give a size, join the finding that they belong to."""
    merged: list[tuple[Phrase, _Judgement]] = []
    start = judged[0][0].start
    for item, judgement in judged:
        is_size = judgement.cue == "a measurement" and merged and merged[-1][1].urgency == "actionable"
        if judgement.cue and not is_size:
            merged.append((replace(item, start=item.start if merged else start), judgement))
        elif merged:
            merged[-1] = (replace(merged[-1][0], end=item.end), merged[-1][1])
    return merged


def _finding(sentence: str, offset: int, item: Phrase, judgement: _Judgement) -> Finding:
    raw = sentence[item.start : item.end]
    lead = re.match(r"(?i)[\s,;]*(?:(?:and|with|but)\s+)?", raw)
    start = item.start + (lead.end() if lead and lead.end() < len(raw) else 0)
    text = sentence[start : item.end].rstrip(" \n,;")
    if judgement.urgency == "incidental" and is_out_of_place(judgement.cue, text):
        judgement = _actionable(f"{judgement.cue}: in an unusual place")
    urgency, cue = judgement.urgency, judgement.cue
    is_old = RULES["old"].search(text) and not re.search(
        r"(?i)acute|new|increas|than|since|from|compar", text
    )
    if (
        urgency == "actionable"
        and item.status != "resolved"
        and not is_old
        and (name := critical_name(text)[1])
    ):
        urgency, cue = "critical", name
    change = RULES["change"].search(text)
    return Finding(
        0,
        offset + start,
        offset + start + len(text),
        text=text,
        abnormal=urgency != "normal",
        urgency=urgency,
        cue=one_line(cue),
        status=item.status,
        status_cue=item.cue,
        acute=judgement.acute and item.status != "resolved",
        side=", ".join(sides(text)),
        site=" ".join(dict.fromkeys(sites(text))),
        measurements=tuple(one_line(size[0]) for size in MEASUREMENT.finditer(text)),
        change=one_line(change[0]) if change else "",
        recommendation=bool(RULES["recommendation"].search(text)),
    )


def most_urgent(findings: list[Finding]) -> Urgency:
    return min((finding.urgency for finding in findings), key=URGENCIES.index, default="normal")
