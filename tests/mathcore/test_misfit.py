import numpy as np
import pytest
from scipy import stats

from mathcore.misfit import one_and_rest, rough_model, with_probability

P = np.array([0.10, 0.20, 0.25, 0.35, 0.10])


@pytest.mark.parametrize("p", [P, [0.5, 0.5], [1, 0], [0, 0, 1], np.full(12, 1 / 12)])
def test_the_rough_model_is_wrong_but_rules_nothing_out(p):
    q = rough_model(p)
    assert q.sum() == pytest.approx(1)
    assert q.min() > 0.001
    assert stats.entropy(p, q) > 0.005


def test_the_others_keep_their_proportions():
    assert with_probability(P, 0, 0.199) == pytest.approx([0.199, 0.178, 0.2225, 0.3115, 0.089])
    assert with_probability(P, 3, [0.35, 1]) == pytest.approx(np.array([P, [0, 0, 0, 1, 0]]))


def test_others_that_had_nothing_share_equally():
    assert with_probability([0, 1, 0], 1, 0.4) == pytest.approx([0.3, 0.4, 0.3])


@pytest.mark.parametrize("seed", range(10))
def test_merging_the_others_keeps_kl(seed):
    rng = np.random.default_rng(seed)
    p = rng.dirichlet(np.ones(seed + 2))
    q = with_probability(p, seed, rng.random())
    assert stats.entropy(one_and_rest(p, seed), one_and_rest(q, seed)) == pytest.approx(stats.entropy(p, q))
