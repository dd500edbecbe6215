import random

import mpmath
import numpy as np
import pytest
from scipy import optimize, special, stats

from tests.lecture import DARK, built_in
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    values_of,
)


def case(**keys):
    return {"narrowing": keys}


RISES = case(start=[0.05, 0.15, 0.80])
EDGE = case(start=[0, 0.4, 0.6])
OFF = case(strength=0)
HUGE = case(start=[0.123456, 0.5, 0.376544], rewards=[-100, 99.5, 100], strength=100)
SETS = [{}, RISES, EDGE, OFF, HUGE, case(strength=1e-8), case(start=[1, 0, 0]), {"outline": {"before": []}}]


def test_values():
    values = values_of("narrowing")
    assert values["policy"] == pytest.approx([0.973, 0.023, 0.005], abs=5e-4)
    assert (values["start_entropy"], values["entropy"]) == pytest.approx((0.813, 0.137), abs=5e-4)
    assert values["good_answers"] == [7, 10]
    assert values_of("narrowing", RISES)["entropy"] == pytest.approx(0.957, abs=5e-4)
    assert {key.partition(".")[0] for key in built_in("narrowing").reads} == {"narrowing"}


@pytest.mark.parametrize("seed", range(60))
def test_claims_against_mpmath(seed):
    rng = random.Random(seed)
    cuts = sorted(rng.choice([0, 1000, *rng.sample(range(1000), 5)]) for _ in range(2))
    start = [cuts[0] / 1000, (cuts[1] - cuts[0]) / 1000, (1000 - cuts[1]) / 1000]
    rewards, strength = rng.choices([-100, -1, 0, 0.001, 1, 100], k=3), rng.choice([0, 0.01, 2, 100])
    facts = facts_of("narrowing", case(start=start, rewards=rewards, strength=strength))
    with mpmath.workdps(60):
        weights = [p * mpmath.exp(strength * r) for p, r in zip(start, rewards, strict=True)]
        policy = [weight / sum(weights) for weight in weights]
        before, after = (-sum(p * mpmath.log(p) for p in each if p) for each in (start, policy))
    assert facts.policy == pytest.approx([float(p) for p in policy], abs=1e-9)
    words = facts.words()
    holds = {"down": after < before, "up": after > before, "same": abs(after - before) < 1e-9}
    assert holds.get(words["change"], abs(after - before) < 1e-6)
    assert words["moves"] == (max(abs(a - b) for a, b in zip(policy, start, strict=True)) > 1e-12)
    assert facts.policy_at(strength, dropped=1)[facts.favourite] == 0
    pruned = facts.pruned(1)
    reverse, forward = (facts.price_of_pruning(1, reverse=order) for order in (True, False))
    assert np.isfinite(reverse)
    assert reverse == pytest.approx(stats.entropy(pruned, start))
    assert np.isinf(forward) == (np.count_nonzero(start) > 1)
    if min(start) > 0:
        against_good = [float(mpmath.log(policy[kind] / policy[0])) for kind in (2, 1)]
        assert facts.log_odds_at(strength) == pytest.approx(against_good, abs=1e-9)
    assert facts.close_up.min() >= 0
    assert np.linalg.solve(facts.close_up.T, facts.path.T).min() > -1e-9
    assert not words["bends"] or (min(start) > 0 and len(set(rewards)) == 3)


@pytest.mark.parametrize("strength", [0.3, 1, 2])
def test_each_point_of_the_path_is_the_best_trade_off(strength):
    facts = facts_of("narrowing", RISES)

    def cost(logits):
        policy = special.softmax(logits)
        return stats.entropy(policy, facts.start) - strength * policy @ facts.rewards

    best = special.softmax(optimize.minimize(cost, np.zeros(3)).x)
    assert facts.policy_at(strength) == pytest.approx(best, abs=1e-3)


def test_every_case_is_reached():
    assert_every_branch_is_reached("narrowing", SETS)


@pytest.mark.parametrize("tables", [{}, EDGE, OFF, HUGE])
def test_passes_check(tables):
    assert_passes_check("narrowing", tables)


def test_the_bars_in_decoded_frames(tmp_path):
    def record(scene):
        return float(scene.strength.get_value()), scene.chart.chart.area, scene.chart.tops([0, 0, 0])

    shots = [shot for shot in film("narrowing", {}, record, tmp_path, fps=2) if shot.beat == "ask"]
    assert len({shot.recorded[0] for shot in shots}) > 4
    for shot in shots:
        strength, area, feet = shot.recorded
        weights = np.array([0.7, 0.12, 0.18]) * np.exp(strength * np.array([1, 0, -1]))
        column, row = shot.pixel(feet[0]).round().astype(int)
        top = np.flatnonzero(shot.mask(DARK.q_fill)[:row, column - 30 : column + 30].all(axis=1))[0]
        height = (row - top) / shot.pixels_per_unit / area.height
        assert height == pytest.approx(weights[0] / weights.sum(), abs=0.015)
