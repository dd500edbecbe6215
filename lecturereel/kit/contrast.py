"""How well one colour stands out on another, after WCAG."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

MIN_CONTRAST = 3.0
"""WCAG's ratio for large text."""


def _luminance(colour: ArrayLike) -> NDArray[np.float64]:
    rgb = np.asarray(colour, float)
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return linear @ np.array([0.2126, 0.7152, 0.0722])


def contrast(first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """From 1 to 21, for colours (or rows of them) given as red, green and blue from 0 to 1."""
    ratio = (_luminance(first) + 0.05) / (_luminance(second) + 0.05)
    return np.maximum(ratio, 1 / ratio)
