"""Bars fold into a point; two paths join two points; the triangle warps until the other path is straight."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    linear,
)
from manim.utils.rate_functions import ease_in_out_sine

from lecturereel.kit.fades import dim, during, hide, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.notes import line_swatch
from lecturereel.kit.placer import LabelPlacer, along
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from mathcore.geometry import UNIFORM
from scenes.geodesics import panels
from scenes.geodesics.atlas import Atlas, Sheet, View, grid_step, theta_plot
from scenes.geodesics.routes import PlaneNotes, Routes, clearing
from scenes.shared.scene import HurriedScene
from scenes.shared.simplex import Simplex

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
M_COLUMN, E_COLUMN = PANEL.columns(1, 1, gap=0.3)
TITLE_Y, FORMULA_Y, METER_Y = 2.75, 2.15, -1.9
DIVISIONS = 10
AT_LEFT, CENTRED, WARPED, AT_RIGHT = range(4)
"""The maps of the atlas, in order."""


def _at(box: Box, y: float) -> Points:
    return points_of(box.center[0], y)


def _settling(time: float) -> float:
    """Slow toward the end, where the grid moves fastest."""
    return float(1 - (1 - ease_in_out_sine(time)) ** 1.4)


class TwoGeodesics(HurriedScene["Facts"]):
    def setup(self) -> None:
        super().setup()
        theme, facts, landmarks = self.theme, self.facts, self.facts.landmarks()
        self.names = [self.label(key) for key in ("battle", "slice_of_life", "romance")]
        self.simplex, self.centred = (
            Simplex(theme, MAP, self.names, DIVISIONS),
            Simplex(theme, STAGE, self.names, DIVISIONS),
        )
        self.end_entropies = panels.end_entropies(theme, MAP, self.label("entropy"), facts.start, facts.end)
        self.key = panels.shading_key(theme, *map(self.label, ("entropy", "low", "high")))
        self.key.move_to(_at(MAP, self.simplex.names[0].get_y()))
        across, up = (
            row(
                Formula(theme, f"{key} =", size=32),
                Text(self.label(key), theme.muted, 30, width=4.4, lines=1),
            )
            for key in ("theta_1", "theta_2")
        )
        self.plane = theta_plot(theme, STAGE, landmarks, across, up.rotate(np.pi / 2))
        across, up = (Formula(theme, key, size=36) for key in ("theta_1", "theta_2"))
        self.half_plane = theta_plot(theme, PANEL.inset(top=0.6), landmarks, across, up)
        views = [View.of_triangle(simplex, STAGE) for simplex in (self.simplex, self.centred)]
        views += [View.of_plane(self.plane), View.of_plane(self.half_plane)]
        parallelogram = views[WARPED].point([UNIFORM, facts.start, facts.product, facts.end, UNIFORM])
        self.rooms = [
            self.simplex.room(MAP).avoid(*self.end_entropies, self.key, *self._lit_lines(self.simplex)),
            self.centred.room(STAGE).avoid(*self._lit_lines(self.centred)),
            LabelPlacer(self.plane.area.inset(0.1, 0.1, 0.1, 0.1)).avoid(along(parallelogram, 200)),
            LabelPlacer(self.half_plane.area),
        ]
        self.t, self.atlas = ValueTracker(0), Atlas(views, landmarks)
        self.routes = Routes(theme, facts, self.t, self.atlas, self.rooms)

    def triangle(self) -> None:
        theme, facts, simplex = self.theme, self.facts, self.simplex
        self.stop, fold = ValueTracker(0), ValueTracker(0)
        box = PANEL.inset(left=0.7, bottom=0.13, top=0.1)
        self.bars = bars = panels.LiveBars(theme, facts, box, self.names, theme.q, [self.stop], facts.tour)
        self.unit = panels.unit_height(theme, simplex, bars.chart, self.label("probability"))
        with self.say("open"):
            simplex.shift(LEFT * MAP.center[0])
            self.play(
                during(0.4, 1, show(simplex.face, simplex.grid, simplex.names)),
                Create(simplex.edge),
                run_time=2,
            )
            self.wait_for(0.55)
            self.play(
                simplex.animate.shift(RIGHT * MAP.center[0]),
                during(0.5, 1, show(bars, shift=UP * 0.3)),
                run_time=1.4,
            )

        self.spokes, self.dot = spokes, dot = Fill(theme.q), Fill(theme.ink)
        follow(dot, self.stop, lambda stop: dot.discs(simplex.point(facts.tour(stop)), 0.15))
        follow(
            spokes,
            [self.stop, fold],
            lambda stop, fold: spokes.lines(panels.spokes(simplex, bars.chart, facts.tour(stop), fold)),
        )
        self.lengths = lengths = panels.spoke_lengths(theme, simplex, facts.tour(0))
        with self.say("fold"):
            self.add(spokes)
            self.play(Sweep(fold, 1, linear), during(0, 0.4, show(self.unit)), run_time=2.2, until=0.35)
            self.wait_for(0.45)
            self.play(Sweep(fold, 2, linear), run_time=2, until=0.85)
            self.play(show(dot, lengths), run_time=0.4)
        with self.say("move"):
            self.play(hide(lengths), run_time=0.25)
            self.play(Sweep(self.stop, 1), run_time=1)
            self.wait_for(0.55)
            for stop in (2, 3):
                self.play(Sweep(self.stop, stop), run_time=1.1)
                self.hold(0.2)
            self.play(show(lengths), run_time=0.3)

    def mixture(self) -> None:
        theme, facts, routes = self.theme, self.facts, self.routes
        box, top = PANEL.inset(0.5, 0.7, 0.5, 1.3), max(facts.start.max(), facts.end.max())
        mixed = panels.LiveBars(theme, facts, box, self.names, theme.m, [self.t], facts.m_at, top)
        with self.say("ends"):
            self.play(Sweep(self.stop, 4), during(0, 0.3, hide(self.lengths, self.spokes)), run_time=0.8)
            self.play(show(routes.ends, routes.letters), run_time=0.4)
            self.wait_for(0.5)
            self.play(Sweep(self.stop, 5), run_time=0.9)
            self.play(hide(self.dot, self.unit, self.bars), run_time=0.3)
            self.play(show(mixed, routes.m_dot), run_time=0.4)

        self.bars, self.slider = mixed, panels.slider(theme, PANEL._replace(top=-2.3), self.t)
        self.m_title = panels.path_title(self.label("m_or"), theme.m, line_swatch(theme.m), M_COLUMN.width)
        self.m_title.move_to(_at(PANEL, TITLE_Y))
        self.m_formula = Formula(theme, "paren.l", "1 - t", "paren.r thin", "a", "+", "t thin", "b", size=46)
        self.m_formula.move_to(_at(PANEL, FORMULA_Y))
        routes.m_drawn.set_value(0)
        with self.say("walk"):
            self.play(show(self.slider), self._letters_fly_in(), run_time=0.9)
            self.add(routes.m_path, routes.ends, routes.m_dot)
            self.play(self._walk(routes.m_drawn), run_time=2.5, until=0.55)
            self.play(show(self.m_title), self.reveal_title(), run_time=0.4)
        self.tell("half", Sweep(self.t, 0.5), run_time=1.4)

    def _letters_fly_in(self) -> list[Animation]:
        """The mixture's a and b come from the points of those names."""
        *first, a, plus, second, b = self.m_formula
        pairs = zip(self.routes.letters, (a, b), strict=True)
        flights = [ReplacementTransform(letter[0].copy(), part) for letter, part in pairs]
        return [*flights, *during(0.5, 1, show(*first, plus, second))]

    def _walk(self, *drawn: ValueTracker) -> list[Animation]:
        return [Sweep(tracker, 1, ease_in_out_sine) for tracker in (self.t, *drawn)]

    def multiply(self) -> None:
        theme, facts, routes = self.theme, self.facts, self.routes
        routes.e_drawn.set_value(0)
        routes.beyond.set_value(0)
        m = theme.m, [self.t], facts.m_at
        e = theme.e, [self.t, routes.beyond], lambda t, on: facts.beyond(on) if on else facts.e_at(t)
        self.charts, self.meters = [], []
        for column, live in ((M_COLUMN, m), (E_COLUMN, e)):
            box = column.inset(bottom=1.2, top=1.2)
            self.charts.append(panels.LiveBars(theme, facts, box, self.names, *live))
            meter = panels.entropy_meter(theme, self.label("entropy"), facts.entropy_digits, *live)
            self.meters.append(meter.move_to(_at(column, METER_Y)))
        self.e_title = panels.path_title(
            self.label("e"), theme.e, line_swatch(theme.e, dashed=True), E_COLUMN.width
        )
        self.e_title.move_to(_at(E_COLUMN, TITLE_Y))
        terms = [self.m_formula[index] for index in (3, 1, 6, 5)]  # a, 1 − t, b, t
        self.e_formula = panels.as_exponents(theme, *terms)
        self.e_formula.move_to(_at(E_COLUMN, FORMULA_Y + 0.04))
        with self.say("walk"):
            aside = [part.animate.set_x(M_COLUMN.center[0]) for part in (self.m_title, self.m_formula)]
            self.play(hide(self.bars), aside, Sweep(self.t, 0), run_time=0.6)
            self.play(show(self.charts[0]), run_time=0.3)
            sign, *powers = self.e_formula
            rising = [ReplacementTransform(old.copy(), new) for old, new in zip(terms, powers, strict=True)]
            self.play(rising, during(0.7, 1, show(sign, self.charts[1])), run_time=1.3)
            self.add(*routes.parts)
            self.play(show(self.e_title), run_time=0.3)
            self.play(self._walk(routes.e_drawn), run_time=3, until=0.95)
            self.play(self.reveal_title(), run_time=0.35)

        self.shading = panels.shading(theme, self.simplex)
        with self.say("shade"):
            self.add(self.shading, *routes.parts)
            self.play(
                hide(self.simplex.grid),
                show(self.shading, self.key, self.end_entropies, *self.meters),
                run_time=0.5,
            )
            self.wait_for(0.6)
            self.play(Sweep(self.t, 0.5), run_time=1.3)
        with self.say("compare"):
            for when, meter, dot in zip((0.15, 0.5), self.meters, (routes.m_dot, routes.e_dot), strict=True):
                self.wait_for(when)
                self.play(Indicate(meter[1], 1.25, theme.accent), Indicate(dot, 1.5, theme.accent))

    def full_and(self) -> None:
        theme, facts, routes, view = self.theme, self.facts, self.routes, self.atlas.views[AT_LEFT]
        mean, full = (
            Formula(theme, source, size=46).move_to(_at(E_COLUMN, FORMULA_Y))
            for source in ("prop sqrt(a dot b)", "prop a dot b")
        )
        title = panels.path_title(
            self.label("full_and"), theme.e, Stroke(theme.e, 5).discs(UP, 0.11), E_COLUMN.width
        )
        title.move_to(_at(E_COLUMN, TITLE_Y))
        trail = Stroke(theme.e, 3)
        follow(trail, routes.beyond, lambda on: trail.line(view.point(facts.beyond(np.linspace(0, on, 20)))))
        self.product_name = name = Formula(theme, ("a dot b", theme.e), size=44)
        self.rooms[AT_LEFT].place(name, view.point(facts.product), RIGHT)
        with self.say("further"):
            self.play(swap(self.e_formula, mean), Indicate(routes.e_dot, 1.5, theme.accent))
            self.wait_for(0.45)
            self.add(trail)
            self.play(
                during(0, 0.3, [*swap(mean, full), *swap(self.e_title, title), *show(routes.product)]),
                Sweep(routes.beyond, 1),
                during(0.7, 1, show(name)),
                run_time=2.4,
                until=0.95,
            )
        self.leaving = [title, full, trail, self.m_title, self.m_formula, *self.charts, *self.meters]
        self.leaving += [self.end_entropies, self.key, self.shading, self.slider]

    def _lit_lines(self, simplex: Simplex) -> list[Points]:
        """Where the line of equal odds comes to rest in `warp`."""
        step = grid_step(self.facts.landmarks())
        return [along(simplex.point(self.facts.odds_line(line * step)), 80) for line in range(3)]

    def warp(self) -> None:
        theme, routes, position, simplex = self.theme, self.routes, self.atlas.position, self.simplex
        eta = panels.grid_name(theme, "eta", self.label("eta"), theme.m).move_to(STAGE.at(0.16, 0.62))
        theta = panels.grid_name(theme, "theta", self.label("theta"), theme.e).move_to(STAGE.at(0.84, 0.62))
        self.sheet = sheet = Sheet(theme, self.atlas)
        grid = self.centred.grid.set_stroke(theme.m, opacity=0.45)
        aside = self.centred.corners[0] - simplex.corners[0]
        with self.say("eta"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.remove(simplex.face, simplex.edge).bring_to_back(sheet.face)
            labels = [part.animate.shift(aside) for part in (simplex.names, self.product_name)]
            self.play(Sweep(position, CENTRED), labels, run_time=0.9)
            self.play(Indicate(routes.e_path, 1, theme.accent), run_time=0.8)
            self.wait_for(0.45)
            self.add(grid, *routes.parts, routes.product)
            self.play(Create(grid), show(eta), run_time=1)

        step = grid_step(self.atlas.landmarks)
        odds, lit = ValueTracker(0), Stroke(theme.accent, 5)
        follow(lit, odds, lambda at: lit.line(self.centred.point(self.facts.odds_line(at))))
        ratio = panels.odds_meter(theme, self.label("odds"), odds).move_to(STAGE.at(0.84, 0.3))
        with self.say("theta"):
            self.play(hide(grid), dim(eta), run_time=0.4)
            self.add(sheet.theta_grid.update(), *routes.parts, routes.product)
            self.play(Create(sheet.theta_grid), show(theta), run_time=1.2)
            self.add(lit, *routes.parts, routes.product)
            self.play(show(lit, ratio), run_time=0.4)
            for line, when in ((1, 0.55), (2, 0.85)):
                self.wait_for(when)
                self.play(Sweep(odds, line * step), run_time=0.6)
        with self.say("stretch"):
            self.play(hide(eta, theta, simplex.names, self.product_name, lit, ratio), run_time=0.4)
            self.wait_for(0.15)
            self.play(Sweep(position, WARPED, _settling), run_time=5, until=0.95)
        self._read_plane()

    def _read_plane(self) -> None:
        theme, routes = self.theme, self.routes
        notes = PlaneNotes(theme, self.facts, self.label, self.atlas.views[WARPED], self.rooms[WARPED])
        behind = clearing(theme, *notes.names, *routes.letters, notes.rule[0]), clearing(theme, notes.rule[1])
        with self.say("result"):
            self.add(behind[0], *routes.parts, routes.product)
            self.play(
                show(self.plane, behind[0], notes.names, notes.rule[0]), self.reveal_title(), run_time=0.5
            )
            self.play(Indicate(routes.e_path, 1, theme.accent))
            self.wait_for(0.6)
            self.play(Indicate(routes.m_path, 1, theme.accent))
        with self.say("arrows"):
            self.add(notes.names, *routes.parts, routes.product, notes.arrows)
            self.play(Sweep(notes.adding, 1), show(notes.origin), run_time=1.2)
            self.wait_for(0.5)
            self.play(Sweep(notes.adding, 2), during(0.6, 1, show(behind[1], notes.rule[1])), run_time=1.4)
        self.leaving = [
            self.plane,
            *behind,
            notes.names,
            *notes.rule,
            notes.origin,
            notes.arrows,
            routes.product,
        ]

    def both(self) -> None:
        theme, routes, box, plane = self.theme, self.routes, MAP.inset(top=0.6), self.half_plane
        simplex = Simplex(theme, box, self.names, DIVISIONS)
        simplex.grid.set_stroke(theme.m, opacity=0.3)
        back = Atlas([self.atlas.views[AT_RIGHT], View.of_triangle(simplex, box)], self.atlas.landmarks)
        self.twin = twin = Routes(
            theme, self.facts, self.t, back, [LabelPlacer(plane.area), simplex.room(box)]
        )
        eta = panels.map_title(theme, "eta", self.label("eta_map"), theme.m, _at(MAP, TITLE_Y))
        theta = panels.map_title(theme, "theta", self.label("theta_map"), theme.e, _at(plane.area, TITLE_Y))
        with self.say("straight"):
            self.play(hide(*self.leaving), run_time=0.4)
            self.play(Sweep(self.atlas.position, AT_RIGHT), run_time=0.9)
            self.add(behind := clearing(theme, *routes.letters), *routes.parts)
            self.play(show(plane, behind, simplex), run_time=0.5)
            self.add(*twin.parts[:-1])
            self.play(Sweep(back.position, 1), during(0.8, 1, show(twin.letters)), run_time=1.4)
            self.play(show(eta), run_time=0.4)
            self.wait_for(0.8)
            self.play(show(theta), run_time=0.4)
        with self.say("output"):
            for stop in (0.1, 0.9, 0.5):
                self.play(Sweep(self.t, stop, ease_in_out_sine), run_time=1.6 if stop > 0.5 else 0.9)
