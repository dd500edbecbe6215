import json
import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from scenes.rounds.widget.data import widget_tables
from scenes.shared.tables import Drift
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    film,
    lines_of,
    values_of,
)


def drift(**keys):
    return {"drift": keys}


def test_the_problems_answers():
    values = values_of("rounds")
    assert values["offline_fraction"] == approx(0.024, abs=5e-4)
    assert values["offline_samples"] == 24
    assert values["round_ends"] == approx([100 / 3, 200 / 3, 100])
    assert values["round_end_fractions"] == approx([0.165, 0.823, 0.979], abs=5e-4)
    assert values["worst_fraction"] == values["round_end_fractions"][0]
    assert values["dial_rounds"] == [1, 2, 3, 5, 10, 20, 100]
    assert values["dial_worst_fractions"] == approx(
        [0.024, 0.072, 0.165, 0.388, 0.725, 0.91, 0.996], abs=5e-4
    )
    assert values["equal_drift_round_ends"] == approx([11.6, 30.9, 100], abs=0.05)
    assert values["equal_drift_fraction"] == approx(0.661, abs=5e-4)


def test_there_may_be_more_rounds_than_steps():
    values = values_of("rounds", drift(steps=2, rounds=8, tau=1))
    assert values["round_ends"] == approx(np.arange(1, 9) / 4)
    assert values["worst_fraction"] == approx(math.exp(-((2 - 2 * math.exp(-0.25)) ** 2)))
    assert 8 in values["dial_rounds"]


def test_the_widget_shows_the_scenes_numbers():
    keys = {"distance": 2.7, "rounds": 7, "steps": 250, "samples": 500}
    tables = json.loads(json.dumps(widget_tables(Drift(**keys)), allow_nan=False))
    assert tables["current"] == {"rounds": 7, "distance": 2.7}
    assert tables["problem"] == {"rounds": 3, "distance": 2}
    assert tables["rounds"] == [1, 2, 3, 5, 7, 10, 20, 100]
    assert {2, 2.7} <= set(tables["distances"])
    for distance, cells in zip(tables["distances"], tables["cells"], strict=True):
        for rounds, cell in zip(tables["rounds"], cells, strict=True):
            values = values_of("rounds", drift(**keys | {"distance": distance, "rounds": rounds}))
            for key in ("worst_fraction", "round_end_fractions", "offline_fraction"):
                assert cell[key] == values[key]
            assert min(cell["y"]) == approx(values["worst_fraction"], abs=1e-4)
            assert (cell["x"][0], cell["x"][-1]) == (0, 250)
            assert not np.diff(cell["x"])[np.diff(cell["y"]) > 0].any()


CLAIMS = [
    ({}, "offline.end", "1.93, where the fraction is 2.4%", "1.93에서 멈추고, 비율은 2.4%"),
    ({}, "offline.worth", "about 24 samples", "약 24개 몫"),
    ({}, "question.ask", "which round", "어느 라운드"),
    (drift(rounds=1), "question.ask", "ever worse", "이보다 낮은 때"),
    ({}, "reveal.first", "sinks to 16.5%", "16.5%까지 떨어집니다"),
    ({}, "spacing.move", "from 16.5% to 66.1%", "16.5%에서 66.1%로"),
    ({}, "reveal.pace", "fastest at the start", "처음에 가장 빠르고"),
    (drift(distance=0), "reveal.pace", "never moves", "움직이지 않습니다"),
    (drift(rounds=1), "reveal.first", "the end hides nothing", "끝만 봐도 됩니다"),
    (drift(rounds=1), "spacing.move", "no refresh to place", "옮길 시점이 없으니"),
    (drift(distance=0), "offline.walk", "stays high", "높게 남습니다"),
    (drift(distance=0), "dial.further", "reads the same", "똑같이"),
    (drift(distance=0), "spacing.move", "stays at 100.0%", "100.0% 그대로"),
    (drift(distance=5), "offline.worth", "less than one", "한 개 몫도"),
    (drift(steps=1000), "offline.end", "ends at a gap of 2.00", "정책은 거리 2.00에서"),
    (drift(steps=1000), "dial.end", "Go on to", "온라인 학습이 됩니다"),
    (drift(steps=2), "question.split", "part of a step", "한 걸음보다도 짧은"),
    (drift(rounds=2), "reveal.rest", "second round", "둘째 라운드"),
    (drift(distance=0.01), "reveal.first", "too little to show", "드러나지 않을 만큼"),
]


@pytest.mark.parametrize(("tables", "line", "english", "korean"), CLAIMS)
def test_claims_follow_the_parameters(tables, line, english, korean):
    assert english in lines_of("rounds", tables)[line]
    assert korean in lines_of("rounds", tables, "ko")[line]


def test_every_branch_is_reached():
    assert_every_branch_is_reached("rounds", [tables for tables, *_ in CLAIMS])


@pytest.mark.parametrize(
    "tables",
    [
        drift(distance=0, steps=1, rounds=1, samples=1),
        drift(distance=25, steps=100_000, tau=0.01, rounds=1000, samples=1_000_000),
        {},
    ],
)
def test_passes_check(tables):
    assert_passes_check("rounds", tables)


def record(scene):
    fading = {animation.mobject for animation in scene.animations or []}
    return {
        "now": scene.playhead.now,
        "edges": scene.playhead.teeth.edges,
        "area": scene.plot.area,
        "path": scene.stairs.plot if hasattr(scene, "stairs") else None,
        "curve": scene.curve in scene.mobjects and scene.curve not in fading,
        "text": (getattr(scene, "worst", scene.meter[1])).string,
    }


def test_the_dot_and_the_gaps_in_decoded_frames(tmp_path):
    distance, tau, rounds = 3, 80, 4

    def mean(step):
        return distance * (1 - math.exp(-step / tau))

    def fraction(start, end):
        return math.exp(-((mean(end) - mean(start)) ** 2))

    def offset(shot, step, share, color, reach):
        return shot.dot_offset(shot.recorded["area"].at(step / 100, share), color, reach)

    last, on_the_way = {}, 0
    for shot in film("rounds", drift(distance=distance, tau=tau, rounds=rounds), record, tmp_path, fps=3):
        seen, last[shot.beat] = shot.recorded, shot
        now = seen["now"]
        if seen["curve"]:
            on_the_way += 0 < now.time < 100
            share = fraction(seen["edges"][now.tooth], now.time)
            assert offset(shot, now.time, share, DARK.ink, 0.13) < 2, (shot.beat, now)
    assert on_the_way > 20

    final, even = fraction(100 - 100 / rounds, 100), fraction(0, 100) ** (1 / rounds**2)
    ends = {
        "offline": fraction(0, 100),
        "question": final,
        "reveal": final,
        "spacing": even,
        "dial": fraction(0, 1),
    }
    assert {beat: shot.recorded["text"] for beat, shot in last.items()} == {
        beat: f"{value:.1%}" for beat, value in ends.items()
    }
    reveal = last["reveal"]
    assert offset(reveal, 100 / rounds, fraction(0, 100 / rounds), DARK.ink, 0.1) < 1.5
    for start, end in pairwise(np.linspace(0, 100, rounds + 1)):
        middle = reveal.recorded["path"].point(end, (mean(start) + mean(end)) / 2)
        assert reveal.dot_offset(middle, DARK.accent, 0.06) < 1.5
    for step in last["spacing"].recorded["edges"][1:-1]:
        assert offset(last["spacing"], step, (1 + even) / 2, DARK.fresh, 0.06) < 1.5
