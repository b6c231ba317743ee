"""Sentence scores from a cross-encoder, and sentence embeddings."""

from collections.abc import Sequence

import numpy as np

from summarizers.models.engines import Batch, Encoder
from summarizers.models.loading import load_encoder
from summarizers.models.roles import EMBEDDER, SCORER, Role
from summarizers.models.windows import batches, count_tokens, pieces
from summarizers.results import Progress, no_progress

_SPAN_TOKENS = 12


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
    scorer = load_encoder(role, progress)
    tokenizer, distinct = scorer.tokenizer, list(dict.fromkeys(sentences))
    best = dict.fromkeys(distinct, 0.0)
    with scorer.lock:
        room = scorer.window - tokenizer.num_special_tokens_to_add(pair=True)
        asks = pieces(tokenizer, question, room // 2)
        room -= max(count_tokens(tokenizer, ask) for ask in asks)
        triples = [
            (text, ask, part)
            for text in distinct
            for part in pieces(tokenizer, text, room, short=True)
            for ask in asks
        ]
        owners, *columns = zip(*triples, strict=True)
        ordered = columns[::-1] if reverse else columns
        for rows, batch in batches(tokenizer, *ordered, progress=progress, step="Scoring sentences"):
            for row, probability in zip(rows, _positive(scorer, batch), strict=True):
                best[owners[row]] = max(best[owners[row]], probability)
    return np.array([best[text] for text in sentences])


def _positive(encoder: Encoder, batch: Batch) -> list[float]:
    logits = encoder.logits(batch).double()
    # One logit is the two-class softmax with the other class held at zero.
    return (logits[:, 0].sigmoid() if logits.shape[1] == 1 else logits.softmax(-1)[:, 1]).tolist()


def embed(texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """The mean of each text's token states, over all its pieces, at unit length. Shape: (texts, hidden)."""
    embedder = load_encoder(EMBEDDER, progress)
    tokenizer = embedder.tokenizer
    sums = {text: np.zeros(embedder.config.hidden_size) for text in texts}
    with embedder.lock:
        room = embedder.window - tokenizer.num_special_tokens_to_add()
        owners, parts = zip(
            *((text, part) for text in sums for part in pieces(tokenizer, text, room, short=True)),
            strict=True,
        )
        for rows, batch in batches(tokenizer, parts, progress=progress, step="Comparing sentences"):
            for row, ids, states in zip(rows, batch["input_ids"], embedder.states(batch), strict=True):
                sums[owners[row]] += states[: len(ids)].sum(dim=0).numpy()
    vectors = np.stack([sums[text] for text in texts])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)


def classify(role: Role, text: str, progress: Progress = no_progress) -> list[float]:
    """The probability of class 1, for each piece of the text that the model can read at once."""
    classifier = load_encoder(role, progress)
    with classifier.lock:
        parts = pieces(classifier.tokenizer, text, classifier.window - 2)
        return [
            probability
            for _, batch in batches(
                classifier.tokenizer, parts, progress=progress, step=f"Running the {role.title}"
            )
            for probability in _positive(classifier, batch)
        ]


def label_probabilities(role: Role, texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """Each label's own probability, the highest over a text's pieces. Shape: (texts, labels)."""
    classifier = load_encoder(role, progress)
    best = np.zeros((len(texts), classifier.config.num_labels))
    with classifier.lock:
        split = [pieces(classifier.tokenizer, text, classifier.window - 2, short=True) for text in texts]
        owners, parts = zip(*((index, part) for index, own in enumerate(split) for part in own), strict=True)
        for rows, batch in batches(
            classifier.tokenizer, parts, progress=progress, step=f"Running the {role.title}"
        ):
            np.maximum.at(best, [owners[row] for row in rows], classifier.logits(batch).sigmoid().numpy())
    return best


def pair_probabilities(
    role: Role, firsts: Sequence[str], seconds: Sequence[str], progress: Progress = no_progress
) -> np.ndarray:
    """The softmax over the labels for each pair. Shape: (pairs, labels).

    A pair too long for the model loses tokens from the end of its longer text.
    """
    classifier = load_encoder(role, progress)
    found = np.zeros((len(firsts), classifier.config.num_labels))
    if not firsts:
        return found
    with classifier.lock:
        step, limit = f"Running the {role.title}", classifier.window
        for rows, batch in batches(
            classifier.tokenizer, firsts, seconds, progress=progress, step=step, limit=limit
        ):
            found[rows] = classifier.logits(batch).double().softmax(-1).numpy()
    return found


def best_span(role: Role, text: str, progress: Progress = no_progress) -> tuple[int, int]:
    """The whole words of `text` that a pointer model likes best, as offsets."""
    pointer = load_encoder(role, progress)
    found, offset = [(-np.inf, 0, 0)], 0
    with pointer.lock:
        for part in pieces(pointer.tokenizer, text, pointer.window - 2):
            encoded = pointer.tokenizer([part])
            starts, ends = pointer.logits(encoded)[0, 1:-1].numpy().T
            if len(starts):
                allowed = np.tril(np.triu(np.ones((len(starts), len(ends)), dtype=bool)), _SPAN_TOKENS)
                scores = np.where(allowed, starts[:, None] + ends, -np.inf)
                first, last = (
                    encoded.word_to_chars(encoded.token_to_word(token + 1))
                    for token in divmod(int(scores.argmax()), len(ends))
                )
                found.append((float(scores.max()), offset + first.start, offset + last.end))
            offset += len(part)
    return max(found)[1:]
