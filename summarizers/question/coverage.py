"""Tells whether an ask needs rewording, and which ask a rewording stands for."""

from dataclasses import dataclass
from functools import lru_cache

from summarizers.clinical.concepts import word_has
from summarizers.clinical.synonyms import in_plain_words
from summarizers.question.reading import Message, MessageLine
from summarizers.question.vocabulary import content_words, essentials, routes_in, specific, types_in
from summarizers.text.lines import LIST_MARKER
from summarizers.text.rules import patterns
from summarizers.text.words import count_words, stem, tokens

_RULES = patterns(__package__, "messages")
_SHORT_WORDS = 20
_REACH = 3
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


def stands_for(wording: str, ask: MessageLine) -> bool:
    """Whether it keeps the ask's drugs and its point: a short question's words, or else its type or route."""
    text = without_lead_in(ask.text)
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
        and _opening(wording) == _opening(text)
        and bool(_RULES["denies"].search(wording) or not _RULES["denies"].search(text))
        # In "Is that normal?", no one word of the message can stand for "that".
        and not _RULES["means_a_sentence"].match(text)
    )


def _opening(question: str) -> str:
    return tokens(question)[0].replace("could", "can")
