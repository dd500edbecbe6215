"""Samples as dots in a strip, each with an area in proportion to its weight."""

from typing import Self

import numpy as np
from manim import VGroup

from scenes.kit.layout import Points
from scenes.kit.shapes import Fill, Stroke
from scenes.theme import Theme

_COVER = 0.055
"""The dots' radii squared add up to this share of the strip's area, unless one would not fit."""
_LARGEST_EVEN_RADIUS = 0.16
_PLACED_WITH_CARE = 200
_SPECK, _RIMMED = 0.011, 0.075


class Swarm(VGroup):
    """The dots, lightest first. Large ones get a rim of the `backdrop` colour, so that they do not merge."""

    def __init__(self, theme: Theme, backdrop: str) -> None:
        self._dots, self._heaviest, self._rims = Fill(theme.p), Fill(theme.accent), Stroke(backdrop, 1.5)
        super().__init__(self._dots, self._rims, self._heaviest)

    def place(self, centres: Points, radii: Points, *, mark_heaviest: bool = False) -> Self:
        """A sample with next to no weight stays visible as a speck."""
        radii = np.maximum(radii, _SPECK)
        plain, large = len(radii) - mark_heaviest, radii > _RIMMED
        self._dots.discs(centres[:plain], radii[:plain])
        self._rims.discs(centres[large], radii[large])
        self._heaviest.discs(centres[plain:], radii[plain:])
        return self


def swarm_radii(shares: Points, width: float, height: float) -> Points:
    """Radii for dots with these shares of the weight, in a strip of this size."""
    total = min(_COVER * width * height, len(shares) * _LARGEST_EVEN_RADIUS**2)
    return np.sqrt(shares * min(total, (0.4 * height) ** 2 / shares.max()))


def swarm_offsets(xs: Points, radii: Points, height: float) -> Points:
    """Each dot's place across the strip, from −1 to 1. At these radii, large ones keep apart."""
    offsets = 2 * (np.arange(len(xs)) * (np.sqrt(5) - 1) / 2 % 1) - 1
    order = np.argsort(radii, kind="stable")[::-1][:_PLACED_WITH_CARE]
    trials = np.linspace(-1, 1, 41)
    offsets[order[0]] = 0
    for count, dot in enumerate(order[1:], 1):
        placed = order[:count]
        across = trials[:, None] * (height / 2 - radii[dot]) - offsets[placed] * (height / 2 - radii[placed])
        clearance = (np.hypot(xs[dot] - xs[placed], across) - radii[placed] - radii[dot]).min(axis=1)
        offsets[dot] = trials[np.argmax(np.minimum(clearance, 0.04) - 0.01 * abs(trials - offsets[dot]))]
    return offsets


def swarm_heights(offsets: Points, radii: Points, bottom: float, top: float) -> Points:
    """Where the dots' centres go, so that each stays inside the strip."""
    return (bottom + top) / 2 + offsets * ((top - bottom) / 2 - radii)
