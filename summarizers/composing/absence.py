"""Tells that a text doesn't answer the question. Turning away a real answer is the worse mistake.

Scores alone overlap widely. So it also asks whether what the question is about occurs in the text at all.
"""

from dataclasses import dataclass

from summarizers.composing.inquiry import Inquiry
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import SMALL_WORDS, Names, read_names, related, with_kin, words_of
from summarizers.models import encoders
from summarizers.selection import ranked

# Of the answer model's best score: with nothing missing, and with a word of the question missing.
_HOPELESS, _DOUBTFUL = 0.06, 0.3
# An abstract names what it studied, so there a missing word says more.
_DOUBTFUL_IN_STUDY = 0.7
# Of the untuned relevance model's best score.
_OFF_TOPIC = 0.3
_FEW_NAMES = 4
# Answers this long, on the question's subject, are worth a summary even if they miss its point.
_LONG_ANSWERS_WORDS = 250
_SHARED_LETTERS = 5
_REREAD = 3


@dataclass(frozen=True)
class Absence:
    """`missing` has the question's words for what the text never names, where that casts doubt."""

    is_answered: bool
    missing: tuple[str, ...] = ()


def read_absence(inquiry: Inquiry) -> Absence:
    text, asked = inquiry.text, inquiry.asked
    drugs, topics = _missing_drugs(asked, text), _missing_topics(asked, text)
    is_on_subject = bool(asked.topics - topics or asked.drugs - drugs)
    if not (
        (drugs and not inquiry.is_results_only and _is_about_another_drug(inquiry, drugs))
        or (asked.illnesses and asked.illnesses <= topics and _is_about_another_illness(inquiry))
        or _scores_low(inquiry, len(drugs) + len(topics), is_on_subject=is_on_subject)
    ):
        return Absence(True)
    is_long = text.has_several_documents and text.words(text.claims) > _LONG_ANSWERS_WORDS
    missing = [
        word
        for word in dict.fromkeys(words_of(inquiry.question))
        if (names := read_names(word)).drugs & drugs or names.topics & topics
    ]
    return Absence(bool(is_long and is_on_subject), tuple(missing))


def _scores_low(inquiry: Inquiry, missing: int, *, is_on_subject: bool) -> bool:
    """The more of the question the text never names, the less it takes."""
    named = len(inquiry.asked.drugs) + len(inquiry.asked.topics)
    if not (named or SMALL_WORDS["aspects"].intersection(words_of(inquiry.question))):
        return False
    # A long question has some word that its answer lacks.
    is_telling = missing and (named <= _FEW_NAMES or 3 * missing > 2 * named)
    if inquiry.is_study:
        limit = (
            _DOUBTFUL_IN_STUDY if inquiry.conclusions and inquiry.relevance.max() < _OFF_TOPIC else _DOUBTFUL
        )
        is_unrelated = not inquiry.is_results_only or (
            named <= _FEW_NAMES and inquiry.relevance.max() < _HOPELESS
        )
        return bool(is_telling) and is_unrelated and inquiry.directness.max() < limit
    is_doubted = missing and not (inquiry.text.has_several_documents and is_on_subject)
    return inquiry.directness.max() < (_DOUBTFUL if is_doubted else _HOPELESS)


def _missing_drugs(asked: Names, text: ReadText) -> frozenset[str]:
    """A caution about "NSAIDs" speaks of naproxen. "Amoxicillin is an antibiotic" speaks of no other."""
    named: set[str] = set()
    for index, names in enumerate(text.names):
        named |= with_kin(names.drugs) if text.is_caution(index) or len(names.drugs) == 1 else names.drugs
    return asked.drugs - named


def _missing_topics(asked: Names, text: ReadText) -> frozenset[str]:
    topics = frozenset().union(*(names.topics for names in text.names))
    starts = {topic[:_SHARED_LETTERS] for topic in topics}
    return frozenset(
        topic
        for topic in asked.topics
        if related(topic).isdisjoint(topics) and topic[:_SHARED_LETTERS] not in starts
    )


def _is_about_another_drug(inquiry: Inquiry, missing: frozenset[str]) -> bool:
    """A leaflet may call its own drug "this medicine" throughout, and then it names others only to warn."""
    text, asked = inquiry.text, inquiry.asked.drugs
    is_leaflet_of_other = bool(text.subjects & asked) or (
        len(asked - missing) == 1 and text.names[0].drugs & asked
    )
    return bool(is_leaflet_of_other) or any(
        names.drugs - with_kin(asked) and not text.is_caution(index) for index, names in enumerate(text.names)
    )


def _is_about_another_illness(inquiry: Inquiry) -> bool:
    """An answer need not repeat the illness that it was asked about. It must name another, and score low."""
    text = inquiry.text
    if inquiry.is_study:
        return False
    openings = [i for i in range(len(text.texts)) if text.before(i) is None]
    is_named_first = any(
        text.names[i].illnesses or SMALL_WORDS["illness"].intersection(words_of(text.texts[i]))
        for i in [*openings, int(inquiry.directness.argmax())]
    )
    best = [text.texts[index] for index in ranked(inquiry.directness)[:_REREAD]]
    return is_named_first and encoders.relevance(inquiry.question, best, text.progress).max() < _OFF_TOPIC
