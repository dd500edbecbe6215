"""Two outcomes on a line: the triangle's lower edge, which grows, and then stretches into log-odds."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.axis import Axis, round_step
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, VALUE, styled
from lecturereel.kit.text import row
from lecturereel.theme import Theme
from mathcore.geometry import theta, warped_pair
from scenes.geodesics.facts import STEPS, Facts
from scenes.geodesics.routes import diamonds, haloed
from scenes.shared.simplex import Simplex

AREA = Box(STAGE.left + 0.7, -1.85, STAGE.right - 0.7, 1.0)
"""The line lies along its bottom, and the steps of t along its top."""
_LOW_TOP = -0.9
_SPAN = 0.84
"""The share of the line between a and b, once it is in log-odds."""


class OddsLine:
    """Each tracker goes from 0 to 1.

    `drop` lets the e-geodesic fall to the edge of `simplex`, `grow` makes that edge the line, `threaded` ties
    each step of t to its place, `lowered` makes room above, and `stretch` turns probability into log-odds.
    """

    def __init__(self, theme: Theme, facts: Facts, simplex: Simplex, label: Callable[[str], str]) -> None:
        self._theme, self._facts, self.simplex = theme, facts, simplex
        self.drop, self.grow, self.stretch, self.threaded, self.lowered = (ValueTracker(0) for _ in range(5))
        self._odds = theta(facts.e_at(STEPS))[:, 0]
        first, last = self._odds[[0, -1]]
        half = max(abs(last - first) / 2 / _SPAN, 0.5)
        self._range = (first + last) / 2 + half * np.array([-1, 1])
        self._way = 1 if last >= first else -1
        self.path, self.line, self.threads = self._path(), self._line(), self._threads()
        below = AREA.side(DOWN) + DOWN * 0.72
        self.names = VGroup(
            *(
                styled(theme, label(key), BODY, width=2.4).move_to(below).align_to(STAGE.side(side), side)
                for key, side in (("first", LEFT), ("second", RIGHT))
            )
        )
        self.shares = VGroup(
            NumberLine(theme, 4, upright=False).draw(AREA, Axis(0, 1, ticks=[0, 0.25, 0.5, 0.75, 1])),
            styled(theme, label("share"), BODY, theme.muted, width=6).move_to(below),
        )
        name = styled(theme, label("theta_1"), BODY, theme.e, width=6)
        self.log_odds = VGroup(
            NumberLine(theme, 12, upright=False).draw(AREA, Axis(*self._range)),
            row(Formula(theme, ("theta =", theme.e), size=BODY.size), name).move_to(below),
        )
        self.ticks = self._ticks()
        self.parts = [self.path, self.line, self.threads, self.names]

    def _on_line(self, log_odds: ArrayLike, stretch: float) -> Points:
        """The line shows all probabilities at first, and at last the range of log-odds around a and b."""
        whole, shown = warped_pair([-1e3, 1e3], 0), warped_pair(self._range, 0)
        low, high = warped_pair(self._range, stretch) + (1 - stretch) * (whole - shown)
        across = (warped_pair(log_odds, stretch) - low) / (high - low)
        return points_of(AREA.left + across * AREA.width, AREA.bottom)

    def _places(self, t: ArrayLike, drop: float, grow: float, stretch: float) -> Points:
        on_triangle = self.simplex.point(self._facts.without_middle(t, drop))
        on_line = self._on_line(theta(self._facts.e_at(t))[:, 0], stretch)
        return on_triangle + grow * (on_line - on_triangle)

    def _path(self) -> VGroup:
        theme = self._theme
        path, steps, ends = Stroke(theme.e, 6, dashed=True), Fill(theme.e), Fill(theme.ink)
        letters = [haloed(Formula(theme, letter, size=VALUE.size), theme.background) for letter in "ab"]

        def draw(*now: float) -> None:
            places = self._places(STEPS, *now)
            path.line(self._places(np.linspace(0, 1, 97), *now))
            diamonds(steps, places)
            ends.discs(places[[0, -1]], 0.135)
            # The letters stand above the line, but beside the top corner, which has its name above it.
            lifts = 0.36 - 0.45 * self._facts.without_middle([0, 1], now[0])[:, 1]
            beside = places[[0, -1]] + points_of(0.34 * self._way * np.array([-1, 1]), lifts)
            for letter, place in zip(letters, beside, strict=True):
                letter.move_to(place)

        group = on(Layer.MARK, VGroup(path, steps, ends, *letters))
        return follow(group, [self.drop, self.grow, self.stretch], draw)

    def _line(self) -> Stroke:
        line, full = Stroke(self._theme.muted, 3), np.array([AREA.at(0, 0), AREA.at(1, 0)])
        return follow(
            line, self.grow, lambda grow: line.line((1 - grow) * self.simplex.corners[::2] + grow * full)
        )

    def _ticks(self) -> Stroke:
        """Equal steps of log-odds, which crowd toward the ends until the line is stretched."""
        ticks, step = Stroke(self._theme.e, 3), round_step(float(np.ptp(self._range)), 12)
        levels = step * np.arange(np.ceil(self._range[0] / step), self._range[1] // step + 1)

        def draw(stretch: float) -> None:
            places = self._on_line(levels, stretch)
            ticks.segments(places + DOWN * 0.1, places + UP * 0.2)

        return follow(ticks, self.stretch, draw)

    def _threads(self) -> VGroup:
        theme = self._theme
        rail, knots, threads = Stroke(theme.muted, 3), Fill(theme.ink), Stroke(theme.e, 2.5, opacity=0.75)
        start, end = (Formula(theme, f"t = {t}", size=BODY.size) for t in (0, 1))
        outward = self._way * RIGHT

        def draw(threaded: float, lowered: float, stretch: float) -> None:
            across = self._way * (STEPS - 0.5) * _SPAN * AREA.width
            tops = points_of(across, AREA.top + lowered * (_LOW_TOP - AREA.top))
            feet = self._on_line(self._odds, stretch)
            grown = np.clip(threaded * (len(STEPS) + 1) / 2 - np.arange(len(STEPS)) / 2, 0, 1)
            rail.line(tops[[0, -1]])
            knots.discs(tops, 0.07)
            threads.segments(tops, tops + grown[:, None] * (feet - tops))
            start.next_to(tops[0], -outward, buff=0.2)
            end.next_to(tops[-1], outward, buff=0.2)

        group = VGroup(threads, rail, knots, start, end)
        return follow(group, [self.threaded, self.lowered, self.stretch], draw)
