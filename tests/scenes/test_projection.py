import numpy as np
import pytest
from scipy import stats

from scenes.projection.facts import PEAKS
from scenes.theme import DARK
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
    ("tables", "on_curve", "turns_narrow"), [({}, False, True), (ON_CURVE, True, True), (CORNER, True, False)]
)
def test_claims_follow_the_parameters(tables, on_curve, turns_narrow):
    assert facts_of("projection", tables).words() == {"on_curve": on_curve, "turns_narrow": turns_narrow}


def test_every_branch_is_reached():
    assert_every_branch_is_reached("projection", [{}, CORNER])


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

    p, us, moves = np.array(shares), [], []
    for shot in film("projection", data(*shares), record, tmp_path, fps=3):
        scene, u, moved, plot = shot.recorded
        if shot.beat == "nearest" and plot and (u < 0.6 or us):
            kl = stats.entropy(p, stats.binom.pmf([0, 1, 2], 2, u))
            assert shot.dot_offset(plot.point(u, kl), DARK.q) < 1.5
            us.append(u)
        if moved:
            now = p + 0.8 * moved * ([1, 0, 0] - p)
            best = stats.binom.pmf([0, 1, 2], 2, now @ [0, 0.5, 1])
            feet = scene.chart.tops(np.zeros(3)) + np.array([0.45, 0, 0])
            heights = [shot.bar_height(foot, DARK.q) for foot in feet]
            assert heights == pytest.approx(best * scene.chart.area.height, abs=0.04)
            moves.append(moved)
    assert min(len(set(us)), len(set(moves))) > 5
    assert (us[-1], moves[-1]) == (pytest.approx(p @ [0, 0.5, 1]), 1)
