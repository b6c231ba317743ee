"""Tells whether an ask needs rewording, and which ask a rewording stands for."""

from dataclasses import dataclass
from functools import lru_cache

from summarizers.clinical.concepts import word_has
from summarizers.clinical.synonyms import in_plain_words
from summarizers.question.reading import Message, MessageLine
from summarizers.question.vocabulary import content_words, essentials, routes_in, specific, types_in
from summarizers.text.lines import LIST_MARKER
from summarizers.text.rules import blank, patterns
from summarizers.text.words import count_words, stem, tokens

_RULES = patterns(__package__, "messages")
_SHORT_WORDS = 20
_REACH = 3
# From this chance, a statement such as "I'd like a visit" is an ask however it is worded.
_SURELY_ASKS = 0.9
# A rewording may ask for these only if its own ask does.
_POINTED_TYPES = {"cause", "effects", "interaction", "prevention"}
# The least that a rewording keeps: of a short question, of a long one, and in words of a request.
_KEPT_SHARE, _LONG_KEPT_SHARE, _KEPT_WORDS = 0.7, 0.6, 2


@dataclass(frozen=True)
class Topics:
    """What a text is about, with synonyms made one. `words` are its stems in order."""

    essentials: frozenset[str]
    words: tuple[str, ...]
    types: frozenset[str]

    @property
    def stems(self) -> frozenset[str]:
        return frozenset(self.words)


@lru_cache(maxsize=256)
def topics_of(text: str) -> Topics:
    plain = in_plain_words(text)
    return Topics(essentials(plain), tuple(content_words(plain)), frozenset(types_in(text)))


def without_lead_in(text: str) -> str:
    """Without a list's number, "Also" or "My question is"."""
    text = LIST_MARKER.sub("", text, count=1) or text
    lead = _RULES["lead_in"].match(text)
    return text[lead.end() :].lstrip(" ,:-") if lead and count_words(text[lead.end() :]) > 1 else text


def is_short_question(ask: MessageLine) -> bool:
    text = without_lead_in(ask.text)
    return bool(_RULES["opens"].match(text) or text.endswith("?")) and count_words(text) <= _SHORT_WORDS


def refers_back(text: str) -> bool:
    """Whether its "it" or "this" comes before anything that it could stand for."""
    pronoun = _RULES["means_a_sentence"].match(text) or _RULES["refers_back"].search(
        _RULES["empty_it"].sub("", text)
    )
    return pronoun is not None and len(specific(topics_of(text[: pronoun.start()]).stems)) < 2


def stands_alone(ask: MessageLine) -> bool:
    """Whether it is a short question or request that names its subject. A rewording could only harm it."""
    text = without_lead_in(ask.text)
    named = len(specific(topics_of(text).stems)) + len(ask.essentials)
    is_question = is_short_question(ask) and _RULES["opens"].match(text) and not _RULES["pleads"].match(text)
    routes = routes_in(text) if count_words(text) <= _SHORT_WORDS else []
    is_request = routes and ("refill" not in routes or ask.essentials)
    # "My son has a rash is it contagious" brings its own subject.
    runs_on = count_words(text) <= _SHORT_WORDS and not is_question and _RULES["inverted"].search(text)
    return bool(
        is_request
        or (runs_on and specific(topics_of(text[: runs_on.start()]).stems))
        or (is_question and named)
    ) and (bool(runs_on) or not refers_back(text))


def names(text: str, focus: str) -> bool:
    return bool(specific(topics_of(focus).stems) & topics_of(text).stems)


def is_medical(text: str) -> bool:
    """Whether it names a drug or an ailment."""
    return any(word_has(word, "drug", "finding") for word in tokens(text))


def antecedents(message: Message, ask: MessageLine) -> list[MessageLine]:
    """The nearest statement before an ask that says "it" or "them"."""
    near = [line for line in message.lines if ask.number - _REACH <= line.number < ask.number]
    before = [line for line in near if line.topics and not line.asks and not line.is_older]
    return before[-1:] if refers_back(without_lead_in(ask.text)) else []


def only_pleads(ask: MessageLine, said: str) -> bool:
    """Whether it asks for help or information in general, with no drug or ailment beyond what is `said`."""
    text = without_lead_in(ask.text)
    is_general = _RULES["pleads"].match(text) or (_RULES["plea"].search(text) and not is_short_question(ask))
    known = topics_of(said).stems
    more = [word for word in tokens(in_plain_words(text)) if stem(word) not in known]
    return (
        bool(is_general)
        and not routes_in(text)
        and not any(word_has(word, "drug", "finding", "site") for word in more)
    )


