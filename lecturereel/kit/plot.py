"""Axes whose ticks adapt to the range, and the map from data to the frame."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
from manim import DL, DOWN, LEFT, RIGHT, UP, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box, Points
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.text import Text, text_width
from lecturereel.script.display import compact
from lecturereel.theme import Theme

_TICK = 0.08
_TEXT_HEIGHT = 0.3


def round_step(span: float, count: float) -> float:
    """The smallest of 1, 2, 5, 10, … times a power of ten that cuts `span` into at most `count` pieces."""
    rough = span / max(count, 1)
    power = 10.0 ** math.floor(math.log10(rough))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= rough * (1 - 1e-9))


def round_up(value: float, count: float = 8) -> float:
    """A round number at or a little above a positive `value`, for the end of an axis."""
    step = round_step(value, count)
    return math.ceil(value / step - 1e-9) * step


@dataclass(frozen=True)
class Axis:
    """`log1p` is logarithmic but starts at zero, which suits training steps."""

    low: float
    high: float
    label: str | VMobject = ""
    scale: Literal["linear", "log", "log1p"] = "linear"
    format: Callable[[float], str] = compact
    whole: bool = False
    """Ticks fall on whole numbers only."""
    ticks: Sequence[float] | None = None

    def _warp(self, value: ArrayLike) -> Points:
        array = np.asarray(value, dtype=float)
        return array if self.scale == "linear" else np.log(array) if self.scale == "log" else np.log1p(array)

    def fraction(self, value: ArrayLike) -> Points:
        low = self._warp(self.low)
        return (self._warp(value) - low) / (self._warp(self.high) - low)

    def _candidates(self, count: float) -> list[float]:
        if self.ticks is not None:
            return list(self.ticks)
        if self.scale == "linear":
            step = max(round_step(self.high - self.low, count), 1 if self.whole else 0)
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            return [index * step for index in range(first, last + 1)]
        lowest = math.floor(math.log10(self.low)) if self.scale == "log" else 0
        decades = [10.0**power for power in range(lowest, math.floor(math.log10(self.high)) + 1)]
        round_values = [self.low, *decades, *(3 * decade for decade in decades if len(decades) < 5)]
        return [value for value in round_values if self.low <= value <= self.high]

    def tick_values(self, length: float, extent: Callable[[str], float]) -> list[float]:
        """Round values whose labels, each taking up `extent`, keep clear of each other."""
        widest = max(extent(self.format(value)) for value in (self.low, self.high))
        kept: list[tuple[float, float, float]] = []
        for value in self._candidates(min(8, length / max(widest + 0.3, 0.7))):
            place, half = float(self.fraction(value)) * length, extent(self.format(value)) / 2
            if all(abs(place - other) > half + other_half + 0.08 for _, other, other_half in kept):
                kept.append((value, place, half))
        return sorted(value for value, _, _ in kept)


class Plot(VGroup):
    """Two labelled axes that fit `box` with their ticks and labels. Its map follows it when it is moved."""

    def __init__(self, theme: Theme, box: Box, x: Axis, y: Axis, *, grid: bool = True) -> None:
        self.x_axis, self.y_axis = x, y

        def tick_text(axis: Axis, value: float, align: Points = 0 * UP) -> Text:
            return Text(axis.format(value), theme.muted, MIN_TEXT_SIZE, align=align)

        def title(axis: Axis) -> VMobject:
            if not isinstance(axis.label, str):
                return axis.label
            return Text(axis.label, theme.muted, 30, width=box.width, lines=1)

        area = box.inset(bottom=0.75 if x.label else 0.4, top=0.55 if y.label else 0.15)
        y_values = y.tick_values(area.height, lambda _: _TEXT_HEIGHT)
        y_texts = [tick_text(y, value, RIGHT) for value in y_values]
        overhang = text_width(x.format(x.high), MIN_TEXT_SIZE) / 2
        area = area.inset(left=max((text.width + 0.18 for text in y_texts), default=0), right=overhang)
        x_values = x.tick_values(area.width, lambda label: text_width(label, MIN_TEXT_SIZE))
        self.frame = Stroke(theme.muted, 2.5).line([area.at(0, 1), area.at(0, 0), area.at(1, 0)])
        on_x, on_y = self.point(x_values, y.low), self.point(x.low, y_values)
        self.grid = Stroke(theme.grid, 1.5)
        if grid and y_values:
            self.grid.segments(on_y, on_y + RIGHT * area.width)
        self.x_ticks = VGroup(
            Stroke(theme.muted, 2.5).segments(on_x, on_x + DOWN * _TICK),
            *(
                tick_text(x, value).at(point + DOWN * 0.27)
                for value, point in zip(x_values, on_x, strict=True)
            ),
        )
        self.y_ticks = VGroup(
            *(text.at(point + LEFT * 0.14) for text, point in zip(y_texts, on_y, strict=True))
        )
        self.x_label = title(x).move_to(points_of(area.center[0], box.bottom), aligned_edge=DOWN)
        self.y_label = title(y).move_to(points_of(box.left, area.top + 0.24), aligned_edge=DL)
        super().__init__(self.grid, self.frame, self.x_ticks, self.y_ticks, self.x_label, self.y_label)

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
