"""The data's m-projection onto two flips of one coin, and of two peaks onto one bell."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from pydantic import Field

from lecturereel.script.display import compare
from lecturereel.script.words import Words
from lecturereel.tables import Table, Triple
from mathcore.geometry import m_geodesic
from mathcore.information import Array, entropy
from mathcore.projection import (
    Bell,
    Peaks,
    best_coin,
    kl_to_two_flips,
    relative_likelihood,
    two_flips,
)

PEAKS = Peaks((0.55, 0.45), (Bell(-1.6, 0.5), Bell(1.6, 0.5)))
_SLIDE = (0.1, 0.9)
_TOWARD_CORNER = 0.8
_TRIALS = 20
_OTHER_DATA = (
    (0.76, 0.06, 0.18),
    (0.66, 0.14, 0.20),
    (0.32, 0.64, 0.04),
    (0.19, 0.76, 0.05),
    (0.05, 0.80, 0.15),
    (0.33, 0.08, 0.59),
    (0.22, 0.16, 0.62),
    (0.17, 0.06, 0.77),
)
_BY_THE_CURVE = 0.0005
"""With less KL than this, the data's dot covers its projection."""


def _without_noise(kl: ArrayLike) -> float:
    """The KL between equal distributions is exactly 0, whatever arithmetic leaves of it."""
    value = np.asarray(kl, dtype=float).item()
    return value if compare(value, 0) else 0.0


def _narrows(before: Array, after: Array) -> bool:
    return compare(float(entropy(after)), float(entropy(before))) < 0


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

    @property
    def mean_heads(self) -> float:
        return 2 * self.u

    def mixed_with_fit(self, mixed: float) -> Array:
        return m_geodesic(self.data, self.projection, mixed)

    def kl_at(self, u: ArrayLike, mixed: float = 0) -> Array:
        return kl_to_two_flips(self.mixed_with_fit(mixed), u)

    def shown_kl(self, u: float, mixed: float = 0) -> float:
        return _without_noise(self.kl_at(u, mixed))

    def likelihood_at(self, u: ArrayLike) -> Array:
        return relative_likelihood(self.data, u, _TRIALS)

    def others_at(self, dropped: float) -> Array:
        """Other data, this share of the way to their own projections."""
        return np.array([m_geodesic(p, two_flips(best_coin(p)), dropped) for p in _OTHER_DATA])

    def entropies_at(self, moved: float) -> tuple[float, float]:
        """Of the data and of its projection."""
        return float(entropy(self.data_at(moved))), float(entropy(self.projection_at(moved)))

    def data_at(self, moved: float) -> Array:
        return m_geodesic(self.data, self.narrow_data, moved)

    def projection_at(self, moved: float) -> Array:
        return two_flips(best_coin(self.data_at(moved)))

    def bell_at(self, fitted: float, apart: float = 1.0) -> Bell:
        """From a bell on the first peak alone (0) to the best one (1), for peaks this far `apart`."""
        peaks = PEAKS.spread(apart)
        return Bell(*m_geodesic(peaks.bells[0], peaks.best_bell(), fitted))

    def bell_kl_at(self, fitted: float, apart: float) -> float:
        return _without_noise(PEAKS.spread(apart).kl_to(self.bell_at(fitted, apart)))

    def words(self) -> Words:
        data_narrows = _narrows(self.data, self.narrow_data)
        turns_narrow = _narrows(self.projection, self.narrow_projection)
        return {
            "on_curve": self.kl < _BY_THE_CURVE,
            "exactly_on_curve": compare(self.data[1], self.projection[1]) == 0,
            "flips_match": bool(self.data[1] < self.projection[1]),
            "turns_narrow": turns_narrow,
            "fit_follows_data": turns_narrow == data_narrows,
        }


def compute(projection: Projection) -> Facts:
    data = np.array(projection.data)
    u, narrow, bell = best_coin(data), m_geodesic(data, [1, 0, 0], _TOWARD_CORNER), PEAKS.best_bell()
    return Facts(
        data=data,
        u=u,
        projection=two_flips(u),
        kl=_without_noise(kl_to_two_flips(data, u)),
        narrow_data=narrow,
        narrow_projection=two_flips(best_coin(narrow)),
        bell_mean=bell.mean,
        bell_deviation=bell.deviation,
        bell_kl=PEAKS.kl_to(bell),
    )
