"""The triangle of all distributions over three outcomes, and labels that find room beside its points."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, UP, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text
from lecturereel.theme import Theme

_NAME_ROOM = 0.5
_ASPECT = np.sqrt(3) / 2


class Simplex(VGroup):
    """The largest equilateral triangle that fits `box` with its names: bottom left, top, bottom right.

    Without names it fills the box. `divisions` rules it with lines of equal probability. Its geometry follows
    it when it is moved or scaled.
    """

    def __init__(self, theme: Theme, box: Box, names: Sequence[str] = (), divisions: int = 1) -> None:
        room = box.inset(0.25, _NAME_ROOM, 0.25, _NAME_ROOM) if names else box
        side = min(room.width, room.height / _ASPECT)
        corners = room.center + side / 2 * points_of([-1, 0, 1], [-_ASPECT, _ASPECT, -_ASPECT])
        self.face = Fill(theme.panel).polygon(corners)
        self.edge = Stroke(theme.muted, 3).polygon(corners)
        self.grid = Stroke(theme.grid, 1.5)
        if divisions > 1:
            level = np.arange(1, divisions)[:, None, None] / divisions
            self.grid.segments(*(level * corners + (1 - level) * np.roll(corners, k, axis=0) for k in (1, 2)))
        self.names = VGroup()
        for name, corner, outward in zip(names, corners, (DOWN, UP, DOWN), strict=False):
            text = Text(name, theme.ink, 32, width=side * 0.3, lines=1)
            x = np.clip(corner[0], box.left + text.width / 2, box.right - text.width / 2)
            self.names.add(text.at(points_of(x, corner[1]) + outward * 0.33))
        super().__init__(self.face, self.grid, self.edge, self.names)

    @property
    def corners(self) -> Points:
        return self.edge.points[::4]

    def point(self, p: ArrayLike) -> Points:
        """Where a distribution lies, or each of many."""
        return np.asarray(p, dtype=float) @ self.corners

    def room(self, box: Box) -> LabelPlacer:
        """The space in `box` that the edges and names leave free."""
        return LabelPlacer(box).avoid(along(self.edge.points, 150), *self.names)
