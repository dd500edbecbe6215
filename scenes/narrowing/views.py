"""The dial for the strength, the table of rewards, and the policy's path on the simplex and in log-odds."""

from collections.abc import Callable
from functools import partial

import numpy as np
from manim import LEFT, RIGHT, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.kit.styles import HEADLINE, VALUE, Style, styled
from lecturereel.kit.text import Text
from lecturereel.script.display import fixed, typed
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.narrowing.facts import Facts
from scenes.shared.simplex import Simplex

_STRIDES = 4


def strength_dial(
    theme: Theme, box: Box, name: list[VMobject], strength: ValueTracker, most: float
) -> VGroup:
    """A slider that the strength drives."""
    words, track = box.columns(3, 2, gap=0.1)

    def read(now: float) -> str:
        return typed(now) if now == most else fixed(now, 2)

    def draw(now: float) -> None:
        place = track.inset(0.15, 0, 0.15).at(now / most if most else 0, 0.5)
        done.line([track.side(LEFT), place])
        knob.discs(place, 0.15)

    done, knob = Stroke(theme.e, 9), Fill(theme.e)
    rail = Stroke(theme.grid, 9).line([track.side(LEFT), track.side(RIGHT)])
    meter = dock(Meter(theme, name, strength, read, theme.e, style=HEADLINE, width=1.2), words, LEFT)
    return VGroup(meter, rail, follow(VGroup(done, knob), strength, draw))


def table_row(theme: Theme, band: Box, texts: list[str], color: str, style: Style = VALUE) -> list[Text]:
    """One cell for each kind of answer, after room for the row's name."""
    _, *cells = band.columns(1.2, 1, 1, 1, gap=0.05)
    pairs = zip(texts, cells, strict=True)
    return [dock(styled(theme, text, style, color, width=cell.width), cell) for text, cell in pairs]


def live_factors(theme: Theme, band: Box, facts: Facts, strength: ValueTracker) -> list[Text]:
    def draw(cell: Text, kind: int, now: float) -> None:
        cell.set_text("×" + fixed(facts.factors_at(min(now, facts.gentle))[kind], 2))

    cells = table_row(theme, band, ["1"] * len(facts.rewards), theme.e)
    return [follow(cell, strength, partial(draw, cell, kind)) for kind, cell in enumerate(cells)]


class Walk(VGroup):
    """The reference as a ring, the policy as a dot, and a footprint after each equal turn of the strength."""

    def __init__(
        self,
        theme: Theme,
        facts: Facts,
        place: Callable[[Array], Points],
        strength: ValueTracker,
        *view: ValueTracker,
    ) -> None:
        """`view` holds any other trackers on which `place` depends."""
        self.ring = cased(Stroke(theme.p, 5), theme.background)
        trail, prints, self.dot = Stroke(theme.e, 6, dashed=True), Fill(theme.e), Fill(theme.q_fill)
        strides = np.linspace(0, facts.strength, _STRIDES + 1)

        def draw(now: float, *_: float) -> None:
            path = place(now * np.linspace(0, 1, 80) ** 2)
            self.ring.discs(path[0], 0.2)
            trail.line(path if np.ptp(path, axis=0).any() else path[:1])
            prints.discs(place(strides[strides <= now]), 0.075)
            self.dot.discs(path[-1], 0.15)

        super().__init__(trail, prints, self.ring, self.dot)
        on(Layer.MARK, follow(self, [strength, *view], draw))


class CloseUp(VGroup):
    """The part of the simplex that holds the path. As `zoom` goes to 1, it grows to the simplex's size."""

    def __init__(self, theme: Theme, facts: Facts, simplex: Simplex) -> None:
        self.zoom, self._whole = ValueTracker(0), simplex.corners.copy()
        self._part, self._to_local = simplex.point(facts.close_up), np.linalg.inv(facts.close_up)
        self.marker = Fill(theme.accent, 0.6).polygon(self._part)
        """Shows on the whole simplex which part this is."""
        face, edge = Fill(theme.panel), Stroke(theme.accent, 3)

        def draw(_: float) -> None:
            face.polygon(self._corners)
            edge.polygon(self._corners)

        super().__init__(face, edge)
        follow(self, self.zoom, draw)

    @property
    def _corners(self) -> Points:
        return self._part + self.zoom.get_value() * (self._whole - self._part)

    def point(self, p: Array) -> Points:
        return p @ self._to_local @ self._corners


def log_odds_plane(theme: Theme, box: Box, facts: Facts, across: str, up: str) -> Plot:
    """Axes of log-odds that hold the whole walk."""
    ends = facts.log_odds_at([0, facts.strength])
    margin = max(0.15 * np.ptp(ends, axis=0).max(), 0.5)
    (left, bottom), (right, top) = ends.min(axis=0) - margin, ends.max(axis=0) + margin
    return Plot(theme, box, Axis(left, right, across), Axis(bottom, top, up))
