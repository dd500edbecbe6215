"""The weather's frequencies as large bars, and each forecast beside them at the same scale."""

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, Shape, points_of
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.forecasters.almanac import Icons
from scenes.forecasters.scoreboard import probability_label

_ROOMY = 0.65
"""The narrowest place for a bar that still holds its number."""


class Panel:
    """Three bars over their icons. A probability of `highest` just fits."""

    def __init__(self, theme: Theme, box: Box, highest: float) -> None:
        self._theme, self.box = theme, box
        self._pitch = min((box.width - 0.2) / 3, 1.15)
        self.xs = box.center[0] + self._pitch * np.arange(-1, 2)
        self.base = box.bottom + 1.3
        self.unit = (box.top - 1.1 - self.base) / highest
        self.head, self.foot = (points_of(box.center[0], y) for y in (box.top - 0.35, box.bottom + 0.38))
        self.icons = Icons(theme, min(0.5, self._pitch)).place(points_of(self.xs, self.base - 0.33), range(3))

    def bars(self, shape: Shape, values: ArrayLike, width: float) -> Shape:
        half, tops = width * self._pitch / 2, self.base + np.asarray(values) * self.unit
        return shape.rects(self.xs - half, self.base, self.xs + half, tops)

    def slices(self, shape: Fill, kind: int, share: float, count: int) -> Fill:
        """One bar, cut into `count` days."""
        edges, half = self.base + np.linspace(0, share, count + 1) * self.unit, 0.42 * self._pitch
        return shape.rects(self.xs[kind] - half, edges[:-1], self.xs[kind] + half, edges[1:])

    def numbers(self, values: Array, color: str, clear_of: Array) -> VGroup:
        if self._pitch < _ROOMY:
            return VGroup()
        places = points_of(self.xs, self.base + np.maximum(values, clear_of) * self.unit + 0.22)
        return VGroup(*(probability_label(v, color, 34).at(p) for v, p in zip(values, places, strict=True)))
