"""The two geodesics between `geodesics.start` and `geodesics.end`, and what may be claimed of them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from lecturereel.script.display import amount, compare, digits_apart
from lecturereel.script.words import Label, Words
from mathcore.geometry import UNIFORM, bend, e_geodesic, eta, m_geodesic, product, theta
from mathcore.information import Array, entropy
from scenes.shared.tables import Geodesics

GENRES = ("battle", "slice_of_life", "romance")
STEPS = np.linspace(0, 1, 9)
"""The equal steps of t that are marked on a path."""
EVERYDAY, TOURED, AT_B, AT_A = 0, 4, 6, 7
"""Stops of the tour."""

# The least that can be seen: in the triangle's sides, as a share of the picture's extent in θ, and in nats.
_VISIBLE_IN_ETA, _VISIBLE_IN_THETA, _VISIBLE_IN_ENTROPY = 0.01, 0.01, 0.03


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
        return np.vstack([self.m_path(), self.e_path(), UNIFORM])

    def tour(self, stop: float) -> Array:
        """From an everyday distribution by the three corners and back, and on to a, b and a again."""
        everyday = [0.2, 0.5, 0.3]
        stops = np.vstack([everyday, np.eye(3), everyday, self.start, self.end, self.start])
        leg = min(int(stop), len(stops) - 2)
        return m_geodesic(stops[leg], stops[leg + 1], stop - leg)

    def model(self, stop: float, t: float, multiplying: float, beyond: float) -> Array:
        """The model's distribution: on the tour, then on either path, or on its way to the product."""
        if stop < AT_A:
            return self.tour(stop)
        return self.beyond(beyond) if beyond else self.e_at(t) if multiplying else self.m_at(t)

    def is_end(self, p: Array) -> bool:
        return any(np.allclose(p, end, rtol=1e-12, atol=0) for end in (self.start, self.end))

    def without_middle(self, t: ArrayLike, gone: float = 1) -> Array:
        """The e-geodesic, as slice of life is taken away. That leaves the other two's odds as they are."""
        p = self.e_at(t)
        two = p * [1, 0, 1]
        return m_geodesic(p, two / two.sum(axis=-1, keepdims=True), gone)

    @property
    def peaks(self) -> tuple[int, int]:
        """The genre that a favours most over b, and the one that b favours most over a."""
        return int(np.argmax(self.start - self.end)), int(np.argmax(self.end - self.start))

    @property
    def survivors(self) -> list[list[int]]:
        """For a and for b, the genres that the script credits it with. All, if it names none."""
        return [[peak] if self._peaks_survive() else [0, 1, 2] for peak in self.peaks]

    @property
    def doubted(self) -> list[list[int]]:
        """For a and for b, the genres that the script says it doubts. All, if it names none."""
        return [[peak] if self._peaks_fade() else [0, 1, 2] for peak in self.peaks[::-1]]

    def _peaks_survive(self) -> bool:
        """Whether each end has a tall bar that the other nearly lacks."""
        a, b, (first, second) = self.start, self.end, self.peaks
        return all(tall >= max(0.2, 4 * low) for tall, low in ((a[first], b[first]), (b[second], a[second])))

    def _peaks_fade(self) -> bool:
        peaks = list(self.peaks)
        return self._peaks_survive() and bool((self.e_midpoint[peaks] < 0.8 * self.m_midpoint[peaks]).all())

    def _steps_uneven(self) -> bool:
        steps = np.abs(np.diff(self.without_middle(STEPS)[:, 2]))
        return bool(np.ptp(steps) > max(_VISIBLE_IN_ETA, steps.max() / 4))

    def _product_is_off_path(self) -> bool:
        path = eta(self.e_at(np.linspace(0, 1, 2001)))
        return bool(np.linalg.norm(path - eta(self.product), axis=1).min() > 2 * _VISIBLE_IN_ETA)

    def words(self) -> Words:
        mixed, mean = self.entropies["m_midpoint"], self.entropies["e_midpoint"]
        extent = max(float(np.ptp(theta(self.landmarks()), axis=0).max()), 4)
        digits = digits_apart([0, mixed, mean], 2)  # for rewordings: the script has not defined entropy yet
        from_a, from_b = (Label(GENRES[peak]) for peak in self.peaks)
        return {
            "from_a": from_a,
            "from_b": from_b,
            "m_entropy": amount(mixed, digits),
            "e_entropy": amount(mean, digits),
            "e_is": {-1: "narrower", 0: "same", 1: "wider"}[compare(mean, mixed)],
            "gap_shows": abs(mean - mixed) > _VISIBLE_IN_ENTROPY,
            "product_is_off_path": self._product_is_off_path(),
            "peaks_survive": self._peaks_survive(),
            "peaks_fade": self._peaks_fade(),
            "steps_uneven": self._steps_uneven(),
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
