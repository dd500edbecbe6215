import mpmath
import numpy as np
import pytest
from pytest import approx

from mathcore.sawtooth import (
    equal_drift_edges,
    equal_step_edges,
    map_sawtooth,
    nearest_count,
    rounds_sawtooth,
    worst_years,
)


def training(rounds, distance=2.0, steps=100, tau=30.0):
    return rounds_sawtooth(equal_step_edges(steps, rounds), distance, tau)


def test_a_map_bought_twice():
    teeth = map_sawtooth(0.8, 6, 3)
    assert [teeth.at(year).share for year in range(7)] == approx([1, 0.8, 0.64, 0.512, 0.8, 0.64, 0.512])
    assert teeth.at(3, bought=1) == (3, 1, 3, 1)
    assert teeth.worst == approx(0.512)


@pytest.mark.parametrize("every", [0, 6, 50])
def test_a_map_that_is_never_refreshed(every):
    assert map_sawtooth(0.8, 6, every).lows == approx([0.262144])


@pytest.mark.parametrize(
    ("arguments", "years"),
    [
        ((0.8, 6, 3), [3, 6]),
        ((0.8, 7, 3), [3, 6]),
        ((0.8, 6, 0), [6]),
        ((0.8, 3, 1), [1, 2, 3]),
        ((1e-9, 150, 100), [100]),
        ((0, 4, 3), [3, 4]),
        ((1, 4, 3), [3, 4]),
    ],
)
def test_worst_years(arguments, years):
    assert worst_years(*arguments) == years


def test_a_new_map_is_right_even_if_no_shop_survives():
    teeth = map_sawtooth(0, 6, 3)
    assert [teeth.at(0).share, teeth.at(3).share, teeth.at(3, bought=1).share] == [1, 0, 1]


def test_jumps_are_vertical_and_there_is_none_at_the_end():
    times, shares = map_sawtooth(0.8, 7, 3).trace()
    rises = np.flatnonzero(np.diff(shares) > 0)
    assert times[rises].tolist() == times[rises + 1].tolist() == [3, 6]
    assert shares[rises] == approx(0.512)
    assert shares[rises + 1].tolist() == [1, 1]
    assert (times[-1], shares[-1]) == approx((7, 0.8))


def test_a_trace_stops_on_either_side_of_a_jump():
    teeth = map_sawtooth(0.8, 6, 3)
    for moment in (teeth.at(0), teeth.at(3), teeth.at(3, bought=1), teeth.at(4.5)):
        times, shares = teeth.trace(moment)
        assert (times[-1], shares[-1]) == (moment.time, moment.share)


def test_a_trace_of_many_teeth_is_small_and_keeps_the_deepest():
    teeth = training(1000, distance=25)
    times, shares = teeth.trace()
    assert len(times) <= 800
    assert shares.min() == teeth.worst
    assert (np.diff(times) >= 0).all()
    assert not np.diff(times)[np.diff(shares) > 0].any()


def test_nearest_count():
    assert [nearest_count(share, 50) for share in (0, 0.262144, 0.512, 1)] == [0, 13, 26, 50]


def test_rounds_of_equal_length():
    assert training(3).edges == approx([0, 100 / 3, 200 / 3, 100])
    assert training(3).lows == approx([0.165, 0.823, 0.979], abs=5e-4)
    worst = [training(rounds).worst for rounds in (1, 2, 3, 5, 10, 20, 100)]
    assert worst == approx([0.024, 0.072, 0.165, 0.388, 0.725, 0.910, 0.996], abs=5e-4)


def test_rounds_of_equal_drift():
    edges = equal_drift_edges(100, 3, 30)
    assert edges == approx([0, 11.6, 30.9, 100], abs=0.05)
    assert rounds_sawtooth(edges, 2, 30).lows == approx([0.661] * 3, abs=5e-4)


def test_a_round_ends_at_the_inverse_second_moment_of_its_weights():
    data, policy = (3 * (1 - mpmath.exp(-step / 45)) for step in (17.5, 35))
    moment = mpmath.quad(lambda y: mpmath.npdf(y, policy) ** 2 / mpmath.npdf(y, data), [-12, 0, 4, 16])
    assert training(4, distance=3, steps=70, tau=45).lows[1] == approx(float(1 / moment))


@pytest.mark.parametrize("seed", range(20))
def test_no_placing_of_the_rounds_beats_equal_drift(seed):
    random = np.random.default_rng(seed)
    steps, rounds = int(random.integers(1, 1000)), int(random.integers(1, 30))
    distance, tau = random.uniform(0, 6), 10 ** random.uniform(-2, 6)
    best = rounds_sawtooth(equal_drift_edges(steps, rounds, tau), distance, tau)
    assert (np.diff(best.edges) > 0).all()
    assert best.lows == approx(best.worst)
    scattered = np.sort([0, *random.uniform(0, steps, rounds - 1), steps])
    for edges in (scattered, equal_step_edges(steps, rounds)):
        assert rounds_sawtooth(edges, distance, tau).worst <= best.worst * (1 + 1e-9)
