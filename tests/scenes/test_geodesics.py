from functools import cache
from itertools import groupby

import numpy as np
import pytest
from manim import ValueTracker
from pydantic import ValidationError

from lecturereel.kit.layout import FRAME, HEADING, STAGE
from lecturereel.kit.shapes import points_of
from mathcore.geometry import m_geodesic
from scenes.geodesics.atlas import Atlas, Sheet, View, chords
from scenes.geodesics.facts import AT_A
from scenes.geodesics.maps import AT_LEFT, AT_RIGHT, CENTRED, WARPED
from scenes.geodesics.odds_line import AREA
from scenes.shared.simplex import Simplex
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)


def ends(start, end):
    return {"geodesics": {"start": list(start), "end": list(end)}}


WIDER = ends([0.8, 0.18, 0.02], [0.02, 0.18, 0.8])
SAME = ends([0.2, 0.3, 0.5], [0.2, 0.3, 0.5])
ONE_LINE = ends([0.8, 0.1, 0.1], [0.2, 0.4, 0.4])
OPPOSITE = ends([0.6, 0.3, 0.1], [1 / 9, 2 / 9, 6 / 9])
ONE_CORNER = ends([0.999998, 1e-6, 1e-6], [0.999998, 1e-6, 1e-6])
TOP_TO_BOTTOM = ends([1e-6, 0.999998, 1e-6], [0.499999, 2e-6, 0.499999])
HAIR_NARROWER = ends([0.2, 0.3, 0.5], [0.2001, 0.2999, 0.5])
HAIR_WIDER = ends([0.2, 0.3, 0.5], [0.2, 0.3001, 0.4999])


def test_the_default_figures():
    values = values_of("geodesics")
    assert values["m_midpoint"] == pytest.approx([0.250, 0.525, 0.225])
    assert values["e_midpoint"] == pytest.approx([0.106, 0.794, 0.100], abs=5e-4)
    assert values["product"] == pytest.approx([0.017, 0.967, 0.015], abs=5e-4)
    expected = {"start": 0.742, "end": 0.736, "m_midpoint": 1.020, "e_midpoint": 0.652, "product": 0.167}
    assert values["entropies"] == pytest.approx(expected, abs=5e-4)


def test_the_e_midpoint_can_be_the_wider_one_and_the_script_says_so():
    entropies = values_of("geodesics", WIDER)["entropies"]
    assert (entropies["e_midpoint"], entropies["m_midpoint"]) == pytest.approx((1.084, 1.040), abs=5e-4)
    assert "not always narrower" in lines_of("geodesics", WIDER)["multiply.compare"]
    assert "늘 좁지는 않습니다" in lines_of("geodesics", WIDER, "ko")["multiply.compare"]


def test_an_end_on_the_edge_is_refused_with_the_reason():
    with pytest.raises(ValidationError, match="θ do not exist"):
        facts_of("geodesics", ends([0.5, 0.5, 0], [0.2, 0.3, 0.5]))


@pytest.mark.parametrize(
    ("tables", "cases"),
    [
        ({}, {"e_is": "narrower", "e_bends": True, "m_bends": True, "product_is_off_path": True}),
        (SAME, {"e_is": "same", "ends_differ": False, "e_bends": False}),
        (ONE_LINE, {"ends_differ": True, "e_bends": False, "m_bends": False}),
        (OPPOSITE, {"e_is": "wider"}),
    ],
)
def test_claims_follow_the_parameters(tables, cases):
    assert facts_of("geodesics", tables).words().items() >= cases.items()


def test_every_branch_is_reached():
    assert_every_branch_is_reached(
        "geodesics", [{}, WIDER, SAME, ONE_LINE, OPPOSITE, HAIR_NARROWER, HAIR_WIDER]
    )


@pytest.mark.parametrize("tables", [{}, ONE_CORNER, TOP_TO_BOTTOM])
def test_passes_check(tables):
    assert_passes_check("geodesics", tables)


def test_the_default_script_names_the_genres_and_never_entropy():
    lines = lines_of("geodesics")
    assert "battle survives thanks to a, and romance thanks to b" in lines["mixture.half"]
    assert not any("entropy" in line for line in lines.values())


@pytest.mark.parametrize("tables", [{}, WIDER, TOP_TO_BOTTOM])
def test_both_coordinates_change_at_a_steady_rate(tables):
    battle, middle, romance = np.log(facts_of("geodesics", tables).e_path()).T
    for coordinate in (romance - battle, middle - battle / 2 - romance / 2):
        assert np.diff(coordinate, 2) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("axis", [0, 1])
def test_the_lit_line_has_the_log_odds_that_it_shows(axis):
    simplex = Simplex(DARK, STAGE)
    atlas = Atlas([View.of_triangle(simplex, FRAME)] * 2, facts_of("geodesics").landmarks())
    corners = Sheet(DARK, atlas).level_line(DARK.accent, axis, ValueTracker(1.5)).points[::4]
    ones = np.array([0, 0, 1])
    shares = np.linalg.solve((simplex.corners + ones).T, (corners + ones).T)
    battle, middle, romance = shares[:, shares.min(axis=0) > 1e-9]
    assert len(battle) > 0
    assert np.log([romance / battle, middle / np.sqrt(battle * romance)][axis]) == pytest.approx(
        1.5, abs=1e-4
    )


