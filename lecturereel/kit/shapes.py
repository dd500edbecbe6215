"""Lines, bars, discs and arrows that change in place. Many of a kind are one VMobject."""

from collections.abc import Iterable
from typing import Self

import numpy as np
from manim import CapStyleType, LineJointType, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box, Points

_THIRDS = np.linspace(0, 1, 4)[:, None]
_KAPPA = 4 / 3 * np.tan(np.pi / 8)
_QUARTER = np.array([[1, 0, 0], [1, _KAPPA, 0], [_KAPPA, 1, 0], [0, 1, 0]])
_TURN = np.array([[0, 1, 0], [-1, 0, 0], [0, 0, 1]])
_QUARTERS = np.array([_QUARTER @ np.linalg.matrix_power(_TURN, turns) for turns in range(4)])
_DASH, _DASH_PERIOD = 0.13, 0.22


def points_of(x: ArrayLike, y: ArrayLike) -> Points:
    """Points with these coordinates, which broadcast against each other."""
    points = np.zeros((*np.broadcast(x, y).shape, 3))
    points[..., 0], points[..., 1] = x, y
    return points


def _spatial(points: ArrayLike) -> Points:
    array = np.asarray(points, dtype=float)
    return array if array.shape[-1] == 3 else points_of(array[..., 0], array[..., 1])


def straight_curves(corners: Points) -> Points:
    """Straight cubic curves between neighbours along the last axis but one."""
    starts, ends = corners[..., :-1, None, :], corners[..., 1:, None, :]
    return (starts * (1 - _THIRDS) + ends * _THIRDS).reshape(-1, corners.shape[-1])


def _dashes(corners: Points) -> Points:
    along = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    stops = np.arange(0, along[-1], _DASH_PERIOD)[:, None] + np.linspace(0, _DASH, 3)
    return points_of(np.interp(stops, along, corners[:, 0]), np.interp(stops, along, corners[:, 1]))


class Shape(VMobject):
    """Each method replaces the geometry and returns the shape. Points have two or three coordinates."""

    dashed = False

    def lines(self, polylines: Iterable[ArrayLike]) -> Self:
        pieces = [_spatial(corners) for corners in polylines]
        curves = [
            straight_curves(_dashes(piece) if self.dashed else piece) for piece in pieces if len(piece) > 1
        ]
        self.points = np.concatenate(curves) if curves else np.zeros((0, 3))
        return self

    def line(self, corners: ArrayLike) -> Self:
        return self.lines([corners])

    def segments(self, starts: ArrayLike, ends: ArrayLike) -> Self:
        pairs = np.stack(np.broadcast_arrays(_spatial(starts), _spatial(ends)), axis=-2).reshape(-1, 2, 3)
        return self._equally_long(pairs)

    def polygon(self, corners: ArrayLike) -> Self:
        points = _spatial(corners)
        return self.line(np.concatenate([points, points[:1]]))

    def rects(self, left: ArrayLike, bottom: ArrayLike, right: ArrayLike, top: ArrayLike) -> Self:
        """One rectangle, or one for each entry of the arrays."""
        x0, y0, x1, y1 = np.broadcast_arrays(left, bottom, right, top)
        corners = points_of(np.stack([x0, x1, x1, x0, x0], axis=-1), np.stack([y0, y0, y1, y1, y0], axis=-1))
        return self._equally_long(corners.reshape(-1, 5, 3))

    def _equally_long(self, polylines: Points) -> Self:
        if self.dashed:
            return self.lines(polylines)
        self.points = straight_curves(polylines)
        return self

    def rounded(self, box: Box, radius: float = 0.14) -> Self:
        radius = min(radius, box.width / 2, box.height / 2)
        left, bottom, right, top = box.inset(radius, radius, radius, radius)
        arcs = _QUARTERS * radius + points_of([right, left, left, right], [top, top, bottom, bottom])[:, None]
        sides = straight_curves(np.stack([arcs[:, -1], np.roll(arcs[:, 0], -1, axis=0)], axis=1)).reshape(
            4, 4, 3
        )
        self.points = np.stack([arcs, sides], axis=1).reshape(-1, 3)
        return self

    def discs(self, centres: ArrayLike, radii: ArrayLike = 0.09) -> Self:
        """One disc, or one for each centre."""
        circles = _QUARTERS.reshape(1, -1, 3) * np.reshape(radii, (-1, 1, 1))
        self.points = (circles + _spatial(centres).reshape(-1, 1, 3)).reshape(-1, 3)
        return self

    def get_points_defining_boundary(self) -> Points:
        if self.submobjects:
            return super().get_points_defining_boundary()
        return np.concatenate([self.points[::4], self.points[3::4]])


class Stroke(Shape):
    """An outline. `width` is in Manim's units, about 1.35 pixels at 1080p."""

    def __init__(self, color: str, width: float = 4, *, opacity: float = 1, dashed: bool = False) -> None:
        super().__init__(
            stroke_color=color,
            stroke_width=width,
            stroke_opacity=opacity,
            fill_color=color,
            joint_type=LineJointType.ROUND,
            cap_style=CapStyleType.BUTT,
        )
        self.dashed = dashed


class Fill(Shape):
    def __init__(self, color: str, opacity: float = 1) -> None:
        super().__init__(fill_color=color, fill_opacity=opacity, stroke_color=color, stroke_width=0)

    def arrows(self, starts: ArrayLike, ends: ArrayLike, thickness: float = 0.05) -> Self:
        """One arrow, or one for each pair. A short arrow's head shrinks with it."""
        tails, tips = (
            points.reshape(-1, 1, 3) for points in np.broadcast_arrays(_spatial(starts), _spatial(ends))
        )
        length = np.linalg.norm(tips - tails, axis=-1, keepdims=True)
        forward = (tips - tails) / np.maximum(length, 1e-12)
        head = np.minimum(4 * thickness, 0.7 * length)
        back = (
            head * np.array([0, 1, 1, 0, 0, 1, 1, 0])[:, None]
            + length * np.array([0, 0, 0, 1, 1, 0, 0, 0])[:, None]
        )
        aside = head * np.array([0, 4, 1, 1, -1, -1, -4, 0])[:, None] / 8
        return self._equally_long(tips - forward * back + (forward @ _TURN) * aside)


def cased(stroke: Stroke, color: str) -> Stroke:
    """With a thin rim in `color`, the background's, so that it stands out on any fill."""
    return stroke.set_stroke(color, stroke.stroke_width + 4, 1, background=True)


def bounds(mobject: VMobject, margin: float = 0) -> Box:
    points = mobject.get_all_points()
    (left, bottom, _), (right, top, _) = points.min(axis=0), points.max(axis=0)
    return Box(left - margin, bottom - margin, right + margin, top + margin)
