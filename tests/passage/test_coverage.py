import numpy as np
import torch
from hypothesis import given
from hypothesis import strategies as st

from summarizers.passage.coverage import FEATURES, coverage_scores, read_grams


def scores(sentences, likely):
    vectors = [torch.ones(len(text.split()), 4) for text in ["Why?", *sentences]]
    grams = read_grams("Why?", sentences, vectors, np.full(len(sentences), 0.5))
    assert grams.features.shape[1] == FEATURES and grams.features.isfinite().all()
    chances = np.array([[0.9 if set(name) <= likely else 0.01, 0, 0] for name in grams.names])
    return coverage_scores(grams, chances, np.ones(len(sentences)))


def test_a_repeated_point_earns_nothing_twice():
    chosen = (
        scores(["Rest heals.", "Rest heals.", "Cars park.", "Cold numbs."], {"rest", "heal", "cold", "numb"})
        > 0.5
    )
    assert chosen.tolist() == [True, False, False, True]


@given(
    st.lists(st.lists(st.sampled_from(["rest", "cold", "car", "é"]), min_size=1).map(" ".join), max_size=70)
)
def test_scores_are_shares(sentences):
    result = scores(["rest", *sentences], {"rest"})
    assert ((result >= 0) & (result <= 1)).all() and result.max() > 0.5
