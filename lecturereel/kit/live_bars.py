"""A bar chart that follows trackers."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from manim import DL, Animation, ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart, Numbers
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Shape, Stroke, cased
from lecturereel.kit.styles import NOTE, styled
from lecturereel.theme import Theme

Trackers = ValueTracker | Sequence[ValueTracker]
Values = ArrayLike | Callable[..., ArrayLike]
"""Heights, or a function from the trackers' values to heights."""

_AXIS_ROOM = 0.6


class LiveBars(VGroup):
    """The baseline, the names and, given `axis_label`, an axis. Bars and numbers are shown separately.

    All of them stay true while `reframe` moves the chart to another box and `rescale` changes its top.
    """

    def __init__(
        self, theme: Theme, box: Box, names: Sequence[str], top: float = 1.0, axis_label: str = ""
    ) -> None:
        self._theme, self._room = theme, _AXIS_ROOM if axis_label else 0
        self._view = [ValueTracker(edge) for edge in (*box, top)]
        self._drawn: tuple[float, ...] = (*box, top)
        self.chart = BarChart(theme, box.inset(left=self._room), names, top)
        self._axis = NumberLine(theme, upright=True) if axis_label else None
        self._axis_label = styled(theme, axis_label, NOTE, width=box.width / 2)
        super().__init__(self.chart, *([self._axis, self._axis_label] if self._axis else []))
        self.follow(self, [], self._draw_axis)

    @property
    def box(self) -> Box:
        return Box(*self._drawn[:4])

    @property
    def header(self) -> Box:
        """The strip above the chart, for a legend or a meter."""
        return self.box._replace(bottom=self.box.top, top=self.box.top + 0.5)

    def tops(self, values: ArrayLike) -> Points:
        return self.chart.tops(values)

    def follow(self, mobject: Any, trackers: Trackers, draw: Callable[..., object]) -> Any:
        """As `live.follow`, for anything drawn on the chart: it is also drawn again when the chart moves."""

        def redraw(*values: float) -> None:
            if (view := values[:5]) != self._drawn:
                self._drawn = view
                self.chart.fit(self.box.inset(left=self._room), view[4])
            draw(*values[5:])

        return follow(
            mobject, [*self._view, *([trackers] if isinstance(trackers, ValueTracker) else trackers)], redraw
        )

    def _draw_axis(self) -> None:
        if self._axis:
            self._axis.draw(self.chart.area, self._drawn[4])
            self._axis_label.move_to(self.box._replace(bottom=self.chart.area.top + 0.2).side(DL), DL)

    def _bars(self, shape: Shape, values: Values, trackers: Trackers, width: float) -> Shape:
        self.follow(shape, trackers, lambda *now: self.chart.place(shape, _at(values, now), width))
        return shape

    def solid(self, color: str, values: Values, trackers: Trackers = (), width: float = 1) -> Shape:
        """`width` is in bar widths: 0.8 lets an outline stand around the bar."""
        return self._bars(Fill(color), values, trackers, width)

    def outline(self, color: str, values: Values, trackers: Trackers = ()) -> Shape:
        return self._bars(
            on(Layer.OUTLINE, cased(Stroke(color, 5), self._theme.background)), values, trackers, 1
        )

    def numbers(
        self,
        color: str,
        values: Values,
        trackers: Trackers = (),
        *,
        digits: int = 2,
        above: Values = 0,
        typed: Values = False,
    ) -> VMobject:
        """Each stands over its bar, or over `above` if that is higher. A `typed` one keeps all its digits."""
        numbers = Numbers(self.chart, color, digits)

        def draw(*now: float) -> None:
            numbers.set_values(_at(values, now), _at(above, now), typed=_at(typed, now))

        self.follow(numbers, trackers, draw)
        return on(Layer.MARK, numbers)

    def reframe(self, box: Box) -> list[Animation]:
        return [Sweep(tracker, edge) for tracker, edge in zip(self._view, box, strict=False)]

    def rescale(self, top: float) -> Animation:
        return Sweep(self._view[4], top)


def _at(values: Values, now: tuple[float, ...]) -> Points:
    return np.asarray(values(*now) if callable(values) else values)
