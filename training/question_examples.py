"""Examples for the focus model, the type model and the question writers (Zhu et al. 2021, section 6)."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from pathlib import Path

from tqdm import tqdm

from summarizers.errors import InputError
from summarizers.question.drafts import CONDITIONED, PLAIN, TYPES, QuestionCase
from summarizers.question.reading import Message, read_message
from training.back_translation import back_translate
from training.data.passages import fold_of
from training.data.questions import (
    QuestionRecord,
    read_medquad,
    read_meqsum,
    read_meqsum_asks,
    read_written_pairs,
)
from training.data.written_messages import read_written_messages
from training.kit.recipe import Recipe
from training.kit.train import Example

# Without a cap, MedQuAD's templates would drown out the real messages.
_MEDQUAD_PER_TYPE = 40
_MIN_LIKENESS = 0.75
_UNSEEN_FOLDS = range(1, 6)


def labelled_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    """For a pointer, each text with its focus. For a classifier, with its types."""
    cases = [case for case in meqsum_split(data_dir, split) if case.types]
    if split == "train":
        cases += read_written_pairs()
        templated = read_medquad(data_dir)
        for name in TYPES:
            of_type = [case for case in templated if name in case.types]
            cases += random.Random(recipe.seed).sample(of_type, min(_MEDQUAD_PER_TYPE, len(of_type)))
    examples = []
    for case, message in readable(cases):
        if recipe.kind == "classifier":
            # The short form too, since the model also judges candidates.
            labels = [float(name in case.types) for name in TYPES]
            examples += [
                Example(text, "", labels) for text in dict.fromkeys([message.core_text, case.reference])
            ]
        elif span := locate(case.foci, message.core_text):
            examples.append(Example(message.core_text, "", 0, span=span))
    return examples


def writer_examples(recipe: Recipe, data_dir: Path, split: str) -> list[Example]:
    """A conditioned writer learns from predicted focus and types, as it will get them in use."""
    if recipe.layout not in ("plain", "conditioned"):
        raise InputError("A question writer's layout is 'plain' or 'conditioned'.")
    cases, draw = meqsum_split(data_dir, split), random.Random(recipe.seed)
    with_written = recipe.data == "meqsum-and-written"
    if with_written and split == "train":
        # Experts often name what the patient only described. A small writer learns from that to invent.
        cases = read_meqsum_asks(data_dir)
    if split == "train" and recipe.most_per_opening:
        cases = resampled(cases, recipe.most_per_opening, draw)
    if with_written:
        # A writer that also learned from `more/` did worse on real messages.
        written = read_written_messages(split, with_more=False)
        cases += [QuestionRecord(own.text, " ".join(own.asks)) for own in written if own.asks]
    if split == "train":
        cases += read_written_pairs() * recipe.written_pairs
        if recipe.back_translation:
            cases = draw.sample(cases, min(recipe.max_examples // 2 or len(cases), len(cases)))
            texts = back_translate(
                [message.core_text for _, message in readable(cases)], recipe.back_translation
            )
            cases += [
                replace(case, message=text) for (case, _), text in zip(readable(cases), texts, strict=True)
            ]
    role = PLAIN if recipe.layout == "plain" else CONDITIONED
    return [
        Example(QuestionCase(message).source(role), case.reference, 0)
        for case, message in tqdm(readable(cases), unit="message", disable=None)
    ]


def meqsum_split(data_dir: Path, split: str) -> list[QuestionRecord]:
    return [
        case for case in read_meqsum(data_dir) if (fold_of(case.reference, 16) == 0) == (split != "train")
    ]


def unseen_meqsum(data_dir: Path) -> list[QuestionRecord]:
    return list(filter(is_unseen, read_meqsum(data_dir)))


def is_unseen(case: QuestionRecord) -> bool:
    """Kept from every model of the default method. The focus and type models learn only labelled cases."""
    return not case.types and fold_of(case.reference, 16) in _UNSEEN_FOLDS


def resampled(cases: Sequence[QuestionRecord], most: int, draw: random.Random) -> list[QuestionRecord]:
    """At most `most` cases for each first four words of the target."""
    seen: Counter[tuple[str, ...]] = Counter()
    kept = []
    for case in draw.sample(cases, len(cases)):
        opening = tuple(case.reference.lower().split()[:4])
        seen[opening] += 1
        if seen[opening] <= most:
            kept.append(case)
    return kept


def locate(foci: Sequence[str], text: str) -> tuple[int, int] | None:
    """The first stretch of `text` that is most like a focus. The labels spell it as the summary does."""
    words = list(re.finditer(r"\w+", text))
    best, found = _MIN_LIKENESS, None
    for focus in foci:
        size = len(re.findall(r"\w+", focus))
        for first in range(len(words)):
            for last in words[first : first + size + 1]:
                likeness = SequenceMatcher(
                    None, text[words[first].start() : last.end()].lower(), focus.lower()
                )
                if likeness.quick_ratio() > best and likeness.ratio() > best:
                    best, found = likeness.ratio(), (words[first].start(), last.end())
        if found:
            break
    return found


def readable(cases: Sequence[QuestionRecord]) -> list[tuple[QuestionRecord, Message]]:
    """Leaves out what the product would refuse."""
    pairs = []
    for case in cases:
        try:
            message = read_message(case.message)
        except InputError:
            continue
        if message.lines:
            pairs.append((case, message))
    return pairs
