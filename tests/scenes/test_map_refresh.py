import numpy as np
import pytest
from pydantic import ValidationError
from pytest import approx

from scenes.map_refresh.facts import PINS, MapRefresh
from scenes.map_refresh.town import SHOP_SIZE
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)


def plan(survival=0.8, years=6, every=3):
    return {"map_refresh": {"survival": survival, "years": years, "refresh_every": every}}


def test_the_problems_answers():
    values = values_of("map_refresh")
    assert values["never_refreshed"] == approx(0.262144)
    assert values["worst"] == approx(0.512)
    assert values["worst_years"] == [3, 6]
    assert values["purchase_years"] == [0, 3]
    assert values["year_end_fractions"] == approx([0.8, 0.64, 0.512] * 2)


def test_a_shorter_last_tooth_is_not_the_worst():
    facts = facts_of("map_refresh", plan(years=8))
    assert (facts.worst_years, facts.purchase_years) == ([3, 6], [0, 3, 6])
    assert facts.checks(2)[0].tolist() == [2, 5, 8]
    assert facts.checks(3)[0].tolist() == [3, 6]


@pytest.mark.parametrize("tables", [plan(survival=1.1), plan(years=0), plan(every=-1), plan(years=2.5)])
def test_impossible_maps_are_refused(tables):
    with pytest.raises(ValidationError):
        MapRefresh(**tables["map_refresh"])


@pytest.mark.parametrize(
    ("survival", "years", "sign"),
    [(0.8, 2, "="), (0.8, 3, "≈"), (0, 6, "="), (1, 6, "="), (0.1, 900, "<"), (0.999999, 2, ">")],
)
def test_an_equals_sign_stands_only_before_an_exact_value(survival, years, sign):
    assert facts_of("map_refresh", plan(survival)).figure(years)[0] == sign


CLAIMS = [
    (plan(), "answer.worst", "51%, at the end of years 3 and 6", "3년째와 6년째 끝이고, 51%"),
    (plan(), "never.result", "about 26%", "약 26%"),
    (plan(), "town.closes", "this shop closes", "문을 닫고"),
    (plan(survival=0.99), "town.closes", "this one does not", "그대로지만"),
    (plan(survival=1), "reveal.buy", "nothing to put right", "고칠 곳이"),
    (plan(every=0), "question.plan", "one map", "한 번만"),
    (plan(every=9), "answer.worst", "26%, at the end of year 6", "6년째 끝이고, 26%"),
    (plan(every=1), "question.plan", "every year", "해마다"),
    (plan(every=2), "question.plan", "every 2 years", "2년마다"),
    (plan(every=2), "answer.worst", "64%, again and again", "매번 64%"),
    (plan(survival=1), "town.year", "stay put", "자리를 지켜서"),
    (plan(survival=1), "answer.worst", "tempting answer is right", "솔깃한 답이 맞습니다"),
    (plan(survival=0), "never.result", "is 0%", "0%입니다"),
    (plan(survival=0.9999), "reveal.watch", "only a little", "아주 조금"),
    (plan(years=1), "never.multiply", "just one year", "한 해뿐"),
    (plan(years=8), "answer.worst", "3 and 6, just before", "3년째 끝과 6년째 끝"),
]


@pytest.mark.parametrize(("tables", "line", "english", "korean"), CLAIMS)
def test_claims_follow_the_parameters(tables, line, english, korean):
    assert english in lines_of("map_refresh", tables)[line]
    assert korean in lines_of("map_refresh", tables, "ko")[line]


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_worst_share_is_said_once(lang):
    assert [name for name, line in lines_of("map_refresh", {}, lang).items() if "51%" in line] == [
        "answer.worst"
    ]


def test_one_map_is_never_replaced():
    assert "reveal.buy" not in lines_of("map_refresh", plan(every=0))


def test_every_branch_is_reached():
    assert_every_branch_is_reached("map_refresh", [tables for tables, *_ in CLAIMS])


@pytest.mark.parametrize("tables", [{}, plan(0, 1, 0), plan(0.999987, 1000, 1)])
def test_passes_check(tables):
    assert_passes_check("map_refresh", tables)


def record(scene):
    fading = {animation.mobject for animation in scene.animations or []}
    town = scene.map
    on_stage = {
        name for name in ("curve", "meter", "tally") if getattr(scene, name) in set(scene.mobjects) - fading
    }
    return {
        "life": scene.life.now,
        "now": scene.playhead.now,
        "pinned": town.pinned(scene.life.now.tooth),
        "lit": town.checked.get_value() == 1 and town.night.get_value() == 0 and "tally" in on_stage,
        "plot": scene.plot,
        "curve": "curve" in on_stage,
        "meter": scene.meter[1].string if "meter" in on_stage else None,
        "tally": scene.tally[0].string,
    }


def count_at(shot, offset, color):
    """How many of the map's shops have this colour at `offset` from their foot."""
    spots = [
        shot.pixel(foot + np.array([*offset, 0]) * SHOP_SIZE).astype(int) for foot in shot.recorded["pinned"]
    ]
    mask = shot.mask(color, 35 if color == DARK.stale else 70)  # the awnings are nearly as red
    return sum(mask[row, column] for column, row in spots)


def test_town_and_curve_in_decoded_frames(tmp_path):
    survival, years, every = 0.65, 4, 2
    last, between_years, birthdays = {}, 0, set()
    for shot in film("map_refresh", plan(survival, years, every), record, tmp_path, fps=2):
        seen, last[shot.beat] = shot.recorded, shot
        life, now = seen["life"], seen["now"]
        if seen["lit"] and shot.beat != "town":
            age = life.time - life.tooth * every
            assert count_at(shot, (0, 1.34), DARK.p) == PINS, "the map keeps every pin"
            right = count_at(shot, (0, -0.14), DARK.fresh)
            assert abs(right - survival**age * PINS) <= (1 if age % 1 else 0.5), (shot.beat, life)
            assert seen["tally"] == f"{right} right"
            if age % 1 == 0:
                birthdays.add(age)
                assert count_at(shot, (0, 0.85), DARK.q_fill) == right, "a right pin has its shop under it"
                assert count_at(shot, (0, 0.39), DARK.stale) == PINS - right
        if shot.beat == "question":
            assert not seen["curve"]
            assert life.time <= 1 or not count_at(shot, (0, 0.39), DARK.stale), "the answer shows"
        if seen["curve"] and now.time % 1:
            between_years += 1
            point = seen["plot"].point(now.time, survival ** (now.time - now.tooth * every))
            assert min(shot.dot_offset(point, dot, 0.14) for dot in (DARK.ink, DARK.accent)) < 2, (
                shot.beat,
                now,
            )
    assert between_years > 12 and birthdays >= {0, every, years}

    worst, plot = survival**every, last["question"].recorded["plot"]
    assert last["reveal"].recorded["meter"] == f"{worst:.0%}"
    assert last["never"].dot_offset(plot.point(years, survival**years), DARK.ink, 0.14) < 1.5
    for year in range(0, years, every):
        assert last["question"].dot_offset(plot.point(year, 1), DARK.accent) < 1.5
    assert last["question"].dot_offset(plot.point(years, 1), DARK.accent) == np.inf
    for year in range(every, years + 1, every):
        assert last["answer"].dot_offset(plot.point(year, worst), DARK.stale, 0.14) < 1.5
        assert last["measure"].dot_offset(plot.point(year, worst), DARK.accent, 0.14) < 1.5
    for height in np.linspace(worst + 0.08, 0.92, 5):
        assert last["reveal"].dot_offset(plot.point(every, height), DARK.fresh, 0.06) < 1.5
