"""Tells a point that is already made, in the same words or in others."""

from collections.abc import Iterable

from summarizers.composing.amounts import overlap, read_amounts
from summarizers.composing.inquiry import Inquiry
from summarizers.composing.vocabulary import people_in

_ALIKE = 0.66
_ALIKE_ANSWERS = 0.45
_CONTRADICTS = 0.5
_DIRECT = 0.8
_MOST_NEW_WORDS = 3
_MOST_LONGER = 1.6


def original_of(inquiry: Inquiry, index: int, taken: Iterable[int]) -> int | None:
    """The sentence among `taken` that already says what this one does."""
    return next((other for other in taken if other != index and _repeats(inquiry, index, other)), None)


def _repeats(inquiry: Inquiry, index: int, other: int) -> bool:
    """Opposite advice is often worded most alike, so the entailment model may veto a paraphrase."""
    opening = inquiry.text.opening
    return _is_copy(inquiry, index, other) or (
        _is_paraphrase(inquiry, index, other)
        and inquiry.contradiction(opening(other), opening(index)) < _CONTRADICTS
    )


def _is_copy(inquiry: Inquiry, index: int, other: int) -> bool:
    """The same words under another heading, or about another "it", say something else."""
    text = inquiry.text
    if not text.wordings[index].repeats(text.wordings[other]):
        return False
    ours, theirs = ([text.texts[i] for i in text.unit(own) if i != own] for own in (index, other))
    return ours == theirs


def _is_paraphrase(inquiry: Inquiry, index: int, other: int) -> bool:
    """Likeness alone is never enough: it must add no drug, no amount, no denial and no caution."""
    text = inquiry.text
    ours, theirs = text.names[index], text.names[other]
    if (
        text.sentences[index].document == text.sentences[other].document
        or any(text.root(own) in text.items for own in (index, other))
        or not ours.drugs <= theirs.drugs | inquiry.asked.drugs
        or ours.is_denied != theirs.is_denied
        or bool(people_in(text.texts[index])) != bool(people_in(text.texts[other]))
        or text.words([index]) > _MOST_LONGER * text.words([other])
    ):
        return False
    if text.is_caution(index) and not (
        text.is_caution(other) and ours.topics <= theirs.topics | inquiry.asked.topics
    ):
        return False
    amounts, given = read_amounts(text.texts[index]), read_amounts(text.texts[other])
    if not all(
        name in given and overlap(name, own, given[name], closely=True) for name, own in amounts.items()
    ):
        return False
    # Two direct answers that give the same amount make the same point, however they word it.
    if amounts and inquiry.directness[[index, other]].min() >= _DIRECT:
        return inquiry.likeness(index, other) >= _ALIKE_ANSWERS
    is_within = len(ours.topics - theirs.topics - inquiry.asked.topics) <= _MOST_NEW_WORDS
    return is_within and inquiry.likeness(index, other) >= _ALIKE
