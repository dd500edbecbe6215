import numpy as np
import pytest

from scenes.projection.facts import Projection, compute
from tests.scenes.claims.distributions import (
    cross_entropy,
    entropy,
    exact,
    nudged,
    orders,
    typed_distribution,
)
from tests.scenes.harness import facts_of


@pytest.fixture(scope="module")
def runs():
    rng = np.random.default_rng(5)
    heads = [*range(0, 101, 5), 83, 84]  # from u = 5/6 on, the move leaves a wider projection
    on_curve = [[(100 - k) ** 2 / 1e4, 2 * k * (100 - k) / 1e4, k * k / 1e4] for k in heads]
    drawn = [typed_distribution(rng, 3) for _ in range(100)]
    shares = [[0, 1, 0], [0.5, 0, 0.5], *on_curve, *(nudged(rng, p) for p in on_curve), *drawn]
    return [(exact(p), facts_of("projection", {"projection": {"data": p}})) for p in shares]


def projected(p):
    tails, heads = p[0] + p[1] / 2, p[1] / 2 + p[2]
    return [tails**2, 2 * tails * heads, heads**2]


def test_where_the_data_lies(runs):
    for p, facts in runs:
        words, best = facts.words(), projected(p)
        assert words["on_curve"] == (cross_entropy(p, best) - entropy(p) < 0.0005)
        assert words["exactly_on_curve"] in {sign == 0 for sign in orders(p[1], best[1])}, p
        assert words["on_curve"] or words["flips_match"] == (p[0] + p[2] > best[0] + best[2])
        assert not words["exactly_on_curve"] or facts.shown_kl(facts.u) == facts.kl == 0


def test_mixing_data_with_its_best_fit_leaves_the_best_fit(runs):
    us = np.linspace(0, 1, 201)[1:-1]
    for p, facts in runs:
        for mixed in (0.3, 1):
            assert us[facts.kl_at(us, mixed).argmin()] == pytest.approx(float(p[1] / 2 + p[2]), abs=0.0051)
        assert facts.shown_kl(facts.u, 1) == 0


def test_the_average_shown_is_that_of_the_data_and_of_its_fit():
    facts = compute(Projection(data=[0.2, 0.1, 0.7]))
    for p in (facts.data, facts.mixed_with_fit(0.4), facts.projection):
        assert facts.mean_heads == pytest.approx(p @ [0, 1, 2])


def test_other_data_lands_on_its_own_best_fit():
    facts = facts_of("projection")
    assert facts.others_at(1) == pytest.approx(np.array([projected(p) for p in facts.others_at(0)]))


def test_what_narrows_on_the_way_to_the_corner(runs):
    for p, facts in runs:
        words, moved = facts.words(), [(p[0] + 4) / 5, p[1] / 5, p[2] / 5]
        fit_narrows = orders(entropy(projected(moved)), entropy(projected(p))) == {-1}
        data_narrows = orders(entropy(moved), entropy(p)) == {-1}
        assert (words["turns_narrow"], words["fit_follows_data"]) == (
            fit_narrows,
            fit_narrows == data_narrows,
        )
        assert fit_narrows or min(max(projected(p)), max(projected(moved))) > 0.63


def test_the_best_bell_costs_exactly_nothing_only_for_one_peak():
    facts = facts_of("projection")
    assert facts.bell_kl_at(1, apart=0) == 0 < facts.bell_kl_at(1, apart=0.05)
