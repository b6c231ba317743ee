"""Which cautions each piece of advice must travel with."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from summarizers.composing import purposes
from summarizers.composing.amounts import DOSES, read_amounts
from summarizers.composing.study import read_study_parts
from summarizers.composing.text import ReadText
from summarizers.composing.vocabulary import SMALL_WORDS, with_kin, words_of
from summarizers.models.usage import kept

Key = TypeVar("Key")

_LIKELY_ADVICE = 0.35
# In sentences. Past this, a caution in the same paragraph is about something else.
_REACH = 6
# A word that more pieces of advice than this share is their subject, and not one remedy's name.
_MOST_SHARING = 2
_SHORT_TEXT_WORDS = 300
# A longer section of general warnings would drown the answer. A notice points to it.
_MOST_GENERAL_WORDS = 70
_SURE_IN_REFERENCE = 0.8
KINDS = {purposes.LIMIT: "limit", purposes.WARNING: "warning", purposes.HELP: "call for help"}


@dataclass
class Cautions:
    """A caution is named by its sentence, or by the lead-in of its list."""

    text: ReadText

    @kept
    def kinds(self) -> dict[int, str]:
        """Each caution with its likeliest purpose."""
        text, found = self.text, {}
        for root in dict.fromkeys(map(text.root, text.claims)):
            members = [index for index in text.listed(root) if not text.only_introduces(index)] or [root]
            cautions = list(filter(self._counts_as_caution, members))
            is_whole = 2 * len(cautions) > len(members) or (
                text.is_caution(root) and not text.places[root].is_heading and text.only_introduces(root)
            )
            for index, own in [(root, [root, *members])] if is_whole else [(i, [i]) for i in cautions]:
                found[index] = max(KINDS, key=lambda label: sum(text.chance(i, label) for i in own))
        return found

    def _counts_as_caution(self, index: int) -> bool:
        text = self.text
        is_sure = text.names[index].is_ban or text.chance(index, purposes.CAUTION) >= _SURE_IN_REFERENCE
        is_dose = text.chance(index, purposes.REMEDY) > text.chance(index, purposes.CAUTION)
        return text.is_caution(index) and (is_sure or not (self.is_reference or is_dose))

    @cached_property
    def study_parts(self) -> dict[int, str]:
        return read_study_parts(self.text)

    @cached_property
    def is_reference(self) -> bool:
        """Whether it is long pages of prose, where many a sentence about a disease sounds like a warning."""
        return not self._has_headings and self.text.words(self.text.claims) > _SHORT_TEXT_WORDS

    def of(self, index: int) -> list[int]:
        """Those that must come with this sentence."""
        text, found = self.text, set(self.own.get(index, ()))
        found.update(self._help_in.get(self.area(index), ()))
        if self.is_remedy(index):
            found.update(self._general_warnings(index))
        if self.is_remedy(index) or (not text.subjects and (self.is_advice(index) or not self._has_headings)):
            found.update(self.general_help)
        return sorted(found - {index, text.root(index)})

    def chance(self, caution: int) -> float:
        return max(self.text.chance(index, purposes.CAUTION) for index in self.text.listed(caution))

    def is_loose(self, index: int) -> bool:
        """Whether it is a caution that belongs to no one drug or remedy."""
        return index in self.kinds and index not in self._of_remedies and not self._drugs(index)

    @cached_property
    def _of_remedies(self) -> set[int]:
        return {
            caution for owner, cautions in self.own.items() if self.is_remedy(owner) for caution in cautions
        }

    def is_remedy(self, index: int) -> bool:
        """Whether it offers a dose, a drug or a remedy."""
        text = self.text
        if text.only_introduces(index) or text.is_myth(index) or index in self.study_parts:
            return False
        names_drug = bool(text.names[index].drugs - text.subjects) and not text.is_caution(index)
        return text.chance(index, purposes.REMEDY) >= _LIKELY_ADVICE or (
            names_drug and not text.is_chatter(index)
        )

    def is_advice(self, index: int) -> bool:
        return self.is_remedy(index) or (
            self.text.chance(index, purposes.CARE) >= _LIKELY_ADVICE and not self.text.only_introduces(index)
        )

    @cached_property
    def general_help(self) -> list[int]:
        """Calls for help that belong to no one section."""
        is_short = self.text.words(self.text.claims) <= _SHORT_TEXT_WORDS and not self._has_headings
        found = [
            index
            for index, kind in self.kinds.items()
            if kind == purposes.HELP
            and (self.area(index) in self._warning_areas or (is_short and not self.text.subjects))
        ]
        return self._within(found, 2 * _MOST_GENERAL_WORDS)

    @cached_property
    def long_warnings(self) -> list[int]:
        """General warnings that are too many to come with a dose."""
        return [] if self._within(self._warnings, _MOST_GENERAL_WORDS) == self._warnings else self._warnings

    def _within(self, cautions: list[int], room: int) -> list[int]:
        kept: list[int] = []
        for index in cautions:
            room -= self.text.words(self.text.listed(index))
            if room >= 0 or not kept:
                kept.append(index)
        return kept

    def _general_warnings(self, remedy: int) -> Iterator[int]:
        for index in [*self._limits, *([] if self.long_warnings else self._warnings)]:
            is_same_document = self.text.sentences[index].document == self.text.sentences[remedy].document
            if is_same_document and not self._is_about_another(index, remedy):
                yield index

    @cached_property
    def _warnings(self) -> list[int]:
        return [
            i
            for i, kind in self.kinds.items()
            if kind == purposes.WARNING and self.area(i) in self._warning_areas
        ]

    @cached_property
    def _limits(self) -> list[int]:
        """Those that stand apart from any advice."""
        advised = {self.area(index) for index in self._advice}
        apart = [
            i
            for i, kind in self.kinds.items()
            if kind == purposes.LIMIT
            and self.area(i) not in advised
            and (
                self.area(i) in self._warning_areas
                or not self._has_headings
                or DOSES & read_amounts(self.text.texts[i]).keys()
            )
        ]
        return self._within(apart, _MOST_GENERAL_WORDS)

    @cached_property
    def _has_headings(self) -> bool:
        return any(
            place.is_heading and self.text.before(i) is not None for i, place in enumerate(self.text.places)
        )

    def area(self, index: int) -> int:
        """Its section, or its paragraph in a text with no sections."""
        place = self.text.places[self.text.root(index)]
        return place.section if self._has_headings else place.block

    @cached_property
    def _warning_areas(self) -> set[int]:
        """Those that hold cautions and no remedy, and that no heading ties to one occasion."""
        text, members = self.text, defaultdict(list)
        for index in text.claims:
            members[self.area(index)].append(index)
        return {
            area
            for area, own in members.items()
            if 2 * sum(text.is_caution(i) or text.root(i) in self.kinds for i in own) > len(own)
            and (not text.places[area].is_heading or self._heads_cautions(area))
            and not any(text.chance(i, purposes.REMEDY) > 1 / 2 and not text.is_caution(i) for i in own)
        }

    def _heads_cautions(self, heading: int) -> bool:
        below = self.text.after(heading)
        return self.text.is_caution(heading) or (below in self.kinds and below in self.text.items)

    @cached_property
    def _help_in(self) -> dict[int, list[int]]:
        found = defaultdict(list)
        for index, kind in self.kinds.items():
            if kind == purposes.HELP:
                found[self.area(index)].append(index)
        return {area: self._within(own, 2 * _MOST_GENERAL_WORDS) for area, own in found.items()}

    @cached_property
    def _advice(self) -> list[int]:
        return [index for index in self.text.claims if self.is_advice(index)]

    def _drugs(self, index: int) -> frozenset[str]:
        """Those that it names or points back to, other than the leaflet's own."""
        text = self.text
        return frozenset().union(*(text.names[member].drugs for member in text.unit(index))) - text.subjects

    @cached_property
    def _by_drug(self) -> dict[str, list[int]]:
        return _grouped((drug, index) for index in self._advice for drug in self._drugs(index))

    def _is_about_another(self, caution: int, advice: int) -> bool:
        """Whether the caution is about a drug that is advised elsewhere, and not about this one."""
        named = with_kin(self._drugs(caution))
        return (
            bool(own := self._drugs(advice))
            and named.isdisjoint(own)
            and any(drug in self._by_drug for drug in named)
        )

    @cached_property
    def own(self) -> dict[int, list[int]]:
        """For each sentence, the cautions that name what it advises or stand beside it."""
        text = self.text
        by_topic = _grouped((topic, index) for index in self._advice for topic in text.names[index].topics)
        by_area = _grouped((self.area(index), index) for index in self._advice)
        pairs: list[tuple[int, int]] = []
        for caution, kind in self.kinds.items():
            owners = {*self._continued(caution)}
            if kind != purposes.HELP:
                owners.update(
                    i for drug in with_kin(self._drugs(caution)) for i in self._by_drug.get(drug, ())
                )
                owners.update(self._sharing_a_word(caution, by_topic))
                owners.update(self._beside(caution, by_area.get(self.area(caution), [])))
            pairs += [(owner, caution) for owner in owners]
        return _grouped(pairs)

    def _continued(self, caution: int) -> Iterator[int]:
        """The sentence before, if the caution gives its reason or its exception, or a study's limits."""
        text, earlier = self.text, self.text.before(caution)
        if caution in self.study_parts and self.study_parts[caution] != purposes.BACKGROUND:
            near = range(max(0, caution - _REACH), caution)
            yield from (i for i in near if self.study_parts.get(i) == purposes.CONCLUSION)
        if text.refers_back(caution):
            # "These trials ..." may reach past the sentence before.
            near = range(max(text.places[caution].block, caution - _REACH // 2), caution)
            yield from (i for i in near if not text.names[i].topics.isdisjoint(text.names[caution].topics))
        if earlier is None or text.places[earlier].is_heading or text.sentences[caution].opens == "paragraph":
            return
        words = words_of(text.opening(caution))
        is_order = not (
            SMALL_WORDS["orders"].isdisjoint(words[:1]) and SMALL_WORDS["duties"].isdisjoint(words)
        )
        is_new = text.names[caution].drugs - text.subjects - with_kin(text.names[earlier].drugs)
        if self.is_reference and not (self.is_advice(earlier) or text.is_caution(earlier)):
            return
        goes_on = text.refers_back(caution) or not text.is_caution(earlier) or not (is_order or is_new)
        if goes_on and not (is_new and is_order) and not text.is_chatter(earlier):
            yield earlier

    def _sharing_a_word(self, caution: int, by_topic: dict[str, list[int]]) -> Iterator[int]:
        text = self.text
        if text.subjects or text.words(text.claims) > 2 * _SHORT_TEXT_WORDS:
            return
        for member in text.listed(caution):
            for topic in text.names[member].topics:
                if len(sharing := by_topic.get(topic, ())) <= _MOST_SHARING:
                    yield from (i for i in sharing if not self._is_about_another(caution, i))

    def _beside(self, caution: int, advice: list[int]) -> Iterator[int]:
        """The advice of its own paragraph or section, back to where another remedy was advised."""
        text = self.text
        reach = 2 * _REACH if self._has_headings else _REACH
        near = [i for i in advice if abs(i - caution) <= reach and not self._is_about_another(caution, i)]
        earlier = [index for index in reversed(near) if index < caution]
        remedies = [index for index in earlier if self.is_remedy(index)] or [
            i for i in near if self.is_remedy(i)
        ]
        yield from (i for i in earlier[:1] if caution - i <= 2 or caution in text.items)
        if caution in text.items and text.forbids(caution):
            yield from near
        drugs = next((own for own in map(self._drugs, remedies) if own), frozenset())
        yield from (index for index in remedies if self._drugs(index) <= drugs)


def _grouped(pairs: Iterable[tuple[Key, int]]) -> dict[Key, list[int]]:
    found = defaultdict(list)
    for key, value in pairs:
        found[key].append(value)
    return dict(found)
