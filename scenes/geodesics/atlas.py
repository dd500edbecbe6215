"""Maps of the triangle: where a distribution lands while the triangle warps into the θ plane."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from manim import LineJointType, ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot, round_step
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme
from mathcore.geometry import UNIFORM, log_from_theta, probability_lines, theta, warped
from mathcore.information import Array, log
from scenes.shared.simplex import Simplex

_LARGEST_UNIT = 1.3
_MARGINS = np.array([0.5, 0.4])
_STRAY = 0.003
"""About how far a grid line may stray from its true course: under half a pixel at 1080p."""


class View(NamedTuple):
    """One map: warped coordinates, scaled about the uniform distribution and seen through a window."""

    warp: float
    origin: Points
    scale: Points
    window: Box

    @classmethod
    def of_triangle(cls, simplex: Simplex, window: Box) -> "View":
        scale = np.ptp(simplex.corners[:, :2], axis=0) / np.ptp(warped(log(np.eye(3)), 0), axis=0)
        return cls(0, simplex.point(UNIFORM)[:2], scale, window)

    @classmethod
    def of_plane(cls, plot: Plot) -> "View":
        return cls(1, plot.point(0, 0)[:2], (plot.point(1, 1) - plot.point(0, 0))[:2], plot.area)

    def from_log(self, log_p: ArrayLike) -> Points:
        flat = self.origin + self.scale * warped(log_p, self.warp)
        return points_of(flat[..., 0], flat[..., 1])

    def point(self, p: ArrayLike) -> Points:
        return self.from_log(log(p))


def _extent(landmarks: Array, warp: float) -> Points:
    coordinates = warped(log(landmarks), warp)
    return np.array([coordinates.min(axis=0) - 0.1, coordinates.max(axis=0) + 0.1])


class Atlas:
    """Maps in a row. As `position` goes from one index to the next, one map turns into the next."""

    def __init__(self, views: Sequence[View], landmarks: Array) -> None:
        self.views, self.landmarks, self.position = views, landmarks, ValueTracker(0)
        self._latest = 0.0, views[0]

    def at(self, position: float) -> View:
        if position != self._latest[0]:
            self._latest = position, self._between(position)
        return self._latest[1]

    def _between(self, position: float) -> View:
        """The box around the landmarks glides evenly, so none of them ever leaves the window."""
        index = min(int(position), len(self.views) - 2)
        (old, new), share = self.views[index : index + 2], position - index
        warp = old.warp + share * (new.warp - old.warp)
        first, last = (view.origin + view.scale * _extent(self.landmarks, view.warp) for view in (old, new))
        (low, high), (least, most) = first + share * (last - first), _extent(self.landmarks, warp)
        scale = (high - low) / (most - least)
        return View(warp, low - scale * least, scale, old.window.toward(new.window, share))


def grid_step(landmarks: Array) -> float:
    width, height = np.ptp(theta(landmarks), axis=0)
    return round_step(max(width / 12, height / 8, 1), 1)


def theta_plot(theme: Theme, box: Box, landmarks: Array, across: VMobject, up: VMobject) -> Plot:
    """Axes of θ₁ and θ₂ on one scale, as large as the landmarks allow. `up` stands to their left."""
    (least, most), step = _extent(landmarks, 1), grid_step(landmarks)

    labels: list[VMobject | str] = [across, ""]

    def plot(halves: Points) -> Plot:
        axes = []
        for middle, half, label in zip((least + most) / 2, halves, labels, strict=True):
            ticks = step * np.arange(math.ceil((middle - half) / step), (middle + half) // step + 1)
            axes.append(Axis(middle - half, middle + half, label, ticks=sorted(ticks, key=abs)))
        return Plot(theme, box.inset(left=up.width + 0.15), *axes, grid=False)

    halves = most - least + 1
    for _ in range(3):  # the room for the axes depends on their ticks, and the ticks on that room
        area = plot(halves).area
        size = np.array([area.width, area.height])
        halves = size / 2 / min(_LARGEST_UNIT, *(size - 2 * _MARGINS) / (most - least))
    return plot(halves).add(up.move_to(points_of(box.left + up.width / 2, area.center[1])))


def chords(lines: Points) -> tuple[Points, Points]:
    """The starts and ends of few segments that follow these polylines: one for a straight line."""
    flat = lines[..., 0] + 1j * lines[..., 1]
    runs = np.diff(flat)
    turns = np.abs(np.angle(runs[:, 1:] * runs[:, :-1].conj()))
    lengths = np.abs(runs[:, 1:]) + np.abs(runs[:, :-1])
    # A chord strays from its arc by length · turn / 8, so each corner is worth this many chords.
    needed = np.cumsum(np.sqrt(lengths * turns / (16 * _STRAY)), axis=1)
    kept = np.ones(flat.shape, bool)
    kept[:, 1:-1] = np.diff(needed // 1, prepend=0) > 0
    line, corners = kept.nonzero()[0], lines[kept][:, :2]
    joined = line[1:] == line[:-1]
    return corners[:-1][joined], corners[1:][joined]


def _clipped(starts: Points, ends: Points, window: Box) -> tuple[Points, Points]:
    """The starts and ends of what lies inside `window` of these segments."""
    runs = ends - starts
    crossings = (np.reshape(window, (2, 1, 2)) - starts) / np.where(runs == 0, 1e-30, runs)
    enter = crossings.min(axis=0).max(axis=1, initial=0, keepdims=True)
    leave = crossings.max(axis=0).min(axis=1, initial=1, keepdims=True)
    seen = (enter < leave)[:, 0]
    return (starts + enter * runs)[seen], (starts + leave * runs)[seen]


def _spread(reach: float, count: int) -> Array:
    """From −reach to reach, closest together in the middle."""
    return 2 * np.sinh(np.linspace(-1, 1, count) * np.arcsinh(reach / 2))


class Sheet:
    """The triangle as a sheet that stretches with the atlas: its face, its η grid and its θ grid."""

    def __init__(self, theme: Theme, atlas: Atlas) -> None:
        self._atlas, self.step = atlas, grid_step(atlas.landmarks)
        windows = [(np.reshape(view.window, (2, 2)) - view.origin) / view.scale for view in atlas.views]
        counts = np.ceil(np.abs(windows).max(axis=(0, 1)) / self.step)
        self._along = _spread(2.5 * self.step * counts.max(), 61)
        columns, rows = (
            self._theta_lines(axis, self.step * np.arange(-count, count + 2))
            for axis, count in enumerate(counts)
        )
        # So small a probability is the edge itself, until the warp sends it out of sight.
        rim = probability_lines([1e-300], _spread(690, 81))
        body = on(Layer.BACK, self._filled(Fill(theme.panel), rim.reshape(1, -1, 3)))
        self.face = VGroup(body, on(Layer.SHADE, self._ruled(Stroke(theme.muted, 3), rim)))
        tenths = probability_lines(np.arange(1, 10) / 10, _spread(30, 61))
        self.eta_grid = on(Layer.SHADE, self._ruled(Stroke(theme.m, 1.5, opacity=0.5), tenths))
        self.theta_lines = [
            on(Layer.SHADE, self._ruled(Stroke(theme.e, 1.5, opacity=0.5), lines))
            for lines in (columns, rows)
        ]
        # Every other column and every other row, wound in opposite senses, cancel where they cross.
        stripes = [np.concatenate([lines[::2], lines[1::2, ::-1]], axis=1) for lines in (columns, rows)]
        self.squares = on(Layer.SHADE, self._filled(Fill(theme.e, 0.11), np.concatenate(stripes)))

    def _theta_lines(self, axis: int, levels: ArrayLike) -> Array:
        """log p along the lines on which θ₁ (axis 0) or θ₂ (axis 1) has one of `levels`."""
        pairs = points_of(np.reshape(levels, (-1, 1)), self._along)
        return log_from_theta(pairs[..., [axis, 1 - axis]])

    def _rule(self, stroke: Stroke, lines: Array, position: float) -> None:
        view = self._atlas.at(position)
        stroke.segments(*_clipped(*chords(view.from_log(lines)), view.window))

    def _ruled(self, stroke: Stroke, lines: Array) -> Stroke:
        stroke.joint_type = LineJointType.BEVEL  # cheaper than round, and alike on so thin a line
        return follow(stroke, self._atlas.position, lambda position: self._rule(stroke, lines, position))

    def _filled(self, fill: Fill, outlines: Array) -> Fill:
        closed = np.concatenate([outlines, outlines[:, :1]], axis=1)

        def draw(position: float) -> None:
            view = self._atlas.at(position)
            fill.lines(np.clip(view.from_log(closed)[..., :2], view.window[:2], view.window[2:]))

        return follow(fill, self._atlas.position, draw)

    def level_line(self, color: str, axis: int, level: ValueTracker) -> Stroke:
        """The line on which one coordinate of θ has the tracker's value."""
        line = on(Layer.SHADE, Stroke(color, 5))
        trackers = [level, self._atlas.position]
        return follow(
            line, trackers, lambda at, position: self._rule(line, self._theta_lines(axis, at), position)
        )
