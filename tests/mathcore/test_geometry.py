import numpy as np
import pytest
from scipy import special, stats

from mathcore import geometry
from mathcore.geometry import bend, e_geodesic, eta, m_geodesic, product, theta, warped

A, B = [0.49, 0.50, 0.01], [0.01, 0.55, 0.44]
T = np.linspace(0, 1, 21)
PAIRS = np.random.default_rng(0).dirichlet([0.6] * 3, (25, 2))


def test_midpoints_and_product():
    assert m_geodesic(A, B, 0.5) == pytest.approx([0.250, 0.525, 0.225])
    assert e_geodesic(A, B, 0.5) == pytest.approx([0.106, 0.794, 0.100], abs=5e-4)
    assert product(A, B) == pytest.approx([0.017, 0.967, 0.015], abs=5e-4)


def test_the_e_geodesic_is_a_weighted_geometric_mean():
    for a, b in PAIRS:
        mean = stats.gmean([a, b], weights=[[0.7], [0.3]])
        assert e_geodesic(a, b, 0.3) == pytest.approx(mean / mean.sum())


def test_each_geodesic_is_straight_and_even_in_its_own_coordinates():
    for a, b in PAIRS:
        assert eta(m_geodesic(a, b, T)) == pytest.approx(np.linspace(eta(a), eta(b), len(T)))
        assert theta(e_geodesic(a, b, T)) == pytest.approx(np.linspace(theta(a), theta(b), len(T)))
    assert bend(eta(e_geodesic(A, B, T))) > 0.2
    assert bend(theta(m_geodesic(A, B, T))) > 1


def test_multiplying_adds_theta():
    for a, b in PAIRS:
        assert theta(product(a, b)) == pytest.approx(theta(a) + theta(b))


def test_a_product_survives_underflow_and_keeps_zeros():
    assert product([1e-200, 1e-200, 1, 0], [1e-200, 3e-200, 0, 1]) == pytest.approx([0.25, 0.75, 0, 0])


def test_eta_is_the_gradient_of_the_log_partition_function():
    for p in PAIRS[:, 0]:
        up, down = (theta(p) + sign * 1e-6 * np.eye(2) for sign in (1, -1))
        rise = special.logsumexp(up @ geometry.STATISTICS.T, axis=1)
        rise -= special.logsumexp(down @ geometry.STATISTICS.T, axis=1)
        assert rise / 2e-6 == pytest.approx(eta(p), abs=1e-7)
        assert geometry.log_from_theta(theta(p)) == pytest.approx(np.log(p))


def test_theta_does_not_exist_on_the_edge():
    with pytest.raises(ValueError, match="edge"):
        theta([0.5, 0.5, 0])


def test_the_warp_runs_from_eta_to_theta_without_a_jump():
    p = PAIRS[:, 0]
    assert warped(np.log(p), 0) == pytest.approx(eta(p) * [6, 4.5])
    assert warped(np.log(p), 1) == pytest.approx(theta(p))
    assert warped(np.log(p), 1 - 1e-10) == pytest.approx(theta(p))


@pytest.mark.parametrize("warp", [0.2, 0.5, 0.9])
def test_the_warp_never_folds(warp):
    nudged = theta(PAIRS[:, 0])[:, None] + 1e-4 * np.array([[0, 0], [1, 0], [0, 1]])
    images = warped(geometry.log_from_theta(nudged), warp)
    assert (np.linalg.det(images[:, 1:] - images[:, :1]) > 0).all()


def test_probability_lines_hold_one_outcome_fixed():
    lines = np.exp(geometry.probability_lines([0.3], [-2, 0, 50]))
    assert lines.sum(axis=-1) == pytest.approx(1)
    assert lines[[0, 1, 2], :, [0, 1, 2]] == pytest.approx(0.3)
    assert np.log(lines[0, :, 2] / lines[0, :, 1]) == pytest.approx([-2, 0, 50])


def test_bend():
    assert bend([[0, 0], [0, 2], [3, 4]]) == pytest.approx(1.2)
    assert bend([[1, 1], [1, 1]]) == 0


def test_two_outcomes_warp_from_their_probability_to_their_log_odds():
    share = T[1:-1]
    assert geometry.warped_pair(special.logit(share), 0) == pytest.approx(6 * share - 3)
    assert geometry.warped_pair(special.logit(share), 1) == pytest.approx(special.logit(share))
    assert (np.diff(geometry.warped_pair(special.logit(share), 0.5)) > 0).all()
