import mpmath
import numpy as np

from scenes.rounds.facts import compute
from scenes.rounds.widget.data import widget_tables
from scenes.shared.tables import Drift
from tests.scenes.claims.figures import as_typed, assert_shows
from tests.scenes.harness import facts_of, lines_of


def drifts():
    random = np.random.default_rng(0)
    for _ in range(200):
        steps, rounds, samples = (int(10 ** random.uniform(0, top)) for top in (5, 2.3, 6))
        distance, tau = (
            10 ** random.uniform(-2, 1.39),
            np.clip(steps * 10 ** random.uniform(-2, 3), 0.01, 1e6),
        )
        yield Drift(distance=distance, tau=float(tau), steps=steps, rounds=rounds, samples=samples)
    for distance in (0, 1e-9, 2, 25):
        for steps, tau in ((1, 1e6), (100_000, 0.01), (99, 30), (100, 30), (101, 30)):
            for rounds, samples in ((1, 30), (2, 1_000_000), (1000, 2)):
                yield Drift(distance=distance, steps=steps, tau=tau, rounds=rounds, samples=samples)


def gap(drift, rounds, number=0):
    """How far the policy moves in one of so many equal rounds. It neither cancels nor underflows."""
    length = mpmath.mpf(drift.steps) / rounds / drift.tau
    return -drift.distance * mpmath.exp(-number * length) * mpmath.expm1(-length)


def fraction(gap):
    return mpmath.exp(-(gap**2))


def test_the_words_are_true_of_the_run():
    for drift in drifts():
        words, rounds = compute(drift).words(), drift.rounds
        most = int(as_typed(words["most_rounds"]))
        gaps = {
            "offline": gap(drift, 1),
            "worst": max(gap(drift, rounds, number) for number in range(min(rounds, 10))),
            "last": gap(drift, rounds, rounds - 1),
            "even": gap(drift, 1) / rounds,
            "best": gap(drift, most),
        }
        for key, size in gaps.items():
            assert_shows(words[key], fraction(size))
            assert (words[key] == "100.0%") == (size == 0)
        assert_shows(words["gap"], gaps["offline"])

        assert words["end_hides"] == (gaps["worst"] > gaps["last"])
        assert words["pulled"] == (gap(drift, 2, 0) > gap(drift, 2, 1)), "fastest at the start"
        assert words["dial_helps"] == (gap(drift, most, 1) > 0), "offline, the second round's drift is added"
        assert (words["spacing"] == "helps") == (gaps["worst"] > gaps["even"])
        assert words["falls"] == (gaps["offline"] >= 0.005)
        assert not (words["stops_short"] and words["falls"]) or as_typed(words["gap"]) < drift.distance
        assert words["within_steps"] == (drift.steps / rounds >= 1)
        assert (words["reaches_online"] and not words["passes_online"]) == (most == drift.steps)
        assert words["passes_online"] == (most > drift.steps)

        useful, at_goal = (drift.samples * fraction(mpmath.mpf(x)) for x in (gaps["offline"], drift.distance))
        assert_shows(words["useful"], useful)
        assert_shows(words["at_goal"], at_goal)
        assert words["any_useful"] == (useful >= 1)


def test_a_gain_is_not_quoted_between_two_equal_figures():
    line = lines_of("rounds", {"drift": {"distance": 1, "tau": 1000}})["spacing.move"]
    assert "%" not in line


def test_the_widgets_words_are_true():
    drift = Drift(distance=25, steps=40, tau=3, samples=30)
    tables = widget_tables(drift)
    for distance, cells in zip(tables["distances"], tables["cells"], strict=True):
        walk = drift.model_copy(update={"distance": distance})
        for rounds, cell in zip(tables["rounds"], cells, strict=True):
            assert_shows(cell["worst_text"], fraction(gap(walk, rounds)))
            assert_shows(cell["last_text"], fraction(gap(walk, rounds, rounds - 1)))
            assert_shows(cell["offline_text"], fraction(gap(walk, 1)))
            assert_shows(cell["worst_samples_text"], 30 * fraction(gap(walk, rounds)))
            assert mpmath.almosteq(cell["worst_step"], 40 / rounds)


def test_online_is_one_round_for_each_step():
    line = lines_of("rounds", {"drift": {"steps": 10}})["dial.end"]
    assert "just 10 rounds" in line


def test_one_data_set_is_worth_the_same_here_and_in_the_importance_scene():
    for samples in (1, 27, 30, 54, 55, 81, 82, 1000):
        here = facts_of("rounds", {"drift": {"samples": samples, "tau": 0.01}}).words()
        there = facts_of("importance", {"importance": {"samples": samples}}).words()
        assert (here["useful"], here["any_useful"]) == (there["effective"], not there["under_one"])
    assert "less than one" in lines_of("rounds", {"drift": {"samples": 30}})["offline.worth"]
