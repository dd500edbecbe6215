from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import stats

from mathcore.drift import peaked_density, peaked_factor
from scenes.drift.facts import compute
from scenes.shared.tables import Drift
from tests.scenes.claims.figures import as_typed, assert_shows


def drifts():
    random = np.random.default_rng(0)
    for _ in range(150):
        distance, tau = (float(f"{10 ** random.uniform(*span):.5g}") for span in ((-4, 1.39), (-2, 6)))
        yield Drift(distance=distance, tau=tau, steps=int(10 ** random.uniform(0, 4)))
    turning_point = float(mpmath.sqrt(2 * mpmath.log(4)))
    for distance in (0, 1e-300, 0.004999, 0.005001, turning_point - 1e-9, turning_point + 1e-9, 25):
        for steps, tau in ((1, 1e6), (100_000, 0.01), (30, 30), (30, 30.000001)):
            yield Drift(distance=distance, steps=steps, tau=tau)


def test_the_words_are_true_of_the_walk():
    for drift in drifts():
        facts = compute(drift)
        words, end = facts.words(), -drift.distance * mpmath.expm1(-mpmath.mpf(drift.steps) / drift.tau)
        assert_shows(words["end"], end)
        assert_shows(words["share"], 1 - mpmath.exp(-1))
        assert words["pulled"] == (end > 0)
        assert words["moves"] == (end >= 0.005)
        assert words["walk"] == (
            "still" if end < 0.005 else "passes_tau" if drift.tau <= drift.steps else "short"
        )
        assert words["outruns"] == (mpmath.npdf(end, end) > 4 * mpmath.npdf(end))
        rarer = stats.norm.logpdf(facts.answers) - stats.norm.logpdf(facts.answers, float(end)) > np.log(4)
        assert words["stale"] == ("most" if rarer.mean() > 0.5 else "some" if rarer.any() else "none")
        assert (words["stale"] == "most") == (mpmath.npdf(0) > 4 * mpmath.npdf(0, end)), "the median answer"


@pytest.mark.parametrize("typed", ["0.0125", "1.23456", "24.9999", "3"])
def test_typed_values_are_shown_as_typed(typed):
    words = compute(Drift(distance=float(typed), tau=float(typed))).words()
    assert as_typed(words["distance"]) == as_typed(words["tau"]) == Fraction(typed)


@pytest.mark.parametrize("bend", [0, 0.4, 1.5])
def test_a_straight_reward_keeps_the_width_and_a_peaked_one_narrows_it(bend):
    y, step = np.linspace(-10, 12, 2201, retstep=True)
    product = stats.norm.pdf(y) * peaked_factor(y, 1.3, bend)
    shares = product / product.sum()
    assert peaked_density(y, 1.3, bend) == pytest.approx(shares / step)
    assert shares @ y == pytest.approx(1.3)
    assert shares @ (y - 1.3) ** 2 == pytest.approx(1 / (1 + bend))
