"""Names each word of a text by the lexicon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from summarizers.clinical.lexicon import Concept, entries, public_names
from summarizers.clinical.phrases import PhraseTable
from summarizers.clinical.tokens import Token, fold, read_tokens, singulars

_SIGN_TAGS = {
    ",": {"joint", "comma"},
    ";": {"contrast"},
    ".": {"contrast"},
    "!": {"contrast"},
    **{sign: {"colon"} for sign in ":-–—"},
}
_SITE_PREFIX = re.compile(
    r"peri|para|intra|extra|supra|infra|sub|retro|inter|pre|post|mid|bi|juxta|endo|trans"
)
_ADJECTIVE = re.compile(
    r"(?:al|ar|ic|ous|ary|ed|ive|ose|dense|tense|chy|zy|ky|tty|luent|inent|cent|gnant|ting(?<!blunting)|wide|thick|low|(?<!ga)(?<!ma)ly)$"
)
_NOUNS = frozenset(["scar", "tear", "bleed", "canal", "ear", "bed", "adrenal", "epiglottis", "aca", "ica"])
_SHORTEST_STEM = 3
_SHORT_SIDES = {"l": "left", "r": "right"}


@dataclass(frozen=True, slots=True)
class Term:
    """A word or phrase at `text[start:end]`. A word that the lexicon lacks has the tag "unknown"."""

    start: int
    end: int
    text: str
    concept: str
    tags: frozenset[str]

    def has(self, *tags: str) -> bool:
        """Whether it has any of them."""
        return not self.tags.isdisjoint(tags)

    @property
    def is_modifier(self) -> bool:
        """Whether it describes a noun that should follow."""
        if self.has("degree", "side", "limiting", "position", "recent", "past"):
            return True
        word = self.text.lower()
        return self.has("site", "finding") and word not in _NOUNS and bool(_ADJECTIVE.search(word))

    @property
    def is_finding_noun(self) -> bool:
        return self.has("finding") and not self.is_modifier


def read_terms(text: str, start: int = 0, end: int | None = None) -> list[Term]:
    tokens, terms, index = list(_joined(read_tokens(text, start, end), text)), [], 0
    while index < len(tokens):
        last, concept = _concept_at(tokens, index)
        low, high = tokens[index].start, tokens[last - 1].end
        name = concept.name or " ".join(token.form for token in tokens[index:last])
        terms.append(Term(low, high, text[low:high], name, concept.tags))
        index = last
    return terms


def word_has(word: str, *tags: str) -> bool:
    return not _word_concept(fold(word)).tags.isdisjoint(tags)


@cache
def concept_named(name: str) -> Concept:
    return Concept(name, read_terms(name)[0].tags)


@cache
def abbreviations() -> frozenset[str]:
    """Those that the lexicon writes in capitals."""
    return frozenset(phrase for phrase, _ in entries() if phrase.isupper())


@cache
def proper_names() -> frozenset[str]:
    """Words that have a capital wherever they stand."""
    return frozenset(word for phrase, _ in entries() for word in phrase.split() if word.istitle())


@cache
def _tables() -> tuple[PhraseTable[Concept], dict[str, Concept]]:
    """The phrases of two words or more, and the single words, each with its stars."""
    single = re.compile(r"[^ /]+")
    return (
        PhraseTable(entry for entry in entries() if not single.fullmatch(entry[0])),
        {fold(word): concept for word, concept in entries() if single.fullmatch(word)},
    )


def _joined(tokens: Sequence[Token], text: str) -> Iterator[Token]:
    """Makes one word of "non-dilated", and of one that was hyphenated at a line's end."""
    index = 0
    while index < len(tokens):
        token, after = tokens[index], tokens[min(index + 1, len(tokens) - 1)]
        is_pair = token.kind == after.kind == "word" and after.start - token.end == 1
        if is_pair and (text[token.end] == "-" or token.form == "non"):
            whole = fold(text[token.start : token.end] + text[after.start : after.end])
            mends = word_has(token.form, "unknown") and word_has(whole, "finding")
            if token.form == "non" or whole in _tables()[1] or mends:
                token, index = Token(token.start, after.end, "word", whole), index + 1
        yield token
        index += 1


def _concept_at(tokens: Sequence[Token], index: int) -> tuple[int, Concept]:
    token = tokens[index]
    if found := _tables()[0].match(tokens, index):
        return found
    following = _word_concept(tokens[index + 1].form).tags if index + 1 < len(tokens) else frozenset()
    tags = {token.kind, *_SIGN_TAGS.get(token.form, ())}
    if token.form in _SHORT_SIDES and following & {"site", "finding", "position"}:
        return index + 1, concept_named(_SHORT_SIDES[token.form])
    if token.form == "#" and "unknown" not in following and following:
        return index + 1, concept_named("fracture")
    if token.form == "may" and index + 1 < len(tokens) and tokens[index + 1].kind == "number":
        tags = {"method"}
    elif token.kind == "word" or token.form == "&":
        return index + 1, _word_concept(token.form)
    elif token.form in ("t1", "t2") and "skeleton" not in following:
        tags = {"method"}  # far more often an MRI sequence than a vertebra
    elif token.kind == "level":
        tags |= {"site", "skeleton", "spine", *(["neck_level"] if token.form[0] == "c" else [])}
    return index + 1, Concept("", frozenset(tags))


@lru_cache(maxsize=20_000)
def _word_concept(form: str) -> Concept:
    words, forms = _tables()[1], singulars(form[:40])
    prefixes = (f"{form[:size]}*" for size in range(min(len(form), 20), _SHORTEST_STEM - 1, -1))
    if known := next((words[key] for key in forms if key in words), None):
        return known
    if not public_names("drugs").isdisjoint(forms):
        return Concept("", frozenset({"drug"}))
    if known := next((words[key] for key in prefixes if key in words), None):
        return known
    if not public_names("diseases").isdisjoint(forms):
        return Concept("", frozenset({"finding"}))
    endings = (f"*{word[size:]}" for word in forms for size in range(_SHORTEST_STEM, len(word)))
    if known := next((words[key] for key in endings if key in words), None):
        return known
    return _compound_site(form[:40]) or Concept("", frozenset({"unknown"}))


def _compound_site(form: str) -> Concept | None:
    """ "Perihilar" is at the hilum, and "femorotibial" at the tibia."""
    prefix = _SITE_PREFIX.match(form)
    cuts = [prefix.end()] if prefix else []
    cuts += [vowel.end() for vowel in re.finditer("o", form) if vowel.end() > 3 and _ADJECTIVE.search(form)]
    known = (_tables()[1].get(word) for cut in cuts for word in singulars(form[cut:]))
    site = next((concept for concept in known if concept and "site" in concept.tags), None)
    return site and Concept(site.name, site.tags - {"unpaired"} | {"compound"})
