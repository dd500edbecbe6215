"""The geometry of distributions: two kinds of straight path, and the coordinates in which each is straight.

Paths and products take any number of outcomes. Coordinates are those of the triangle, the
exponential family p(y) ∝ exp(θ · t(y)) on three outcomes, with η = E[t].
"""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, log, log_softmax, softmax

UNIFORM = np.full(3, 1 / 3)
STATISTICS = np.array([[-1 / 2, -1 / 3], [0, 2 / 3], [1 / 2, -1 / 3]])
"""t(y) for each outcome: the corners of a triangle of width and height 1 around the uniform distribution."""
_CONTRASTS = np.array([[-1, -1 / 2], [0, 1], [1, -1 / 2]])


def m_geodesic(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Array:
    """(1 − t)·a + t·b, for one t or many."""
    share = np.asarray(t, dtype=float)[..., None]
    return (1 - share) * np.asarray(a, dtype=float) + share * np.asarray(b, dtype=float)


def e_geodesic(a: ArrayLike, b: ArrayLike, t: ArrayLike) -> Array:
    """∝ a^(1 − t)·b^t, for one t or many. The ends have no zeros."""
    return softmax(m_geodesic(log(a), log(b), t))


def product(a: ArrayLike, b: ArrayLike) -> Array:
    """∝ a·b. Some outcome must be possible under both."""
    return softmax(log(a) + log(b))


def eta(p: ArrayLike) -> Array:
    """The expectation coordinates, ((p₃ − p₁) / 2, p₂ − 1/3)."""
    return np.asarray(p, dtype=float) @ STATISTICS


def theta(p: ArrayLike) -> Array:
    """The natural coordinates, (log(p₃ / p₁), log(p₂ / √(p₁·p₃)))."""
    if np.min(p) <= 0:
        raise ValueError("θ does not exist on the triangle's edge")
    return log(p) @ _CONTRASTS


def log_from_theta(coordinates: ArrayLike) -> Array:
    """log p at these natural coordinates."""
    return log_softmax(np.asarray(coordinates, dtype=float) @ STATISTICS.T)


def warped(log_p: ArrayLike, warp: float) -> Array:
    """Coordinates that go from (6·η₁, 4.5·η₂) at `warp` 0 to θ at 1, and never fold the triangle on the way.

    They take the power 1 − warp of each probability, whose limit is the logarithm (Amari's α-representation).
    """
    relative, power = np.asarray(log_p, dtype=float) + np.log(3), 1 - warp
    return (np.expm1(power * relative) / power if power else relative) @ _CONTRASTS


def warped_pair(log_odds: ArrayLike, warp: float) -> Array:
    """`warped` for two outcomes: from 3·(p₂ − p₁) at `warp` 0 to the log-odds themselves at 1."""
    odds = np.asarray(log_odds, dtype=float)
    first, last = -np.logaddexp(0, odds), -np.logaddexp(0, -odds)
    return warped(np.stack([first, np.zeros_like(odds), last], axis=-1), warp)[..., 0]


def probability_lines(levels: ArrayLike, log_odds: ArrayLike) -> Array:
    """log p along the lines on which one outcome has one of `levels`, as [line, point, outcome].

    Along each line the other two outcomes share the rest at these `log_odds`.
    """
    level, odds = np.asarray(levels, dtype=float)[:, None], np.asarray(log_odds, dtype=float)
    rest = np.log1p(-level)
    parts = np.broadcast_arrays(log(level), rest - np.logaddexp(0, odds), rest - np.logaddexp(0, -odds))
    return np.concatenate([np.roll(np.stack(parts, axis=-1), turn, axis=-1) for turn in range(3)])


def bend(points: ArrayLike) -> float:
    """How far a path in the plane strays from the straight line through its ends."""
    offsets = np.asarray(points, dtype=float) - np.asarray(points, dtype=float)[0]
    across, up = offsets[-1]
    length = np.hypot(across, up)
    return float(np.abs(offsets @ [up, -across]).max() / length) if length > 1e-12 else 0.0
