"""From a patient's message to the question in it."""

import re
from collections.abc import Sequence
from typing import Any

from summarizers.errors import InputError, attempt
from summarizers.question.drafts import CONDITIONED, PLAIN, Drafts, type_names, write_together
from summarizers.question.emergencies import emergencies
from summarizers.question.ranking import rank
from summarizers.question.reading import Message, read_message
from summarizers.question.results import QuestionSummary, Ranked
from summarizers.question.wording import compose, quoted
from summarizers.results import Progress, Sentence, Span, Statement, no_progress

DEFAULT_METHOD = "reranked"
METHODS = ("reranked", "own-words", "raw-plain", "raw-conditioned")
NO_QUESTION = "No question was found in this message."

_RAW = {"raw-plain": PLAIN, "raw-conditioned": CONDITIONED}


def summarize_question(
    message: str, *, method: str = DEFAULT_METHOD, progress: Progress = no_progress
) -> QuestionSummary:
    """Condenses a patient's message to the question that it asks.

    Raises `InputError` for unusable input and `ModelError` for a missing model.
    """
    if method not in METHODS:
        raise InputError(f"Unknown method. Choose one of: {', '.join(METHODS)}.")
    return summarize(Drafts(read_message(message), progress), method)


def summarize_questions(
    cases: Sequence[dict[str, Any]], method: str = DEFAULT_METHOD
) -> list[QuestionSummary | InputError]:
    """Writes for several messages in one batch."""
    read = [attempt(lambda case: Drafts(read_message(**case)), case) for case in cases]
    if method != "own-words":
        waiting = [d for d in read if isinstance(d, Drafts) and d.message.asks and not d.message.is_clear]
        write_together(waiting, _RAW.get(method, CONDITIONED))
    return [summarize(drafts, method) if isinstance(drafts, Drafts) else drafts for drafts in read]


def summarize(drafts: Drafts, method: str = DEFAULT_METHOD) -> QuestionSummary:
    message, notices = drafts.message, []
    statements: tuple[Statement, ...]
    candidates: list[Ranked] = []
    best = None
    if method in _RAW and message.lines:
        statements = (Statement(drafts.beams(_RAW[method])[0].text, ()),)
        notices.append("This is a model's raw output, for research. It may change what was asked.")
    elif not message.asks:
        statements = (Statement(NO_QUESTION, ()),)
    elif message.is_clear:
        statements = quoted(message.asks)
    else:
        candidates = rank(drafts) if method == "reranked" else []
        statements, best = compose(message, drafts.focus, candidates)
    corrections, urgent = best.corrections if best else (), emergencies(message)
    notices += [f"Spelling corrected: “{fix.typed}” to “{fix.corrected}”." for fix in corrections]
    notices += [f"Also mentioned: {statement.text}" for statement in urgent]
    return QuestionSummary(
        method=method,
        statements=statements,
        sentences=_sentences(message, statements),
        notices=tuple(notices),
        focus=_places(drafts.focus, message.text) if message.asks else (),
        types=type_names(drafts.type_probabilities) if message.asks else (),
        also_mentioned=urgent,
        corrections=corrections,
        candidates=tuple(candidates),
    )


def _places(focus: str, text: str) -> tuple[Span, ...]:
    pattern = r"\W+".join(re.findall(r"\w+", focus))
    return tuple(Span(0, *m.span()) for m in re.finditer(rf"(?i)\b{pattern}\b", text)) if pattern else ()


def _sentences(message: Message, statements: Sequence[Statement]) -> tuple[Sentence, ...]:
    """A sentence scores 1 if it asks something, and 0 if not."""
    cited = {span.start for statement in statements for span in statement.sources}
    return tuple(
        Sentence(
            0,
            s.start,
            s.end,
            message.text[s.start : s.end],
            float(s.asks),
            s.start in cited,
            "asks" if s.asks else "context",
        )
        for s in message.lines
    )
