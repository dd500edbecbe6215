"""Arrows that stand out on a solid bar."""

from typing import Self

import numpy as np

from lecturereel.kit.layout import Points
from lecturereel.kit.shapes import Fill
from lecturereel.theme import Theme

_SHORTEST = 0.13
"""A shorter arrow would be all rim."""


class RimmedArrows(Fill):
    def __init__(self, theme: Theme, thickness: float = 0.085) -> None:
        super().__init__(theme.ink)
        self.set_stroke(theme.background, 2.5)
        self._thickness = thickness

    def between(self, starts: Points, ends: Points) -> Self:
        starts, ends = np.atleast_2d(starts, ends)
        visible = np.linalg.norm(ends - starts, axis=-1) > _SHORTEST
        return self.arrows(starts[visible], ends[visible], self._thickness)
