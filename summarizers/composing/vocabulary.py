"""What a sentence or a question names, under any of its names."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from summarizers.clinical.concepts import Term, read_terms
from summarizers.clinical.lexicon import public_names
from summarizers.clinical.phrases import PhraseTable, listed
from summarizers.clinical.synonyms import in_plain_words
from summarizers.clinical.tokens import fold, read_tokens
from summarizers.text.rules import read_rules, word_lists
from summarizers.text.words import WORDS, stem

SMALL_WORDS = word_lists(__package__, "words")
_WORD = re.compile(r"[^\W\d_]+(?:'[a-z]{1,2})?")
_CONTRACTIONS = {"won't": "will not", "can't": "can not", "cannot": "can not", "n't": " not"}
_MOST_BARE_WORDS = 8


@dataclass(frozen=True)
class Names:
    """`drugs` has generic names and kinds of drug. `topics` has the stems of the other telling words.

    `illnesses` are among the topics. A ban is a denial that gives an order: "never stop", "you must not".
    """

    drugs: frozenset[str]
    topics: frozenset[str]
    illnesses: frozenset[str]
    is_denied: bool
    is_ban: bool


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.lower().replace("’", "'"))


@cache
def _illnesses() -> frozenset[str]:
    return frozenset(map(topic_stem, _tables()["illnesses"]["words"].split()))


def read_names(text: str) -> Names:
    plain = in_plain_words(text)
    terms, tokens = read_terms(text), read_tokens(plain)
    drugs = {term.concept for term in (terms if plain == text else read_terms(plain)) if term.has("drug")}
    drug_words = set(drugs)
    for index, token in enumerate(tokens):
        if found := _listed_drugs().match(tokens, index):
            words = {own.form for own in tokens[index : found[0]]}
            drugs, drug_words = drugs - words | found[1], drug_words | {token.form, tokens[found[0] - 1].form}
    words = {word for word in map(fold, topic_words(plain)) if word not in drug_words}
    topics = frozenset(map(stem, words))
    return Names(
        frozenset(drugs),
        topics,
        topics & _illnesses() | {stem(word) for word in words & public_names("diseases")},
        any(term.has("denial") for term in terms),
        _is_ban(terms),
    )


def _is_ban(terms: Sequence[Term]) -> bool:
    words = [term.text.lower().replace("’", "'") for term in terms]
    for index, term in enumerate(terms):
        if term.has("denial") and term.has("verbal"):
            start = index - (words[index - 1 : index] == ["do"])
            opens_clause = start == 0 or terms[start - 1].has("contrast", "colon", "comma")
            is_order = opens_clause and (start < index or words[index] in ("never", "don't"))
            if is_order or not SMALL_WORDS["duties"].isdisjoint(words[max(0, index - 1) : index + 1]):
                return True
    return False


def bare_auxiliary(text: str) -> str:
    """The "does" of "Heat doesn't.", whose verb stands in the sentence before. Most sentences have none."""
    spelled_out = " ".join(words_of(text))
    for short, long in _CONTRACTIONS.items():
        spelled_out = spelled_out.replace(short, long)
    words = spelled_out.split()
    is_bare = (
        2 < len(words) <= _MOST_BARE_WORDS
        and words[-1] == "not"
        and words[-2] in SMALL_WORDS["auxiliaries"]
        and SMALL_WORDS["joining"].isdisjoint(words)
        and text.endswith((".", "!"))
    )
    return words[-2] if is_bare else ""


def topic_words(text: str) -> list[str]:
    dull = SMALL_WORDS["general"], WORDS["function"]
    words = (word.removesuffix("'s") for word in words_of(text))
    return [
        word for word in words if len(word) > 2 and "'" not in word and not any(word in own for own in dull)
    ]


def people_in(text: str) -> frozenset[str]:
    """The words that say that it holds only for some people."""
    return SMALL_WORDS["people"].intersection(words_of(text))


def topic_stem(word: str) -> str:
    return stem(fold(word))


def with_kin(drugs: frozenset[str]) -> frozenset[str]:
    """With the kinds that they belong to, and the members of those that are kinds. Two members aren't kin."""
    return drugs.union(*(_kin().get(drug, ()) for drug in drugs))


@cache
def kinds_of_drug() -> frozenset[str]:
    return frozenset(listed(names)[0] for names in _tables()["kinds"])


def related(topic: str) -> frozenset[str]:
    """The stems that speak of the same thing as this one."""
    return _related().get(topic, frozenset([topic]))


@cache
def _tables() -> dict[str, dict[str, str]]:
    return read_rules(__package__, "names")


@cache
def _listed_drugs() -> PhraseTable[frozenset[str]]:
    """A kind goes by its first name, and a mixture by what it holds."""
    named = {
        member: frozenset([member]) for members in _tables()["kinds"].values() for member in listed(members)
    }
    for names in _tables()["kinds"]:
        named |= dict.fromkeys(listed(names), frozenset(listed(names)[:1]))
    for names, members in _tables()["mixtures"].items():
        named |= dict.fromkeys(listed(names), frozenset(listed(members)))
    return PhraseTable(named.items())


@cache
def _kin() -> dict[str, set[str]]:
    kin = defaultdict(set)
    for names, members in _tables()["kinds"].items():
        for member in listed(members):
            kin[listed(names)[0]].add(member)
            kin[member].add(listed(names)[0])
    return dict(kin)


@cache
def _related() -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for line in _tables()["topics"]["lines"].splitlines():
        stems = frozenset(map(topic_stem, listed(line)))
        found |= {own: stems | found.get(own, stems) for own in stems}
    return found
