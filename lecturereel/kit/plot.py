"""Axes whose ticks adapt to the range, and the map from data to the frame."""

from typing import Self

import numpy as np
from manim import DL, DOWN, RIGHT, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.axis import Axis, round_step, round_up
from lecturereel.kit.layout import MIN_TEXT_SIZE, Box, Points
from lecturereel.kit.number_line import NumberLine, ticks_of
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.text import Text, text_width
from lecturereel.theme import Theme

__all__ = ["Axis", "Plot", "round_step", "round_up"]


def _area_within(box: Box, x: Axis, y: Axis) -> Box:
    area = box.inset(bottom=0.75 if x.label else 0.4, top=0.55 if y.label else 0.15)
    widths = [text_width(y.format(value), MIN_TEXT_SIZE) + 0.22 for value in ticks_of(y, area.height, True)]
    return area.inset(left=max(widths, default=0), right=text_width(x.format(x.high), MIN_TEXT_SIZE) / 2)


class Plot(VGroup):
    """Two labelled axes that fit `box` with their ticks and labels. Its map follows it when it is moved.

    Given `area`, the axes enclose exactly that, so that they line up with another drawing.
    """

    def __init__(
        self, theme: Theme, box: Box, x: Axis, y: Axis, *, grid: bool = True, area: Box | None = None
    ) -> None:
        def title(axis: Axis) -> VMobject:
            if not isinstance(axis.label, str):
                return axis.label
            return Text(axis.label, theme.muted, 30, width=box.width, lines=1)

        area, self._ruled = area or _area_within(box, x, y), grid
        self.frame = Stroke(theme.muted, 0).line([area.at(0, 1), area.at(0, 0), area.at(1, 0)])
        self.grid = Stroke(theme.grid, 1.5)
        self.x_ticks, self.y_ticks = NumberLine(theme, upright=False), NumberLine(theme, upright=True)
        self.x_label = title(x).move_to(points_of(area.center[0], area.bottom - 0.75), aligned_edge=DOWN)
        self.y_label = title(y).move_to(points_of(box.left, area.top + 0.24), aligned_edge=DL)
        super().__init__(self.grid, self.frame, self.x_ticks, self.y_ticks, self.x_label, self.y_label)
        self.set_axes(x, y)

    def set_axes(self, x: Axis, y: Axis) -> Self:
        """Change the ranges in place. Call it from `follow`, before drawing the curves, to zoom."""
        self.x_axis, self.y_axis, area = x, y, self.area
        self.x_ticks.draw(area, x)
        if (levels := self.y_ticks.draw(area, y).values) and self._ruled:
            starts = self.point(x.low, levels)
            self.grid.segments(starts, starts + RIGHT * area.width)
        return self

    @property
    def area(self) -> Box:
        """The rectangle between the axes."""
        (left, top, _), (right, bottom, _) = self.frame.points[0], self.frame.points[-1]
        return Box(left, bottom, right, top)

    def point(self, x: ArrayLike, y: ArrayLike) -> Points:
        """Where data lands in the frame. Takes numbers or arrays."""
        area = self.area
        across, up = self.x_axis.fraction(x), self.y_axis.fraction(y)
        return points_of(area.left + across * area.width, area.bottom + up * area.height)

    def between(self, x: ArrayLike, upper: ArrayLike, lower: ArrayLike) -> Points:
        """The polygon between two curves, for `Fill.polygon`."""
        return np.concatenate([self.point(x, upper), self.point(x, lower)[::-1]])
