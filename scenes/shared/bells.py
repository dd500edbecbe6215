"""The data's and the policy's Gaussians, N(μ, 1), on an axis of answers."""

import math
from typing import Self

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import MIN_TEXT_SIZE, Box, Points
from lecturereel.kit.plot import round_step
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from lecturereel.script.display import compact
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


def bell_curve(area: Box, low: float, high: float, mean: float) -> Points:
    return bell_point(area, low, high, mean + _OFFSETS, density(_OFFSETS))


class Hill(VGroup):
    """A model's density: a solid area under its curve."""

    def __init__(self, color: str) -> None:
        self.body, self.edge = Fill(color, 0.4), Stroke(color, 4)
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
        step = max(1, round_step(self.high - self.low, min(12, area.width)))
        indices = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        self._ticks = [index * step for index in indices if numbered]
        self._line = Stroke(theme.muted, 2.5)
        self._numbers = [Text(compact(tick), theme.muted, MIN_TEXT_SIZE) for tick in self._ticks]
        self._label = Text(label, theme.muted, 30, width=area.width, lines=1)
        super().__init__(self._line, *self._numbers, self._label)
        self.fit(area)

    def fit(self, area: Box) -> Self:
        """Move the axis to `area`. Bells must then be drawn again."""
        self.area = area
        feet = self.point(self._ticks)
        self._line.lines([[area.at(0, 0), area.at(1, 0)], *([foot, foot + DOWN * 0.08] for foot in feet)])
        for number, foot in zip(self._numbers, feet, strict=True):
            number.at(foot + DOWN * 0.27)
        self._label.at(area.at(0.5, 0) + DOWN * (0.62 if self._ticks else 0.24))
        return self

    def point(self, x: ArrayLike, height: ArrayLike = 0.0) -> Points:
        """Where the density `height` over the answer `x` lands."""
        return bell_point(self.area, self.low, self.high, x, height)

    def peak(self, mean: float) -> Points:
        return self.point(mean, _PEAK)

    def outline(self, stroke: Stroke, mean: float) -> Stroke:
        return stroke.line(bell_curve(self.area, self.low, self.high, mean))

    def solid(self, hill: Hill, mean: float) -> Hill:
        return hill.line(bell_curve(self.area, self.low, self.high, mean), self.area.bottom)

    def place_tag(self, tag: VGroup, mean: float, side: Points, after: VGroup | None = None) -> VGroup:
        """Put `tag` over a bell's LEFT or RIGHT shoulder, within the axis and right of `after`."""
        tag.move_to(self.peak(mean) + UP * 0.32 + side * 0.2, aligned_edge=-side)
        first = self.area.left if after is None else after.get_right()[0] + 0.4
        past_left, past_right = first - tag.get_left()[0], tag.get_right()[0] - self.area.right
        return tag.shift(RIGHT * max(past_left, 0) + LEFT * max(past_right, 0))


def bell_tag(theme: Theme, name: str, symbol: str, color: str) -> VGroup:
    """A bell's name and symbol, for `Bells.place_tag`."""
    return row(Text(name, color, 36, width=2, lines=1), Formula(theme, (symbol, color), size=42))
