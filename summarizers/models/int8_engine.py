"""Runs BART, BERT and RoBERTa in int8 on the CPU, through ONNX Runtime. It imports no other framework."""

import os
import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from summarizers.models.beam_search import BeamSearch
from summarizers.models.engines import MAX_NEW_TOKENS, Batch, Beam, Encoder, Tokenizing, Writer
from summarizers.models.hardware import threads
from summarizers.models.hub import read_json

_TEXTS_AT_ONCE = 8
_WORD = re.compile(r"[^\W\d_]+|\d+")


def _description(folder: Path) -> tuple[Tokenizer, Any, int]:
    """The tokenizer, the model's config, and the most tokens that the tokenizer allows."""
    return (
        Tokenizer.from_file(str(folder / "tokenizer.json")),
        SimpleNamespace(**read_json(folder / "config.json")),
        read_json(folder / "tokenizer_config.json")["model_max_length"],
    )


def _session(path: Path) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read on import
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads()
    # The graphs are fused as they are written.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # it keeps a plan for each shape that it has seen
    # Or one model's idle threads would spin on the cores that the next model needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _padded(rows: Sequence[Any], dtype: type = np.int64, padding: float = 0) -> np.ndarray:
    table: np.ndarray = np.full((len(rows), max(map(len, rows))), padding, dtype)
    for place, row in zip(table, rows, strict=True):
        place[: len(row)] = row
    return table


class _TokenTable:
    """Outside the graphs, so that a writer's two share it."""

    def __init__(self, folder: Path) -> None:
        self.arrays = load_file(folder / "tokens.safetensors")

    def embedded(self, ids: np.ndarray) -> np.ndarray:
        return self.arrays["embeddings"][ids] * self.arrays["scales"][ids][..., None]

    def inputs(self, batch: Batch) -> dict[str, np.ndarray]:
        ids = _padded([tokens.ids for tokens in batch])
        return {
            "embedded": self.embedded(ids),
            "positions": np.arange(ids.shape[1]),
            "mask": _padded([tokens.attention_mask for tokens in batch], np.int32),
        }


class Int8Encoder(Encoder):
    batch_tokens = 256  # a small batch stays in the CPU's cache
    batch_padding = 16  # about what it costs to start another batch

    def __init__(self, folder: Path) -> None:
        super().__init__(*_description(folder))
        self.table, self.encoder = _TokenTable(folder), _session(folder / "encoder.onnx")

    def states(self, batch: Batch) -> np.ndarray:
        types = _padded([tokens.type_ids for tokens in batch])
        return self.encoder.run(None, self.table.inputs(batch) | {"types": types})[0]

    logits = states  # a model's graph ends in its head, if it has one


class Int8Writer(Tokenizing, Writer):
    def __init__(self, folder: Path) -> None:
        tokenizer, self.config, longest = _description(folder)
        super().__init__(tokenizer, self.config, longest)
        self.table, self.settings = _TokenTable(folder), read_json(folder / "generation_config.json")
        self.encoder, self.step = _session(folder / "encoder.onnx"), _session(folder / "step.onnx")
        self.usual = self.table.arrays["usual"]

    def beams(self, texts: Sequence[str], count: int, instruction: str) -> list[list[Beam]]:
        encoded = self.encode(texts)
        shortest_first = sorted(range(len(texts)), key=lambda row: len(encoded[row]))
        found: dict[int, list[Beam]] = {}
        for start in range(0, len(texts), _TEXTS_AT_ONCE):
            rows = shortest_first[start : start + _TEXTS_AT_ONCE]
            found |= zip(rows, self._beams([encoded[row] for row in rows], count), strict=True)
        return [found[row] for row in range(len(texts))]

    def _beams(self, batch: Batch, count: int) -> list[list[Beam]]:
        # A search knows a token by its place in its text's vocabulary.
        vocabularies = [np.concatenate([self.usual, self._own_tokens(tokens.ids)]) for tokens in batch]
        searches = [self._search(count) for _ in batch]
        fixed, past = self._read(batch, vocabularies)
        going, parents = list(range(len(batch))), list(range(len(batch)))
        while going:
            last = np.array([vocabularies[row][[beam[-1] for beam in searches[row].beams]] for row in going])
            step = {
                "embedded": self.table.embedded(last),
                "positions": np.array([past[0].shape[2]]),
                "parents": np.array(parents),
            }
            scores, *past = self.step.run(None, fixed | step | _numbered("past", past))
            chosen = [searches[row].advance(own) for row, own in zip(going, scores, strict=True)]
            kept = [place for place, row in enumerate(going) if not searches[row].is_done]
            parents = [place * last.shape[1] + parent for place in kept for parent in chosen[place]]
            if len(kept) < len(going):
                going, fixed = [going[place] for place in kept], {name: fixed[name][kept] for name in fixed}
        return [
            [(self.tokenizer.decode(vocabulary[list(beam)].tolist()), total) for beam, total in search.best()]
            for vocabulary, search in zip(vocabularies, searches, strict=True)
        ]

    def _read(
        self, batch: Batch, vocabularies: list[np.ndarray]
    ) -> tuple[dict[str, np.ndarray], list[np.ndarray]]:
        """What every step needs, with a row for each text, and an empty past."""
        mask = _padded([tokens.attention_mask for tokens in batch], np.int32)
        layers, heads = self.config.decoder_layers, self.config.decoder_attention_heads
        shape = (2 * layers, len(batch), heads, mask.shape[1], self.config.d_model // heads)
        source = np.zeros(shape, np.float32)
        # One by one: a text fills the cores, and padding would be wasted on them.
        for row, tokens in enumerate(batch):
            np.concatenate(
                self.encoder.run(None, self.table.inputs([tokens])), out=source[:, row, :, : len(tokens)]
            )
        own_tokens = self.table.embedded(_padded([ids[len(self.usual) :] for ids in vocabularies]))
        biases = _padded([self.table.arrays["token_biases"][ids] for ids in vocabularies], np.float32, -1e9)
        fixed = {"mask": mask, "own_tokens": own_tokens.transpose(0, 2, 1).copy(), "biases": biases[:, None]}
        return fixed | _numbered("source", list(source)), list(source[..., :0, :])

    def _own_tokens(self, ids: Sequence[int]) -> np.ndarray:
        """The tokens that a text allows beside the usual ones, since our writers mostly copy."""
        if len(self.usual) == len(self.table.arrays["scales"]):
            return self.usual[:0]
        # A copied word is spelled with other tokens when it moves to a line's start, or changes its case.
        words = set(_WORD.findall(self.tokenizer.decode(ids)))
        forms = {
            space + own
            for word in words
            for own in (word, word.lower(), word.capitalize())
            for space in ("", " ")
        }
        spelled = self.tokenizer.encode_batch_fast(list(forms), add_special_tokens=False)
        return np.setdiff1d([*ids, *chain.from_iterable(tokens.ids for tokens in spelled)], self.usual)

    def _search(self, count: int) -> BeamSearch:
        names = ("decoder_start_token_id", "forced_bos_token_id", "eos_token_id")
        ids = [self.settings[name] for name in names if self.settings.get(name) is not None]
        *opening, end = np.searchsorted(self.usual, ids).tolist()
        return BeamSearch(
            opening,
            end,
            count=count,
            longest=self.settings.get("max_new_tokens") or MAX_NEW_TOKENS,
            no_repeat=self.settings.get("no_repeat_ngram_size") or 0,
        )


def _numbered(name: str, arrays: Sequence[np.ndarray]) -> dict[str, np.ndarray]:
    return {f"{name}_{number}": own for number, own in enumerate(arrays)}
