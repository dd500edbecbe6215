import numpy as np
import pytest
from scipy import stats

from scenes.shared.toy import ANSWERS, GOOD
from tests.lecture import DARK
from tests.scenes.harness import (
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    lines_of,
    values_of,
)


def setting(seed, start, end):
    return {"or_and": {"seed": seed}, "geodesics": {"start": start, "end": end}}


LUCKY = setting(87, [0.3, 0.3, 0.4], [0.3, 0.3, 0.4])
DISAGREEING = setting(13, [0.999998, 1e-6, 1e-6], [1e-6, 1e-6, 0.999998])
UNLUCKY = setting(147054, [0.2, 0.3, 0.5], [0.33] * 3)  # no answer is good
OVERRULED = setting(15, [0.04, 0.959, 0.001], [0.9, 1e-6, 0.099999])
PILED = setting(45, [0.6, 0.01, 0.39], [0.3, 0.02, 0.68])  # eight answers are alike


def test_or_adds_and_and_multiplies():
    values = values_of("or_and")
    assert values["mixture"] == pytest.approx([0.250, 0.525, 0.225])
    assert values["product"] == pytest.approx([0.017, 0.967, 0.015], abs=5e-4)
    facts = facts_of("or_and")
    steps = [facts.multiplying(progress) for progress in (0, 1, 2)]
    assert np.array(steps) == pytest.approx(np.array([facts.start, [0.0049, 0.275, 0.0044], facts.product]))


def test_the_ten_answers_are_mostly_good_and_counted_truly():
    values = values_of("or_and")
    good = sum(GOOD[ANSWERS.index(answer)] for answer in values["answers"])
    assert (len(values["answers"]), good, values["good_answers"][0]) == (10, 7, 7)
    assert "7 are good" in lines_of("or_and")["answers.verdict"]


def test_the_tally_goes_from_the_ten_answers_to_the_model():
    facts = facts_of("or_and")
    assert facts.tally(0) == pytest.approx([facts.answers.count(answer) / 10 for answer in ANSWERS])
    assert 0 < np.abs(facts.tally(1) - facts.stages[0]).max() < 0.02
    assert facts.tally(2) == pytest.approx(facts.stages[0])


def test_training_widens_and_then_narrows_without_a_jump():
    facts = facts_of("or_and")
    assert not facts.pooled(0).any()
    assert facts.pooled(3)[-1] == pytest.approx(facts.stages[0])
    assert np.array([facts.training(stage) for stage in range(3)]) == pytest.approx(facts.stages)
    assert facts.training(1 + 1e-9) == pytest.approx(facts.stages[1])
    shapes = [*facts.pooled(3), *facts.stages[1:]]
    assert np.sign(np.diff(stats.entropy(shapes, axis=1))).tolist() == [1, 1, -1, -1]


def test_the_reward_factors_are_exponentials_of_the_rewards_and_keep_the_total():
    facts = facts_of("or_and")
    factors = facts.reward_factors()
    assert np.log(factors / factors[0]) == pytest.approx([0, 3, 3, 0, 0])
    assert factors @ facts.stages[1] == pytest.approx(1)


@pytest.mark.parametrize(
    ("tables", "cases", "allowed"),
    [
        ({}, {"good_are": "most", "or_widens": True, "and_narrows": True}, [[0, 1], [1, 2]]),
        (LUCKY, {"good_are": "all", "or_widens": False}, [[0, 1, 2]] * 2),
        (DISAGREEING, {"good_are": "few", "and_narrows": False}, [[0], [2]]),
    ],
)
def test_claims_follow_the_parameters(tables, cases, allowed):
    facts = facts_of("or_and", tables)
    assert facts.words().items() >= cases.items()
    assert facts.allowed() == allowed


def test_every_branch_is_reached():
    assert_every_branch_is_reached("or_and", [{}, LUCKY, DISAGREEING, UNLUCKY, OVERRULED])


@pytest.mark.parametrize("tables", [{}, DISAGREEING, PILED, UNLUCKY])
def test_passes_check(tables):
    assert_passes_check("or_and", tables)


@pytest.mark.parametrize("tables", [{}, PILED])
def test_pixels_show_the_product_being_rescaled_and_the_trained_model(tables, tmp_path):
    def record(scene):
        multiplying = scene.beat_id == "narrow" and hasattr(scene, "multiplied")
        return vars(scene).get(
            "chart", vars(scene).get("result")
        ), scene.multiplied.get_value() if multiplying else 0

    facts, seen = facts_of("or_and", tables), []
    raw = facts.start * facts.end
    for shot in film("or_and", tables, record, tmp_path, fps=3):
        chart, progress = shot.recorded
        if progress > 1:
            heights = [shot.bar_height(foot, DARK.e) for foot in chart.tops(np.zeros(3))]
            expected = chart.tops(raw / raw.sum() ** (progress - 1))[:, 1] - chart.chart.area.bottom
            assert heights == pytest.approx(expected, abs=0.04)
            seen.append(progress)
    assert len(set(seen)) > 3
    assert seen[-1] == 2
    heights = [shot.bar_height(foot, DARK.q_fill) for foot in chart.tops(np.zeros(5))]
    assert heights == pytest.approx(chart.tops(facts.stages[2])[:, 1] - chart.chart.area.bottom, abs=0.04)
