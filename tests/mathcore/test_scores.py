import math

import numpy as np
import pytest
from scipy import stats

from mathcore.scores import average_scores, running_counts, spread_out

DAYS = [18, 9, 3]


def test_the_three_forecasters():
    scores = average_scores(DAYS, [[0.9, 0.1, 0], [0.5, 0.3, 0.2], [0.6, 0.3, 0.1]])
    assert scores[0] == -math.inf
    assert scores[1:] == pytest.approx([-0.938, -0.898], abs=5e-4)


def test_a_zero_costs_nothing_until_it_happens():
    assert average_scores([3, 1, 0], [0.5, 0.5, 0]) == pytest.approx(math.log(0.5))


def test_a_tiny_probability_is_not_clipped():
    assert average_scores([0, 1], [1, 1e-300]) == pytest.approx(math.log(1e-300))


@pytest.mark.parametrize("seed", range(10))
def test_no_forecast_beats_the_frequencies(seed):
    rng = np.random.default_rng(seed)
    days = rng.integers(1, 50, 3)
    best = average_scores(days, days / days.sum())
    assert best == pytest.approx(-stats.entropy(days))
    assert average_scores(days, rng.dirichlet(np.ones(3), 100)).max() < best


@pytest.mark.parametrize("days", [DAYS, [0, 0, 1], [1, 1, 1], [2, 40, 0], [1, 1, 1000]])
def test_a_run_has_its_counts_and_opens_on_the_commonest(days):
    run = spread_out(days)
    assert np.bincount(run, minlength=3).tolist() == days
    assert run[0] == np.argmax(days)


def test_running_averages_are_means_of_the_days_so_far():
    run, forecast = spread_out(DAYS), [0.5, 0.3, 0.2]
    for day, counts in enumerate(running_counts(run, 3), 1):
        expected = math.fsum(math.log(forecast[kind]) for kind in run[:day]) / day
        assert average_scores(counts, forecast) == pytest.approx(expected)
