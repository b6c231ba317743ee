"""Looks words up in the report rules."""

import re

from summarizers.text.rules import blank, patterns, word_lists

RULES = patterns("findings")
CRITICAL = patterns("critical")

_LISTS = word_lists("anatomy")
_SITES = _LISTS["chest"] | _LISTS["elsewhere"] | _LISTS["sites"]
_USUAL_PLACES = {re.compile(name, re.IGNORECASE): places for name, places in word_lists("places").items()}
_WORD = re.compile(r"[^\W\d_]+")
_LEVEL = re.compile(r"\b[CTLS]\d{1,2}(?:[-/][CTLS]?\d{1,2})?\b")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def is_in(word: str, vocabulary: frozenset[str]) -> bool:
    return not vocabulary.isdisjoint((word, word.removesuffix("s"), word.removesuffix("es")))


def is_site(word: str, among: frozenset[str] = _SITES) -> bool:
    return any(is_in(word.removeprefix(prefix), among) for prefix in ("", *_LISTS["prefixes"]))


def sites(text: str) -> list[str]:
    """Parts of the body and spinal levels, with the words that place them."""
    placing = ("upper", "middle", "lower")
    return [*_LEVEL.findall(text), *(word for word in words(text) if is_site(word) or word in placing)]


def is_out_of_place(incidental: str, text: str) -> bool:
    """Whether `text` puts a finding that is usually incidental somewhere else."""
    return any(
        not is_site(site, places)
        for name, places in _USUAL_PLACES.items()
        if name.search(incidental)
        for site in sites(text)
    )


def describes_a_site(text: str) -> bool:
    """A small cyst is harmless, and a small kidney is not."""
    return bool(sites(text)) and not _LISTS["describing"].isdisjoint(words(text))


def unexplained(text: str, *, mild: bool = False) -> list[str]:
    """The words that are neither anatomy nor neutral.

    With `mild`, words that play a finding down pass too.
    """
    return [
        word
        for word in words(text)
        if not (is_in(word, _LISTS["neutral"]) or is_site(word) or (mild and is_in(word, _LISTS["mild"])))
    ]


def sign_of_disease(text: str) -> str:
    """The first known one, or ""."""
    match = RULES["abnormal"].search(blank(RULES["harmless"], text))
    return match[0] if match else critical_name(text)[1]


def critical_name(text: str) -> tuple[str, str]:
    """The first critical finding that the text names, and its words. Both are "" if there is none."""
    return next(
        ((name, match[0]) for name, rule in CRITICAL.items() if (match := rule.search(text))), ("", "")
    )


def is_chest_exam(title: str, findings: str) -> bool:
    """An abdominal CT mentions the lung bases, so the chest must be in the title or outweigh the rest."""

    def count(text: str, region: str) -> int:
        return sum(is_in(word, _LISTS[region]) for word in words(text))

    if not count(title, "chest") and re.search(r"(?i)abdom|spine|neck|shoulder|head|breast", title):
        return False
    return not count(title, "elsewhere") and count(findings, "chest") > 3 * count(findings, "elsewhere")
