"""Entropy and its relatives. Distributions lie along the last axis; zeros and infinities are exact."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]


def log(p: ArrayLike) -> Array:
    """The logarithm, with log 0 = −∞ and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(np.asarray(p, dtype=float))


def weighted(p: ArrayLike, values: ArrayLike) -> Array:
    """p · values, where what never happens adds nothing, even if its value is infinite."""
    weights = np.asarray(p, dtype=float)
    return weights * np.where(weights > 0, values, 0.0)


def normalise(weights: ArrayLike) -> Array:
    array = np.asarray(weights, dtype=float)
    return array / array.sum(axis=-1, keepdims=True)


def log_softmax(logits: ArrayLike) -> Array:
    array = np.asarray(logits, dtype=float)
    shifted = array - array.max(axis=-1, keepdims=True)
    return shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True))


def softmax(logits: ArrayLike) -> Array:
    return np.exp(log_softmax(logits))


def surprise(p: ArrayLike) -> Array:
    return 0.0 - log(p)


def cross_entropy_from_log(p: ArrayLike, log_q: ArrayLike) -> Array:
    """H(p, q) from log q, which stays finite where q itself underflows."""
    return 0.0 - weighted(p, log_q).sum(axis=-1)


def cross_entropy(p: ArrayLike, q: ArrayLike) -> Array:
    return cross_entropy_from_log(p, log(q))


def entropy(p: ArrayLike) -> Array:
    return cross_entropy(p, p)


def kl_terms_from_log(p: ArrayLike, log_q: ArrayLike) -> Array:
    """Each outcome's p · log(p / q). Single terms can be negative."""
    with np.errstate(invalid="ignore"):
        return weighted(p, log(p) - np.asarray(log_q, dtype=float))


def kl_terms(p: ArrayLike, q: ArrayLike) -> Array:
    return kl_terms_from_log(p, log(q))


def kl_from_log(p: ArrayLike, log_q: ArrayLike) -> Array:
    """KL(p‖q) from log q. Rounding cannot make it negative."""
    return np.maximum(kl_terms_from_log(p, log_q).sum(axis=-1), 0.0)


def kl(p: ArrayLike, q: ArrayLike) -> Array:
    return kl_from_log(p, log(q))
