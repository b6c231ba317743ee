"""Refuses input that can't be summarized, before any model runs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from summarizers.errors import InputError
from summarizers.text.layout import visible
from summarizers.text.rules import word_lists
from summarizers.text.sentences import SourceSentence, split_sentences
from summarizers.text.words import WORDS

MAX_CHARACTERS = 250_000
MAX_SENTENCES = 2_500
MAX_QUESTION_CHARACTERS = 3_000

_WORD = re.compile(r"[^\W\d_]+")
# Letters inside a code, an address or a contraction, as in "4de8", "x.de/en" and "I've", are no word.
_WHOLE_WORD = re.compile(r"(?<!\S)[(\[\"“«¿¡]*+([^\W\d_]++)[)\]\"”».,;:?!]*+(?!\S)")
_SURROGATE = re.compile("[\ud800-\udfff]")
_ENGLISH = WORDS["function"]
_FOREIGN = frozenset().union(*word_lists(__package__, "languages").values())


def check_text(text: object, name: str, *, limit: int = MAX_CHARACTERS) -> str:
    """`text`, if it is English text within the limit. `name` starts the message: "The question"."""
    if text is None or (isinstance(text, str) and not text.strip()):
        raise InputError(f"{name} is empty.")
    if not isinstance(text, str):
        raise InputError(f"{name} must be text.")
    _check_size(len(text), limit, f"{name} has", "characters")
    if _SURROGATE.search(text):
        raise InputError(f"{name} has a broken Unicode character. Copy it again from its source.")
    seen = visible(text).text
    if not _WORD.search(seen):
        raise InputError(f"{name} has no words.")
    if _is_foreign(seen):
        raise InputError(f"{name} doesn't look like English. MedBrief reads English only.")
    return text


def checked_sentences(documents: Sequence[str], name: str) -> list[SourceSentence]:
    """The documents' sentences, if a case may have so many. `name` starts the message: "The answers have"."""
    _check_size(sum(map(len, documents)), MAX_CHARACTERS, name, "characters")
    sentences = split_sentences(documents)
    check_sentence_count(len(sentences), name)
    return sentences


def check_sentence_count(count: int, name: str) -> None:
    _check_size(count, MAX_SENTENCES, name, "sentences")


def _check_size(size: int, limit: int, subject: str, unit: str) -> None:
    if size > limit:
        raise InputError(f"{subject} {size:,} {unit}, and the limit is {limit:,}. Shorten the text.")


def _is_foreign(text: str) -> bool:
    """Asks for evidence of another language, since terse clinical English gives little of its own."""
    words = _WORD.findall(text.lower())
    letters = Counter("".join(words))
    latin = sum(count for letter, count in letters.items() if "LATIN" in unicodedata.name(letter, ""))
    if latin < letters.total() / 2:
        return True
    foreign = [word for word in _WHOLE_WORD.findall(text.lower()) if word in _FOREIGN]
    english = sum(word in _ENGLISH for word in words if len(word) > 1)
    return len(set(foreign)) >= 2 and len(foreign) > max(2 * english, 0.12 * len(words))
