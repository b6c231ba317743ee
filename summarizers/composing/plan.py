"""Chooses what a summary says: the direct answer, what must come with it, and then what else fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from summarizers.clinical.quantities import read_quantities
from summarizers.composing import purposes
from summarizers.composing.cautions import KINDS
from summarizers.composing.conflicts import Sides
from summarizers.composing.inquiry import Inquiry
from summarizers.composing.repeats import original_of
from summarizers.composing.study import tells_aim
from summarizers.composing.text import ReadText
from summarizers.selection import Length, Selection, link_to, ranked, sure_score

# With no length given, a summary of a short text takes at most this share, unless its cautions need more.
MOST_SHARE = 0.6
# Shares of the best directness. A sentence answers too at the first, or at the second if it is in a short
# section with the short answer, or at the third if it is in another. Under the last it is off the point.
_ANSWERS, _BESIDE, _ELSEWHERE, _OFF_POINT = 0.5, 0.12, 0.85, 0.1
# Asked for an amount, the more exact of two answers is the better.
_PER_FIGURE, _MOST_FIGURES = 1.03, 3
_SURE_OF_METHOD = 0.7
_CLEAR_CAUTION = 0.85
_SHORT_LIST_WORDS = 45
_SHORT_SECTION_WORDS = 60
_LONG_SENTENCE_WORDS = 60
# How much the method's score counts in choosing the short answer. Its models learned from long texts.
_SAY_IF_SHORT, _SAY_IF_LONG, _SCORE_FLOOR = 0.25, 3, 0.4
# Asked what to do, a remedy answers best, then other advice, then a fact or a thing not to do.
_CARE_WEIGHT, _OTHER_WEIGHT = 0.85, 0.6


@dataclass
class Plan:
    """`scores` are a method's. A length that `is_given` by the user is filled, and a method's own is not."""

    inquiry: Inquiry
    scores: np.ndarray
    length: Length
    is_given: bool
    conflicts: Sequence[Sides] = ()
    short_answer: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        length, text = self.length, self.text
        if not self.is_given and self.inquiry.was_read_whole:
            share = int(MOST_SHARE * text.words(range(len(text.texts))))
            length = replace(length, limit=max(1, min(length.limit, share)))
        self.selection = Selection(text.sentences, length)
        self._take_short_answer()
        self._fill()
        self.short_answer = list(dict.fromkeys(self._completed(self.short_answer)))

    @property
    def text(self) -> ReadText:
        return self.inquiry.text

    @property
    def order(self) -> list[int]:
        """The short answer, the rest of its section, and then the others as the source has them."""
        area = self.inquiry.cautions.area
        first = [area(index) for index in self.short_answer[-1:]]
        rest = sorted(self.selection.taken.difference(self.short_answer))
        return [*self.short_answer, *sorted(rest, key=lambda index: area(index) not in first)]

    @property
    def has_cut_list(self) -> bool:
        taken = self.selection.taken
        return any(
            not taken.issuperset(items) for lead_in, items in self.text.items.items() if lead_in in taken
        )

    def _completed(self, short_answer: list[int]) -> Iterator[int]:
        """The short answer may be read alone, so it takes in its limits and what goes on from it."""
        text, cautions, taken = self.text, self.inquiry.cautions, self.selection.taken
        if len(text.texts) == len(taken) == 2 and not self.conflicts:
            short_answer = sorted(taken)
        limits = [
            member
            for index in short_answer
            for caution in cautions.of(index)
            if cautions.kinds[caution] == purposes.LIMIT and taken.issuperset(text.unit(caution))
            for member in text.unit(caution)
        ]
        for index in [*short_answer, *limits]:
            yield index
            later = text.after(index)
            while later is not None and later in taken and later not in short_answer and self._goes_on(later):
                yield later
                later = text.after(later)

    def _goes_on(self, index: int) -> bool:
        text, kinds = self.text, self.inquiry.cautions.kinds
        is_beside = (
            text.sentences[index].opens != "paragraph"
            and text.places[index].lead_in is None
            and not (text.only_introduces(index) or index in text.items)
        )
        return is_beside and (text.refers_back(index) or kinds.get(index, purposes.HELP) != purposes.HELP)

    def _take_short_answer(self) -> None:
        """With every side of a disagreement, whatever the length."""
        sides = [
            (side, f"disagrees with sentence {other + 1}")
            for pair in self.conflicts
            for side, other in (pair, pair[::-1])
        ]
        firsts = sides[:2] or list(self._most_direct())
        self.short_answer = list(dict.fromkeys(i for index, _ in firsts for i in self._unit(index)))
        # All are in before any brings its cautions, so that each keeps its own reason.
        for index, why in [*firsts, *sides]:
            self.selection.take({index: why})
        for index, why in [*firsts, *sides]:
            self.selection.take(self._group(index, why))
        for index in self._answering_cautions():
            if (
                original_of(self.inquiry, index, self.selection.chosen) is None
                and self._warning_against(index) is None
            ):
                chance = self.inquiry.directness[index]
                self.selection.take(self._group(index, f"a warning that answers too ({chance:.2f})"))

    def _answering_cautions(self) -> list[int]:
        """Other answers' warnings on the very point. One may be the other side of an unseen disagreement."""
        inquiry, text = self.inquiry, self.text
        if not (text.has_several_documents and inquiry.was_read_whole) or text.is_caution(
            self.short_answer[0]
        ):
            return []
        least = _ANSWERS * inquiry.directness.max()
        warnings = [i for i in inquiry.cautions.kinds if inquiry.cautions.chance(i) >= _CLEAR_CAUTION]
        return [i for i in warnings if inquiry.directness[i] >= least and not inquiry.asks_how]

    def _most_direct(self) -> Iterator[tuple[int, str]]:
        """Nothing, for an abstract with no finding that bears on the question."""
        inquiry = self.inquiry
        if not inquiry.asks_of_study:
            claims = [index for index in self.text.claims if inquiry.may_answer(index)] or self.text.claims
            say = _SAY_IF_SHORT if inquiry.was_read_whole else _SAY_IF_LONG
            weights = (self.scores.clip(0) / max(self.scores.max(), 1e-12) + _SCORE_FLOOR) ** say
            best = max(claims, key=lambda index: round(self._aptness(index) * weights[index], 9))
            yield best, f"answers most directly ({inquiry.directness[best]:.2f})"
        elif inquiry.conclusions:
            is_labelled = self.text.places[inquiry.conclusions[0]].part
            best = inquiry.conclusions[0] if is_labelled else max(inquiry.conclusions, key=self._aptness)
            yield best, "the study's conclusion"
        elif inquiry.findings:
            best = max(inquiry.findings, key=self._worth_as_result)
            yield best, f"the study's main result ({inquiry.directness[best]:.2f})"

    def _worth_as_result(self, index: int) -> float:
        """A result that the method is sure of comes first. Of the others, a short one is easier to read."""
        score, terseness = self.scores[index], self.inquiry.directness[index] / self.text.words([index])
        return (score >= 1 / 2) + score**2 * terseness**_SAY_IF_SHORT

    def _aptness(self, index: int) -> float:
        inquiry, weight = self.inquiry, min(1, _LONG_SENTENCE_WORDS / self.text.words([index]))
        if inquiry.asks_how:
            is_remedy = inquiry.cautions.is_remedy(index)
            weight *= (1 if is_remedy else _CARE_WEIGHT) if self._tells_what_to_do(index) else _OTHER_WEIGHT
        if inquiry.asks_amount:
            weight *= _PER_FIGURE ** min(len(read_quantities(self.text.texts[index])), _MOST_FIGURES)
        return weight * float(inquiry.directness[index])

    def _tells_what_to_do(self, index: int) -> bool:
        return self.inquiry.cautions.is_advice(index) and not self.text.is_caution(index)

    def _fill(self) -> None:
        selection, scores, claims = self.selection, self.scores, set(self.text.claims)
        sure, answering = sure_score(self.text.sentences, scores, self.length), self._answering()
        ranks = {index: rank for rank, index in enumerate((i for i in ranked(scores) if i in claims), 1)}
        for index in answering | ranks:
            if index not in selection.taken:
                why = answering.get(index) or f"rank {ranks[index]}"
                self._consider(index, why, is_answer=index in answering, is_sure=scores[index] >= sure)
        if not selection.taken:
            selection.take(self._group(next(iter(ranks)), "rank 1"))
        for index in range(len(scores)):
            if index not in selection.reasons:
                selection.leave(index, "a heading or lead-in that no chosen sentence needs")

    def _consider(self, index: int, why: str, *, is_answer: bool, is_sure: bool) -> None:
        selection, is_sure = self.selection, is_sure or is_answer
        is_needed = is_answer and not self.is_given and self._is_needed(index)
        if objection := self._objection(index, is_answer=is_answer):
            selection.leave(index, objection)
        elif selection.refuses(is_sure=is_sure) and not is_needed:
            selection.offer(index, {index: why}, is_sure=is_sure)
        elif (original := original_of(self.inquiry, index, selection.chosen)) is not None:
            selection.leave(index, f"repeats sentence {original + 1}")
        elif is_needed:
            selection.take(self._group(index, why))
        else:
            selection.offer(index, self._group(index, why), is_sure=is_sure)

    def _is_needed(self, index: int) -> bool:
        """A method's own length gives way to a caution beside an answer, and to the only thing to do."""
        if self.inquiry.cautions.is_loose(index):
            is_beside = self.text.places[index].block in {
                self.text.places[i].block for i in self.short_answer
            }
            return is_beside or (
                self.inquiry.cautions.chance(index) >= _CLEAR_CAUTION and self.text.has_several_documents
            )
        undisputed = self.selection.taken.difference(*self.conflicts)
        is_first = self._tells_what_to_do(index) and not any(map(self._tells_what_to_do, undisputed))
        is_wanted = self.inquiry.asks_how or bool(self.conflicts and self.inquiry.asks_yes_or_no)
        return (is_first and is_wanted) or self._is_crowded_out(index)

    def _is_crowded_out(self, index: int) -> bool:
        """Whether it is one answer's point, and cautions took its room or would stand in its place."""
        text, length, taken = self.text, self.selection.length, self.selection.taken
        points = {i for i in taken if i in self.short_answer or not text.is_caution(i)}
        if text.sentences[index].document in {text.sentences[i].document for i in points}:
            return False
        cost = sum(length.cost(text.texts[i]) for i in points.union(self._unit(index)))
        return (points != taken and cost <= length.limit) or any(
            self.inquiry.cautions.is_loose(caution) and self._is_needed(caution)
            for caution in self.inquiry.cautions.of(index)
        )

    def _answering(self) -> dict[int, str]:
        """The other sentences that answer, best first, and then the cautions that stand beside them."""
        inquiry, text = self.inquiry, self.text
        if inquiry.is_results_only or not inquiry.was_read_whole:
            return {}
        directness, places, area = inquiry.directness, text.places, inquiry.cautions.area
        if inquiry.asks_of_study:
            main = inquiry.main_result
            return {} if main is None else {main: f"the study's main result ({directness[main]:.2f})"}
        section = {i for i in text.claims if area(i) == area(self.short_answer[0])}
        near = far = _ANSWERS
        if inquiry.is_divided:
            near, far = _BESIDE if text.words(section) <= _SHORT_SECTION_WORDS else _ANSWERS, _ELSEWHERE
        found = {
            index: f"answers too ({directness[index]:.2f})"
            for index in sorted(text.claims, key=lambda index: -self._aptness(index))
            if directness[index] >= (near if index in section else far) * directness.max()
        }
        if (
            inquiry.asks_yes_or_no
            and text.is_caution(first := self.short_answer[0])
            and not inquiry.is_divided
        ):
            instead = [
                i for i in section if places[i].block == places[first].block and self._tells_what_to_do(i)
            ]
            for index in sorted(instead, key=lambda index: -directness[index])[:1]:
                if directness[index] >= _OFF_POINT:
                    found.setdefault(index, f"what to do instead ({directness[index]:.2f})")
        blocks = {places[index].block for index in (*found, *self.short_answer)}
        for index in inquiry.cautions.kinds if text.has_several_documents else ():
            if places[index].block in blocks and inquiry.cautions.is_loose(index):
                found.setdefault(
                    index, f"a caution ({text.chance(index, purposes.CAUTION):.2f}) beside an answer"
                )
        return found

    def _objection(self, index: int, *, is_answer: bool) -> str:
        """Why the sentence stays out whatever its score, if it does."""
        inquiry, text = self.inquiry, self.text
        if text.is_chatter(index) and not (is_answer and inquiry.may_answer(index)):
            return f"chatter ({text.chance(index, purposes.CHATTER):.2f})"
        if text.is_myth(index):
            return "the text calls it a myth or a belief"
        if inquiry.is_superseded(index):
            return "background, which the study's findings replace"
        is_method = inquiry.cautions.study_parts.get(index) == purposes.METHOD and not tells_aim(text, index)
        if is_method and inquiry.asks_of_study and not self.is_given and self.scores[index] < _SURE_OF_METHOD:
            return "tells how the study was done, not what it found"
        if (warning := self._warning_against(index)) is not None:
            return f"sentence {warning + 1} warns against this answer"
        if inquiry.was_read_whole and not (is_answer or self.is_given or inquiry.asks_of_study):
            is_aside = inquiry.is_divided or (self.conflicts and not self._tells_what_to_do(index))
            directness = inquiry.directness
            if directness[index] < (_ELSEWHERE if is_aside else _OFF_POINT) * directness.max():
                return f"doesn't answer ({directness[index]:.2f})"
        return ""

    def _warning_against(self, index: int) -> int | None:
        """Of an answer that another warns against, only its side and its clear cautions are repeated."""
        text = self.text
        if text.names[index].is_ban or text.chance(index, purposes.CAUTION) >= _CLEAR_CAUTION:
            return None
        return next(
            (
                warning
                for warning, other in self.conflicts
                if text.sentences[index].document == text.sentences[other].document
                and text.is_caution(warning)
                and not text.is_caution(other)
            ),
            None,
        )

    def _unit(self, index: int) -> list[int]:
        """An item brings its whole list, unless that is long and the question is about few of its items."""
        text, root = self.text, self.text.root(index)
        items = [member for member in text.listed(root) if not text.only_introduces(member)]
        if root != index and text.words(items) > _SHORT_LIST_WORDS:
            directness = self.inquiry.directness
            answering = sum(
                directness[item] >= max(_BESIDE * directness[index], _OFF_POINT) for item in items
            )
            if 2 * answering <= len(items):
                return text.unit(index)
        return sorted(
            {member for own in [root, *items, *text.rows_beside(index)] for member in text.unit(own)}
        )

    def _group(self, index: int, why: str) -> dict[int, str]:
        """The sentence with all that must come along, each with its reason."""
        cautions, text, taken = self.inquiry.cautions, self.text, self.selection.taken
        group = {member: link_to(index, member) for member in self._unit(index)} | {index: why}
        waiting, seen = list(group), set()
        for member in waiting:
            for caution in cautions.of(member):
                if caution in seen or caution in group or (caution in taken and caution not in text.items):
                    continue
                seen.add(caution)
                is_new = original_of(self.inquiry, caution, [*taken, *group]) is None
                if caution in text.items or (is_new and self._warning_against(caution) is None):
                    added = {own: link_to(caution, own) for own in text.unit(caution) if own not in group}
                    kind, chance = KINDS[cautions.kinds[caution]], cautions.chance(caution)
                    group |= added | {caution: f"a {kind} ({chance:.2f}) for sentence {member + 1}"}
                    waiting += added
        return group
