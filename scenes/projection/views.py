"""The coins, the data and the model on the simplex, and the graph of KL along the family."""

from collections.abc import Callable

import numpy as np
from manim import DR, ORIGIN, UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.notes import line_swatch
from lecturereel.kit.placer import along
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, LABEL, styled
from lecturereel.kit.text import row
from lecturereel.script.display import amount, relation
from lecturereel.theme import DARK, Theme
from mathcore.projection import two_flips
from scenes.projection.facts import Facts
from scenes.shared.simplex import Simplex

_DOT = 0.2
_HALF_TURNS = ((0, 3, 5), (0, 2, 5))
"""Of each coin after each toss. An odd number shows heads."""


class Coins(VGroup):
    """Two coins, which show no heads, one head and two heads as `tosses` goes from 0 to 2."""

    def __init__(self, theme: Theme, box: Box, tails: str, heads: str, tosses: ValueTracker) -> None:
        cells = box.inset(left=0.5, right=0.5).columns(1, 1)
        self.discs = VGroup(*(Fill(theme.q_fill) for _ in cells))
        rims = [Stroke(theme.background, 3) for _ in cells]
        letters = [styled(theme, "", DISPLAY, DARK.background) for _ in cells]
        self.faces = VGroup(*rims, *letters)
        super().__init__(self.discs, self.faces)

        def draw(toss: float) -> None:
            for disc, rim, face, cell, turns in zip(
                self.discs, rims, letters, cells, _HALF_TURNS, strict=True
            ):
                turned = np.interp(toss, range(3), turns)
                centre, flat = cell.center + UP * abs(np.sin(np.pi * toss)), abs(np.cos(np.pi * turned))
                disc.discs(centre, cell.width / 2).stretch(max(flat, 0.06), 1)
                rim.discs(centre, 0.43 * cell.width).stretch(max(flat, 0.06), 1)
                face.set_text((tails, heads)[round(turned) % 2] if flat > 0.6 else "").at(centre)

        follow(self, tosses, draw)


class Pair:
    """The data's ring, the model's dot and the line between them. `read` gives both from the trackers."""

    def __init__(
        self,
        theme: Theme,
        simplex: Simplex,
        trackers: list[ValueTracker],
        read: Callable[..., tuple[Points, Points]],
    ) -> None:
        def place(mobject: VGroup, index: int) -> VGroup:
            return follow(mobject, trackers, lambda *now: mobject.move_to(simplex.point(read(*now)[index])))

        ring = Stroke(theme.p, 5).discs(ORIGIN, _DOT).set_fill(theme.panel, 1)
        letter = Formula(theme, "p", size=LABEL.size)
        self.data = on(Layer.OUTLINE, VGroup(ring, letter))
        dot = VGroup(
            Fill(theme.q).discs(ORIGIN, _DOT), Formula(theme, ("q", theme.background), size=LABEL.size)
        )
        self.model, self.gap = on(Layer.MARK, place(dot, 1)), Stroke(theme.kl, 6)

        def draw_data(*now: float) -> None:
            p, q = simplex.point(np.array(read(*now)))
            apart = np.linalg.norm(q - p)
            ring.discs(p, np.interp(apart, [0, _DOT], [1.2 * _DOT, _DOT]))  # it shows around the dot
            letter.move_to(p).set_opacity(float(apart > 2 * _DOT))

        follow(self.data, trackers, draw_data)
        follow(self.gap, trackers, lambda *now: self.gap.line(simplex.point(np.array(read(*now)))))


def kl_meter(theme: Theme, trackers: list[ValueTracker], read: Callable[..., float], digits: int) -> Meter:
    name = Formula(theme, '"KL"(p || q)', size=BODY.size)
    return Meter(
        theme,
        name,
        trackers,
        lambda *now: " ".join(relation(amount(read(*now), digits))),
        theme.kl,
        style=HEADLINE,
    )


def arc(simplex: Simplex, end: float) -> Points:
    """The family's curve, as far as this chance of heads."""
    return simplex.point(two_flips(np.linspace(0, end, 40)))


