"""The samples in rank and file, of which the effective fraction stays lit."""

import math
from typing import Self

import numpy as np
from manim import VGroup

from scenes.kit.layout import Box
from scenes.kit.shapes import Fill, points_of
from scenes.theme import Theme


class Tally(VGroup):
    """`count` equal dots that fill `box`, column by column."""

    def __init__(self, theme: Theme, box: Box, count: int) -> None:
        rows = max(1, round(math.sqrt(count * box.height / box.width)))
        columns = math.ceil(count / rows)
        pitch = min(box.width / columns, box.height / rows, 1.0)
        across, down = np.divmod(np.arange(count), rows)
        self.cells = box.center + pitch * points_of(across - (columns - 1) / 2, (rows - 1) / 2 - down)
        self.radius = 0.4 * pitch
        self._lit, self._spent = Fill(theme.fresh), Fill(theme.grid)
        super().__init__(self._lit, self._spent)

    def light(self, fraction: float) -> Self:
        lit = round(fraction * len(self.cells))
        self._lit.discs(self.cells[:lit], self.radius)
        self._spent.discs(self.cells[lit:], 0.7 * self.radius)
        return self
