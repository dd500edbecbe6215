"""A data set as a grid of cells, of which the effective fraction stays lit."""

import math

import numpy as np
from manim import VGroup

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme
from mathcore.sawtooth import nearest_count

MOST_CELLS = 1000


class Waffle(VGroup):
    """In a large set, a cell is several samples. It is a few rectangles behind a lattice, so it is cheap."""

    def __init__(self, theme: Theme, box: Box, samples: int) -> None:
        self._cells = min(samples, MOST_CELLS)
        shapely = math.sqrt(self._cells * box.height / box.width)
        even = [rows for rows in range(1, self._cells + 1) if self._cells % rows == 0]
        self._rows = min(even, key=lambda rows: abs(rows - shapely))
        if abs(self._rows - shapely) > 0.15 * shapely:
            self._rows = max(1, round(shapely))
        columns = math.ceil(self._cells / self._rows)
        self._side = min(box.width / columns, box.height / self._rows)
        self._corner = box.center - points_of(columns, self._rows) * self._side / 2
        xs, ys = np.arange(1, columns), np.arange(1, self._rows)
        starts = np.concatenate([points_of(xs, 0), points_of(0, ys)])
        ends = np.concatenate([points_of(xs, self._rows), points_of(columns, ys)])
        joints = Stroke(theme.background, min(22 * self._side, 6))
        joints.segments(self._corner + starts * self._side, self._corner + ends * self._side)
        self._lit, self._lost = Fill(theme.fresh), Fill(theme.stale, 0.3)
        super().__init__(self._fill(Fill(theme.panel), self._cells), self._lost, self._lit, joints)

    def _fill(self, shape: Fill, cells: float) -> Fill:
        """The first so many cells, column by column."""
        full, rest = divmod(cells, self._rows)
        (x, y, _), side = self._corner, self._side
        lefts, rights = x + side * np.array([0, full]), x + side * np.array([full, full + 1])
        return shape.rects(lefts, y, rights, y + side * np.array([self._rows, rest]))

    def light(self, fraction: float | None) -> None:
        """None while nobody is measuring."""
        self._fill(self._lost, 0 if fraction is None else self._cells)
        lit = (fraction or 0) * self._cells
        # A whole lit cell would contradict "less than one sample".
        self._fill(self._lit, lit if 0.5 < lit < 1 else nearest_count(fraction or 0, self._cells))
