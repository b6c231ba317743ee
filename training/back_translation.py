"""Rewords texts by translating them out of English and back (Zhu et al. 2021, section 4)."""

from collections.abc import Mapping, Sequence

import torch
from tqdm import tqdm

from summarizers.errors import InputError
from summarizers.models.checkpoints import read_model, read_tokenizer
from summarizers.models.hardware import device
from summarizers.text.sentences import split_sentences

_BATCH = 32


def back_translate(texts: Sequence[str], steps: Sequence[Mapping[str, str]]) -> list[str]:
    """Each step names a `model`, and the `prefix` that it needs, if any. Sentences go one by one."""
    if not all(isinstance(step, Mapping) and "model" in step for step in steps):
        raise InputError('Each step of back_translation needs a model: { model = "...", prefix = "..." }.')
    sentences = split_sentences(texts)
    current = [sentence.text for sentence in sentences]
    for step in steps:
        current = _translate(current, step["model"], step.get("prefix", ""))
    joined = [""] * len(texts)
    for sentence, text in zip(sentences, current, strict=True):
        joined[sentence.document] += f" {text}"
    return [text.strip() for text in joined]


@torch.no_grad()
def _translate(texts: Sequence[str], name: str, prefix: str) -> list[str]:
    tokenizer = read_tokenizer(name)
    model = read_model(name, "AutoModelForSeq2SeqLM", tokenizer).to(device())
    by_length = sorted(set(texts), key=lambda text: (len(text), text))
    done: dict[str, str] = {}
    for start in tqdm(range(0, len(by_length), _BATCH), desc="Translating", disable=None):
        batch = by_length[start : start + _BATCH]
        inputs = tokenizer([prefix + text for text in batch], padding=True, return_tensors="pt").to(device())
        output = model.generate(**inputs, num_beams=1, max_new_tokens=int(1.3 * inputs["input_ids"].shape[1]))
        done.update(zip(batch, tokenizer.batch_decode(output, skip_special_tokens=True), strict=True))
    return [done[text] for text in texts]
