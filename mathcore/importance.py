"""Importance weights w = π_θ / π_data of samples from N(0, 1), for the policy N(gap, 1)."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, softmax


def draw_samples(count: int, seed: int) -> Array:
    """Samples of N(0, 1) in rising order, which for a positive gap is the order of their weights."""
    return np.sort(np.random.default_rng(seed).standard_normal(count))


def log_weights(x: ArrayLike, gap: float) -> Array:
    return gap * (np.asarray(x, dtype=float) - gap / 2)


def weight_shares(x: ArrayLike, gap: float) -> Array:
    """Each sample's share of the total weight. It exists even where every weight underflows."""
    return softmax(log_weights(x, gap))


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
