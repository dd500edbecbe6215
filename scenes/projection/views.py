"""The pieces of the picture: data and model side by side, the foot of the projection, and KL's two parts."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, ValueTracker, VGroup

from mathcore.information import Array
from mathcore.projection import two_flips
from scenes.display import fixed
from scenes.kit.bars import BarChart
from scenes.kit.formula import Formula
from scenes.kit.layout import Points
from scenes.kit.live import follow
from scenes.kit.notes import swatch
from scenes.kit.plot import Plot
from scenes.kit.shapes import Fill, Stroke, bounds, points_of
from scenes.kit.simplex import Simplex
from scenes.kit.text import Readout, Text, row
from scenes.projection.facts import Facts
from scenes.theme import Theme

_CORNER = 0.26


def kl_of(first: str, second: str) -> str:
    return f'"KL"({first} || {second})'


def arc(simplex: Simplex, start: float, end: float) -> Points:
    """The family's curve between two values of u."""
    return simplex.point(two_flips(np.linspace(start, end, 48)))


def meter(
    theme: Theme, source: str, color: str, tracker: ValueTracker, text: Callable[[float], str]
) -> VGroup:
    value = Readout("", color, 44, bold=True, align=LEFT)
    follow(value, tracker, lambda at: value.set_text(text(at)))
    return row(Formula(theme, f"{source} =", size=44), value, gap=0.18)


def key(theme: Theme, name: str, symbol: str, color: str) -> VGroup:
    mark = swatch(color, outline=color == theme.p)
    return row(mark, Text(name, color, 36, width=1.9, lines=1), Formula(theme, (symbol, color), size=44))


class Bars(VGroup):
    """The data's bars (outlined, on the left of each pair) or the model's (solid, on the right)."""

    def __init__(self, theme: Theme, chart: BarChart, *, data: bool) -> None:
        self._chart, self._side = chart, -0.34 if data else 0.34
        self._bars = Stroke(theme.p, 4) if data else Fill(theme.q)
        self._numbers = chart.numbers(np.zeros(3), theme.p if data else theme.q)
        super().__init__(self._bars, self._numbers)

    def set_values(self, values: Array, paired: float = 1.0) -> "Bars":
        """At `paired` 0 they stand alone, in the middle."""
        self._chart.place(self._bars, values, 1 - 0.4 * paired, self._side * paired)
        self._numbers.set_values(values).shift(RIGHT * self._side * paired * self._chart.bar_width)
        return self


class Drop(VGroup):
    """The data, its projection, and the m-geodesic between them."""

    def __init__(self, theme: Theme, simplex: Simplex, p: Array, best: Array) -> None:
        self._simplex = simplex
        self.line, self.foot = Stroke(theme.m, 7), Fill(theme.q)
        self.data = VGroup(Fill(theme.panel), Stroke(theme.p, 6))
        super().__init__(self.line, self.foot, self.data)
        self.set_ends(p, best)

    def set_ends(self, p: Array, best: Array) -> None:
        ends = self._simplex.point([p, best])
        self.line.line(ends)
        self.foot.discs(ends[1], 0.13)
        for part in self.data:
            part.discs(ends[0], 0.13)


class Parts(VGroup):
    """KL's two parts, true to `u`: the legs of a right triangle, and a column under the plot's curve."""

    def __init__(self, theme: Theme, facts: Facts, simplex: Simplex, plot: Plot, u: ValueTracker) -> None:
        face, under, corner = Fill(theme.kl, 0.14), Stroke(theme.panel, 7), Stroke(theme.ink, 2.5)
        self.leg = Stroke(theme.e, 7, dashed=True)
        self.lower, self.upper = Stroke(theme.m, 11), Stroke(theme.e, 11, dashed=True)
        floor = Stroke(theme.m, 2).line(plot.point([0, 1], facts.kl))
        super().__init__(under, face, corner, self.leg, floor, self.lower, self.upper)
        p, best = simplex.point([facts.data, facts.projection])

        def draw(u: float) -> None:
            curve, (_, first, second) = arc(simplex, facts.u, u), facts.sides(u)
            face.polygon(np.vstack([p, curve]))
            under.line(curve)
            self.leg.line(curve)
            self.lower.line(plot.point(u, [0, first]))
            self.upper.line(plot.point(u, [first, first + second]))
            # The angle is right in KL's own geometry, whatever it looks like on the page.
            legs = np.array([p, curve[3]]) - best
            lengths = np.linalg.norm(legs, axis=1, keepdims=True)
            size = min(_CORNER, 0.5 * lengths[0, 0], 0.5 * float(np.linalg.norm(curve[-1] - best)))
            down, aside = size * legs / np.maximum(lengths, 1e-12)
            corner.line(best + np.array([down, down + aside, aside]))

        follow(self, u, draw)


class Law:
    """KL(p‖q) = KL(p‖q*) + KL(q*‖q), each term underlined like its side and over its live value."""

    def __init__(self, theme: Theme, facts: Facts, centre: Points, u: ValueTracker) -> None:
        colors = theme.kl, theme.m, theme.e
        whole, first, second = zip(
            (kl_of("p", "q"), kl_of("p", "q^*"), kl_of("q^*", "q")), colors, strict=True
        )
        self.formula = Formula(theme, whole, "=", first, "+", second, size=42).move_to(centre)
        self.underlines, values = [], []
        for term, color in zip(self.formula[::2], colors, strict=True):
            box, y = bounds(term), centre[1] - 0.32
            self.underlines.append(
                Stroke(color, 5, dashed=color == theme.e).line([[box.left, y], [box.right, y]])
            )
            values.append(Readout("", color, 44, bold=True).at(points_of(box.center[0], y - 0.36)))
        signs = [sign.copy().set_y(values[0].get_y()) for sign in self.formula[1::2]]

        def count(u: float) -> None:
            for value, side in zip(values, facts.sides(u), strict=True):
                value.set_text(fixed(side))

        self.values = follow(VGroup(*values, *signs), u, count)
