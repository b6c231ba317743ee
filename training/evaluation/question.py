"""Scores the question methods, with predicted focus and types."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from summarizers.metrics import markdown_table
from summarizers.question.drafts import CONDITIONED, PLAIN, QuestionCase, type_names, write_together
from summarizers.question.methods import METHODS
from summarizers.question.ranking import overlap
from summarizers.question.reading import read_message
from summarizers.question.vocabulary import is_essential
from summarizers.text.words import tokens, topic_stems
from training.data.questions import QuestionRecord, read_mediqa_questions
from training.evaluation.scoring import rouge_table
from training.evaluation.techniques import written_in_trial
from training.kit.recipe import Recipe, from_settings, read_settings
from training.oracle import greedy_oracle
from training.question_examples import meqsum_split, readable, unseen_meqsum

_STOCK = re.compile(r"(?i)what are the treatments for|where can i find information on")
_THROUGH_GERMAN = [
    {"model": "google/flan-t5-base", "prefix": "Translate English to German: "},
    {"model": "google/flan-t5-base", "prefix": "Translate German to English: "},
]
# Short runs, so that all six fit in about 20 minutes on a laptop.
_TRIAL = {"max_examples": 320, "epochs": 1}
TECHNIQUES: dict[str, dict] = {
    "plain": {},
    "focus and type": {"layout": "conditioned"},
    "re-sampling": {"most_per_opening": 25},
    "3 layers frozen": {"freeze_layers": 3},
    "PGD": {"pgd_steps": 1},
    "back-translation": {"back_translation": _THROUGH_GERMAN},
}


def evaluate(data_dir: Path, split: str) -> str:
    cases = read_mediqa_questions(data_dir, split)
    drafts = [QuestionCase(read_message(case.message)) for case in cases]
    for role in (PLAIN, CONDITIONED):
        write_together(drafts, role)
    outputs = defaultdict(list)
    for case, own in zip(cases, drafts, strict=True):
        lines = [line.text for line in own.message.lines]
        outputs["whole message"].append(case.message)
        for method in METHODS.local:
            outputs[method].append(METHODS.run(own, METHODS.settings(method)).summary)
        outputs["oracle"].append(" ".join(lines[i] for i in greedy_oracle(lines, case.reference)))
    references = [case.reference for case in cases]
    faults = [
        (name, _stock_share(texts), str(sum(map(_invents, texts, cases))))
        for name, texts in (
            {"references": references} | {method: outputs[method] for method in METHODS.local}
        ).items()
    ]
    held_out = [
        (case, QuestionCase(message)) for case, message in readable(meqsum_split(data_dir, "stopping"))
    ]
    labelled = {split: list(zip(cases, drafts, strict=True)), "MeQSum, held out": held_out}
    return "\n\n".join(
        [
            f"MEDIQA 2021 task 1, {split}: {len(cases)} messages",
            rouge_table(outputs, references, against=METHODS.default),
            *_on_unseen_meqsum(data_dir),
            markdown_table(
                ["Output", "Stock openings", "With a drug or number that the message lacks"], faults
            ),
            markdown_table(
                ["Labels", "Cases", "Focus, exact", "Focus F1, by word", "Type F1"],
                [
                    [name, *_label_scores(pairs)]
                    for name, pairs in labelled.items()
                    if any(c.types for c, _ in pairs)
                ],
            ),
        ]
    )


def _on_unseen_meqsum(data_dir: Path) -> list[str]:
    """The plain writer learned from these messages, so it is left out."""
    pairs = readable(unseen_meqsum(data_dir))
    drafts = [QuestionCase(message) for _, message in pairs]
    write_together(drafts, CONDITIONED)
    outputs = {
        method: [METHODS.run(own, METHODS.settings(method)).summary for own in drafts]
        for method in METHODS.local
        if method != "raw-plain"
    }
    return [
        f"MeQSum, outside training: {len(pairs)} messages",
        rouge_table(outputs, [case.reference for case, _ in pairs], against=METHODS.default),
    ]


def evaluate_techniques(data_dir: Path, split: str) -> str:
    """Trains one writer a technique in runs/techniques, and scores its raw output."""
    cases, outputs = read_mediqa_questions(data_dir, split), {}
    drafts = [QuestionCase(read_message(case.message)) for case in cases]
    for name, change in TECHNIQUES.items():
        recipe = from_settings(Recipe, read_settings("question-plain") | _TRIAL | change)
        role = CONDITIONED if recipe.layout == "conditioned" else PLAIN
        folder = Path("runs", "techniques", name.replace(" ", "-"))
        outputs[name] = written_in_trial(recipe, data_dir, folder, [own.source(role) for own in drafts])
    stock = markdown_table(
        ["Technique", "Stock openings"], [(name, _stock_share(texts)) for name, texts in outputs.items()]
    )
    return f"{rouge_table(outputs, [case.reference for case in cases], against='plain')}\n\n{stock}"


def _stock_share(texts: Sequence[str]) -> str:
    return f"{np.mean([bool(_STOCK.match(text)) for text in texts]):.0%}"


def _invents(text: str, case: QuestionRecord) -> bool:
    return any(
        word[-1].isdigit() or is_essential(word) for word in set(tokens(text)) - set(tokens(case.message))
    )


def _label_scores(pairs: Sequence[tuple[QuestionRecord, QuestionCase]]) -> list[str]:
    """A focus is scored against the closest of its labels, and the types by micro-averaged F1."""
    focus, types = [], Counter[str]()
    for case, drafts in pairs:
        if case.types:
            found = set(topic_stems(drafts.focus))
            golds = [set(topic_stems(gold)) for gold in case.foci]
            focus.append(max((overlap(found, gold) for gold in golds), default=0))
            predicted = set(type_names(drafts.type_probabilities))
            types.update(right=2 * len(predicted & set(case.types)), named=len(predicted) + len(case.types))
    scores = (np.mean(np.array(focus) == 1), np.mean(focus), types["right"] / types["named"])
    return [str(len(focus)), *(f"{score:.2f}" for score in scores)]
