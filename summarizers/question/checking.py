"""Puts a reworded question to the comparison, with the words that this message lets it add."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import pairwise

from summarizers.clinical.concepts import word_has
from summarizers.grounding.audit import described
from summarizers.grounding.compare import compare_one
from summarizers.grounding.policies import policy
from summarizers.question.coverage import is_short_question
from summarizers.question.reading import Message
from summarizers.question.result import Correction
from summarizers.question.sorting import routes_of
from summarizers.question.source import evidence_of
from summarizers.question.spelling import as_typed, respelled
from summarizers.question.vocabulary import content_stems, type_words, types_in
from summarizers.text.rules import patterns, word_lists
from summarizers.text.words import one_line, stem, tokens, topic_stems

_RULES = patterns(__package__, "messages")
_WORDS = word_lists(__package__, "lay_words")


@dataclass(frozen=True)
class CheckedQuestion:
    text: str
    problems: tuple[str, ...]
    corrections: tuple[Correction, ...]


class QuestionCheck:
    """The evidence is what the writer read: anything else in a candidate is chance."""

    def __init__(self, message: Message) -> None:
        self.evidence, self.words = evidence_of(message.core), set(tokens(message.core_text))
        self.counts = Counter(topic_stems(message.core_text))
        self.types = _licensed_types(message)
        # An article is never compared, and the A of "hepatitis A" must be.
        self.free = _WORDS["frame"].union(*(_WORDS.get(route, ()) for route in routes_of(message))) - {"a"}

    def check(self, candidate: str) -> CheckedQuestion:
        text, corrections = respelled(one_line(candidate), self.words)
        typed, rules = as_typed(text, corrections), policy("question")
        free = frozenset(map(stem, self.free | type_words(typed, self.types))) | rules.free
        differences = compare_one(_without_asker(typed), self.evidence, replace(rules, free=free)).differences
        problems = list(map(described, differences))
        if not content_stems(text) or not text.endswith("?") or _stutters(text, self.counts):
            problems.append("It is no whole question.")
        return CheckedQuestion(text, tuple(dict.fromkeys(problems)), corrections)


def _without_asker(question: str) -> str:
    """In "Can I get my son's form?" the "I" only asks. In "What do I do about my rash?" it has the rash."""
    owned = [word for before, word in pairwise(tokens(question)) if before == "my"]
    if any(not word_has(word, "person") for word in owned[:1]):
        return question
    return _RULES["asker"].sub("", question)


def _stutters(question: str, typed: Counter[str]) -> bool:
    """Whether it has a word twice running, or more often than the message has."""
    words = [word for word in topic_stems(question) if len(word) > 1]
    is_echo = any(a == b for a, b in pairwise(words))
    return is_echo or any(count > max(1, typed[word]) for word, count in Counter(words).items())


def _licensed_types(message: Message) -> set[str]:
    """An exact question fixes the type. "Please help" leaves it to the rest of the message."""
    asking = [line for line in message.core if line.asks or line.is_subject]
    asked = types_in(" . ".join(line.text for line in asking)) or {"information"}
    is_exact = any(line.topics for line in message.asks)
    if not is_exact or message.dangers or any(_RULES["wants_help"].search(line.text) for line in asking):
        asked.add("treatment")
    if not all(map(is_short_question, message.asks)):
        asked.add("information")
    return asked if is_exact else asked | types_in(message.core_text)
