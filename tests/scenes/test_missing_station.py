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
    longest_freeze,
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
        stations([0.000001, 0.999999]) | models(1e-300, 0.123456789),
    ],
    ids=["defaults", "random", "smallest", "largest", "tiny"],
)
def test_passes_check(tables):
    assert_passes_check("missing_station", tables)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_picture_keeps_moving(lang):
    assert longest_freeze("missing_station", lang)[0] < 4.5


def test_bars_columns_and_dots_in_the_video_are_where_the_numbers_put_them(tmp_path):
    scenes, last = [], {}

    def record(scene):
        scenes[:] = [scene]
        return (scene.ours if hasattr(scene, "ours") else scene.models[1]).given.get_value()

    p, givens, slides = np.array([0.5, 0.3, 0.2]), [], []
    tables = stations(p) | models(0.08, 0.55, station=2)
    for shot in film("missing_station", tables, record, tmp_path, fps=4):
        given, (scene,), last[shot.beat] = shot.recorded, scenes, shot
        if shot.beat == "question" and given != 0.3:
            givens.append(given)
            chart, q = scene.models[1].chart.chart, [(1 - given) * 5 / 7, given, (1 - given) * 2 / 7]
            for column, line in (shot.pixel(top).round().astype(int) for top in chart.tops(q)):
                # The outline and its rim may cover the few pixels at the bar's top.
                solid = shot.mask(DARK.q)[:, column]
                assert solid[line : line + 10].any() and not solid[line - 20 : line - 2].any()
        if shot.beat == "curve" and 0.01 < given < 0.3:
            slides.append(given)
            place = scene.wall.plot.point(given, stats.entropy([0.3, 0.7], [given, 1 - given]))
            assert shot.dot_offset(place, DARK.q) < 1.5
    assert givens[-1] == 0.55
    assert min(len(set(givens)), len(set(slides))) > 3

    plot = scene.surprise.plot
    for x in (0.08, 0.55):
        assert last["ratios"].dot_offset(plot.point(x, np.log(0.3 / x)), DARK.q, reach=0.15) < 1.5
    for columns, across, ratio in zip(scene.columns, (0.15, 0.65), (0.3 / 0.08, 0.7 / 0.45), strict=True):
        foot = [np.interp(across, [0, 1], columns.edges[::2]), columns.zero + 0.03]
        height = plot.point(0, np.log(ratio))[1] - foot[1]
        assert last["terms"].bar_height(foot, DARK.kl) == pytest.approx(height, abs=0.05)
