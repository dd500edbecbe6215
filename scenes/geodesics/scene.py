"""Bars fold into a point; two paths join two points; log-odds straighten the one that looks bent."""

from typing import TYPE_CHECKING

from manim import UL, UP, UR, Animation, Create, ValueTracker, VGroup, linear
from manim.utils.rate_functions import ease_in_out_sine

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.morph import morph
from lecturereel.kit.notes import strike, swatch
from lecturereel.kit.styles import HEADLINE
from scenes.geodesics import fold
from scenes.geodesics.facts import AT_A, AT_B, EVERYDAY, GENRES, TOURED
from scenes.geodesics.formulas import Derivation, PathFormulas, SecondAxis, frame, underline
from scenes.geodesics.maps import AT_RIGHT, CENTRED, MAP, PANEL, SPLITTING, WARPED, Maps
from scenes.geodesics.odds_line import OddsLine
from scenes.geodesics.pair import Pair
from scenes.geodesics.panel import Model, slider
from scenes.shared.scene import StoryScene

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

FORMULA, CHART, SLIDER = PANEL.rows(0.8, 4.3, 0.5, gap=0.1)
TERMS = STAGE.inset(right=9.05, bottom=3.4)
LOOP_REST = 0.4


def _settling(time: float) -> float:
    """Slowest at the end, where the grid moves fastest."""
    return float(1 - (1 - ease_in_out_sine(time)) ** 1.4)


def _steady(tracker: ValueTracker, target: float) -> Animation:
    return Sweep(tracker, target, ease_in_out_sine)


