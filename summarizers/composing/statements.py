"""Puts chosen sentences in words, so that none stands without what gives it its sense."""

from collections.abc import Iterator, Sequence

from summarizers.composing.inputs import unmarked
from summarizers.composing.outline import is_polar
from summarizers.composing.text import ReadText
from summarizers.results import Statement


def statements_of(text: ReadText, chosen: Sequence[int]) -> tuple[Statement, ...]:
    """In the order given. A heading opens the statement under it, and a "Don't" each of its items."""
    return tuple(
        Statement(_worded(text, group), tuple(text.sentences[index].span for index in group))
        for group in groups_of(text, chosen)
    )


def groups_of(text: ReadText, chosen: Sequence[int]) -> Iterator[list[int]]:
    """The sentences of each statement."""
    waiting: list[int] = []
    for index in chosen:
        lead_in = text.places[index].lead_in
        if _is_repeated(text, index):
            continue
        if text.places[index].is_heading and index not in text.items and index != chosen[-1]:
            waiting.append(index)
            continue
        is_first_of_item = (
            bool(text.sentences[index].opens)
            or lead_in == index - 1
            or unmarked(text.texts[index]) != text.texts[index]
        )
        repeats = lead_in is not None and _is_repeated(text, lead_in) and is_first_of_item
        yield [*waiting, *([lead_in] if lead_in is not None and repeats else []), index]
        waiting = []


def _is_repeated(text: ReadText, index: int) -> bool:
    """Whether it is a lead-in that each of its items must carry."""
    if index not in text.items or not text.only_introduces(index):
        return False
    is_myths = text.places[text.items[index][0]].part == "myth"
    return is_polar(text.texts[index]) or is_myths or (text.places[index].is_heading and text.forbids(index))


def _worded(text: ReadText, group: Sequence[int]) -> str:
    *openers, last = (text.texts[index] for index in group)
    if not openers:
        return last
    labels = [unmarked(own).rstrip(" :.…") for own in openers]
    return " ".join([*(label if label.endswith("?") else f"{label}:" for label in labels), unmarked(last)])
