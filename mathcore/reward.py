"""A policy tilted by a reward: π ∝ π_ref · exp(s · r)."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, log, log_softmax


def factors(rewards: ArrayLike, strength: ArrayLike) -> Array:
    """exp(s · r), for one strength or many."""
    return np.exp(np.multiply.outer(np.asarray(strength, dtype=float), np.asarray(rewards, dtype=float)))


def log_tilted(reference: ArrayLike, rewards: ArrayLike, strength: ArrayLike) -> Array:
    """log π, for one strength or many. It stays finite where π underflows, and a zero stays −∞."""
    shift = np.multiply.outer(np.asarray(strength, dtype=float), np.asarray(rewards, dtype=float))
    return log_softmax(log(reference) + shift)


def tilted(reference: ArrayLike, rewards: ArrayLike, strength: ArrayLike) -> Array:
    return np.exp(log_tilted(reference, rewards, strength))
