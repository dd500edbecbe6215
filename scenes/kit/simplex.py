"""The triangle of all distributions over three outcomes, and labels that find room beside its points."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, UP, VGroup, VMobject
from numpy.typing import ArrayLike

from scenes.kit.layout import Box, Points
from scenes.kit.shapes import Fill, Stroke, bounds, points_of
from scenes.kit.text import Text
from scenes.theme import Theme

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

    def obstacles(self) -> Points:
        """Points along the edge and over the names, for `beside`."""
        return np.concatenate([along(self.edge.points, 90), *map(covered, self.names)])


def along(corners: Points, count: int = 40) -> Points:
    """Evenly spaced points of a polyline."""
    gone = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    stops = np.linspace(0, gone[-1], count)
    return points_of(np.interp(stops, gone, corners[:, 0]), np.interp(stops, gone, corners[:, 1]))


def covered(mobject: VMobject) -> Points:
    """Points all over a mobject's box."""
    left, bottom, right, top = bounds(mobject)
    return points_of(np.linspace(left, right, 12)[:, None], np.linspace(bottom, top, 4)).reshape(-1, 3)


def beside(label: VMobject, point: Points, avoid: Points, toward: Points, within: Box) -> Points:
    """The offset from `point` that keeps `label` close, clear of `avoid`, and `toward` if it can."""
    half = np.array([label.width / 2, label.height / 2])
    angles = np.arctan2(toward[1], toward[0]) + np.pi / 12 * np.arange(-11, 13)
    rays = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
    to_border = 1 / np.abs(rays / half).max(axis=-1)
    gaps = np.array([0.22, 0.36, 0.55, 0.8])[:, None]
    offsets = (rays * (to_border + gaps)[..., None]).reshape(-1, 2)
    centres = point[:2] + offsets
    clearance = (np.abs(centres[:, None] - avoid[:, :2]) - half).max(axis=-1).min(axis=-1)
    inside = ((centres - half >= within[:2]) & (centres + half <= within[2:])).all(axis=-1)
    detour = (gaps + 0.04 * np.abs(angles - angles[11])).ravel()
    return points_of(*offsets[np.argmax(20 * inside + 10 * np.minimum(clearance, 0.09) - detour)])
