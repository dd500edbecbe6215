"""Bars fold into a point; two paths join two points; the triangle warps until the other path is straight."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Create,
    Indicate,
    ReplacementTransform,
    Transform,
    ValueTracker,
    VGroup,
    linear,
    smooth,
)
from manim.utils.rate_functions import ease_in_out_sine

from mathcore.geometry import UNIFORM
from scenes.geodesics import panels
from scenes.geodesics.atlas import DIVISIONS, Sheet, View, between, theta_plot
from scenes.geodesics.routes import Routes
from scenes.kit.fades import dim, during, hide, in_turn, show, swap, undim
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box, Points
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import line_swatch
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke
from scenes.kit.simplex import Simplex, along, beside, covered
from scenes.kit.text import Text, row

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
M_COLUMN, E_COLUMN = PANEL.columns(1, 1, gap=0.3)
TITLE_Y, FORMULA_Y, METER_Y = 2.75, 2.15, -1.9
SLIDER = PANEL._replace(top=-2.3)
AT_LEFT, CENTRED, WARPED, AT_RIGHT = range(4)
"""The map's positions, in order."""


def _bars_box(column: Box) -> Box:
    return column._replace(bottom=-1.55, top=1.8)


def _at(box: Box, y: float) -> Points:
    return box.center[0] * RIGHT + y * UP


