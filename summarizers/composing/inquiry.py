"""A question put to a text: which sentences answer it, and whether any does."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from summarizers.composing import purposes
from summarizers.composing.cautions import Cautions
from summarizers.composing.inputs import answer_input
from summarizers.composing.study import tells_aim, tells_belief
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import SMALL_WORDS, Names, read_names, with_kin, words_of
from summarizers.models import encoders
from summarizers.models.roles import CLASSIFIER, EMBEDDER, WEIGHTS, Role
from summarizers.models.usage import kept, note_roles
from summarizers.selection import ranked

ANSWERER = Role("answer model", "MEDBRIEF_LEAFLET_ANSWERS", str(WEIGHTS / "leaflet-answers"), CLASSIFIER)
JUDGE = Role("entailment model", "MEDBRIEF_ENTAILMENT", "cross-encoder/nli-MiniLM2-L6-H768", CLASSIFIER)
_CONTRADICTION = 0
# Of a longer text with no headings, the answer model reads only the likeliest sentences.
_READ_WHOLE_WORDS = 300
_LIKELIEST = 8
_NAMING = 2
_LIKELIEST_RESULTS = 3
# A result under this directness is about something else.
_BEARS = 0.35
# Background with this relevance gives an answer of its own.
_RESTATES = 0.99
_NOT_UNRELATED = 0.02
_FINDING_WORDS = 40


@dataclass
class Inquiry:
    """`relevance` is what a model that reads no headings gave each sentence. No setting matters here."""

    question: str
    cautions: Cautions
    relevance: np.ndarray
    _vectors: dict[int, np.ndarray] = field(default_factory=dict)
    _contradictions: dict[tuple[str, str], float] = field(default_factory=dict)

    @property
    def text(self) -> ReadText:
        return self.cautions.text

    @cached_property
    def asked(self) -> Names:
        return read_names(self.question)

    @cached_property
    def asks_yes_or_no(self) -> bool:
        clauses = self.question.replace("?", ":").replace(".", ":").replace(",", ":").split(":")
        return any(not SMALL_WORDS["auxiliaries"].isdisjoint(words_of(clause)[:1]) for clause in clauses)

    @cached_property
    def asks_of_study(self) -> bool:
        """Whether it asks what a study found, and not who took part or what went wrong."""
        words = words_of(self.question)
        asks_for_finding = (
            self.asks_yes_or_no or SMALL_WORDS["asking"].isdisjoint(words[:1]) or "effect" in words
        )
        return self.is_study and asks_for_finding

    @cached_property
    def asks_amount(self) -> bool:
        return not SMALL_WORDS["amounts"].isdisjoint(words_of(self.question))

    @cached_property
    def asks_how(self) -> bool:
        """Whether it asks what to do."""
        words = set(words_of(self.question))
        is_open = not words.isdisjoint(("how", "what")) and not self.asks_yes_or_no
        return (
            is_open and not SMALL_WORDS["acting"].isdisjoint(words) and SMALL_WORDS["wary"].isdisjoint(words)
        )

    @cached_property
    def is_study(self) -> bool:
        """Whether the whole text is one study's abstract."""
        return not self.text.has_several_documents and bool(self.results or self.conclusions)

    @kept
    def directness(self) -> np.ndarray:
        """The chance that each sentence, read under its heading, answers. 0 for one that wasn't read."""
        text, read = self.text, self._candidates()
        inputs = [
            answer_input(text.text_at(self._heading(i)), text.text_at(text.places[i].lead_in), text.texts[i])
            for i in read
        ]
        found = np.zeros(len(text.texts))
        found[read] = encoders.relevance(self._in_the_texts_words(), inputs, text.progress, role=ANSWERER)
        for index in read:
            # A myth says what its correction is about.
            if text.is_myth(index) and (correction := text.correction_of(index)) is not None:
                found[correction] = max(
                    found[correction], found[index], self.relevance[index] * (found[index] > _NOT_UNRELATED)
                )
        return found

    @cached_property
    def is_results_only(self) -> bool:
        """Whether it is a question on the findings of an abstract that draws no conclusion."""
        return self.asks_of_study and not self.conclusions

    @cached_property
    def conclusions(self) -> list[int]:
        return [index for index, part in self.cautions.study_parts.items() if part == purposes.CONCLUSION]

    @cached_property
    def has_sections(self) -> bool:
        return not self.text.has_several_documents and sum(place.is_heading for place in self.text.places) > 2

    @cached_property
    def is_divided(self) -> bool:
        """Whether it is one text whose sections or paragraphs each have their own topic."""
        areas = set(map(self.cautions.area, self.text.claims))
        return self.has_sections or (
            not self.text.has_several_documents and not self.is_study and len(areas) > 2
        )

    @cached_property
    def was_read_whole(self) -> bool:
        return self.has_sections or self.text.words(self.text.claims) <= _READ_WHOLE_WORDS

    def is_superseded(self, index: int) -> bool:
        """Whether it is what was believed before a study."""
        text = self.text
        if self.cautions.study_parts.get(index) != purposes.BACKGROUND:
            return False
        is_study = self.is_study or bool(text.places[index].part)
        main = self.main_result
        is_denied = main is not None and text.names[main].is_denied and not text.names[index].is_denied
        is_replaced = (
            bool(self.conclusions)
            or tells_belief(text, index)
            or (is_denied and self.relevance[index] >= _RESTATES)
        )
        return is_study and is_replaced and not tells_aim(text, index)

    @cached_property
    def results(self) -> list[int]:
        return [index for index, part in self.cautions.study_parts.items() if part == purposes.RESULT]

    @cached_property
    def main_result(self) -> int | None:
        """The result that answers best, unless none bears on the question."""
        return max(self.findings, key=self.directness.__getitem__, default=None)

    @cached_property
    def findings(self) -> list[int]:
        """The results that bear on the question, and are short enough to stand as an answer."""
        text, parts = self.text, self.cautions.study_parts
        # Any result is better than what was believed before it.
        has_belief = any(part == purposes.BACKGROUND and tells_belief(text, i) for i, part in parts.items())
        return [
            index
            for index in self.results
            if (
                self.directness[index] >= _BEARS
                or (has_belief and self.directness[index] == self.directness[self.results].max())
            )
            and text.words(text.unit(text.root(index))) <= _FINDING_WORDS
        ]

    def may_answer(self, index: int) -> bool:
        text = self.text
        return not (
            text.is_myth(index)
            or self.is_superseded(index)
            or (text.is_chatter(index) and self.directness[index] < 0.5)
        )

    def likeness(self, first: int, second: int) -> float:
        """The cosine of two sentences' embeddings."""
        if new := [index for index in (first, second) if index not in self._vectors]:
            # A short text is embedded at once, so that another length then runs no model.
            new = list(range(len(self.text.texts))) if self.was_read_whole else new
            made = encoders.embed([self.text.opening(index) for index in new], self.text.progress)
            self._vectors |= dict(zip(new, made, strict=True))
        note_roles(EMBEDDER)
        return float(self._vectors[first] @ self._vectors[second])

    def contradiction(self, premise: str, claim: str) -> float:
        """The chance that `claim` is false if `premise` is true."""
        if (premise, claim) not in self._contradictions:
            chances = encoders.pair_probabilities(JUDGE, [premise], [claim], self.text.progress)
            self._contradictions[premise, claim] = float(chances[0, _CONTRADICTION])
        note_roles(JUDGE)
        return self._contradictions[premise, claim]

    def _heading(self, index: int) -> int | None:
        place = self.text.places[index]
        return (
            None
            if place.heading is not None and self.text.places[place.heading].part == "myth"
            else place.heading
        )

    def _candidates(self) -> list[int]:
        text = self.text
        if self.is_results_only:
            return sorted(self.results, key=lambda index: -self.relevance[index])[:_LIKELIEST_RESULTS]
        if self.was_read_whole:
            return text.claims
        claims, asked = set(text.claims), self.asked.topics | self.asked.drugs
        likeliest = [index for index in ranked(self.relevance) if index in claims]
        naming = sorted(
            likeliest[_LIKELIEST:], key=lambda i: -len(asked & (text.names[i].topics | text.names[i].drugs))
        )
        return sorted([*likeliest[:_LIKELIEST], *naming[:_NAMING]])

    def _in_the_texts_words(self) -> str:
        """The question, with each drug that the text calls by another name called so."""
        text, parts = self.text, []
        written = {word for own in text.texts for word in words_of(own)}
        others: dict[str, str] = {}
        if self.asked.drugs:
            for own, names in zip(text.texts, text.names, strict=True):
                if not names.drugs.isdisjoint(with_kin(self.asked.drugs)):
                    for word in words_of(own):
                        others |= {drug: word for drug in read_names(word).drugs if drug not in others}
        for part in self.question.split(" "):
            word = "".join(words_of(part)[:1])
            drugs = read_names(word).drugs if others and word not in written else frozenset()
            name = next(
                (others[drug] for drug in [*sorted(drugs), *sorted(with_kin(drugs))] if drug in others), None
            )
            parts.append(part.lower().replace(word, name, 1) if name else part)
        return " ".join(parts)
