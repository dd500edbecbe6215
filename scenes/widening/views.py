"""Views of the model in training: bars, sliders, meters and a curve. One tracker drives them all."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np
from manim import DOWN, RIGHT, UP, ValueTracker, VGroup

from scenes.display import fixed, whole
from scenes.kit.bars import BarChart
from scenes.kit.formula import Formula
from scenes.kit.layout import MIN_TEXT_SIZE, Box, Points
from scenes.kit.live import follow
from scenes.kit.plot import Plot
from scenes.kit.rimmed import RimmedArrows
from scenes.kit.ruler import Ruler
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Readout, Text, row, text_width
from scenes.script import Script
from scenes.theme import Theme
from scenes.widening.facts import KL_DIGITS, Facts

_NUMBER_ROW = 0.31
_AXIS_OVERHANG = 1.08


class _StretchingChart(BarChart):
    """A chart that can fill a larger box. Its names grow with it, if they stand in one level row."""

    def __init__(self, theme: Theme, box: Box, larger: Box, names: list[str]) -> None:
        super().__init__(theme, box, names)
        self._small = self._area = super().area
        self._large = Box(*(np.array(self._small) + larger - np.array(box)))
        self._growth = 0.25 if self.names.height < 0.4 else 0
        self._names = [name.points - foot for name, foot in zip(self.names, self.tops(0), strict=True)]
        self._stretch = 0.0
        self.remove(self._extent)

    @property
    def area(self) -> Box:
        return self._area

    def stretch_by(self, share: float) -> None:
        if share != self._stretch:
            self._stretch, self._area = share, self._small.toward(self._large, share)
            self.axis.line([self._area.at(0, 0), self._area.at(1, 0)])
            for name, points, foot in zip(self.names, self._names, self.tops(0), strict=True):
                name.points = foot + points * (1 + share * self._growth)


class Bars:
    """Outlines of p, solid bars of q and arrows between them. The axis ends at the tracker `ceiling`."""

    def __init__(
        self, theme: Theme, box: Box, larger: Box, facts: Facts, names: list[str], step: ValueTracker
    ) -> None:
        self._facts, self._state_at = facts, lru_cache(1)(facts.at)
        self.ceiling, self.enlarged = ValueTracker(facts.p.max()), ValueTracker(1)
        self.joined = ValueTracker(0)
        """How far p's numbers have made way for q's."""
        small, large = (each.inset(left=0.6, top=_NUMBER_ROW) for each in (box, larger))
        self.chart = chart = _StretchingChart(theme, small, large, names)
        self._ruler = Ruler(theme, 5, upright=True)
        self._outlines, self._solid = chart.outline(facts.p, theme.p), chart.solid(facts.p, theme.q)
        self._p_numbers, self._q_numbers = chart.numbers(facts.p, theme.p), chart.numbers(facts.p, theme.q)
        view = [step, self.ceiling, self.enlarged]
        self.data = VGroup(chart, self._ruler, self._outlines, self._p_numbers)
        follow(self.data, [*view, self.joined], self._draw_data)
        self.model = follow(VGroup(self._solid, self._q_numbers), view, self._draw_model)
        self.arrows = RimmedArrows(theme)
        follow(self.arrows, view, self._draw_arrows)

    def _heights(self, step: float, ceiling: float, enlarged: float) -> tuple[Points, Points]:
        """Of p and q, as fractions of the axis."""
        self.chart.stretch_by(enlarged)
        return self._facts.p / ceiling, self._state_at(step).q / ceiling

    def _draw_data(self, step: float, ceiling: float, enlarged: float, joined: float) -> None:
        p, q = self._heights(step, ceiling, enlarged)
        area = self.chart.area
        self.chart.place(self._outlines, p)
        lifted = p + joined * (np.maximum(q - p, 0) + _NUMBER_ROW / area.height)
        self._p_numbers.set_values(self._facts.p, above=np.minimum(lifted, 1 + _NUMBER_ROW / area.height))
        self._ruler.draw(area._replace(top=area.at(0, _AXIS_OVERHANG)[1]), ceiling * _AXIS_OVERHANG)

    def _draw_model(self, step: float, ceiling: float, enlarged: float) -> None:
        p, q = self._heights(step, ceiling, enlarged)
        self.chart.place(self._solid, q, width=0.84)
        self._q_numbers.set_values(q * ceiling, above=np.maximum(p, q))

    def _draw_arrows(self, step: float, ceiling: float, enlarged: float) -> None:
        p, q = self._heights(step, ceiling, enlarged)
        self.arrows.between(self.chart.tops(q), self.chart.tops(p))


class Sliders(VGroup):
    """One slider for each logit, with room for the slow steps. `pushes` are the arrows that move them."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], step: ValueTracker) -> None:
        self._chart = chart = BarChart(theme, box, names)
        slow = facts.at(np.linspace(0, facts.slow_steps, 25))
        low, high = slow.logits.min(), slow.logits.max()
        self._middle, self._span = (low + high) / 2, max(high - low, 1) * 1.15
        self._digits = self._digits_that_fit(max(-low, high))
        feet, heads = chart.tops(0), chart.tops(1)
        self._knobs = Stroke(theme.q, 10)
        self._half_knob = RIGHT * min(0.3, chart.slot * 0.33)
        self._numbers = [Readout("", theme.q, MIN_TEXT_SIZE).at(head + UP * 0.22) for head in heads]
        starts = self.places(facts.logits[0])
        origins = Stroke(theme.muted, 2).segments(starts - self._half_knob, starts + self._half_knob)
        tracks = Stroke(theme.grid, 7).segments(feet, heads)
        super().__init__(tracks, origins, chart.names, self._knobs, *self._numbers)
        follow(self, step, lambda now: self._draw(facts.at(now).logits))

        # All pushes share one scale: the largest that keeps each of them on its track.
        heights, pushes = self.places(slow.logits)[..., 1], slow.push
        room = np.where(pushes > 0, chart.area.top - heights, heights - chart.area.bottom)
        scale = min((room / np.maximum(np.abs(pushes), 1e-9)).min(), chart.area.height)
        self.pushes = RimmedArrows(theme)

        def draw_pushes(now: float) -> None:
            state = facts.at(now)
            knobs = self.places(state.logits)
            self.pushes.between(knobs, knobs + points_of(0, scale * state.push))

        follow(self.pushes, step, draw_pushes)

    def _digits_that_fit(self, magnitude: float) -> int | None:
        widths = {n: text_width(fixed(-magnitude, n), MIN_TEXT_SIZE, tabular=True) for n in (2, 1, 0)}
        return next((n for n, width in widths.items() if width < self._chart.slot - 0.06), None)

    def places(self, logits: Points) -> Points:
        return self._chart.tops(0.5 + (logits - self._middle) / self._span)

    def _draw(self, logits: Points) -> None:
        places = self.places(logits)
        self._knobs.segments(places - self._half_knob, places + self._half_knob)
        if self._digits is not None:
            for number, logit in zip(self._numbers, logits, strict=True):
                number.set_text(fixed(logit, self._digits))