class TwoGeodesics(StoryScene["Facts"]):
    def set_stage(self) -> None:
        self.maps = maps = Maps(self.theme, self.facts, self.label)
        self.routes, self.position = maps.routes, maps.atlas.position
        names = [self.label(genre) for genre in GENRES]
        chart = LiveBars(self.theme, STAGE.inset(2.5, 0.1, 2.5, 0.1), names, 0.6, self.label("probability"))
        self.model = model = Model(self.theme, self.facts, maps.atlas, chart)
        self.pair = Pair(self.theme, self.facts, self.label, maps, model)
        self.add(chart, model.bars)
        self.carry(model=model.bars)

    def triangle(self) -> None:
        theme, model, simplex, chart = self.theme, self.model, self.maps.left, self.model.chart
        with self.say("open"):
            aside = chart.reframe(PANEL.inset(0.1, 0.1, 0, 0.1)), chart.rescale(1)
            self.play(*aside, during(0.5, 1, Create(simplex.edge)), run_time=2, until="map")
            self.cue("map", show(simplex.face, simplex.grid, simplex.names))
            self.cue("three", show(model.numbers))
        folded, unit = ValueTracker(0), fold.unit_height(theme, simplex, chart.chart)
        spokes = fold.spokes(theme, simplex, chart.chart, self.facts.tour, model.stop, folded)
        lengths = fold.spoke_lengths(theme, simplex, self.facts.tour(EVERYDAY))
        with self.say("fold"):
            self.add(spokes)
            self.cue("stack", Sweep(folded, 1, linear), during(0.5, 1, show(unit)), run_time=2)
            self.cue("fold", Sweep(folded, 2, linear), until="point", run_time=1.5)
            self.cue("point", show(model.dot, lengths), run_time=0.5)
        name = dock(self.text("simplex", HEADLINE, theme.accent, width=2.2), MAP.inset(top=0.8), UL)
        with self.say("move"):
            self.cue("move", Sweep(model.stop, 1), during(0, 0.3, hide(lengths)))
            for stop in range(2, TOURED + 1):
                self.play(Sweep(model.stop, stop))
            self.cue("name", show(name, lengths), run_time=0.6)
        self.leaving = [name, lengths, spokes, unit]

    def mixture(self) -> None:
        model, routes = self.model, self.routes
        self.formulas, self.slider = PathFormulas(self.theme, FORMULA), slider(self.theme, SLIDER, model.t)
        self.play(during(0, 0.4, hide(*self.leaving)), model.make_room(CHART), run_time=0.7)
        with self.say("ends"):
            for cue, stop, end, ghost in zip("ab", (AT_B - 1, AT_B), routes.ends, model.ghosts, strict=True):
                self.cue(cue, Sweep(model.stop, stop), during(0.6, 1, show(end, ghost)))
            self.cue("return", Sweep(model.stop, AT_A))
        routes.m_drawn.set_value(0)
        with self.say("walk"):
            letters = [letter for _, letter in routes.ends]
            self.cue("formula", self.formulas.gather(*letters), show(self.slider), run_time=1.3)
            self.add(routes.m)
            self.cue("walk", _steady(model.t, 1), _steady(routes.m_drawn, 1), until="name")
            self.cue("name", show(self.maps.legend[0]), self.reveal_title())
        with self.say("half"):
            self.cue("half", Sweep(model.t, 0.5), run_time=0.8)
            self.rings = [model.ring(end, genres) for end, genres in enumerate(self.facts.survivors)]
            for cue, ring in zip("ab", self.rings, strict=True):
                self.cue(cue, Create(ring))

    def multiply(self) -> None:
        theme, model, routes, formulas = self.theme, self.model, self.routes, self.formulas
        routes.e_drawn.set_value(0)
        with self.say("walk"):
            self.play(hide(*self.rings), Sweep(model.t, 0), run_time=0.8)
            model.multiplying.set_value(1)
            self.cue("rise", formulas.raise_shares())
            self.cue("constant", Create(box := underline(theme.accent, formulas.product[-1])))
            self.add(routes.e)
            walk = _steady(model.t, 1), _steady(routes.e_drawn, 1)
            self.cue("walk", *walk, during(0, 0.2, hide(box)), run_time=3.5, until="end")
        with self.say("half"):
            self.cue("half", Sweep(model.t, 0.5), self.reveal_title(), run_time=1.3)
            doubts = [model.ring(end, genres) for end, genres in enumerate(self.facts.doubted)]
            self.cue("fade", *map(Create, doubts))
        key = Legend(theme, (swatch(theme.m, outline=True), self.label("mixed")))
        self.leaving = [model.mixture_outline(), dock(key, CHART, UR)]
        with self.say("compare"):
            self.play(hide(*doubts, model.numbers), run_time=0.4)
            self.cue("mixture", show(*self.leaving))

    def full_and(self) -> None:
        model, formulas = self.model, self.formulas
        self.product_name = self.maps.product_name()
        with self.say("further"):
            self.play(swap(VGroup(*self.leaving), model.numbers), run_time=0.5)
            self.cue("mean", morph(formulas.product, formulas.mean, {2: formulas.product[2:7]}))
            leave = (
                Sweep(model.beyond, 1),
                model.fit(self.facts.product),
                morph(formulas.mean, formulas.full, {2: 2}),
            )
            self.cue("full", *leave, hide(self.slider))
            self.play(show(self.product_name), self.reveal_title(), run_time=0.5)

    def odds(self) -> None:
        theme, maps, model, formulas = self.theme, self.maps, self.model, self.formulas
        with self.say("why"):
            back = morph(formulas.full, formulas.product), Sweep(model.beyond, 0)
            self.play(*back, hide(self.product_name), show(self.slider))
            self.cue("name", show(maps.legend[1]), Sweep(model.t, 0), run_time=1.5)
            self.cue("walk", _steady(model.t, 1), until="end")
        self.line = line = OddsLine(theme, self.facts, maps.left, self.label)
        work = Derivation(theme, formulas.product, self.label)
        with self.say("two"):
            self.play(self.hide_all([maps.left, formulas.product]), show(line.path, line.line), run_time=0.5)
            self.cue(
                "drop",
                Sweep(line.drop, 1),
                dim(maps.left.names[1]),
                glide(formulas.product, PANEL),
                run_time=2,
            )
            to_top = glide(formulas.product, STAGE.inset(top=0.15), UP)
            self.cue("line", Sweep(line.grow, 1), during(0, 0.4, hide(maps.left)), to_top, run_time=1.3)
            self.play(show(line.names, line.shares), run_time=0.4)
        with self.say("steps"):
            self.cue(
                "steps", during(0, 0.2, show(line.threads)), Sweep(line.threaded, 1, linear), until="ruler"
            )
        self._derive(work)
        with self.say("even"):
            line.lowered.set_value(0)
            ruler = during(0.6, 1, show(*line.parts, line.ticks))
            above = during(0, 0.3, self.hide_all(keep=[work.blend]))
            self.play(above, glide(work.blend, STAGE.inset(top=0.3), UP), ruler)
            self.cue("stretch", _steady(line.stretch, 1), run_time=3, until="even")
            self.cue("even", show(line.log_odds), Create(frame(theme.accent, work.blend)))
            self.hold(0.6)

    def _derive(self, work: Derivation) -> None:
        with self.say("log"):
            self.play(Sweep(self.line.lowered, 1), run_time=0.4)
            self.cue("log", work.take_logs(), run_time=3)
            self.cue("mix", show(work.mixture, shift=UP * 0.3), show(work.kinds))
        with self.say("cancel"):
            constant = underline(self.theme.accent, work.logs[-1])
            self.cue("constant", Create(constant), hide(work.mixture, work.kinds))
            gone = hide(constant, self.formulas.product)
            self.cue("rows", work.split(), during(0, 0.3, gone), during(0.5, 1, show(work.names)))
            self.cue("subtract", Create(work.subtraction))
            strikes = [strike(self.theme, row[-1]) for row in work.rows]
            self.cue("cancel", *map(Create, strikes))
        with self.say("theta"):
            self.cue("left", work.subtract(), hide(*self.line.parts, self.line.shares))
            self.cue("ratio", work.to_ratios(), self.reveal_title())
            self.cue("theta", work.to_theta())

    def grids(self) -> None:
        theme, maps, model, line, sheet = self.theme, self.maps, self.model, self.line, self.maps.sheet
        self.position.set_value(CENTRED)
        line.simplex = maps.centred
        eta, theta = maps.grid_name("eta", theme.m), maps.grid_name("theta", theme.e)
        self.clear(keep=[line.path, line.line])
        with self.say("eta"):
            self.play(
                Sweep(line.stretch, 0),
                Sweep(line.grow, 0),
                during(0.5, 1, show(sheet.face, maps.centred.names)),
            )
            self.play(Sweep(line.drop, 0))
            self.play(show(*self.routes.parts), hide(line.path, line.line), run_time=0.4)
            self.cue("grid", Create(sheet.eta_grid.update()), show(eta), run_time=1.5)
        levels = [ValueTracker(2 if at_a < 0 else -2) for at_a in self.facts.theta["start"]]
        axes = [maps.axis(axis, level) for axis, level in enumerate(levels)]
        second = SecondAxis(theme, TERMS, self.label)
        with self.say("theta"):
            self.cue("grid", hide(sheet.eta_grid, eta), show(theta, *sheet.theta_lines))
            for axis, (cue, until) in enumerate((("first", "second"), ("second", "end"))):
                self.cue(cue, show(axes[axis]), run_time=0.5)
                terms = during(0.2, 0.5, show(second.terms)) if axis else []
                self.play(_steady(levels[axis], self.facts.theta["start"][axis]), terms, until=until)
        model.t.set_value(0)
        with self.say("cancels"):
            self.cue("terms", in_turn(show(*second.constants)))
            self.cue("cancel", *map(Create, second.strikes), run_time=0.6)
            to_b = [Sweep(*pair, linear) for pair in zip(levels, self.facts.theta["end"], strict=True)]
            walk = Sweep(model.t, 1, linear), during(0, 0.1, show(model.dot))
            self.cue("walk", *walk, to_b, run_time=3, until="end")
        self.play(hide(*axes, model.dot), swap(second, maps.legend), show(sheet.squares), run_time=0.7)
        self.around = [maps.centred.names, maps.legend, theta]
        self.hold(LOOP_REST)

    def warp(self) -> None:
        """It ends on the picture that it starts with, so that it loops."""
        maps, model = self.maps, self.model
        with self.say("stretch"):
            stretch = Sweep(self.position, WARPED, _settling)
            self.cue("stretch", stretch, during(0, 0.12, hide(*self.around)), run_time=7, until="end")
        e_name, m_name = map(maps.path_name, "em")
        model.t.set_value(0)
        with self.say("result"):
            self.play(show(maps.plane, model.dot), run_time=0.3)
            self.cue("e", _steady(model.t, 1), during(0, 0.3, show(e_name)), until="m")
            model.multiplying.set_value(0)
            self.cue("m", _steady(model.t, 0), during(0, 0.3, show(m_name)), run_time=2, until="end")
        with self.say("back"):
            self.cue("back", hide(maps.plane, model.dot, e_name, m_name), run_time=0.3)
            release = Sweep(self.position, CENTRED, lambda time: 1 - _settling(1 - time))
            self.play(release, during(0.88, 1, show(*self.around)), run_time=4.5, until="end")
        self.hold(LOOP_REST)

    def both(self) -> None:
        theme, maps, model, pair = self.theme, self.maps, self.model, self.pair
        self.position.set_value(SPLITTING)
        eta, theta = pair.title("eta", theme.m), pair.title("theta", theme.e)
        with self.say("straight"):
            apart = Sweep(self.position, AT_RIGHT), Sweep(pair.atlas.position, 1), show(pair.sheet.eta_grid)
            copied = during(0, 0.15, [*show(*pair.parts), *hide(*self.around)])
            self.play(*apart, copied, run_time=1.6)
            self.play(show(maps.half_plane, pair.names, model.dot, pair.dot), run_time=0.3)
            self.cue("eta", _steady(model.t, 1), during(0, 0.3, show(eta)), until="theta")
            model.multiplying.set_value(1)
            self.cue("theta", _steady(model.t, 0), during(0, 0.3, show(theta)), run_time=1.5, until="end")
        family, name = pair.family()
        with self.say("family"):
            self.play(swap(VGroup(eta, theta), family))
            self.play(_steady(model.t, 1), until="family")
            self.cue("family", show(name))
            model.multiplying.set_value(0)
            self.play(show(pair.arrows), _steady(model.t, 0.5), until="dual")
            self.cue("dual", during(0, 0.3, show(pair.dual)), _steady(model.t, 0), until="end")
        model.multiplying.set_value(1)
        with self.say("output"):
            self.play(swap(VGroup(family, name), VGroup(eta, theta)), show(pair.weights))
            self.cue("output", during(0, 0.2, show(pair.output)), _steady(model.t, 0.5), until="end")

    def choice(self) -> None:
        maps, model, pair = self.maps, self.model, self.pair
        mixing, multiplying = maps.choices()
        with self.say("ask"):
            self.clear(keep=[*pair.parts, pair.dot])
            self.play(Sweep(pair.atlas.position, 0), Sweep(model.t, 0))
            self.remove(pair.sheet.face).add(maps.centred.face, maps.centred.edge)
            self.play(show(maps.centred.grid, maps.centred.names), run_time=0.3)
            model.multiplying.set_value(0)
            self.cue("mix", _steady(model.t, 1), during(0, 0.4, show(mixing)), until="multiply")
            model.multiplying.set_value(1)
            self.cue("multiply", _steady(model.t, 0), during(0, 0.2, show(multiplying)), until="end")
        self.carry(model=pair.dot, simplex=maps.centred.edge)
