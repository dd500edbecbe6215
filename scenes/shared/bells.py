"""The data's and the policy's Gaussians, N(μ, 1), on an axis of answers."""

from typing import Self

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.axis import Axis
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from lecturereel.theme import Theme
from mathcore.drift import density

TAIL = 3.5
"""How far from its mean a bell is drawn, in standard deviations."""
DATA, POLICY = 'pi_"data"', 'pi_"now"'
"""Their symbols, for `Formula`."""
_OFFSETS = np.linspace(-TAIL, TAIL, 85)
_PEAK = float(density(0))


def bell_point(area: Box, low: float, high: float, x: ArrayLike, height: ArrayLike = 0.0) -> Points:
    """Where a density over the answer `x` lands, if `area` spans `low` to `high` and is one bell high."""
    across, up = (np.asarray(x) - low) / (high - low), np.asarray(height) / _PEAK
    return points_of(area.left + across * area.width, area.bottom + up * area.height)


def bell_curve(area: Box, low: float, high: float, mean: float, size: float = 1) -> Points:
    """The part between `low` and `high` of a bell that is `size` times the usual height."""
    x = np.clip(mean + _OFFSETS, low, high)
    return bell_point(area, low, high, x, size * density(x, mean))


class Hill(VGroup):
    """A model's density: a solid area under its curve."""

    def __init__(self, color: str, fill: str | None = None) -> None:
        self.body, self.edge = Fill(fill or color, 0.4), Stroke(color, 4)
        super().__init__(self.body, self.edge)

    def line(self, curve: Points, floor: float) -> Self:
        self.body.polygon(np.concatenate([curve, points_of(curve[[-1, 0], 0], floor)]))
        self.edge.line(curve)
        return self


class Bells(VGroup):
    """An axis along the bottom of `area`, for bells as high as `area` with means from 0 to `reach`.

    Its numbers and `label` hang up to 0.75 below `area`. It draws no bells itself:
    the data's is `outline(Stroke(theme.p, 5), mean)` and the policy's is `solid(Hill(theme.q), mean)`.
    """

    def __init__(
        self, theme: Theme, area: Box, reach: float, label: str, *, tail: float = TAIL, numbered: bool = True
    ) -> None:
        self.low, self.high = -tail, reach + tail
        self._line, self._numbered = NumberLine(theme, 12, upright=False), numbered
        self._label = Text(label, theme.muted, 30, width=area.width, lines=1)
        super().__init__(self._line, self._label)
        self.fit(area)

    def fit(self, area: Box, span: tuple[float, float] | None = None) -> Self:
        """Move the axis to `area`, and zoom to the answers in `span`. Bells must then be drawn again."""
        self.area, (self.low, self.high) = area, span or (self.low, self.high)
        self._line.draw(area, Axis(self.low, self.high, whole=True, ticks=None if self._numbered else ()))
        self._label.at(area.at(0.5, 0) + DOWN * (0.62 if self._numbered else 0.24))
        return self

    def point(self, x: ArrayLike, height: ArrayLike = 0.0) -> Points:
        """Where the density `height` over the answer `x` lands."""
        return bell_point(self.area, self.low, self.high, x, height)

    def peak(self, mean: float) -> Points:
        return self.point(mean, _PEAK)

    def outline(self, stroke: Stroke, mean: float, size: float = 1) -> Stroke:
        return stroke.line(bell_curve(self.area, self.low, self.high, mean, size))

    def solid(self, hill: Hill, mean: float, size: float = 1) -> Hill:
        return hill.line(bell_curve(self.area, self.low, self.high, mean, size), self.area.bottom)

    def place_tag(self, tag: VGroup, mean: float, side: Points, after: VGroup | None = None) -> VGroup:
        """Put `tag` over a bell's LEFT or RIGHT shoulder, within the axis and right of `after`."""
        tag.move_to(self.peak(mean) + UP * 0.32 + side * 0.2, aligned_edge=-side)
        first = self.area.left if after is None else after.get_right()[0] + 0.4
        past_left, past_right = first - tag.get_left()[0], tag.get_right()[0] - self.area.right
        return tag.shift(RIGHT * max(past_left, 0) + LEFT * max(past_right, 0))


def bell_tag(theme: Theme, name: str, symbol: str, color: str) -> VGroup:
    """A bell's name and symbol, for `Bells.place_tag`."""
    return row(Text(name, color, 36, width=2, lines=1), Formula(theme, (symbol, color), size=42))
