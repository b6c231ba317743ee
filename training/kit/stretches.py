"""What a tagger learns: labels for stretches of a text. A stretch's logit is the mean of its tokens'."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import torch
from torch.nn.functional import binary_cross_entropy_with_logits
from torch.nn.utils.rnn import pad_sequence


@dataclass(frozen=True)
class LabelledStretch:
    """`labels` gives the target of each logit that is known, by its index. `weight` scales their loss."""

    start: int
    end: int
    labels: dict[int, float]
    weight: float = 1.0


def stretch_rows(encoded: Any, stretches: Sequence[LabelledStretch], size: int) -> list[list[float]]:
    """For each stretch in sight: its first token, the one after its last, its weight and its labels."""
    rows = []
    for stretch in stretches:
        tokens = [encoded.char_to_token(place) for place in range(stretch.start, stretch.end)]
        if seen := [token for token in tokens if token is not None]:
            labels = [stretch.labels.get(index, math.nan) for index in range(size)]
            rows.append([seen[0], seen[-1] + 1, stretch.weight, *labels])
    return rows


def stretch_collator(tokenizer: Any) -> Callable[[list[dict[str, Any]]], Any]:
    def collate(rows: list[dict[str, Any]]) -> Any:
        inputs = [{key: value for key, value in row.items() if key != "labels"} for row in rows]
        batch = tokenizer.pad(inputs, return_tensors="pt")
        batch["labels"] = pad_sequence([torch.tensor(row["labels"]) for row in rows], batch_first=True)
        return batch

    return collate


def stretch_loss(outputs: Any, rows: torch.Tensor, num_items_in_batch: Any = None) -> torch.Tensor:
    """`rows` is (texts, stretches, 3 + labels). Padding has no weight."""
    places = torch.arange(outputs.logits.shape[1], device=rows.device)
    inside = ((rows[..., :1] <= places) & (places < rows[..., 1:2])).float()
    logits = inside @ outputs.logits.float() / inside.sum(-1, keepdim=True).clamp(min=1)
    labels = rows[..., 3:]
    weights = rows[..., 2:3] * ~labels.isnan()
    return binary_cross_entropy_with_logits(logits, labels.nan_to_num(), weights, reduction="sum") / len(rows)
