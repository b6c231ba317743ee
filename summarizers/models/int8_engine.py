"""Runs BART, BERT and RoBERTa in int8 on the CPU, through CTranslate2."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import ctranslate2
import numpy as np
import torch
import transformers
from safetensors.torch import load_file
from torch.nn.functional import linear

from summarizers.models.checkpoints import read_config, read_tokenizer
from summarizers.models.engines import MAX_NEW_TOKENS, Batch, Beam, Encoder, Prompt, Writer
from summarizers.models.hardware import writing_workers

_TEXTS_AT_ONCE = 8


def _runner(kind: Any, folder: Path, workers: int = 1) -> Any:
    threads = torch.get_num_threads()
    runner = kind(str(folder / "int8"), device="cpu", inter_threads=workers, intra_threads=threads // workers)
    torch.set_num_threads(threads)  # the two share OpenMP, and loading changed its count
    return runner


class Int8Encoder(Encoder):
    def __init__(self, folder: Path) -> None:
        super().__init__(read_config(str(folder)), read_tokenizer(str(folder)))
        self.encoder = _runner(ctranslate2.Encoder, folder)
        head = folder / "head.safetensors"
        self.head = load_file(head) if head.is_file() else {}

    def states(self, batch: Batch) -> torch.Tensor:
        output = self.encoder.forward_batch(batch["input_ids"], token_type_ids=batch.get("token_type_ids"))
        return torch.from_numpy(np.array(output.last_hidden_state))

    def logits(self, batch: Batch) -> torch.Tensor:
        states = self.states(batch)
        if "dense.weight" in self.head:
            states = linear(states[:, 0], self.head["dense.weight"], self.head["dense.bias"]).tanh()
        return linear(states, self.head["out.weight"], self.head["out.bias"])


class Int8Writer(Writer):
    def __init__(self, folder: Path) -> None:
        super().__init__(read_config(str(folder)), read_tokenizer(str(folder)))
        self.translator = _runner(ctranslate2.Translator, folder, writing_workers())
        self.settings = transformers.GenerationConfig.from_pretrained(folder)

    def beams(self, prompts: Sequence[Prompt], count: int, instruction: str) -> list[list[Beam]]:
        tokenizer, first = self.tokenizer, self.settings.forced_bos_token_id
        texts, openings = zip(*prompts, strict=True)
        start = [] if first is None else tokenizer.convert_ids_to_tokens([first])
        results = self.translator.translate_batch(
            [tokenizer.convert_ids_to_tokens(ids) for ids in tokenizer(list(texts))["input_ids"]],
            [start + tokenizer.tokenize(opening) for opening in openings],
            max_batch_size=min(_TEXTS_AT_ONCE, -(-len(texts) // self.translator.num_translators)),
            beam_size=count,
            num_hypotheses=count,
            no_repeat_ngram_size=self.settings.no_repeat_ngram_size or 0,
            max_input_length=0,
            max_decoding_length=self.settings.max_new_tokens or MAX_NEW_TOKENS,
            return_end_token=True,
            return_scores=True,
        )
        # A beam's score is its log probability over its length.
        return [
            [
                (
                    tokenizer.decode(tokenizer.convert_tokens_to_ids(tokens), skip_special_tokens=True),
                    score * len(tokens),
                )
                for tokens, score in zip(result.hypotheses, result.scores, strict=True)
            ]
            for result in results
        ]
