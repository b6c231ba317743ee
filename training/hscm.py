"""Trains HSCM (Deng et al. 2020, eq. 13 and section 3.1)."""

import random
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
import transformers
from safetensors.torch import save_file
from torch.nn.functional import binary_cross_entropy_with_logits
from tqdm import tqdm

from summarizers.errors import InputError
from summarizers.metrics import ngrams
from summarizers.passage import features
from summarizers.passage.case import PassageCase, read_case
from summarizers.passage.coverage import REPEATS
from summarizers.passage.hscm import HSCM, Config, Encoded
from summarizers.passage.reading import encode, grams_of
from training.data.passages import PassageRecord, read_passages
from training.kit.recipe import from_settings
from training.kit.runs import LOGGING_STEPS, claim, other_settings, resume, run_arguments
from training.oracle import greedy_oracle

_COVERAGE_STEPS = 2000
# A projected word's mean dot product with itself, when training starts. Far more would saturate eq. 2.
_OWN_PRODUCT = 10.0
# At the full rate, the projection soon forgets which words are alike, and they all attend to "was" or "were".
_PROJECTION_PACE = 0.2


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
    fit(recipe, examples, folder).save(folder / "best")
    return folder / "best"


def untrained(recipe: HscmRecipe, examples: Sequence[Labelled]) -> HSCM:
    """The model that training starts from."""
    torch.manual_seed(recipe.seed)
    sizes = {
        "embedding_size": examples[0].encoded.question.shape[1],
        "features": features.COUNT * recipe.extended,
    }
    config = from_settings(Config, {"embeddings": recipe.embeddings, **sizes, **recipe.model})
    if not 0 <= config.projection <= config.embedding_size:
        raise InputError(f"The projection is from 0 to {config.embedding_size}, the word vectors' width.")
    model = HSCM(config)
    if layer := model.word_level.project:
        layer.weight.data = _main_directions(examples, config.projection)
    return model


def _main_directions(examples: Sequence[Labelled], count: int) -> torch.Tensor:
    """The projection that best keeps the words' dot products. A random one would drown them in noise."""
    texts = [words for own in examples for words in (own.encoded.question, *own.encoded.sentences)]
    moments = sum((words.T @ words for words in texts), torch.zeros(())).double() / sum(map(len, texts))
    strengths, directions = torch.linalg.eigh(moments)
    scale = (_OWN_PRODUCT / strengths[-count:].sum().clamp(min=1e-12)).sqrt()
    return (scale * directions[:, -count:].T).float().contiguous()


def fit(recipe: HscmRecipe, examples: Sequence[Labelled], folder: Path) -> HSCM:
    """Trains in `folder`, from its last checkpoint if it has one."""
    batches = _Batches(recipe, examples)
    _convert_old_checkpoint(folder, recipe, len(batches))
    claim(folder, recipe)
    model = untrained(recipe, examples)
    arguments = run_arguments(recipe, folder, max_grad_norm=2.0)
    objective = _Objective(model).to(arguments.device)
    optimizer = torch.optim.Adam(_weight_groups(model, recipe))
    schedule: Any = torch.optim.lr_scheduler.LinearLR(optimizer, 1.0, 0.0, len(batches) * recipe.epochs)
    resume(_HscmTrainer(objective, arguments, train_dataset=batches, optimizers=(optimizer, schedule)))
    model.cpu().eval()
    if model.coverage:
        _fit_coverage(model, model.coverage, examples, recipe.seed)
    return model


def _weight_groups(model: HSCM, recipe: HscmRecipe) -> list[dict[str, Any]]:
    rates = {
        "": recipe.learning_rate,
        "shortcut.": recipe.feature_learning_rate,
        "word_level.project.": recipe.learning_rate * _PROJECTION_PACE,
    }
    groups: dict[str, list[torch.Tensor]] = {"": [], "shortcut.": []}  # a checkpoint always has these two
    for name, weight in model.named_parameters():
        groups.setdefault(max(filter(name.startswith, rates), key=len), []).append(weight)
    return [{"params": weights, "lr": rates[start]} for start, weights in groups.items()]


class _Objective(torch.nn.Module):
    """Eq. 13, averaged within each case so that long passages don't drown out short ones."""

    def __init__(self, hscm: HSCM) -> None:
        super().__init__()
        self.hscm = hscm

    def forward(self, cases: Sequence[Encoded], labels: Sequence[torch.Tensor]) -> dict[str, torch.Tensor]:
        losses = [
            binary_cross_entropy_with_logits(row[: len(gold)], gold)
            for row, gold in zip(self.hscm(cases).logits, labels, strict=True)
        ]
        return {"loss": torch.stack(losses).mean()}


@dataclass
class _Batches(torch.utils.data.IterableDataset):
    """An epoch's order, windows and dropout follow from the seed and its number, so a run resumes exactly."""

    recipe: HscmRecipe
    examples: Sequence[Labelled]
    epoch: int = 0

    def set_epoch(self, epoch: int) -> None:
        self.epoch = epoch

    def __len__(self) -> int:
        return -(-len(self.examples) // self.recipe.batch_size)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        recipe, size = self.recipe, self.recipe.batch_size
        torch.manual_seed(recipe.seed + self.epoch)
        draw = random.Random(recipe.seed + self.epoch)
        shuffled = draw.sample(self.examples, len(self.examples))
        for start in range(0, len(shuffled), size):
            cases, labels = zip(
                *(_window(recipe, own, draw) for own in shuffled[start : start + size]), strict=True
            )
            yield {"cases": cases, "labels": labels}


class _HscmTrainer(transformers.Trainer):
    """A batch is whole cases of any shape, which can be neither collated nor split over several GPUs."""

    def get_train_dataloader(self) -> Any:
        return self.train_dataset

    def compute_loss(self, model: Any, inputs: Any, *arguments: Any, **options: Any) -> Any:
        return super().compute_loss(self.model, inputs, *arguments, **options)  # type: ignore[arg-type]


def _convert_old_checkpoint(folder: Path, recipe: HscmRecipe, steps_an_epoch: int) -> None:
    """Rewrites the single file that a run of a format 1 model left, as a checkpoint of the Trainer."""
    path = folder / "checkpoint.pt"
    if not path.exists():
        return
    saved = torch.load(path, map_location="cpu")
    if saved["recipe"] != repr(recipe):
        raise other_settings(folder)
    claim(folder, recipe)
    steps = saved["epochs"] * steps_an_epoch
    checkpoint = folder / f"checkpoint-{steps}"
    checkpoint.mkdir(exist_ok=True)
    save_file({f"hscm.{name}": own for name, own in saved["model"].items()}, checkpoint / "model.safetensors")
    torch.save(saved["optimizer"], checkpoint / "optimizer.pt")
    torch.save(saved["schedule"], checkpoint / "scheduler.pt")
    state = transformers.TrainerState(
        global_step=steps,
        train_batch_size=recipe.batch_size,
        logging_steps=LOGGING_STEPS,
        stateful_callbacks=[transformers.TrainerControl()],  # type: ignore[list-item]
    )
    state.save_to_json(str(checkpoint / "trainer_state.json"))
    path.unlink()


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
