"""Views of the model in training: bars, readouts and a curve. One tracker drives them all."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.bars import BarChart
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.plot import Plot
from lecturereel.kit.rimmed import RimmedArrows
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Readout, Text, row
from lecturereel.theme import Theme
from scenes.widening.facts import Facts

_AXIS_OVERHANG = 1.06
_SHORTEST_NAMED_GAP = 0.3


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
        self._theme, self._facts = theme, facts
        self.ceiling, self.enlarged = ValueTracker(facts.p.max()), ValueTracker(1)
        self.chart = chart = _StretchingChart(theme, box.inset(left=0.55), larger.inset(left=0.55), names)
        self._arrow_thickness = min(0.12, 0.12 * chart.bar_width)
        self._ruler = NumberLine(theme, 5, upright=True)
        view = [self.ceiling, self.enlarged]
        self.axes = follow(VGroup(chart, self._ruler), view, self._draw_axes)
        self.data, self.model = Stroke(theme.p, 6), Fill(theme.q)
        self.arrows = RimmedArrows(theme, self._arrow_thickness)
        follow(self.data, view, lambda *_: chart.place(self.data, self._scaled(facts.p)))
        follow(
            self.model,
            [step, *view],
            lambda now, *_: chart.place(self.model, self._scaled(facts.at(now).q), width=0.8),
        )
        follow(self.arrows, [step, *view], lambda now, *_: self.arrows.between(*self._ends(now)))

    def _scaled(self, probabilities: Points) -> Points:
        """As fractions of the axis."""
        self.chart.stretch_by(self.enlarged.get_value())
        return probabilities / float(self.ceiling.get_value())

    def _ends(self, step: float) -> Points:
        """The tops of the bars, and of the outlines."""
        return self.chart.tops(self._scaled(np.stack([self._facts.at(step).q, self._facts.p])))

    def _draw_axes(self, ceiling: float, enlarged: float) -> None:
        self.chart.stretch_by(enlarged)
        area = self.chart.area
        self._ruler.draw(area._replace(top=area.at(0, _AXIS_OVERHANG)[1]), ceiling * _AXIS_OVERHANG)

    def numbers(self, step: int) -> VGroup:
        """The values of q, for a picture at rest."""
        p, q, chart = self._facts.p, self._facts.displayed_q(step), self.chart
        return chart.numbers(q, self._theme.q).nest(self._scaled(q), self._scaled(p), chart.bar_width)

    def arrow(self, step: int, station: int) -> VMobject:
        return RimmedArrows(self._theme, self._arrow_thickness).between(*self._ends(step)[:, station])


class Meter(VGroup):
    """A name and a large live number, which start at `left`."""

    def __init__(
        self, name: VMobject, color: str, left: Points, step: ValueTracker, read: Callable[[float], str]
    ) -> None:
        self.value = value = Readout(read(0), color, 58, align=LEFT, width=1.55, lines=1)
        super().__init__(*row(name, value, gap=0.18).move_to(left, LEFT))
        follow(value, step, lambda now: value.set_text(read(now)))


class Trace(VGroup):
    """A curve drawn as far as the current step, with a dot at its end."""

    def __init__(
        self, plot: Plot, step: ValueTracker, steps: Points, read: Callable[[Points], Points], color: str
    ) -> None:
        self._step, self._steps, self._read, self._plot = step, steps, read, plot
        self.path = plot.point(steps, read(steps))
        # A thick line would blot out a zigzag.
        zigzags = np.abs(np.diff(self.path[:, 1])).sum() > 2 * plot.area.height
        curve, dot = Stroke(color, 3 if zigzags else 7), Fill(color)

        def draw(now: float) -> None:
            so_far = self._until(now)
            curve.line(so_far)
            dot.discs(so_far[-1], 0.12)

        super().__init__(curve, dot)
        follow(self, step, draw)

    def _until(self, now: float) -> Points:
        return np.vstack([self.path[self._steps < now], self._plot.point(now, self._read(np.array(now)))])

    def gap_above(self, level: float, color: str) -> VGroup:
        """Shading down to `level`. KL is the height of its bright edge, so its name moves with that."""
        shade, edge = Fill(color, 0.3), Stroke(color, 11)
        name = Text("", color, 44, bold=True, align=LEFT)

        def draw(now: float) -> None:
            so_far, feet = self._until(now), self._plot.point([now, 0], level)
            shade.polygon(np.vstack([so_far, feet]))
            edge.line([feet[0], so_far[-1]])
            height = so_far[-1, 1] - feet[0, 1]
            name.set_text("KL" if height > _SHORTEST_NAMED_GAP else "")
            name.at(feet[0] + RIGHT * 0.2 + UP * max(height / 2, 0.38))

        return follow(VGroup(shade, edge, name), self._step, draw)
