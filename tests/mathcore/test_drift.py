import numpy as np
import pytest
from scipy import integrate, stats

from mathcore.drift import density, dot_plot, effective_fraction, mean_at, progress, tilt_factor, tilted_area


def test_the_storyboard_figures():
    assert progress(30, 30) == pytest.approx(0.632, abs=5e-4)
    assert mean_at([0, 100], 2, 30) == pytest.approx([0, 1.929], abs=5e-4)
    assert effective_fraction(2) == pytest.approx(0.018, abs=5e-4)


def test_the_mean_closes_what_is_left_of_the_distance_at_the_rate_one_over_tau():
    for distance, tau in np.random.default_rng(0).uniform(0.5, 25, (5, 2)):
        steps = np.linspace(0, 50, 11)
        path = integrate.odeint(lambda mean, _, goal, pace: (goal - mean) / pace, 0, steps, (distance, tau))
        assert mean_at(steps, distance, tau) == pytest.approx(path[:, 0], rel=1e-5)


def test_a_tiny_step_keeps_its_digits():
    assert progress(1e-12, 1e6) == pytest.approx(1e-18, rel=1e-12, abs=0)


@pytest.mark.parametrize("gap", [0, 0.5, 1, 2, 3, -1.5])
def test_the_effective_fraction_is_one_over_the_mean_squared_weight(gap):
    mean_square, _ = integrate.quad(lambda x: stats.norm.pdf(x, gap) ** 2 / stats.norm.pdf(x), -20, 20)
    assert effective_fraction(gap) == pytest.approx(1 / mean_square)


def test_the_density_is_normal():
    x = np.linspace(-5, 8, 27)
    assert density(x, 1.5) == pytest.approx(stats.norm.pdf(x, 1.5))


def test_a_dot_plot_lies_under_the_curve_and_has_its_moments():
    places, heights = dot_plot(120, 0.25)
    assert len(places) == pytest.approx(120, abs=3)
    assert np.all(heights <= stats.norm.pdf(places))
    assert (places.mean(), places.std()) == pytest.approx((0, 1), abs=0.03)


@pytest.mark.parametrize("mean", [0, 0.4, 1, 3])
def test_a_tilted_bell_is_the_same_bell_moved(mean):
    y = np.linspace(-4, 7, 23)
    assert stats.norm.pdf(y) * tilt_factor(y, mean) / tilted_area(mean) == pytest.approx(
        stats.norm.pdf(y, mean)
    )
