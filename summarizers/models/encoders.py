"""Sentence scores from a cross-encoder, and sentence embeddings."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch

from summarizers.models.loading import EMBEDDER, SCORER, Role, device, load
from summarizers.models.windows import batches, count_tokens, pieces
from summarizers.results import Progress, no_progress


@torch.inference_mode()
def relevance(
    question: str,
    sentences: Sequence[str],
    progress: Progress = no_progress,
    *,
    role: Role = SCORER,
    reverse: bool = False,
) -> np.ndarray:
    """The probability that each sentence answers the question (Zhu et al. 2021, eq. 1). Shape: (sentences,).

    A sentence or question too long for the model is read in pieces, and the best pair of pieces counts.
    With `reverse`, the model reads the sentence first.
    """
    scorer = load(role, progress)
    tokenizer, distinct = scorer.tokenizer, list(dict.fromkeys(sentences))
    best = dict.fromkeys(distinct, 0.0)
    with scorer.lock:
        room = scorer.window - tokenizer.num_special_tokens_to_add(pair=True)
        asks = pieces(tokenizer, question, room // 2)
        room -= max(count_tokens(tokenizer, ask) for ask in asks)
        triples = [
            (text, ask, part) for text in distinct for part in pieces(tokenizer, text, room) for ask in asks
        ]
        owners, *columns = zip(*triples, strict=True)
        ordered = columns[::-1] if reverse else columns
        for rows, batch in batches(tokenizer, *ordered, progress=progress, step="Scoring sentences"):
            for row, probability in zip(rows, _positive(scorer.model, batch), strict=True):
                best[owners[row]] = max(best[owners[row]], probability)
    return np.array([best[text] for text in sentences])


def _positive(model: Any, batch: Any) -> list[float]:
    logits = model(**batch.to(device())).logits.cpu().double()
    # One logit is the two-class softmax with the other class held at zero.
    return (logits[:, 0].sigmoid() if logits.shape[1] == 1 else logits.softmax(-1)[:, 1]).tolist()


@torch.inference_mode()
def embed(texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """The mean of each text's token states, over all its pieces, at unit length. Shape: (texts, hidden)."""
    embedder = load(EMBEDDER, progress)
    tokenizer = embedder.tokenizer
    sums = {text: torch.zeros(embedder.model.config.hidden_size) for text in texts}
    with embedder.lock:
        room = embedder.window - tokenizer.num_special_tokens_to_add()
        owners, parts = zip(
            *((text, part) for text in sums for part in pieces(tokenizer, text, room)), strict=True
        )
        for rows, batch in batches(tokenizer, parts, progress=progress, step="Comparing sentences"):
            states = embedder.model(**batch.to(embedder.model.device)).last_hidden_state
            totals = (states * batch["attention_mask"].unsqueeze(-1)).sum(dim=1).cpu()
            for row, total in zip(rows, totals, strict=True):
                sums[owners[row]] += total
    return torch.nn.functional.normalize(torch.stack([sums[text] for text in texts])).double().numpy()


@torch.inference_mode()
def classify(role: Role, text: str, progress: Progress = no_progress) -> list[float]:
    """The probability of class 1, for each piece of the text that the model can read at once."""
    classifier = load(role, progress)
    with classifier.lock:
        parts = pieces(classifier.tokenizer, text, classifier.window - 2)
        return [
            probability
            for _, batch in batches(
                classifier.tokenizer, parts, progress=progress, step=f"Running the {role.title}"
            )
            for probability in _positive(classifier.model, batch)
        ]
