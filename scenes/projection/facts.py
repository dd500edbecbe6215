"""The data's m-projection onto two flips of one coin, and of two peaks onto one bell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.script.display import fixed
from lecturereel.script.words import Words
from lecturereel.tables import Table, Triple
from mathcore.geometry import m_geodesic
from mathcore.information import Array, entropy, kl_from_log
from mathcore.projection import (
    Bell,
    Peaks,
    best_coin,
    kl_to_two_flips,
    log_two_flips,
    relative_likelihood,
    two_flips,
)

PEAKS = Peaks((0.55, 0.45), (Bell(-1.6, 0.5), Bell(1.6, 0.5)))
_SLIDE = (0.1, 0.9)
_TOWARD_CORNER = 0.8
_TRIALS = 20


class Projection(Table):
    """Data to fit with two flips of one bent coin."""

    data: Triple = Field(
        [0.45, 0.15, 0.40], description="How often no, one and two heads came up; they sum to 1 or to 100"
    )


@dataclass(frozen=True)
class Facts:
    data: Array
    u: float
    projection: Array
    kl: float
    narrow_data: Array
    narrow_projection: Array
    bell_mean: float
    bell_deviation: float
    bell_kl: float

    @property
    def slide(self) -> tuple[float, float]:
        """The values of u between which the model slides. At 0 and 1, KL is mostly infinite."""
        return min(_SLIDE[0], self.u), max(_SLIDE[1], self.u)

    def kl_at(self, u: ArrayLike) -> Array:
        return kl_to_two_flips(self.data, u)

    def likelihood_at(self, u: ArrayLike) -> Array:
        return relative_likelihood(self.data, u, _TRIALS)

    def sides(self, u: float) -> tuple[float, float, float]:
        """KL(p‖q), KL(p‖q*) and KL(q*‖q), each computed by itself."""
        return float(self.kl_at(u)), self.kl, float(kl_from_log(self.projection, log_two_flips(u)))

    def adds_up(self, u: float) -> bool:
        """Whether the sides add up even as they are rounded."""
        whole, first, second = (round(1000 * float(fixed(side))) for side in self.sides(u))
        return whole == first + second

    def resting_u(self) -> float:
        """A u far from the best, at which the rounded sides add up if they can."""
        candidates = np.arange(84, 70, -1) / 100 if self.u <= 0.5 else np.arange(16, 30) / 100
        return float(max(candidates, key=self.adds_up))

    def data_at(self, moved: float) -> Array:
        return m_geodesic(self.data, self.narrow_data, moved)

    def projection_at(self, moved: float) -> Array:
        return two_flips(best_coin(self.data_at(moved)))

    def bell_at(self, fitted: float, apart: float = 1.0) -> Bell:
        """From a bell on the first peak alone (0) to the best one (1), for peaks this far `apart`."""
        peaks = PEAKS.spread(apart)
        return Bell(*m_geodesic(peaks.bells[0], peaks.best_bell(), fitted))

    def words(self) -> Words:
        before, after = (
            float(fixed(float(entropy(q)), 2)) for q in (self.projection, self.narrow_projection)
        )
        return {
            "on_curve": fixed(self.kl) == fixed(0),
            "flips_match": bool(self.data[1] < self.projection[1]),
            "turns_narrow": after < before,
        }


def compute(projection: Projection) -> Facts:
    data = np.array(projection.data)
    u, narrow, bell = best_coin(data), m_geodesic(data, [1, 0, 0], _TOWARD_CORNER), PEAKS.best_bell()
    return Facts(
        data=data,
        u=u,
        projection=two_flips(u),
        kl=float(kl_to_two_flips(data, u)),
        narrow_data=narrow,
        narrow_projection=two_flips(best_coin(narrow)),
        bell_mean=bell.mean,
        bell_deviation=bell.deviation,
        bell_kl=PEAKS.kl_to(bell),
    )
