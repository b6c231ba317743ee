"""The default impression. The report decides what is in it, and the model may only word it."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from summarizers.grounding.check import says_the_same
from summarizers.grounding.claims import meanings
from summarizers.metrics import rouge
from summarizers.models.generation import Candidate
from summarizers.report.drafts import draft_sentences
from summarizers.report.exam import is_chest_radiograph
from summarizers.report.points import pertinent_negatives, topics
from summarizers.report.result import Point
from summarizers.report.review import Reviewer, is_all_clear
from summarizers.report.rules import most_urgent
from summarizers.text.words import count_words

PLAIN_ALL_CLEAR = "No acute abnormality."


def write_impression(reviewer: Reviewer, beams: Sequence[Candidate]) -> tuple[list[Point], list[Point]]:
    """The points, most urgent first, and the incidental findings that were left out."""
    report = reviewer.report
    offered: Counter[str] = Counter()
    for beam in beams:
        for sentence in draft_sentences(beam.text):
            offered[sentence.rstrip(". ") + "."] += beam.probability  # type: ignore[assignment]

    ranked = sorted(topics(report), key=lambda topic: topic.rank)
    kept, incidental, normal = (
        [topic for topic in ranked if most_urgent(topic.items) in urgencies]
        for urgencies in (("critical", "actionable"), ("incidental",), ("normal",))
    )
    by_meaning = defaultdict(list)
    for sentence in offered:
        by_meaning[meanings(sentence)].append(sentence)
    points = [_reworded(topic.point(report), by_meaning) for topic in kept]
    left_out = [topic.point(report) for topic in incidental]

    if all_clear := _all_clear(reviewer, offered, needed=not points):
        points.append(all_clear)
    negatives = pertinent_negatives(report, normal, or_any=not kept and not is_chest_radiograph(report))
    points += [topic.point(report) for topic in negatives]
    if not points:  # nothing is called normal or abnormal, as in "No change."
        points, left_out = left_out or [topic.point(report) for topic in normal], []
    return _without_repeats(points), _without_repeats(left_out)


def _reworded(point: Point, offered: Mapping[frozenset[str], list[str]]) -> Point:
    """The model's wording, if it is shorter and says exactly the same."""
    for sentence in offered.get(meanings(point.text), ()) if offered and len(point.sources) == 1 else ():
        if count_words(sentence) < count_words(point.text) and says_the_same(sentence, point.text):
            return replace(point, text=sentence, origin="model")
    return point


def _all_clear(reviewer: Reviewer, offered: Counter[str], *, needed: bool) -> Point | None:
    """Of the model's all-clears that the report supports, the one closest to all the others."""
    verdicts = {sentence: reviewer.verdict(sentence) for sentence in offered if is_all_clear(sentence)}
    if supported := [sentence for sentence, verdict in verdicts.items() if not verdict.problems]:
        best = max(
            supported,
            key=lambda one: sum(offered[other] * rouge(one, other)["rouge2"] for other in supported),
        )
        return Point(best, verdicts[best].sources, "normal", "model")
    verdict = reviewer.verdict(PLAIN_ALL_CLEAR)
    return (
        Point(PLAIN_ALL_CLEAR, verdict.sources, "normal", "rule") if needed and not verdict.problems else None
    )


def _without_repeats(points: Sequence[Point]) -> list[Point]:
    alike = defaultdict(list)
    for point in points:
        alike[point.text.lower()].append(point)
    return [
        replace(same[0], sources=tuple(span for point in same for span in point.sources))
        for same in alike.values()
    ]
