"""Finds the danger signs in a patient's sentence."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache

from summarizers.clinical.lexicon import read_file
from summarizers.clinical.mention import Mention
from summarizers.clinical.phrases import PhraseTable, listed
from summarizers.clinical.reader import read_mentions
from summarizers.clinical.tokens import Token, read_tokens

_LOOK_BACK = 8


@cache
def _signs() -> PhraseTable[str]:
    return PhraseTable(
        (phrase, name) for name, phrases in read_file("danger_signs").items() for phrase in listed(phrases)
    )


def danger_signs(sentence: str) -> Iterator[str]:
    """The name of each sign that isn't plainly denied."""
    tokens = read_tokens(sentence)
    found = [
        (token, match[1]) for index, token in enumerate(tokens) if (match := _signs().match(tokens, index))
    ]
    mentions = read_mentions(sentence) if found else []
    starts = [mention.start for mention in mentions]
    for token, name in found:
        place = bisect_right(starts, token.start)
        if not _is_plainly_denied(token, mentions[max(0, place - _LOOK_BACK) : place]):
            yield name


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
