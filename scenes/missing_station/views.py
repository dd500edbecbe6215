"""One model as bars, its KL as a sum of terms, and the curve of KL on which both models lie."""

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.placer import along
from lecturereel.kit.rimmed import RimmedArrows
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from lecturereel.script.display import fitted
from lecturereel.script.script import Script
from lecturereel.theme import Theme
from scenes.missing_station.facts import Facts

_BAR_WIDTH = 1.2
_UNBOUNDED = 1.35
"""How far an infinite value is drawn, against the largest finite one. It ends in an arrow."""


def _side_name(theme: Theme, name: str, box: Box) -> VMobject:
    """An axis's name at the left of `box`, turned on its side unless it is very short."""
    words = Text(name, theme.muted, 30, width=box.height, lines=1)
    if words.width > 0.42:
        words.rotate(np.pi / 2)
    return words.move_to(box.at(0, 0.5), LEFT)


class DataBars(VGroup):
    """The data's outlines and shares, with the station in question marked."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts) -> None:
        names = [script.term(name) for name in facts.names]
        axis_name = _side_name(theme, script.label("probability"), box)
        self.chart = chart = BarChart(
            theme, box.inset(left=axis_name.width + 0.06), names, top=max(facts.p.max(), facts.q.max())
        )
        chart.names[facts.index].set_fill(theme.accent)
        self.numbers = chart.numbers(facts.p, theme.p, typed=True)
        axis_name.set_y(chart.area.center[1])
        super().__init__(chart, axis_name, chart.outline(facts.p, theme.p), self.numbers)

    def without_numbers(self) -> list[VMobject]:
        return [part for part in self if part is not self.numbers]


class ModelBars:
    """The data, and solid bars that start on its outlines and move to one of the two models."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts, model: int) -> None:
        self.data, self.given = DataBars(theme, script, box, facts), ValueTracker(facts.share)
        chart, others = self.data.chart, np.arange(len(facts.p)) != facts.index
        solid, self.numbers = chart.solid(facts.p, theme.q), chart.numbers(facts.p, theme.q)

        def draw(probability: float) -> None:
            q = facts.model_with(probability)
            chart.place(solid, q, width=0.84)
            at_rest = probability in (facts.share, facts.probabilities[model])
            self.numbers.set_values(q, typed=at_rest & ~others).nest(q, facts.p, chart.bar_width)

        self.model = follow(VGroup(solid, self.numbers), self.given, draw)
        starts, ends = chart.tops(facts.p), chart.tops(facts.q[model])
        beside, gap = RIGHT * chart.slot / 2, chart.slot - chart.bar_width
        self.miss = RimmedArrows(theme, min(gap / 4.5, 0.085))
        self.miss.between(starts[facts.index] + beside, ends[facts.index] + beside)
        self.knock_on = RimmedArrows(theme, min(gap / 5, 0.06)).between(
            starts[others] + beside, ends[others] + beside
        )


