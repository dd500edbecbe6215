import numpy as np
import pytest
from scipy import integrate, stats

from mathcore.importance import (
    clipped_objective,
    draw_samples,
    estimated_sample_size,
    log_weights,
    lopsided_weights,
    mean_square,
    misplaced_mass,
    outweighed,
    reweighted_bell,
    square_share_beyond,
    weight_shares,
    weighted_histogram,
    weighted_mean,
)


def test_samples_are_seeded_sorted_and_normal():
    x = draw_samples(5000, 1)
    assert np.array_equal(x, np.sort(draw_samples(5000, 1)))
    assert not np.array_equal(x, draw_samples(5000, 2))
    assert stats.kstest(x, "norm").pvalue > 0.01


@pytest.mark.parametrize("gap", [0.3, 1, 2, 3.5])
def test_weights_and_their_summaries_match_the_ratio_of_densities(gap):
    x = draw_samples(500, 0)
    w = stats.norm.pdf(x, gap) / stats.norm.pdf(x)
    assert np.exp(log_weights(x, gap)) == pytest.approx(w)
    assert weight_shares(x, gap) == pytest.approx(w / w.sum())
    assert estimated_sample_size(x, gap) == pytest.approx(w.sum() ** 2 / (w**2).sum())
    count = outweighed(x, gap)
    assert w[:count].sum() < w[-1] <= w[: count + 1].sum()


def test_weighted_samples_take_the_shape_of_the_policy():
    x, edges = draw_samples(200_000, 0), np.arange(-5, 5.5, 0.5)
    bars = weighted_histogram(x, 0.8, edges)
    assert bars == pytest.approx(np.diff(stats.norm.cdf(edges, 0.8)) / 0.5, abs=0.01)
    assert misplaced_mass(bars, edges, 0.8) < 0.01
    unweighted = misplaced_mass(weighted_histogram(x, 0, edges), edges, 1)
    assert unweighted == pytest.approx(2 * stats.norm.cdf(0.5) - 1, abs=0.01)


@pytest.mark.parametrize(("share", "worth"), [(0, 4), (0.5, 16 / 7), (1, 1)])
def test_four_samples_are_worth_from_four_to_one(share, worth):
    weights = lopsided_weights(4, share)
    assert (weights.mean(), 4 / mean_square(weights)) == pytest.approx((1, worth))


def test_equal_weights_lose_nothing():
    x = draw_samples(50, 0)
    assert (estimated_sample_size(x, 0), outweighed(x, 0)) == (pytest.approx(50), 0)


def test_shares_exist_where_every_weight_underflows():
    assert weight_shares([-1, 0, 1], 100) == pytest.approx([0, 0, 1])


def test_the_typical_estimate_is_about_52_and_not_18():
    estimates = [estimated_sample_size(draw_samples(1000, seed), 2) for seed in range(1000)]
    assert np.median(estimates) == pytest.approx(52, abs=3)


def test_the_estimate_converges_at_a_mild_gap():
    assert estimated_sample_size(draw_samples(200_000, 0), 0.7) / 200_000 == pytest.approx(
        np.exp(-0.49), rel=0.02
    )


def test_the_clipped_objective_is_ppos_for_a_positive_advantage():
    w = np.linspace(0, 3, 31)
    assert clipped_objective(w, 0.2) == pytest.approx(np.minimum(w, np.clip(w, 0.8, 1.2)))


@pytest.mark.parametrize(("gap", "power"), [(0, 2), (1, 1), (0.7, 1.5), (2, 2)])
def test_the_reweighted_data_is_a_bell(gap, power):
    y = np.linspace(-4, 9, 27)
    centre, area = reweighted_bell(gap, power)
    curve = stats.norm.pdf(y) * (stats.norm.pdf(y, gap) / stats.norm.pdf(y)) ** power
    assert curve == pytest.approx(area * stats.norm.pdf(y, centre))


def test_the_share_of_the_mean_square_beyond_an_answer():
    beyond, total = (
        integrate.quad(lambda y: stats.norm.pdf(y, 2) ** 2 / stats.norm.pdf(y), low, 15)[0]
        for low in (3.2, -9)
    )
    assert square_share_beyond(3.2, 2) == pytest.approx(beyond / total)


def test_the_weighted_mean_estimates_the_mean_of_the_policy():
    assert weighted_mean(draw_samples(200_000, 0), 0.8) == pytest.approx(0.8, abs=0.02)
