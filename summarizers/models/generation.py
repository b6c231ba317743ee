"""Candidate texts from a seq2seq model."""

from dataclasses import dataclass

import torch

from summarizers.models.loading import Role, device, load
from summarizers.models.windows import pieces
from summarizers.results import Progress, no_progress

BEAMS = 4
_MAX_NEW_TOKENS = 96


@dataclass(frozen=True)
class Candidate:
    """`probability` is its share among the candidates for one piece of input."""

    text: str
    probability: float


@torch.inference_mode()
def generate(role: Role, text: str, progress: Progress = no_progress) -> list[list[Candidate]]:
    """The beams, best first, for each piece of the text that the model can read at once."""
    generator = load(role, progress)
    model, tokenizer = generator.model, generator.tokenizer
    found = []
    with generator.lock:
        parts = pieces(tokenizer, text, generator.window - tokenizer.num_special_tokens_to_add())
        for done, part in enumerate(parts):
            progress(done / len(parts), f"Running the {role.title}")
            output = model.generate(
                **tokenizer(part, return_tensors="pt").to(device()),
                num_beams=BEAMS,
                num_return_sequences=BEAMS,
                do_sample=False,
                length_penalty=1.0,
                max_new_tokens=model.generation_config.max_new_tokens or _MAX_NEW_TOKENS,
                return_dict_in_generate=True,
                output_scores=True,
            )
            # A beam's score is its log probability over its length.
            shares = (output.sequences_scores * (output.beam_indices >= 0).sum(dim=1)).softmax(0).tolist()
            texts = tokenizer.batch_decode(output.sequences, skip_special_tokens=True)
            found.append([Candidate(text.strip(), share) for text, share in zip(texts, shares, strict=True)])
    return found
