"""Two models that each get one station's share wrong, and what each pays for it."""

import math
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.errors import InputError
from lecturereel.script.display import amount, compact, compare, digits_apart, fixed, typed, typed_percent
from lecturereel.script.words import Term, Words
from lecturereel.tables import Number, Table, Whole
from mathcore.information import Array, kl, kl_terms, log
from mathcore.misfit import one_and_rest, with_probability
from scenes.shared.tables import Stations
from scenes.shared.toy import KIND_OF, PRETRAINED, by_answer, ten_answers

MODELS = ("A", "B")
HALVING = math.log(2)
"""The surprise that each halving of a probability adds."""
KINDS_IN_DATA = np.bincount(KIND_OF, PRETRAINED)
_DIGITS = range(3, 7)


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


def without_bad_answers(share: float) -> Array:
    """Our model by kind of answer, once it has given up this share of the bad ones."""
    return with_probability(KINDS_IN_DATA, 0, 1 - (1 - share) * (1 - KINDS_IN_DATA[0]))


def cost_of_dropping(share: float) -> float:
    return float(kl(KINDS_IN_DATA, without_bad_answers(share)))


def answers_after_dropping(share: float) -> list[int]:
    return list(ten_answers(by_answer(without_bad_answers(share))))


def _larger(values: Array) -> str:
    return {1: MODELS[0], 0: "tie", -1: MODELS[1]}[compare(*values)]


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

    @property
    def digits(self) -> int:
        """Of KL and its terms: enough to tell the two apart, and to give each two significant digits."""
        least = min((value for value in self.kl if compare(value, 0)), default=1)
        return digits_apart(self.kl, next((n for n in _DIGITS if least * 10**n >= 10), _DIGITS[-1]))

    def kl_text(self, model: int) -> str:
        return amount(self.kl[model] if compare(self.kl[model], 0) else 0, self.digits)

    def miss_text(self, model: int) -> str:
        """In full, like the typed values whose difference it is, unless that is too long."""
        miss = self.misses[model]
        if compare(miss, 0) and abs(miss) < 10.0 ** -_DIGITS[-1]:
            return ("+" if miss > 0 else "") + compact(miss)
        exact = (n for n in _DIGITS if not any(map(compare, self.misses, self.misses.round(n))))
        return fixed(miss, next(exact, digits_apart([*np.abs(self.misses), 0])), signed=True)

    @property
    def weights(self) -> Array:
        """The station's share, and the others'."""
        return np.array([self.share, 1 - self.share])

    @property
    def log_ratios(self) -> Array:
        """For each model: log(p / q) of the station, and of the others. What has no share has none."""
        return np.divide(self.terms, self.weights, out=np.zeros((2, 2)), where=self.weights > 0)

    def extra_surprise(self, probability: ArrayLike) -> Array:
        return log(self.share) - log(probability)

    def probability_at(self, extra_surprise: ArrayLike) -> Array:
        return self.share * np.exp(np.negative(extra_surprise, dtype=float))

    def printed_sum(self, model: int) -> list[str]:
        """The two terms and their sum, which gets a ≈ if the rounded terms do not add up to it."""
        terms, total, digits = self.terms[model], self.kl_text(model), self.digits
        adds_up = total[0] == "<" or fixed(terms.round(digits).sum(), digits) == total
        return [*(fixed(term, digits, signed=True) for term in terms), total if adds_up else f"≈ {total}"]

    def _factors(self) -> Array:
        """By what factor each model is off; infinite if just one of the two probabilities is zero."""
        pairs = [sorted((self.share, float(given))) for given in self.probabilities]
        return np.array([1 if low == high else high / low if low else math.inf for low, high in pairs])

    def words(self) -> Words:
        sizes, factors = np.abs(self.misses), self._factors()
        sides = [compare(given, self.share) for given in self.probabilities]
        mirrored = _larger(sizes) == "tie" and sides[0] * sides[1] < 0
        others = np.delete(self.p, self.index)
        # Overrating a small station takes from most of the data, which sounds worse than it is.
        blames_giver = mirrored and compare(self.share, 0.5) < 0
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
        multiple = high / low if low >= 10.0 ** (1 - _DIGITS[-1]) and math.isfinite(high) else 1
        two_ways = all(sides) and _larger(self.probabilities) != "tie"
        return {
            "station": Term(self.station),
            "share": typed_percent(self.share),
            "a": typed(self.probabilities[0]),
            "b": typed(self.probabilities[1]),
            "mirrored": mirrored,
            "missing": "two_ways" if two_ways else "one_way" if any(sides) else "neither",
            "others": "proportional" if others.any() else "equal",
            "one_other": len(others) == 1,
            "losers": "one" if len(others) == 1 else "all" if others.all() else "some",
            "lure": "takes" if blames_giver else "tie" if tempting == "tie" else "further",
            "tempting": tempting,
            "tempting_right": tempting == self.worse,
            "margin": "tie" if self.worse == "tie" else "times" if multiple >= 1.95 else "more",
            "times": compact(multiple, 0 if multiple >= 10 else 1),
            "worse": self.worse,
            "kl_a": self.kl_text(0),
            "kl_b": self.kl_text(1),
            "b_saves": bool(self.share) and sides[1] > 0,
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
