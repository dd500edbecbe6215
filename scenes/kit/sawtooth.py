"""A sawtooth drawn in step with a clock, and the marks that are put on it."""

from collections.abc import Callable
from typing import Self

import numpy as np
from manim import DL, DOWN, LEFT, RIGHT, ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from mathcore.sawtooth import Moment, Sawtooth
from scenes.display import percent, whole
from scenes.kit.layout import Box
from scenes.kit.live import M, watch
from scenes.kit.notes import card
from scenes.kit.plot import Axis, Plot
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Text
from scenes.theme import Theme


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
    shares = Axis(0, 1, share_label, format=percent, ticks=(0, 0.5, 1))
    return Plot(theme, box, Axis(0, end, time_label, format=whole, whole=True), shares)


class Teeth(VGroup):
    """The curve up to a moment, over what is still good and under what has gone stale."""

    def __init__(self, theme: Theme, plot: Plot) -> None:
        self._plot = plot
        self._good, self._lost = Fill(theme.fresh, 0.14), Fill(theme.stale, 0.3)
        self._curve, self._head = Stroke(theme.fresh, 5), Fill(theme.ink)
        super().__init__(self._good, self._lost, self._curve, self._head)

    def draw(self, teeth: Sawtooth, until: Moment) -> Self:
        curve, area = self._plot.point(*teeth.trace(until)), self._plot.area
        for region, edge in ((self._good, area.bottom), (self._lost, area.top)):
            region.polygon(np.concatenate([curve, points_of(curve[[-1, 0], 0], edge)]))
        self._curve.line(curve)
        self._head.discs(curve[-1], 0.1)
        return self

    def led_by(self, playhead: Playhead) -> Self:
        return playhead.follow(self, lambda now: self.draw(playhead.teeth, now))


def place_dots(dots: Fill, plot: Plot, times: ArrayLike, shares: ArrayLike) -> Fill:
    """Measurements, which are smaller where there are many."""
    return dots.discs(plot.point(times, shares), np.clip(0.3 * plot.area.width / np.size(times), 0.03, 0.13))


def place_level(line: Stroke, plot: Plot, share: float) -> Stroke:
    return line.line(plot.point([plot.x_axis.low, plot.x_axis.high], share))


def value_label(plot: Plot, time: float, share: float, text: Text) -> Text:
    """`text` beside a point of a falling curve, clear of the curve, of a jump there and of the axis."""
    point = plot.point(time, share)
    if point[1] - plot.area.bottom > text.height + 0.22:
        return text.move_to(point + DOWN * 0.14 + RIGHT * 0.06, aligned_edge=-DL)
    if time == plot.x_axis.high:
        return text.move_to(point + np.array([0.06, 0.3, 0]), aligned_edge=DOWN + RIGHT)
    return text.move_to(point + np.array([0.18, -0.02, 0]), aligned_edge=DOWN + LEFT)


def question_card(theme: Theme, question: str, box: Box) -> VMobject:
    words = Text(question, theme.accent, 38, bold=True, width=box.width - 0.5, lines=2)
    return card(theme, words, theme.accent).move_to(box.center)
