"""Samples from a distribution over a few outcomes."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mathcore.information import Array, normalise


def outcomes(p: ArrayLike, uniforms: ArrayLike) -> NDArray[np.intp]:
    """The outcome that each number in [0, 1) draws. Similar distributions give similar draws."""
    cumulative = np.cumsum(p)
    return np.searchsorted(cumulative / cumulative[-1], uniforms, side="right")


def frequencies(drawn: ArrayLike, count: int) -> Array:
    """The empirical distribution over `count` outcomes."""
    return normalise(np.bincount(np.asarray(drawn), minlength=count))


def redrawn(drawn: ArrayLike, p: ArrayLike, q: ArrayLike, uniforms: ArrayLike) -> NDArray[np.intp]:
    """Samples of p turned into samples of q, changing as few as possible. Each takes two uniforms."""
    old, before, after = np.asarray(drawn), np.asarray(p), np.asarray(q)
    (keep, choose), surplus = np.asarray(uniforms), np.maximum(after - before, 0)
    if not surplus.any():
        return old
    return np.where(keep * before[old] < after[old], old, outcomes(surplus, choose))