class TwoGeodesics(LectureScene["Facts"]):
    def setup(self) -> None:
        super().setup()
        theme, landmarks = self.theme, self.facts.landmarks()
        self.names = [self.label(key) for key in ("battle", "slice_of_life", "romance")]
        self.simplex = Simplex(theme, MAP, self.names, DIVISIONS)
        self.centred = Simplex(theme, STAGE, self.names)
        self.plane = theta_plot(theme, STAGE, landmarks, self._theta_labels())
        symbols = [Formula(theme, f"theta_{axis}", size=36) for axis in (1, 2)]
        self.half_plane = theta_plot(theme, PANEL, landmarks, symbols)
        self.views = [View.of_triangle(simplex, STAGE) for simplex in (self.simplex, self.centred)]
        self.views += [View.of_plane(self.plane), View.of_plane(self.half_plane)]
        self.view = lru_cache(1)(lambda position: between(self.views, position, landmarks))
        self.t, self.position = ValueTracker(0), ValueTracker(AT_LEFT)
        self.routes = Routes(theme, self.facts, self.t, self.position, self.view)

    def _theta_labels(self) -> list[VGroup]:
        return [
            row(
                Formula(self.theme, f"theta_{axis} =", size=32),
                Text(self.label(f"theta_{axis}"), self.theme.muted, 30, width=9, lines=1),
            )
            for axis in (1, 2)
        ]

    def _title(self, key: str, color: str, *, dashed: bool = False) -> VGroup:
        name = Text(self.label(key), color, 34, bold=True, width=M_COLUMN.width - 0.75, lines=1)
        return row(line_swatch(color, dashed=dashed), name)

    def triangle(self) -> None:
        theme, facts, simplex = self.theme, self.facts, self.simplex
        self.stop, fold = ValueTracker(0), ValueTracker(0)
        box = PANEL.inset(left=0.5, right=0.5)
        self.first = first = panels.LiveBars(theme, box, self.names, theme.q, [self.stop], facts.tour)
        with self.say("open"):
            self.play(show(first.shift(LEFT * box.center[0]), shift=UP * 0.3))
            self.wait_for(0.75)
            self.play(first.animate.shift(RIGHT * box.center[0]), during(0.5, 1, show(simplex)), run_time=1.4)

        self.spokes, self.dot = spokes, dot = Fill(theme.q), Fill(theme.ink)

        def draw_spokes(stop: float, fold: float) -> None:
            folded = np.array([smooth(share) for share in np.clip(1.5 * fold - np.arange(3) / 4, 0, 1)])
            spokes.lines(panels.spokes(simplex, first.chart, facts.tour(stop), folded))

        follow(dot, self.stop, lambda stop: dot.discs(simplex.point(facts.tour(stop)), 0.15))
        with self.say("fold"):
            self.add(follow(spokes, [self.stop, fold], draw_spokes))
            self.play(Sweep(fold, 1, linear), run_time=3, until=0.8)
            self.play(show(dot), run_time=0.4)
        with self.say("move"):
            for stop in range(1, 5):
                self.play(Sweep(self.stop, stop), until=stop * 0.26 - 0.04)
                self.hold(0.15)

    def mixture(self) -> None:
        theme, facts, routes = self.theme, self.facts, self.routes
        corners = [Box(left, 0.85, left + 1.75, MAP.top) for left in (MAP.left, MAP.right - 1.75)]
        ends = zip(corners, "ab", (facts.start, facts.end), strict=True)
        self.thumbnails = VGroup(*(panels.thumbnail(theme, *end) for end in ends))
        self.around = np.concatenate([self.simplex.obstacles(), *map(covered, self.thumbnails)])
        self.offsets = [routes.letter_offsets(self.views[AT_LEFT], self.around, MAP)] * 2
        box = _bars_box(PANEL.inset(left=0.9, right=0.9))
        self.mixed = mixed = panels.LiveBars(theme, box, self.names, theme.m, [self.t], facts.m_at)
        with self.say("ends"):
            self.play(Sweep(self.stop, 5), run_time=0.9)
            self.play(
                hide(self.spokes, self.dot),
                show(routes.ends, routes.letters),
                in_turn(show(*self.thumbnails, shift=UP * 0.3)),
            )
            self.play(ReplacementTransform(self.first.clear_updaters(), mixed))

        self.slider = panels.slider(theme, SLIDER, self.t)
        self.m_title = self._title("m_or", theme.m).move_to(_at(PANEL, TITLE_Y))
        self.m_formula = Formula(theme, "(1 - t)", "a", "+ t", "b").move_to(_at(PANEL, FORMULA_Y))
        routes.m_drawn.set_value(0)
        with self.say("walk"):
            self.add(routes.m_path, routes.ends)
            self.play(show(routes.m_dot, self.slider), self._fly_in(self.m_formula), run_time=0.9)
            walk = [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.t, routes.m_drawn)]
            self.play(walk, during(0.7, 1, show(self.m_title)), run_time=3, until=1)
        self.tell("half", Sweep(self.t, 0.5), run_time=1.4)

    def _fly_in(self, formula: Formula) -> list[object]:
        """The parts a and b (1 and 3) come from the points of those names."""
        pairs = zip(self.routes.letters, (formula[1], formula[3]), strict=True)
        flights = [ReplacementTransform(letter[0].copy(), part) for letter, part in pairs]
        return [*flights, *during(0.5, 1, show(*formula[::2]))]

    def multiply(self) -> None:
        theme, facts, routes = self.theme, self.facts, self.routes
        routes.e_drawn.set_value(0)
        routes.beyond.set_value(0)
        m_view = theme.m, [self.t], facts.m_at
        e_view = theme.e, [self.t, routes.beyond], lambda t, on: facts.beyond(on) if on else facts.e_at(t)
        wide, self.mixed = self.mixed, panels.LiveBars(theme, _bars_box(M_COLUMN), self.names, *m_view)
        self.multiplied = panels.LiveBars(theme, _bars_box(E_COLUMN), self.names, *e_view)
        self.e_title = self._title("e", theme.e, dashed=True).move_to(_at(E_COLUMN, TITLE_Y))
        self.e_formula = Formula(theme, "prop", "a", '""^(1 - t)', "b", '""^t').move_to(
            _at(E_COLUMN, FORMULA_Y)
        )
        with self.say("walk"):
            aside = [part.animate.set_x(M_COLUMN.center[0]) for part in (self.m_title, *[self.m_formula])]
            self.play(ReplacementTransform(wide.clear_updaters(), self.mixed), aside, run_time=0.7)
            self.play(Sweep(self.t, 0), show(self.multiplied), self._fly_in(self.e_formula), run_time=1.1)
            self.add(routes.e_path, routes.ends, routes.m_dot, routes.e_dot)
            walk = [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.t, routes.e_drawn)]
            self.play(walk, during(0, 0.25, show(self.e_title)), run_time=4, until=1.05)

        self.shading = panels.shading(theme, self.simplex)
        self.key = panels.shading_key(theme, *map(self.label, ("entropy", "low", "high")))
        self.key.move_to(_at(MAP, self.simplex.names[0].get_y()))
        self.meters = VGroup(
            *(
                panels.entropy_meter(theme, self.label("entropy"), *view).move_to(_at(column, METER_Y))
                for column, view in ((M_COLUMN, m_view), (E_COLUMN, e_view))
            )
        )
        with self.say("shade"):
            self.add(self.shading, routes.m_path, routes.e_path, routes.ends, routes.letters)
            self.add(routes.m_dot, routes.e_dot)
            self.play(hide(self.simplex.grid), show(self.shading, self.key, self.meters))
            self.play(Sweep(self.t, 0.5), run_time=2, until=1)
        with self.say("compare"):
            for when, meter, dot in zip((0.15, 0.55), self.meters, (routes.m_dot, routes.e_dot), strict=True):
                self.wait_for(when)
                self.play(*(Indicate(part, 1.4, theme.accent) for part in (meter[1], dot)))

    def full_and(self) -> None:
        theme, facts, routes, view = self.theme, self.facts, self.routes, self.views[AT_LEFT]
        mean, full = (
            Formula(theme, source).move_to(_at(E_COLUMN, FORMULA_Y))
            for source in ("prop sqrt(a dot b)", "prop a dot b")
        )
        title = Text(self.label("full_and"), theme.e, 34, bold=True, width=2.4, lines=1)
        title = row(Stroke(theme.e, 5).discs(UP, 0.12), title).move_to(_at(E_COLUMN, TITLE_Y))
        self.trail = trail = Stroke(theme.e, 3)
        follow(trail, routes.beyond, lambda on: trail.line(view.point(facts.beyond(np.linspace(0, on, 20)))))
        name, point = Formula(theme, ("a dot b", theme.e), size=44), view.point(facts.product)
        avoid = np.concatenate([self.around, routes.obstacles(view), *map(covered, routes.letters)])
        name.move_to(point + beside(name, point, avoid, RIGHT, MAP))
        with self.say("further"):
            self.play(swap(self.e_formula, mean), Indicate(routes.e_dot, 1.5, theme.accent))
            self.wait_for(0.45)
            self.add(trail)
            self.play(
                during(0, 0.3, [*swap(mean, full), *swap(self.e_title, title), *show(routes.product)]),
                during(0, 0.3, hide(self.slider)),
                Sweep(routes.beyond, 1),
                during(0.7, 1, show(name)),
                run_time=2.4,
                until=0.95,
            )
        self.panel = [title, full, name, trail, self.m_title, self.m_formula, self.mixed, self.multiplied]
        self.panel += [self.meters, self.thumbnails, self.key, self.shading]

    def _unroll(self) -> Sheet:
        """Put the sheet that can stretch in the triangle's place, and tie the letters to it."""
        routes, sheet, position = self.routes, Sheet(self.theme, self.facts.landmarks()), self.position
        face = follow(VGroup(sheet.face, sheet.edge), position, lambda at: sheet.draw_face(self.view(at)))
        follow(sheet.eta_grid, position, lambda at: sheet.draw_eta_grid(self.view(at)))
        follow(sheet.theta_grid, position, lambda at: sheet.draw_theta_grid(self.view(at)))
        self.remove(self.simplex.face, self.simplex.edge)
        self.bring_to_back(face)
        for view in self.views[WARPED:]:
            self.offsets.append(routes.letter_offsets(view, self._arrows(view), view.window))

        def place_letters(at: float) -> None:
            offsets = np.tensordot(np.maximum(0, 1 - np.abs(at - np.arange(4))), self.offsets, 1)
            for letter, point in zip(routes.letters, routes.end_points(self.view(at)) + offsets, strict=True):
                letter.move_to(point)

        follow(routes.letters, position, place_letters)
        return sheet

    def _arrows(self, view: View) -> Points:
        """Points along the parallelogram of a, b and their product."""
        facts = self.facts
        return along(view.point([UNIFORM, facts.start, facts.product, facts.end, UNIFORM]), 160)

    def _grid_name(self, symbol: str, color: str, across: float) -> VGroup:
        name = Text(self.label(symbol), color, 44, width=3.4, lines=1)
        return (
            VGroup(Formula(self.theme, (symbol, color), size=120), name)
            .arrange(DOWN, buff=0.3)
            .move_to(STAGE.at(across, 0.68))
        )

    def _path_names(self, routes: Routes, view: View, avoid: Points, within: Box) -> VGroup:
        theme = self.theme
        m, e = (
            Text(self.label(key), color, 32, bold=True, width=2.2, lines=1)
            for key, color in (("m", theme.m), ("e", theme.e))
        )
        return routes.name(view, m, e, Formula(theme, ("a dot b", theme.e), size=44), avoid, within)

    def warp(self) -> None:
        theme, facts, routes, view = self.theme, self.facts, self.routes, self.views[WARPED]
        eta, theta = self._grid_name("eta", theme.m, 0.17), self._grid_name("theta", theme.e, 0.83)
        names = self.simplex.names
        on_top = routes.m_path, routes.e_path, routes.ends, routes.m_dot, routes.e_dot, routes.product
        with self.say("eta"):
            self.play(hide(*self.panel), run_time=0.6)
            self.sheet = sheet = self._unroll()
            self.play(Sweep(self.position, CENTRED), Transform(names, self.centred.names), run_time=1.3)
            self.wait_for(0.45)
            self.add(sheet.eta_grid, *on_top, routes.letters)
            self.play(Create(sheet.eta_grid), show(eta), run_time=1.5)
        with self.say("theta"):
            self.add(sheet.theta_grid, *on_top, routes.letters)
            self.play(dim(sheet.eta_grid, eta), run_time=0.5)
            self.play(Create(sheet.theta_grid), show(theta), run_time=2)
        with self.say("stretch"):
            self.play(
                during(0, 0.12, hide(eta, theta, names)),
                Sweep(self.position, WARPED, ease_in_out_sine),
                run_time=5,
                until=1.1,
            )
        self.path_names = labels = self._path_names(routes, view, self._arrows(view), view.window)
        with self.say("result"):
            self.play(show(self.plane, labels), run_time=0.7)
            self.play(Indicate(routes.e_path, 1, theme.accent), until=0.5)
            self.play(Indicate(routes.m_path, 1, theme.accent), until=1)

        origin, a, b, _ = view.point([UNIFORM, facts.start, facts.end, facts.product])
        grown, carried = ValueTracker(0), ValueTracker(0)
        self.arrows = arrows = Fill(theme.ink)

        def draw_arrows(grown: float, carried: float) -> None:
            tails = origin + np.outer([0, 0, carried], a - origin)
            arrows.arrows(tails, tails + grown * (np.array([a, b, b]) - origin), 0.065)

        with self.say("arrows"):
            self.add(follow(arrows, [grown, carried], draw_arrows))
            self.play(Sweep(grown, 1), dim(routes.m_path, routes.m_dot), until=0.45)
            self.play(Sweep(carried, 1), run_time=1.5, until=0.9)

    def both(self) -> None:
        theme, routes, flat, view = self.theme, self.routes, self.views[AT_LEFT], self.views[AT_RIGHT]
        simplex = Simplex(theme, MAP, self.names, DIVISIONS)
        simplex.grid.set_stroke(theme.m, opacity=0.25)
        twin = Routes(theme, self.facts, self.t, ValueTracker(0), lambda _: flat)
        twin.letter_offsets(flat, simplex.obstacles(), MAP)
        with self.say("maps"):
            self.play(
                hide(self.plane, self.path_names, self.arrows, self.sheet.eta_grid, routes.product),
                undim(routes.m_path, routes.m_dot),
                run_time=0.4,
            )
            self.play(Sweep(self.position, AT_RIGHT), run_time=1.2)
            self.play(
                show(self.half_plane, simplex, twin.m_path, twin.e_path, twin.ends, twin.letters),
                show(twin.m_dot, twin.e_dot),
                run_time=0.6,
            )
        with self.say("straight"):
            self.play(Sweep(self.t, 0), run_time=0.8)
            self.play(Sweep(self.t, 1, ease_in_out_sine), run_time=2.5, until=0.85)
            self.play(Sweep(self.t, 0.5), run_time=1.2)
