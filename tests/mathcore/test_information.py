import mpmath
import numpy as np
import pytest
from scipy import special, stats

from mathcore import information as info

P = [0.10, 0.20, 0.25, 0.35, 0.10]
pytestmark = pytest.mark.filterwarnings("error")


def random_pair(seed):
    rng = np.random.default_rng(seed)
    return rng.dirichlet(np.full(rng.integers(2, 13), 0.7), size=2)


def test_the_stations_entropy():
    assert info.entropy(P) == pytest.approx(1.496, abs=5e-4)


@pytest.mark.parametrize("seed", range(20))
def test_agrees_with_scipy(seed):
    p, q = random_pair(seed)
    assert info.entropy(p) == pytest.approx(stats.entropy(p))
    assert info.kl(p, q) == pytest.approx(stats.entropy(p, q))
    assert info.kl_terms(p, q) == pytest.approx(special.rel_entr(p, q))
    assert info.cross_entropy(p, q) == pytest.approx(-special.xlogy(p, q).sum())
    assert info.softmax(30 * q) == pytest.approx(special.softmax(30 * q))


@pytest.mark.parametrize("seed", range(20))
def test_cross_entropy_is_entropy_plus_a_positive_sum_of_terms_of_both_signs(seed):
    p, q = random_pair(seed)
    terms = info.kl_terms(p, q)
    assert terms.min() < 0 < terms.sum()
    assert info.cross_entropy(p, q) == pytest.approx(info.entropy(p) + terms.sum())


def test_what_never_happens_costs_nothing():
    assert info.entropy([0.5, 0.5, 0]) == pytest.approx(np.log(2))
    assert info.kl_terms([1, 0, 0], [0.5, 0.5, 0]).tolist() == [np.log(2), 0, 0]


def test_ruling_out_what_happens_costs_infinitely_much():
    assert info.surprise(0) == info.cross_entropy([0.9, 0.1], [1, 0]) == info.kl([0.9, 0.1], [1, 0]) == np.inf


def test_certainty_gives_plain_zero():
    for zero in (info.surprise(1), info.entropy([1, 0]), info.kl([1, 0], [1, 0])):
        assert zero == 0
        assert not np.signbit(zero)


def test_rounding_never_makes_kl_negative():
    p = np.random.default_rng(0).dirichlet(np.ones(5), size=200)
    log_q = info.log_softmax(np.log(p) + 3)
    assert info.kl_terms_from_log(p, log_q).sum(axis=-1).min() < 0
    assert info.kl_from_log(p, log_q).min() == 0


def test_the_loss_is_right_where_q_underflows():
    logits = [1000, -1000, 0, 3, 999]
    total = mpmath.log(sum(mpmath.exp(z) for z in logits))
    exact = float(sum(p * (total - z) for p, z in zip(P, logits, strict=True)))
    assert info.softmax(logits).min() == 0
    assert info.cross_entropy_from_log(P, info.log_softmax(logits)) == pytest.approx(exact, rel=1e-12)


def test_distributions_lie_along_the_last_axis():
    many = info.normalise(np.random.default_rng(1).random((3, 4, 5)))
    assert many.sum(axis=-1) == pytest.approx(np.ones((3, 4)))
    assert info.kl(P, many)[2, 1] == pytest.approx(stats.entropy(P, many[2, 1]))
