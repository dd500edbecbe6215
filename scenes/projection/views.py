"""The pieces of the picture: the data around the model, the foot of the projection, and KL's two parts."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.notes import swatch
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, fits_in, row
from lecturereel.script.display import amount, fitted
from lecturereel.theme import Theme
from mathcore.information import Array
from mathcore.projection import two_flips
from scenes.projection.facts import Facts
from scenes.shared.simplex import Simplex

_CORNER = 0.26


def kl_of(first: str, second: str) -> str:
    return f'"KL"({first} || {second})'


def arc(simplex: Simplex, start: float, end: float, count: int = 40) -> Points:
    """The family's curve between two values of u."""
    return simplex.point(two_flips(np.linspace(start, end, count)))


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
    """The model's solid bars, or the data's outlines around them, with a row of values under the names."""

    def __init__(self, theme: Theme, chart: BarChart, symbol: str) -> None:
        data = symbol == "p"
        color, y = theme.p if data else theme.q, chart.area.bottom - (1.25 if data else 0.78)
        self._chart, self._width = chart, 1.1 if data else 0.9
        self._bars = Stroke(color, 5) if data else Fill(color)
        self._numbers = [Readout("", color, 36).at(points_of(x, y)) for x in chart.tops(np.zeros(3))[:, 0]]
        name = Formula(theme, (symbol, color), size=44).move_to(points_of(chart.area.left, y))
        super().__init__(name, self._bars, *self._numbers)

    def set_values(self, values: Array, *, typed: bool = False) -> "Bars":
        self._chart.place(self._bars, values, self._width)
        for number, value in zip(self._numbers, values, strict=True):
            number.set_text(fitted(value, 3, fits_in(self._chart.slot - 0.45, 36), as_typed=typed))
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
    """The curved triangle of p, q* and q, true to `u`: its face, and its side along the family."""

    def __init__(self, theme: Theme, facts: Facts, simplex: Simplex, u: ValueTracker) -> None:
        face, self.leg = Fill(theme.kl, 0.14), Stroke(theme.e, 8)
        super().__init__(face, self.leg)

        def draw(u: float) -> None:
            curve = arc(simplex, facts.u, u, 20)
            face.polygon(np.vstack([simplex.point(facts.data), curve]))
            self.leg.line(curve)

        follow(self, u, draw)


def right_angle(theme: Theme, corner: Points, first: Points, second: Points) -> Stroke:
    """The mark between the lines from `corner` to two points. The angle is right in KL's own geometry."""
    legs = np.array([first, second]) - corner
    lengths = np.linalg.norm(legs, axis=1, keepdims=True)
    down, aside = min(_CORNER, 0.5 * lengths[0, 0]) * legs / np.maximum(lengths, 1e-12)
    return Stroke(theme.ink, 3).line(corner + np.array([down, down + aside, aside]))


class Squares:
    """The same triangle laid flat, true to `u`. The square on each side has that side's KL as its area.

    `sides` and `areas` are in the order of `Facts.sides`. The figure fills `box` at `Facts.resting_u`.
    """

    def __init__(self, theme: Theme, facts: Facts, box: Box, u: ValueTracker) -> None:
        rest = facts.resting_u()
        down, along = np.sqrt(np.maximum(facts.sides(rest)[1:], 0))
        scale = min(box.width / (2 * down + along), box.height / (down + 2 * along))
        onward = RIGHT if rest > facts.u else LEFT
        best = box.center + scale / 2 * (down * UP - along * onward)
        p = best + scale * down * DOWN

        def edges(u: float) -> list[Points]:
            """For each side, the corners of its square, starting with the side itself."""
            reach = scale * np.sqrt(max(facts.sides(u)[2], 0))
            q, height = best + reach * onward, scale * down
            outward = height * onward + reach * DOWN, -height * onward, reach * UP
            return [
                np.array([start, end, end + out, start + out])
                for (start, end), out in zip(((p, q), (p, best), (best, q)), outward, strict=True)
            ]

        def side(index: int, color: str) -> Stroke:
            line = Stroke(color, 7)
            return follow(line, u, lambda u: line.line(edges(u)[index][:2]))

        def area(index: int, color: str) -> Fill:
            square = Fill(color, 0.35)
            return follow(square, u, lambda u: square.polygon(edges(u)[index]))

        colors = list(enumerate((theme.kl, theme.m, theme.e)))
        self.sides, self.areas = [side(*pair) for pair in colors], [area(*pair) for pair in colors]
        q_name = Formula(theme, "q", size=46)
        self.marks = VGroup(
            right_angle(theme, best, p, best + onward),
            Formula(theme, "p", size=46).move_to(p + 0.27 * (DOWN - onward)),
            Formula(theme, ("q^*", theme.q), size=46).move_to(best + 0.32 * (UP - onward)),
            follow(q_name, u, lambda u: q_name.move_to(edges(u)[0][1] + 0.27 * (UP + onward))),
        )


class Law:
    """KL(p‖q) = KL(p‖q*) + KL(q*‖q), each term over its live value.

    Rounded values need not add up, so only those at rest, which do, are joined by an equals sign.
    """

    def __init__(self, theme: Theme, facts: Facts, centre: Points, u: ValueTracker) -> None:
        colors, rest = (theme.kl, theme.m, theme.e), facts.resting_u()
        whole, first, second = zip(
            (kl_of("p", "q"), kl_of("p", "q^*"), kl_of("q^*", "q")), colors, strict=True
        )
        self.formula = Formula(theme, whole, "=", first, "+", second, size=42).move_to(centre)
        places = [points_of(part.get_x(), centre[1] - 0.58) for part in self.formula]
        values = [
            Readout("", color, 44, bold=True).at(at) for color, at in zip(colors, places[::2], strict=True)
        ]
        equals, plus = (Text(sign, theme.ink, 44).at(at) for sign, at in zip("=+", places[1::2], strict=True))

        def count(u: float) -> None:
            equals.set_text("=" if u == rest and facts.adds_up(u) else "≈")
            for value, side in zip(values, facts.sides(u), strict=True):
                value.set_text(amount(side))

        self.values = follow(VGroup(*values, equals, plus), u, count)
