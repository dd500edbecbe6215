import numpy as np
import pytest
from scipy import integrate, optimize, stats

from mathcore.geometry import bend, theta
from mathcore.information import kl
from mathcore.projection import Bell, Peaks, best_coin, kl_to_two_flips, two_flips

DATA = np.random.default_rng(0).dirichlet([0.7] * 3, 20)
PEAKS = Peaks((0.7, 0.3), (Bell(-1, 0.4), Bell(2.5, 0.8)))


@pytest.mark.parametrize("u", [0, 0.3, 1])
def test_two_flips_are_binomial(u):
    assert two_flips(u) == pytest.approx(stats.binom.pmf([0, 1, 2], 2, u))


def test_the_family_is_an_e_geodesic():
    assert bend(theta(two_flips(np.linspace(0.01, 0.99, 30)))) < 1e-12


def test_the_best_coin_has_the_least_kl():
    for p in DATA:
        found = optimize.minimize_scalar(lambda u, p=p: stats.entropy(p, two_flips(u)), bounds=(0, 1))
        assert best_coin(p) == pytest.approx(found.x, abs=1e-4)
        assert kl_to_two_flips(p, best_coin(p)) == pytest.approx(found.fun, abs=1e-6)


def test_projecting_the_empirical_distribution_is_maximum_likelihood():
    heads = np.repeat([0, 1, 2], [9, 3, 8])
    found = optimize.minimize_scalar(lambda u: -stats.binom.logpmf(heads, 2, u).sum(), bounds=(0, 1))
    assert best_coin([0.45, 0.15, 0.40]) == pytest.approx(found.x, abs=1e-4)


def test_pythagoras():
    u = np.linspace(0.01, 0.99, 15)
    for p in DATA:
        best = two_flips(best_coin(p))
        assert kl_to_two_flips(p, u) == pytest.approx(kl(p, best) + kl(best, two_flips(u)))


@pytest.mark.parametrize("p", [[1, 0, 0], [0, 0, 1], [1e-30, 0, 1], [1, 0, 1e-300], [1, 5e-324, 0]])
def test_data_at_a_corner_projects_onto_itself(p):
    assert two_flips(best_coin(p)) == pytest.approx(p)
    assert kl_to_two_flips(p, best_coin(p)) == pytest.approx(0)


def test_kl_to_a_bell_matches_quadrature():
    def integrand(x):
        p = 0.7 * stats.norm.pdf(x, -1, 0.4) + 0.3 * stats.norm.pdf(x, 2.5, 0.8)
        return p * (np.log(p) - stats.norm.logpdf(x, -1, 0.5))

    assert PEAKS.kl_to(Bell(-1, 0.5)) == pytest.approx(integrate.quad(integrand, -8, 12)[0])


def test_the_best_bell_has_the_least_kl():
    found = optimize.minimize(lambda bell: PEAKS.kl_to(Bell(*bell)), [0, 1], method="Nelder-Mead")
    assert tuple(PEAKS.best_bell()) == pytest.approx(found.x, abs=1e-3)
