"""Runs any model through transformers: on a GPU, through bitsandbytes, or in float32."""

from collections.abc import Sequence
from typing import Any

import torch
import transformers

from summarizers.models import hardware
from summarizers.models.checkpoints import read_config, read_model, read_tokenizer
from summarizers.models.engines import MAX_NEW_TOKENS, Batch, Beam, Encoder, Prompt, Writer

_INSTRUCTION_TOKENS = 128
_HEADS = ["classifier", "pooler", "qa_outputs", "lm_head"]


def _placed(name: str, auto_class: str, tokenizer: Any, place: torch.device) -> Any:
    dtype, precision = hardware.dtype(place), hardware.precision()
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
    def __init__(self, name: str, auto_class: str) -> None:
        tokenizer = read_tokenizer(name)
        self.model = _placed(name, auto_class, tokenizer, hardware.encoder_device())
        super().__init__(self.model.config, tokenizer)  # unlike the base's, it has the adapter's labels

    def states(self, batch: Batch) -> torch.Tensor:
        return self._run(batch).last_hidden_state.float().cpu()

    def logits(self, batch: Batch) -> torch.Tensor:
        output = self._run(batch)
        is_pointer = "start_logits" in output
        logits = (
            torch.stack([output.start_logits, output.end_logits], dim=-1) if is_pointer else output.logits
        )
        return logits.float().cpu()

    @torch.no_grad()
    def _run(self, batch: Batch) -> Any:
        with hardware.memory_explained():
            padded = self.tokenizer.pad(dict(batch), padding_side="right", return_tensors="pt")
            return self.model(**padded.to(self.model.device))


class TorchWriter(Writer):
    """A seq2seq model, or a chat model."""

    def __init__(self, name: str) -> None:
        super().__init__(read_config(name), read_tokenizer(name))
        self.is_chat = not self.config.is_encoder_decoder
        if self.is_chat:
            if not self.tokenizer.chat_template:
                raise ValueError("it is neither a seq2seq model nor a chat model.")
            self.window -= MAX_NEW_TOKENS + _INSTRUCTION_TOKENS
        auto_class = "AutoModelForCausalLM" if self.is_chat else "AutoModelForSeq2SeqLM"
        self.model = _placed(name, auto_class, self.tokenizer, hardware.device())

    def beams(self, prompts: Sequence[Prompt], count: int, instruction: str) -> list[list[Beam]]:
        with hardware.memory_explained():
            return [self._beams(*prompt, count, instruction) for prompt in prompts]

    @torch.no_grad()
    def _beams(self, text: str, opening: str, count: int, instruction: str) -> list[Beam]:
        tokenizer, settings, skipped = self.tokenizer, self.model.generation_config, 0
        if self.is_chat:
            chat = [{"role": "user", "content": f"{instruction}\n\n{text}"}]
            text = tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)
            skipped = len(tokenizer.tokenize(text))
            inputs = tokenizer(text + opening, add_special_tokens=False, return_tensors="pt")
        else:
            inputs = tokenizer(text, return_tensors="pt")
            if opening:
                first = [settings.decoder_start_token_id, settings.forced_bos_token_id]
                ids = [i for i in first if i is not None] + tokenizer.encode(
                    opening, add_special_tokens=False
                )
                inputs["decoder_input_ids"] = torch.tensor([ids])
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
