"""Four views of the model in training: bars, sliders, meters and a curve. One tracker drives them all."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from scenes.display import compact, fixed
from scenes.kit.bars import BarChart
from scenes.kit.layout import MIN_TEXT_SIZE, Box, Points
from scenes.kit.live import follow
from scenes.kit.plot import Plot
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Readout, Text, text_width
from scenes.theme import Theme
from scenes.widening.facts import Facts

_NUMBER_ROW = 0.31
_TICKS = np.linspace(0, 1, 6)


def arrow_shape(theme: Theme) -> Fill:
    """With a rim, so that it stands out on a solid bar."""
    arrows = Fill(theme.accent)
    arrows.set_stroke(theme.background, 2)
    return arrows


class Bars:
    """Outlines of p and solid bars of q, on an axis that ends at the tracker `ceiling`."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], step: ValueTracker) -> None:
        self._facts, self._step = facts, step
        self.ceiling, self.slide = ValueTracker(max(facts.p.max(), 0.2)), ValueTracker(0)
        self.chart = chart = BarChart(theme, box.inset(left=0.55, top=_NUMBER_ROW), names)
        self._home = chart.area.left
        self._axis = Stroke(theme.muted, 2.5)
        self._ticks = [Text("", theme.muted, MIN_TEXT_SIZE, align=RIGHT) for _ in _TICKS]
        self._outlines, self._solid = chart.outline(facts.p, theme.p), chart.solid(facts.p, theme.q)
        self._p_numbers, self._q_numbers = chart.numbers(facts.p, theme.p), chart.numbers(facts.p, theme.q)
        self.joined = ValueTracker(0)
        """How far p's numbers have made way for q's."""
        view = [step, self.ceiling, self.slide, self.joined]
        self.data = VGroup(chart, self._axis, *self._ticks, self._outlines, self._p_numbers)
        follow(self.data, view, self._draw_data)
        self.model = follow(VGroup(self._solid, self._q_numbers), view, self._draw_model)
        self.arrows = arrow_shape(theme)
        follow(self.arrows, view, self._draw_arrows)

    def _heights(self, step: float, ceiling: float, slide: float) -> tuple[Points, Points]:
        """Of p and q as fractions of the axis, once the chart has slid to where it belongs."""
        if distance := self._home + slide - self.chart.area.left:
            self.chart.shift(RIGHT * distance)
        return self._facts.p / ceiling, self._facts.at(step).q / ceiling

    def _draw_data(self, step: float, ceiling: float, slide: float, joined: float) -> None:
        p, q = self._heights(step, ceiling, slide)
        area = self.chart.area
        self.chart.place(self._outlines, p)
        lifted = np.maximum(p, joined * q) + joined * _NUMBER_ROW / area.height
        self._p_numbers.set_values(self._facts.p, above=lifted)
        places = points_of(area.left, area.bottom + np.minimum(_TICKS / ceiling, 1.1) * area.height)
        on_axis = ceiling * 1.1 >= _TICKS
        marks = [[place, place + LEFT * 0.07] for place in places[on_axis]]
        self._axis.lines([[area.at(0, 0), area.at(0, 1.1)], *marks])
        for tick, value, place, shown in zip(self._ticks, _TICKS, places, on_axis, strict=True):
            tick.set_text(compact(value) if shown else "").at(place + LEFT * 0.14)

    def _draw_model(self, step: float, ceiling: float, slide: float, _: float) -> None:
        p, q = self._heights(step, ceiling, slide)
        self.chart.place(self._solid, q, width=0.86)
        self._q_numbers.set_values(q * ceiling, above=np.maximum(p, q))

    def _draw_arrows(self, step: float, ceiling: float, slide: float, _: float) -> None:
        p, q = self._heights(step, ceiling, slide)
        self.arrows.arrows(self.chart.tops(q), self.chart.tops(p), 0.085)


class Sliders(VGroup):
    """One slider for each logit, with room for the first step."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], step: ValueTracker) -> None:
        self._chart = chart = BarChart(theme, box, names)
        before, after = facts.logits[:2]
        low, high = facts.logits[:2].min(), facts.logits[:2].max()
        self._middle, self._span = (low + high) / 2, max(high - low, 1) * 1.1
        feet, heads = chart.tops(np.zeros(len(names))), chart.tops(np.ones(len(names)))
        half = RIGHT * min(0.3, chart.slot * 0.33)
        knobs = Stroke(theme.q, 9)
        longest = max(-low, high)
        digits = next(
            (d for d in (2, 1) if text_width(fixed(-longest, d), 28, tabular=True) < chart.slot - 0.08), 0
        )
        fits = text_width(fixed(-longest, digits), 28, tabular=True) < chart.slot - 0.04
        numbers = [Readout("", theme.q, 28).at(head + UP * 0.22) for head in heads]

        def draw(now: float) -> None:
            logits = facts.at(now).logits
            knobs.segments(self.places(logits) - half, self.places(logits) + half)
            for number, logit in zip(numbers, logits, strict=True):
                number.set_text(fixed(logit, digits) if fits else "")

        super().__init__(Stroke(theme.grid, 7).segments(feet, heads), chart.names, knobs, *numbers)
        follow(self, step, draw)
        self.pushes = arrow_shape(theme).arrows(self.places(before), self.places(after), 0.085)
        self.origins = Stroke(theme.muted, 2).segments(self.places(before) - half, self.places(before) + half)

    def places(self, logits: Points) -> Points:
        return self._chart.tops(0.5 + (logits - self._middle) / self._span)


class Meter(VGroup):
    """A large live number under its name."""

    def __init__(
        self, name: VMobject, color: str, centre: Points, step: ValueTracker, read: Callable[[float], str]
    ) -> None:
        self.value = Readout("", color, 52, width=2.1, lines=1).at(centre + DOWN * 0.22)
        super().__init__(name.move_to(centre + UP * 0.27), self.value)
        follow(self, step, lambda now: self.value.set_text(read(now)))


class Trace(VGroup):
    """A curve drawn as far as the current step, with a dot at its end and its gap to `level` shaded."""

    def __init__(
        self,
        plot: Plot,
        step: ValueTracker,
        steps: Points,
        read: Callable[[Points], Points],
        level: float,
        color: str,
        gap_color: str | None = None,
    ) -> None:
        self.path = plot.point(steps, read(steps))
        curve, dot = Stroke(color, 5), Fill(color)
        gap, gauge = Fill(gap_color or color, 0.35), Stroke(gap_color or color, 7)

        def draw(now: float) -> None:
            end, foot = plot.point(now, read(np.array(now))), plot.point(now, level)
            so_far = np.vstack([self.path[steps < now], end])
            curve.line(so_far)
            dot.discs(end, 0.1)
            gap.polygon(np.vstack([so_far, foot, plot.point(0, level)]))
            gauge.line([foot, end])

        super().__init__(*([gap, gauge] if gap_color else []), curve, dot)
        follow(self, step, draw)
