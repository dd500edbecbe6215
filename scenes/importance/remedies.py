"""PPO beside offline DPO: one illustrative walk, with and without fresh samples."""

import numpy as np
from manim import LEFT, RIGHT, ValueTracker, VGroup, VMobject

from mathcore.importance import clipped_objective, draw_samples, weight_shares
from scenes.kit.bells import Bells, Hill
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.swarm import Swarm, swarm_heights, swarm_offsets, swarm_radii
from scenes.kit.text import Text, row
from scenes.theme import Theme

WALK, REFRESHES, SAMPLES, SEED = 2.4, 8, 100, 3


class Walk(VGroup):
    """A titled panel in which the policy walks, and its data is drawn anew in each of `rounds`."""

    def __init__(self, theme: Theme, box: Box, title: str, rounds: int) -> None:
        self.progress, self._box, self._rounds = ValueTracker(0), box, rounds
        inner = box.inset(0.25, 1.0, 0.25, 0.95)
        self._strip = inner._replace(top=inner.bottom + 1.45)
        self._bells = Bells(theme, inner._replace(bottom=self._strip.top + 0.12), WALK, "", numbered=False)
        self._policy, self._data, self._dots = Hill(theme.q), Stroke(theme.p, 5), Swarm(theme, theme.panel)
        self._draws = [draw_samples(SAMPLES, SEED + index) for index in range(rounds)]
        self._offsets = [
            swarm_offsets(self._bells.point(x)[:, 0], self._radii(x, WALK / rounds), self._strip.height)
            for x in self._draws
        ]
        super().__init__(
            Fill(theme.panel).rounded(box, 0.2),
            Text(title, theme.ink, 46, bold=True, width=inner.width, lines=1).at(
                box.at(0.5, 1) - [0, 0.48, 0]
            ),
            self._bells,
            self._policy,
            self._data,
            self._dots,
        )
        follow(self, self.progress, self._draw)

    def _radii(self, x: Points, gap: float) -> Points:
        return swarm_radii(weight_shares(x, gap), self._strip.width, self._strip.height)

    def _draw(self, progress: float) -> None:
        current = min(int(progress * self._rounds), self._rounds - 1)
        mean, origin = WALK * progress, WALK * current / self._rounds
        x, strip = self._draws[current], self._strip
        radii = self._radii(x, mean - origin)
        heights = swarm_heights(self._offsets[current], radii, strip.bottom, strip.top)
        self._bells.solid(self._policy, mean)
        self._bells.outline(self._data, origin)
        centres = points_of(self._bells.point(origin + x)[:, 0], heights)
        self._dots.place(centres, radii, mark_heaviest=mean - origin > 1)

    def note(self, side: int, *items: VMobject) -> VGroup:
        """A note at the foot of the panel, on the left (0) or the right (1)."""
        place = self._box.inset(0.3, 0.48, 0.3).at(side, 0)
        return row(*items).move_to(place, RIGHT if side else LEFT)


def clip_icon(color: str) -> VMobject:
    """The objective against the weight: it rises, and then is flat."""
    weights = np.linspace(0, 2.4, 13)
    return Stroke(color, 6).line(points_of(0.22 * weights, 0.26 * clipped_objective(weights, 0.2)))


def refresh_icon(color: str) -> VMobject:
    angles = np.radians(np.linspace(20, -250, 30))
    ring = 0.17 * points_of(np.cos(angles), np.sin(angles))
    head = Fill(color).arrows(ring[-1] + [-0.06, -0.01, 0], ring[-1] + [0.18, 0.02, 0])
    return VGroup(Stroke(color, 5).line(ring), head)


def cross_icon(color: str) -> VMobject:
    return Stroke(color, 6).segments(points_of(0, [0, 0.26]), [[0.26, 0.26], [0.26, 0]])
