"""Cuts a sentence into clauses and list items."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from summarizers.clinical.concepts import Term
from summarizers.clinical.context import Mark


def split_clauses(terms: Sequence[Term]) -> list[Sequence[Term]]:
    """Stretches that no cue reaches out of. Together they hold every term."""
    cuts = [0, *(index for index, term in enumerate(terms) if term.has("contrast")), len(terms)]
    starts = [
        start + cut
        for start, end in pairwise(cuts)
        if end > start
        for cut in (0, *_new_subjects(terms[start:end]))
    ]
    return [terms[start:end] for start, end in pairwise([*starts, len(terms)])]


def _new_subjects(terms: Sequence[Term]) -> Iterator[int]:
    """Commas and "and"s that start a statement of its own, unlike those in a list."""
    joints = [i for i, term in enumerate(terms) if term.has("joint") and not term.has("or")]
    has_verb = negated = False
    for start, end in pairwise([0, *joints, len(terms)]):
        part = terms[start + bool(start) : end]
        verb = next((i for i, term in enumerate(part) if term.has("verb") or term.concept == "cannot"), None)
        if start and part:
            subject = part[: verb or 0]
            is_own = has_verb or (negated and part[0].has("determiner", "pronoun", "person", "denial"))
            is_relative = part[0].has("link") or any(term.has("or") for term in subject)
            if (subject and is_own and not is_relative) or part[0].concept in ("there", "otherwise"):
                yield start - terms[start - 1].has("comma")
                has_verb = negated = False
        has_verb |= verb is not None
        negated |= any(term.has("denial") for term in part)


def item_edges(terms: Sequence[Term], marks: Sequence[Mark]) -> list[int]:
    """An item ends at a joint, at "with", and wherever the status changes. It opens with its joint."""
    edges = [0]
    has_words = has_noun = False
    for index, term in enumerate(terms):
        # "Acute, displaced fracture" is one item.
        shares_noun = not has_noun and not terms[index - 1].has("side", "normal", "measurement")
        is_joint = (term.has("joint") and not shares_noun) or term.concept in ("with", "causing", "nor")
        if has_words and (is_joint or marks[index] != marks[index - 1]):
            edges.append(index)
            has_words = has_noun = False
        if not term.has("joint", "sign", "contrast", "link"):
            has_words = True
            has_noun |= not (
                term.is_modifier
                or term.has("absent", "filler", "pronoun", "preposition")
                or term.concept in ("is", "are")
            )
    return [*edges, len(terms)]
