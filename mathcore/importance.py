"""Importance weights w = π_now / π_data of samples from N(0, 1), for the policy N(gap, 1)."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.information import Array, softmax

RARER = 4
"""An answer counts as stale once the policy gives it this many times less often than it did."""


def draw_samples(count: int, seed: int) -> Array:
    """Samples of N(0, 1) in rising order, which for a positive gap is the order of their weights."""
    return np.sort(np.random.default_rng(seed).standard_normal(count))


def log_weights(x: ArrayLike, gap: float) -> Array:
    return gap * (np.asarray(x, dtype=float) - gap / 2)


def weight_shares(x: ArrayLike, gap: float) -> Array:
    """Each sample's share of the total weight. It exists even where every weight underflows."""
    return softmax(log_weights(x, gap))


def left_behind(x: ArrayLike, gap: float) -> NDArray[np.bool_]:
    return log_weights(x, gap) < -math.log(RARER)


def weighted_histogram(x: ArrayLike, gap: float, edges: Array) -> Array:
    """The density of the weighted samples between `edges`: their estimate of the policy."""
    return np.histogram(x, edges, weights=weight_shares(x, gap))[0] / np.diff(edges)


def weighted_mean(x: ArrayLike, gap: float) -> float:
    """The mean of w·x: an unbiased estimate of the policy's mean, which is `gap`."""
    return float(np.mean(np.exp(log_weights(x, gap)) * np.asarray(x, dtype=float)))


def estimate_variance(gap: float) -> float:
    """The exact variance of w·x for one sample."""
    return math.exp(gap**2) * (1 + 4 * gap**2) - gap**2


def reweighted_bell(gap: float, power: float) -> tuple[float, float]:
    """π_data · w^power is a bell of the same width. Its centre, and its area E[w^power]."""
    return power * gap, math.exp(power * (power - 1) * gap**2 / 2)


def square_share_beyond(x: float, gap: float) -> float:
    """The share of E[w²] that comes from answers above `x`."""
    return math.erfc((x - 2 * gap) / math.sqrt(2)) / 2


def misplaced_mass(heights: Array, edges: Array, gap: float) -> float:
    """The total variation distance between a histogram and the policy, bin by bin."""
    masses = np.diff([math.erf((edge - gap) / math.sqrt(2)) / 2 for edge in edges])
    return float(1 - np.minimum(heights * np.diff(edges), masses).sum())


def lopsided_weights(count: int, share: float) -> Array:
    """Weights with mean 1, of which the last has taken `share` of each of the others."""
    return np.append(np.full(count - 1, 1 - share), 1 + (count - 1) * share)


def mean_square(weights: ArrayLike) -> float:
    """E[w²] over equally likely answers. The effective fraction is one over it."""
    return float(np.square(weights).mean())


def effective_share(data: ArrayLike, policy: ArrayLike) -> float:
    """1/E[w²] over finitely many outcomes, each of which the data allows."""
    return float(1 / (np.square(policy) / np.asarray(data)).sum())


def estimated_sample_size(x: ArrayLike, gap: float) -> float:
    """(Σw)² / Σw². It tends to exceed n / E[w²], because the tail that dominates E[w²] is rarely drawn."""
    return float(1 / np.square(weight_shares(x, gap)).sum())


def outweighed(x: ArrayLike, gap: float) -> int:
    """How many of the lightest samples, taken together, weigh less than the heaviest one."""
    shares = np.sort(weight_shares(x, gap))
    return int(np.searchsorted(np.cumsum(shares[:-1]), shares[-1]))


def clipped_objective(weight: ArrayLike, margin: float) -> Array:
    """PPO's objective for an answer with advantage 1: a weight beyond 1 + margin gains nothing more."""
    return np.minimum(np.asarray(weight, dtype=float), 1 + margin)