class Waterfall:
    """That station's term, then the others' from where it ends, then their sum. One scale for both models."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts, model: int) -> None:
        levels = np.column_stack([np.zeros(2), facts.terms[:, 0], facts.kl])
        self._largest = max(np.abs(levels[np.isfinite(levels)]).max(), 0.001)
        levels = np.minimum(levels, self._largest * _UNBOUNDED)
        area = box.inset(bottom=1.35, top=0.55)
        heights = area.bottom + area.height * (levels[model] - levels.min()) / max(np.ptp(levels), 0.001)
        zero, first, total = heights
        self._xs = xs = box.left + box.width * np.array([0.2, 0.55, 0.865])
        self._theme, self.grown = theme, ValueTracker(0)
        """How many of the three bars stand."""
        baseline = Stroke(theme.muted, 2.5).line([[box.left + 0.5, zero], [box.right, zero]])
        self.axes = VGroup(baseline, _side_name(theme, script.label("nats"), area))
        self.spans = [(zero, first), (first, total), (zero, total)]
        self._values = [*facts.terms[model], facts.kl[model]]
        self.bars = self._bars()
        self.numbers = [
            Text(text, theme.kl, 36 if index < 2 else 48, bold=index == 2).at(
                points_of(x, max(*span, zero) + 0.25)
            )
            for index, (x, text, span) in enumerate(
                zip(xs, facts.printed_sum(model), self.spans, strict=True)
            )
        ]
        feet = points_of(xs, box.bottom + 1.1)
        self.names = [
            Text(script.term(facts.station), theme.accent, 30, width=2.2, lines=1).at(feet[0]),
            Text(script.label("others"), theme.ink, 30, width=2, lines=1).at(feet[1]),
            Formula(theme, '"KL"(p || q)', size=34).move_to(feet[2]),
        ]
        pairs = zip(facts.two_parts(facts.share), facts.two_parts(facts.probabilities[model]), strict=True)
        self.formulas = [*(self._term(p, q) for p, q in pairs), Formula(theme, "sum p log p / q", size=32)]
        for formula, foot in zip(self.formulas, feet, strict=True):
            formula.move_to(foot + DOWN * 0.68)

    def _term(self, p: float, q: float) -> VGroup:
        """p log(p / q) in numbers: the weight and the log, then the ratio."""
        theme = self._theme
        share, given = (fitted(value, 3, lambda text: len(text) <= 7, as_typed=True) for value in (p, q))
        data, model = (f'"{share}"', theme.p), (f'"{given}"', theme.q)
        above, below = Formula(theme, data, size=32), Formula(theme, model, size=32)
        rule = Stroke(theme.ink, 2).line([[0.0, 0.0], [max(above.width, below.width), 0.0]])
        ratio = VGroup(above, rule, below).arrange(DOWN, buff=0.08)
        return VGroup(Formula(theme, data, "thin log", size=32), ratio).arrange(RIGHT, buff=0.15)

    def _bars(self) -> VGroup:
        theme, xs, half = self._theme, self._xs, _BAR_WIDTH / 2
        rising, endless = Fill(theme.kl), Fill(theme.kl)
        falling, edges, links = Stroke(theme.kl, 3), Stroke(theme.kl, 3), Stroke(theme.muted, 2, dashed=True)

        def draw(grown: float) -> None:
            parts: dict[str, list[Box]] = {"rising": [], "falling": [], "endless": []}
            for index, (x, value, (start, end)) in enumerate(zip(xs, self._values, self.spans, strict=True)):
                if grown > index:
                    low, high = sorted((start, start + min(grown - index, 1) * (end - start)))
                    kind = "falling" if value < 0 else "endless" if np.isinf(value) else "rising"
                    parts[kind].append(Box(x - half, low, x + half, high))
            rising.rects(*np.reshape(parts["rising"], (-1, 4)).T)
            edges.rects(*np.reshape(parts["falling"], (-1, 4)).T)
            hatch(falling, parts["falling"])
            tails, tips = (
                np.reshape([box.at(0.5, up) for box in parts["endless"]], (-1, 3)) for up in (0, 1)
            )
            endless.arrows(tails, tips, 0.22)
            joints = [(xs[i] + half, xs[i + 1] - half, self.spans[i][1]) for i in (0, 1) if grown > i + 1]
            links.lines([[left, height], [right, height]] for left, right, height in joints)

        return follow(VGroup(links, rising, endless, falling, edges), self.grown, draw)


class Curve:
    """KL against the probability of that station. `zoom` goes from the whole curve to the two models."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts) -> None:
        self.area = area = box.inset(left=0.8, bottom=0.8, right=0.3, top=0.55)
        self.inside = area.inset(left=0.1, bottom=0.05, top=-0.2)
        """Where labels may go."""
        self._theme, self._facts, self.zoom = theme, facts, ValueTracker(0)
        right = min(max(*facts.probabilities, facts.share, 0.005) * 1.3, 1)
        # An infinite KL cannot be on the axis, so show the curve for most of the way to it.
        almost = facts.kl_at(facts.probabilities + 0.01 * (facts.share - facts.probabilities))
        heights = np.where(np.isfinite(facts.kl), facts.kl, almost)
        top = 1.3 * max(*heights[np.isfinite(heights)], 0.01, 0.25 * facts.share)
        self._near, self._whole = np.array([right, top]), np.array([1, max(top, 2.0)])
        across, up = NumberLine(theme, 7, upright=False), NumberLine(theme, 5, upright=True)
        x_name = script.label("probability_axis")
        x_label = Text(x_name, theme.muted, 30, width=area.width, lines=1).at(box.at(0.53, 0) + UP * 0.12)
        unit = Text(f"({script.label('nats')})", theme.muted, 30, width=3, lines=1)
        y_label = row(Formula(theme, '"KL"(p || q)', size=36), unit).move_to(box.at(0, 1) + DOWN * 0.1, LEFT)
        self.axes = VGroup(across, up, x_label, y_label)
        follow(self.axes, self.zoom, lambda _: (across.draw(area, self.ends[0]), up.draw(area, self.ends[1])))
        self.line = Stroke(theme.kl, 6)
        follow(self.line, self.zoom, lambda _: self.line.line(self._path()))
        self.dots, stems = Fill(theme.q), Stroke(theme.q, 3, dashed=True)
        truth, endless = Stroke(theme.p, 5), Fill(theme.q)

        def draw_marks(_: float) -> None:
            places = self.point(facts.probabilities, facts.kl)
            finite = np.isfinite(facts.kl)
            self.dots.discs(places[finite], 0.13)
            endless.arrows(places[~finite] + DOWN * 0.5, places[~finite] + UP * 0.15, 0.1)
            stems.segments(self.point(facts.probabilities, 0), places)
            truth.discs(self.point(facts.share, 0), 0.11)

        self.marks = follow(VGroup(stems, truth, endless, self.dots), self.zoom, draw_marks)

    @property
    def ends(self) -> Points:
        """Where the two axes end."""
        return self._whole * (self._near / self._whole) ** float(self.zoom.get_value())

    def point(self, probability: ArrayLike, divergence: ArrayLike) -> Points:
        """What lies above the axis's end is held at its top."""
        (right, top), area = self.ends, self.area
        up = np.minimum(np.divide(divergence, top), 1)
        return points_of(
            area.left + area.width * np.divide(probability, right), area.bottom + area.height * up
        )

    def obstacles(self) -> Points:
        """Points along the curve and the stems, and around the dots."""
        places = self.point(self._facts.probabilities, self._facts.kl)
        stems = np.linspace(self.point(self._facts.probabilities, 0), places, 30)
        rims = places[:, None] + 0.14 * np.array([UP, DOWN, LEFT, RIGHT])
        return np.concatenate([along(self._path(), 200), stems.reshape(-1, 3), rims.reshape(-1, 3)])

    def misses(self) -> tuple[VMobject, VMobject]:
        """A line up from the data's share, and an arrow from that line to each model's dot."""
        facts = self._facts
        starts, ends = self.point(facts.share, facts.kl), self.point(facts.probabilities, facts.kl)
        short_of_dot = np.clip(ends - starts, -0.15, 0.15)
        line = Stroke(self._theme.p, 3.5, dashed=True).line(self.point(facts.share, [0, self.ends[1]]))
        return line, RimmedArrows(self._theme, 0.065).between(starts, ends - short_of_dot)

    def wall(self) -> Points:
        """The curve from the data's share down to zero; if that is no way at all, from its far end."""
        path = self._path()
        left = path[path[:, 0] <= self.point(self._facts.share, 0)[0]]
        return along((left if len(left) > 1 else path)[::-1], 80)

    def _path(self) -> Points:
        """The part of the curve that is within the axes. Its points crowd toward the walls."""
        right, top = self.ends
        wall = np.geomspace(1e-6, 0.05, 30)
        xs = np.unique([*np.linspace(0, right, 120), *wall * right, *(1 - wall) * right, self._facts.share])
        ys = self._facts.kl_at(xs)
        inside = np.flatnonzero(ys <= top)
        first, last = inside[0], inside[-1]
        for edge, beyond in ((first, first - 1), (last, last + 1)):
            if 0 <= beyond < len(xs):
                xs[beyond] = xs[edge] + (xs[beyond] - xs[edge]) * (top - ys[edge]) / (ys[beyond] - ys[edge])
        return self.point(xs, ys)[max(first - 1, 0) : last + 2]
