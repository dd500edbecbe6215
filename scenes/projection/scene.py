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
    Mobject,
    ReplacementTransform,
    ValueTracker,
    VGroup,
)
from manim.utils.rate_functions import ease_in_out_sine

from lecturereel.kit.bars import BarChart
from lecturereel.kit.fades import during, hide, show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.notes import line_swatch
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import amount, probability
from mathcore.information import Array
from mathcore.projection import two_flips
from scenes.projection.facts import PEAKS
from scenes.projection.views import Bars, Drop, Law, Parts, Squares, arc, key, kl_of, meter, right_angle
from scenes.shared.bells import Hill
from scenes.shared.scene import HurriedScene
from scenes.shared.simplex import Simplex

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
FIRST_ROW, SECOND_ROW = (points_of(PANEL.center[0], y) for y in (2.72, 2.05))
FIGURE = PANEL.inset(top=1.35)
BARS = PANEL.inset(left=0.3, bottom=1.0, top=1.15)


class Nearest(HurriedScene["Facts"]):
    def _room(self, *segments: list[Array]) -> LabelPlacer:
        """The triangle's free space, given the curve and straight lines between these distributions."""
        room = self.simplex.room(MAP).avoid_dots(arc(self.simplex, 0, 1))
        for ends in map(self.simplex.point, segments):
            room.avoid_dots(ends).avoid(along(ends))
        return room

    def family(self) -> None:
        theme, facts = self.theme, self.facts
        names = [self.label(name) for name in ("none", "one", "two")]
        self.simplex = simplex = Simplex(theme, MAP, names, 10)
        self.u, drawn = ValueTracker(0.5), ValueTracker(0)
        self.curve, self.chart = Stroke(theme.q, 5), BarChart(theme, BARS, names)
        self.model = VGroup(
            Fill(theme.q).discs(ORIGIN, 0.2), Formula(theme, ("q", theme.background), size=34)
        )
        bars = Bars(theme, self.chart, "q")
        follow(self.curve, drawn, lambda end: self.curve.line(arc(simplex, 0, end)))
        follow(self.model, self.u, lambda u: self.model.move_to(simplex.point(two_flips(u))))
        follow(bars, self.u, lambda u: bars.set_values(two_flips(u)))
        formula = Formula(theme, "q = ((1 - u)^2, thick 2 u (1 - u), thick u^2)", size=44).move_to(SECOND_ROW)
        coin = VGroup(
            Text(self.label("coin"), theme.muted, 36, width=3.6, lines=1),
            meter(theme, "u", theme.ink, self.u, lambda u: probability(u)),
        )
        with self.say("open"):
            self.play(show(simplex, self.chart, bars, self.model), run_time=0.6)
            self.wait_for(0.45)
            self.play(show(coin.arrange(buff=0.25).move_to(FIRST_ROW)), run_time=0.5)
            self.play(Sweep(self.u, 0), run_time=1.5)
        with self.say("curve"):
            self.add(self.curve, self.model)
            sweeps = [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.u, drawn)]
            self.play(sweeps, during(0.4, 0.6, show(formula)), run_time=2.5)
            self.play(self.reveal_title(), run_time=0.35)

        self.drop = Drop(theme, simplex, facts.data, facts.projection)
        self.room = self._room([facts.data, facts.projection], [facts.data, two_flips(facts.resting_u())])
        away = LEFT if facts.resting_u() > facts.u else RIGHT
        self.p_name = self.room.place(Formula(theme, "p", size=52), simplex.point(facts.data), DOWN + away)
        self.shares = Bars(theme, self.chart, "p").set_values(facts.data, typed=True)
        with self.say("data"):
            self.play(Sweep(self.u, 0.6), run_time=0.8)
            self.add(self.drop.data, self.model)
            self.play(show(self.drop.data, self.p_name, self.shares), run_time=0.6)
        self.leaving: list[Mobject] = [self.chart, bars, self.shares, formula, coin]

    def nearest(self) -> None:
        theme, facts, simplex, drop = self.theme, self.facts, self.simplex, self.drop
        (low, high), top = facts.slide, round_up(float(facts.kl_at(facts.slide).max()), 16)
        coin = row(Text(self.label("coin"), theme.muted, 30, width=4, lines=1), Formula(theme, "u", size=34))
        self.plot = plot = Plot(
            theme, FIGURE, Axis(0, 1, coin), Axis(0, top, Formula(theme, kl_of("p", "q"), size=30))
        )
        traced, p = ValueTracker(high), simplex.point(facts.data)
        graph, rider, self.gap = Stroke(theme.kl, 5), Fill(theme.q), Stroke(theme.kl, 5)

        def trace(start: float) -> None:
            u = np.linspace(start, high, 60)
            graph.line(plot.point(u, facts.kl_at(u)))

        follow(graph, traced, trace)
        total = meter(theme, kl_of("p", "q"), theme.kl, self.u, lambda u: amount(facts.sides(u)[0]))
        total = VGroup(meter(theme, "u", theme.ink, self.u, lambda u: probability(u, 3)), total).arrange(
            buff=0.6
        )
        follow(self.gap, self.u, lambda u: self.gap.line([p, simplex.point(two_flips(u))]))
        with self.say("slide"):
            self.play(during(0, 0.5, hide(*self.leaving)), Sweep(self.u, high), run_time=0.7)
            follow(rider, self.u, lambda u: rider.discs(plot.point(u, facts.kl_at(u)), 0.13))
            self.add(self.gap, drop.data, self.model)
            self.play(show(plot, graph, rider, total.move_to(FIRST_ROW), self.gap), run_time=0.6)
            self.play(
                [Sweep(tracker, low, ease_in_out_sine) for tracker in (self.u, traced)], run_time=3, until=1
            )

        self.best_name = self.room.place(
            Formula(theme, ("q^*", theme.q), size=52), drop.foot.get_center(), UP
        )
        names = row(
            Formula(theme, ("q^* :", theme.q), size=44),
            Text(self.label("projection"), theme.m, 36, bold=True, width=2.2, lines=1),
            Text("= " + self.label("maximum"), theme.ink, 36, width=3.4, lines=1),
        ).move_to(SECOND_ROW)
        with self.say("lowest"):
            self.play(Sweep(self.u, facts.u), run_time=1.2)
            self.play(show(self.best_name, *names[:2]), self.reveal_title(), run_time=0.5)
        self.leaving = [*names, total, plot, graph, rider, *self._likelihood(names[2])]

    def _likelihood(self, name: Mobject) -> list[Mobject]:
        """The data's likelihood, drawn over KL's plot: it peaks where KL is least."""
        theme, facts, plot = self.theme, self.facts, self.plot
        u, top = np.union1d(np.linspace(0, 1, 81), facts.u), plot.y_axis.high
        hill = Stroke(theme.ink, 4).line(plot.point(u, top * facts.likelihood_at(u)))
        plumb = Stroke(theme.accent, 4, dashed=True).line(plot.point(facts.u, [top, facts.kl]))
        words = Text(self.label("likelihood"), theme.ink, 30, width=3.9, lines=1)
        half = words.width / 2
        x = np.clip(plot.point(facts.u, 0)[0], plot.y_label.get_right()[0] + 0.3 + half, PANEL.right - half)
        words.at(points_of(x, plot.area.top + 0.28))
        with self.say("likely"):
            self.play(Create(hill), during(0.2, 0.6, show(words)), run_time=1.5)
            self.play(Create(plumb), run_time=0.6)
            self.wait_for(0.7)
            self.play(show(name), run_time=0.5)
        return [hill, plumb, words]

    def pythagoras(self) -> None:
        theme, facts, simplex, drop = self.theme, self.facts, self.simplex, self.drop
        rest, best = facts.resting_u(), simplex.point(facts.projection)
        family = Stroke(theme.e, 5, dashed=True).line(arc(simplex, 0, 1))
        onward = simplex.point(two_flips(facts.u + (rest - facts.u) / 100))
        corner = right_angle(theme, best, simplex.point(facts.data), onward)
        e_name, m_name = (
            row(
                line_swatch(color, dashed=color == theme.e),
                Text(self.label(name), color, 34, bold=True, width=1.75, lines=1),
            ).move_to(MAP.at(0, 1) + DOWN * down, LEFT)
            for name, color, down in (("e", theme.e, 0.55), ("m", theme.m, 1.05))
        )
        parts, law = Parts(theme, facts, simplex, self.u), Law(theme, facts, FIRST_ROW, self.u)
        squares = Squares(theme, facts, PANEL.inset(0.3, 0.1, 0.3, 1.3), self.u)
        with self.say("legs"):
            self.add(family, self.gap, drop.data, self.model)
            self.play(hide(self.curve), show(family, e_name), run_time=0.7)
            self.wait_for(0.35)
            self.add(drop, self.model)
            self.play(Create(drop.line), show(m_name), run_time=0.8)
            self.wait_for(0.65)
            self.add(parts, self.gap, drop, self.model)
            self.play(
                Sweep(self.u, rest),
                during(0, 0.3, hide(*self.leaving)),
                during(0.3, 0.7, show(corner)),
                run_time=1.3,
            )
        with self.say("split"):
            sides = zip((self.gap, drop.line, parts.leg), squares.sides, strict=True)
            self.play(
                [ReplacementTransform(side.copy(), flat.update()) for side, flat in sides], run_time=1.1
            )
            self.play(show(squares.marks), self.reveal_title(), run_time=0.35)
            for index, area in enumerate(squares.areas):
                self.wait_for((0.3, 0.55, 0.75)[index])
                self.play(show(area, *law.formula[max(2 * index - 1, 0) : 2 * index + 1]), run_time=0.5)
            self.play(show(law.values), run_time=0.4)
        with self.say("holds"):
            self.play(Sweep(self.u, (rest + 3 * facts.u) / 4, ease_in_out_sine), run_time=1.4, until=0.55)
            self.play(Sweep(self.u, rest, ease_in_out_sine), run_time=1.4, until=1.1)
        self.leaving = [parts, family, corner, e_name, m_name, self.gap, self.model, *law.formula, law.values]
        self.leaving += [*squares.sides, *squares.areas, squares.marks]

    def narrow(self) -> None:
        theme, facts, simplex, drop, shares = self.theme, self.facts, self.simplex, self.drop, self.shares
        self.moved = moved = ValueTracker(0)
        before, bars = (
            Drop(theme, simplex, facts.data, facts.projection).fade(0.5),
            Bars(theme, self.chart, "q^*"),
        )
        follow(drop, moved, lambda at: drop.set_ends(facts.data_at(at), facts.projection_at(at)))
        follow(shares, moved, lambda at: shares.set_values(facts.data_at(at), typed=at == 0))
        follow(bars, moved, lambda at: bars.set_values(facts.projection_at(at)))
        keys = VGroup(
            key(theme, self.label("data"), "p", theme.p), key(theme, self.label("projection"), "q^*", theme.q)
        )
        keys.arrange(buff=0.6).move_to((FIRST_ROW + SECOND_ROW) / 2)
        names = self.p_name, self.best_name
        with self.say("move"):
            self.add(self.curve, before, drop)
            self.play(hide(*self.leaving), show(self.curve), run_time=0.4)
            self.play(show(self.chart, bars, shares, keys), run_time=0.5)
            self.wait_for(0.38)
            self.play(hide(*names), run_time=0.25)
            self.play(Sweep(moved, 1), run_time=2.2)
            room = self._room([facts.narrow_data, facts.narrow_projection], [facts.data, facts.projection])
            room.place(self.best_name, simplex.point(facts.narrow_projection), UP + LEFT)
            room.place(self.p_name, simplex.point(facts.narrow_data), RIGHT + UP / 2)
            self.play(show(*names), self.reveal_title(), run_time=0.4)
        self.hold(0.5)
        self.leaving = [simplex, self.curve, before, drop, *names, self.chart, bars, shares, keys]

    def bell(self) -> None:
        theme, facts = self.theme, self.facts
        fitted, apart = trackers = [ValueTracker(0), ValueTracker(1)]
        x, first = np.linspace(-5, 5, 141), facts.bell_at(0)
        up = Axis(0, first.density(x).max(), self.label("density"))
        plot = Plot(theme, STAGE, Axis(-5, 5, self.label("outcome")), up, grid=False)
        data, model, cost = (
            Stroke(theme.p, 6),
            Hill(theme.q),
            Readout("", theme.kl, 44, bold=True, align=LEFT),
        )

        def fit(fitted: float, apart: float) -> None:
            model.line(plot.point(x, facts.bell_at(fitted, apart).density(x)), plot.area.bottom)

        follow(model, trackers, fit)
        follow(data, apart, lambda at: data.line(plot.point(x, PEAKS.spread(at).density(x))))
        follow(cost, trackers, lambda *at: cost.set_text(amount(facts.bell_kl_at(*at), 2)))
        total = row(Formula(theme, kl_of("p", "q") + " =", size=44), cost, gap=0.18)
        keys = key(theme, self.label("data"), "p", theme.p), key(theme, self.label("one_bell"), "q", theme.q)
        VGroup(*keys, total).arrange(DOWN, buff=0.3, aligned_edge=LEFT).move_to(STAGE.at(1, 0.97), UP + RIGHT)
        missed = Fill(theme.kl, 0.45).polygon(plot.between(x[x >= 0], PEAKS.density(x[x >= 0]), 0))
        with self.say("miss"):
            self.play(hide(*self.leaving), run_time=0.35)
            self.play(during(0, 0.4, show(plot, keys[0])), Create(data), run_time=1.1)
            self.add(model, data)
            self.play(show(model, keys[1]), run_time=0.6)
            self.wait_for(0.6)
            self.add(missed, data)
            self.play(show(missed, total), run_time=0.6)
        self.tell("cover", Sweep(fitted, 1), during(0, 0.6, hide(missed)), run_time=1.8)
        with self.say("moral"):
            self.play(Sweep(apart, 0), run_time=1.5)
            self.wait_for(0.6)
            self.play(Sweep(apart, 1), during(0, 0.3, self.reveal_title()), run_time=1.5)
