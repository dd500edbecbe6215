"""A run of days, and the log scores that each forecaster collects over it."""

import string
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated

import numpy as np
from numpy.typing import NDArray
from pydantic import Field, field_validator

from lecturereel.script.display import compare, digits_apart, fixed, typed, whole
from lecturereel.script.words import Label, Words
from lecturereel.tables import Table, Triple, Whole
from mathcore.geometry import m_geodesic
from mathcore.information import Array, entropy, log, normalise
from mathcore.misfit import rough_model
from mathcore.scores import average_scores, running_counts, spread_out

WEATHERS = ("sunny", "cloudy", "rainy")
FOLLOWED, WINNING, STRAYING, HONEST = range(4)
"""The forecasts that the picture passes through."""
_MOST_DIGITS = 6


class Forecasters(Table):
    """Forecasters who give the same forecast every day, scored by the log of what they gave the weather."""

    days: list[Annotated[Whole, Field(ge=0, le=100_000)]] = Field(
        [18, 9, 3], description="How many days were sunny, cloudy and rainy; each 0 to 100,000"
    )
    forecasts: list[Triple] = Field(
        [[0.9, 0.1, 0.0], [0.5, 0.3, 0.2], [0.6, 0.3, 0.1]],
        min_length=1,
        max_length=6,
        description="1 to 6 forecasts of sunny, cloudy and rainy; each sums to 1 or to 100",
    )

    @field_validator("days")
    @classmethod
    def _some_days_of_three_kinds(cls, days: list[int]) -> list[int]:
        if len(days) != len(WEATHERS):
            raise ValueError(f"must have 3 entries (sunny, cloudy and rainy), not {len(days)}")
        if not any(days):
            raise ValueError("must count at least one day")
        return days


def _highest(values: Array) -> list[int]:
    return [index for index, value in enumerate(values) if not compare(value, values.max())]


