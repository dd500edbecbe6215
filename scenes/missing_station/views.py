"""One model as bars, its KL as a sum of terms, and the curve of KL on which both models lie."""

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from scenes.display import fixed
from scenes.kit.bars import BarChart
from scenes.kit.formula import Formula
from scenes.kit.hatch import hatch
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.ruler import Ruler
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Text
from scenes.missing_station.facts import Facts, probability_text
from scenes.theme import Theme

_BAR_WIDTH = 1.2
_UNBOUNDED = 1.35
"""How far an infinite value is drawn, against the largest finite one. It ends in an arrow."""


class ModelBars:
    """The data's outlines, and solid bars that start on them and move to one of the two models."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], model: int) -> None:
        self.chart = chart = BarChart(theme, box, names, top=max(facts.p.max(), facts.q.max()))
        self.given = ValueTracker(facts.share)
        self.outlines = chart.outline(facts.p, theme.p)
        self.data_numbers = chart.numbers(facts.p, theme.p)
        solid, numbers = chart.solid(facts.p, theme.q), chart.numbers(facts.p, theme.q)

        def draw(probability: float) -> None:
            q = facts.model_with(probability)
            chart.place(solid, q, width=0.84)
            numbers.set_values(q, above=facts.p)

        self.model = follow(VGroup(solid, numbers), self.given, draw)
        self.data_numbers.set_values(facts.p)
        chart.names[facts.index].set_fill(theme.accent)
        starts, ends = chart.tops(facts.p), chart.tops(facts.q[model])
        others = np.arange(len(names)) != facts.index
        self.miss, self.knock_on = Fill(theme.ink), Fill(theme.ink)
        self.miss.arrows(starts[facts.index], ends[facts.index], 0.085).set_stroke(theme.background, 2.5)
        self.knock_on.arrows(starts[others], ends[others], 0.085).set_stroke(theme.background, 2.5)


class Waterfall:
    """That station's term, then the others' from where it ends, then their sum. One scale for both models."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, names: list[str], model: int) -> None:
        levels = np.column_stack([np.zeros(2), facts.terms[:, 0], facts.kl])
        self._largest = max(np.abs(levels[np.isfinite(levels)]).max(), 0.001)
        levels = np.minimum(levels, self._largest * _UNBOUNDED)
        area = box.inset(bottom=1.35, top=0.42)
        heights = area.bottom + area.height * (levels[model] - levels.min()) / max(np.ptp(levels), 0.001)
        zero, first, total = heights
        self._xs = xs = box.left + box.width * np.array([0.19, 0.56, 0.87])
        self._theme, self.grown = theme, ValueTracker(0)
        """How many of the three bars stand."""
        self.axis = Stroke(theme.muted, 2.5).line([[box.left, zero], [box.right, zero]])
        self.spans = [(zero, first), (first, total), (zero, total)]
        self._values = [*facts.terms[model], facts.kl[model]]
        self.bars = self._bars()
        self.numbers = [
            Text(fixed(value, signed=index < 2), theme.kl, 36 if index < 2 else 48, bold=index == 2).at(
                points_of(x, max(*span, zero) + 0.25)
            )
            for index, (x, value, span) in enumerate(zip(xs, self._values, self.spans, strict=True))
        ]
        feet = points_of(xs, box.bottom + 1.1)
        self.names = [
            Text(name, color, 30, width=2.2, lines=1).at(foot)
            for name, color, foot in zip(names, (theme.accent, theme.ink), feet, strict=False)
        ]
        self.total_name = Formula(theme, '"KL"(p || q)', size=34).move_to(feet[2])
        pairs = zip(facts.two_parts(facts.p), facts.two_parts(facts.q[model]), strict=True)
        self.formulas = [
            self._term(p, q).move_to(foot + DOWN * 0.66) for (p, q), foot in zip(pairs, feet, strict=False)
        ]

    def _term(self, p: float, q: float) -> VGroup:
        """p log(p / q) in numbers: the weight and the log, then the ratio."""
        theme = self._theme
        data, model = (f'"{probability_text(p)}"', theme.p), (f'"{probability_text(q)}"', theme.q)
        above, below = Formula(theme, data, size=32), Formula(theme, model, size=32)
        rule = Stroke(theme.ink, 2).line([[0.0, 0.0], [max(above.width, below.width), 0.0]])
        ratio = VGroup(above, rule, below).arrange(DOWN, buff=0.08)
        return VGroup(Formula(theme, data, "thin log", size=32), ratio).arrange(RIGHT, buff=0.12)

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

    def __init__(self, theme: Theme, box: Box, facts: Facts, x_name: str) -> None:
        self.area = area = box.inset(left=0.8, bottom=0.8, right=0.3, top=0.55)
        self._facts, self.zoom = facts, ValueTracker(0)
        right = min(max(*facts.probabilities, facts.share, 0.005) * 1.6, 1)
        top = 1.45 * max(*facts.kl[np.isfinite(facts.kl)], 0.01, 0.25 * facts.share)
        self._near, self._whole = np.array([right, top]), np.array([1, max(top, 2.0)])
        across, up = Ruler(theme, 7, upright=False), Ruler(theme, 5, upright=True)
        x_label = Text(x_name, theme.muted, 30, width=area.width, lines=1).at(box.at(0.53, 0) + UP * 0.12)
        y_label = Formula(theme, '"KL"(p || q)', size=36).move_to(box.at(0, 1) + DOWN * 0.15, LEFT)
        self.axes = VGroup(across, up, x_label, y_label)
        follow(self.axes, self.zoom, lambda _: (across.draw(area, self.ends[0]), up.draw(area, self.ends[1])))
        self.line, self.shade = Stroke(theme.kl, 6), Fill(theme.kl, 0.12)
        follow(self.line, self.zoom, lambda _: self.line.line(self._path()))
        self.dots, stems = Fill(theme.q), Stroke(theme.q, 3, dashed=True)
        truth = Stroke(theme.p, 5)

        def draw_marks(_: float) -> None:
            places = self.point(facts.probabilities, facts.kl)
            self.dots.discs(places, 0.13)
            stems.segments(self.point(facts.probabilities, 0), places)
            truth.discs(self.point(facts.share, 0), 0.11)

        self.marks = follow(VGroup(stems, truth, self.dots), self.zoom, draw_marks)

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
