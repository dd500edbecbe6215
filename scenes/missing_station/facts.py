"""Two models that each get one station's share wrong, and what each pays for it."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.errors import InputError
from lecturereel.script.display import compact, fixed, percent
from lecturereel.script.words import Term, Words
from lecturereel.tables import Number, Table, Whole
from mathcore.information import Array, kl, kl_terms
from mathcore.misfit import one_and_rest, with_probability
from scenes.shared.tables import Stations

MODELS = ("A", "B")


class MissingStation(Table):
    """Problem 2: two models, A and B, that each misjudge one station."""

    station: Whole = Field(
        1, ge=1, le=12, description="Which station, counted from 1; up to the number of stations"
    )
    probabilities: list[Annotated[Number, Field(ge=0, le=1)]] = Field(
        [0.001, 0.199],
        min_length=2,
        max_length=2,
        description="What A and B give that station; each 0 to 1. The others share the rest as in the data",
    )


def probability_text(value: float, *, signed: bool = False) -> str:
    """Three decimals, or powers of ten where they would hide a value that is not zero."""
    if 0 < value < 0.0005 and not signed:
        return compact(value) if value >= 1e-5 else f"{value:.0e}".replace("e-0", "e-").replace("-", "−")
    return fixed(value, signed=signed)


def _larger(values: Array) -> str:
    """The model whose value is larger as displayed."""
    return "tie" if fixed(values[0]) == fixed(values[1]) else MODELS[int(values.argmax())]


@dataclass(frozen=True)
class Facts:
    names: list[str]
    p: Array
    station: str
    share: float
    probabilities: Array
    misses: Array
    q: Array
    terms: Array
    """For each model: that station's term of KL, and the sum of the others."""
    kl: Array
    worse: str
    """A, B or tie."""

    @property
    def index(self) -> int:
        return self.names.index(self.station)

    def model_with(self, probability: ArrayLike) -> Array:
        return with_probability(self.p, self.index, probability)

    def kl_at(self, probability: ArrayLike) -> Array:
        return kl(self.p, self.model_with(probability))

    def two_parts(self, distribution: Array) -> Array:
        return one_and_rest(distribution, self.index)

    def printed_sum(self, model: int) -> list[str]:
        """The two terms and their sum, which gets a ≈ if the rounded terms do not add up to it."""
        terms, total = self.terms[model], fixed(self.kl[model])
        adds_up = fixed(sum(round(float(term), 3) for term in terms)) == total
        return [*(fixed(term, signed=True) for term in terms), total if adds_up else f"≈ {total}"]

    def _factors(self) -> Array:
        """By what factor each model is off; infinite if just one of the two probabilities is zero."""
        pairs = [sorted((self.share, float(given))) for given in self.probabilities]
        return np.array([1 if low == high else high / low if low else math.inf for low, high in pairs])

    def words(self) -> Words:
        sizes, factors = np.abs(self.misses), self._factors()
        mirrored = _larger(sizes) == "tie" and sizes.min() >= 0.0005 and self.misses.prod() < 0
        # Overrating a small station takes from most of the data, which sounds worse than it is.
        blames_giver = bool(mirrored and self.share < 0.495)
        tempting = MODELS[int(self.misses.argmax())] if blames_giver else _larger(sizes)
        shown = [compact(factor, 0 if factor >= 10 else 1) for factor in factors]
        worse = int(self.kl.argmax())
        by_factor = (
            factors.max() < 1e6
            and len({*shown, "1"}) == 3
            and _larger(factors) == self.worse
            and self.terms[worse, 0] > self.terms[worse, 1]
        )
        low, high = sorted(self.kl)
        multiple = high / low if low >= 0.0005 and math.isfinite(high) and self.worse != "tie" else 1
        return {
            "station": Term(self.station),
            "share": percent(self.share, 0 if 0.01 <= self.share <= 0.99 or self.share in (0, 1) else 2),
            "a": probability_text(self.probabilities[0]),
            "b": probability_text(self.probabilities[1]),
            "mirrored": bool(mirrored),
            "others": "proportional" if self.share < 1 else "equal",
            "lure": "takes" if blames_giver else "tie" if tempting == "tie" else "further",
            "tempting": tempting,
            "tempting_right": tempting == self.worse,
            "margin": "tie" if self.worse == "tie" else "times" if multiple >= 1.95 else "more",
            "times": compact(multiple, 0 if multiple >= 10 else 1),
            "worse": self.worse,
            "kl_a": fixed(self.kl[0]),
            "kl_b": fixed(self.kl[1]),
            "by_factor": bool(by_factor),
            "factor_a": shown[0],
            "factor_b": shown[1],
            "in_data": self.share > 0,
        }


def compute(stations: Stations, missing_station: MissingStation) -> Facts:
    if missing_station.station > len(stations.names):
        raise InputError(
            f"missing_station.station: is {missing_station.station}, but there are only "
            f"{len(stations.names)} stations. Choose from 1 to {len(stations.names)}."
        )
    p, index = np.array(stations.shares), missing_station.station - 1
    probabilities = np.array(missing_station.probabilities)
    q = with_probability(p, index, probabilities)
    divergences = kl(p, q)
    return Facts(
        names=stations.names,
        p=p,
        station=stations.names[index],
        share=float(p[index]),
        probabilities=probabilities,
        misses=probabilities - p[index],
        q=q,
        terms=one_and_rest(kl_terms(p, q), index),
        kl=divergences,
        worse=_larger(divergences),
    )
