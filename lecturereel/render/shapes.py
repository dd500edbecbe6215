"""Immutable records of what Manim's camera would ask Cairo to draw for a VMobject."""

import math
from functools import cached_property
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

    def __init__(self, points: bytes, tolerance: float, view: View) -> None:
        self.source = (points, tolerance, view)
        self._points = np.frombuffer(points).reshape(-1, 3)
        self._tolerance = tolerance
        self._view = view
        self._path: cairo.Path | None = None
        self._traced = False

    @cached_property
    def box(self) -> tuple[float, float, float, float] | None:
        """Left, top, right and bottom in pixels, around all control points. None if Manim draws nothing."""
        coordinates = self._points.T.copy()
        low, high = coordinates.min(axis=1).tolist(), coordinates.max(axis=1).tolist()
        if not all(map(math.isfinite, low + high)):
            return None
        x_scale, y_scale, x_offset, y_offset, _ = self._view
        left, right = sorted((low[0] * x_scale + x_offset, high[0] * x_scale + x_offset))
        top, bottom = sorted((low[1] * y_scale + y_offset, high[1] * y_scale + y_offset))
        return left, top, right, bottom

    def trace(self, context: cairo.Context) -> None:
        context.set_matrix(self._view.matrix)
        context.new_path()
        if self._path is not None:
            context.append_path(self._path)
            return
        self._trace_points(context)
        # An outline in motion is traced once, so only the second time is worth a copy.
        if self._traced:
            self._path = context.copy_path()
        self._traced = True

    def _trace_points(self, context: cairo.Context) -> None:
        """Manim's rule: a gap between two curves starts a new subpath, and one that returns is closed."""
        xs, ys = self._points[:, 0].tolist(), self._points[:, 1].tolist()
        curves = zip(*[iter(xs), iter(ys)] * 4, strict=True)
        start_x, start_y = x, y = xs[0], ys[0]
        curve_to = context.curve_to
        context.move_to(x, y)
        for x0, y0, x1, y1, x2, y2, x3, y3 in curves:
            if (x0 != x or y0 != y) and not self._meet(x, y, x0, y0):
                if self._meet(start_x, start_y, x, y):
                    context.close_path()
                context.move_to(x0, y0)
                start_x, start_y = x0, y0
            curve_to(x1, y1, x2, y2, x3, y3)
            x, y = x3, y3
        if self._meet(start_x, start_y, x, y):
            context.close_path()

    def _meet(self, x0: float, y0: float, x1: float, y1: float) -> bool:
        tolerance = self._tolerance
        return abs(x0 - x1) <= tolerance + 1e-5 * abs(x1) and abs(y0 - y1) <= tolerance + 1e-5 * abs(y1)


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
        self.tiles = self._reach(view, grid) if self.coats else 0

    def _reach(self, view: View, grid: Grid) -> TileSet:
        if self.outline.box is None:
            return 0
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


def is_plain(mobject: VMobject) -> bool:
    """Whether a Shape can describe it: whole cubic curves, painted with colours and not with an image."""
    return (
        mobject.n_points_per_cubic_curve == 4 and not len(mobject.points) % 4 and not mobject.background_image
    )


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
    source = (np.asarray(mobject.points, float).tobytes(), mobject.tolerance_for_point_equality, view)
    if previous is None or source != previous.outline.source:
        return Shape(mobject, Outline(*source), style, view, grid)
    if style != previous.style:
        return Shape(mobject, previous.outline, style, view, grid)
    return previous
