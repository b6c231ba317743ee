"""What the rest of the package asks of a loaded model, whichever library runs it."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

import numpy as np
from tokenizers import Encoding, Tokenizer

Batch = Sequence[Encoding]
"""The tokens of each text or pair of texts, unpadded."""

Beam = tuple[str, float]
"""A text and its log probability."""

MAX_NEW_TOKENS = 96
_LONGEST_WINDOW = 2048


class Engine(ABC):
    """Hold `lock` to use it: a fast tokenizer can't serve two threads at once.

    It reads `window` tokens at once, and `room` of them are left for a single text.
    """

    def __init__(self, config: Any, longest: int, special_tokens: int) -> None:
        self.lock = threading.Lock()
        positions = getattr(config, "max_position_embeddings", 514) - 2  # RoBERTa reserves two
        self.window: int = min(longest, positions, _LONGEST_WINDOW)
        self.room = self.window - special_tokens

    @abstractmethod
    def count_tokens(self, text: str) -> int:
        """Without the special ones."""


class Tokenizing(Engine):
    """An engine with a tokenizer that needs no transformers."""

    def __init__(self, tokenizer: Tokenizer, config: Any, longest: int) -> None:
        super().__init__(config, longest, tokenizer.num_special_tokens_to_add(False))
        # A tokenizer's file may set both, for its makers' own use.
        tokenizer.no_padding()
        tokenizer.no_truncation()
        self.tokenizer = tokenizer

    def count_tokens(self, text: str) -> int:
        return len(self.tokenizer.encode(text, add_special_tokens=False))

    def encode(self, inputs: Sequence[str] | Sequence[tuple[str, str]]) -> list[Encoding]:
        """A pair that is too long for the window loses tokens from the end of its longer text."""
        self.tokenizer.enable_truncation(self.window)
        try:
            return self.tokenizer.encode_batch(list(inputs))
        finally:
            self.tokenizer.no_truncation()


class Encoder(Tokenizing):
    """A batch has at most `batch_tokens`, of which at most `batch_padding` are padding."""

    batch_tokens = batch_padding = 2048

    def __init__(self, tokenizer: Tokenizer, config: Any, longest: int) -> None:
        super().__init__(tokenizer, config, longest)
        self.width: int = config.hidden_size
        # A saved config leaves out the labels if there are two.
        self.labels = len(getattr(config, "id2label", range(2)))

    @abstractmethod
    def states(self, batch: Batch) -> np.ndarray:
        """Shape: (texts, tokens, width). Past a text's end the values mean nothing."""

    @abstractmethod
    def logits(self, batch: Batch) -> np.ndarray:
        """Shape: (texts, labels). For a tagger or a pointer: (texts, tokens, labels)."""


class Writer(Engine):
    @abstractmethod
    def beams(self, texts: Sequence[str], count: int, instruction: str) -> list[list[Beam]]:
        """For each text, its beams, best first. Only a chat model reads the `instruction`."""
