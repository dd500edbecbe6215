"""Gradient descent on the cross-entropy between data p and a model q = softmax(z)."""

import numpy as np
from numpy.typing import ArrayLike

from mathcore.information import Array, log_softmax, softmax


def loss_terms(p: ArrayLike, logits: ArrayLike) -> Array:
    """log Σ e^z and Σ p·z. The cross-entropy is the first minus the second."""
    z = np.asarray(logits, dtype=float)
    return np.array([z.max() - log_softmax(z).max(), np.asarray(p, dtype=float) @ z])


def gradient(p: ArrayLike, logits: ArrayLike) -> Array:
    """Of the cross-entropy, with respect to the logits."""
    return softmax(logits) - np.asarray(p, dtype=float)


def descend(p: ArrayLike, logits: ArrayLike, steps: int, learning_rate: float) -> Array:
    """The logits before the first step and after each one."""
    data = np.asarray(p, dtype=float)
    path = np.empty((steps + 1, len(data)))
    path[0] = logits
    for step in range(1, steps + 1):
        path[step] = path[step - 1] - learning_rate * gradient(data, path[step - 1])
        if step % 64 == 0 and np.array_equal(path[step], path[step - 1]):
            path[step:] = path[step]
            break
    return path


def logits_at(path: Array, step: ArrayLike) -> Array:
    """Part of the way through a step, the logits have made that part of it."""
    steps = np.asarray(step, dtype=float)
    before = np.minimum(steps.astype(int), len(path) - 2)
    part = (steps - before)[..., None]
    return (1 - part) * path[before] + part * path[before + 1]


def largest_stable_rate(p: ArrayLike) -> float:
    """Above this learning rate, q = p repels the model: 2 over the loss's largest curvature there."""
    data = np.asarray(p, dtype=float)
    curvature = float(np.linalg.eigvalsh(np.diag(data) - np.outer(data, data))[-1])
    return 2 / curvature if curvature > 0 else np.inf


def jumps_past(p: ArrayLike, q: Array) -> bool:
    """Whether some step of the run `q` ends uphill, beyond the lowest loss in its direction."""
    gradients = q - np.asarray(p, dtype=float)
    return bool(((gradients[1:] * gradients[:-1]).sum(axis=1) < 0).any())


def rebounds(q: Array, least: float) -> int:
    """At how many steps a probability turns back, having moved by over `least` both before and after."""
    moves = np.diff(q, axis=0)
    directions = np.sign(moves) * (np.abs(moves) > least)
    return int((directions[1:] * directions[:-1] < 0).any(axis=1).sum())


def telling_steps(curve: Array, spans: int = 120) -> Array:
    """At most about 2 · `spans` steps that trace `curve` on a logarithmic axis and keep its extremes.

    Where one step is wider than a span, some of them lie within steps.
    """
    last = len(curve) - 1
    edges = np.expm1(np.linspace(0, np.log1p(last), spans + 1))
    kept = [0.0, last, *edges[:-1][np.diff(edges) < 0.5]]
    for start, end in zip(np.ceil(edges[:-1]).astype(int), np.ceil(edges[1:]).astype(int), strict=True):
        if len(span := curve[start:end]):
            kept += [start + span.argmin(), start + span.argmax()]
    return np.unique(kept)
