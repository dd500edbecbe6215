from functools import cache

import numpy as np
import pytest
from pydantic import ValidationError
from scipy import stats

from lecturereel.kit.layout import FRAME, STAGE
from lecturereel.kit.shapes import points_of
from lecturereel.kit.text import Readout
from mathcore.geometry import e_geodesic, m_geodesic, product
from scenes.geodesics.atlas import Atlas, Sheet, View, chords
from scenes.geodesics.scene import AT_LEFT, AT_RIGHT, WARPED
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
CORNERS = ends([0.999998, 1e-6, 1e-6], [1e-6, 1e-6, 0.999998])
HAIR_NARROWER = ends([0.2, 0.3, 0.5], [0.2001, 0.2999, 0.5])
HAIR_WIDER = ends([0.2, 0.3, 0.5], [0.2, 0.3001, 0.4999])
RANDOM = ends(*np.random.default_rng(1).dirichlet([1] * 3, 2).tolist())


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
        ({}, {"e_is": "narrower", "e_bends": True, "m_bends": True, "product_is_narrower": True}),
        (SAME, {"e_is": "same", "ends_differ": False, "e_bends": False}),
        (ONE_LINE, {"ends_differ": True, "e_bends": False, "m_bends": False}),
        (OPPOSITE, {"e_is": "wider", "product_is_narrower": False}),
    ],
)
def test_claims_follow_the_parameters(tables, cases):
    assert facts_of("geodesics", tables).words().items() >= cases.items()


def test_every_branch_is_reached():
    assert_every_branch_is_reached(
        "geodesics", [{}, WIDER, SAME, ONE_LINE, OPPOSITE, HAIR_NARROWER, HAIR_WIDER]
    )


@pytest.mark.parametrize("tables", [{}, SAME, CORNERS, RANDOM, HAIR_WIDER])
def test_passes_check(tables):
    assert_passes_check("geodesics", tables)


def test_the_lit_line_has_the_odds_that_it_shows():
    foot, apex = facts_of("geodesics").odds_line(2)
    inside = m_geodesic(foot, apex, [0.1, 0.5, 0.9])
    assert inside[:, 2] / inside[:, 0] == pytest.approx(np.exp(2))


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
    on_stage = scene.get_mobject_family_members()
    moving = {part for animation in scene.animations or [] for part in animation.mobject.get_family()}
    charts = [bars for bars in getattr(scene, "charts", []) if bars in on_stage and bars not in moving]
    return {
        "t": scene.t.get_value(),
        "beyond": scene.routes.beyond.get_value(),
        "position": scene.atlas.position.get_value(),
        "steady": not moving & {scene.routes.m_dot, scene.routes.e_dot} and scene.routes.e_dot in on_stage,
        "charts": [bars.chart for bars in charts],
        "numbers": [part.string for part in on_stage if isinstance(part, Readout)],
        "scene": scene,
    }


def on_map(scene, position, p):
    """Where p belongs, from the triangle's corners or the plot's axes and not from the atlas."""
    if position == AT_LEFT:
        return p @ scene.simplex.corners
    plot = scene.plane if position == WARPED else scene.half_plane
    return plot.point(np.log(p[2] / p[0]), np.log(p[1] / np.sqrt(p[0] * p[2])))


def covers(shot, point, color):
    """Whether a dot of `color`, which is wider than any line, is centred there."""
    around = point + 0.09 * np.array([[1, 0, 0], [-1, 0, 0], [0, 1, 0], [0, -1, 0]])
    columns, rows = np.array([shot.pixel(place) for place in around]).astype(int).T
    return shot.mask(color)[rows, columns].all()


@pytest.mark.parametrize("tables", [{}, WIDER])
def test_pixels_show_the_mathematics(tables, tmp_path):
    facts, last, dots_seen, bars_seen = facts_of("geodesics", tables), {}, set(), set()
    a, b = facts.start, facts.end
    for shot in film("geodesics", tables, record, tmp_path, fps=3):
        shot.mask = cache(shot.mask)
        last[shot.beat] = state = shot.recorded
        scene, t, position = state["scene"], state["t"], state["position"]
        m, e = m_geodesic(a, b, t), e_geodesic(a, b, t)
        if len(state["charts"]) == 2:
            power = (a * b) ** ((1 + state["beyond"]) / 2)
            shown = (m, DARK.m), (power / power.sum() if state["beyond"] else e, DARK.e)
            for chart, (p, color) in zip(state["charts"], shown, strict=True):
                heights = [shot.bar_height(foot, color) for foot in chart.tops(np.zeros(3))]
                assert heights == pytest.approx(p * chart.area.height, abs=0.04)
            bars_seen.add((t, state["beyond"]))
        if (
            state["steady"]
            and position in (AT_LEFT, WARPED, AT_RIGHT)
            and 0.15 < t < 0.85
            and shot.beat != "full_and"
        ):
            assert covers(shot, on_map(scene, position, e), DARK.e)
            assert covers(shot, on_map(scene, position, m), DARK.m)
            dots_seen.add((position, t != 0.5))
    assert dots_seen >= {(AT_LEFT, True), (WARPED, False), (AT_RIGHT, True)}
    assert len(bars_seen) > 15

    def shown(*distributions):
        return {f"{share:.3f}" for p in distributions for share in p}

    mixed, mean, full = m_geodesic(a, b, 0.5), e_geodesic(a, b, 0.5), product(a, b)
    assert set(last["mixture"]["numbers"]) >= shown(mixed)
    assert set(last["multiply"]["numbers"]) >= shown(mixed, mean) | {f"{stats.entropy(mean):.2f}"}
    assert set(last["full_and"]["numbers"]) >= shown(full) | {f"{stats.entropy(full):.2f}"}
    assert [(last[beat]["position"], last[beat]["t"]) for beat in ("warp", "both")] == [
        (WARPED, 0.5),
        (AT_RIGHT, 0.5),
    ]
    assert_paths_stay_in_view(scene.atlas)


def assert_paths_stay_in_view(atlas):
    for position in np.linspace(AT_LEFT, AT_RIGHT, 61):
        view = atlas.at(position)
        points = view.point(atlas.landmarks)[:, :2]
        assert (points > view.window[:2]).all()
        assert (points < view.window[2:]).all()
