import math

import numpy as np
import pytest
from manim import ManimColor
from pydantic import ValidationError

from lecturereel.script.display import fixed
from scenes.forecasters.almanac import weather_colors
from scenes.forecasters.ledger import LEDGER
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    longest_freeze,
    values_of,
)


def problem(**keys):
    return {"forecasters": keys}


NO_RAIN = problem(days=[27, 3, 0])
TIED = problem(days=[100_000] * 3, forecasts=[[0.5, 0.3, 0.2]] * 6)
ALL_RUINED = problem(forecasts=[[1, 0, 0], [0, 1, 0]])
ONE_DAY = problem(days=[0, 0, 1], forecasts=[[1e-300, 0.999, 0.001]])
LONG_DIGITS = problem(forecasts=[[0.9999999, 1e-7, 1.23456789012345e-300], [0.601, 0.2995, 0.0995]])
RANDOM = problem(days=[11, 40, 23], forecasts=np.random.default_rng(0).dirichlet(np.ones(3), 4).tolist())


def test_values():
    values = values_of("forecasters")
    assert values["scores"][0] == "-inf"
    assert values["scores"][1:] == pytest.approx([-0.938, -0.898], abs=5e-4)
    assert values["best_possible"] == pytest.approx(values["scores"][2])


@pytest.mark.parametrize("tables", [{}, TIED, ALL_RUINED, ONE_DAY, LONG_DIGITS, RANDOM])
def test_passes_check(tables):
    assert_passes_check("forecasters", tables)


def test_every_branch_is_reached():
    others = [
        ONE_DAY,
        problem(forecasts=[[0, 50, 50]]),
        problem(days=[10, 10, 10], forecasts=[[50, 25, 25], [20, 40, 40]]),
        problem(days=[27, 3, 0], forecasts=[[40, 10, 50], [10, 10, 80]]),
        problem(days=[5, 5, 4], forecasts=[[50, 40, 10], [49, 50, 1]]),
        problem(days=[6, 5, 0], forecasts=[[50, 1, 49], [49, 50, 1]]),
        problem(days=[1, 1, 0], forecasts=[[50, 50, 0], [40, 60, 0]]),
    ]
    assert_every_branch_is_reached("forecasters", [{}, NO_RAIN, TIED, ALL_RUINED, *others])


def test_claims_follow_the_scores():
    default, dry = lines_of("forecasters"), lines_of("forecasters", NO_RAIN)
    assert "forecaster A leads" in default["tempting.early"]
    assert "day 10 is rainy" in default["reckoning.worst"]
    assert "C, with −0.898" in default["reckoning.answer"]
    assert "what C said" in default["best.honest"]
    assert "tempting answer is right" in dry["reckoning.answer"]
    assert "∞" not in dry["reckoning.worst"]
    tied = lines_of("forecasters", TIED)
    assert "no lead" in tied["tempting.early"]
    assert "tie" in tied["reckoning.answer"]
    assert "nobody" in tied["best.honest"]
    assert "Nobody wins" in lines_of("forecasters", ALL_RUINED)["reckoning.answer"]


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"days": [0, 0, 0]}, "at least one day"),
        ({"days": [18, 12]}, "3 entries"),
        ({"forecasts": [[0.5, 0.5]]}, "3 entries"),
        ({"forecasts": [[0.5, 0.3, 0.1]]}, "sum to 0.9"),
    ],
)
def test_bad_tables_are_refused(keys, reason):
    with pytest.raises(ValidationError, match=reason):
        facts_of("forecasters", problem(**keys))


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_picture_keeps_moving(lang):
    assert longest_freeze("forecasters", lang)[0] < 4.5


def test_pixels_show_each_day_s_score_and_the_sorted_blocks(tmp_path):
    def record(scene):
        scoring, standings = scene.scoring, getattr(scene, "standings", None)
        texts = [text.string for text in standings.averages] if standings in scene.mobjects else []
        meter = scene.average.value.string if hasattr(scene, "average") else ""
        return [tracker.get_value() for tracker in scoring.trackers], scoring.depth, texts, meter

    def depth_at(shot, across, kind, deepest):
        (x, top), (_, bottom) = (shot.pixel(LEDGER.at(across, up)).round().astype(int) for up in (1, 0))
        color = ManimColor(DARK.background).interpolate(ManimColor(weather_colors(DARK)[kind]), 0.8)
        return (np.flatnonzero(shot.mask(color, 30)[top:bottom, x]).max() + 1) / (bottom - top) * deepest

    facts, days, blocks = facts_of("forecasters"), set(), {}
    for shot in film("forecasters", {}, record, tmp_path, fps=3):
        (_, scored, stop, slide, _, sorting), deepest, averages, meter = shot.recorded
        day = round(scored)
        if averages and day and not (stop or slide):
            days.add(day)
            logs = [
                [math.log(q[k]) if q[k] else -math.inf for k in facts.weather[:day]] for q in facts.forecasts
            ]
            assert averages == [fixed(sum(each) / day) for each in logs]
            across, score = (day - 0.5) / 30, logs[0][-1]
            if score == -math.inf:
                column, line = shot.pixel(LEDGER.at(across, 0.2)).astype(int)
                assert shot.mask(DARK.stale, 70)[line, column]
            else:
                assert depth_at(shot, across, facts.weather[day - 1], deepest) == pytest.approx(
                    -score, abs=0.04
                )
        if sorting == 1 and stop > 1:
            depths = [depth_at(shot, across, kind, deepest) for kind, across in enumerate((0.05, 0.75, 0.95))]
            blocks[meter] = np.dot([0.6, 0.3, 0.1], depths)
    assert min(len(days), len(blocks)) > 5
    assert [-float(text.replace("−", "-")) for text in blocks] == pytest.approx([*blocks.values()], abs=0.03)
    assert meter == "−0.898"
