"""PPO beside offline DPO: one illustrative walk, with and without fresh samples."""

import numpy as np
from manim import LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, styled
from lecturereel.kit.text import row
from lecturereel.theme import Theme
from mathcore.importance import clipped_objective, draw_samples, left_behind, weight_shares
from scenes.shared.bells import Bells, Hill
from scenes.shared.swarm import crosses, swarm_heights, swarm_offsets, swarm_radii

WALK, REFRESHES, SAMPLES, SEED = 2.4, 8, 36, 3
MARGIN, HEAVIEST = 0.2, 3.0


def title(theme: Theme, box: Box, short: str, long: str) -> VGroup:
    """A method's initials, over what they stand for."""
    width = box.width - 0.5
    lines = styled(theme, short, HEADLINE, width=width), styled(theme, long, LABEL, theme.muted, width=width)
    return dock(stack(*lines, gap=0.08), box.inset(top=0.18), UP)


def inside(box: Box) -> Box:
    """What a panel's title and notes leave free."""
    return box.inset(0.25, 1.3, 0.25, 1.25)


def note(theme: Theme, box: Box, line: int, words: str, *after: VMobject, good: bool) -> VGroup:
    """The first (0) or second (1) note at the foot of a panel."""
    color = theme.fresh if good else theme.stale
    mark, text = (
        styled(theme, "✓" if good else "×", BODY, color),
        styled(theme, words, BODY, color, width=4.2),
    )
    place = box.inset(left=0.4, bottom=0.15)._replace(top=box.bottom + 1.2).rows(1, 1, gap=0)[line]
    return dock(row(mark, text, *after, gap=0.18), place, LEFT)


class Ceiling(VGroup):
    """What a good answer earns against its weight, with a sample that swells as it rides the curve."""

    def __init__(self, theme: Theme, box: Box, across: str, up: str, name: str) -> None:
        self.weight = ValueTracker(0)
        weights = Axis(0, HEAVIEST + 0.3, across, ticks=(0, 1, 2, 3))
        plot = Plot(theme, box, weights, Axis(0, 1.8, up, ticks=()), grid=False)
        level = plot.point([0, HEAVIEST + 0.3], 1 + MARGIN)
        words = styled(theme, name, BODY, theme.fresh, width=2).at(plot.point(0.4, 1 + MARGIN) + UP * 0.35)
        curve, dot = Stroke(theme.fresh, 6), Fill(theme.p)

        def draw(weight: float) -> None:
            passed = np.array([0, min(weight, 1 + MARGIN), weight])
            points = plot.point(passed, clipped_objective(passed, MARGIN))
            curve.line(points)
            dot.discs(points[-1], 0.22 * np.sqrt(weight))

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
        self.policy, self.data = Hill(theme.q, theme.q_fill), Stroke(theme.p, 5)
        self.dots, self.stale = Fill(theme.p), Stroke(theme.stale, 4)
        self._source = Formula(theme, (source, theme.p), size=44)
        self._draws = [draw_samples(SAMPLES, SEED + index) for index in range(rounds)]
        self._offsets = [
            swarm_offsets(self._bells.point(x)[:, 0], self._radii(x, WALK / rounds), self._strip.height)
            for x in self._draws
        ]
        super().__init__(self._bells, self.policy, self.data, self._source, self.dots, self.stale)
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
        self._bells.solid(self.policy, mean)
        self._bells.outline(self.data, origin)
        self._source.move_to(self._bells.peak(origin) + points_of(-0.7, -0.3), RIGHT)
        centres = points_of(self._bells.point(origin + x)[:, 0], heights)
        self.dots.discs(centres[~stale], radii[~stale])
        crosses(self.stale, centres[stale], 0.065)