def test_the_grid_keeps_to_its_true_course_with_few_segments():
    angles = np.linspace(0, 3, 200)
    arc, straight = (points_of(*xy) for xy in ((2 * np.cos(angles), 2 * np.sin(angles)), (angles, angles)))
    starts, ends = chords(arc[None])
    assert len(starts) < 50
    assert np.linalg.norm((starts + ends) / 2, axis=1) == pytest.approx(2, abs=0.006)
    assert np.array(chords(straight[None])).tolist() == [[[0, 0]], [[3, 3]]]


def test_the_sheet_starts_with_the_triangles_whole_rim():
    simplex = Simplex(DARK, STAGE)
    atlas = Atlas([View.of_triangle(simplex, FRAME)] * 2, facts_of("geodesics").landmarks())
    rim = Sheet(DARK, atlas).face[1].points
    assert np.linalg.norm(rim[3::4] - rim[::4], axis=1).sum() == pytest.approx(3 * simplex.edge.width)


def record(scene):
    on_stage, model, line = scene.get_mobject_family_members(), scene.model, getattr(scene, "line", None)
    moving = {part for animation in scene.animations or [] for part in animation.mobject.get_family()}

    def steady(mobject):
        return mobject in on_stage and mobject not in moving

    on_line = line and steady(line.path) and line.grow.get_value() == 1
    return {
        "model": [tracker.get_value() for tracker in model.trackers],
        "position": scene.position.get_value(),
        "dot": steady(model.dot),
        "bars": steady(model.bars) and (model.chart.tops(np.zeros(3)), model.chart.tops(np.ones(3))),
        "numbers": [number.string for number in model.numbers] if steady(model.numbers) else None,
        "stretch": line.stretch.get_value() if on_line else None,
        "maps": scene.maps,
    }


def on_map(maps, position, p):
    """Where p belongs, from the triangle's corners or the plot's axes and not from the atlas."""
    if position in (AT_LEFT, CENTRED):
        return p @ (maps.left if position == AT_LEFT else maps.centred).corners
    plot = maps.plane if position == WARPED else maps.half_plane
    return plot.point(np.log(p[2] / p[0]), np.log(p[1] / np.sqrt(p[0] * p[2])))


def covers(shot, point, color, reach=0.09):
    """Whether a dot of `color`, which is wider than any line, is centred there."""
    around = point + reach * np.array([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
    columns, rows = np.array([shot.pixel(place) for place in around]).astype(int).T
    return shot.mask(color)[rows, columns].all()


def multiplied(a, b, first, second):
    return a**first * b**second / (a**first @ b**second)


def assert_steps_on_line(shot, a, b, in_log_odds):
    """In probability each step lands where the product says. In log-odds the steps are even."""
    t = np.linspace(0, 1, 9)[1:-1]
    shares = [multiplied(a[::2], b[::2], 1 - one, one)[1] for one in t]
    for across in 0.08 + 0.84 * t if in_log_odds else shares:
        assert covers(shot, AREA.at(across, 0), DARK.e, reach=0.06)


def test_pixels_show_the_mathematics(tmp_path):
    facts, seen, numbers, rests = facts_of("geodesics"), set(), {}, {}
    a, b = facts.start, facts.end
    for beat, shots in groupby(film("geodesics", {}, record, tmp_path, fps=2), lambda shot: shot.beat):
        for shot in shots:
            shot.mask, state = cache(shot.mask), shot.recorded
            (stop, t, multiplying, beyond), position = state["model"], state["position"]
            p = multiplied(a, b, 1 - t + beyond / 2, t + beyond / 2) if multiplying else m_geodesic(a, b, t)
            if stop == AT_A and state["bars"] and beat != "multiply":  # where an outline crosses them
                feet, tops = state["bars"]
                heights = [shot.bar_height(foot, DARK.q_fill) for foot in feet]
                assert heights == pytest.approx(p * (tops - feet)[:, 1], abs=0.04)
                seen.add(("bars", multiplying, beyond > 0))
            if (
                stop == AT_A
                and state["dot"]
                and position in (AT_LEFT, CENTRED, WARPED, AT_RIGHT)
                and beat != "choice"
            ):
                assert covers(shot, on_map(state["maps"], position, p), DARK.q)
                seen.add((position, multiplying, 0 < t < 1))
            if state["stretch"] in (0, 1):
                assert_steps_on_line(shot, a, b, state["stretch"])
                seen.add(("line", state["stretch"]))
            numbers[beat] = state["numbers"] or numbers.get(beat)
        rests[beat] = position, shot.rgb[int(shot.pixel(HEADING.at(0, 0))[1]) :].astype(int)
    assert seen >= {(position, way, True) for position in (AT_LEFT, WARPED, AT_RIGHT) for way in (0, 1)}
    assert seen >= {("bars", 0, False), ("bars", 1, False), ("bars", 1, True), ("line", 0), ("line", 1)}
    for beat, p in (
        ("mixture", (a + b) / 2),
        ("multiply", multiplied(a, b, 0.5, 0.5)),
        ("full_and", multiplied(a, b, 1, 1)),
    ):
        assert [float(number) for number in numbers[beat]] == pytest.approx(p, abs=0.000501)
    (before, first), (after, last) = rests["grids"], rests["warp"]
    assert before == after == CENTRED
    assert (np.abs(first - last) > 60).mean() < 1e-4, "the warp must loop"
    assert_paths_stay_in_view(state["maps"].atlas)


def assert_paths_stay_in_view(atlas):
    for position in np.linspace(AT_LEFT, AT_RIGHT, 61):
        view = atlas.at(position)
        points = view.point(atlas.landmarks)[:, :2]
        assert (points > view.window[:2]).all()
        assert (points < view.window[2:]).all()
