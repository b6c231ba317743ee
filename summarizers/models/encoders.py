"""Sentence scores from a cross-encoder, and sentence embeddings."""

from collections.abc import Sequence

import numpy as np

from summarizers.models.engines import Batch, Encoder
from summarizers.models.loading import load_encoder
from summarizers.models.roles import EMBEDDER, SCORER, Role
from summarizers.models.windows import batches, pieces, placed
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
    best = dict.fromkeys(sentences, 0.0)
    with scorer.lock:
        room = scorer.window - scorer.tokenizer.num_special_tokens_to_add(True)
        asks = pieces(scorer, question, room // 2)
        room -= max(map(scorer.count_tokens, asks))
        owners, parts = _short_pieces(scorer, list(best), room)
        pairs = [(part, ask) if reverse else (ask, part) for part in parts for ask in asks]
        for rows, batch in batches(scorer, pairs, progress, "Scoring sentences"):
            for row, probability in zip(rows, _positive(scorer, batch), strict=True):
                owner = owners[row // len(asks)]
                best[owner] = max(best[owner], probability)
    return np.array([best[text] for text in sentences])


def _short_pieces(encoder: Encoder, texts: Sequence[str], room: int) -> tuple[list[str], list[str]]:
    """The text that each piece is from, and the pieces."""
    owned = [(text, part) for text in texts for part in pieces(encoder, text, room, short=True)]
    return [text for text, _ in owned], [part for _, part in owned]


def _sigmoid(logits: np.ndarray) -> np.ndarray:
    return np.exp(-np.logaddexp(0, -logits, dtype=float))


def _softmax(logits: np.ndarray) -> np.ndarray:
    return np.exp(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True, dtype=float))


def _positive(encoder: Encoder, batch: Batch) -> list[float]:
    logits = encoder.logits(batch)
    # One logit is the two-class softmax with the other class held at zero.
    return (_sigmoid(logits[:, 0]) if logits.shape[1] == 1 else _softmax(logits)[:, 1]).tolist()


def embed(texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """The mean of each text's token states, over all its pieces, at unit length. Shape: (texts, hidden)."""
    embedder = load_encoder(EMBEDDER, progress)
    sums = {text: np.zeros(embedder.width) for text in texts}
    with embedder.lock:
        owners, parts = _short_pieces(embedder, list(sums), embedder.room)
        for rows, batch in batches(embedder, parts, progress, "Comparing sentences"):
            for row, tokens, states in zip(rows, batch, embedder.states(batch), strict=True):
                sums[owners[row]] += states[: len(tokens)].sum(axis=0)
    vectors = np.stack([sums[text] for text in texts])
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)


def classify(role: Role, text: str, progress: Progress = no_progress) -> list[float]:
    """The probability of class 1, for each piece of the text that the model can read at once."""
    classifier = load_encoder(role, progress)
    with classifier.lock:
        parts = pieces(classifier, text, classifier.room)
        return [
            probability
            for _, batch in batches(classifier, parts, progress, f"Running the {role.title}")
            for probability in _positive(classifier, batch)
        ]


def label_probabilities(role: Role, texts: Sequence[str], progress: Progress = no_progress) -> np.ndarray:
    """Each label's own probability, the highest over a text's pieces. Shape: (texts, labels)."""
    classifier = load_encoder(role, progress)
    best = {text: np.zeros(classifier.labels) for text in texts}
    with classifier.lock:
        owners, parts = _short_pieces(classifier, list(best), classifier.room)
        for rows, batch in batches(classifier, parts, progress, f"Running the {role.title}"):
            for row, probabilities in zip(rows, _sigmoid(classifier.logits(batch)), strict=True):
                best[owners[row]] = np.maximum(best[owners[row]], probabilities)
    return np.array([best[text] for text in texts]).reshape(-1, classifier.labels)


def pair_probabilities(
    role: Role, firsts: Sequence[str], seconds: Sequence[str], progress: Progress = no_progress
) -> np.ndarray:
    """The softmax over the labels for each pair. Shape: (pairs, labels).

    A pair too long for the model loses tokens from the end of its longer text.
    """
    classifier = load_encoder(role, progress)
    pairs = list(zip(firsts, seconds, strict=True))
    found = np.zeros((len(pairs), classifier.labels))
    with classifier.lock:
        for rows, batch in batches(classifier, pairs, progress, f"Running the {role.title}"):
            found[rows] = _softmax(classifier.logits(batch))
    return found


def token_logits(
    role: Role, texts: Sequence[str], progress: Progress = no_progress
) -> list[tuple[np.ndarray, np.ndarray]]:
    """For each text, its tokens' offsets (tokens, 2) and their logits (tokens, labels).

    Special tokens are left out, and a text too long for the model is read in pieces.
    """
    tagger = load_encoder(role, progress)
    with tagger.lock:
        split = [pieces(tagger, text, tagger.room) for text in texts]
        distinct = list(dict.fromkeys(part for parts in split for part in parts))
        offsets, logits = {}, {}
        for rows, batch in batches(tagger, distinct, progress, f"Running the {role.title}"):
            for row, tokens, found in zip(rows, batch, tagger.logits(batch), strict=True):
                own = np.flatnonzero(np.equal(tokens.special_tokens_mask, 0))
                offsets[distinct[row]], logits[distinct[row]] = np.array(tokens.offsets)[own], found[own]
    return [
        (
            np.concatenate([offsets[part] + start for part, start in placed(parts)]),
            np.concatenate([logits[part] for part in parts]),
        )
        for parts in split
    ]


def best_span(role: Role, text: str, progress: Progress = no_progress) -> tuple[int, int]:
    """The whole words of `text` that a pointer model likes best, as offsets."""
    pointer = load_encoder(role, progress)
    found = [(-np.inf, 0, 0)]
    with pointer.lock:
        for part, offset in placed(pieces(pointer, text, pointer.room)):
            [tokens] = pointer.encode([part])
            starts, ends = pointer.logits([tokens])[0, 1:-1].T
            if len(starts):
                allowed = np.tril(np.triu(np.ones((len(starts), len(ends)), dtype=bool)), _SPAN_TOKENS)
                scores = np.where(allowed, starts[:, None] + ends, -np.inf)
                words = [tokens.word_ids[token + 1] for token in divmod(int(scores.argmax()), len(ends))]
                places = [
                    at for word, at in zip(tokens.word_ids, tokens.offsets, strict=True) if word in words
                ]
                found.append((float(scores.max()), offset + places[0][0], offset + places[-1][1]))
    return max(found)[1:]
