"""What the missing-station scene claims, against exact fractions and mpmath."""

from fractions import Fraction

import mpmath as mp
import numpy as np
import pytest

from scenes.missing_station.facts import (
    HALVING,
    answers_after_dropping,
    cost_of_dropping,
    without_bad_answers,
)
from scenes.shared.toy import GOOD
from tests.scenes.harness import facts_of


def drawn(seed):
    """Shares, and what the two models give the first station: often mirrored, or nearly so."""
    rng = np.random.default_rng(seed)
    share = Fraction(rng.choice(["0", "0.0001", "0.045", "0.1", "0.499", "0.5", "0.9", "0.9995", "1"]))
    rests = [[1], [0, 1], [0.5, 0.5], [0, *[0.1] * 10]][rng.integers(4)]
    misses = ["0", "0.00001", "0.0004", "0.01", "0.0101", "0.099", "0.4", "1"]
    down, other = map(Fraction, rng.choice(misses, 2))
    up = [down, down, down + Fraction("0.00001"), other, -other][rng.integers(5)]
    given = [min(max(value, 0), 1) for value in rng.permutation([share - down, share + up])]
    return [share, *((1 - share) * Fraction(str(rest)) for rest in rests)], given


def divergence(share, given):
    pairs = [(p, q) for p, q in ((share, given), (1 - share, 1 - given)) if p]
    return mp.fsum(mp.mpmathify(p) * mp.log(mp.mpmathify(Fraction(p, q))) if q else mp.inf for p, q in pairs)


def larger(a, b):
    return "tie" if a == b else "A" if a > b else "B"


def number(text):
    return Fraction(text.replace("−", "-").replace(",", "").strip("%"))


@pytest.mark.parametrize("seed", range(300))
@mp.workdps(40)
def test_claims_hold(seed):
    (share, *others), given = shares, _ = drawn(seed)
    tables = {
        "stations": {"names": list("abcdefghijkl")[: len(shares)], "shares": [*map(float, shares)]},
        "missing_station": {"probabilities": [*map(float, given)]},
    }
    facts = facts_of("missing_station", tables)
    words, misses = facts.words(), [value - share for value in given]
    costs = [divergence(share, value) for value in given]

    assert [number(words[key]) for key in ("share", "a", "b")] == [100 * share, *given]
    assert [number(facts.miss_text(model)) for model in (0, 1)] == misses
    assert words["mirrored"] == (misses[0] == -misses[1] != 0)
    assert (words["missing"] == "neither") == (not any(misses))
    assert (words["missing"] == "two_ways") == (all(misses) and given[0] != given[1])
    assert words["in_data"] == (share > 0)
    assert words["b_saves"] == (0 < share < given[1])
    assert not words["b_saves"] or facts.terms[1, 0] < 0 < facts.terms[1, 1]
    if words["lure"] == "takes":
        assert misses["AB".index(words["tempting"])] > 0
        assert words["losers"] == ("one" if len(others) == 1 else "all" if all(others) else "some")
    else:
        assert words["tempting"] == larger(*map(abs, misses))
    if words["worse"] != "tie" or mp.inf in costs:
        assert words["worse"] == larger(*costs)
    else:
        assert abs(costs[0] - costs[1]) < 1e-13
    assert words["tempting_right"] == (words["tempting"] == words["worse"])
    assert not abs(costs[0] - costs[1]) > 2e-6 or words["kl_a"] != words["kl_b"]
    for text, cost in zip((words["kl_a"], words["kl_b"]), costs, strict=True):
        if text == "∞" or text.startswith("<"):
            assert cost == mp.inf if text == "∞" else 0 < cost < float(text[1:])
        else:
            assert float(text) == pytest.approx(float(cost), rel=0.05, abs=1e-6)
    if words["margin"] == "times":
        assert float(number(words["times"])) == pytest.approx(float(max(costs) / min(costs)), rel=0.05)
    for value, logs in zip(given, facts.log_ratios, strict=True):
        for p, q, log in zip((share, 1 - share), (value, 1 - value), logs, strict=True):
            if p:
                assert log == pytest.approx(
                    float(mp.log(mp.mpmathify(Fraction(p, q))) if q else mp.inf), abs=1e-9
                )
    if words["by_factor"]:
        factors = [max(value / share, share / value) for value in given]
        assert larger(*factors) == words["worse"]
        assert [number(words[f"factor_{model}"]) for model in "ab"] == pytest.approx(factors, rel=0.05)


def test_a_near_tie_is_no_tie():
    words = facts_of("missing_station", {"missing_station": {"probabilities": [0.09, 0.11]}}).words()
    assert (words["worse"], words["kl_a"], words["kl_b"]) == ("A", "0.00059", "0.00052")


def test_each_halving_adds_the_same_surprise():
    facts, halved = facts_of("missing_station"), 0.1 / 2.0 ** np.arange(8)
    assert np.diff(facts.extra_surprise(halved)) == pytest.approx([HALVING] * 7)
    assert facts.probability_at(HALVING * np.arange(8)) == pytest.approx(halved)


def test_leaving_out_the_bad_answers_costs_without_limit():
    assert without_bad_answers(0.5) == pytest.approx([0.85, 0.06, 0.09])
    assert cost_of_dropping(0.5) == pytest.approx(float(divergence(Fraction("0.7"), Fraction("0.85"))))
    assert cost_of_dropping(1) == np.inf
    assert [GOOD[answers_after_dropping(share)].sum() for share in (0, 1)] == [7, 10]
