"""A small sequence model over the sentences of each answer, on top of two local estimators."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

from summarizers.text.sentences import SourceSentence
from summarizers.text.words import count_words, topic_stems

FORMAT = 1
FEATURES = 31


def stack_features(
    question: str,
    sentences: Sequence[SourceSentence],
    local: np.ndarray,
    context: np.ndarray,
    similarity: np.ndarray,
) -> list[np.ndarray]:
    """For each answer, an array (sentences, FEATURES). `similarity` is the TF-ISF matrix."""
    logit, in_context = (np.log(p.clip(1e-4) / (1 - p).clip(1e-4)) for p in (local, context))
    documents = np.array([sentence.document for sentence in sentences])
    words = np.array([count_words(sentence.text) for sentence in sentences])
    elsewhere = similarity * (documents[:, None] != documents)
    order = np.argsort(-local, kind="stable")
    rank = np.argsort(order)
    words_ahead = (np.cumsum(words[order]) - words[order])[rank]
    asked = set(topic_stems(question))
    columns = [
        logit,
        logit - logit.max(),
        in_context,
        in_context - in_context.mean(),
        np.log1p(rank),
        np.log1p(words_ahead) / 2,
        np.full(len(local), np.log(words.sum()) - 6),
        np.full(len(local), logit.mean()),
        np.log1p(words),
        3 * elsewhere.max(axis=1),
        20 * elsewhere @ (local / local.sum()),
        3 * (similarity * (rank[:, None] > rank)).max(axis=1),  # repeats a better sentence
        3 * np.tril(similarity, -1).max(axis=1),  # repeats an earlier one
        3 * np.r_[0, np.diagonal(similarity, -1)],
        [3 * len(asked & set(topic_stems(s.text))) / max(1, len(asked)) for s in sentences],
        [s.lead_in is not None for s in sentences],
        [s.text.endswith(":") for s in sentences],
        [not s.text.endswith((".", ":")) for s in sentences],
    ]
    table, answers = np.column_stack(columns), []
    for number, (_, members) in enumerate(groupby(range(len(sentences)), key=lambda index: documents[index])):
        rows = list(members)
        own, place = logit[rows], np.arange(len(rows))
        near = np.exp(-abs(place[:, None] - place) / 2)
        whole = [own.mean(), in_context[rows].mean(), own.max() - logit.max(), np.log(len(rows)), number == 0]
        within = [
            own - own.max(),
            near @ own / near.sum(axis=1),
            near @ in_context[rows] / near.sum(axis=1),
            np.r_[own[0], own[:-1]],
            np.r_[own[1:], own[-1]],
            place == 0,
            np.log1p(place),
            place / len(rows),
        ]
        answers.append(
            np.column_stack([table[rows], np.tile(whole, (len(rows), 1)), *within]).astype(np.float32)
        )
    return answers


@dataclass(frozen=True)
class Stack:
    """The references copy runs of sentences, which a recurrent layer can follow.

    `weights` are those of torch's layers: `runs`, a two-way GRU, and the linear `direct` and `from_runs`.
    `library` is theirs. It is torch in training, and in use numpy, which is seconds quicker to import.
    """

    weights: Mapping[str, Any]
    library: ModuleType = np

    @property
    def hidden(self) -> int:
        return self.weights["runs.weight_hh_l0"].shape[1]

    def logits(self, answers: Sequence[np.ndarray]) -> Any:
        """One for each sentence of each answer, in order."""
        table = self.library.asarray(np.concatenate(answers))
        places = np.split(np.arange(len(table)), np.cumsum(list(map(len, answers)))[:-1])
        forward = self._states(table, places, "l0")
        backward = self._states(table, [rows[::-1] for rows in places], "l0_reverse")
        states = self.library.hstack([forward, backward])
        return (self._linear("direct.{}", table) + self._linear("from_runs.{}", states))[:, 0]

    def probabilities(self, answers: Sequence[np.ndarray]) -> np.ndarray:
        return np.exp(-np.logaddexp(0, -self.logits(answers), dtype=float))

    def _states(self, table: Any, runs: Sequence[np.ndarray], direction: str) -> Any:
        """The GRU's state at each row of `table`. It reads all `runs` of rows in step."""
        tanh, size, runs = self.library.tanh, self.hidden, sorted(runs, key=len, reverse=True)
        steps = [[rows[step] for rows in runs if step < len(rows)] for step in range(len(runs[0]))]
        inputs = self._linear(f"runs.{{}}_ih_{direction}", table)
        states = [self.library.zeros((len(runs), size), dtype=table.dtype)]
        for rows in steps:
            state = states[-1][: len(rows)]
            new, old = inputs[rows], self._linear(f"runs.{{}}_hh_{direction}", state)
            gates = (1 + tanh((new + old)[:, : 2 * size] / 2)) / 2  # the sigmoid
            reset, keep = gates[:, :size], gates[:, size:]
            states.append(keep * state + (1 - keep) * tanh(new[:, 2 * size :] + reset * old[:, 2 * size :]))
        return self.library.vstack(states[1:])[np.argsort(np.concatenate(steps))]

    def _linear(self, name: str, inputs: Any) -> Any:
        return inputs @ self.weights[name.format("weight")].T + self.weights[name.format("bias")]


def save_combiners(folder: Path, stack: Stack, ensemble: dict[str, float]) -> None:
    """The stack, and the ensemble's weight for each member."""
    folder.mkdir(parents=True, exist_ok=True)
    save_file(dict(stack.weights), folder / "model.safetensors")
    config = {"format": FORMAT, "hidden": stack.hidden, "ensemble": ensemble}
    (folder / "config.json").write_text(json.dumps(config, indent=1) + "\n")


def read_combiners(folder: Path) -> tuple[Stack, dict[str, float]]:
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("format") != FORMAT:
        raise ValueError("it isn't a stack that this version can read.")
    stack = Stack(load_file(folder / "model.safetensors"))
    stack.logits([np.zeros((1, FEATURES), np.float32)])  # so that weights that don't fit fail while loading
    return stack, config["ensemble"]
