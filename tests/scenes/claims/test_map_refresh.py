from fractions import Fraction

import numpy as np
from mpmath import mpf

from scenes.map_refresh.facts import PINS, MapRefresh, compute
from tests.scenes.claims.figures import as_typed, assert_shows
from tests.scenes.harness import lines_of


def plans():
    random = np.random.default_rng(0)
    for _ in range(200):
        survival = f"{1 - 10 ** random.uniform(-4, 0):.{random.integers(1, 7)}f}"
        yield survival, int(random.integers(1, 30)), int(random.integers(0, 12))
    for survival in ("0", "1e-9", "0.005", "0.1", "0.875", "0.995", "0.99995", "0.99999999999999", "1"):
        for years, every in ((1, 0), (1, 1), (2, 1), (8, 3), (6, 6), (1000, 999), (1000, 0)):
            yield survival, years, every


def test_the_words_are_true_of_the_town():
    for typed, years, every in plans():
        facts = compute(MapRefresh(survival=float(typed), years=years, refresh_every=every))
        words, survival = facts.words(), Fraction(typed)
        assert (
            as_typed(words["survival"]) == as_typed(words["stay"]) == 1 - as_typed(words["loss"]) == survival
        )

        ages = {year: (year - 1) % (every or years) + 1 for year in range(1, years + 1)}
        oldest, purchases = max(ages.values()), list(ages.values()).count(1)
        never, worst = survival**years, survival**oldest
        for key, share, age in (("never", never, years), ("worst", worst, oldest)):
            assert_shows(words[key], mpf(share.numerator) / share.denominator)
            assert (words[key] == words["full"]) == (share == 1)
            sign, number = facts.figure(age)
            assert (sign == "=") == (as_typed(number) == share)
        assert words["never_rounded"] == (words["never"][0] not in "<>" and as_typed(words["never"]) != never)
        assert not words["barely_falls"] or 0.99 < worst < 1

        assert words["shops_close"] == (survival < 1)
        assert words["wears"] == (never < 1)
        assert words["misleads"] == (worst < 1)
        assert abs(facts.shops_gone(oldest) - PINS * (1 - worst)) <= 0.5 + 1e-9
        assert words["pin_fails"] == (round(PINS * survival) < PINS)
        assert words["rebought"] == (purchases > 1)
        assert words["equal_lives"] == (ages[years] == oldest)
        assert {"once": purchases == 1, "twice": purchases == 2, "yearly": every == 1}.get(
            words["plan"], purchases > 2 and words["every"] == str(every)
        )
        assert (words["worst_times"] == "always") == (survival == 0)
        if 0 < survival < 1:
            lows = [year for year, age in ages.items() if age == oldest]
            assert (as_typed(words["first_worst"]), as_typed(words["last_worst"])) == (lows[0], lows[-1])
            assert words["worst_times"] == ["one", "two", "many"][min(len(lows), 3) - 1]


def test_a_slow_town_does_not_stay_at_100_percent():
    assert "99.7%" in lines_of("map_refresh", {"map_refresh": {"survival": 0.999}})["answer.worst"]


def test_a_single_year_is_the_year_and_ends_at_the_typed_survival():
    lines = lines_of("map_refresh", {"map_refresh": {"years": 1, "survival": 0.875}})
    assert "the whole year" in lines["question.ask"]
    assert "87.5%" in lines["never.result"]
