import pytest

from lecturereel.kit.layout import Box
from lecturereel.script.display import amount
from scenes.cross_entropy.columns import cancelling
from tests.scenes.claims.distributions import (
    cross_entropy,
    entropy,
    exact,
    is_rounding_of,
    mp,
    station_shares,
    stations,
)
from tests.scenes.harness import facts_of


@pytest.fixture(scope="module")
def runs():
    well_modelled = [[0.99, 0.01], [0.989, 0.011], [0.985, 0.015]]
    return [(exact(p), facts_of("cross_entropy", stations(p))) for p in station_shares(4) + well_modelled]


def test_the_area_is_said_to_grow_only_if_the_meter_shows_it(runs):
    for p, facts in runs:
        words, area = facts.words(), cross_entropy(p, exact(facts.q))
        assert is_rounding_of(words["cross_entropy"], area)
        assert words["grows"] == (area - entropy(p) >= 0.001)
        assert not words["grows"] or words["cross_entropy"] != amount(facts.data_entropy)


def test_entropy_is_zero_for_one_station_and_greatest_for_equal_shares(runs):
    for p, facts in runs:
        assert facts.entropy_at(-1) == 0
        assert facts.entropy_at(0) == pytest.approx(float(entropy(p)))
        assert facts.entropy_at(1) == pytest.approx(float(mp.log(len(p))))


def test_kl_vanishes_when_the_model_matches(runs):
    assert {amount(facts.kl_at(0)) for _, facts in runs} == {"0.000"}


def test_each_sign_is_that_of_its_term(runs):
    for p, facts in runs:
        signs = [mp.sign(a * mp.log(a / b)) if a else 0 for a, b in zip(p, exact(facts.q), strict=True)]
        assert facts.signs_at(1) == signs
        assert not any(facts.signs_at(0))
        assert facts.words()["negative_terms"] == (-1 in signs and 1 in signs)


def test_the_pushed_column_shoots_up_and_the_loss_with_it(runs):
    for p, facts in runs:
        assert p[facts.widest] == max(p)
        assert facts.pushed_q[facts.widest] < facts.q[facts.widest] / 10
        assert cross_entropy(p, exact(facts.pushed_q)) > cross_entropy(p, exact(facts.q)) + 0.1


def test_missing_and_clipped_columns_are_mentioned(runs):
    for p, facts in runs:
        words, heights = facts.words(), [-mp.log(share) for share in p if share]
        assert words["all_present"] == all(p)
        truths = {
            "clipped": max(heights) > facts.ceiling_at(1),
            "all": all(p),
            "one": heights == [0],
            "some": not all(p),
        }
        assert words["columns"] == next(case for case, holds in truths.items() if holds)


def test_a_step_is_the_natural_log_of_two(runs):
    assert is_rounding_of(runs[0][1].words()["step"], mp.log(2))


def test_what_the_savings_leave_of_the_gains_is_kl(runs):
    for p, facts in runs:
        spans = [
            (a, -float(mp.log(a)), -float(mp.log(b))) for a, b in zip(facts.p, facts.q, strict=True) if a
        ]
        gains = [Box(0, data, share, max(data, model)) for share, data, model in spans]
        savings = [Box(0, min(data, model), share, data) for share, data, model in spans]
        left = sum(box.width * box.height for box in cancelling(gains, savings, 1)[0])
        assert left == pytest.approx(float(cross_entropy(p, exact(facts.q)) - entropy(p)), abs=1e-7)
