"""Runs any model through transformers: on a GPU, through bitsandbytes, or in float32."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
import transformers
from torch.nn.utils.rnn import pad_sequence

from summarizers.models import hardware
from summarizers.models.checkpoints import read_config, read_model, read_tokenizer
from summarizers.models.engines import MAX_NEW_TOKENS, Batch, Beam, Encoder, Writer

_INSTRUCTION_TOKENS = 128
_HEADS = ["classifier", "pooler", "qa_outputs", "lm_head"]


def _placed(name: str, auto_class: str, tokenizer: Any, place: str) -> Any:
    dtype, precision = getattr(torch, hardware.dtype(place)), hardware.precision()
    if precision not in ("8bit", "4bit"):
        return read_model(name, auto_class, tokenizer).to(place, dtype)
    quantization = transformers.BitsAndBytesConfig(
        load_in_8bit=precision == "8bit",
        load_in_4bit=precision == "4bit",
        bnb_4bit_quant_type="nf4",
        bnb_4bit_compute_dtype=dtype,
        llm_int8_skip_modules=_HEADS,
    )
    return read_model(
        name, auto_class, tokenizer, dtype=dtype, quantization_config=quantization, device_map={"": place}
    )


class TorchEncoder(Encoder):
    def __init__(self, name: str, auto_class: str, place: str) -> None:
        tokenizer = read_tokenizer(name)
        self.model = _placed(name, auto_class, tokenizer, place)
        self.padding = tokenizer.pad_token_id
        self.has_types = "token_type_ids" in tokenizer.model_input_names
        # Unlike the base's, this config has the adapter's labels.
        super().__init__(tokenizer.backend_tokenizer, self.model.config, tokenizer.model_max_length)

    def states(self, batch: Batch) -> np.ndarray:
        return self._run(batch).last_hidden_state.float().cpu().numpy()

    def logits(self, batch: Batch) -> np.ndarray:
        output = self._run(batch)
        is_pointer = "start_logits" in output
        logits = (
            torch.stack([output.start_logits, output.end_logits], dim=-1) if is_pointer else output.logits
        )
        return logits.float().cpu().numpy()

    @torch.no_grad()
    def _run(self, batch: Batch) -> Any:
        def padded(rows: list[list[int]], padding: int = 0) -> torch.Tensor:
            tensors = [torch.tensor(row) for row in rows]
            return pad_sequence(tensors, batch_first=True, padding_value=padding).to(self.model.device)

        with hardware.memory_explained():
            inputs = {
                "input_ids": padded([tokens.ids for tokens in batch], self.padding),
                "attention_mask": padded([tokens.attention_mask for tokens in batch]),
            }
            if self.has_types:
                inputs["token_type_ids"] = padded([tokens.type_ids for tokens in batch])
            return self.model(**inputs)


class TorchWriter(Writer):
    """A seq2seq model, or a chat model."""

    def __init__(self, name: str, place: str) -> None:
        config, self.tokenizer = read_config(name), read_tokenizer(name)
        super().__init__(config, self.tokenizer.model_max_length, self.tokenizer.num_special_tokens_to_add())
        self.is_chat = not config.is_encoder_decoder
        if self.is_chat:
            if not self.tokenizer.chat_template:
                raise ValueError("it is neither a seq2seq model nor a chat model.")
            self.room -= MAX_NEW_TOKENS + _INSTRUCTION_TOKENS
        auto_class = "AutoModelForCausalLM" if self.is_chat else "AutoModelForSeq2SeqLM"
        self.model = _placed(name, auto_class, self.tokenizer, place)

    def count_tokens(self, text: str) -> int:
        return len(self.tokenizer(text, add_special_tokens=False, verbose=False)["input_ids"])

    def beams(self, texts: Sequence[str], count: int, instruction: str) -> list[list[Beam]]:
        with hardware.memory_explained():
            return [self._beams(text, count, instruction) for text in texts]

    @torch.no_grad()
    def _beams(self, text: str, count: int, instruction: str) -> list[Beam]:
        tokenizer, settings, skipped = self.tokenizer, self.model.generation_config, 0
        if self.is_chat:
            chat = [{"role": "user", "content": f"{instruction}\n\n{text}"}]
            text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
            skipped = len(tokenizer.tokenize(text))
            inputs = tokenizer(text, add_special_tokens=False, return_tensors="pt")
        else:
            inputs = tokenizer(text, return_tensors="pt")
        output = self.model.generate(
            **inputs.to(self.model.device),
            num_beams=count,
            num_return_sequences=count,
            do_sample=False,
            length_penalty=1.0,
            max_new_tokens=settings.max_new_tokens or MAX_NEW_TOKENS,
            return_dict_in_generate=True,
            output_scores=True,
        )
        written = output.sequences[:, skipped:]
        # A beam's score is its log probability over its length.
        totals = output.sequences_scores * (output.beam_indices >= 0).sum(dim=1)
        return list(
            zip(self.tokenizer.batch_decode(written, skip_special_tokens=True), totals.tolist(), strict=True)
        )
