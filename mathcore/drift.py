"""A policy N(μ, 1) that walks away from the data N(0, 1) that it once generated."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array

NEGLIGIBLE_GAP = 0.005
"""In standard deviations. A policy that is nearer to its data than this counts as staying with it."""


def progress(step: ArrayLike, tau: float) -> Array:
    """The share of the way gone by a (real-valued) step: 1 − e^(−t/τ)."""
    return 0.0 - np.expm1(-np.asarray(step, dtype=float) / tau)


def mean_at(step: ArrayLike, distance: float, tau: float) -> Array:
    """μ(t) = D · (1 − e^(−t/τ))."""
    return distance * progress(step, tau)


def effective_fraction(gap: ArrayLike) -> Array:
    """1/E[w²] = e^(−Δ²): what one sample is worth to a policy whose mean is `gap` away from the data's."""
    return np.exp(-np.square(np.asarray(gap, dtype=float)))


def density(x: ArrayLike, mean: float = 0.0) -> Array:
    """The density of N(mean, 1)."""
    return np.exp(-0.5 * np.square(np.asarray(x, dtype=float) - mean)) / np.sqrt(2 * np.pi)


def tilt_factor(x: ArrayLike, mean: float) -> Array:
    """e^(μx). N(0, 1) times this is N(μ, 1) times `tilted_area`."""
    return np.exp(mean * np.asarray(x, dtype=float))


def tilted_area(mean: float) -> float:
    return float(np.exp(mean**2 / 2))


def peaked_factor(x: ArrayLike, mean: float, bend: float) -> Array:
    """`tilt_factor` for a reward that bends down by `bend` on both sides of `mean`."""
    return tilt_factor(x, mean) * np.exp(-bend * (np.asarray(x, dtype=float) - mean) ** 2 / 2)


def peaked_density(x: ArrayLike, mean: float, bend: float) -> Array:
    """N(0, 1) times `peaked_factor`, rescaled: a bell at `mean` with variance 1 / (1 + bend)."""
    sharpness = float(np.sqrt(1 + bend))
    return sharpness * density(sharpness * (np.asarray(x, dtype=float) - mean))


def dot_plot(dots: int, spacing: float) -> tuple[Array, Array]:
    """About `dots` answers of N(0, 1), stacked in columns under its curve: their places and heights."""
    columns = spacing * np.arange(-round(4 / spacing), round(4 / spacing) + 1)
    counts = np.rint(dots * spacing * density(columns)).astype(int)
    floors = np.concatenate([np.arange(count) for count in counts])
    return np.repeat(columns, counts), (floors + 0.5) / (dots * spacing)
