"""What the reader knows of danger in a patient's sentence: named emergencies, and values out of bounds."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from summarizers.clinical.lexicon import read_file
from summarizers.clinical.mention import Mention
from summarizers.clinical.phrases import PhraseTable, listed
from summarizers.clinical.reader import read_mentions
from summarizers.clinical.tokens import Token, read_tokens

_LOOK_BACK = 8
_LONG_WORD, _VOWELS = re.compile(r"[A-Za-z]{6,}"), frozenset("aeiouy")
# How many tokens after its name a value may stand.
_VALUE_REACH = 9
_VALUE = re.compile(r"(\d{1,4}(?:\.\d{1,2})?)(?:/\d{2,3})?(?: ?(?:%|°|degrees?))?")
_YOUNG_INFANT = re.compile(
    r"(?i)\b(?:new ?born|(?:\d\d?[ -]*+days?|(?:\d|1[012]|one|two|three|four|five|six|seven|eight|nine|ten)"
    r"[ -]*+(?:weeks?|wks?)|(?:[12]|one|two|a)[ -]*+(?:months?|mos?))[ -]*+old)\b"
)


@cache
def _emergencies() -> PhraseTable[str]:
    named = read_file("danger_signs")["emergencies"]
    return PhraseTable((phrase, name) for name, phrases in named.items() for phrase in listed(phrases))


@cache
def _not_now() -> PhraseTable[bool]:
    return PhraseTable((phrase, True) for phrase in listed(read_file("danger_signs")["not_now"]))


@cache
def _measures() -> PhraseTable[dict]:
    measures = read_file("danger_signs")["measures"].values()
    return PhraseTable((phrase, measure) for measure in measures for phrase in listed(measure["names"]))


@cache
def _other_units() -> frozenset[str]:
    return frozenset(read_file("danger_signs")["other_units"].split())


@cache
def _long_starts() -> tuple[str, ...]:
    named = " ".join(read_file("danger_signs")["emergencies"].values())
    return tuple(sorted(set(re.findall(r"([a-z]{6,})\*", named))))


def _respelled(match: re.Match[str]) -> str:
    """With the start of an emergency's long word, if it has that but for one vowel: "suacidal"."""
    word = match[0].lower()
    starts = (own for own in _long_starts() if len(own) <= len(word))
    for start in () if word.startswith(_long_starts()) else starts:
        slips = [{a, b} for a, b in zip(start, word, strict=False) if a != b]
        if len(slips) == 1 and slips[0] <= _VOWELS:
            return start + word[len(start) :]
    return match[0]


def names_an_emergency(sentence: str) -> bool:
    """Whether it names one that it doesn't plainly deny, suppose or put in the past."""
    sentence = _LONG_WORD.sub(_respelled, sentence)
    tokens = read_tokens(sentence)
    found = [token for index, token in enumerate(tokens) if _emergencies().match(tokens, index)]
    if not found or any(_not_now().match(tokens, index) for index in range(len(tokens))):
        return False
    mentions = read_mentions(sentence)
    starts = [mention.start for mention in mentions]
    places = ((token, bisect_right(starts, token.start)) for token in found)
    return any(not _is_plainly_denied(token, mentions[max(0, at - _LOOK_BACK) : at]) for token, at in places)


def is_about_a_young_infant(sentence: str) -> bool:
    """Whether it gives an age under three months."""
    return bool(_YOUNG_INFANT.search(sentence))


def has_alarming_value(sentence: str, *, is_infant: bool = False) -> bool:
    tokens = read_tokens(sentence)
    for index in range(len(tokens)):
        if found := _measures().match(tokens, index):
            end, measure = found
            ranges = measure["alarming"] + measure.get("in_infants", []) * is_infant
            if any(low <= value <= high for value in _values(tokens, end) for low, high in ranges):
                return True
    return False


def _values(tokens: Sequence[Token], start: int) -> Iterator[float]:
    """The numbers after a measure's name and before the next measure or clause. Of "190/110", the first."""
    is_found = False
    for index in range(start, min(len(tokens), start + _VALUE_REACH)):
        token, after = tokens[index], tokens[index + 1 : index + 2]
        if (token.form in ("i", "he", "she") and is_found) or (
            index > start and _measures().match(tokens, index)
        ):
            return
        is_other = tokens[index - 1].form == "over" and tokens[index - 2].kind == "number"
        is_other = is_other or any(own.form in _other_units() for own in after)
        if not is_other and (value := _VALUE.fullmatch(token.form)):
            is_found = True
            yield float(value[1])


def _is_plainly_denied(sign: Token, mentions: Sequence[Mention]) -> bool:
    """`mentions` end with the sign's own. "I don't like this pain" and "can't walk without" deny nothing."""
    if not mentions or mentions[-1].status != "absent":
        return False
    own = [term for term in mentions[-1].terms if term.end <= sign.start]
    before = [term for mention in mentions[:-1] for term in mention.terms]
    if not own or any(
        not term.has("absent", "filler", "verb", "joint", "indefinite", "now")
        and term.concept not in ("of", "to", "about", "more", "want")
        for term in own
    ):
        return False
    is_second_denial = own[0].concept == "without" and any(term.has("verbal") for term in before)
    return not is_second_denial and not any(term.has("until_now") for term in mentions[-1].terms)
