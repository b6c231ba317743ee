"""A written summary: a seq2seq model condenses the chosen sentences, and the source has the last word."""

import re
from collections.abc import Iterator, Sequence

from summarizers.grounding.compare import compare_one
from summarizers.grounding.correction import problems_of
from summarizers.grounding.reading import meanings
from summarizers.grounding.shortening import is_safe_shortening
from summarizers.grounding.source import Evidence
from summarizers.models.roles import WEIGHTS, Role
from summarizers.results import JudgedText, Span, Statement, judged
from summarizers.selection import with_context
from summarizers.text.lines import ENDS_SENTENCE
from summarizers.text.sentences import SourceSentence, split_sentences
from summarizers.text.words import one_line, tokens

WRITER = Role(
    "writing model",
    "MEDBRIEF_ANSWERS_PARAGRAPH",
    str(WEIGHTS / "answers-paragraph"),
    instruction="Shorten this answer to one paragraph. Use only its own words, and add nothing.",
)


def model_input(question: str, sentences: Sequence[str]) -> str:
    """What the model reads, in training and in use."""
    return one_line(f"{question} Answer: {' '.join(sentences)}")


def grounded(draft: str, sentences: Sequence[SourceSentence], chosen: Sequence[int]) -> tuple[Statement, ...]:
    """The draft's sentences in source order.

    One that fails the check gives way to the sentence it is most like.
    """
    texts = [sentence.text for sentence in sentences]
    worded: dict[int, str] = {}
    for written, shortens, _ in _checked(draft, texts, chosen):
        if shortens is not None:
            worded.setdefault(shortens, written)
            continue
        for index in _drawn_on(written, texts, chosen):
            worded[index] = texts[index]
    for index in list(worded or chosen):
        # A lead-in needs its items, and an item its lead-in, each word for word.
        items = [other for other in chosen if sentences[other].lead_in == index]
        if items or index not in worded or sentences[index].lead_in is not None:
            worded[index] = texts[index]
        worded |= {other: texts[other] for other in [*items, *with_context(sentences, index)[1:]]}
    return tuple(
        Statement(text, (Span(sentences[index].document, sentences[index].start, sentences[index].end),))
        for index, text in sorted(worded.items())
    )


def verdicts(
    draft: str, texts: Sequence[str], chosen: Sequence[int], statements: Sequence[Statement]
) -> tuple[JudgedText, ...]:
    told = {statement.text for statement in statements}
    return tuple(
        judged(WRITER.title, written, problems, told)
        for written, _, problems in _checked(draft, texts, chosen)
    )


def _checked(
    draft: str, texts: Sequence[str], chosen: Sequence[int]
) -> Iterator[tuple[str, int | None, list[str]]]:
    """Each sentence of the draft, with the sentence that it safely shortens, or else with its problems."""
    source = Evidence.of(*(texts[index] for index in chosen))
    for written in (sentence.text for sentence in split_sentences([draft])):
        comparison = compare_one(written, source)
        found = [chosen[number] for number in comparison.sentences]
        if (
            found
            and _has_its_words(written, texts[found[0]])
            and is_safe_shortening(written, texts[found[0]])
        ):
            yield _ended_like(written, texts[found[0]]), found[0], []
        else:
            yield written, None, problems_of(comparison) or ["It is no safe shortening of one sentence."]


def _has_its_words(written: str, source: str) -> bool:
    """In the same form: "Use ice" orders what "Using ice" only describes."""
    return set(tokens(written)) <= set(tokens(source))


def _ended_like(written: str, source: str) -> str:
    """A beam may end before its full stop. The statement ends as its source does, whichever beam won."""
    ending = ENDS_SENTENCE.search(source) or re.search(":$", source)
    if not ending:
        return written.rstrip(" .,;")
    stop = ending[0][0]
    return written if written.endswith(ending[0]) else written.rstrip(" .,;:!?") + stop


def _drawn_on(written: str, texts: Sequence[str], chosen: Sequence[int]) -> list[int]:
    """The closest sentence, and any other that the written one holds most of."""
    wanted = meanings(written)
    shared = {index: len(wanted & meanings(texts[index])) for index in chosen}
    closest = max(chosen, key=shared.__getitem__)
    return [
        index
        for index in chosen
        if shared[index] and (index == closest or shared[index] >= 0.8 * len(meanings(texts[index])))
    ]
