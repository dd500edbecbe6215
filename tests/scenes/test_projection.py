import numpy as np
import pytest
from manim import UP
from scipy import stats

from scenes.projection.facts import PEAKS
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


@pytest.mark.parametrize("tables", [{}, ON_CURVE, CORNER, FAR_CORNER, TOP])
def test_passes_check(tables):
    assert_passes_check("projection", tables)


def test_pixels_show_the_kl_curve_and_the_moving_projection(tmp_path):
    def record(scene):
        return scene, scene.u.get_value(), scene.moved.get_value()

    shares = (0.05, 0.8, 0.15)
    p, us, moves, bars_seen = np.array(shares), [], [], 0
    for shot in film("projection", data(*shares), record, tmp_path, fps=3):
        scene, u, moved = shot.recorded
        if shot.beat == "nearest" and (u < 0.6 or us):
            kl = stats.entropy(p, stats.binom.pmf([0, 1, 2], 2, u))
            assert shot.dot_offset(scene.valley.plot.point(u, kl), DARK.q) < 1.5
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
