"""A model slides along its curve to the point nearest the data, which is as wide as the data makes it."""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    UL,
    UP,
    UR,
    Create,
    Indicate,
    ReplacementTransform,
    Transform,
    ValueTracker,
    VGroup,
)
from manim.utils.rate_functions import ease_in_out_sine

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Points
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly
from lecturereel.kit.notes import line_swatch, swatch
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.kit.styles import BODY, HEADLINE
from lecturereel.kit.text import row
from lecturereel.script.display import amount, relation
from mathcore.projection import two_flips
from scenes.projection.facts import PEAKS, Facts
from scenes.projection.views import Coins, Pair, Valley, arc, kl_meter, mean_heads, shadows, skyline
from scenes.shared.scene import StoryScene
from scenes.shared.simplex import Simplex

MAP, PANEL = STAGE.columns(1, 1, gap=0.55)
NAME, FIGURE = PANEL.rows(0.55, 4.95, gap=0.3)
BARS = PANEL.inset(bottom=1.1)
FIRST_COIN = 0.6
OUTCOMES = np.linspace(-5, 5, 241)


class Nearest(StoryScene[Facts]):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.u, self.mixed, self.moved = ValueTracker(FIRST_COIN), ValueTracker(0), ValueTracker(0)
        self.trackers, self.tosses = [self.u, self.mixed, self.moved], ValueTracker(0)
        self.names = [self.label(name) for name in ("none", "one", "two")]
        self.coins = Coins(theme, MAP, self.label("tails"), self.label("heads"), self.tosses)
        self.chart = chart = LiveBars(theme, BARS, self.names, 1, self.label("probability"))
        self.bars = chart.solid(theme.q_fill, lambda *now: self._both(*now)[1], self.trackers, width=0.8)
        self.outline = chart.outline(theme.p, lambda *now: self._both(*now)[0], self.trackers)
        self.valley = Valley(theme, FIGURE, facts, self.label("coin"), self.u, self.mixed)
        self.add(self.coins, chart, self.bars)
        self.carry(model=self.bars)

    def _both(self, u: float, mixed: float, moved: float) -> tuple[Points, Points]:
        """The data and the model. Once the data moves to the corner, the model is its projection."""
        if moved:
            return self.facts.data_at(moved), self.facts.projection_at(moved)
        return self.facts.mixed_with_fit(mixed), two_flips(u)

    def family(self) -> None:
        theme = self.theme
        with self.say("open"):
            self.play(show(self.valley.dial), run_time=0.6)
            for heads in (1, 2):
                self.play(Sweep(self.tosses, heads), run_time=0.9)
                self.play(Indicate(self.chart.chart.names[heads], 1.2, theme.accent), run_time=0.5)
        self.simplex = simplex = Simplex(theme, MAP, self.names, 10)
        for corner, outward in zip(simplex.names, (DOWN, UP, DOWN), strict=True):
            corner.shift(outward * 0.1)  # the data's ring may sit on a corner
        self.pair = pair = Pair(theme, simplex, self.trackers, self._both)
        drawn, curve = ValueTracker(0), Stroke(theme.q, 6)
        follow(curve, drawn, lambda end: curve.line(arc(simplex, end)))
        self.key = Legend(
            theme,
            (line_swatch(theme.q), self.label("family")),
            (line_swatch(theme.m), self.label("m")),
            upright=True,
            width=1.6,
        )
        dock(self.key, MAP.inset(top=0.5), UL)
        with self.say("curve"):
            discs = self.coins.clear_updaters().discs
            self.play(
                during(0, 0.2, hide(self.coins.faces)),
                [Transform(disc, pair.model[0]) for disc in discs],
                show(on(Layer.BACK, simplex)),
                run_time=0.8,
            )
            self.remove(discs, *discs).add(curve, pair.model)
            self.play(Sweep(self.u, 0), run_time=0.8)
            self.cue("turn", [Sweep(one, 1, ease_in_out_sine) for one in (self.u, drawn)], run_time=2.6)
            self.cue("name", show(self.key[0]), self.reveal_title(), run_time=0.5)
        with self.say("data"):
            self.play(Sweep(self.u, FIRST_COIN), show(self.outline))
            self.play(fly(self.outline, pair.data))

    def nearest(self) -> None:
        theme, facts, valley, pair = self.theme, self.facts, self.valley, self.pair
        low, high = facts.slide
        with self.say("slide"):
            self.play(
                Sweep(self.u, high),
                during(0, 0.6, hide(self.chart, self.bars, self.outline)),
                during(0.5, 1, show(valley.upright, valley.graph, pair.gap)),
            )
            slide = [Sweep(one, low, ease_in_out_sine) for one in (self.u, valley.traced)]
            self.play(slide, run_time=2.8, until="end")
        best = self.text("best", HEADLINE, theme.q, width=2.2)
        self.title = row(best, self.math("=", style=HEADLINE), self.text("maximum", HEADLINE, width=3.5))
        dock(self.title, NAME)
        self.tell("lowest", Sweep(self.u, facts.u), during(0.7, 1, show(best)), run_time=1.4)
        self.likelihood = line, rest = valley.likelihood(self.label("likelihood"))
        with self.say("likely"):
            self.play(Create(line), during(0.3, 1, show(rest)), run_time=1.5)
            self.cue("name", show(*self.title[1:]), self.reveal_title())

    def pythagoras(self) -> None:
        """Why it is called a projection. Users' lecture files know the beat by this name."""
        theme, facts, simplex = self.theme, self.facts, self.simplex
        self.path = Stroke(theme.m, 7).line(simplex.point([facts.data, facts.projection]))
        mean = mean_heads(theme, simplex, facts, self.label("mean"))
        with self.say("legs"):
            self.play(hide(*self.likelihood, self.pair.gap), show(self.path, self.key[1], mean), run_time=0.6)
            self.cue("mix", Sweep(self.mixed, 1), run_time=2.6)
            self.play(Sweep(self.mixed, 0), run_time=1.4, until="end")
        dropped = ValueTracker(0)
        self.shadows = shadows(theme, simplex, facts, dropped)
        self.name = self.text("projection", HEADLINE, theme.m, width=3.5).move_to(self.title[2], LEFT)
        with self.say("shadow"):
            self.play(show(self.shadows), hide(mean), run_time=0.6)
            self.play(Sweep(dropped, 1), run_time=2, until="name")
            self.cue("name", swap(self.title[2], self.name), self.reveal_title())

    def narrow(self) -> None:
        theme, facts, simplex = self.theme, self.facts, self.simplex
        valley, moved = self.valley, self.moved
        meters = [
            Meter(
                theme,
                self.math(f"H({symbol})", style=BODY),
                moved,
                lambda now, index=index: " ".join(relation(amount(facts.entropies_at(now)[index], 2))),
                color,
                style=HEADLINE,
            )
            for index, (symbol, color) in enumerate((("p", theme.p), ("q", theme.q)))
        ]
        widths = dock(VGroup(self.text("entropy", BODY, width=1.3), *meters).arrange(buff=0.35), NAME)
        follow(self.path, moved, lambda now: self.path.line(simplex.point(self._both(facts.u, 0, now))))
        leaving = valley.dial, valley.upright, valley.graph, *self.title[:2], self.name
        with self.say("move"):
            self.play(
                swap(VGroup(*leaving), VGroup(self.chart, self.bars, self.outline, widths)),
                hide(self.shadows),
                self.chart.reframe(FIGURE),
            )
            self.cue("move", Sweep(moved, 1), run_time=3, until="end")

    def bell(self) -> None:
        theme, facts, chart = self.theme, self.facts, self.chart.chart
        self.fitted, apart = trackers = [ValueTracker(0), ValueTracker(1)]
        up = Axis(0, facts.bell_at(0).density(OUTCOMES).max(), self.label("density"))
        self.plot = plot = Plot(theme, STAGE, Axis(-5, 5, self.label("outcome")), up, grid=False)
        data = on(Layer.OUTLINE, cased(Stroke(theme.p, 6), theme.background))
        model = Fill(theme.q_fill)
        outline = data.copy().line(skyline(chart, facts.narrow_data, 1, len(OUTCOMES)))
        bars = model.copy().polygon(skyline(chart, facts.narrow_projection, 0.8, len(OUTCOMES)))
        follow(model, trackers, lambda *now: model.polygon(self._bell(*now)))
        follow(data, apart, lambda now: data.line(plot.point(OUTCOMES, PEAKS.spread(now).density(OUTCOMES))))
        self.carry(model=model, data=data)
        legend = Legend(
            theme,
            (swatch(theme.p, outline=True), self.label("data"), "p"),
            (swatch(theme.q_fill), self.label("one_bell"), "q"),
            upright=True,
            style=BODY,
        )
        cost = kl_meter(theme, trackers, facts.bell_kl_at, 2)
        dock(stack(legend, cost, align=LEFT), STAGE.inset(right=0.3), UR)
        right = OUTCOMES[OUTCOMES >= 0]
        missed = Fill(theme.p, 0.3).polygon(plot.between(right, PEAKS.density(right), 0))
        with self.say("miss"):
            self.remove(self.bars, self.outline).add(bars, outline)
            self.play(
                during(0, 0.3, self.hide_all(keep=[bars, outline])),
                ReplacementTransform(bars, model),
                ReplacementTransform(outline, data),
                during(0.6, 1, show(plot, legend)),
                run_time=1.8,
            )
            self.cue("miss", show(on(Layer.SHADE, missed), cost))
        self.tell("cover", Sweep(self.fitted, 1), during(0, 0.6, hide(missed)), run_time=2)
        with self.say("moral"):
            self.cue("merge", Sweep(apart, 0), run_time=1.5)
            self.hold(2.5)
            self.cue("apart", Sweep(apart, 1), during(0, 0.3, self.reveal_title()), run_time=2)

    def _bell(self, fitted: float, apart: float = 1) -> Points:
        curve = self.plot.point(OUTCOMES, self.facts.bell_at(fitted, apart).density(OUTCOMES))
        curve[[0, -1], 1] = self.plot.area.bottom
        return curve

    def question(self) -> None:
        self.add(on(Layer.SHADE, Fill(self.theme.q_fill, 0.3).polygon(self._bell(1))))
        name = self.text("best", BODY, self.theme.q, width=1.6).move_to(self.plot.point(0.1, 0.3))
        self.tell("ask", Sweep(self.fitted, 0), during(0.7, 1, show(name)), run_time=2)
