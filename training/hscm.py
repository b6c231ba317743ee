"""Trains HSCM (Deng et al. 2020, eq. 13 and section 3.1)."""

import random
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from summarizers.errors import InputError
from summarizers.metrics import ngrams
from summarizers.models.hardware import device
from summarizers.passage import features
from summarizers.passage.case import PassageCase, read_case
from summarizers.passage.coverage import REPEATS
from summarizers.passage.hscm import HSCM, Config, Encoded
from summarizers.passage.reading import encode, grams_of
from training.data.passages import PassageRecord, read_passages
from training.kit.recipe import from_settings
from training.oracle import greedy_oracle

_COVERAGE_STEPS = 2000


@dataclass(frozen=True, kw_only=True)
class HscmRecipe:
    """docs/training.md explains each field. `model` holds fields of `Config`."""

    kind: str
    data: Sequence[str]
    embeddings: str
    extended: bool = False
    model: dict[str, Any] = field(default_factory=dict)
    epochs: int = 4
    batch_size: int = 32
    learning_rate: float = 1e-3
    feature_learning_rate: float = 1e-2
    max_sentences: int = 30
    max_words: int = 30
    seed: int = 13


@dataclass(frozen=True)
class Labelled:
    case: PassageRecord
    analysis: PassageCase
    encoded: Encoded
    labels: torch.Tensor


def prepare(recipe: HscmRecipe, cases: Sequence[PassageRecord]) -> list[Labelled]:
    """Splits, embeds and labels each case. One that the product would refuse is skipped and counted."""
    prepared = []
    for case in tqdm(cases, desc="Preparing", unit="case", disable=None):
        try:
            analysis = read_case(case.question, case.passage)
        except InputError:
            continue
        labels = torch.zeros(len(analysis.texts))
        labels[greedy_oracle(analysis.texts, case.reference)] = 1
        encoded = encode(analysis, recipe.embeddings, with_features=recipe.extended)
        prepared.append(Labelled(case, analysis, encoded, labels))
    if len(prepared) < len(cases):
        print(
            f"Skipped {len(cases) - len(prepared)} of {len(cases)} cases as empty, too long or not English.",
            file=sys.stderr,
        )
    if not prepared:
        raise InputError("The data has no usable case.")
    return prepared


def train_hscm(recipe: HscmRecipe, data_dir: Path, folder: Path) -> Path:
    if "pubmedqa-test" in recipe.data:
        raise InputError("The PubMedQA test split is held out, and can't be trained on.")
    examples = prepare(recipe, [case for source in recipe.data for case in read_passages(data_dir, source)])
    fit(recipe, examples, checkpoints=folder).save(folder / "best")
    return folder / "best"


def fit(recipe: HscmRecipe, examples: Sequence[Labelled], checkpoints: Path | None = None) -> HSCM:
    """With `checkpoints`, saves each epoch there and resumes from the last."""
    torch.manual_seed(recipe.seed)
    sizes = {
        "embedding_size": examples[0].encoded.question.shape[1],
        "features": features.COUNT * recipe.extended,
    }
    model = HSCM(from_settings(Config, {"embeddings": recipe.embeddings, **sizes, **recipe.model})).to(
        device()
    )
    groups = [
        {
            "params": [
                w for name, w in model.named_parameters() if name.startswith("shortcut") == is_shortcut
            ],
            "lr": rate,
        }
        for is_shortcut, rate in [(False, recipe.learning_rate), (True, recipe.feature_learning_rate)]
    ]
    optimizer = torch.optim.Adam(groups)
    steps = -(-len(examples) // recipe.batch_size) * recipe.epochs
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, steps)
    parts: dict[str, Any] = {"model": model, "optimizer": optimizer, "schedule": schedule}

    first, path = 0, checkpoints and checkpoints / "checkpoint.pt"
    if path and path.exists():
        saved = torch.load(path, map_location="cpu")
        if saved["recipe"] != repr(recipe):
            raise InputError(f"{checkpoints} holds a run with other settings. Choose another --output.")
        first = saved["epochs"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    for epoch in tqdm(range(first, recipe.epochs), desc="Training", unit="epoch", leave=False, disable=None):
        torch.manual_seed(recipe.seed + epoch)
        draw = random.Random(recipe.seed + epoch)
        shuffled = draw.sample(examples, len(examples))
        for start in range(0, len(shuffled), recipe.batch_size):
            cases, labels = zip(
                *(_window(recipe, example, draw) for example in shuffled[start : start + recipe.batch_size]),
                strict=True,
            )
            optimizer.zero_grad()
            _loss(model, cases, labels).backward()
            torch.nn.utils.clip_grad_norm_(model.parameters(), 2.0)
            optimizer.step()
            schedule.step()
        if path:
            path.parent.mkdir(parents=True, exist_ok=True)
            state = {name: part.state_dict() for name, part in parts.items()}
            torch.save({"recipe": repr(recipe), "epochs": epoch + 1, **state}, path.with_suffix(".part"))
            path.with_suffix(".part").replace(path)
    model.cpu().eval()
    if model.coverage:
        _fit_coverage(model, model.coverage, examples, recipe.seed)
    return model


def _loss(model: HSCM, cases: Sequence[Encoded], labels: Sequence[torch.Tensor]) -> torch.Tensor:
    """Eq. 13, averaged within each case so that long passages don't drown out short ones."""
    logits = model(cases).logits
    losses = [
        binary_cross_entropy_with_logits(row[: len(gold)], gold.to(row.device))
        for row, gold in zip(logits, labels, strict=True)
    ]
    return torch.stack(losses).mean()


def _window(recipe: HscmRecipe, example: Labelled, draw: random.Random) -> tuple[Encoded, torch.Tensor]:
    """The paper's limits. A long passage gives another stretch each epoch, so that its end is learnt too."""
    whole = example.encoded
    start = draw.randint(0, max(0, len(whole.sentences) - recipe.max_sentences))
    rows = slice(start, start + recipe.max_sentences)
    sentences = [words[: recipe.max_words] for words in whole.sentences[rows]]
    return Encoded(whole.question[: recipe.max_words], sentences, whole.features[rows]), example.labels[rows]


def _fit_coverage(model: HSCM, network: torch.nn.Module, examples: Sequence[Labelled], seed: int) -> None:
    """After HSCM, whose probabilities it reads. Each passage counts the same, whatever its length."""
    inputs, targets, weights = [], [], []
    for example in examples:
        with torch.no_grad():
            probabilities = model([example.encoded]).logits[0].double().sigmoid().numpy()
        grams = grams_of(example.analysis, example.encoded, probabilities)
        words, pairs = ngrams(example.case.reference)
        wanted = words + pairs
        inputs.append(grams.features)
        targets.append(torch.tensor([wanted[name] for name in grams.names])[:, None] > torch.arange(REPEATS))
        weights.append(torch.ones(len(grams.names)) / len(grams.names))
    rows, labels = torch.cat(inputs), torch.cat(targets).float()
    torch.manual_seed(seed)
    optimizer = torch.optim.Adam(network.parameters(), 1e-2)
    schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, _COVERAGE_STEPS)
    for batch in torch.multinomial(torch.cat(weights), 512 * _COVERAGE_STEPS, replacement=True).split(512):
        optimizer.zero_grad()
        binary_cross_entropy_with_logits(network(rows[batch]), labels[batch]).backward()
        optimizer.step()
        schedule.step()
