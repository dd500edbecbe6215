"""A share that falls as its source ages, and jumps back to 1 at each refresh."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.drift import effective_fraction, mean_at, progress
from mathcore.information import Array

MOST_TRACED_TEETH = 200
_TRACE_POINTS, _POINTS_PER_TOOTH = 400, 48


class Moment(NamedTuple):
    """A point of a sawtooth. At a jump, `tooth` tells the two sides apart."""

    time: float
    tooth: int
    refreshed_at: float
    share: float

    @property
    def aged(self) -> bool:
        return bool(self.time > self.refreshed_at)


@dataclass(frozen=True, eq=False)
class Sawtooth:
    edges: Array
    """The time of each refresh, from 0, and then the end, at which there is none."""
    decay: Callable[[Array, Array], Array]
    """The share, from the time of the last refresh and the time now."""

    @property
    def starts(self) -> Array:
        return self.edges[:-1]

    @property
    def ends(self) -> Array:
        return self.edges[1:]

    @property
    def lows(self) -> Array:
        """The share at the end of each tooth, just before the jump."""
        return self.decay(self.starts, self.ends)

    @property
    def worst(self) -> float:
        return float(self.lows.min())

    def at(self, time: float, bought: int = 0) -> Moment:
        """At a jump this is the lower side, unless `bought` says that the next tooth has begun."""
        tooth = min(max(int(self.edges.searchsorted(time)) - 1, bought), len(self.edges) - 2)
        start = self.edges[tooth]
        return Moment(time, tooth, float(start), float(self.decay(start, np.maximum(start, time))))

    @property
    def traced_teeth(self) -> NDArray[np.intp]:
        """Every tooth, or an even choice from first to last if there are too many to tell apart."""
        count = len(self.starts)
        return np.linspace(0, count - 1, min(count, MOST_TRACED_TEETH)).round().astype(np.intp)

    def trace(self, until: Moment | None = None) -> tuple[Array, Array]:
        """Times and shares of a few hundred points. Each jump is two points at one time."""
        until = until or self.at(float(self.edges[-1]))
        teeth = self.traced_teeth
        # Closest together where a tooth begins, because it may fall at once.
        phases = np.linspace(0, 1, min(max(_TRACE_POINTS // len(teeth), 3), _POINTS_PER_TOOTH)) ** 2
        teeth = np.append(teeth[teeth < until.tooth], until.tooth)
        starts, ends = self.starts[teeth, None], np.minimum(self.ends[teeth, None], until.time)
        falling = np.hstack([starts + (ends - starts) * phases[:-1], ends])
        times = np.hstack([falling, ends]).ravel()[:-1]
        shares = np.hstack([self.decay(starts, falling), np.ones_like(ends)]).ravel()[:-1]
        new = np.append(True, (np.diff(times) != 0) | (np.diff(shares) != 0))
        return times[new], shares[new]


def still_right(age: ArrayLike, survival: float) -> Array:
    """The share of a map's shops that are still there after `age` years."""
    return np.power(survival, np.asarray(age, dtype=float))


def map_sawtooth(survival: float, years: int, refresh_every: int) -> Sawtooth:
    """A map bought at year 0 and again every so many years (0: never), but not at the very end."""
    edges = np.append(np.arange(0, years, refresh_every or years), years).astype(float)
    return Sawtooth(edges, lambda bought, now: still_right(now - bought, survival))


def worst_years(survival: float, years: int, refresh_every: int) -> list[int]:
    """The years at whose end the map is at its worst. Judged by age, as the shares may underflow."""
    edges = map_sawtooth(survival, years, refresh_every).edges
    ages = np.diff(edges)
    return [int(year) for year in edges[1:][(ages == ages.max()) | (survival in (0, 1))]]


def nearest_count(share: float, total: int) -> int:
    """How many of `total` things come closest to `share` of them."""
    return round(share * total)


def equal_step_edges(steps: int, rounds: int) -> Array:
    """Rounds of equal length. They need not begin on whole steps."""
    return np.linspace(0, steps, rounds + 1)


def equal_drift_edges(steps: int, rounds: int, tau: float) -> Array:
    """Rounds in each of which the policy moves equally far. No placing has a higher worst value."""
    gone = np.arange(rounds) / rounds * progress(steps, tau)
    return np.append(0.0 - tau * np.log1p(-gone), steps)


def rounds_sawtooth(edges: Array, distance: float, tau: float) -> Sawtooth:
    """The effective fraction in training. A refresh resets the data's mean, and not the training clock."""

    def decay(generated: Array, now: Array) -> Array:
        return effective_fraction(mean_at(now, distance, tau) - mean_at(generated, distance, tau))

    return Sawtooth(edges, decay)
