"""A small sequence model over the sentences of each answer, on top of two local estimators."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence, unpack_sequence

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
) -> list[Tensor]:
    """For each answer, a tensor (sentences, FEATURES). `similarity` is the TF-ISF matrix."""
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
            torch.from_numpy(np.column_stack([table[rows], np.tile(whole, (len(rows), 1)), *within])).float()
        )
    return answers


class Stack(nn.Module):
    """The references copy runs of sentences, which a recurrent layer can follow."""

    def __init__(self, hidden: int = 8) -> None:
        super().__init__()
        self.direct = nn.Linear(FEATURES, 1)
        self.runs = nn.GRU(FEATURES, hidden, bidirectional=True)
        self.from_runs = nn.Linear(2 * hidden, 1)

    def forward(self, answers: Sequence[Tensor]) -> Tensor:
        """One logit for each sentence of each answer, in order."""
        states = unpack_sequence(self.runs(pack_sequence(list(answers), enforce_sorted=False))[0])
        return (self.direct(torch.cat(list(answers))) + self.from_runs(torch.cat(states))).squeeze(1)

    @torch.no_grad()
    def probabilities(self, answers: Sequence[Tensor]) -> np.ndarray:
        return self(answers).double().sigmoid().numpy()


def save_combiners(folder: Path, stack: Stack, ensemble: dict[str, float]) -> None:
    """The stack, and the ensemble's weight for each member."""
    folder.mkdir(parents=True, exist_ok=True)
    save_file(stack.state_dict(), folder / "model.safetensors")
    config = {"format": FORMAT, "hidden": stack.runs.hidden_size, "ensemble": ensemble}
    (folder / "config.json").write_text(json.dumps(config, indent=1) + "\n")


def read_combiners(folder: Path) -> tuple[Stack, dict[str, float]]:
    config = json.loads((folder / "config.json").read_bytes())
    if config.get("format") != FORMAT:
        raise ValueError("it isn't a stack that this version can read.")
    stack = Stack(config["hidden"])
    stack.load_state_dict(load_file(folder / "model.safetensors"))
    return stack.eval(), config["ensemble"]
