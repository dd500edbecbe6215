from decimal import Decimal

import numpy as np
import pytest
from manim import ORIGIN, UP, ValueTracker
from scipy import stats

from lecturereel.kit.layout import STAGE
from scenes.projection.facts import PEAKS
from scenes.projection.views import Law, Squares
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    values_of,
)


def data(*shares):
    return {"projection": {"data": list(shares)}}


ON_CURVE, CORNER, FAR_CORNER, TOP = data(0.25, 0.5, 0.25), data(1, 0, 0), data(0, 0, 1), data(0, 1, 0)
RANDOM = [data(*p) for p in np.random.default_rng(2).dirichlet([1] * 3, 20).tolist()]


def test_the_default_figures():
    values = values_of("projection")
    assert values["u"] == pytest.approx(0.475)
    assert values["projection"] == pytest.approx([0.276, 0.499, 0.226], abs=5e-4)
    assert values["kl"] == pytest.approx(0.269, abs=5e-4)


def test_the_sides_add_up_and_at_rest_even_as_displayed():
    for tables in [{}, ON_CURVE, CORNER, FAR_CORNER, TOP, *RANDOM]:
        facts = facts_of("projection", tables)
        for u in np.linspace(*facts.slide, 7):
            whole, first, second = facts.sides(u)
            assert whole == pytest.approx(first + second)
        whole, first, second = np.round(facts.sides(facts.resting_u()), 3)
        assert whole == pytest.approx(first + second)


def test_an_equals_sign_joins_only_values_that_add_up_as_printed():
    facts, u = facts_of("projection"), ValueTracker(0.5)
    law, signs = Law(DARK, facts, ORIGIN, u), set()
    for value in [*np.linspace(0.4, 0.9, 40), facts.resting_u()]:
        u.set_value(value)
        whole, first, second, sign, _ = (text.string for text in law.values.update())
        assert sign == "≈" or Decimal(whole) == Decimal(first) + Decimal(second)
        signs.add(sign)
    assert (signs, sign) == ({"=", "≈"}, "=")


@pytest.mark.parametrize("tables", [{}, CORNER, RANDOM[1]])
def test_the_squares_have_the_three_divergences_as_areas(tables):
    facts = facts_of("projection", tables)
    u = (facts.u + facts.resting_u()) / 2
    corners = [area.points[::4] for area in Squares(DARK, facts, STAGE, ValueTracker(u)).areas]
    areas = np.array([abs(np.cross(b - a, d - a)[2]) for a, b, _, d in corners])
    p, best, q = facts.data, facts.projection, stats.binom.pmf([0, 1, 2], 2, u)
    expected = np.array([stats.entropy(*pair) for pair in ((p, q), (p, best), (best, q))])
    assert areas / areas[0] == pytest.approx(expected / expected[0])


def test_the_likelihood_is_that_of_twenty_trials():
    u = np.array([0.475, 0.2, 0.6])
    chances = stats.multinomial.pmf([9, 3, 8], 20, stats.binom.pmf([0, 1, 2], 2, u[:, None]))
    assert facts_of("projection").likelihood_at(u) == pytest.approx(chances / chances[0])


def test_the_best_bell_narrows_as_the_peaks_merge():
    assert facts_of("projection").bell_at(1, apart=0) == pytest.approx((0, 0.5))


def test_the_best_bell_covers_both_peaks():
    facts = facts_of("projection")
    first, best = facts.bell_at(0), facts.bell_at(1)
    assert all(abs(peak.mean - best.mean) < 1.2 * best.deviation for peak in PEAKS.bells)
    assert PEAKS.kl_to(first) > 10 * PEAKS.kl_to(best)


def test_every_projection_ends_narrow_and_only_narrow_ones_are_said_to_start_so():
    for tables in [{}, CORNER, FAR_CORNER, TOP, *RANDOM]:
        facts = facts_of("projection", tables)
        assert facts.narrow_projection[0] > 0.63
        assert facts.words()["turns_narrow"] or facts.projection.max() > 0.63


@pytest.mark.parametrize(
    ("tables", "cases"),
    [
        ({}, {"on_curve": False, "flips_match": True, "turns_narrow": True}),
        (TOP, {"on_curve": False, "flips_match": False}),
        (ON_CURVE, {"on_curve": True, "turns_narrow": True}),
        (CORNER, {"on_curve": True, "turns_narrow": False}),
    ],
)
def test_claims_follow_the_parameters(tables, cases):
    assert facts_of("projection", tables).words().items() >= cases.items()


def test_every_branch_is_reached():
    assert_every_branch_is_reached("projection", [{}, CORNER, TOP, data(0.251, 0.499, 0.25)])


@pytest.mark.parametrize("tables", [{}, ON_CURVE, CORNER, TOP, RANDOM[0]])
def test_passes_check(tables):
    assert_passes_check("projection", tables)


@pytest.mark.parametrize("shares", [(0.45, 0.15, 0.40), (0.1, 0.8, 0.1)])
def test_pixels_show_the_kl_curve_and_the_moving_projection(shares, tmp_path):
    def record(scene):
        u, moved = (
            getattr(scene, name).get_value() if hasattr(scene, name) else 0 for name in ("u", "moved")
        )
        return scene, u, moved, getattr(scene, "plot", None)

    p, us, moves, bars_seen = np.array(shares), [], [], 0
    for shot in film("projection", data(*shares), record, tmp_path, fps=3):
        scene, u, moved, plot = shot.recorded
        if shot.beat == "nearest" and plot and (u < 0.6 or us):
            kl = stats.entropy(p, stats.binom.pmf([0, 1, 2], 2, u))
            assert shot.dot_offset(plot.point(u, kl), DARK.q) < 1.5
            us.append(u)
        if moved and shot.beat == "narrow":
            now = p + 0.8 * moved * ([1, 0, 0] - p)
            best = stats.binom.pmf([0, 1, 2], 2, now @ [0, 0.5, 1])
            tops, solid = scene.chart.tops(best), shot.mask(DARK.q)
            # The data's outline may lie over the top of a bar, or of a low one hide the whole.
            clear = (np.abs(tops - scene.chart.tops(now))[:, 1] > 0.1) & (best > 0.04)
            for top in tops[clear]:
                under, over = (shot.pixel(top + step * UP).astype(int)[::-1] for step in (-0.04, 0.04))
                assert solid[*under]
                assert not solid[*over]
                bars_seen += 1
            moves.append(moved)
    assert min(len(set(us)), len(set(moves)), bars_seen) > 5
    assert (us[-1], moves[-1]) == (pytest.approx(p @ [0, 0.5, 1]), 1)
