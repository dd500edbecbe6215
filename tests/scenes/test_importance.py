import math

import numpy as np
import pytest
from scipy import ndimage, stats

from scenes.importance.worth import GRID
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)


def given(**keys):
    return {"importance": keys}


EVEN, SINGLE, VAST = given(gap=0, samples=30), given(samples=1), given(gap=25, samples=20_000)
MILD = given(gap=1)


def test_the_effective_fraction_and_its_estimate_are_kept_apart():
    values, lines = values_of("importance"), lines_of("importance")
    assert values["effective_fraction"] == pytest.approx(0.018, abs=5e-4)
    assert values["estimated_samples"] == pytest.approx(52, abs=5)
    assert "about 18 " in lines["worth.result"]
    estimate = f"{values['estimated_samples']:.0f}"
    assert [name for name, line in lines.items() if estimate in line] == []
    assert "the rule counts" in lines["worth.result"]
    assert "in these twenty runs" in lines["variance.name"]


@pytest.mark.parametrize("gap", [0, 0.5, 1, 3, 25])
def test_the_exponent_is_the_square_of_the_gap(gap):
    fraction = values_of("importance", given(gap=gap))["effective_fraction"]
    assert fraction == pytest.approx(math.exp(-gap * gap), abs=0)


def test_each_claim_fits_its_parameters():
    sets = [{}, MILD, EVEN, SINGLE, VAST]
    words = [facts_of("importance", tables).words() for tables in sets]
    assert [w["spread"] for w in words] == ["takeover", "uneven", "even", "alone", "takeover"]
    assert [w["fits"] for w in words] == [True, True, False, False, True]
    assert [w["collapses"] for w in words] == [True, True, False, True, True]
    assert [words[index]["scatter"] for index in (0, 4)] == ["explodes", "short"]
    assert words[0]["huddles"]
    assert [w["under_one"] for w in words] == [False, False, False, True, True]
    pair = given(gap=10, samples=2)
    assert facts_of("importance", pair).spread == "leaning"
    assert_every_branch_is_reached(
        "importance", [*sets, pair, given(gap=0.1), given(gap=0.01, samples=30), {"outline": {"before": []}}]
    )


def test_of_many_samples_the_heaviest_is_drawn():
    facts = facts_of("importance", VAST)
    assert len(facts.dots) == 1000
    assert facts.dots[-1] == facts.positions.max()


@pytest.mark.parametrize("tables", [{}, EVEN, given(gap=12.3456789012345, samples=1, seed=8)])
def test_passes_check(tables):
    assert_passes_check("importance", tables)


@pytest.mark.parametrize(("gap", "samples"), [(2, 200)])
def test_the_weights_and_the_fraction_in_decoded_frames(gap, samples, tmp_path):
    def record(scene):
        now, samples = scene.gap.get_value(), scene.samples
        if scene.beat_id == "variance" and scene.zoom.get_value() == 1:
            return now, scene.bells.point([0, 1]), scene.estimates.places(now)[:, 1]
        if scene.beat_id == "takeover" and samples in scene.mobjects:
            return samples.swarm(now), scene.bells.point([0, 1])
        if scene.beat_id == "square" and hasattr(scene, "tower"):
            return scene.tower.bells
        if scene.beat_id == "remedies" and hasattr(scene, "dpo"):
            return np.ptp(scene.dpo.dots.points.reshape(-1, 16, 3), axis=1)[:, 0], len(scene.dpo.stale.points)
        return hasattr(scene, "measures") and scene.measures.plot.point(gap, math.exp(-gap * gap))

    def weights(x, mean):
        return stats.norm.pdf(x, mean) / stats.norm.pdf(x)

    tables = given(gap=gap, samples=samples)
    sets, gaps, last = [one.positions for one in facts_of("importance", tables).data_sets], set(), {}
    for shot in film("importance", tables, record, tmp_path, fps=1):
        last[shot.beat] = shot
        if shot.beat == "variance" and shot.recorded:
            now, (zero, one), rows = shot.recorded
            gaps.add(now)
            for x, y in zip(sets, rows, strict=True):
                place = zero[0] + (one - zero)[0] * np.mean(weights(x, now) * x)
                assert shot.dot_offset([place, y], DARK.ink, reach=0.09) < 2
    assert len(gaps) > 2

    shot = last["takeover"]
    x = sets[0]
    (centres, radii), (zero, one) = shot.recorded
    assert radii**2 / radii[-1] ** 2 == pytest.approx(weights(x, gap) / weights(x[-1], gap))
    blobs, _ = ndimage.label(shot.mask(DARK.accent, 70))
    column, row = shot.pixel([(zero + x[-1] * (one - zero))[0], centres[-1, 1]]).astype(int)
    drawn = math.sqrt((blobs == blobs[row, column]).sum() / math.pi)
    assert drawn == pytest.approx(radii[-1] * shot.pixels_per_unit, abs=1.5)

    shot = last["square"]
    top = stats.norm.pdf(2 * gap, gap) * weights(2 * gap, gap) / stats.norm.pdf(0)
    third = stats.norm.pdf(2 * gap - 1, gap) * weights(2 * gap - 1, gap)
    for color, y, height in ((DARK.accent, 2 * gap - 1, third), (DARK.p, 0, stats.norm.pdf(0))):
        assert shot.dot_offset(shot.recorded.point(y, height / top), color, reach=0.08) < 2

    shot = last["worth"]
    assert shot.dot_offset(shot.recorded, DARK.fresh, reach=0.14) < 2.5
    (left, top), (right, bottom) = (shot.pixel(GRID.at(*corner)).astype(int) for corner in ((0, 1), (1, 0)))
    _, lit = ndimage.label(shot.mask(DARK.fresh, 70)[top:bottom, left:right])
    assert lit == round(samples * math.exp(-gap * gap))

    diameters, crossed = last["remedies"].recorded
    assert crossed
    assert diameters == pytest.approx(diameters[0]), "offline DPO has no weights"
