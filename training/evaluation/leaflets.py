"""Scores both answer tasks on model-written leaflets, abstracts and forum answers, in training/cases.

Each ask has a `question`, and may have a call's `method`, `words` or `sentences`. Its other keys say what is
right. The summary matches each pattern of `keep` and `cautions`, and none of `never`. The short answer
matches `first`. `conflict` is true if the answers disagree, and `answered` false if the text doesn't answer.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from summarizers import summarize_answers, summarize_passage
from summarizers.composing.plan import MOST_SHARE
from summarizers.composing.result import Reply
from summarizers.metrics import markdown_table
from summarizers.text.words import count_words

FOLDER = Path(__file__).parent.parent / "cases"
SETS = ("core", "development", "unseen")
_OPTIONS = ("method", "words", "sentences")


@dataclass(frozen=True)
class LeafletCase:
    source: str | list[str]
    ask: dict[str, Any]

    def summarize(self) -> Reply:
        options = {name: self.ask[name] for name in _OPTIONS if name in self.ask}
        if isinstance(self.source, str):
            return summarize_passage(self.ask["question"], self.source, **options)
        return summarize_answers(self.ask["question"], self.source, **options)

    def share(self, result: Reply) -> float:
        source = self.source if isinstance(self.source, str) else " ".join(self.source)
        return sum(count_words(statement.text) for statement in result.statements) / count_words(source)

    def faults(self, result: Reply) -> Iterator[str]:
        ask, summary = self.ask, result.summary
        if result.answered != ask.get("answered", True):
            yield f"answered is {result.answered}"
        if _has_conflict(result) != ask.get("conflict", False):
            yield "a false conflict" if _has_conflict(result) else "no conflict"
        for key in ("keep", "cautions"):
            yield from (
                f"lacks {key} {pattern}" for pattern in ask.get(key, ()) if not _has(pattern, summary)
            )
        yield from (f"has {pattern}" for pattern in ask.get("never", ()) if _has(pattern, summary))
        if "first" in ask and not _has(ask["first"], "\n".join(own.text for own in result.short_answer)):
            yield f"the short answer lacks {ask['first']}"
        if self.share(result) > MOST_SHARE and not _is_long_for_safety(result):
            yield f"has {self.share(result):.0%} of the words"


def read_leaflet_cases(name: str) -> list[LeafletCase]:
    texts = tomllib.loads((FOLDER / f"leaflets-{name}.toml").read_text(encoding="utf-8"))["text"]
    return [
        LeafletCase(text.get("passage") or text["answers"], ask) for text in texts for ask in text["asks"]
    ]


def evaluate(data_dir: Path, split: str) -> str:
    columns = [_figures(read_leaflet_cases(name)) for name in SETS]
    return markdown_table(["", *SETS], [[row, *(own[row] for own in columns)] for row in columns[0]])


def _figures(cases: Sequence[LeafletCase]) -> dict[str, str]:
    results = [(case, case.ask, case.summarize()) for case in cases]
    answerable = [(case, ask, result) for case, ask, result in results if ask.get("answered", True)]
    several = [(ask, result) for case, ask, result in answerable if not isinstance(case.source, str)]
    counts = {
        "Cases right in every way": [not any(case.faults(result)) for case, _, result in results],
        "Cautions kept": [
            _has(own, result.summary) for _, ask, result in results for own in ask.get("cautions", ())
        ],
        "Disagreements found": [_has_conflict(result) for ask, result in several if ask.get("conflict")],
        "False disagreements": [_has_conflict(result) for ask, result in several if not ask.get("conflict")],
        "Texts with no answer, told so": [
            not result.answered for _, ask, result in results if not ask.get("answered", True)
        ],
        "Real answers turned away": [not result.answered for _, _, result in answerable],
    }
    share = sum(case.share(result) for case, _, result in answerable) / len(answerable)
    return {name: f"{sum(own)} of {len(own)}" for name, own in counts.items()} | {
        "Mean share of the source's words": f"{share:.0%}"
    }


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE | re.MULTILINE))


def _has_conflict(result: Reply) -> bool:
    return bool(getattr(result, "conflicts", ()))


def _is_long_for_safety(result: Reply) -> bool:
    """Whether a caution or a disagreement came along."""
    return any(
        re.match("Taken: (a caution|a limit|a warning|a call for help|disagrees)", own.reason)
        for own in result.sentences
    )
