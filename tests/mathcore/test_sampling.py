import numpy as np
import pytest
from scipy import stats

from mathcore.sampling import frequencies, outcomes, redrawn


def test_draws_follow_the_distribution():
    p = np.array([0.1, 0.3, 0.4, 0.12, 0.08])
    seen = frequencies(outcomes(p, np.random.default_rng(0).random(20_000)), 5)
    assert stats.chisquare(seen * 20_000, p * 20_000).pvalue > 0.01


def test_what_is_impossible_is_never_drawn():
    assert outcomes([0, *[0.1] * 10, 0], [0, np.nextafter(1, 0)]).tolist() == [1, 10]


def test_frequencies_include_outcomes_that_were_not_drawn():
    assert frequencies([0, 0, 0, 1], 3) == pytest.approx([0.75, 0.25, 0])


def test_redrawn_samples_follow_the_new_distribution_and_change_least():
    rng = np.random.default_rng(0)
    p, q = np.array([0.5, 0.3, 0.2, 0]), np.array([0.1, 0.5, 0, 0.4])
    old = rng.choice(4, 100_000, p=p)
    new = redrawn(old, p, q, rng.random((2, len(old))))
    assert np.allclose(np.bincount(new) / len(new), q, atol=0.006)
    assert abs((new != old).mean() - np.abs(p - q).sum() / 2) < 0.006