def point_of(ask: MessageLine) -> str:
    """Without what leads in, and without a reason that has no drug, ailment, number or condition in it."""
    text = without_lead_in(ask.text)
    reason = _RULES["reason"].search(text)
    if reason and _RULES["asks"].search(text, 0, reason.start()) and "?" not in text[: reason.start()]:
        rest = text[reason.end() :]
        is_needed = essentials(rest) or is_medical(rest) or _RULES["qualifies"].search(rest)
        if not (is_needed or _RULES["asks"].search(rest)):
            return text[: reason.start()].rstrip(" ,")
    return text


def adds_nothing(ask: MessageLine, said: str) -> bool:
    """Whether it is a plea, asks again what is `said`, or is worded as no ask. The card still quotes that."""
    text = without_lead_in(ask.text)
    asked, known = topics_of(text), topics_of(said)
    if only_pleads(ask, said):
        return True
    if routes_in(text) or not asked.essentials <= known.essentials or _loses_a_denial(said, text):
        return False
    is_worded = (
        ask.chances.ask >= _SURELY_ASKS
        or "?" in text
        or any(_RULES[cue].search(text) for cue in ("asks", "requests", "wonders", "question_word"))
    )
    is_repeated = asked.stems <= known.stems and _asks_alike(said, text)
    return asked.types <= known.types and (is_repeated or not (is_worded or _RULES["opens"].match(text)))


def stands_for(wording: str, ask: MessageLine) -> bool:
    """Whether it keeps the ask's drugs and its point: a short question's words, or else its type or route."""
    text = point_of(ask)
    said, asked = topics_of(wording), topics_of(text)
    kept = [word for word in dict.fromkeys(said.words) if word in asked.stems]
    if not asked.essentials <= said.essentials or said.types & _POINTED_TYPES - asked.types:
        return False
    if routes_in(text) and routes_in(wording) != routes_in(text):
        return False
    # "Does stress cause gout?" has its point in the order of its words.
    if "cause" in said.types and kept != sorted(kept, key=asked.words.index):
        return False
    has_type = bool(said.types & asked.types or routes_in(text))
    if "treatment" in said.types and _wants_any_treatment(text):
        return True
    if not is_short_question(ask) or _RULES["pleads"].match(text):
        wanted, has = len(specific(asked.stems)), len(specific(kept))
        # "What causes gout?" can't stand for a long question with a point of its own.
        if not only_pleads(ask, wording) and ("?" in text or _RULES["wonders"].search(text)):
            return has >= _LONG_KEPT_SHARE * wanted and (has_type or has > 0)
        if routes_in(text) == ["refill"]:
            return bool(said.essentials)  # the drug matters more than the pharmacy
        least = min(_KEPT_WORDS, wanted / 2) if said.types or said.essentials else _KEPT_WORDS
        return has >= least or (has_type and (wanted <= _KEPT_WORDS + has or only_pleads(ask, wording)))
    return (
        len(kept) >= _KEPT_SHARE * len(asked.stems)
        and (has_type or not asked.types)
        and (_asks_alike(wording, text) or (has_type and len(kept) == len(asked.stems)))
        and not _loses_a_denial(wording, text)
        # In "Is that normal?", no one word of the message can stand for "that".
        and not _RULES["means_a_sentence"].match(text)
    )


def _wants_any_treatment(text: str) -> bool:
    """As "Is there anything that can be done for her?" does."""
    asked = topics_of(blank(_RULES["wants_help"], text))
    is_about_treatment = asked.types == {"treatment"} or (
        not asked.types and _RULES["wants_help"].search(text)
    )
    return (
        bool(is_about_treatment)
        and len(specific(asked.stems)) <= 1
        and not (is_medical(text) or _RULES["qualifies"].search(text))
    )


def _asks_alike(wording: str, question: str) -> bool:
    """A question that opens with "why" keeps that word, and one that asks for yes or no still does."""
    if opening := _RULES["question_word"].match(question):
        return opening[0].lower() in tokens(wording)
    return not _RULES["question_word"].match(wording)


def _loses_a_denial(wording: str, text: str) -> bool:
    return bool(_RULES["denies"].search(text)) and not _RULES["denies"].search(wording)
