"""Finds answers that contradict each other on what was asked. Nothing here decides who is right."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from summarizers.clinical.concepts import read_terms
from summarizers.composing import purposes
from summarizers.composing.amounts import Amounts, are_at_odds, read_amounts
from summarizers.composing.inquiry import Inquiry
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import SMALL_WORDS, people_in, with_kin, words_of
from summarizers.selection import ranked

_ON_POINT, _ON_POINT_IF_LONG = 0.3, 0.8
_PER_ANSWER = 3
_MOST_SENTENCES = 18
# The entailment model is slow, so it reads few pairs, and fewer where the answers are long.
_MOST_JUDGED, _MOST_JUDGED_IF_LONG = 10, 2
# It calls any two unrelated sentences a contradiction, so they must be alike as well.
_ALIKE, _VERY_ALIKE = 0.42, 0.55
_SURE, _LIKELY, _POSSIBLE = 0.88, 0.75, 0.2

Sides = tuple[int, int]


def find_conflicts(inquiry: Inquiry) -> list[Sides]:
    """At most one for two answers. Where one side warns and the other doesn't, the warning comes first."""
    return _Dispute(inquiry).conflicts() if inquiry.text.has_several_documents else []


@dataclass
class _Dispute:
    inquiry: Inquiry

    @property
    def text(self) -> ReadText:
        return self.inquiry.text

    def conflicts(self) -> list[Sides]:
        found: dict[tuple[int, ...], Sides] = {}
        judgements = _MOST_JUDGED if self.inquiry.was_read_whole else _MOST_JUDGED_IF_LONG
        for pair in self._pairs():
            answers = tuple(self.text.sentences[index].document for index in pair)
            if answers in found:
                continue
            is_found = self._reply_differently(*pair) or self._differ_in_amount(*pair)
            if not is_found and judgements and self._may_contradict(*pair):
                is_found, judgements = self._contradict(*pair), judgements - 1
            if is_found:
                first, second = sorted(pair, key=lambda index: -self._warning(index))
                found[answers] = first, second
        return list(found.values())

    @cached_property
    def _stated(self) -> dict[int, list[int]]:
        """For each answer, the sentences that answer most directly, best first."""
        inquiry, best = self.inquiry, defaultdict(list)
        least = _ON_POINT if inquiry.was_read_whole else _ON_POINT_IF_LONG
        for index in ranked(inquiry.directness):
            is_on_point = inquiry.directness[index] >= least and inquiry.may_answer(index)
            if (is_on_point and not self._calls_for_help(index)) or self._opens_with_reply(index):
                best[self.text.sentences[index].document].append(index)
        return {answer: own[:_PER_ANSWER] for answer, own in best.items()}

    def _opens_with_reply(self, index: int) -> bool:
        """A "Yes, they do" answers in no word of the question."""
        earlier = self.text.before(index)
        return (
            self.inquiry.asks_yes_or_no
            and self.text.is_reply(index)
            and (earlier is None or self.text.is_chatter(earlier))
        )

    def _is_bare(self, index: int) -> bool:
        return (
            self.text.is_reply(index)
            and self.text.names[index].topics.isdisjoint(self.inquiry.asked.topics)
            and not self.text.names[index].drugs
        )

    def _place(self, index: int) -> int:
        return self._stated[self.text.sentences[index].document].index(index)

    def _pairs(self) -> list[Sides]:
        """From two answers and about one drug, the likeliest to be their answers' point first."""
        text = self.text
        stated = sorted((index for own in self._stated.values() for index in own), key=self._place)
        pairs = []
        for first, second in combinations(sorted(stated[:_MOST_SENTENCES]), 2):
            ours, theirs = text.names[first].drugs, text.names[second].drugs
            is_one_subject = not (ours and theirs) or not with_kin(ours).isdisjoint(theirs)
            if text.sentences[first].document != text.sentences[second].document and is_one_subject:
                pairs.append((first, second))
        return sorted(
            pairs,
            key=lambda pair: (not self._are_opposed(*pair), -self.inquiry.directness[list(pair)].prod()),
        )

    def _said(self, index: int) -> str:
        text = self.text
        return " ".join(text.opening(i) for i in text.unit(index) if i >= index or text.only_introduces(i))

    def _calls_for_help(self, index: int) -> bool:
        return self.text.chance(index, purposes.HELP) > 1 / 2 and not self._reply(index)

    def _warning(self, index: int) -> float:
        return (
            self.text.chance(index, purposes.CAUTION)
            + self.text.names[index].is_ban
            - (self._reply(index) == "yes")
        )

    def _reply(self, index: int) -> str:
        """ "yes", "no" or nothing."""
        if not self.text.is_reply(index):
            return ""
        first, *rest = self.text.opening(index).lower().split()
        is_no = first.rstrip(".,!:;") in SMALL_WORDS["refusals"] or (
            first.isalpha() and words_of("".join(rest[:1])) == ["not"]
        )
        return "no" if is_no else "yes"

    def _reply_differently(self, first: int, second: int) -> bool:
        return self.inquiry.asks_yes_or_no and {self._reply(first), self._reply(second)} == {"yes", "no"}

    def _are_opposed(self, first: int, second: int) -> bool:
        """Whether only one of them warns, or, if neither does, only one denies."""
        text = self.text
        warns = [text.is_caution(index) and self._reply(index) != "yes" for index in (first, second)]
        return warns[0] != warns[1] or text.names[first].is_denied != text.names[second].is_denied

    def _may_contradict(self, first: int, second: int) -> bool:
        if self._are_opposed(first, second):
            return (
                self._is_bare(first)
                or self._is_bare(second)
                or self.inquiry.likeness(first, second) >= _ALIKE
            )
        # Two remedies for one complaint are a choice.
        is_choice = self.inquiry.asks_how and all(map(self.inquiry.cautions.is_remedy, (first, second)))
        is_main = self._place(first) == self._place(second) == 0 and not self._are_for_different_people(
            first, second
        )
        return is_main and not is_choice and self.inquiry.likeness(first, second) >= _VERY_ALIKE

    def _contradict(self, first: int, second: int) -> bool:
        """Read both ways round. Less is asked of two answers' main points, if only one warns or denies."""
        said = [f"{self.inquiry.question} " * self._is_bare(i) + self._said(i) for i in (first, second)]
        is_main = (self._are_opposed(first, second) or self.inquiry.asks_yes_or_no) and self._place(
            first
        ) == self._place(second) == 0
        least, chances = _POSSIBLE if is_main else _LIKELY, []
        for ours, theirs in (said, said[::-1]):
            chances.append(self.inquiry.contradiction(ours, theirs))
            if chances[-1] < least:
                return False
        return max(chances) >= _SURE

    def _are_for_different_people(self, first: int, second: int) -> bool:
        return people_in(self._said(first)) != people_in(self._said(second)) and not people_in(
            self.inquiry.question
        )

    def _amounts(self, index: int) -> Amounts:
        return read_amounts(self._said(index))

    def _differ_in_amount(self, first: int, second: int) -> bool:
        """Each is its answer's first sentence with an amount, and both are about the same thing."""
        text, inquiry = self.text, self.inquiry
        if not inquiry.asks_amount:
            return False
        for index in (first, second):
            if any(map(self._amounts, self._stated[text.sentences[index].document][: self._place(index)])):
                return False
        limits = [text.chance(index, purposes.LIMIT) > 1 / 2 for index in (first, second)]
        return (
            are_at_odds(self._amounts(first), self._amounts(second), *limits)
            and not self._are_for_different_people(first, second)
            and inquiry.likeness(first, second) >= _ALIKE
            and not self._are_of_different_places(first, second)
        )

    def _are_of_different_places(self, first: int, second: int) -> bool:
        ours, theirs = (
            {term.concept for term in read_terms(self._said(i)) if term.has("site")} for i in (first, second)
        )
        return bool(ours and theirs) and ours.isdisjoint(theirs)
