"""Every map on which the paths are shown, and what is written around each."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, RIGHT, UL, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.meter import Meter
from lecturereel.kit.notes import line_swatch
from lecturereel.kit.placer import LabelPlacer
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, LABEL, VALUE, styled
from lecturereel.kit.text import row
from lecturereel.script.display import fixed
from lecturereel.theme import Theme
from scenes.geodesics.atlas import Atlas, Sheet, View, theta_plot
from scenes.geodesics.facts import GENRES, Facts
from scenes.geodesics.routes import Routes, haloed
from scenes.shared.simplex import Simplex

MAP, PANEL = STAGE.columns(1, 1.04, gap=0.55)
LEFT_SIDE, _, RIGHT_SIDE = STAGE.columns(1, 1.25, 1, gap=0)
TITLES, PAIR = STAGE.rows(1, 9, gap=0.05)
ETA_HALF, BETWEEN, THETA_HALF = PAIR.columns(5.4, 1.5, 6.1, gap=0.2)
AT_LEFT, CENTRED, WARPED, SPLITTING, AT_RIGHT = range(5)
"""The maps of the atlas, in order. SPLITTING is the centred triangle again, on its way to the right."""


class Maps:
    def __init__(self, theme: Theme, facts: Facts, label: Callable[[str], str]) -> None:
        self._theme, self._facts, self._label = theme, facts, label
        landmarks, names = facts.landmarks(), [label(genre) for genre in GENRES]
        self.left, self.centred = (on(Layer.BACK, Simplex(theme, box, names, 10)) for box in (MAP, STAGE))
        across, up = (
            row(self._math(f"{key} =", LABEL.size), styled(theme, label(key), LABEL, theme.muted, width=4.4))
            for key in ("theta_1", "theta_2")
        )
        self.plane = theta_plot(theme, STAGE, landmarks, across, up.rotate(np.pi / 2))
        across, up = (self._math(key, BODY.size) for key in ("theta_1", "theta_2"))
        self.half_plane = theta_plot(theme, THETA_HALF, landmarks, across, up)
        views = [View.of_triangle(simplex, STAGE) for simplex in (self.left, self.centred)]
        views += [View.of_plane(self.plane), views[CENTRED], View.of_plane(self.half_plane)]
        self.legend = Legend(
            theme,
            (line_swatch(theme.m), label("m")),
            (line_swatch(theme.e, dashed=True), label("e")),
            upright=True,
            style=BODY,
            width=1.7,
        )
        dock(self.legend, MAP.inset(top=0.45), UL)
        self._rooms = [
            self.left.room(MAP).avoid(self.legend),
            self.centred.room(STAGE),
            LabelPlacer(self.plane.area.inset(0.1, 0.1, 0.1, 0.1)),
            self.centred.room(STAGE),
            LabelPlacer(self.half_plane.area),
        ]
        self.atlas = Atlas(views, landmarks)
        self.routes, self.sheet = Routes(theme, facts, self.atlas, self._rooms), Sheet(theme, self.atlas)

    def _math(self, source: str, size: float, color: str | None = None) -> Formula:
        return Formula(self._theme, (source, color or self._theme.ink), size=size)

    def product_name(self) -> VMobject:
        name = self._math("a dot b", VALUE.size, self._theme.q)
        return self._rooms[AT_LEFT].place(name, self.left.point(self._facts.product), RIGHT)

    def grid_name(self, symbol: str, color: str) -> VGroup:
        """η to the left of the centred triangle, or θ to its right."""
        meaning = styled(self._theme, self._label(symbol), HEADLINE, color, width=3.2)
        name = stack(self._math(symbol, DISPLAY.size, color), meaning)
        return dock(name, (LEFT_SIDE if symbol == "eta" else RIGHT_SIDE).inset(top=0.1), UP)

    def axis(self, axis: int, level: ValueTracker) -> VGroup:
        """One coordinate of θ: the line on which it has this level, its value, and what it means."""
        theme, key = self._theme, f"theta_{axis + 1}"
        sign = self._math(f"{key} =", VALUE.size, theme.accent)
        meter = Meter(theme, sign, level, lambda at: fixed(at, 2, signed=True), theme.accent)
        meaning = styled(theme, self._label(key), BODY, width=RIGHT_SIDE.width - 0.4, lines=2)
        note = dock(stack(meter, meaning, gap=0.15), RIGHT_SIDE.inset(left=0.2, top=1.7 + 1.35 * axis), UP)
        return VGroup(self.sheet.level_line(theme.accent, axis, level), note)

    def path_name(self, key: str) -> VMobject:
        """The name of the path "m" or "e", beside it on the θ plane."""
        theme, facts = self._theme, self._facts
        color, path, side = (theme.e, facts.e_at, UP) if key == "e" else (theme.m, facts.m_at, DOWN)
        name = haloed(styled(theme, self._label(key), HEADLINE, color, width=2.6), theme.panel)
        return self._rooms[WARPED].place(name, self.atlas.views[WARPED].point(path([0.5, 0.75, 0.25])), side)

    def choices(self) -> list[VGroup]:
        """OR to the left of the centred triangle, and AND to its right."""
        theme, label = self._theme, self._label
        return [
            dock(
                stack(
                    styled(theme, label(move), DISPLAY, color, width=3),
                    row(
                        line_swatch(color, dashed=key == "e"),
                        styled(theme, label(key), BODY, color, width=2.4),
                    ),
                ),
                side.inset(top=0.8),
                UP,
            )
            for move, key, color, side in (("or", "m", theme.m, LEFT_SIDE), ("and", "e", theme.e, RIGHT_SIDE))
        ]
