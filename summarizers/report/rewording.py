"""Lets a writer word the impression, wherever the check finds that it says the same."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from summarizers.grounding.compare import says_the_same
from summarizers.grounding.reading import meanings
from summarizers.metrics import rouge
from summarizers.models.generation import Candidate
from summarizers.report.all_clear import all_clear
from summarizers.report.drafts import draft_sentences
from summarizers.report.result import Point
from summarizers.report.review import Reviewer, is_all_clear
from summarizers.text.words import count_words


def reworded(points: Sequence[Point], reviewer: Reviewer, beams: Sequence[Candidate]) -> list[Point]:
    offered: Counter[str] = Counter()
    for beam in beams:
        for sentence in draft_sentences(beam.text):
            offered[sentence.rstrip(". ") + "."] += beam.probability  # type: ignore[assignment]
    by_meaning = defaultdict(list)
    for sentence in offered:
        by_meaning[meanings(sentence)].append(sentence)
    return [
        _all_clear(point, reviewer, offered) if point.origin == "rule" else _finding(point, by_meaning)
        for point in points
    ]


def _finding(point: Point, offered: Mapping[frozenset[str], list[str]]) -> Point:
    """The writer's wording, if it is shorter and says exactly the same."""
    for sentence in offered.get(meanings(point.text), ()) if len(point.sources) == 1 else ():
        if count_words(sentence) < count_words(point.text) and says_the_same(sentence, point.text):
            return replace(point, text=sentence, origin="model")
    return point


def _all_clear(point: Point, reviewer: Reviewer, offered: Counter[str]) -> Point:
    """Of the writer's all-clears that the report supports, the one closest to all the others."""
    supported = [text for text in offered if is_all_clear(text) and not reviewer.verdict(text).problems]
    if not supported:
        return point
    best = max(
        supported, key=lambda one: sum(offered[other] * rouge(one, other)["rouge2"] for other in supported)
    )
    return replace(point, text=point.text.replace(all_clear(reviewer.report), best), origin="model")
