"""Fits what sits on top of the local estimators: the stack, and the weights of the paper's ensemble."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import nn
from tqdm import tqdm

from summarizers.answers.case import AnswersCase, read_case
from summarizers.answers.scores import members, reranked
from summarizers.answers.stack import FEATURES, Stack, save_combiners
from summarizers.methods import PAPER_W
from summarizers.metrics import rouge
from summarizers.results import Summary
from summarizers.selection import Length, extract
from summarizers.text.words import count_words
from training.answer_examples import jaccard_labels
from training.data.answers import AnswersRecord, read_mediqa_answers
from training.kit.recipe import from_settings, read_settings

FOLDS = 10
PAPER_LENGTH = Length(20, "sentences")


@dataclass(frozen=True, kw_only=True)
class StackRecipe:
    kind: str
    hidden: int = 8
    steps: int = 60
    learning_rate: float = 0.02
    weight_decay: float = 0.03
    seed: int = 13


@dataclass(frozen=True)
class Scored:
    """A case that every member of the ensemble has read, with the ROUGE-2 of each alone."""

    case: AnswersRecord
    analysis: AnswersCase
    labels: torch.Tensor
    member_rouge: dict[str, float]

    def summary(self, scores: np.ndarray, length: Length) -> str:
        return _summary(self.analysis, scores, length)


def score_cases(cases: Sequence[AnswersRecord]) -> list[Scored]:
    scored = []
    for case in tqdm(cases, unit="case", disable=None):
        analysis = read_case(case.question, case.answers)
        alone = {
            name: rouge(_summary(analysis, scores, PAPER_LENGTH), case.reference)["rouge2"]
            for name, scores in members(analysis).items()
        }
        labels = torch.tensor(jaccard_labels(analysis.texts, case.reference)).float()
        scored.append(Scored(case, analysis, labels, alone))
    return scored


def train_stack(recipe: StackRecipe, data_dir: Path, folder: Path) -> Path:
    """Fits on the validation set, which the estimators haven't seen and which is like real use."""
    cases = score_cases(read_mediqa_answers(data_dir))
    save_combiners(folder / "best", fit_stack(recipe, cases), ensemble_weights(cases))
    return folder / "best"


def folds(count: int) -> Iterator[tuple[range, list[int]]]:
    """The cases of each fold, and the others."""
    for fold in range(min(FOLDS, count)):
        yield range(fold, count, FOLDS), [index for index in range(count) if index % FOLDS != fold]


def held_out_stack_scores(cases: Sequence[Scored]) -> list[np.ndarray]:
    """Each case's scores, from a stack that was fitted without it."""
    recipe, scores = from_settings(StackRecipe, read_settings("answers-stack")), {}
    for held_out, others in folds(len(cases)):
        stack = fit_stack(recipe, [cases[index] for index in others])
        for index in held_out:
            case = cases[index].analysis
            scores[index] = reranked(stack.probabilities(case.features), case.word_similarity, PAPER_W)
    return [scores[index] for index in range(len(cases))]


def ensemble_weights(cases: Sequence[Scored]) -> dict[str, float]:
    """Normalized ROUGE-2 (Zhu et al. 2021, section 5)."""
    totals = {name: sum(case.member_rouge[name] for case in cases) for name in cases[0].member_rouge}
    return {name: total / sum(totals.values()) for name, total in totals.items()}


def fit_stack(recipe: StackRecipe, cases: Sequence[Scored]) -> Stack:
    torch.manual_seed(recipe.seed)
    layers = nn.ModuleDict(
        {
            "direct": nn.Linear(FEATURES, 1),
            "runs": nn.GRU(FEATURES, recipe.hidden, bidirectional=True),
            "from_runs": nn.Linear(2 * recipe.hidden, 1),
        }
    )
    stack = Stack(dict(layers.named_parameters()), torch)
    answers = [answer for case in cases for answer in case.analysis.features]
    labels = torch.cat([case.labels for case in cases])
    # ROUGE is a mean over cases, and counts words within each.
    words = [torch.tensor(list(map(count_words, case.analysis.texts))) for case in cases]
    weights = torch.cat([own / own.sum() / len(cases) for own in words])
    optimizer = torch.optim.Adam(layers.parameters(), recipe.learning_rate, weight_decay=recipe.weight_decay)
    for _ in range(recipe.steps):
        optimizer.zero_grad()
        nn.functional.binary_cross_entropy_with_logits(
            stack.logits(answers), labels, weights, reduction="sum"
        ).backward()
        optimizer.step()
    return Stack({name: weight.numpy() for name, weight in layers.state_dict().items()})


def _summary(case: AnswersCase, scores: np.ndarray, length: Length) -> str:
    return extract(Summary, "", case.sentences, case.wordings, scores, length).summary
