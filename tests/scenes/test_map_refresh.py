import numpy as np
import pytest
from pydantic import ValidationError
from pytest import approx

from scenes.map_refresh.facts import PINS, MapRefresh
from scenes.map_refresh.paper_map import PIN_SIZE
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


def random_plan(seed):
    random = np.random.default_rng(seed)
    return plan(random.uniform(0.3, 1), int(random.integers(1, 15)), int(random.integers(0, 6)))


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
    (plan(), "answer.worst", "51%, at the end of years 3 and 6", "3년째 끝과 6년째 끝이고, 51%"),
    (plan(), "answer.compare", "beats the 26%", "26%보다는 낫습니다"),
    (plan(every=0), "question.plan", "one map", "한 번만"),
    (plan(every=9), "answer.worst", "26%, at the end of year 6", "6년째 끝이고, 26%"),
    (plan(every=1), "question.plan", "every year", "해마다"),
    (plan(every=2), "question.plan", "every 2 years", "2년마다"),
    (plan(every=2), "answer.worst", "64%, again and again", "매번 64%"),
    (plan(survival=1), "town.year", "stay put", "자리를 지켜서"),
    (plan(survival=1), "answer.worst", "tempting answer is right", "솔깃한 답이 맞습니다"),
    (plan(survival=0), "never.result", "is 0%", "0%입니다"),
    (plan(survival=0.9999), "reveal.watch", "slips a little", "아주 조금"),
    (plan(survival=0.99999), "answer.compare", "too little to show", "드러나지 않을 만큼"),
    (plan(years=1), "never.multiply", "just one year", "한 해뿐"),
    (plan(years=8), "answer.worst", "3 and 6, just before", "3년째 끝과 6년째 끝"),
]


@pytest.mark.parametrize(("tables", "line", "english", "korean"), CLAIMS)
def test_claims_follow_the_parameters(tables, line, english, korean):
    assert english in lines_of("map_refresh", tables)[line]
    assert korean in lines_of("map_refresh", tables, "ko")[line]


@pytest.mark.parametrize("tables", [plan(every=0), plan(survival=0), plan(survival=1)])
def test_buying_is_praised_only_if_it_helps(tables):
    assert "answer.compare" not in lines_of("map_refresh", tables)


def test_every_branch_is_reached():
    assert_every_branch_is_reached("map_refresh", [tables for tables, *_ in CLAIMS])


@pytest.mark.parametrize("tables", [{}, plan(0, 1, 0), plan(0.999987, 1000, 1), random_plan(0)])
def test_passes_check(tables):
    assert_passes_check("map_refresh", tables)


def record(scene):
    if not hasattr(scene, "map"):
        return None
    seen = {"now": scene.playhead.now, "heads": scene.map.heads if scene.opened.get_value() == 1 else None}
    if hasattr(scene, "plot"):
        fading = {animation.mobject for animation in scene.animations or []}
        seen["plot"] = scene.plot
        seen["curve"] = scene.curve in scene.mobjects and scene.curve not in fading
        seen["meter"] = scene.meter[1].string if scene.meter in scene.mobjects else None
    return seen | {"tally": scene.tally[1].string}


def pins_right(shot):
    """A pin that is right is solid: count those that are green above their tick."""
    green = shot.mask(DARK.fresh, 70)
    spots = [
        shot.pixel(head + np.array([-0.1, 0.28, 0]) * PIN_SIZE).astype(int) for head in shot.recorded["heads"]
    ]
    return sum(green[row, column] for column, row in spots)


@pytest.mark.parametrize(("survival", "years", "every"), [(0.8, 6, 3), (0.65, 5, 2)])
def test_pins_and_curve_in_decoded_frames(survival, years, every, tmp_path):
    last, between_years = {}, 0
    for shot in film("map_refresh", plan(survival, years, every), record, tmp_path):
        seen, last[shot.beat] = shot.recorded, shot
        if not seen:
            continue
        now = seen["now"]
        bought = 0 if shot.beat in ("town", "never") else now.tooth * every
        share = survival ** (now.time - bought)
        if seen["heads"] is not None and (now.time > 0 or shot.beat != "town"):
            assert abs(pins_right(shot) - share * PINS) <= 0.5 + 1e-9, (shot.beat, now)
        if seen.get("curve") and now.time % 1:
            between_years += 1
            point = seen["plot"].point(now.time, share)
            offset = min(shot.dot_offset(point, dot, 0.14) for dot in (DARK.ink, DARK.accent))
            assert offset < 2, (shot.beat, now)
    assert between_years > 20

    worst = survival**every
    ends = {
        "never": survival**years,
        "reveal": survival ** (years % every or every),
        "answer": worst,
        "measure": worst,
    }
    for beat, share in ends.items():
        assert last[beat].recorded["meter"] == (f"{share:.0%}" if beat in ("never", "reveal") else None)
        assert last[beat].recorded["tally"] == f"{round(share * PINS)} right"
    plot = last["question"].recorded["plot"]
    assert not last["question"].recorded["curve"]
    for year in range(0, years, every):
        assert last["question"].dot_offset(plot.point(year, 1), DARK.accent) < 1.5
    assert last["question"].dot_offset(plot.point(years, 1), DARK.accent) == np.inf
    for year in range(every, years + 1, every):
        assert last["answer"].dot_offset(plot.point(year, worst), DARK.stale, 0.14) < 1.5
        assert last["measure"].dot_offset(plot.point(year, worst), DARK.accent, 0.14) < 1.5
    for height in np.linspace(worst + 0.08, 0.92, 5):
        assert last["reveal"].dot_offset(plot.point(every, height), DARK.fresh, 0.06) < 1.5
