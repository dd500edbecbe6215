from fractions import Fraction

import mpmath
import numpy as np
import pytest
from scipy import integrate, stats

from mathcore.importance import estimate_variance
from scenes.importance.facts import Importance, compute
from tests.scenes.claims.figures import as_typed, assert_shows


def draws():
    random = np.random.default_rng(0)
    for seed in range(200):
        gap = float(f"{10 ** random.uniform(-1.5, 1.39):.5g}")
        yield Importance(gap=gap, samples=int(10 ** random.uniform(0, 2.3)), seed=seed)
    worth_one = float(mpmath.sqrt(mpmath.log(30)))
    for gap in (0, 1e-6, 0.004999, 0.005001, round(worth_one - 1e-9, 11), round(worth_one + 1e-9, 11), 25):
        for samples in (1, 2, 3, 30):
            yield Importance(gap=gap, samples=samples)


def test_the_words_are_true_of_the_samples():
    spreads = set()
    for given in draws():
        facts = compute(given)
        words, gap, xs = facts.words(), mpmath.mpf(given.gap), facts.positions.tolist()
        assert as_typed(words["gap"]) == Fraction(str(given.gap))
        assert words["moves"] == (gap >= 0.005)

        worth = given.samples * mpmath.exp(-(gap**2))
        assert_shows(words["effective"], worth)
        assert words["under_one"] == (worth < 1)
        assert words["collapses"] == (worth < given.samples / 2)

        *others, heaviest = weights = sorted(mpmath.npdf(x, gap) / mpmath.npdf(x) for x in xs)
        outweighed = int(words["outweighed"])
        assert words["weights_differ"] == (heaviest > weights[0])
        assert sum(others[:outweighed]) < heaviest
        assert outweighed == len(others) or sum(others[: outweighed + 1]) >= heaviest
        assert (facts.heaviest_share_at(given.gap) == 1) == (not others)
        assert {
            "alone": not others,
            "takeover": 2 * outweighed >= len(xs) and mpmath.ncdf(max(xs)) > 0.95,
            "uneven": outweighed >= 2,
            "leaning": heaviest > 2 * weights[0],
            "even": others and heaviest <= 2 * weights[0],
        }[words["spread"]], given
        spreads.add(words["spread"])

        before, after = (sum(mean - 1 < x < mean + 1 for x in xs) for mean in (facts.first_gap, gap))
        assert words["scarcer"] == (after < before)
    assert len(spreads) == 5


def test_the_words_are_true_of_the_twenty_data_sets_and_the_third_bell():
    scatters = set()
    for given in [Importance(), *list(draws())[::3]]:
        facts = compute(given)
        words, gap, mild = facts.words(), given.gap, facts.first_gap
        sets = np.array([one.positions for one in facts.data_sets])
        assert len(np.unique(sets[:, 0])) == 20
        early, late = (
            np.exp(stats.norm.logpdf(sets, mean) - stats.norm.logpdf(sets)) for mean in (mild, gap)
        )
        before, after = (early * sets).mean(axis=1), (late * sets).mean(axis=1)
        assert words["huddles"] == (abs(before - mild) < 0.4).all()
        growth = after.var() / before.var()
        assert words["scatter"] == (
            "short" if (after < gap - 1).all() else "explodes" if growth >= 4 else "mild"
        )
        if words["scatter"] == "explodes":
            assert float(words["growth"].replace(",", "")) == pytest.approx(growth, rel=0.05)
        scatters.add(words["scatter"])
        assert_shows(words["top_share"], late[0].max() / late[0].sum())

        if words["rests"]:
            terms = (late * sets)[0]
            assert terms[:-1].mean() < terms.mean()

        unseen = mpmath.ncdf(2 * gap - sets[0].max())
        assert words["mostly_unseen"] == (unseen > 0.5)
        assert words["towers"] == (mpmath.exp(gap**2) > 5)
    assert len(scatters) == 3


@pytest.mark.parametrize("gap", [0.005, 0.3, 2, 6])
def test_the_estimate_does_worse_than_the_rule_of_thumb_says(gap):
    y = np.linspace(-12, 2 * gap + 12, 4001)
    weighted = np.exp(stats.norm.logpdf(y, gap) - stats.norm.logpdf(y)) * y
    variance = integrate.trapezoid(stats.norm.pdf(y) * (weighted - gap) ** 2, y)
    assert estimate_variance(gap) == pytest.approx(variance)
    assert 1 / variance < compute(Importance(gap=gap, samples=1)).effective_fraction


@pytest.mark.parametrize("gap", [0, 0.7, 2])
def test_the_growth_in_endless_runs_is_the_ratio_of_the_variances(gap):
    def variance(mean):
        return stats.norm.expect(
            lambda y: (stats.norm.pdf(y, mean) / stats.norm.pdf(y) * y - mean) ** 2, lb=-12, ub=18
        )

    facts = compute(Importance(gap=gap, samples=1))
    assert_shows(facts.words()["exact_growth"], variance(gap) / variance(facts.first_gap))
