import numpy as np
import pytest
from scipy import special, stats

from tests.lecture import DARK
from tests.scenes.harness import (
    HOSTILE_NAME,
    LONG_KOREAN_NAMES,
    assert_every_branch_is_reached,
    assert_passes_check,
    facts_of,
    film,
    values_of,
)


def stations(shares, names="abcdefghijkl"):
    return {"stations": {"names": list(names)[: len(shares)], "shares": list(shares)}}


# The rough model of these shares is the shares themselves, nearly.
WELL_MODELLED = stations([0.99, 0.01])


def test_the_lecture_figures():
    values = values_of("cross_entropy")
    assert values["data_entropy"] == pytest.approx(1.496, abs=5e-4)
    assert values["kl_terms"] == pytest.approx(special.rel_entr(values["p"], values["q"]))
    assert min(values["kl_terms"]) < 0 < values["kl"]
    assert values["cross_entropy"] == pytest.approx(values["data_entropy"] + values["kl"])
    assert (values["pushed_station"], values["pushed_q"][3]) == ("reddit", 0.001)
    assert values["pushed_kl"] == pytest.approx(stats.entropy(values["p"], values["pushed_q"]))


@pytest.mark.parametrize("seed", range(11))
def test_every_stage_is_a_distribution_and_the_pushed_column_rises(seed):
    facts = facts_of("cross_entropy", stations(np.random.default_rng(seed).dirichlet(np.full(seed + 2, 0.5))))
    models = [facts.model_at(stage) for stage in np.linspace(0, 2, 9)]
    assert [model.q.sum() for model in models] == pytest.approx([1] * 9)
    assert np.array([models[i].q for i in (0, 4, 8)]) == pytest.approx(
        np.array([facts.p, facts.q, facts.pushed_q])
    )
    assert np.diff([model.surprise[facts.widest] for model in models[4:]]).min() > 0


def test_a_zero_share_is_infinitely_surprising_but_adds_nothing():
    values = values_of("cross_entropy", stations([0, 0.5, 0.5]))
    assert (values["surprise"][0], values["kl_terms"][0]) == ("inf", 0)


def test_claims_follow_the_numbers():
    cases = [{}, stations([1, 0]), WELL_MODELLED]
    words = [facts_of("cross_entropy", tables).words() for tables in cases]
    assert [(each["grows"], each["negative_terms"]) for each in words] == [
        (True, True),
        (True, False),
        (False, True),
    ]
    assert_every_branch_is_reached("cross_entropy", [*cases, stations([0, 0.5, 0.5]), stations([1e-30, 1])])


@pytest.mark.parametrize(
    "tables",
    [
        {},
        stations(np.random.default_rng(0).dirichlet(np.ones(7))),
        stations([0, 1], [HOSTILE_NAME, "b"]),
        stations([0, 1e-30, 10, 10, 10, 10, 10, 10, 10, 10, 10, 10], LONG_KOREAN_NAMES),
    ],
    ids=["defaults", "random", "smallest", "largest"],
)
def test_passes_check(tables):
    assert_passes_check("cross_entropy", tables)


def test_the_columns_in_the_video_have_the_area_that_the_meters_show(tmp_path):
    def record(scene):
        if scene.beat_id == "surprise":
            return None
        meter = scene.ledger[0] if scene.beat_id == "push" else getattr(scene, "meter", None)
        trackers = scene.evenness, scene.stage, scene.columns.ceiling
        return *(one.get_value() for one in trackers), scene.columns.area, meter and meter.value.string

    p = np.array([0.3, 0.45, 0.25])
    facts, seen = facts_of("cross_entropy", stations(p)), {"entropy": [], "cross": [], "push": []}
    for shot in film("cross_entropy", stations(p), record, tmp_path, fps=3):
        if shot.beat not in seen or not any(shot.recorded[:2]):
            continue
        evenness, stage, ceiling, area, meter = shot.recorded
        seen[shot.beat].append(evenness or stage)
        if evenness:
            end = np.array([0, 1, 0] if evenness < 0 else [1 / 3] * 3)
            assert meter == f"≈ {stats.entropy(p + abs(evenness) * (end - p)):.3f}"
            continue
        q, unit = facts.model_at(stage).q, area.height / ceiling
        assert meter == f"≈ {-special.xlogy(p, q).sum():.3f}"

        def height(across, color, shot=shot, area=area):
            column, row = shot.pixel(area.at(across, 0)).round().astype(int)
            top = round(shot.pixel(area.at(0, 1))[1])
            return (row - top - np.flatnonzero(shot.mask(color)[top:, column])[0]) / shot.pixels_per_unit

        if shot.beat == "cross":
            heights = [height(across, DARK.q) for across in (0.28, 0.32, 0.73, 0.77)]
            assert heights == pytest.approx(-np.log(q[[0, 1, 1, 2]]) * unit, abs=0.08)
        else:
            assert height(0.36, DARK.kl) == pytest.approx(-np.log(q[1]) * unit, abs=0.06)
    assert [(min(one), max(one))[beat != "entropy"] for beat, one in seen.items()] == [-1, 1, 2]
    assert all(len(set(one)) > 5 for one in seen.values())
