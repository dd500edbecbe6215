"""How much of a map is still right, with and without buying it anew."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

import numpy as np
from pydantic import Field

from lecturereel.script.display import inside, percent, relation, typed, typed_percent, typed_remainder, whole
from lecturereel.script.words import Words
from lecturereel.tables import Number, Table, Whole
from mathcore.drift import effective_fraction
from mathcore.information import Array
from mathcore.sawtooth import Sawtooth, map_sawtooth, nearest_count, still_right, worst_years

PINS = 20
_TYPED_PLACES = 6
"""A survival with more decimals is too wide to stand as a point of the curve."""


class MapRefresh(Table):
    """A map of a town's restaurants, which goes out of date and can be bought anew."""

    survival: Number = Field(0.8, ge=0, le=1, description="A shop's chance of lasting one year; 0 to 1")
    years: Whole = Field(6, ge=1, le=1000, description="How long the map is used; 1 to 1,000")
    refresh_every: Whole = Field(
        3, ge=0, le=1000, description="Years from one new map to the next, up to 1,000; 0 for never"
    )


@dataclass(frozen=True)
class Facts:
    never_refreshed: float
    worst: float
    worst_years: list[int]
    purchase_years: list[int]
    year_end_fractions: list[float]
    """From the end of year 1, each before any purchase on that day."""
    survival: float
    years: int
    oldest_age: int
    kept: Sawtooth = field(repr=False)
    refreshed: Sawtooth = field(repr=False)

    def shops_gone(self, age: float) -> float:
        """How many of a map's shops have gone. At each birthday it is the nearest whole number."""
        year = math.floor(age)
        shares = still_right([year + 1, age, year], self.survival)
        later, earlier = (PINS - nearest_count(share, PINS) for share in shares[::2])
        return float(np.interp(shares[1], shares[::2], [later, earlier]))

    def worth_at(self, gap: float) -> str:
        """For the closing picture: the effective fraction of data from which the model has moved away."""
        return percent(float(effective_fraction(gap)))

    def checks(self, age: float) -> tuple[Array, Array]:
        """When each map that gets so old is `age` years old, and how much of it is then right."""
        teeth = self.refreshed
        starts, ends = teeth.starts[teeth.traced_teeth], teeth.ends[teeth.traced_teeth]
        bought = starts[starts + age <= ends]
        return bought + age, teeth.decay(bought, bought + age)

    def text(self, share: float, aged: bool = True) -> str:
        """After one year the share is the typed survival. It is 0% or 100% only in a town where it is so."""
        if 0 < share == self.survival == round(self.survival, _TYPED_PLACES):
            return typed_percent(share)
        return percent(inside(share) if aged and 0 < self.survival < 1 else share)

    def figure(self, years: int) -> tuple[str, str]:
        """The sign (=, ≈, < or >) and the percentage for the survival to the power of `years`."""
        sign, number = relation(self.text(float(still_right(years, self.survival))), "≈")
        exact = 100 * Fraction(repr(self.survival)) ** years == Fraction(number.removesuffix("%"))
        return "=" if exact else sign, number

    def words(self) -> Words:
        purchases, shops_close = len(self.purchase_years), self.survival < 1
        never, worst = self.text(self.never_refreshed), self.text(self.worst)
        times = {1: "one", 2: "two"}.get(len(self.worst_years), "many")
        return {
            "pins": whole(PINS),
            "survival": typed(self.survival),
            "stay": typed_percent(self.survival),
            "loss": typed_remainder(self.survival),
            "years": whole(self.years),
            "every": whole(self.oldest_age),
            "never": never,
            "worst": worst,
            "full": percent(1),
            "first_worst": whole(self.worst_years[0]),
            "last_worst": whole(self.worst_years[-1]),
            "shops_close": shops_close,
            "pin_fails": self.shops_gone(1) >= 1,
            "wears": shops_close,
            "misleads": shops_close,
            "one_year": self.years == 1,
            "never_rounded": self.figure(self.years)[0] == "≈",
            "barely_falls": worst.startswith(">"),
            "equal_lives": self.years % self.oldest_age == 0,
            "rebought": purchases > 1,
            "plan": {1: "once", 2: "twice"}.get(purchases, "yearly" if self.oldest_age == 1 else "regularly"),
            "worst_times": times if self.survival else "always",
        }


def compute(map_refresh: MapRefresh) -> Facts:
    survival, years, every = map_refresh.survival, map_refresh.years, map_refresh.refresh_every
    kept, refreshed = map_sawtooth(survival, years, 0), map_sawtooth(survival, years, every)
    return Facts(
        never_refreshed=kept.worst,
        worst=refreshed.worst,
        worst_years=worst_years(survival, years, every),
        purchase_years=[int(year) for year in refreshed.starts],
        year_end_fractions=[refreshed.at(year).share for year in range(1, years + 1)],
        survival=survival,
        years=years,
        oldest_age=int(refreshed.ends[0]),
        kept=kept,
        refreshed=refreshed,
    )
