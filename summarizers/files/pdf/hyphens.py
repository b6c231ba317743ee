"""Mends a word that was broken at a line's end."""

import re
from functools import cache

from summarizers.clinical.lexicon import entries, public_names
from summarizers.text.words import WORDS

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_LEAST_PART = 3


@cache
def _known_words() -> frozenset[str]:
    lexicon = _WORD.findall(" ".join(phrase for phrase, _ in entries()).lower())
    return frozenset(lexicon) | public_names("diseases") | public_names("drugs") | WORDS["function"]


class HyphenMender:
    """Tells "pneumo-thorax" from "left-sided" by the document's own words and the lexicon's."""

    def __init__(self, text: str) -> None:
        self._own = set(_WORD.findall(re.sub(r"-\n\S*", "-x", text).lower()))

    def joined(self, above: str, below: str) -> str:
        """`above` ends in the hyphen."""
        head, tail = re.split(r"[^\w]", above[-40:-1])[-1].lower(), re.split(r"[^\w]", below[:40])[0].lower()
        if tail in ("and", "or", "to") and not self._knows(head + tail):  # "intra- or extrahepatic"
            return f"{above} {below}"
        is_one_word = (head + tail).isalpha() and (
            below[0].islower() or (above[-3:].isupper() and below[:2].isupper())
        )
        is_compound = f"{head}-{tail}" in self._own or (
            not self._knows(head + tail)
            and self._knows(head)
            and len(head) >= _LEAST_PART
            and (self._knows(tail) or (tail.endswith("ed") and len(tail) > 4))
        )
        return above[:-1] + below if is_one_word and not is_compound else above + below

    def _knows(self, word: str) -> bool:
        return any(form in self._own or form in _known_words() for form in (word, word.removesuffix("s")))
