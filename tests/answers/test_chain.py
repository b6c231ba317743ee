import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer

from summarizers.answers.chain import stationary_distribution, tf_isf_similarity, transition_matrix
from summarizers.mmr import marginal_relevance
from summarizers.text.words import topic_stems


@st.composite
def chains(draw):
    random, size = np.random.default_rng(draw(st.integers(0, 10_000))), draw(st.integers(1, 12))
    similarity = random.uniform(-1, 1, (size, size)) * (random.random((size, size)) < draw(st.floats(0, 1)))
    return (similarity + similarity.T) / 2, random.uniform(0.001, 1, size), draw(st.floats(0.01, 1))


@given(chains())
def test_agrees_with_personalized_pagerank(chain):
    similarity, local, w = chain
    graph = nx.from_numpy_array(similarity.clip(0) * (1 - np.eye(len(local))))
    expected = nx.pagerank(graph, 1 - w, dict(enumerate(local)), max_iter=10_000, tol=1e-13)
    assert stationary_distribution(*chain) == pytest.approx(list(expected.values()), abs=1e-8)


@given(chains())
def test_is_the_fixed_point_of_a_stochastic_matrix(chain):
    similarity, local, w = chain
    mixed = w * local / local.sum() + (1 - w) * transition_matrix(similarity, local)
    scores = stationary_distribution(*chain)
    assert mixed.sum(axis=1) == pytest.approx(1)
    assert scores @ mixed == pytest.approx(scores)


@pytest.mark.parametrize("sentences", [["One."], ["Same words.", "Same words."], ["It is.", "So it is."]])
def test_degenerate_input_gives_equal_scores(sentences):
    scores = stationary_distribution(tf_isf_similarity(sentences), np.zeros(len(sentences)), 0.5)
    assert scores == pytest.approx(1 / len(sentences))


def test_mmr_passes_over_a_twin():
    similarity = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])
    assert np.argsort(-marginal_relevance(np.array([0.9, 0.8, 0.6]), similarity)).tolist() == [0, 2, 1]


@given(st.lists(st.lists(st.sampled_from(["ice", "rest", "knee", "helps", "the"])).map(" ".join)))
def test_similarity_agrees_with_scikit_learn(sentences):
    sentences = [*sentences, "Ice."]
    vectors = TfidfVectorizer(analyzer=topic_stems).fit_transform(sentences)
    assert np.allclose(tf_isf_similarity(sentences), (vectors @ vectors.T).toarray(), atol=1e-12)
