"""m-projections: the member of a family with the least KL(p‖q), which has the data's own mean statistics."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, kl_from_log, log


def log_two_flips(u: ArrayLike) -> Array:
    """log q of no, one and two heads in two flips of a coin that lands heads with probability u."""
    heads, tails = log(u), log(1 - np.asarray(u, dtype=float))
    return np.stack([2 * tails, np.log(2) + heads + tails, 2 * heads], axis=-1)


def two_flips(u: ArrayLike) -> Array:
    """((1 − u)², 2u(1 − u), u²), for one u or many."""
    return np.exp(log_two_flips(u))


def kl_to_two_flips(p: ArrayLike, u: ArrayLike) -> Array:
    return kl_from_log(p, log_two_flips(u))


def relative_likelihood(p: ArrayLike, u: ArrayLike, trials: int) -> Array:
    """The chance under u of `trials` outcomes with the frequencies p, as a share of the greatest chance."""
    return np.exp(trials * (kl_to_two_flips(p, best_coin(p)) - kl_to_two_flips(p, u)))


def best_coin(p: ArrayLike) -> float:
    """The u of p's m-projection: the data's share of heads. Rounding never rules out a side that occurs."""
    none, one, two = np.asarray(p, dtype=float)
    lowest, highest = np.nextafter(0, 1) if one + two else 0, np.nextafter(1, 0) if none + one else 1
    return float(np.clip(one / 2 + two, lowest, highest))


class Bell(NamedTuple):
    """A normal distribution."""

    mean: float
    deviation: float

    def log_density(self, x: ArrayLike) -> Array:
        scores = (np.asarray(x, dtype=float) - self.mean) / self.deviation
        return -(scores**2) / 2 - np.log(self.deviation * np.sqrt(2 * np.pi))

    def density(self, x: ArrayLike) -> Array:
        return np.exp(self.log_density(x))


class Peaks(NamedTuple):
    """A mixture of bells."""

    weights: tuple[float, ...]
    bells: tuple[Bell, ...]

    def density(self, x: ArrayLike) -> Array:
        return np.array(self.weights) @ np.array([bell.density(x) for bell in self.bells])

    def spread(self, factor: float) -> "Peaks":
        """The same bells, with their means this many times as far from zero."""
        return self._replace(bells=tuple(Bell(factor * mean, deviation) for mean, deviation in self.bells))

    def best_bell(self) -> Bell:
        """The m-projection onto single bells: the same mean and variance."""
        means, deviations = np.transpose(self.bells)
        mean = float(means @ self.weights)
        return Bell(mean, float(np.sqrt((deviations**2 + (means - mean) ** 2) @ self.weights)))

    def kl_to(self, bell: Bell) -> float:
        means, deviations = np.transpose(self.bells)
        x, dx = np.linspace((means - 8 * deviations).min(), (means + 8 * deviations).max(), 400, retstep=True)
        return float(kl_from_log(self.density(x) * dx, bell.log_density(x) + np.log(dx)))
