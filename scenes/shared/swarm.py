"""Samples as dots in a strip, each with an area in proportion to its weight."""

from typing import Self

import numpy as np
from manim import DOWN, RIGHT, UP, VGroup

from lecturereel.kit.layout import Points
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.theme import Theme

_COVER = 0.055
"""The dots' radii squared add up to this share of the strip's area, unless one would not fit."""
_LARGEST_EVEN_RADIUS = 0.16
_PLACED_WITH_CARE = 200
_SPECK, _SMALL, _RIMMED = 0.013, 0.04, 0.075
_BATCH = 40


class Swarm(VGroup):
    """The dots, lightest first. Large ones get a rim of the `backdrop` colour, so that they do not merge.

    Given their `count`, it keeps them in batches, so that a change to a few does not redraw them all.
    """

    def __init__(self, theme: Theme, backdrop: str, count: int = 0) -> None:
        self._batches = [(Fill(theme.p), Stroke(backdrop, 1.5)) for _ in range(max(1, count // _BATCH))]
        self._heaviest = Fill(theme.accent)
        super().__init__(*(shape for batch in self._batches for shape in batch), self._heaviest)

    def place(self, centres: Points, radii: Points, *, mark_heaviest: bool = False) -> Self:
        """A sample with next to no weight stays visible as a speck."""
        radii, plain = np.maximum(radii, _SPECK), len(radii) - mark_heaviest
        batches = np.split(np.arange(plain), _BATCH * np.arange(1, len(self._batches)))
        for (dots, rims), batch in zip(self._batches, batches, strict=True):
            large = batch[radii[batch] > _RIMMED]
            dots.discs(centres[batch], radii[batch])
            rims.discs(centres[large], radii[large])
        self._heaviest.discs(centres[plain:], radii[plain:])
        return self


def crosses(stroke: Stroke, centres: Points, reach: float) -> Stroke:
    """The marks of samples that have gone stale."""
    arms = reach * np.array([UP + RIGHT, DOWN + RIGHT])[:, None]
    return stroke.segments(centres - arms, centres + arms)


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
    """Where the dots' centres go, so that each stays inside the strip. Small ones stay put as they shrink."""
    return (bottom + top) / 2 + offsets * ((top - bottom) / 2 - np.maximum(radii, _SMALL))
