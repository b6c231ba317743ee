"""The global estimator: a Markov chain over sentences (Zhu et al. 2021, section 2.3)."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from summarizers.text.words import topic_stems


def tf_isf_similarity(sentences: Sequence[str]) -> np.ndarray:
    """Cosines of term frequency times inverse sentence frequency. Shape: (sentences, sentences)."""
    from scipy.sparse import csr_array  # scikit-learn's TfidfVectorizer takes a second longer to import

    distinct, places, copies = np.unique(
        np.array(sentences, dtype=object), return_inverse=True, return_counts=True
    )
    stems = [topic_stems(sentence) for sentence in distinct]
    terms, columns = np.unique(np.array(list(chain.from_iterable(stems)), dtype=object), return_inverse=True)
    rows = np.repeat(np.arange(len(stems)), list(map(len, stems)))
    counts = csr_array((np.ones(len(rows)), (rows, columns)), shape=(len(stems), len(terms)))
    vectors = counts * (1 + np.log((1 + len(sentences)) / (1 + copies @ counts.sign())))
    vectors = vectors * (1 / np.sqrt((vectors * vectors).sum(axis=1)).clip(1e-12))[:, None]
    return (vectors @ vectors.T).toarray()[places][:, places]


def normalized(scores: np.ndarray) -> np.ndarray:
    """Eq. 4. Scores that are all zero count as equal."""
    total = scores.sum()
    return scores / total if total > 0 else np.full(len(scores), 1 / len(scores))


def transition_matrix(similarity: np.ndarray, local: np.ndarray) -> np.ndarray:
    """The row-stochastic E. A sentence can't vote for itself, and a negative similarity is no link.

    A sentence with no link at all passes its weight on by the local scores.
    """
    links = np.maximum(similarity, 0.0, dtype=float)
    np.fill_diagonal(links, 0)
    links[links.sum(axis=1) == 0] = normalized(local)
    links /= links.sum(axis=1, keepdims=True)
    return links


def stationary_distribution(similarity: np.ndarray, local: np.ndarray, w: float) -> np.ndarray:
    """The q* of eq. 5, for 0 < w <= 1.

    With eq. 3 put in, q* = w q + (1 - w) q* E. That linear system has one solution whatever the graph,
    so there is no iteration that could fail to converge.
    """
    system = transition_matrix(similarity, local)
    system *= w - 1
    system[np.diag_indices(len(local))] += 1
    return normalized(np.linalg.solve(system.T, w * normalized(local)).clip(0))
