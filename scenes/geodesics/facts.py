"""The two geodesics between `geodesics.start` and `geodesics.end`, and what may be claimed of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturereel.script.display import amount, compare, digits_apart
from lecturereel.script.words import Words
from mathcore.geometry import UNIFORM, bend, e_geodesic, eta, m_geodesic, product, theta
from mathcore.information import Array, entropy, softmax
from scenes.shared.tables import Geodesics

# The least that can be seen: in the triangle's sides, and as a share of the picture's extent in θ.
_VISIBLE_IN_ETA, _VISIBLE_IN_THETA = 0.01, 0.01


@dataclass(frozen=True)
class Facts:
    start: Array
    end: Array
    m_midpoint: Array
    e_midpoint: Array
    product: Array
    entropies: dict[str, float]
    eta: dict[str, Array]
    theta: dict[str, Array]

    def m_at(self, t: ArrayLike) -> Array:
        return m_geodesic(self.start, self.end, t)

    def e_at(self, t: ArrayLike) -> Array:
        return e_geodesic(self.start, self.end, t)

    def beyond(self, share: ArrayLike) -> Array:
        """From the e-midpoint on to the product, as the power of a·b rises from a half to one."""
        return e_geodesic(self.e_midpoint, self.product, share)

    def m_path(self, drawn: float = 1.0) -> Array:
        """Up to t = `drawn`, in steps that crowd at the ends, where it moves fastest in θ."""
        near = np.geomspace(1e-7, 0.08, 30)
        return self.m_at(drawn * np.concatenate([[0], near, np.linspace(0.1, 0.9, 33), 1 - near[::-1], [1]]))

    def e_path(self, drawn: float = 1.0) -> Array:
        return self.e_at(np.linspace(0, drawn, 97))

    def landmarks(self) -> Array:
        """Every distribution that a picture of the paths must hold."""
        return np.vstack([self.m_path(), self.e_path(), self.product, UNIFORM])

    def tour(self, stop: float) -> Array:
        """From an everyday distribution (0) by two corners (1, 2) and back (3), and on to b (4) and a (5)."""
        everyday = [0.2, 0.5, 0.3]
        stops = np.vstack([everyday, np.eye(3)[:2], everyday, self.end, self.start])
        leg = min(int(stop), len(stops) - 2)
        return m_geodesic(stops[leg], stops[leg + 1], stop - leg)

    def odds_line(self, log_odds: float) -> Array:
        """The ends of the line on which θ₁ has this value: on the bottom edge, and at the top corner."""
        first, last = softmax([0, log_odds])
        return np.array([[first, 0, last], [0, 1, 0]])

    @property
    def _compared(self) -> list[float]:
        return [self.entropies[key] for key in ("m_midpoint", "e_midpoint", "product")]

    @property
    def entropy_digits(self) -> int:
        """Enough to show the differences that the script speaks of."""
        mixed, mean, full = self._compared
        return max(digits_apart([0, mixed, mean], 2), digits_apart([mean, full], 2))

    def _peaks_survive(self) -> bool:
        """Whether each end's tallest bars still stand above the lowest one halfway."""
        peaks = (self.start == self.start.max()) | (self.end == self.end.max())
        return compare(self.m_midpoint[peaks].min(), self.m_midpoint.min()) > 0

    def words(self) -> Words:
        mixed, mean, full = self._compared
        m_entropy, e_entropy = (amount(value, self.entropy_digits) for value in (mixed, mean))
        extent = max(float(np.ptp(theta(self.landmarks()), axis=0).max()), 4)
        return {
            "m_entropy": m_entropy,
            "e_entropy": e_entropy,
            "e_is": {-1: "narrower", 0: "same", 1: "wider"}[compare(mean, mixed)],
            "gap_shows": m_entropy != e_entropy,
            "product_is_narrower": compare(full, mean) < 0,
            "peaks_survive": self._peaks_survive(),
            "ends_equal": np.array_equal(self.start, self.end),
            "ends_differ": bool(np.abs(self.start - self.end).max() > _VISIBLE_IN_ETA),
            "e_bends": bend(eta(self.e_path())) > _VISIBLE_IN_ETA,
            "m_bends": bend(theta(self.m_path())) > _VISIBLE_IN_THETA * extent,
        }


def compute(geodesics: Geodesics) -> Facts:
    a, b = np.array(geodesics.start), np.array(geodesics.end)
    points = {
        "start": a,
        "end": b,
        "m_midpoint": m_geodesic(a, b, 0.5),
        "e_midpoint": e_geodesic(a, b, 0.5),
        "product": product(a, b),
    }
    return Facts(
        **points,
        entropies={name: float(entropy(p)) for name, p in points.items()},
        eta={name: eta(p) for name, p in points.items()},
        theta={name: theta(p) for name, p in points.items()},
    )
