"""Our model, as a dot on a map and as bars, with the ghosts of a and b and a slider for t."""

import numpy as np
from manim import LEFT, RIGHT, UP, Animation, ValueTracker, VGroup, VMobject

from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.shapes import Fill, Stroke, cased, points_of
from lecturereel.kit.styles import BODY
from lecturereel.script.display import fixed
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.geodesics.atlas import Atlas
from scenes.geodesics.facts import Facts
from scenes.geodesics.routes import haloed

# In bar widths.
_SLIM, _GHOST, _GHOST_OFFSET = 0.62, 0.26, 0.5
_LETTER_ROOM = 1.16


class Model:
    """Its trackers are the arguments of `Facts.model`."""

    def __init__(self, theme: Theme, facts: Facts, atlas: Atlas, chart: LiveBars) -> None:
        self._theme, self._facts, self.chart = theme, facts, chart
        self.trackers = self.stop, self.t, self.multiplying, self.beyond = [ValueTracker(0) for _ in range(4)]
        self._width = ValueTracker(1)
        self.bars, self.dot = Fill(theme.q_fill), self.dot_on(atlas)
        chart.follow(
            self.bars,
            [self._width, *self.trackers],
            lambda width, *now: chart.chart.place(self.bars, facts.model(*now), width),
        )
        self.numbers = chart.numbers(
            theme.q, facts.model, self.trackers, digits=3, typed=lambda *now: facts.is_end(facts.model(*now))
        )
        haloed(self.numbers, theme.background)  # a long typed one reaches over the ghosts
        self.ghosts = [self._ghost("a", facts.start, -1), self._ghost("b", facts.end, 1)]

    def dot_on(self, atlas: Atlas) -> Fill:
        dot = on(Layer.CARD, Fill(self._theme.q)).set_stroke(self._theme.background, 5, 1, background=True)

        def draw(position: float, *now: float) -> None:
            dot.discs(atlas.at(position).point(self._facts.model(*now)), 0.16)

        return follow(dot, [atlas.position, *self.trackers], draw)

    def make_room(self, box: Box) -> list[Animation]:
        """Move the chart to `box`, with slim bars that are as tall as the paths allow."""
        return [*self.chart.reframe(box), self.fit(self._facts.e_path()), Sweep(self._width, _SLIM)]

    def fit(self, shown: Array) -> Animation:
        """Rescale the chart to hold these distributions, and the ghosts with their letters."""
        return self.chart.rescale(
            max(shown.max(), _LETTER_ROOM * np.max([self._facts.start, self._facts.end]))
        )

    def _ghost(self, letter: str, p: Array, side: int) -> VGroup:
        """An end's bars, faint, beside the model's."""
        chart, bars = self.chart.chart, Fill(self._theme.muted, 0.4)
        letters = [Formula(self._theme, letter, size=BODY.size) for _ in p]

        def draw() -> None:
            chart.place(bars, p, _GHOST, side * _GHOST_OFFSET)
            tops = chart.tops(p) + points_of(side * _GHOST_OFFSET * chart.bar_width, 0.1)
            for one, top in zip(letters, tops, strict=True):
                one.move_to(top, -UP)

        ghost = VGroup(bars, *letters)
        self.chart.follow(ghost, [], draw)
        return ghost

    def ring(self, end: int, genres: list[int]) -> VMobject:
        """A highlight on these bars of the ghost of a (end 0) or of b (end 1)."""
        p = (self._facts.start, self._facts.end)[end]
        chart = self.chart.chart
        x, y, _ = (chart.tops(p)[genres] + RIGHT * (2 * end - 1) * _GHOST_OFFSET * chart.bar_width).T
        half = _GHOST * chart.bar_width / 2 + 0.03
        return on(
            Layer.OUTLINE,
            Stroke(self._theme.accent, 5).rects(x - half, chart.area.bottom, x + half, y + 0.48),
        )

    def mixture_outline(self) -> VMobject:
        """The m-midpoint, over the model's bars. The numbers would be in its way."""
        outline = cased(Stroke(self._theme.m, 5), self._theme.background)
        return on(Layer.OUTLINE, self.chart.chart.place(outline, self._facts.m_midpoint, _SLIM))


def slider(theme: Theme, box: Box, t: ValueTracker) -> VGroup:
    left, right = box.side(LEFT) + RIGHT * 2.3, box.side(RIGHT) + LEFT * 0.65
    knob = Fill(theme.ink)
    follow(knob, t, lambda t: knob.discs(left + t * (right - left), 0.11))
    sign, a, b = (Formula(theme, source, size=BODY.size) for source in ("t =", "a", "b"))
    meter = Meter(theme, sign, t, lambda t: fixed(t, 2), style=BODY)
    return VGroup(
        Stroke(theme.muted, 3).line([left, right]),
        knob,
        meter.move_to(box.side(LEFT) + RIGHT * 0.25, LEFT),
        a.move_to(left + LEFT * 0.32),
        b.move_to(right + RIGHT * 0.32),
    )