class Meters:
    """The step, H(q), and H(p) + KL = H(p, q), live. At first only the two entropies stand in the middle."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts, step: ValueTracker) -> None:
        self.opened = ValueTracker(0)
        first, last = box._replace(left=-3.0, right=3.0), box._replace(left=box.at(0.352, 0)[0])
        self.panel = Fill(theme.panel)
        follow(self.panel, self.opened, lambda opened: self.panel.rounded(first.toward(last, opened)))

        state_at = lru_cache(1)(facts.at)

        def meter(across: float, key: str, symbol: str, color: str, read: Callable[[float], str]) -> VGroup:
            words = Text(script.label(key), theme.muted, 30, width=2.0, lines=1)
            name = row(words, *([Formula(theme, symbol, size=32)] if symbol else []))
            value = Readout("", color, 54, width=2.2, lines=1).at(box.at(across, 0.5) + DOWN * 0.21)
            follow(value, step, lambda now: value.set_text(read(now)))
            return VGroup(name.move_to(box.at(across, 0.5) + UP * 0.26), value)

        def reading(quantity: str, digits: int = 3) -> Callable[[float], str]:
            return lambda now: fixed(float(getattr(state_at(now), quantity)), digits)

        self.step = meter(0.065, "step", "", theme.ink, step_text)
        self.entropy = meter(0.24, "model_entropy", "H(q)", theme.q, reading("entropy"))
        self.floor = meter(0.45, "data_entropy", "H(p)", theme.p, lambda _: fixed(facts.data_entropy))
        self.gap = meter(0.655, "gap", '"KL"(p || q)', theme.kl, reading("kl", KL_DIGITS))
        self.loss = meter(0.875, "loss", "H(p, q)", theme.ink, reading("cross_entropy"))
        pair = VGroup(self.entropy, self.floor)
        home = pair.get_x()
        self.entropies = follow(pair, self.opened, lambda opened: pair.set_x(opened * home))
        places = {"+": box.at(0.545, 0.5), "=": box.at(0.768, 0.5)}
        self.signs = VGroup(
            *(Text(sign, theme.muted, 54).at(at + DOWN * 0.21) for sign, at in places.items())
        )


def step_text(step: float) -> str:
    """Early steps pass slowly enough to show their tenths."""
    return fixed(math.floor(step * 10) / 10, 1) if step < 10 and step % 1 else whole(math.floor(step))


class Trace(VGroup):
    """A curve drawn as far as the current step, with a dot at its end."""

    def __init__(
        self, plot: Plot, step: ValueTracker, steps: Points, read: Callable[[Points], Points], color: str
    ) -> None:
        self._step, self._steps, self._read, self._plot = step, steps, read, plot
        self.path = plot.point(steps, read(steps))
        curve, dot = Stroke(color, 5), Fill(color)

        def draw(now: float) -> None:
            so_far = self._until(now)
            curve.line(so_far)
            dot.discs(so_far[-1], 0.1)

        super().__init__(curve, dot)
        follow(self, step, draw)

    def _until(self, now: float) -> Points:
        return np.vstack([self.path[self._steps < now], self._plot.point(now, self._read(np.array(now)))])

    def gap_above(self, level: float, color: str) -> VGroup:
        """Shading down to `level`, with a bright edge for the gap as it is now."""
        shade, edge = Fill(color, 0.35), Stroke(color, 7)

        def draw(now: float) -> None:
            so_far, feet = self._until(now), self._plot.point([now, 0], level)
            shade.polygon(np.vstack([so_far, feet]))
            edge.line([feet[0], so_far[-1]])

        return follow(VGroup(shade, edge), self._step, draw)
