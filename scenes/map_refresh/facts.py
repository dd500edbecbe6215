"""How much of a map is still right, with and without buying it anew."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from pydantic import Field

from lecturereel.script.display import compact, percent, whole
from lecturereel.script.words import Words
from lecturereel.tables import Number, Table, Whole
from mathcore.information import Array
from mathcore.sawtooth import Sawtooth, map_sawtooth, nearest_count, worst_years

PINS = 40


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

    def pins_right(self, share: float) -> int:
        return nearest_count(share, PINS)

    def checks(self, age: float) -> tuple[Array, Array]:
        """When each map that gets so old is `age` years old, and how much of it is then right."""
        teeth = self.refreshed
        starts, ends = teeth.starts[teeth.traced_teeth], teeth.ends[teeth.traced_teeth]
        bought = starts[starts + age <= ends]
        return bought + age, teeth.decay(bought, bought + age)

    def is_exact(self, years: int) -> bool:
        """Whether the displayed survival to the power of `years` is exactly a whole percentage."""
        base = Fraction(str(self.survival))
        return base == round(base, 4) and (100 * base**years).denominator == 1

    def closing_pulse(self, share: float) -> float:
        """From 0 up to 1 and back, between one pin's going stale and the next's."""
        return math.sin(math.pi * ((0.5 - share * PINS) % 1))

    def words(self) -> Words:
        purchases, worst = len(self.purchase_years), percent(self.worst)
        survival = round(self.survival, 4)
        return {
            "pins": whole(PINS),
            "survival": compact(survival if survival < 0.999 else round(self.survival, 6), 6),
            "stay": compact(round(100 * survival, 2), 2) + "%",
            "loss": compact(round(100 - 100 * survival, 2), 2) + "%",
            "years": whole(self.years),
            "every": whole(self.oldest_age),
            "never": percent(self.never_refreshed),
            "worst": worst,
            "full": percent(1),
            "first_worst": whole(self.worst_years[0]),
            "last_worst": whole(self.worst_years[-1]),
            "shops_close": survival < 1,
            "wears": percent(self.never_refreshed) != percent(1),
            "misleads": worst != percent(1),
            "buying_helps": worst != percent(self.never_refreshed),
            "rebought": purchases > 1,
            "plan": {1: "once", 2: "twice"}.get(purchases, "yearly" if self.oldest_age == 1 else "regularly"),
            "worst_times": {1: "one", 2: "two"}.get(len(self.worst_years), "many"),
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
