import math

import numpy as np
import pytest
from scipy import stats

from tests.lecture import DARK, built_in
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)

STILL = {"drift": {"distance": 0, "steps": 1}}
CREEP = {"drift": {"distance": 0.0012345, "tau": 12.3456}}
SHORT = {"drift": {"steps": 20}}
FAR = {"drift": {"distance": 25, "steps": 100_000, "tau": 0.01}}
ALONE = {"outline": {"before": []}}


def test_values():
    values = values_of("drift")
    assert len(values["mean"]) == 101
    assert values["mean"][0] == 0
    assert values["mean"][30] / 2 == pytest.approx(0.63, abs=0.005)
    assert values["mean"][100] == pytest.approx(1.929, abs=5e-4)
    assert built_in("drift").reads == ["drift.distance", "drift.steps", "drift.tau"]


def test_the_words_follow_the_walk():
    assert "by step 30, it has gone 63%" in lines_of("drift")["walk.early"]
    assert "1.93" in lines_of("drift", lang="ko")["walk.late"]
    assert "would take 30 steps" in lines_of("drift", SHORT)["walk.early"]
    assert "hardly moves" in lines_of("drift", CREEP)["walk.early"]
    claims = [
        (words["stale"], words["outruns"])
        for words in (facts_of("drift", t).words() for t in ({}, SHORT, STILL))
    ]
    assert claims == [("most", True), ("some", False), ("none", False)]
    assert_every_branch_is_reached("drift", [{}, SHORT, STILL, CREEP, ALONE])


def test_an_answer_is_stale_once_it_is_over_four_times_rarer():
    facts = facts_of("drift")
    rarer = stats.norm.pdf(facts.answers) / stats.norm.pdf(facts.answers, 1.3)
    assert np.array_equal(facts.stale_at(1.3), rarer > 4)


@pytest.mark.parametrize("tables", [{}, STILL, CREEP, FAR])
def test_passes_check(tables):
    assert_passes_check("drift", tables)


@pytest.mark.parametrize(("distance", "steps", "tau"), [(3.5, 40, 55)])
def test_the_bell_and_the_curve_show_the_mean_of_the_step(distance, steps, tau, tmp_path):
    def record(scene):
        step = scene.beat_id == "walk" and scene.step.get_value()
        if not step or scene.room.get_value() < 1 or scene.path not in scene.mobjects:
            return None
        mean = distance * (1 - math.exp(-step / tau))
        return (
            step,
            scene.bells.peak(mean) - [0, 0.35, 0],
            scene.path.plot.point(step, mean),
            scene.meter.value.string,
            mean,
        )

    tables = {"drift": {"distance": distance, "steps": steps, "tau": tau}}
    shots = [s for s in film("drift", tables, record, tmp_path, fps=2) if s.recorded]
    moving = [shot for shot in shots if shot.recorded[0] > tau * 1.4 or shot.recorded[0] < tau * 0.7]
    assert len({shot.recorded[0] for shot in moving}) > 5
    for shot in moving:
        _, on_centre_line, head, readout, mean = shot.recorded
        assert shot.dot_offset(head, DARK.q, reach=0.12) < 2.5
        assert mean < 0.8 or shot.dot_offset(on_centre_line, DARK.q, reach=0.1) < 2
        assert readout == f"{mean:.2f}"
    assert shots[-1].recorded[0] == steps
