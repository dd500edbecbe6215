"""Measuring a VMobject's cubic curves, given as four points each."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.float64]


def sampled(points: Points, count: int) -> Points:
    """`count` points along each curve, with both of its ends: an array of curves by `count` by x and y."""
    t = np.linspace(0, 1, count)[:, None]
    weights = np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3])
    return weights @ points[: len(points) // 4 * 4, :2].reshape(-1, 4, 2)


def area(points: Points) -> float:
    """What closed curves enclose. Moving, turning or subdividing them leaves it the same."""
    x, y = sampled(points - points[0], 9).T
    return abs(float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum())) / 2
