"""What the widening scene claims, against mpmath."""

from itertools import pairwise

import mpmath as mp
import numpy as np
import pytest
from scipy import linalg, special

from tests.lecture import built_in, stage
from tests.scenes.harness import facts_of

NOISE = 1e-10
"""Differences under this may be called a tie."""


def drawn(seed):
    rng = np.random.default_rng(seed)
    count = int(rng.choice([2, 2, 3, 5, 12]))
    p = rng.dirichlet(np.ones(count) * rng.choice([0.2, 3]))
    p[0] *= rng.random() > 0.15
    p /= p.sum()
    near = np.log(p + 1e-30) + rng.normal(0, 10.0 ** rng.integers(-7, 0), count)
    far = [np.zeros(count), rng.normal(0, 2, count), rng.choice([-1000, 0, 1000], count)]
    curvature = linalg.eigvalsh(np.diag(p) - np.outer(p, p))[-1]
    critical = 2 / max(curvature, 0.01)
    rate = rng.choice([0, 1e-5, 0.1, 1, 1, 2, 0.95 * critical, 1.001 * critical, 1000])
    steps = int(rng.choice([1, 2, 7, 40, 300]))
    logits = [near, *far][rng.integers(4)]
    return {
        "stations": {"names": list("abcdefghijkl")[:count], "shares": p.tolist()},
        "widening": {"logits": logits.tolist(), "steps": steps, "learning_rate": float(rate)},
    }, rate * curvature > 2


def model(logits):
    weights = [mp.exp(logit) for logit in logits]
    return np.array(weights) / mp.fsum(weights)


def loss(p, q):
    return -mp.fsum(a * mp.log(b) for a, b in zip(p, q, strict=True) if a)


def assert_trend(case, shows, before, after, names=("down", "same", "up")):
    change = after - before
    assert abs(change) < NOISE * max(1, before) if case == names[1] else case == names[2 * (change > 0)]
    assert shows == (mp.nint(1000 * before) != mp.nint(1000 * after))


@pytest.mark.parametrize("seed", range(200))
@mp.workdps(40)
def test_claims_hold(seed):
    tables, too_large = drawn(seed)
    facts = facts_of("widening", tables)
    words, p, z, rate = facts.words(), facts.p, facts.logits, tables["widening"]["learning_rate"]
    # A run that diverges is chaotic, so check each of its steps rather than run it again.
    run = special.softmax(z, axis=1)
    np.testing.assert_allclose(z[1:], z[:-1] - rate * (run[:-1] - p), atol=1e-8)
    start, second, pause, end = (model(z[step]) for step in (0, 1, int(words["pause"]), -1))
    floor, first, last, gap = loss(p, p), loss(start, start), loss(end, end), loss(p, end) - loss(p, p)

    assert_trend(words["width"], words["width_shows"], floor, first, ("narrower", "same", "wider"))
    assert_trend(words["first_step"], words["first_step_shows"], loss(p, start), loss(p, second))
    assert_trend(words["change"], words["change_shows"], first, last)
    assert not words["piled"] or start[facts.names.index(words["favourite"].name)] > 0.75
    assert words["favourite_share"] != "100%"
    assert not words["fitted"] or max(abs(start - p)) < 0.01
    assert not words["bars_move"] or max(abs(second - start)) > 0.002
    assert not words["close"] or max(abs(pause - p)) < 0.01
    assert words["frozen"] == (rate == 0)
    if words["outcome"] == "converged":
        assert gap < (NOISE if words["settled"] or too_large else 1e-4)
        assert not words["settled"] or abs(last - floor) < NOISE
        assert not words["found_room"] or all(end > p / 2.001)
    elif words["outcome"] == "unfinished":
        assert 0 < float(words["gap"].replace(",", "")) == pytest.approx(float(gap), abs=5.1e-5)
    else:
        assert gap > 0
        assert too_large == (words["instability"] != "bouncing")
        crossed = any(((a - p) * (b - p) < 0).any() for a, b in pairwise(run))
        assert crossed or words["instability"] == "ahead"
    own = facts.favourite
    raised = [mp.mpf(logit) + (index == own) * mp.mpf(words["nudge"]) for index, logit in enumerate(z[0])]
    first_gain, second_gain = facts.nudge.gains(0.1)
    assert first_gain == pytest.approx(0.1 * float(start[own]), rel=0.05)
    assert second_gain == pytest.approx(0.1 * p[own], abs=NOISE)
    assert abs(first_gain - second_gain - (loss(p, model(raised)) - loss(p, start))) < NOISE
    assert sorted(one for group in facts.groups for one in group) == list(range(len(p)))
    if words["recovers"]:
        station = facts.names.index(words["neglected"].name)
        low, back = (model(z[step])[station] / p[station] for step in (facts.slow_steps, facts.busy_step))
        assert low < 0.3 < 0.7 < back
    assert float(words["first_gain"]) == pytest.approx(first_gain, rel=0.05, abs=1e-3)
    growth = mp.fsum(map(mp.exp, raised)) / mp.fsum(map(mp.exp, z[0])) - 1
    # To first order, and rounded to a tenth of a percent.
    assert abs(float(words["total_growth"][:-1]) / 100 - growth) < 0.05 * growth + 5e-4
    if words["curved"]:
        route = facts.grouped(run[: facts.pause_step + 1] - run[0])
        across = linalg.null_space([facts.grouped(p - run[0])])
        assert np.linalg.norm(route @ across, axis=1).max() > 0.04
    if step := facts.overshoot_step:
        peak = model(z[step])
        assert first < floor < loss(peak, peak) > last


@pytest.mark.parametrize(("lang", "widens"), [("en", "widens"), ("ko", "넓힌다")])
def test_the_title_says_widens_only_if_it_does(lang, widens):
    def title(**keys):
        return stage(built_in("widening"), {"widening": keys}, lang).script.title

    assert widens in title()
    assert widens not in title(logits=[0] * 5) + title(learning_rate=0)


def test_a_nearly_even_model_is_not_piled_and_its_rate_is_shown_as_typed():
    stations = {"names": ["a", "b"], "shares": [0.3, 0.7]}
    tables = {"stations": stations, "widening": {"logits": [0.1, 0], "learning_rate": 0.12345}}
    words = facts_of("widening", tables).words()
    assert (words["piled"], words["rate"]) == (False, "0.12345")
