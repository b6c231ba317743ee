"""What the rest of the package asks of a loaded model, whichever library runs it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import torch

Batch = Mapping[str, list[list[int]]]
"""A tokenizer's output, unpadded."""

Prompt = tuple[str, str]
"""A text to read, and the words that the output must open with, if any."""

Beam = tuple[str, float]
"""A text and its log probability."""

MAX_NEW_TOKENS = 96
_LONGEST_WINDOW = 2048


class Engine:
    """Hold `lock` to use it: a fast tokenizer can't serve two threads at once."""

    def __init__(self, config: Any, tokenizer: Any) -> None:
        self.config, self.tokenizer, self.lock = config, tokenizer, threading.Lock()
        # The most tokens that it reads at once. RoBERTa reserves two positions.
        positions = getattr(config, "max_position_embeddings", 514) - 2
        self.window: int = min(tokenizer.model_max_length, positions, _LONGEST_WINDOW)


class Encoder(Engine, ABC):
    @abstractmethod
    def states(self, batch: Batch) -> "torch.Tensor":
        """Shape: (texts, tokens, hidden). Past a text's end the values mean nothing."""

    @abstractmethod
    def logits(self, batch: Batch) -> "torch.Tensor":
        """Shape: (texts, labels). A pointer's is (texts, tokens, 2): for the start, and for the end."""


class Writer(Engine, ABC):
    @abstractmethod
    def beams(self, prompts: Sequence[Prompt], count: int, instruction: str) -> list[list[Beam]]:
        """For each prompt, its beams, best first. Only a chat model reads the `instruction`."""
