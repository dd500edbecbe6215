import mpmath
import numpy as np
import pytest
from scipy import optimize, special

from mathcore.descent import (
    descend,
    gradient,
    largest_stable_rate,
    logits_at,
    loss_terms,
    rebounds,
    telling_steps,
)

P = np.array([0.10, 0.20, 0.25, 0.35, 0.10])
Z = [3.0, -1.0, 0.0, -2.0, 0.0]


@pytest.mark.parametrize("seed", range(10))
def test_the_gradient_matches_finite_differences(seed):
    rng = np.random.default_rng(seed)
    p, z = rng.dirichlet(np.ones(seed + 2)), rng.normal(0, 2, seed + 2)
    measured = optimize.approx_fprime(z, lambda at: -p @ special.log_softmax(at))
    assert gradient(p, z) == pytest.approx(measured, abs=1e-6)


@pytest.mark.parametrize("spread", [1, 1000])
def test_the_loss_is_the_difference_of_its_terms(spread):
    z = np.random.default_rng(0).normal(0, spread, 5)
    first, second = loss_terms(P, z)
    assert first == pytest.approx(special.logsumexp(z))
    assert first - second == pytest.approx(-P @ special.log_softmax(z))


def test_the_run_matches_one_in_high_precision():
    with mpmath.workdps(40):
        z = [mpmath.mpf(value) for value in Z]
        for _ in range(30):
            total = sum(map(mpmath.exp, z))
            z = [value - 0.7 * (mpmath.exp(value) / total - p) for value, p in zip(z, P, strict=True)]
    assert descend(P, Z, 30, 0.7)[-1] == pytest.approx([float(value) for value in z], abs=1e-12)


def test_stopping_at_a_fixed_point_changes_no_step():
    path = descend(P, Z, 2000, 1.0)
    assert path.shape == (2001, 5)
    assert np.array_equal(path[1:], path[:-1] - gradient(P, path[:-1]))


def test_between_steps_the_logits_move_in_a_straight_line():
    path = descend(P, Z, 4, 1.0)
    assert np.array_equal(logits_at(path, np.arange(5)), path)
    assert logits_at(path, 2.25) == pytest.approx(path[2] - 0.25 * gradient(P, path[2]))


@pytest.mark.parametrize("p", [P, [0.5, 0.5], [0.7, 0.2, 0.1]])
def test_the_largest_stable_rate_parts_convergence_from_bouncing(p):
    def miss(factor):
        start = np.log(p) + 0.01 * np.arange(len(p))
        return np.abs(gradient(p, descend(p, start, 600, factor * largest_stable_rate(p))[-1])).max()

    assert miss(0.97) < 1e-8
    assert miss(1.03) > 1e-3


def test_certain_data_has_no_unstable_rate():
    assert largest_stable_rate([1, 0, 0]) == np.inf


@pytest.mark.parametrize("steps", [1, 2, 30, 300, 100_000])
def test_few_steps_trace_a_curve_and_keep_its_extremes(steps):
    curve = np.random.default_rng(steps).random(steps + 1)
    kept = telling_steps(curve)
    assert (kept[0], kept[-1]) == (0, steps)
    assert 50 < len(kept) < 300
    assert {curve.argmin(), curve.argmax()} <= set(kept)


def test_rebounds_count_only_turns_that_are_large_on_both_sides():
    first = np.array([0.5, 0.7, 0.4, 0.6, 0.599, 0.8, 0.9])
    assert rebounds(np.column_stack([first, 1 - first]), 0.01) == 2
