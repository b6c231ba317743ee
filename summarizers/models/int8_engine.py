"""Runs BART, BERT and RoBERTa in int8 on the CPU, through CTranslate2. It imports no other framework."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import ctranslate2
import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from summarizers.models.engines import MAX_NEW_TOKENS, Batch, Beam, Encoder, Prompt, Tokenizing, Writer
from summarizers.models.hardware import threads, writing_workers
from summarizers.models.hub import read_json

_TEXTS_AT_ONCE = 8


def _description(folder: Path) -> tuple[Tokenizer, Any, int]:
    """The tokenizer, the model's config, and the most tokens that the tokenizer allows."""
    return (
        Tokenizer.from_file(str(folder / "tokenizer.json")),
        SimpleNamespace(**read_json(folder / "config.json")),
        read_json(folder / "tokenizer_config.json")["model_max_length"],
    )


def _runner(kind: Any, folder: Path, workers: int = 1) -> Any:
    options = {"device": "cpu", "inter_threads": workers, "intra_threads": max(1, threads() // workers)}
    # Loading sets OpenMP's count for the thread that loads, and torch would go on with that count.
    with ThreadPoolExecutor(1) as aside:
        return aside.submit(kind, str(folder / "int8"), **options).result()


class Int8Encoder(Encoder):
    batch_tokens = 512  # a CPU gains nothing from more, and a small batch has less padding

    def __init__(self, folder: Path) -> None:
        super().__init__(*_description(folder))
        self.encoder = _runner(ctranslate2.Encoder, folder)
        head = folder / "head.safetensors"
        self.head = load_file(head) if head.is_file() else {}
        self.has_types = read_json(folder / "config.json")["type_vocab_size"] > 1

    def states(self, batch: Batch) -> np.ndarray:
        types = [tokens.type_ids for tokens in batch] if self.has_types else None
        output = self.encoder.forward_batch([tokens.ids for tokens in batch], token_type_ids=types)
        return np.array(output.last_hidden_state)

    def logits(self, batch: Batch) -> np.ndarray:
        states = self.states(batch)
        if "dense.weight" in self.head:
            states = np.tanh(self._layer("dense", states[:, 0]))
        return self._layer("out", states)

    def _layer(self, name: str, states: np.ndarray) -> np.ndarray:
        # Not `@`, which wakes BLAS's threads to spin on the cores that the next batch needs.
        return np.einsum("...i,oi->...o", states, self.head[f"{name}.weight"]) + self.head[f"{name}.bias"]


class Int8Writer(Tokenizing, Writer):
    def __init__(self, folder: Path) -> None:
        super().__init__(*_description(folder))
        self.translator = _runner(ctranslate2.Translator, folder, writing_workers())
        self.settings = read_json(folder / "generation_config.json")
        self.is_restricted = (folder / "int8" / "vmap.txt").is_file()

    def beams(self, prompts: Sequence[Prompt], count: int, instruction: str) -> list[list[Beam]]:
        tokenizer, first = self.tokenizer, self.settings.get("forced_bos_token_id")
        texts, openings = zip(*prompts, strict=True)
        start = [] if first is None else [tokenizer.id_to_token(first)]
        results = self.translator.translate_batch(
            [self._names(tokens.ids) for tokens in self.encode(texts)],
            [start + self._names(tokenizer.encode(text, add_special_tokens=False).ids) for text in openings],
            max_batch_size=min(_TEXTS_AT_ONCE, -(-len(texts) // self.translator.num_translators)),
            beam_size=count,
            num_hypotheses=count,
            no_repeat_ngram_size=self.settings.get("no_repeat_ngram_size") or 0,
            max_input_length=0,
            max_decoding_length=self.settings.get("max_new_tokens") or MAX_NEW_TOKENS,
            use_vmap=self.is_restricted,
            return_end_token=True,
            return_scores=True,
        )
        # A beam's score is its log probability over its length.
        return [
            [
                (self._text(tokens), score * len(tokens))
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]

    def _names(self, ids: Sequence[int]) -> list[Any]:
        return [self.tokenizer.id_to_token(number) for number in ids]

    def _text(self, names: Sequence[str]) -> str:
        ids = [number for name in names if (number := self.tokenizer.token_to_id(name)) is not None]
        return self.tokenizer.decode(ids, skip_special_tokens=True)