@dataclass(frozen=True)
class Facts:
    names: list[str]
    days: list[int]
    frequencies: Array
    forecasts: Array
    daily_scores: Array
    """What each forecaster scores on a day of each weather."""
    scores: Array
    best_possible: float
    """−H(p)."""
    tempting: int = field(repr=False)
    """Who gives most to the commonest weather."""
    worst_day: int = field(repr=False)
    """The first day, counted from 1, of the weather that costs the tempting forecaster most."""
    weather: NDArray[np.intp] = field(repr=False)
    counts: NDArray[np.intp] = field(repr=False)

    @property
    def day_before_worst(self) -> int:
        return max(self.worst_day - 1, 1)

    def averages_after(self, day: int) -> Array:
        return average_scores(self.counts[day - 1], self.forecasts)

    def leaders_after(self, day: int) -> list[int]:
        """Who has the highest average. −∞ leads nobody."""
        averages = self.averages_after(day)
        return _highest(averages) if np.isfinite(averages.max()) else []

    @cached_property
    def digits(self) -> int:
        """Of every score: enough to show each lead that the words name, and the gap to the best possible."""
        early, final = self.averages_after(self.day_before_worst), self.scores
        pairs = [(averages.max(), other) for averages in (early, final) for other in averages]
        pairs += [(final.max(), self.best_possible), (self.daily_scores[self.tempting, self.weather[0]], 0)]
        apart = (n for n in range(3, _MOST_DIGITS) if all(digits_apart(pair, n) == n for pair in pairs))
        return next(apart, _MOST_DIGITS)

    def score_text(self, score: float) -> str:
        return fixed(score, self.digits)

    @property
    def role(self) -> str:
        """A forecaster tempts by favouring the commonest weather, and more boldly than every rival."""
        if len(self.names) == 1:
            return "alone"
        commonest = self.weather[0]
        boldest = _highest(self.forecasts[:, commonest]) == [self.tempting]
        return "tempting" if boldest and commonest in _highest(self.forecasts[self.tempting]) else "followed"

    @property
    def winners(self) -> list[int]:
        return self.leaders_after(len(self.weather))

    @property
    def honest(self) -> list[int]:
        """Who forecasts the frequencies themselves."""
        return [who for who, q in enumerate(self.forecasts) if not any(map(compare, q, self.frequencies))]

    @property
    def sorted_one(self) -> int:
        """Whose days are sorted by weather: a winner's, if there is one."""
        return self.tempting if self.tempting in self.winners or not self.winners else self.winners[0]

    @cached_property
    def _tour(self) -> list[Array]:
        p = self.frequencies
        return [*self.forecasts[[self.tempting, self.sorted_one]], rough_model(p), p]

    def forecast_at(self, stop: float) -> Array:
        """From FOLLOWED to HONEST."""
        last = int(stop)
        return (
            self._tour[last]
            if stop == last
            else m_geodesic(self._tour[last], self._tour[last + 1], stop - last)
        )

    def daily_at(self, stop: float) -> Array:
        return log(self.forecast_at(stop))

    def average_at(self, stop: float) -> float:
        return float(average_scores(self.days, self.forecast_at(stop)))

    @cached_property
    def depth(self) -> float:
        """Of the axis of scores: it holds every finite one on the way to HONEST."""
        scores = log(np.array(self._tour))[:, self.frequencies > 0]
        return max(3, -1.08 * scores[np.isfinite(scores)].min())

    def nearing_zero(self, share: float) -> tuple[float, float]:
        """A chance that falls to a millionth as `share` goes to 1, rounded for display, and its log."""
        before = self.forecasts[self.tempting, self.weather[self.day_before_worst - 1]]
        chance = float(f"{max(before, 0.1) ** (1 - share) * 1e-6**share:.1e}")
        return chance, float(log(chance))

    def _outcome(self) -> str:
        winners = self.winners
        if len(winners) != 1:
            return "tie" if winners else "none"
        return "as_tempted" if winners == [self.tempting] else "upset"

    def words(self) -> Words:
        commonest, worst = int(self.weather[0]), int(self.weather[self.worst_day - 1])
        worst_score = self.daily_scores[self.tempting, worst]
        early = self.day_before_worst
        return {
            "alone": self.role == "alone",
            "role": self.role,
            "several_days": len(self.weather) > 1,
            "total": whole(len(self.weather)),
            "tempting": self.names[self.tempting],
            "commonest": Label(WEATHERS[commonest]),
            "commonest_tied": self.days.count(max(self.days)) > 1,
            "confidence": typed(self.forecasts[self.tempting, commonest]),
            "first_score": self.score_text(self.daily_scores[self.tempting, commonest]),
            "early_days": whole(early),
            "early_score": self.score_text(self.averages_after(early)[self.tempting]),
            "leads_early": self.role != "alone" and self.leaders_after(early) == [self.tempting],
            "worst": Label(WEATHERS[worst]),
            "worst_day": whole(self.worst_day),
            "worst_score": self.score_text(worst_score),
            "worst_is_first": self.worst_day == 1,
            "worst_tied": len(_highest(-self.forecasts[self.tempting, self.frequencies > 0])) > 1,
            "ruined": bool(np.isinf(worst_score)),
            "outcome": self._outcome(),
            "winner": ", ".join(self.names[who] for who in self.winners),
            "winning_score": self.score_text(self.scores.max()),
            "sorted": self.names[self.sorted_one],
            "someone_honest": bool(self.honest),
            "honest": self.names[(self.honest or [0])[0]],
        }


def compute(forecasters: Forecasters) -> Facts:
    forecasts, frequencies = np.array(forecasters.forecasts), normalise(forecasters.days)
    weather = spread_out(forecasters.days)
    tempting = int(forecasts[:, weather[0]].argmax())
    return Facts(
        names=list(string.ascii_uppercase[: len(forecasts)]),
        days=forecasters.days,
        frequencies=frequencies,
        forecasts=forecasts,
        daily_scores=log(forecasts),
        scores=average_scores(forecasters.days, forecasts),
        best_possible=0.0 - float(entropy(frequencies)),
        tempting=tempting,
        worst_day=int(forecasts[tempting, weather].argmin()) + 1,
        weather=weather,
        counts=running_counts(weather, len(WEATHERS)),
    )
