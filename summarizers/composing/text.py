"""A text as units of meaning: what each sentence is for, and what it can't stand without."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from summarizers.composing import purposes
from summarizers.composing.inputs import purpose_input, unmarked
from summarizers.composing.outline import Place, is_polar, label_of, read_outline
from summarizers.composing.vocabulary import (
    SMALL_WORDS,
    Names,
    bare_auxiliary,
    kinds_of_drug,
    read_names,
    words_of,
)
from summarizers.models.usage import kept
from summarizers.results import Progress, no_progress
from summarizers.selection import REFERS_BACK, wordings_of
from summarizers.text.sentences import SourceSentence
from summarizers.text.words import Wording, count_words

# Losing a caution is worse than keeping a plain sentence, and the reverse holds for chatter.
_LIKELY_CAUTION = 0.35
_SURE = 0.7
_MOST_ROWS = 12
_STEP = re.compile(r"\d{1,2}[.)] ")
_REPLY_WORDS = 3
_VERDICT_WORDS = 6
_MOST_STEPS_BACK = 3


@dataclass
class ReadText:
    """The sentences of a case's documents. Nothing here depends on the question."""

    sentences: Sequence[SourceSentence]
    progress: Progress = no_progress

    @cached_property
    def texts(self) -> list[str]:
        return [sentence.text for sentence in self.sentences]

    @cached_property
    def places(self) -> list[Place]:
        return read_outline(self.sentences)

    @cached_property
    def names(self) -> list[Names]:
        return [read_names(text) for text in self.texts]

    @cached_property
    def wordings(self) -> list[Wording]:
        return wordings_of(self.sentences)

    @cached_property
    def items(self) -> dict[int, list[int]]:
        """Each lead-in's own items."""
        found = defaultdict(list)
        for index, place in enumerate(self.places):
            if place.lead_in is not None:
                found[place.lead_in].append(index)
        return dict(found)

    @cached_property
    def claims(self) -> list[int]:
        """The sentences that say something by themselves: all but headings and lead-ins."""
        own = [index for index in range(len(self.texts)) if not self.only_introduces(index)]
        return own or list(range(len(self.texts)))

    @kept
    def _purposes(self) -> np.ndarray:
        inputs = [purpose_input(self.text_at(self._read_with(i)), text) for i, text in enumerate(self.texts)]
        return purposes.read_purposes(inputs, self.progress)

    def _read_with(self, index: int) -> int | None:
        """An item's lead-in, or the sentence that has its verb. Alone, "Heat doesn't." may mean anything."""
        auxiliary, lead_in = self._bare_auxiliary(index), self.places[index].lead_in
        borrows_verb = auxiliary and auxiliary not in SMALL_WORDS["permitting"] and lead_in is None
        return self.before(index) if borrows_verb else lead_in

    def _bare_auxiliary(self, index: int) -> str:
        """A "No, it doesn't." answers the question, and no sentence."""
        auxiliary = bare_auxiliary(self.texts[index])
        return "" if auxiliary and self.is_reply(index) else auxiliary

    @property
    def has_several_documents(self) -> bool:
        return self.sentences[0].document != self.sentences[-1].document

    def text_at(self, index: int | None) -> str:
        return "" if index is None else self.texts[index]

    def words(self, indexes: Iterable[int]) -> int:
        return sum(count_words(self.texts[index]) for index in indexes)

    def chance(self, index: int, labels: str) -> float:
        """That the sentence has any of these purposes."""
        return min(1.0, float(sum(self._purposes[index, purposes.LABELS.index(label)] for label in labels)))

    def only_introduces(self, index: int) -> bool:
        is_whole = self.texts[index].endswith((".", "!"))
        return self.places[index].is_heading or (index in self.items and not is_whole)

    def forbids(self, index: int | None) -> bool:
        """Whether a heading or a lead-in turns what is under it into what not to do."""
        return not SMALL_WORDS["forbidding"].isdisjoint(words_of(self.text_at(index)))

    def is_caution(self, index: int) -> bool:
        lead_in = self.places[index].lead_in
        if lead_in is not None and is_polar(self.texts[lead_in]) and self.forbids(lead_in):
            return True
        if self._narrows_study(index):
            return True
        # The reader knows a "never" that the model missed. The model knows that "Don't worry" is harmless.
        is_ban = self.names[index].is_ban and self.chance(index, purposes.FACT + purposes.CHATTER) < 1 / 2
        return (
            is_ban
            or self.chance(index, purposes.CAUTION)
            >= max(_LIKELY_CAUTION, self.chance(index, purposes.CHATTER))
        ) and not self.is_myth(index)

    def _narrows_study(self, index: int) -> bool:
        """ "These trials enrolled only adults" reads like a method, and limits the finding before it."""
        is_method = self.chance(index, purposes.STUDY + purposes.FACT) > 1 / 2 and self.refers_back(index)
        return is_method and not any(
            SMALL_WORDS[own].isdisjoint(words_of(self.texts[index])) for own in ("narrowing", "studies")
        )

    def is_chatter(self, index: int) -> bool:
        return (
            self.chance(index, purposes.CHATTER) >= _SURE
            and not self.is_caution(index)
            and not self.is_reply(index)
        )

    def is_myth(self, index: int) -> bool:
        if self.places[index].part == "myth":
            return True
        verdict = words_of(self.text_at(self.after(index)))
        is_denied = not SMALL_WORDS["verdicts"].isdisjoint(verdict) or verdict[-2:] == ["not", "true"]
        is_labelled = self.places[index].part or bool(label_of(self.text_at(self.after(index))))
        if (
            is_denied
            and len(verdict) <= _VERDICT_WORDS
            and not is_labelled
            and not self.places[index + 1].is_heading
        ):
            return True
        return not self.places[index].part and self.chance(index, purposes.BELIEF) >= _SURE

    def correction_of(self, myth: int) -> int | None:
        """The first sentence after a myth that isn't one."""
        index: int | None = myth
        for _ in range(_MOST_STEPS_BACK + 1):
            if index is not None and (index := self.after(index)) is not None:
                if self.places[index].is_heading and self.places[index].part != "correction":
                    return None
                if not (self.is_myth(index) or self.only_introduces(index)):
                    return index
        return None

    def after(self, index: int) -> int | None:
        is_last = (
            index + 1 == len(self.texts)
            or self.sentences[index + 1].document != self.sentences[index].document
        )
        return None if is_last else index + 1

    def before(self, index: int) -> int | None:
        return index - 1 if index and self.after(index - 1) is not None else None

    def opening(self, index: int) -> str:
        """The sentence without its bullet, and without a label such as "Fact:" or "A:"."""
        text, label = unmarked(self.texts[index]), label_of(self.texts[index])
        is_dropped = label and (self.places[index].part or len(label) == 1 or label.lower() == "answer")
        return text[len(label) :].lstrip(" :-–—") if is_dropped else text

    def is_reply(self, index: int) -> bool:
        """Whether it opens with a yes or a no that stands apart."""
        first, *rest = self.opening(index).lower().split() or [""]
        return first.rstrip(".,!:;") in SMALL_WORDS["replies"] and (
            not rest or not first[-1].isalpha() or rest[0].rstrip(".,!") in SMALL_WORDS["after_reply"]
        )

    def refers_back(self, index: int) -> bool:
        opening = self.opening(index)
        first, second, *_ = [*words_of(opening), "", ""]
        is_pair = first == "the" and second in SMALL_WORDS["pairs"]
        points_back = bool(REFERS_BACK.match(opening)) or first in SMALL_WORDS["pointers"] or is_pair
        return points_back or bool(self._bare_auxiliary(index))

    def root(self, index: int) -> int:
        """The outermost lead-in of an item, or else the sentence itself."""
        while (lead_in := self.places[index].lead_in) is not None:
            index = lead_in
        return index

    def listed(self, index: int) -> list[int]:
        """The sentence and all the items under it."""
        found = [index]
        for member in found:
            found += self.items.get(member, ())
        return sorted(found)

    def rows_beside(self, index: int) -> list[int]:
        """Numbered steps come together. So do rows like "4 to 6 years: 5 ml": the model can't pick an age."""
        rows = [index]
        for step in (self.before, self.after):
            at: int | None = index
            while at is not None and self._is_row(at) and abs(at - index) <= _MOST_ROWS:
                rows.append(at)
                at = step(at)
        return rows

    def _is_row(self, index: int) -> bool:
        place = self.places[index]
        if place.lead_in is None and not place.is_heading and _STEP.match(self.texts[index]):
            return True
        return (
            bool(self.sentences[index].opens)
            and not self.places[index].part
            and not self.places[index].is_heading
            and any(map(str.isdigit, label_of(self.texts[index])))
        )

    def unit(self, index: int) -> list[int]:
        """A sentence with its items, and with the sentences that give it its sense."""
        found, at = set(self.listed(index)), index
        if self.is_reply(index) and count_words(self.opening(index)) <= _REPLY_WORDS:
            found.update(i for i in [self.after(index)] if i is not None and not self.only_introduces(i))
        steps = 0
        while True:
            place = self.places[at]
            if place.label is not None and self._gives_sense(
                label_of(self.texts[place.label]), place.label, at
            ):
                found.add(place.label)
            if place.lead_in is not None:
                at = place.lead_in
            elif steps < _MOST_STEPS_BACK and (earlier := self._antecedent(at)) is not None:
                at, steps = earlier, steps + 1
                found.update(self.listed(self.root(at)))
            else:
                break
            found.add(at)
        if place.heading is not None and self._gives_sense(self.texts[place.heading], place.heading, at):
            found.add(place.heading)
        return sorted(found)

    def _antecedent(self, index: int) -> int | None:
        """What its "This" or its "No" is about."""
        earlier = self.before(index)
        is_correction = self.places[index].part == "correction"
        if earlier is not None and is_correction and self.places[earlier].is_heading:
            earlier = self.before(earlier)
        if earlier is None or self.places[earlier].is_heading:
            return None
        if self.is_reply(index):
            return earlier if self.is_myth(earlier) or self.texts[earlier].endswith("?") else None
        if not self.refers_back(index):
            return None
        return self.before(earlier) if self.is_chatter(earlier) else earlier

    def _gives_sense(self, heading: str, at: int, index: int) -> bool:
        """Whether a heading or a label says for whom, when or in what sense the sentence under it holds."""
        if self.places[at].part:
            return self.places[at].part == "myth" == self.places[index].part
        if heading.endswith("?"):
            return self.is_reply(index) or (at == index - 1 and self.refers_back(index))
        said, words = set(words_of(self.texts[index])), set(words_of(heading))
        if self.forbids(at) or (self.is_caution(at) and self.chance(at, purposes.HELP) > _SURE):
            return not self.is_caution(index)
        if self.names[at].drugs - self.names[index].drugs - self.subjects - kinds_of_drug():
            return True
        is_conditional = bool((words - said) & SMALL_WORDS["conditions"]) or any(
            map(str.isdigit, unmarked(heading))
        )
        is_title = self.before(at) is None and self.places[at].is_heading
        if is_title and self.names[at].drugs:
            return False
        # "Before surgery" sets a time. "Before you take it" only leads to warnings that hold throughout.
        is_timed = not (is_title or words.isdisjoint(("before", "after")) or words & SMALL_WORDS["taking"])
        return (is_conditional or is_timed) and words_of(self.opening(index))[:1] != ["if"]

    @cached_property
    def subjects(self) -> frozenset[str]:
        """The drug that a leaflet is about. It is named first, and no heading names another."""
        headings = [index for index, place in enumerate(self.places) if place.is_heading]
        if len({place.block for place in self.places}) < 3 or self.has_several_documents:
            return frozenset()
        first = next((names.drugs for names in self.names[:3] if names.drugs), frozenset())
        has_rival = any(
            self.names[i].drugs - first - kinds_of_drug() and count_words(self.texts[i]) < 3 for i in headings
        )
        return frozenset() if has_rival else first
