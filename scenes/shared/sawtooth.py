"""A sawtooth drawn in step with a clock, and the marks that are put on it."""

from collections.abc import Callable

import numpy as np
from manim import DL, DR, LEFT, RIGHT, UP, UR, Animation, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.fades import during
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import M, watch
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text
from lecturereel.script.display import percent, whole
from lecturereel.theme import Theme
from mathcore.sawtooth import Moment, Sawtooth

_MOST_MARKS = 8


class Playhead:
    """A place on a sawtooth. `clock` is the time; `bought` takes it over a jump without moving the time."""

    def __init__(self, teeth: Sawtooth) -> None:
        self.teeth, self.clock, self.bought = teeth, ValueTracker(0), ValueTracker(0)

    @property
    def now(self) -> Moment:
        return self.teeth.at(float(self.clock.get_value()), int(self.bought.get_value()))

    def go_to(self, teeth: Sawtooth, time: float = 0, bought: int = 0) -> None:
        self.teeth = teeth
        self.clock.set_value(time)
        self.bought.set_value(bought)

    def follow(self, mobject: M, draw: Callable[[Moment], object]) -> M:
        def read() -> tuple[object, ...]:
            return self.teeth, float(self.clock.get_value()), int(self.bought.get_value())

        return watch(mobject, read, lambda *_: draw(self.now))


def share_plot(theme: Theme, box: Box, end: int, time_label: str, share_label: str) -> Plot:
    times = Axis(0, end, time_label, format=whole, whole=True)
    plot = Plot(theme, box, times, Axis(0, 1, share_label, format=percent, ticks=(0, 0.5, 1)), grid=False)
    return _finish(plot)


def _finish(plot: Plot) -> Plot:
    plot.y_ticks.numbers.shift(LEFT * 0.07)  # clear of a dot on the axis
    place_level(plot.grid, plot, 1)
    return plot


def set_top(plot: Plot, top: float) -> None:
    """Make a `share_plot` taller or lower. What is drawn on it must then be drawn again."""
    area = plot.area._replace(top=top)
    plot.y_label.shift(UP * (top - plot.area.top))
    plot.frame.line([area.at(0, 1), area.at(0, 0), area.at(1, 0)])
    _finish(plot.set_axes(plot.x_axis, plot.y_axis))


def meter(
    theme: Theme, plot: Plot, playhead: Playhead, when: Callable[[float], str], share: Callable[[Moment], str]
) -> VGroup:
    """The time and the share as they are now, over the plot's right end."""
    corner = points_of(plot.area.right, plot.y_label.get_center()[1])
    value = Readout(share(playhead.teeth.at(0)), theme.fresh, 44, bold=True, align=RIGHT).at(
        corner + UP * 0.03
    )
    full_width = value.width
    ends = (playhead.teeth.at(time) for time in (1, playhead.teeth.edges[-1]))
    widest = max(full_width, *(value.set_text(share(now)).width for now in ends))
    room = corner[0] - widest - plot.y_label.get_right()[0] - 0.4
    time = Readout("", theme.ink, 32, align=RIGHT, width=max(room, 1), lines=1)

    def draw(now: Moment) -> None:
        value.set_text(share(now))
        time.set_text(when(now.time)).at(corner + LEFT * (max(value.width, full_width) + 0.12))

    return playhead.follow(VGroup(time, value), draw)


class Teeth(VGroup):
    """The curve, over what is still good and under what has gone stale, with a dot at the playhead."""

    def __init__(self, theme: Theme, plot: Plot, playhead: Playhead) -> None:
        self.complete = False
        """Whether the curve goes on past the playhead."""
        self._plot, self._playhead = plot, playhead
        self._good, self._lost = Fill(theme.fresh, 0.14), Fill(theme.stale, 0.3)
        self._curve, self._head = Stroke(theme.fresh, 5), Fill(theme.ink)
        super().__init__(self._good, self._lost, self._curve, self._head)
        watch(self, lambda: (playhead.now, plot.area, playhead.teeth, self.complete), self._draw)

    def _draw(self, now: Moment, area: Box, *_: object) -> None:
        plot = self._plot
        curve = plot.point(*self._playhead.teeth.trace(None if self.complete else now))
        for region, edge in ((self._good, area.bottom), (self._lost, area.top)):
            region.polygon(np.concatenate([curve, points_of(curve[[-1, 0], 0], edge)]))
        # Deep teeth that stand close would merge under a thick line.
        deep = np.ptp(curve[:, 1]) > 0.12
        pitch = area.width / len(self._playhead.teeth.starts)
        self._curve.line(curve).set_stroke(width=float(np.clip(25 * pitch, 1.5, 5)) if deep else 5)
        self._head.discs(plot.point(now.time, now.share), 0.1)


def place_dots(dots: Fill, plot: Plot, times: ArrayLike, shares: ArrayLike) -> Fill:
    """Measurements, which are smaller where there are many."""
    return dots.discs(plot.point(times, shares), np.clip(0.3 * plot.area.width / np.size(times), 0.03, 0.13))


def place_level(line: Stroke, plot: Plot, share: float) -> Stroke:
    return line.line(plot.point([plot.x_axis.low, plot.x_axis.high], share))


def value_marks(
    theme: Theme, plot: Plot, times: Points, shares: Points, texts: list[str], size: float
) -> list[VGroup]:
    """A dot for each point of a falling curve, with its value where that fits. None if they would crowd."""
    labels, points = [Text(text, theme.ink, size) for text in texts], plot.point(times, shares)
    widest = max(label.width for label in labels)
    spacing = np.diff(points[:, 0], prepend=plot.area.left).min()
    if spacing < widest + 0.1:
        return []
    marks = [VGroup(Fill(theme.ink).discs(point, 0.055)) for point in points]
    for mark, label, point, time in zip(marks, labels, points, times, strict=True):
        if point[1] - plot.area.bottom > label.height + 0.17:
            mark.add(label.move_to(point + points_of(0.04, -0.13), aligned_edge=UR))
        elif spacing > 2 * widest + 0.5:
            above = (points_of(0.18, 0.06), DL) if time < plot.x_axis.high else (points_of(0.04, 0.3), DR)
            mark.add(label.move_to(point + above[0], aligned_edge=above[1]))
    return marks


def year_marks(theme: Theme, plot: Plot, teeth: Sawtooth, text: Callable[[float], str]) -> list[VGroup]:
    """`value_marks` for each whole unit of time."""
    times = np.arange(1, teeth.edges[-1] + 1)
    shares = np.array([teeth.at(time).share for time in times])
    return (
        value_marks(theme, plot, times, shares, [*map(text, shares)], 30) if len(times) <= _MOST_MARKS else []
    )


def on_arrival(arrivals: list[list[Animation]]) -> list[Animation]:
    """Each at the end of its own equal part of a play, which is when an even clock gets there."""
    count = len(arrivals)
    return [
        one
        for n, arrival in enumerate(arrivals)
        for one in during((n + 0.8) / count, (n + 1) / count, arrival)
    ]
