"""Reads one sentence into Mentions."""

from collections.abc import Sequence
from itertools import pairwise

from summarizers.clinical.clauses import item_edges, split_clauses
from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.context import Mark, Status, mark_statuses
from summarizers.clinical.cues import with_cues
from summarizers.clinical.mention import Cues, Mention, Person, Time, sides_of
from summarizers.clinical.relations import combined

Clause = tuple[Mention, ...]
_MOST_LENT = 8


def read_mentions(sentence: str) -> list[Mention]:
    return [mention for clause in read_clauses(sentence, read_terms(sentence)) for mention in clause]


def status_at(sentence: str, offset: int) -> Status:
    return next((mention.status for mention in read_mentions(sentence) if offset < mention.end), "present")


def read_clauses(
    text: str, terms: Sequence[Term], heading: Sequence[Term] = (), *, denied_by: Sequence[Term] = ()
) -> list[Clause]:
    """`terms` are those of one sentence of `text`. `heading` lends its side and sites to items with none.

    `denied_by` is a denial that stands before the sentence, as "No evidence of:" does before its list.
    """
    clauses: list[Clause] = []
    subject: Sequence[Term] = ()
    is_of_finding = False
    person: Term | None = None
    for part in split_clauses(terms):
        lead_in, cued = with_cues(() if clauses else denied_by, text), with_cues(part, text)
        marks = mark_statuses([*lead_in, *cued])[len(lead_in) :]
        mentions: list[Mention] = []
        for start, end in pairwise(item_edges(cued, marks)):
            item = cued[start:end]
            if all(term.has("joint", "sign", "contrast") for term in item):
                continue
            # "My son has a rash", but "I worry about my son".
            person = next((term for term in item if term.has("person")), person)
            # One finding's place is not the next one's: "a left renal infarct, and a pneumothorax".
            names_finding = any(term.is_finding_noun for term in item)
            is_next = names_finding and is_of_finding and not (mentions and item[0].has("link"))
            mentions.append(_mention(text, item, marks[end - 1], () if is_next else subject, heading, person))
            # A denied site is no subject: in "no kidney stone, and measures 6 cm" something else is measured.
            if any(term.has("site") for term in item) and (marks[end - 1].status != "absent" or not subject):
                subject = [term for term in item if term.has("site", "side")][:_MOST_LENT]
                is_of_finding = names_finding and not any(term.has("colon") for term in item)
        clauses += [tuple(mentions)] if mentions else []
    return clauses


def _mention(
    text: str,
    terms: Sequence[Term],
    mark: Mark,
    subject: Sequence[Term],
    heading: Sequence[Term],
    person: Term | None,
) -> Mention:
    own_sites = [term for term in terms if term.has("site")]
    # A part that any organ has belongs to the subject: "the gallbladder is full, with a 5 mm wall".
    lenders = [terms] if any(not site.has("general") for site in own_sites) else [terms, subject or heading]
    sites = tuple(term for lender in lenders for term in lender if term.has("site"))
    is_midline = own_sites and all(site.has("unpaired") for site in own_sites)
    lends_side = not is_midline and not any(term.has("contralateral") for term in terms)
    sided = next(
        (lender for lender in [*lenders, heading if lends_side else ()] if sides_of(list(lender))), ()
    )
    time, dated = _time(terms)
    about: Person = "other" if person and person.has("other") else "patient"
    cues = Cues(
        mark.cue,
        " ".join(term.text for term in sided if sides_of([term])),
        " ".join(site.text for site in sites),
        dated,
        person.text if person else "",
    )
    first = next(term for term in terms if not term.has("joint", "sign", "contrast") or term.text in "?<>#")
    return Mention(
        first.start,
        terms[-1].end,
        text[first.start : terms[-1].end],
        tuple(terms),
        combined(terms, sites),
        mark.status,
        sides_of(list(sided)),
        sites,
        time,
        about,
        cues,
    )


def _time(terms: Sequence[Term]) -> tuple[Time, str]:
    for term in terms:
        if term.has("recent", "worse") or term.concept == "increased":
            return ("current" if term.concept in ("acute", "active", "increased") else "new"), term.text
    for index, term in enumerate(terms):
        if term.has("past") and _dates_a_finding(terms, index):
            return "past", term.text
    return next((("unchanged", term.text) for term in terms if term.has("unchanged")), ("current", ""))


def _dates_a_finding(terms: Sequence[Term], index: int) -> bool:
    """ "Prior infarct" is old. "Since the prior study" and "larger than prior" date nothing."""
    if index and terms[index - 1].has("verb") and not terms[index].has("earlier"):
        return True
    if any(term.is_finding_noun for term in terms[max(0, index - 8) : index]) and terms[index].has("earlier"):
        return False
    if index and terms[index - 1].has("preposition", "determiner", "number") and terms[index].has("earlier"):
        return False
    for term in terms[index + 1 : index + 8]:
        if term.is_finding_noun:
            return True
        if term.has("method", "preposition", "verb", "seen", "link"):
            break
    return False
