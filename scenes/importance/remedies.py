"""PPO beside offline DPO: one illustrative walk, with and without fresh samples."""

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from lecturereel.theme import Theme
from mathcore.importance import clipped_objective, draw_samples, left_behind, weight_shares
from scenes.shared.bells import Bells, Hill
from scenes.shared.swarm import crosses, swarm_heights, swarm_offsets, swarm_radii

WALK, REFRESHES, SAMPLES, SEED = 2.4, 8, 36, 3
MARGIN, HEAVIEST = 0.2, 3.0


def panel(theme: Theme, box: Box, title: str) -> VGroup:
    name = Text(title, theme.ink, 46, bold=True, width=box.width - 0.5, lines=1)
    return VGroup(Fill(theme.panel).rounded(box, 0.2), name.at(box.at(0.5, 1) - UP * 0.48))


def inside(box: Box) -> Box:
    """What a panel's title and notes leave free."""
    return box.inset(0.25, 1.4, 0.25, 0.95)


def note(box: Box, line: int, *items: VMobject) -> VGroup:
    """The first (0) or second (1) note at the foot of a panel."""
    return row(*items, gap=0.18).move_to(box.at(0, 0) + points_of(0.4, 0.98 - 0.56 * line), LEFT)


class Ceiling(VGroup):
    """What a good answer earns against its weight, with a sample that swells as it rides the curve."""

    def __init__(self, theme: Theme, box: Box, across: str, up: str, name: str) -> None:
        self.weight = ValueTracker(0)
        weights = Axis(0, HEAVIEST + 0.3, across, ticks=(0, 1, 2, 3))
        plot = Plot(theme, box, weights, Axis(0, 1.8, up, ticks=()), grid=False)
        level = plot.point([0, HEAVIEST + 0.3], 1 + MARGIN)
        words = Text(name, theme.fresh, 34, width=2, lines=1).at(plot.point(2, 1 + MARGIN) + UP * 0.5)
        curve, dot = Stroke(theme.fresh, 6), Fill(theme.p)

        def draw(weight: float) -> None:
            passed = np.array([0, min(weight, 1 + MARGIN), weight])
            points = plot.point(passed, clipped_objective(passed, MARGIN))
            curve.line(points)
            dot.discs(points[-1], 0.15 * np.sqrt(weight))

        super().__init__(plot, Stroke(theme.muted, 2.5, dashed=True).line(level), words, curve, dot)
        follow(self, self.weight, draw)


class Walk(VGroup):
    """The policy walks. Its data is drawn anew and weighted in each of `rounds`.

    With one round it is offline DPO, which has no weights: its dots stay equal, and stale ones are crossed.
    """

    def __init__(self, theme: Theme, box: Box, rounds: int, source: str) -> None:
        self.progress, self._rounds = ValueTracker(0), rounds
        self._strip = box._replace(top=box.bottom + 1.3)
        self._bells = Bells(theme, box._replace(bottom=self._strip.top + 0.12), WALK, "", numbered=False)
        self._policy, self._data = Hill(theme.q), Stroke(theme.p, 5)
        self.dots, self.stale = Fill(theme.p), Stroke(theme.stale, 4)
        self._source = Formula(theme, (source, theme.p), size=44)
        self._draws = [draw_samples(SAMPLES, SEED + index) for index in range(rounds)]
        self._offsets = [
            swarm_offsets(self._bells.point(x)[:, 0], self._radii(x, WALK / rounds), self._strip.height)
            for x in self._draws
        ]
        super().__init__(self._bells, self._policy, self._data, self._source, self.dots, self.stale)
        follow(self, self.progress, self._draw)

    def _radii(self, x: Points, gap: float) -> Points:
        shares = weight_shares(x, gap if self._rounds > 1 else 0)
        return swarm_radii(shares, 0.6 * self._strip.width, self._strip.height)

    def _draw(self, progress: float) -> None:
        current = min(int(progress * self._rounds), self._rounds - 1)
        mean, origin = WALK * progress, WALK * current / self._rounds
        x, strip = self._draws[current], self._strip
        radii, stale = self._radii(x, mean - origin), left_behind(x, mean - origin)
        heights = swarm_heights(self._offsets[current], radii, strip.bottom, strip.top)
        self._bells.solid(self._policy, mean)
        self._bells.outline(self._data, origin)
        self._source.move_to(self._bells.peak(origin) + points_of(-0.7, -0.3), RIGHT)
        centres = points_of(self._bells.point(origin + x)[:, 0], heights)
        self.dots.discs(centres[~stale], radii[~stale])
        crosses(self.stale, centres[stale], 0.065)
