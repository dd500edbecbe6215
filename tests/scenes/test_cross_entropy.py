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


def test_the_columns_in_the_video_have_the_area_that_the_ledger_shows(tmp_path):
    def record(scene):
        if not hasattr(scene, "cross_entry"):
            return 0, None, None, None
        ledger = scene.cross_entry.value.string
        return scene.stage.get_value(), scene.columns.area, scene.columns.ceiling.get_value(), ledger

    tables = stations([0.3, 0.45, 0.25])
    facts, stages = facts_of("cross_entropy", tables), {"cross": [], "push": []}
    for shot in film("cross_entropy", tables, record, tmp_path, fps=3):
        stage, area, ceiling, ledger = shot.recorded
        if shot.beat not in stages or stage == 0:
            continue
        stages[shot.beat].append(stage)
        q, unit = facts.model_at(stage).q, area.height / ceiling
        assert ledger == f"≈ {-special.xlogy(facts.p, q).sum():.3f}"
        if shot.beat == "cross":
            heights = [shot.bar_height(area.at(across, 0), DARK.q) for across in (0.28, 0.32, 0.73, 0.77)]
            assert heights == pytest.approx(-np.log(q[[0, 1, 1, 2]]) * unit, abs=0.06)
        else:
            foot = area.at(0.36, -np.log(0.45) / ceiling)
            column, row = shot.pixel(foot).round().astype(int)
            top = np.flatnonzero(shot.mask(DARK.kl)[:, column])[0]
            assert (row - top) / shot.pixels_per_unit == pytest.approx(np.log(0.45 / q[1]) * unit, abs=0.06)
    assert [seen[-1] for seen in stages.values()] == [1, 2]
    assert all(len(set(seen)) > 5 for seen in stages.values())
