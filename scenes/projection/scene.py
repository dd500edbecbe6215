"""A model slides along its curve to the point nearest the data, which is as wide as the data makes it."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    ORIGIN,
    RIGHT,
    UP,
    Create,
    Indicate,
    Mobject,
    ReplacementTransform,
    ValueTracker,
    VGroup,
)
from manim.utils.rate_functions import ease_in_out_sine

from mathcore.information import Array, entropy
from mathcore.projection import two_flips
from scenes.display import fixed
from scenes.kit.bars import BarChart
from scenes.kit.bells import Hill
from scenes.kit.fades import during, hide, show
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE
from scenes.kit.live import Sweep, follow
from scenes.kit.plot import Axis, Plot, round_up
from scenes.kit.room import Room, along
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.simplex import Simplex
from scenes.kit.text import Text, row
from scenes.projection.facts import PEAKS
from scenes.projection.views import Bars, Drop, Law, Parts, arc, key, kl_of, meter

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
FIRST_ROW, SECOND_ROW = (points_of(PANEL.center[0], y) for y in (2.72, 2.05))
FIGURE = PANEL.inset(top=1.35)


class Nearest(LectureScene["Facts"]):
    def _room(self, *segments: list[Array]) -> Room:
        """The triangle's free space, given the curve and straight lines between these distributions."""
        room = self.simplex.room(MAP).avoid_dots(arc(self.simplex, 0, 1))
        for ends in map(self.simplex.point, segments):
            room.avoid_dots(ends).avoid(along(ends))
        return room

    def family(self) -> None:
        theme, facts = self.theme, self.facts
        names = [self.label(name) for name in ("none", "one", "two")]
        self.simplex = simplex = Simplex(theme, MAP, names, 10)
        self.u, drawn, paired = ValueTracker(0.5), ValueTracker(0), ValueTracker(0)
        self.curve, self.chart = Stroke(theme.q, 5), BarChart(theme, FIGURE, names)
        self.model = VGroup(
            Fill(theme.q).discs(ORIGIN, 0.2), Formula(theme, ("q", theme.background), size=34)
        )
        bars = Bars(theme, self.chart, data=False)
        follow(self.curve, drawn, lambda end: self.curve.line(arc(simplex, 0, end)))
        follow(self.model, self.u, lambda u: self.model.move_to(simplex.point(two_flips(u))))
        follow(bars, [self.u, paired], lambda u, paired: bars.set_values(two_flips(u), paired))
        formula = Formula(theme, "q = ((1 - u)^2, thick 2 u (1 - u), thick u^2)", size=44).move_to(SECOND_ROW)
        coin = VGroup(
            Text(self.label("coin"), theme.muted, 36, width=3.6, lines=1),
            meter(theme, "u", theme.ink, self.u, lambda u: fixed(u, 2)),
        )
        with self.say("open"):
            self.play(show(simplex, self.chart, bars, self.model, shift=UP * 0.2))
            self.wait_for(0.45)
            self.play(show(coin.arrange(buff=0.25).move_to(FIRST_ROW)), run_time=0.5)
            self.play(Sweep(self.u, 0), run_time=2, until=1)
        with self.say("curve"):
            self.add(self.curve, self.model)
            self.wait_for(0.2)
            sweeps = [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.u, drawn)]
            self.play(sweeps, during(0.4, 0.6, show(formula)), run_time=4, until=1)

        self.drop = Drop(theme, simplex, facts.data, facts.projection)
        self.room = self._room([facts.data, facts.projection], [facts.data, two_flips(facts.resting_u())])
        self.p_name = self.room.place(Formula(theme, "p", size=52), simplex.point(facts.data), DOWN + LEFT)
        shares = Bars(theme, self.chart, data=True).set_values(facts.data)
        with self.say("data"):
            self.play(Sweep(paired, 1), Sweep(self.u, 0.7), run_time=0.8)
            self.add(self.drop.data, self.model)
            self.play(show(self.drop.data, self.p_name, shares), run_time=0.7)
        self.leaving: list[Mobject] = [self.chart, bars, shares, formula, coin]

    def nearest(self) -> None:
        theme, facts, simplex, drop = self.theme, self.facts, self.simplex, self.drop
        (low, high), top = facts.slide, round_up(float(facts.kl_at(facts.slide).max()), 16)
        coin = row(Text(self.label("coin"), theme.muted, 30, width=4, lines=1), Formula(theme, "u", size=34))
        self.plot = plot = Plot(
            theme, FIGURE, Axis(0, 1, coin), Axis(0, top, Formula(theme, kl_of("p", "q"), size=30))
        )
        traced, p = ValueTracker(high), simplex.point(facts.data)
        self.graph, self.rider, self.gap = Stroke(theme.kl, 5), Fill(theme.q), Stroke(theme.kl, 5)

        def trace(start: float) -> None:
            u = np.linspace(start, high, 80)
            self.graph.line(plot.point(u, facts.kl_at(u)))

        follow(self.graph, traced, trace)
        total = meter(theme, kl_of("p", "q"), theme.kl, self.u, lambda u: fixed(float(facts.kl_at(u))))
        total = VGroup(meter(theme, "u", theme.ink, self.u, fixed), total).arrange(buff=0.6)
        follow(self.gap, self.u, lambda u: self.gap.line([p, simplex.point(two_flips(u))]))
        with self.say("slide"):
            self.play(during(0, 0.5, hide(*self.leaving)), Sweep(self.u, high), run_time=0.7)
            follow(self.rider, self.u, lambda u: self.rider.discs(plot.point(u, facts.kl_at(u)), 0.13))
            self.add(self.gap, drop.data, self.model)
            self.play(show(plot, self.graph, self.rider, total.move_to(FIRST_ROW), self.gap), run_time=0.6)
            self.play(
                [Sweep(tracker, low, ease_in_out_sine) for tracker in (self.u, traced)], run_time=3, until=1
            )

        self.best_name = self.room.place(
            Formula(theme, ("q^*", theme.q), size=52), drop.foot.get_center(), UP
        )
        names = row(
            Formula(theme, ("q^* :", theme.q), size=44),
            Text(self.label("projection"), theme.m, 36, bold=True, width=2.2, lines=1),
            Text("= " + self.label("likelihood"), theme.ink, 36, width=3.4, lines=1),
        ).move_to(SECOND_ROW)
        with self.say("lowest"):
            self.play(Sweep(self.u, facts.u), run_time=1.4)
            self.add(drop, self.model)
            self.play(Create(drop.line), show(self.best_name, *names[:2]))
            self.wait_for(0.65)
            self.play(show(names[2], shift=LEFT * 0.2))
        self.leaving = [*names, total]

    def pythagoras(self) -> None:
        theme, facts, drop, rest = self.theme, self.facts, self.drop, self.facts.resting_u()
        parts, law = (
            Parts(theme, facts, self.simplex, self.plot, self.u),
            Law(theme, facts, FIRST_ROW, self.u),
        )
        with self.say("split"):
            self.add(parts, self.gap, drop, self.model, self.rider)
            self.play(hide(*self.leaving), show(parts), run_time=0.4)
            self.play(Sweep(self.u, rest), run_time=1.1)
            sides = zip((self.gap, drop.line, parts.leg), law.underlines, strict=True)
            for index, (side, underline) in enumerate(sides):
                self.wait_for((0, 0.48, 0.78)[index])
                words = law.formula[max(2 * index - 1, 0) : 2 * index + 1]
                self.play(ReplacementTransform(side.copy(), underline), during(0.5, 1, show(*words)))
        with self.say("holds"):
            self.play(show(law.values), run_time=0.4)
            self.play(Sweep(self.u, 1 - rest, ease_in_out_sine), run_time=1.8, until=0.6)
            self.play(Sweep(self.u, rest, ease_in_out_sine), run_time=1.8, until=1.1)
        self.leaving = [parts, *law.formula, *law.underlines, law.values, self.plot, self.graph, self.rider]
        self.leaving += [self.simplex, self.curve, self.gap, self.model, drop, self.p_name, self.best_name]

    def bell(self) -> None:
        theme, facts, self.fitted = self.theme, self.facts, ValueTracker(0)
        x, first = np.linspace(-5, 5, 241), facts.bell_at(0)
        across, up = (
            Axis(-5, 5, self.label("outcome")),
            Axis(0, first.density(x).max(), self.label("density")),
        )
        self.plot = plot = Plot(theme, STAGE, across, up, grid=False)
        data, model = Stroke(theme.p, 6).line(plot.point(x, PEAKS.density(x))), Hill(theme.q)
        follow(
            model,
            self.fitted,
            lambda at: model.line(plot.point(x, facts.bell_at(at).density(x)), plot.area.bottom),
        )
        total = meter(
            theme, kl_of("p", "q"), theme.kl, self.fitted, lambda at: fixed(PEAKS.kl_to(facts.bell_at(at)), 2)
        )
        keys = key(theme, self.label("data"), "p", theme.p), key(theme, self.label("one_bell"), "q", theme.q)
        VGroup(*keys, total).arrange(DOWN, buff=0.3, aligned_edge=LEFT).move_to(STAGE.at(1, 0.97), UP + RIGHT)
        missed = Fill(theme.kl, 0.45).polygon(plot.between(x[x >= 0], PEAKS.density(x[x >= 0]), 0))
        near = x[np.abs(x - first.mean) < 3 * first.deviation]
        before = VGroup(
            Stroke(theme.muted, 2.5, dashed=True).line(plot.point(near, first.density(near))),
            Text(
                self.label("one_peak", kl=fixed(PEAKS.kl_to(first), 2)),
                theme.muted,
                34,
                align=LEFT,
                width=4,
                lines=1,
            ).at(plot.point(first.mean + first.deviation, 0.88 * up.high)),
        )
        with self.say("miss"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.play(show(plot, keys[0]), Create(data), run_time=1.2)
            self.add(model, data)
            self.play(show(model, keys[1]), run_time=0.7)
            self.wait_for(0.6)
            self.add(missed, data)
            self.play(show(missed, total), run_time=0.7)
        fading = during(0, 0.6, [*hide(missed), *show(before)])
        self.tell("cover", Sweep(self.fitted, 1), fading, run_time=2.5, until=1.05)
        self.leaving = [plot, data, model, total, before, *keys]

    def narrow(self) -> None:
        theme, facts, simplex, chart = self.theme, self.facts, self.simplex, self.chart
        self.moved = moved = ValueTracker(0)
        before = Drop(theme, simplex, facts.data, facts.projection).fade(0.7)
        shares, bars = Bars(theme, chart, data=True), Bars(theme, chart, data=False)
        follow(self.drop, moved, lambda at: self.drop.set_ends(facts.data_at(at), facts.projection_at(at)))
        follow(shares, moved, lambda at: shares.set_values(facts.data_at(at)))
        follow(bars, moved, lambda at: bars.set_values(facts.projection_at(at)))
        keys = (
            key(theme, self.label("data"), "p", theme.p),
            key(theme, self.label("projection"), "q^*", theme.q),
        )
        meters = (
            meter(theme, "H(p)", theme.p, moved, lambda at: fixed(float(entropy(facts.data_at(at))), 2)),
            meter(
                theme, "H(q^*)", theme.q, moved, lambda at: fixed(float(entropy(facts.projection_at(at))), 2)
            ),
        )
        for upper, lower, column in zip(keys, meters, PANEL.columns(1, 1, gap=0), strict=True):
            upper.move_to(points_of(column.center[0], FIRST_ROW[1]))
            lower.move_to(points_of(column.center[0], SECOND_ROW[1]))
        names = self.p_name, self.best_name
        with self.say("move"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.play(
                show(simplex, self.curve, before, self.drop, *names, chart, shares, bars, *keys, *meters),
                run_time=0.7,
            )
            self.wait_for(0.35)
            self.play(hide(*names), run_time=0.25)
            self.play(Sweep(moved, 1), run_time=3, until=1)
        room = self._room([facts.narrow_data, facts.narrow_projection], [facts.data, facts.projection])
        room.place(self.best_name, simplex.point(facts.narrow_projection), UP + LEFT)
        room.place(self.p_name, simplex.point(facts.narrow_data), RIGHT + UP / 2)
        with self.say("moral"):
            self.play(show(*names), run_time=0.4)
            for reading in meters:
                self.play(Indicate(reading[1], 1.2, theme.accent))