def mean_heads(theme: Theme, simplex: Simplex, facts: Facts, name: str) -> VGroup:
    """The base is a ruler from no heads to two, and a plumb line reads the average off it."""
    foot = simplex.point([1 - facts.u, 0, facts.u])
    plumb = Stroke(theme.m, 3, dashed=True).line([simplex.point(facts.projection), foot])
    value = " ".join(relation(amount(facts.mean_heads, 2)))
    words = row(styled(theme, name, LABEL, theme.m, width=1.9), styled(theme, value, BODY, theme.m))
    words.match_x(simplex.edge).match_y(simplex.names[0])
    return VGroup(plumb, Fill(theme.m).discs(foot, 0.08), words)


def shadows(theme: Theme, simplex: Simplex, facts: Facts, dropped: ValueTracker) -> VGroup:
    """Other data, and their paths to the curve."""
    starts = simplex.point(facts.others_at(0))
    paths, heads = Stroke(theme.m, 4), Fill(theme.q)
    rings = Stroke(theme.p, 3.5).discs(starts, 0.09).set_fill(theme.panel, 1)

    def draw(share: float) -> None:
        ends = simplex.point(facts.others_at(share))
        paths.segments(starts, ends)
        heads.discs(ends, 0.09 * share)

    return follow(VGroup(paths, heads, rings), dropped, draw)


class Valley:
    """KL against the chance of heads. Its lower axis is the model's dial, which is shown first."""

    def __init__(
        self, theme: Theme, box: Box, facts: Facts, name: str, u: ValueTracker, mixed: ValueTracker
    ) -> None:
        self._theme, self._facts = theme, facts
        top = round_up(float(facts.kl_at(facts.slide).max()), 16)
        up = Axis(0, top, kl_meter(theme, [u, mixed], facts.shown_kl, 3))
        self.plot = plot = Plot(theme, box, Axis(0, 1, name), up, grid=False)
        self.traced = ValueTracker(facts.slide[1])
        knob, graph, rider = on(Layer.MARK, Fill(theme.q)), Stroke(theme.kl, 6), on(Layer.MARK, Fill(theme.q))
        follow(knob, u, lambda now: knob.discs(plot.point(now, 0), 0.11))
        self.dial = VGroup(plot.x_ticks, plot.x_label, knob)
        self.upright, plumb = VGroup(plot.y_ticks, plot.y_label), Stroke(theme.muted, 2.5)
        self.graph = VGroup(plumb, graph, rider)

        def draw(now: float, start: float, share: float) -> None:
            us = np.linspace(start, facts.slide[1], 60)
            graph.line(plot.point(us, facts.kl_at(us, share)))
            place = plot.point(now, min(facts.shown_kl(now, share), top))
            rider.discs(place, 0.13)
            plumb.line([plot.point(now, 0), place])

        follow(self.graph, [u, self.traced, mixed], draw)

    def likelihood(self, name: str) -> tuple[Stroke, VGroup]:
        """The chance of the data, which peaks where KL is least; and its shade and name."""
        theme, facts, plot = self._theme, self._facts, self.plot
        us, top = np.union1d(np.linspace(0, 1, 81), facts.u), plot.y_axis.high
        heights = top * facts.likelihood_at(us)
        key = Legend(theme, (line_swatch(theme.ink), name), width=2.2)
        shade = on(Layer.SHADE, Fill(theme.ink, 0.1).polygon(plot.between(us, heights, 0)))
        line = Stroke(theme.ink, 4).line(plot.point(us, heights))
        return line, VGroup(shade, key.move_to(plot.area.at(1, 1) + UP * 0.3, DR))


def skyline(chart: BarChart, values: ArrayLike, width: float, count: int) -> Points:
    """The bars as one line of `count` points, which can bend into a density."""
    tops, floor = chart.tops(values), chart.area.bottom
    xs = tops[:, :1] + width * chart.bar_width / 2 * np.array([-1, -1, 1, 1])
    return along(points_of(xs, np.where([0, 1, 1, 0], tops[:, 1:2], floor)).reshape(-1, 3), count)
