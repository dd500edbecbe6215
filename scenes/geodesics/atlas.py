"""Maps of the triangle: where a distribution lands as the triangle warps into the θ plane, and the ruled sheet."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manim import VGroup
from numpy.typing import ArrayLike

from mathcore.geometry import UNIFORM, log_from_theta, probability_lines, theta, warped
from mathcore.information import Array, log
from scenes.kit.layout import Box, Points
from scenes.kit.plot import Axis, Plot, round_step
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.simplex import Simplex
from scenes.theme import Theme

DIVISIONS = 10
_LARGEST_UNIT = 1.15
_MARGIN = 0.45


class View(NamedTuple):
    """One map: warped coordinates, scaled about the uniform distribution and seen through a window."""

    warp: float
    origin: Points
    scale: Points
    window: Box

    @classmethod
    def of_triangle(cls, simplex: Simplex, window: Box) -> "View":
        scale = np.ptp(simplex.corners[:, :2], axis=0) / np.ptp(warped(np.where(np.eye(3), 0, -np.inf), 0), 0)
        return cls(0, simplex.point(UNIFORM)[:2], scale, window)

    @classmethod
    def of_plane(cls, plot: Plot) -> "View":
        return cls(1, plot.point(0, 0)[:2], (plot.point(1, 1) - plot.point(0, 0))[:2], plot.area)

    def from_log(self, log_p: ArrayLike) -> Points:
        return points_of(*np.moveaxis(self.origin + self.scale * warped(log_p, self.warp), -1, 0))

    def point(self, p: ArrayLike) -> Points:
        return self.from_log(log(p))


def _extent(landmarks: Array, warp: float) -> Points:
    coordinates = warped(log(landmarks), warp)
    return np.array([coordinates.min(axis=0) - 0.1, coordinates.max(axis=0) + 0.1])


def between(views: Sequence[View], position: float, landmarks: Array) -> View:
    """The view at `position` along `views`. The box around the landmarks glides evenly, so none is ever lost."""
    index = min(int(position), len(views) - 2)
    pair, weights = views[index : index + 2], np.array([index + 1 - position, position - index])
    warp = float(weights @ [view.warp for view in pair])
    boxes = [view.origin + view.scale * _extent(landmarks, view.warp) for view in pair]
    (low, high), (least, most) = np.tensordot(weights, boxes, 1), _extent(landmarks, warp)
    scale = (high - low) / (most - least)
    return View(warp, low - scale * least, scale, Box(*weights @ np.array([view.window for view in pair])))


def grid_step(landmarks: Array) -> float:
    width, height = np.ptp(theta(landmarks), axis=0)
    return max(1.0, round_step(max(width / 11, height / 6, 1), 1))


def theta_plot(theme: Theme, box: Box, landmarks: Array, labels: Sequence[VGroup]) -> Plot:
    """Axes of θ₁ and θ₂ on one scale, as large as the landmarks allow."""
    least, most = _extent(landmarks, 1)
    step = grid_step(landmarks)

    def plot(halves: Points) -> Plot:
        axes = []
        for middle, half, label in zip((least + most) / 2, halves, labels, strict=True):
            ticks = step * np.arange(math.ceil((middle - half) / step), (middle + half) // step + 1)
            axes.append(Axis(middle - half, middle + half, label, ticks=sorted(ticks, key=abs)))
        return Plot(theme, box, *axes, grid=False)

    area = plot(most - least + 1).area
    size = np.array([area.width, area.height])
    return plot(size / 2 / min(_LARGEST_UNIT, *(size - 2 * _MARGIN) / (most - least)))


def _clipped(lines: Points, window: Box) -> tuple[Points, Points]:
    """The starts and ends of what lies inside `window` of each segment of these polylines."""
    starts, runs = lines[:, :-1, :2].reshape(-1, 2), np.diff(lines[..., :2], axis=1).reshape(-1, 2)
    crossings = (np.reshape(window, (2, 1, 2)) - starts) / np.where(runs == 0, 1e-30, runs)
    enter = crossings.min(axis=0).max(axis=1, initial=0, keepdims=True)
    leave = crossings.max(axis=0).min(axis=1, initial=1, keepdims=True)
    seen = (enter < leave)[:, 0]
    return (starts + enter * runs)[seen], (starts + leave * runs)[seen]


def _spread(reach: float, count: int) -> Array:
    """From −reach to reach, closest together in the middle."""
    return 2 * np.sinh(np.linspace(-1, 1, count) * np.arcsinh(reach / 2))


class Sheet:
    """The triangle as a sheet that stretches: its face, its edge, and its two grids."""

    def __init__(self, theme: Theme, landmarks: Array) -> None:
        step = grid_step(landmarks)
        count = math.ceil(float(np.abs(theta(landmarks)).max()) / step) + 8
        levels, reach = step * np.arange(-count, count + 1)[:, None], 3 * step * count
        level_lines = points_of(_spread(reach, 61), levels)[..., :2]
        self._theta_lines = log_from_theta(np.concatenate([level_lines, level_lines[..., ::-1]]))
        self._eta_lines = probability_lines(np.arange(1, DIVISIONS) / DIVISIONS, _spread(reach, 41))
        # So small a probability is the edge itself, until the warp sends it out of sight.
        self._rim = probability_lines([1e-300], _spread(690, 81)).reshape(1, -1, 3)
        self.face, self.edge = Fill(theme.panel), Stroke(theme.muted, 3)
        self.eta_grid, self.theta_grid = (
            Stroke(theme.m, 1.5, opacity=0.45),
            Stroke(theme.e, 1.5, opacity=0.45),
        )

    def draw_face(self, view: View) -> None:
        rim, window = view.from_log(self._rim), view.window
        self.face.polygon(np.clip(rim[0, :, :2], window[:2], window[2:]))
        self.edge.segments(*_clipped(rim, window))

    def draw_eta_grid(self, view: View) -> None:
        self.eta_grid.segments(*_clipped(view.from_log(self._eta_lines), view.window))

    def draw_theta_grid(self, view: View) -> None:
        self.theta_grid.segments(*_clipped(view.from_log(self._theta_lines), view.window))
