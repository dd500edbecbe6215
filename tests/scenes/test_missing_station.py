import numpy as np
import pytest
from scipy import stats

from lecturereel.errors import InputError
from tests.lecture import DARK
from tests.scenes.harness import (
    HOSTILE_NAME,
    LONG_KOREAN_NAMES,
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    values_of,
)


def stations(shares, names="abcdefghijkl"):
    return {"stations": {"names": list(names)[: len(shares)], "shares": list(shares)}}


def models(*probabilities, station=1):
    return {"missing_station": {"probabilities": list(probabilities), "station": station}}


CLAIMS = [
    ({}, {"mirrored": True, "lure": "takes", "tempting": "B", "worse": "A", "tempting_right": False}),
    ({}, {"margin": "times", "times": "10", "by_factor": True, "factor_a": "100", "factor_b": "2"}),
    (models(0.199, 0.001), {"tempting": "A", "worse": "B"}),
    (models(0.001, 0.3), {"mirrored": False, "lure": "further", "tempting": "B", "worse": "A"}),
    (models(0.05, 0.9), {"tempting": "B", "tempting_right": True, "by_factor": False}),
    (models(0.1, 0.1), {"mirrored": False, "lure": "tie", "margin": "tie", "tempting_right": True}),
    (models(0, 0.2), {"kl_a": "∞", "worse": "A", "margin": "more", "by_factor": False}),
    (stations([0.5, 0.5]) | models(0.3, 0.7), {"mirrored": True, "lure": "tie", "worse": "tie"}),
    (stations([0.9, 0.1]) | models(0.801, 0.999), {"lure": "tie", "worse": "B", "tempting_right": False}),
    (stations([0, 0.5, 0.5]), {"in_data": False, "worse": "B", "mirrored": False, "tempting_right": True}),
    (stations([1, 0, 0]), {"others": "equal", "worse": "A", "share": "100%"}),
    (stations([1, 0]), {"others": "equal", "one_other": True}),
    (stations([0.1, 0.9]), {"lure": "takes", "losers": "one"}),
    (stations([0.1, 0.9, 0]), {"lure": "takes", "losers": "some"}),
]


def test_the_lecture_figures():
    values = values_of("missing_station")
    assert values["misses"] == pytest.approx([-0.099, 0.099])
    assert values["terms"][0] == pytest.approx([0.461, -0.094], abs=5e-4)
    assert values["terms"][1] == pytest.approx([-0.069, 0.105], abs=5e-4)
    assert values["kl"] == pytest.approx([0.367, 0.036], abs=5e-4)


@pytest.mark.parametrize("shares", [[0.3, 0.7], [0, 0.4, 0.6], [1, 0, 0], [0, 1], [1 / 12] * 12])
def test_the_default_keys_work_with_any_stations(shares):
    facts = facts_of("missing_station", stations(shares))
    assert facts.q.sum(axis=1) == pytest.approx([1, 1])
    assert facts.kl == pytest.approx([stats.entropy(shares, q) for q in facts.q])
    assert facts.terms.sum(axis=1) == pytest.approx(facts.kl)


def test_a_sum_that_does_not_add_up_as_printed_is_marked_approximate():
    assert facts_of("missing_station").printed_sum(0) == ["+0.461", "−0.094", "0.367"]
    assert facts_of("missing_station", models(0.3, 0)).printed_sum(1) == ["+∞", "−0.095", "∞"]
    assert facts_of("missing_station", models(0.02, 0.2)).printed_sum(1) == ["−0.069", "+0.106", "0.037"]
    assert facts_of("missing_station", models(0.05, 0.2)).printed_sum(0) == ["+0.069", "−0.049", "≈ 0.021"]


def test_an_infinite_kl_is_not_clipped():
    assert values_of("missing_station", models(0, 1))["kl"] == ["inf", "inf"]


def test_a_station_past_the_last_is_refused():
    with pytest.raises(InputError, match=r"missing_station\.station: is 6.*from 1 to 5"):
        facts_of("missing_station", models(0.1, 0.2, station=6))


@pytest.mark.parametrize(("tables", "expected"), CLAIMS)
def test_claims_follow_the_numbers(tables, expected):
    words = facts_of("missing_station", tables).words()
    assert {key: words[key] for key in expected} == expected


def test_every_branch_is_reached():
    assert_every_branch_is_reached("missing_station", [tables for tables, _ in CLAIMS])


@pytest.mark.parametrize(
    "tables",
    [
        {},
        stations(np.random.default_rng(0).dirichlet(np.ones(7))) | models(0, 1, station=7),
        stations([1, 0], [HOSTILE_NAME, "b"]),
        stations([0, 10, 10, 10, 10, 10, 10, 10, 10, 10, 5, 5], LONG_KOREAN_NAMES),
    ],
    ids=["defaults", "random", "smallest", "largest"],
)
def test_passes_check(tables):
    assert_passes_check("missing_station", tables)


def test_bars_and_dots_in_the_video_are_where_the_numbers_put_them(tmp_path):
    def record(scene):
        if not hasattr(scene, "charts"):
            return 0.3, None, 0, None
        bars = scene.charts[1]
        curve = getattr(scene, "plot", None)
        zoom = curve.zoom.get_value() if curve else 0
        return bars.given.get_value(), bars.data.chart, zoom, curve and (curve.area, curve.ends)

    p, givens, zooms = np.array([0.5, 0.3, 0.2]), [], []
    tables = stations(p) | models(0.08, 0.55, station=2)
    for shot in film("missing_station", tables, record, tmp_path, fps=4):
        given, chart, zoom, axes = shot.recorded
        if shot.beat == "question" and given != 0.3:
            givens.append(given)
            q = [(1 - given) * 5 / 7, given, (1 - given) * 2 / 7]
            heights = [shot.bar_height(foot + np.array([0.4, 0, 0]), DARK.q) for foot in chart.tops(0)]
            assert heights == pytest.approx(chart.tops(q)[:, 1] - chart.area.bottom, abs=0.06)
        if zoom:
            zooms.append(zoom)
            area, (right, top) = axes
            for x in (0.08, 0.55):
                place = area.at(x / right, stats.entropy([0.3, 0.7], [x, 1 - x]) / top)
                assert shot.dot_offset(place, DARK.q, reach=0.15) < 1.5
    assert (givens[-1], zooms[-1]) == (0.55, 1)
    assert min(len(set(givens)), len(set(zooms))) > 3
