"""A model slides along its curve to the point nearest the data, which is as wide as the data makes it."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Create, Indicate, ReplacementTransform, ValueTracker, VGroup
from manim.utils.rate_functions import ease_in_out_sine

from mathcore.information import Array, entropy
from mathcore.projection import two_flips
from scenes.display import fixed
from scenes.kit.bars import BarChart
from scenes.kit.bells import Hill
from scenes.kit.fades import during, hide, show
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Points
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import swatch
from scenes.kit.plot import Axis, Plot, round_up
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.simplex import Room, Simplex, along
from scenes.kit.text import Readout, Text, row
from scenes.projection.facts import PEAKS

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
FIRST_ROW, SECOND_ROW = (points_of(PANEL.center[0], y) for y in (2.7, 2.05))
FIGURE = PANEL.inset(top=1.45)


def _kl(first: str, second: str) -> str:
    return f'"KL"({first} ‖ {second})'


class Nearest(LectureScene["Facts"]):
    def _meter(self, source: str, color: str, tracker: ValueTracker, text: Callable[[float], str]) -> VGroup:
        value = Readout("", color, 44, bold=True, align=LEFT)
        follow(value, tracker, lambda at: value.set_text(text(at)))
        return row(Formula(self.theme, f"{source} =", size=44), value, gap=0.18)

    def _key(self, label: str, symbol: str, color: str, *, outline: bool = False) -> VGroup:
        name = Text(self.label(label), color, 36, width=1.9, lines=1)
        return row(swatch(color, outline=outline), name, Formula(self.theme, (symbol, color), size=44))

    def _arc(self, start: float, end: float) -> Points:
        return self.simplex.point(two_flips(np.linspace(start, end, 48)))

    def _room(self, p: Array, best: Array) -> Room:
        ends = self.simplex.point([p, best])
        return Room(MAP, self.simplex).avoid_dots(self._arc(0, 1)).avoid_dots(ends).avoid(along(ends))

    def family(self) -> None:
        theme, facts = self.theme, self.facts
        names = [self.label(key) for key in ("none", "one", "two")]
        self.simplex = simplex = Simplex(theme, MAP, names, 10)
        self.u, drawn = ValueTracker(0), ValueTracker(0)
        self.curve, disc = Stroke(theme.q, 5), Fill(theme.q).discs(0 * UP, 0.2)
        self.model = VGroup(disc, Formula(theme, ("q", theme.background), size=34))
        follow(self.curve, drawn, lambda end: self.curve.line(self._arc(0, end)))
        follow(self.model, self.u, lambda u: self.model.move_to(simplex.point(two_flips(u))))
        self.chart = chart = BarChart(theme, FIGURE, names)
        bars, numbers = Fill(theme.q), chart.numbers(facts.data, theme.q)
        follow(bars, self.u, lambda u: chart.place(bars, two_flips(u), 0.6, 0.34))
        follow(
            numbers, self.u, lambda u: numbers.set_values(two_flips(u)).shift(RIGHT * 0.34 * chart.bar_width)
        )
        formula = Formula(theme, "q = ((1 - u)^2, thick 2 u (1 - u), thick u^2)", size=44).move_to(SECOND_ROW)
        coin = self._meter("u", theme.ink, self.u, lambda u: fixed(u, 2))
        coin = VGroup(Text(self.label("coin"), theme.muted, 36, width=3.6, lines=1), coin).arrange(buff=0.25)
        with self.say("open"):
            self.play(show(simplex, shift=UP * 0.2))
            self.wait_for(0.4)
            self.play(show(chart, bars, numbers, self.model, coin.move_to(FIRST_ROW)))
        with self.say("curve"):
            self.add(self.curve, self.model)
            sweeps = [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.u, drawn)]
            self.play(sweeps, during(0.5, 0.8, show(formula)), run_time=3, until=1)

        self.data = Stroke(theme.p, 6).discs(simplex.point(facts.data), 0.13)
        self.room = self._room(facts.data, facts.projection)
        self.room.avoid(along(simplex.point([facts.data, two_flips(facts.resting_u())])))
        self.p_name = self.room.place(Formula(theme, "p", size=52), simplex.point(facts.data), DOWN + LEFT)
        outlines = chart.place(Stroke(theme.p, 4), facts.data, 0.6, -0.34)
        shares = chart.numbers(facts.data, theme.p).shift(LEFT * 0.34 * chart.bar_width)
        with self.say("data"):
            self.play(show(self.data, self.p_name, outlines, shares), Sweep(self.u, 0.7), run_time=1.2)
            self.play(Indicate(self.data, 1.8, theme.p))
        self.leaving = [chart, bars, numbers, outlines, shares, formula, coin]

    def nearest(self) -> None:
        theme, facts, simplex = self.theme, self.facts, self.simplex
        low, high = facts.slide
        coin = row(Text(self.label("coin"), theme.muted, 30, width=4, lines=1), Formula(theme, "u", size=34))
        top = round_up(float(facts.kl_at(facts.slide).max()))
        self.plot = plot = Plot(
            theme,
            FIGURE.inset(top=-0.1),
            Axis(0, 1, coin),
            Axis(0, top, Formula(theme, _kl("p", "q"), size=30)),
        )
        traced, p = ValueTracker(high), simplex.point(facts.data)
        self.graph, self.rider, self.gap = Stroke(theme.kl, 5), Fill(theme.q), Stroke(theme.kl, 5)

        def trace(start: float) -> None:
            u = np.linspace(start, high, 80)
            self.graph.line(plot.point(u, facts.kl_at(u)))

        follow(self.graph, traced, trace)
        meter = self._meter(_kl("p", "q"), theme.kl, self.u, lambda u: fixed(float(facts.kl_at(u))))
        follow(self.rider, self.u, lambda u: self.rider.discs(plot.point(u, facts.kl_at(u)), 0.13))
        follow(self.gap, self.u, lambda u: self.gap.line([p, simplex.point(two_flips(u))]))
        with self.say("slide"):
            self.play(during(0, 0.5, hide(*self.leaving)), Sweep(self.u, high), run_time=0.7)
            self.add(self.gap, self.data, self.model)
            self.play(show(plot, self.graph, self.rider, meter.move_to(FIRST_ROW), self.gap), run_time=0.6)
            self.play(
                [Sweep(tracker, low, ease_in_out_sine) for tracker in (self.u, traced)], run_time=3, until=1
            )

        best = simplex.point(facts.projection)
        self.drop, self.best = Stroke(theme.m, 7).line([p, best]), Fill(theme.q).discs(best, 0.13)
        self.best_name = self.room.place(Formula(theme, ("q^*", theme.q), size=52), best, UP)
        words = [
            Text(text, color, 36, bold=bold, width=3.2, lines=1)
            for text, color, bold in (
                (self.label("projection"), theme.m, True),
                ("= " + self.label("likelihood"), theme.ink, False),
            )
        ]
        names = row(Formula(theme, ("q^* :", theme.q), size=44), *words).move_to(SECOND_ROW)
        with self.say("lowest"):
            self.play(Sweep(self.u, facts.u), run_time=1.4)
            self.add(self.drop, self.data, self.best, self.model)
            self.play(Create(self.drop), show(self.best_name, *names[:2]))
            self.wait_for(0.65)
            self.play(show(names[2], shift=LEFT * 0.2))
        self.leaving, self.total = [*names, meter[1]], meter[0]

    def pythagoras(self) -> None:
        theme, facts, plot, rest = self.theme, self.facts, self.plot, self.facts.resting_u()
        colors, p = (theme.kl, theme.m, theme.e), self.simplex.point(facts.data)
        whole, first, second = zip((_kl("p", "q"), _kl("p", "q^*"), _kl("q^*", "q")), colors, strict=True)
        law = Formula(theme, whole, "=", first, "+", second, size=38).move_to(FIRST_ROW)
        values = VGroup(
            *(
                Readout("", color, 44, bold=True).at(points_of(term.get_x(), SECOND_ROW[1]))
                for term, color in zip(law[::2], colors, strict=True)
            )
        )
        signs = VGroup(*(sign.copy().set_y(SECOND_ROW[1]) for sign in law[1::2]))
        face, leg = Fill(theme.kl, 0.12), Stroke(theme.e, 9, dashed=True)
        lower, upper = Stroke(theme.m, 12), Stroke(theme.e, 12, dashed=True)
        floor = Stroke(theme.m, 2).line(plot.point([0, 1], facts.kl))

        def draw(u: float) -> None:
            arc, sides = self._arc(facts.u, u), facts.sides(u)
            face.polygon(np.vstack([p, arc]))
            leg.line(arc)
            lower.line(plot.point(u, [0, sides[1]]))
            upper.line(plot.point(u, [sides[1], sides[1] + sides[2]]))

        def count(u: float) -> None:
            for value, side in zip(values, facts.sides(u), strict=True):
                value.set_text(fixed(side))

        parts = follow(VGroup(face, leg, lower, upper), self.u, draw)
        with self.say("split"):
            self.add(parts, floor, self.gap, self.drop, self.data, self.best, self.model, self.rider)
            self.play(hide(*self.leaving, self.total), show(parts, floor), run_time=0.4)
            self.play(Sweep(self.u, rest), show(law[0]), run_time=1.3)
            for when, index, side, bar in ((0.4, 2, self.drop, lower), (0.75, 4, leg, upper)):
                self.wait_for(when)
                flight = ReplacementTransform(side.copy(), law[index][0])
                self.play(flight, show(law[index - 1]), Indicate(bar, 1, theme.accent))
        with self.say("holds"):
            self.play(show(follow(values, self.u, count), signs), run_time=0.4)
            self.play(Sweep(self.u, 1 - rest, ease_in_out_sine), run_time=1.6, until=0.6)
            self.play(Sweep(self.u, rest, ease_in_out_sine), run_time=1.6, until=1.15)
        self.leaving = [parts, floor, law, values, signs, plot, self.graph, self.rider, self.gap, self.model]
        self.leaving += [
            self.simplex,
            self.curve,
            self.drop,
            self.data,
            self.best,
            self.p_name,
            self.best_name,
        ]

    def bell(self) -> None:
        theme, facts, self.fitted = self.theme, self.facts, ValueTracker(0)
        x = np.linspace(-5, 5, 241)
        top = float(facts.bell_at(0).density(x).max())
        self.plot = plot = Plot(
            theme, STAGE, Axis(-5, 5, self.label("outcome")), Axis(0, top, self.label("density")), grid=False
        )
        data, model = Stroke(theme.p, 6).line(plot.point(x, PEAKS.density(x))), Hill(theme.q)
        follow(
            model,
            self.fitted,
            lambda at: model.line(plot.point(x, facts.bell_at(at).density(x)), plot.area.bottom),
        )
        meter = self._meter(
            _kl("p", "q"), theme.kl, self.fitted, lambda at: fixed(PEAKS.kl_to(facts.bell_at(at)), 2)
        )
        keys = self._key("data", "p", theme.p, outline=True), self._key("one_bell", "q", theme.q)
        VGroup(*keys, meter).arrange(DOWN, buff=0.3, aligned_edge=LEFT).move_to(STAGE.at(1, 0.97), UP + RIGHT)
        beyond = x[x >= 0]
        missed = Fill(theme.kl, 0.45).polygon(plot.between(beyond, PEAKS.density(beyond), 0))
        with self.say("miss"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.play(show(plot, keys[0]), Create(data), run_time=1.2)
            self.add(model, data)
            self.play(show(model, keys[1]), run_time=0.7)
            self.wait_for(0.6)
            self.add(missed, data)
            self.play(show(missed, meter), run_time=0.7)
        self.tell("cover", Sweep(self.fitted, 1), during(0, 0.6, hide(missed)), run_time=2.5, until=1.05)
        self.leaving = [plot, data, model, meter, *keys]

    def narrow(self) -> None:
        theme, facts, simplex, chart = self.theme, self.facts, self.simplex, self.chart
        self.moved = moved = ValueTracker(0)
        bars, outlines, trail = Fill(theme.q), Stroke(theme.p, 4), Stroke(theme.p, 2.5, opacity=0.6)
        numbers, shares = chart.numbers(facts.projection, theme.q), chart.numbers(facts.data, theme.p)

        def draw(at: float) -> None:
            p, best, aside = facts.data_at(at), facts.projection_at(at), RIGHT * 0.34 * chart.bar_width
            trail.line(simplex.point([facts.data, p]))
            self.drop.line(simplex.point([p, best]))
            self.data.discs(simplex.point(p), 0.13)
            self.best.discs(simplex.point(best), 0.13)
            chart.place(outlines, p, 0.6, -0.34)
            chart.place(bars, best, 0.6, 0.34)
            shares.set_values(p).shift(-aside)
            numbers.set_values(best).shift(aside)

        live = follow(
            VGroup(trail, self.drop, self.data, self.best, bars, outlines, numbers, shares), moved, draw
        )
        keys = self._key("data", "p", theme.p, outline=True), self._key("projection", "q^*", theme.q)
        meters = (
            self._meter("H(p)", theme.p, moved, lambda at: fixed(float(entropy(facts.data_at(at))), 2)),
            self._meter(
                "H(q^*)", theme.q, moved, lambda at: fixed(float(entropy(facts.projection_at(at))), 2)
            ),
        )
        for key, meter, column in zip(keys, meters, PANEL.columns(1, 1, gap=0), strict=True):
            key.move_to(points_of(column.center[0], FIRST_ROW[1]))
            meter.move_to(points_of(column.center[0], SECOND_ROW[1]))
        room = self._room(facts.narrow_data, facts.narrow_projection)
        room.avoid(along(simplex.point([facts.data, facts.narrow_data])))
        with self.say("move"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.play(
                show(simplex, self.curve, chart, live, self.p_name, self.best_name, *keys, *meters),
                run_time=0.7,
            )
            self.wait_for(0.35)
            self.play(hide(self.p_name, self.best_name), run_time=0.25)
            self.play(Sweep(moved, 1), run_time=3, until=1)
        room.place(self.best_name, simplex.point(facts.narrow_projection), UP + LEFT)
        room.place(self.p_name, simplex.point(facts.narrow_data), RIGHT + UP / 2)
        with self.say("moral"):
            self.play(show(self.p_name, self.best_name), run_time=0.4)
            for meter in meters:
                self.play(Indicate(meter[1], 1.25, theme.accent))
