"""What the forecasters scene claims, against exact fractions."""

import math
from fractions import Fraction

import numpy as np
import pytest

from lecturereel.script.display import typed
from scenes.forecasters.facts import HONEST, STRAYING, WINNING
from tests.scenes.harness import facts_of, lines_of

WHOLE = 10_000


def drawn(seed):
    """Days, and forecasts in ten-thousandths. Many are equal, nearly equal, or zero."""
    rng = np.random.default_rng(seed)
    days = rng.choice([0, 1, 2, 10, 10, 30], 3)
    days[rng.integers(3)] += not days.any()
    forecasts = []
    for _ in range(rng.choice([1, 2, 2, 3, 6])):
        cuts = np.sort(rng.choice([0, 450, 2500, 5000, 5000, 7500, 9999, WHOLE], 2))
        if forecasts and rng.random() < 0.5:
            cuts = np.sort(np.clip(np.cumsum(forecasts[-1])[:2] + rng.integers(-1, 2, 2), 0, WHOLE))
        forecasts.append(np.diff([0, *cuts, WHOLE]).tolist())
    return days.tolist(), forecasts


def leaders(forecasts, weather):
    """The highest average log is the highest product."""
    products = [math.prod(forecast[kind] for kind in weather) for forecast in forecasts]
    return ["ABCDEF"[who] for who, product in enumerate(products) if 0 < product == max(products)]


@pytest.mark.parametrize("seed", range(300))
def test_claims_hold(seed):
    days, forecasts = drawn(seed)
    table = {"days": days, "forecasts": (np.array(forecasts) / WHOLE).tolist()}
    facts = facts_of("forecasters", {"forecasters": table})
    words, weather = facts.words(), facts.weather.tolist()
    commonest, worst = (("sunny", "cloudy", "rainy").index(words[key].key) for key in ("commonest", "worst"))
    name, rivals = words["tempting"], list(forecasts)
    own = rivals.pop("ABCDEF".index(name))

    assert [weather.count(kind) for kind in range(3)] == days
    assert (weather[0], days[commonest]) == (commonest, max(days))
    assert words["commonest_tied"] == (sorted(days)[1] == max(days))
    assert Fraction(words["confidence"]) == Fraction(own[commonest], WHOLE)
    assert words["alone"] == (not rivals)
    bold = own[commonest] == max(own) and all(own[commonest] > rival[commonest] for rival in rivals)
    assert words["role"] == ("alone" if not rivals else "tempting" if bold else "followed")
    assert (set(words["first_score"]) == set("0.")) == (own[commonest] == WHOLE)
    early = leaders(forecasts, weather[: int(words["early_days"])])
    assert words["leads_early"] == (bool(rivals) and early == [name])

    chances = [own[kind] for kind in set(weather)]
    assert own[worst] == min(chances)
    assert words["worst_tied"] == (chances.count(own[worst]) > 1)
    assert words["worst_is_first"] == (weather[0] == worst)
    assert int(words["worst_day"]) == weather.index(worst) + 1
    assert words["ruined"] == (own[worst] == 0)

    winners = leaders(forecasts, weather)
    assert words["winner"] == ", ".join(winners)
    single = "as_tempted" if winners == [name] else "upset"
    assert words["outcome"] == {0: "none", 1: single}.get(len(winners), "tie")
    clearly_behind = [score for score in facts.scores if score < facts.scores.max() - 2e-6]
    assert words["winning_score"] not in map(facts.score_text, clearly_behind)
    honest = [[part * sum(days) for part in q] == [count * WHOLE for count in days] for q in forecasts]
    assert words["someone_honest"] == any(honest)
    assert not any(honest) or honest["ABCDEF".index(words["honest"])]

    assert words["sorted"] in (winners or [name])
    assert facts.forecast_at(WINNING) * WHOLE == pytest.approx(forecasts["ABCDEF".index(words["sorted"])])
    assert facts.forecast_at(HONEST) * sum(days) == pytest.approx(days)
    assert all(facts.average_at(stop) <= facts.average_at(HONEST) + 1e-12 for stop in np.arange(0, 3, 0.5))
    assert facts.average_at(STRAYING) < facts.average_at(HONEST)


def test_the_chance_on_the_way_to_zero_is_shown_with_its_own_log():
    steps = [facts_of("forecasters").nearing_zero(share) for share in np.linspace(0, 1, 20)]
    assert [math.log(float(typed(chance))) for chance, _ in steps] == pytest.approx([log for _, log in steps])
    assert steps == sorted(steps, reverse=True)


def test_a_bet_of_zero_tempts_nobody():
    for forecasts in ([[0, 50, 50]], [[0, 50, 50], [0, 10, 90]]):
        lines = lines_of("forecasters", {"forecasters": {"forecasts": forecasts}})
        assert "looks good" not in " ".join(lines.values())
        assert "tempting" not in " ".join(lines.values())


def test_no_weather_is_the_commonest_in_a_tie():
    assert "가장 흔한" in lines_of("forecasters", {}, "ko")["tempting.tempt"]
    assert (
        "가장 흔한"
        not in lines_of("forecasters", {"forecasters": {"days": [10] * 3}}, "ko")["tempting.tempt"]
    )
