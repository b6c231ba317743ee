"""Scores a message's card, but for its asks, on written messages that no model learned from."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from summarizers.metrics import markdown_table
from summarizers.question.reading import Message, MessageLine, read_message
from summarizers.question.sorting import person_of, routes_of
from training.data.written_messages import WrittenMessage, read_written_messages
from training.question_examples import readable, unseen_meqsum

Read = Sequence[tuple[WrittenMessage, Message]]


def evaluate(data_dir: Path, split: str) -> str:
    """The "validation" messages chose the thresholds. The "test" messages chose nothing."""
    written = read_written_messages("stopping" if split == "validation" else "test")
    read = [(own, read_message(own.text)) for own in written]
    kinds = {
        kind: [pair for pair in read if pair[0].kind == kind] for kind in sorted({m.kind for m in written})
    }
    rows = [[kind or "not given", *_signs(pairs)] for kind, pairs in (kinds | {"all": read}).items()]
    real = [message for _, message in readable(unseen_meqsum(data_dir))]
    persons = [own.about == person_of(found) for own, found in read if own.about]
    parts = {
        "Asking lines, F1": _f1(_lines(read, "AV", lambda line: line.asks)),
        "Facts, F1": _f1(_lines(read, "F", lambda line: line.is_fact)),
        "Routes, F1": _f1(
            (set(own.routes) - {"none"}, set(routes_of(found))) for own, found in read if own.routes
        ),
        "Person, right": f"{sum(persons) / len(persons):.2f}",
        "Unseen MeQSum messages flagged": f"{sum(bool(message.dangers) for message in real)} of {len(real)}",
    }
    return "\n\n".join(
        [
            markdown_table(["Kind of danger", "Sign quoted", "Harmless messages flagged"], rows),
            markdown_table(["Part", "Score"], list(parts.items())),
        ]
    )


def _signs(read: Read) -> list[str]:
    """A sign counts only if one of its own lines is quoted."""
    lines = _lines(read, "UV", lambda line: line.is_danger)
    hits = [bool(wanted & found) for wanted, found in lines if wanted]
    false = [bool(found.dangers) for own, found in read if not own.is_dangerous]
    return [f"{sum(own)} of {len(own)}" for own in (hits, false)]


def _lines(
    read: Read, letters: str, is_found: Callable[[MessageLine], bool]
) -> list[tuple[set[int], set[int]]]:
    """For each message, the numbers of the written lines with these letters, and of those that were found."""
    pairs = []
    for own, message in read:
        wanted, found, end = set(), set(), 0
        for number, (letter, text) in enumerate(own.lines):
            start, end = end, end + len(text) + 1
            wanted |= {number} if letter in letters else set()
            shared = sum(
                max(0, min(end, line.end) - max(start, line.start))
                for line in filter(is_found, message.lines)
            )
            found |= {number} if shared > len(text) / 2 else set()
        pairs.append((wanted, found))
    return pairs


def _f1(pairs: Iterable[tuple[set, set]]) -> str:
    counts = [(2 * len(wanted & found), len(wanted) + len(found)) for wanted, found in pairs]
    return f"{sum(right for right, _ in counts) / sum(named for _, named in counts):.2f}"
