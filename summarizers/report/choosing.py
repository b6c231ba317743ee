"""Decides which sentences the impression tells, and in what order. The rest are listed as left out."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from summarizers.clinical.relations import kinds_of
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.forms import is_main_field
from summarizers.report.importance import is_a_large_lesion, rank, weight
from summarizers.report.lines import ReportLine
from summarizers.report.minor import is_played_down
from summarizers.report.problems import (
    Problem,
    diseases,
    is_device,
    is_remark,
    levels,
    opens_a_form,
    organs,
    refers_back,
    sides,
)
from summarizers.report.reading import Report
from summarizers.report.referral import Referral
from summarizers.report.rules import OUT_OF_RANGE
from summarizers.report.vocabulary import is_a, kinds
from summarizers.text.words import count_words

# The weight at which a sentence is a main one, and the words that those may take between them.
MAIN_AT = 0.4
MAIN_WORDS = 35
# Past those, the weight that it needs if it names a new disease, or one already told in a new place.
NEW_DISEASE_AT = 0.3
NEW_PLACE_AT = 0.6
WEIGHT_A_WORD = 0.023
SURE_AT = 0.97
# A report of this many words has room for all that either key would keep.
SHORT_REPORT = 45
_SHORT_LINES = 10
_MOST_UNSURE = 3
_SHORT_SIGN = 9
_WITH_SIGNS = 66


@dataclass
class Choice:
    """`main` and `brief` hold the starts of the sentences that are told, in full and in brief."""

    problems: list[Problem]
    main: set[int] = field(default_factory=set)
    brief: set[int] = field(default_factory=set)

    def tells(self, line: ReportLine) -> bool:
        return line.start in self.main or line.start in self.brief


def choose(report: Report, problems: Sequence[Problem], referral: Referral) -> Choice:
    lines = [line for problem in problems for line in problem.lines if line.urgency != "normal"]
    ranks = {line.start: rank(line, referral) for line in lines}
    findings = sorted(
        (line for line in lines if _may_be_told(line) and not is_remark(line)),
        key=lambda line: -ranks[line.start],
    )
    choice = Choice(sorted(problems, key=lambda p: -max(ranks.get(line.start, 0) for line in p.lines)))
    keeps_all = not any(line.modelled for line in lines)
    is_radiograph = is_chest_radiograph(report)
    is_short = sum(count_words(line.text) for line in report.lines) <= SHORT_REPORT
    is_short = is_short and len(report.lines) <= _SHORT_LINES
    is_emergency = any(line.urgency == "critical" for line in lines)
    told = _Told()
    for line in findings:
        if line.urgency == "incidental" and (
            not is_short or is_radiograph or is_emergency or is_played_down(line)
        ):
            continue
        is_first = not choice.main or (is_a_large_lesion(line) and not told.has_large_lesion)
        fits = is_first or told.words + count_words(line.text) <= MAIN_WORDS
        is_new, is_elsewhere = told.novelty(line)
        # Beside an emergency, what is called old or benign needs more weight.
        is_wanted = (
            weight(line) >= (MAIN_AT if is_emergency and is_played_down(line) else NEW_DISEASE_AT)
            or referral.asks_about(line)
            or (is_radiograph and _is_notable(line))
        )
        if keeps_all or (fits and (weight(line) >= MAIN_AT or line.urgency == "critical")):
            choice.main.add(line.start)
        elif (
            (is_new and is_wanted)
            or (is_elsewhere and (line.urgency == "critical" or _is_worth_its_words(line)))
            or (is_short and not _is_in_order(line) and (line.is_acute or not is_radiograph))
            or (referral.is_about_devices and is_device(line) and not is_emergency)
            or _must_be_told(line, is_new=is_new or told.lacks_the_side_of(line))
            or (told.has_large_lesion and is_elsewhere and _is_a_large_node(line))
        ):
            choice.brief.add(line.start)
        else:
            continue
        told.add(line)
    if not any(choice.tells(line) and line.is_acute for line in findings):
        # What stands in the way of an all-clear is said.
        acute = sorted((line for line in findings if line.is_acute), key=lambda line: -line.chances.abnormal)
        likely = [line for line in acute[1:_MOST_UNSURE] if line.chances.abnormal >= 0.1]
        choice.brief.update(line.start for line in [*acute[:1], *likely])
    for problem in problems:
        _complete(choice, problem, has_room=told.words < MAIN_WORDS)
    for problem in choice.problems[:1]:
        _add_signs(choice, problem, told.words)
    return choice


class _Told:
    def __init__(self) -> None:
        self.words, self.has_large_lesion = 0, False
        self._named: set[str] = set()
        self._sides: dict[str, set[str]] = defaultdict(set)
        self._placed: set[tuple[str, ...]] = set()

    def add(self, line: ReportLine) -> None:
        self.words += count_words(line.text)
        self.has_large_lesion |= is_a_large_lesion(line)
        # A tumour that is named in passing has not been told.
        named = diseases(line)
        self._named |= {d.concept for d in named if d is named[0] or not is_a(d, "leading")}
        self._placed |= self._places(line)
        for disease in named:
            self._sides[disease.concept] |= sides(line)

    def lacks_the_side_of(self, line: ReportLine) -> bool:
        """Whether its disease is told of the other side alone."""
        both = {"left", "right"}
        own = sides(line) & both
        return len(own) == 1 and any(self._sides[d.concept] == both - own for d in diseases(line)[:1])

    def novelty(self, line: ReportLine) -> tuple[bool, bool]:
        """Whether it names a disease that isn't told yet, and whether it names a place that isn't."""
        is_new = any(disease.concept not in self._named for disease in diseases(line))
        return is_new, not self._places(line) <= self._placed

    @staticmethod
    def _places(line: ReportLine) -> set[tuple[str, ...]]:
        place = sorted({*organs(line), *sides(line), *levels(line)})[:20]
        return {(kind, *place) for kind in kinds(diseases(line)) or [""]}


def _may_be_told(line: ReportLine) -> bool:
    return any(item.is_kept or item.ruling.is_set_aside for item in line.items)


def _is_worth_its_words(line: ReportLine) -> bool:
    needed = NEW_PLACE_AT + WEIGHT_A_WORD * count_words(line.text)
    return weight(line) >= (min(needed, SURE_AT) if diseases(line) else needed)


def _is_in_order(line: ReportLine) -> bool:
    """Whether it names no disease, and the models take it for normal: a tube that ends where it should."""
    chances = line.chances
    is_likely = chances.abnormal + chances.incidental < (0.3 if line.has("measurement") else 0.15)
    return not diseases(line) and (is_likely or (line.has("normal") and is_device(line)))


def _is_a_large_node(line: ReportLine) -> bool:
    return any(
        item.ruling.cue == OUT_OF_RANGE and any(site.concept == "lymph node" for site in item.mention.sites)
        for item in line.items
    )


def _is_notable(line: ReportLine) -> bool:
    """On a chest film, a named disease is told even when it is long-standing."""
    return any(line.is_acute or disease.concept != "hyperinflation" for disease in diseases(line))


def _must_be_told(line: ReportLine, *, is_new: bool) -> bool:
    """Whatever the models say: a serious disease, one that is new or growing, and a wide vessel."""
    if any(is_a(term, "telling") for term in line.terms):
        return True
    is_slight = is_played_down(line) or line.has("lesser") or line.chances.incidental > 0.9
    for item in line.items:
        mention = item.mention
        is_wide = line.chances.abnormal >= 0.3 or any(site.has("vessel") for site in mention.sites)
        if item.ruling.cue == OUT_OF_RANGE and is_wide and not refers_back(line):
            return True
        is_grave = any(finding.has("critical") for finding in mention.findings) and mention.time != "past"
        is_grave |= any(kinds_of(f.concept) for f in mention.findings) and not is_slight
        if item.ruling.acute and ((is_new and is_grave) or (mention.time == "new" and diseases(line))):
            return True
    return False


def _complete(choice: Choice, problem: Problem, *, has_room: bool) -> None:
    """Adds what a told sentence leans on, what carries it on, and the score and advice that go with it."""
    lines = problem.lines
    remarks = [line for line in lines if is_remark(line)]
    if not any(map(choice.tells, lines)):
        if not any(
            weight(line) + line.chances.advice >= NEW_DISEASE_AT or line.has("score") or line.is_acute
            for line in remarks
        ):
            return
        choice.brief.add(lines[0].start)
    choice.main.update(line.start for line in remarks)
    if opens_a_form(lines[0]):
        choice.main.update(line.start for line in lines if line is lines[0] or is_main_field(line))
        return
    for line, before in pairwise(reversed(lines)):
        leans = refers_back(line) or not (organs(line) or diseases(line) or line.own_label or is_remark(line))
        if (
            choice.tells(line)
            and leans
            and not any(choice.tells(own) for own in lines if own.start < line.start)
        ):
            choice.brief.add(before.start)
    for before, line in pairwise(lines):
        adds_size = line.has("measurement") and not before.has("measurement") and not diseases(line)
        adds_more = has_room and (
            line.has("change", "unchanged", "uncertain", "meaning", "level") or weight(line) >= 0.3
        )
        if (
            before.start in choice.main
            and refers_back(line)
            and (adds_size or adds_more)
            and not choice.tells(line)
        ):
            choice.brief.add(line.start)


def _add_signs(choice: Choice, problem: Problem, words: int) -> None:
    """The main problem's shortest details, while the impression is short."""
    if opens_a_form(problem.lines[0]):
        return
    for before, line in pairwise(problem.lines):
        size = count_words(line.text)
        is_sign = line.chances.abnormal >= 0.5 and size <= _SHORT_SIGN and words + size <= _WITH_SIGNS
        if is_sign and choice.tells(before) and not choice.tells(line):
            choice.brief.add(line.start)
            words += size
