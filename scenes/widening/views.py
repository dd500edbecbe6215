"""Views of the run: its bars' numbers, its loss as a curve, and its path on the simplex."""

from collections.abc import Sequence

import numpy as np
from manim import DOWN, RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.bars import Numbers
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.notes import card
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.kit.styles import BODY, LABEL, styled
from lecturereel.kit.text import row
from lecturereel.script.display import fixed
from lecturereel.theme import Theme
from scenes.shared.simplex import Simplex
from scenes.widening.facts import Facts

_FOOTPRINTS = 30


def nested_numbers(theme: Theme, bars: LiveBars, facts: Facts, trackers: Sequence[ValueTracker]) -> Numbers:
    """Each rests on its solid bar where there is room: over the outline, it would be read as the data's."""
    numbers = on(Layer.MARK, Numbers(bars.chart, theme.q, 2))

    def draw(*now: float) -> None:
        q = facts.displayed_q(*now)
        numbers.set_values(q).nest(q, facts.p, bars.chart.bar_width)
        if numbers.readouts[q.argmin()].width > bars.chart.slot - 0.04:
            for readout in numbers.readouts:
                readout.set_text("")

    bars.follow(numbers, trackers, draw)
    return numbers


class LossCurve(VGroup):
    """Drawn as far as the current step. `gap` shades it down to the data's entropy."""

    def __init__(
        self, theme: Theme, box: Box, facts: Facts, step: ValueTracker, across: str, up: str
    ) -> None:
        self._theme, self._floor = theme, facts.data_entropy
        x = Axis(0, facts.steps, across, "log1p", whole=True)
        self.plot = plot = Plot(
            theme, box, x, Axis(0, max(facts.cross_entropy.max(), 0.1) * 1.04, up), grid=False
        )
        steps = facts.steps_tracing(facts.cross_entropy)
        path = plot.point(steps, facts.at(steps).cross_entropy)
        # A thick line would blot out a zigzag.
        zigzags = np.abs(np.diff(path[:, 1])).sum() > 2 * plot.area.height
        curve, dot = Stroke(theme.ink, 3 if zigzags else 7), Fill(theme.ink)
        shade, edge = Fill(theme.kl, 0.3), Stroke(theme.kl, 11)

        def until(now: float) -> Points:
            return np.vstack([path[steps < now], plot.point(now, facts.at(now).cross_entropy)])

        def draw(now: float) -> None:
            curve.line(so_far := until(now))
            dot.discs(so_far[-1], 0.12)

        def draw_gap(now: float) -> None:
            so_far, feet = until(now), plot.point([now, 0], self._floor)
            shade.polygon(np.vstack([so_far, feet]))
            edge.line([feet[0], so_far[-1]])

        level = Stroke(theme.p, 5, dashed=True).line(plot.point([0, facts.steps], self._floor))
        self.gap = follow(VGroup(shade, edge, level), step, draw_gap)
        super().__init__(plot, on(Layer.OUTLINE, follow(VGroup(curve, dot), step, draw)))

    def ground(self, name: str) -> tuple[VGroup, VGroup]:
        """Hatching under the floor, and its sign, which goes over the axes if the floor is too low for it."""
        theme, area = self._theme, self.plot.area
        ground = area._replace(top=self.plot.point(0, self._floor)[1])
        words = row(
            styled(theme, name, LABEL, theme.p, width=area.width - 2.6),
            styled(theme, fixed(self._floor), BODY, theme.p),
        )
        sign = on(Layer.CARD, card(theme, words, theme.p, 0.1))
        if ground.height > 0.9:
            sign.move_to(ground.center)
        else:
            sign.move_to(area.at(1, 1) + UP * 0.05, DOWN + RIGHT)
        return VGroup(hatch(Stroke(theme.p, 2, opacity=0.5), [ground], 0.25)), sign


class Journey:
    """The data as a ring, the model as a dot, and a footprint for each early step."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, step: ValueTracker, corners: list[str]) -> None:
        self.simplex = simplex = Simplex(theme, box, corners, divisions=5)
        self.ground = VGroup(simplex.face, simplex.grid, simplex.edge)
        if not facts.groups[1]:
            simplex.shift(UP * (box.center[1] - simplex.corners[0, 1]))
            self.ground = VGroup(Stroke(theme.muted, 3).line(simplex.corners[::2]))

        def place(steps: Points | float) -> Points:
            return simplex.point(facts.grouped(facts.at(steps).q))

        whole = np.arange(min(facts.steps, _FOOTPRINTS) + 1.0)
        steps = np.union1d(whole, facts.steps_tracing(facts.cross_entropy))
        path, footprints = place(steps), place(whole)
        trail, prints, self.dot = (
            Stroke(theme.q, 2 if facts.zigzags else 4),
            Fill(theme.q),
            Fill(theme.q_fill),
        )

        def draw(now: float) -> None:
            trail.line(np.vstack([path[steps < now], place(now)]))
            prints.discs(footprints[whole <= now], 0.06)
            self.dot.discs(place(now), 0.14)

        self.walk = on(Layer.OUTLINE, follow(VGroup(trail, prints, self.dot), step, draw))
        shares = facts.grouped(facts.p)
        data = simplex.point(shares)
        self.chord = Stroke(theme.m, 5).line([path[0], data])
        self.ingredients = [
            on(Layer.CARD, Fill(theme.p).discs(corner, 0.3 * np.sqrt(share)))
            for corner, share in zip(simplex.corners, shares, strict=True)
            if share
        ]
        ring = cased(Stroke(theme.p, 5), theme.background).discs(data, 0.2)
        self.ring = on(Layer.MARK, ring)
