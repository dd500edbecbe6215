"""The logits as a row of sliders, and the arrows that pull on them."""

from collections.abc import Callable

import numpy as np
from manim import UP, Animation, Scene, ValueTracker, VGroup, VMobject

from lecturereel.kit.axis import Axis
from lecturereel.kit.bars import BarChart
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import LABEL
from lecturereel.kit.text import Readout, fits_in
from lecturereel.script.display import fixed
from lecturereel.theme import Theme
from scenes.widening.facts import Facts

TRIAL = -2.5
"""How far a slider is moved to show that the bars follow."""
_AXIS_ROOM, _MARGIN = 0.6, 0.12


class Sliders(VGroup):
    """Their range holds the run as far as its pause. The trackers are the step and the nudge."""

    def __init__(
        self, theme: Theme, box: Box, facts: Facts, names: list[str], trackers: list[ValueTracker]
    ) -> None:
        self._theme, self._facts, self._step = theme, facts, trackers[0]
        seen = np.vstack([facts.logits[: facts.pause_step + 1], facts.logits_at(0, TRIAL)])
        margin = np.ptp(seen) * max(_MARGIN, facts.p.max() - 0.3)  # a strong pull needs room for its arrow
        self.axis = Axis(seen.min() - margin, seen.max() + margin)
        self.chart = chart = BarChart(theme, box.inset(left=_AXIS_ROOM), names)
        self.knobs = on(Layer.MARK, Fill(theme.ink))
        self.half_knob = min(0.26, chart.slot * 0.33)
        fits = fits_in(chart.slot - 0.1, LABEL.size)
        extremes = self.axis.low, self.axis.high
        digits = next((n for n in (2, 1) if all(fits(fixed(end, n)) for end in extremes)), None)
        self.numbers = [Readout("", theme.ink, LABEL.size).at(top + UP * 0.22) for top in chart.tops(1)]

        def draw(*now: float) -> None:
            logits = facts.logits_at(*now)
            x, y, _ = self.places(logits).T
            self.knobs.rects(x - self.half_knob, y - 0.07, x + self.half_knob, y + 0.07)
            for number, logit in zip(self.numbers, logits, strict=True):
                number.set_text(fixed(logit, digits) if digits else "")

        rails = Stroke(theme.grid, 9).segments(chart.tops(0), chart.tops(1))
        ticks = NumberLine(theme, upright=True).draw(chart.area, self.axis)
        super().__init__(rails, chart, ticks, self.knobs, *self.numbers)
        follow(self, trackers, draw)
        self.unit = self._longest_arrow()

    def places(self, logits: Points) -> Points:
        return self.chart.tops(self.axis.fraction(logits))

    def _longest_arrow(self) -> float:
        """The length of a pull of 1: that of a bar of 1, unless an arrow would then leave its rail."""
        facts, steps = self._facts, np.linspace(0, self._facts.pause_step, 241)
        height = self.axis.fraction(facts.logits_at(steps))
        overflow = max((facts.p / (1 - height)).max(), (facts.at(steps).q / height).max(), 1)
        return float(self.chart.area.height / overflow)

    @property
    def magnification(self) -> float:
        """How many times longer a pull is drawn than the logit axis would have it."""
        return self.unit * (self.axis.high - self.axis.low) / self.chart.area.height

    def span(self, color: str, first: int, second: int) -> VMobject:
        """The difference in height between two knobs, before training."""
        start, end = self.places(self._facts.logits[0])[[first, second]]
        corner, middle = points_of(start[0], end[1]), points_of(start[0], (start[1] + end[1]) / 2)
        level = Stroke(color, 3, dashed=True).line([corner, end])
        return on(Layer.OUTLINE, VGroup(level, Fill(color).arrows(middle, [start, corner], 0.07)))

    def steps(self, color: str, aim: ValueTracker, to_scale: ValueTracker) -> VMobject:
        """From each knob: the net pull, or once `to_scale` is 1, the way to its place at step `aim`."""
        arrows, facts = on(Layer.OUTLINE, Fill(color)), self._facts

        def draw(step: float, target: float, share: float) -> None:
            knobs = self.places(facts.logits_at(step))
            pulled = knobs + points_of(0, self.unit * (facts.p - facts.at(step).q))
            tips = pulled + share * (self.places(facts.logits_at(target)) - pulled)
            arrows.arrows(knobs, tips, self.half_knob * 0.4)

        return follow(arrows, [self._step, aim, to_scale], draw)

    def arrows(self, color: str, pull: Callable[[float], Points]) -> VMobject:
        """From each knob, upward by `pull(step)`."""
        arrows, thickness = on(Layer.OUTLINE, Fill(color)), self.half_knob * 0.4

        def draw(step: float) -> None:
            knobs, lengths = self.places(self._facts.logits_at(step)), self.unit * pull(step)
            tails = knobs + points_of(0, 0.07 * np.sign(lengths))
            arrows.arrows(tails, tails + points_of(0, lengths), thickness)

        return follow(arrows, self._step, draw)

    def take(self, bars: VMobject, arrows: VMobject) -> Animation:
        """A copy of each bar travels to its slider, and becomes the arrow there."""
        return _Handover(bars, arrows, self.chart.count)


def spotlight(theme: Theme, chart: BarChart, station: int) -> VMobject:
    (x, bottom, _), half = chart.tops(0)[station], chart.slot / 2
    return on(
        Layer.BACK, Fill(theme.glow, 0.16).rounded(Box(x - half, bottom, x + half, chart.area.top + 0.4))
    )


class _Handover(Animation):
    def __init__(self, bars: VMobject, arrows: VMobject, count: int) -> None:
        self._arrows, self._target = arrows, arrows.points.reshape(count, -1, 3)
        self._moving = on(Layer.CARD, arrows.copy().clear_updaters())
        super().__init__(self._moving, introducer=True, remover=True, run_time=1.4)
        start, end = (one.points.reshape(count, -1, 3) for one in (bars, arrows))
        # Each arrow starts on its bar, as tall as the bar is.
        stretch = np.ptp(start[..., 1], axis=1) / np.maximum(np.ptp(end[..., 1], axis=1), 1e-9)
        self._origin = _middles(start) + (end - _middles(end)) * points_of(1, stretch)[:, None]

    def interpolate_mobject(self, alpha: float) -> None:
        self._moving.points = (self._origin + self.rate_func(alpha) * (self._target - self._origin)).reshape(
            -1, 3
        )

    def clean_up_from_scene(self, scene: Scene) -> None:
        scene.remove(self._moving).add(self._arrows)


def _middles(shapes: Points) -> Points:
    return (shapes.min(axis=1, keepdims=True) + shapes.max(axis=1, keepdims=True)) / 2
