"""Immutable records of what Manim's camera would ask Cairo to draw for a VMobject."""

from collections import deque
from itertools import starmap
from typing import NamedTuple

import cairo
import numpy as np
from manim import Camera, VMobject
from manim.camera.camera import CAP_STYLE_MAP, LINE_JOIN_MAP

from lecturereel.render.tiles import Grid, TileSet

MITRE_REACH = 5.0
"""How far a mitre can stand out, in line widths: half of Cairo's mitre limit."""
CAP_REACH = 0.75
"""The same for any other join or cap: the corner of a square cap."""
ANTIALIAS_PIXELS = 1.0
CAIRO_RANGE = 2.0**21
"""Beyond this many pixels, Cairo's fixed-point coordinates may wrap around into the frame."""


class View(NamedTuple):
    """How scene coordinates become pixels: x * x_scale + x_offset, and likewise y."""

    x_scale: float
    y_scale: float
    x_offset: float
    y_offset: float
    line_width_multiple: float

    @classmethod
    def of(cls, camera: Camera) -> "View":
        matrix = camera.get_cairo_context(camera.pixel_array).get_matrix()
        return cls(matrix.xx, matrix.yy, matrix.x0, matrix.y0, camera.cairo_line_width_multiple)

    @property
    def matrix(self) -> cairo.Matrix:
        return cairo.Matrix(self.x_scale, 0, 0, self.y_scale, self.x_offset, self.y_offset)


class Outline:
    """A VMobject's points as a Cairo path. It outlives changes of colour."""

    def __init__(self, mobject: VMobject, view: View, source: tuple) -> None:
        self.source = source
        self.matrix = view.matrix
        self._path: cairo.Path | None = None
        self._traced = False
        points = mobject.points
        self.curves = len(points) // 4
        self._xy = np.array(points[:, :2], dtype=float)
        x, y = self._xy.T
        left, right = sorted(float(edge) * view.x_scale + view.x_offset for edge in (x.min(), x.max()))
        top, bottom = sorted(float(edge) * view.y_scale + view.y_offset for edge in (y.min(), y.max()))
        self.box = (left, top, right, bottom)
        self._subpaths: list[tuple[int, int, bool]] = []
        if not np.isfinite(points).all():
            self.curves = 0
        elif self.curves:
            spans = mobject.get_subpath_split_indices_from_points(points, n_dims=2)
            ends = zip(self._xy[spans[:, 0]].tolist(), self._xy[spans[:, 1] - 1].tolist(), strict=True)
            closed = starmap(mobject.consider_points_equals_2d, ends)
            self._subpaths = [
                (start // 4, end // 4, is_closed)
                for (start, end), is_closed in zip(spans.tolist(), closed, strict=True)
                if end - start >= 4
            ]

    def trace(self, context: cairo.Context) -> None:
        context.set_matrix(self.matrix)
        context.new_path()
        if self._path is not None:
            context.append_path(self._path)
            return
        curves = self._xy[: 4 * self.curves].reshape(-1, 8)
        handles_and_ends = curves[:, 2:].tolist()
        for first, last, closed in self._subpaths:
            context.new_sub_path()
            context.move_to(*curves[first, :2].tolist())
            deque(starmap(context.curve_to, handles_and_ends[first:last]), maxlen=0)
            if closed:
                context.close_path()
        # An outline in motion is traced once, so only the second time is worth a copy.
        if self._traced:
            self._path = context.copy_path()
        self._traced = True


class Coat(NamedTuple):
    """One pass over an outline: a stroke, or a fill if it has no width."""

    paint: cairo.Pattern
    width: float


class Shape:
    """One VMobject in one frame. The same Shape always draws the same pixels, and only within `tiles`."""

    __slots__ = ("cap", "coats", "join", "outline", "style", "tiles")

    def __init__(self, mobject: VMobject, outline: Outline, style: tuple, view: View, grid: Grid) -> None:
        self.outline = outline
        self.style = style
        self.join = LINE_JOIN_MAP[mobject.joint_type]
        self.cap = CAP_STYLE_MAP[mobject.cap_style]
        self.coats = _coats(mobject, view)
        self.tiles = self._reach(view, grid) if self.coats and outline.curves else 0

    def _reach(self, view: View, grid: Grid) -> TileSet:
        width = max(coat.width for coat in self.coats) * max(abs(view.x_scale), abs(view.y_scale))
        margin = ANTIALIAS_PIXELS + width * (MITRE_REACH if self.join == cairo.LineJoin.MITER else CAP_REACH)
        left, top, right, bottom = self.outline.box
        if not margin + max(-left, -top, right, bottom) < CAIRO_RANGE:
            return grid.everything
        return grid.covering(left - margin, top - margin, right + margin, bottom + margin)

    def draw(self, context: cairo.Context) -> None:
        self.outline.trace(context)
        for paint, width in self.coats:
            context.set_source(paint)
            if width:
                context.set_line_width(width)
                context.set_line_join(self.join)
                context.set_line_cap(self.cap)
                context.stroke_preserve()
            else:
                context.fill_preserve()


def _coats(mobject: VMobject, view: View) -> list[Coat]:
    """The background stroke, the fill and the stroke, without those that leave no mark."""
    coats = []
    for rgbas, width in (
        (mobject.get_stroke_rgbas(True), mobject.get_stroke_width(True)),
        (mobject.get_fill_rgbas(), None),
        (mobject.get_stroke_rgbas(), mobject.get_stroke_width()),
    ):
        colours = rgbas.tolist()
        if width != 0 and any(colour[3] for colour in colours):
            coats.append(Coat(_paint(mobject, colours), (width or 0) * view.line_width_multiple))
    return coats


def _paint(mobject: VMobject, colours: list[list[float]]) -> cairo.Pattern:
    # Cairo's pixels are BGRA in memory, so Manim swaps red and blue to get RGBA.
    if len(colours) == 1:
        red, green, blue, alpha = colours[0]
        return cairo.SolidPattern(blue, green, red, alpha)
    gradient = cairo.LinearGradient(*_gradient_ends(mobject))
    for offset, (red, green, blue, alpha) in zip(np.linspace(0, 1, len(colours)), colours, strict=True):
        gradient.add_color_stop_rgba(offset, blue, green, red, alpha)
    return gradient


def _gradient_ends(mobject: VMobject) -> tuple[float, float, float, float]:
    start, end = mobject.get_gradient_start_and_end_points()
    return start[0], start[1], end[0], end[1]


def shape_of(mobject: VMobject, previous: Shape | None, view: View, grid: Grid) -> Shape:
    """The mobject as it is now: `previous` itself if every value that the camera reads is the same.

    Arrays are compared by content, since scenes change them in place.
    """
    fill = mobject.get_fill_rgbas()
    stroke = mobject.get_stroke_rgbas()
    background = mobject.get_stroke_rgbas(True)
    style = (
        fill.tobytes(),
        stroke.tobytes(),
        background.tobytes(),
        mobject.get_stroke_width(),
        mobject.get_stroke_width(True),
        mobject.joint_type,
        mobject.cap_style,
        len(fill) + len(stroke) + len(background) > 3 and _gradient_ends(mobject),
    )
    source = (mobject.points.tobytes(), mobject.tolerance_for_point_equality, view)
    if previous is None or source != previous.outline.source:
        return Shape(mobject, Outline(mobject, view, source), style, view, grid)
    if style != previous.style:
        return Shape(mobject, previous.outline, style, view, grid)
    return previous
