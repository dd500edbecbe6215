import math

import numpy as np
import pytest
from pydantic import ValidationError

from lecturereel.script.display import fixed
from scenes.forecasters.almanac import weather_colors
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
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
    assert "first rainy day" in default["reckoning.worst"]
    assert "C, with −0.898" in default["reckoning.answer"]
    assert "what C forecasts" in default["best.honest"]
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


def test_pixels_show_each_day_s_score(tmp_path):
    def record(scene):
        if not hasattr(scene, "rows"):
            return 0, [], []
        rows = scene.rows
        return (
            math.ceil(scene.day.get_value()),
            [(r, r.average.string + r.infinity.string) for r in rows],
            getattr(scene, "panels", []),
        )

    facts, days = facts_of("forecasters"), set()
    for shot in film("forecasters", {}, record, tmp_path, fps=3):
        day, rows, panels = shot.recorded
        if day in {0, *days}:
            continue
        days.add(day)
        for (row, average), forecast in zip(rows, facts.forecasts, strict=True):
            logs = [math.log(forecast[kind]) if forecast[kind] else -math.inf for kind in facts.weather[:day]]
            assert average == fixed(sum(logs) / day)
            (x, top), (_, bottom) = (
                shot.pixel([row.day_x(day - 1), y]).astype(int) for y in (row.strip.top, row.box.bottom)
            )
            if logs[-1] == -math.inf:
                assert shot.mask(DARK.stale, 70)[top:bottom, x].mean() > 0.8
            else:
                bar = shot.mask(weather_colors(DARK)[facts.weather[day - 1]], 70)[top : bottom - 4, x]
                assert bar.sum() == pytest.approx(-logs[-1] * row.unit * shot.pixels_per_unit, abs=2.5)
    assert len(days) > 10
    assert [average for _, average in shot.recorded[1]] == ["−∞", "−0.938", "−0.898"]
    for panel, forecast in zip(panels, facts.forecasts, strict=True):
        heights = [shot.bar_height([x, panel.base + 0.04], DARK.q) for x in panel.xs]
        assert heights == pytest.approx(np.maximum(forecast * panel.unit - 0.04, 0), abs=0.06)
        for x, share in zip(panel.xs, facts.frequencies, strict=True):
            column, line = shot.pixel([x, panel.base + share * panel.unit]).astype(int)
            assert shot.mask(DARK.p, 70)[line - 1 : line + 2, column].any()
