"""The data's samples, as dots in a strip and as bars under the bells."""

import numpy as np
from manim import ValueTracker, VGroup

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme
from mathcore.drift import density
from mathcore.importance import weight_shares
from scenes.importance.facts import Facts
from scenes.shared.bells import Bells
from scenes.shared.swarm import Swarm, swarm_heights, swarm_offsets, swarm_radii

_WAVE = 0.12
"""The share of a wave's passage in which one sample changes."""
_TALLEST = 1.22 * float(density(0))
"""A bar that is higher than this is left open at the top."""


class Samples(VGroup):
    """`drawn` and `weighted` are waves from the left, so that few dots change in any one frame.

    `picked` weights the example ahead of the others, and `marked` colours the heaviest.
    """

    def __init__(self, theme: Theme, bells: Bells, strip: Box, facts: Facts, gap: ValueTracker) -> None:
        self.drawn, self.picked, self.weighted, self.marked = (ValueTracker(0) for _ in range(4))
        self._bells, self._strip, self._facts, self._xs = bells, strip, facts, facts.dots
        self._columns = bells.point(self._xs)[:, 0]
        self._offsets = swarm_offsets(self._columns, self._radii(facts.gap), strip.height)
        self._dots = Swarm(theme, theme.background, len(self._xs))
        self._bodies, self._edges = Fill(theme.p, 0.16), Stroke(theme.p, 3)
        super().__init__(self._bodies, self._edges, self._dots)
        follow(self, [gap, self.drawn, self.picked, self.weighted, self.marked], self._draw)

    def _radii(self, gap: float) -> Points:
        return swarm_radii(weight_shares(self._xs, gap), self._strip.width, self._strip.height)

    def _placed(self, radii: Points) -> Points:
        strip = self._strip
        return points_of(self._columns, swarm_heights(self._offsets, radii, strip.bottom, strip.top))

    def swarm(self, gap: float) -> tuple[Points, Points]:
        """The dots' centres and radii when they are weighted for `gap`."""
        radii = self._radii(gap)
        return self._placed(radii), radii

    def _passed(self, wave: float, x: Points) -> Points:
        first, last = self._facts.bin_edges[[0, -1]]
        return np.clip((wave - (1 - _WAVE) * (x - first) / (last - first)) / _WAVE, 0, 1)

    def _draw(self, gap: float, drawn: float, picked: float, weighted: float, marked: float) -> None:
        facts, even = self._facts, self._radii(0)
        sized = self._passed(weighted, self._xs)
        sized[facts.example] = picked
        radii = even + sized * (self._radii(gap) - even)
        count = np.count_nonzero(self._passed(drawn, self._xs))
        self._dots.place(self._placed(radii)[:count], radii[:count], mark_heaviest=marked > 0)

        edges, plain = facts.bin_edges, facts.bars_at(0)
        middles = (edges[:-1] + edges[1:]) / 2
        heights = plain + self._passed(weighted, middles) * (facts.bars_at(gap) - plain)
        heights *= self._passed(drawn, middles)
        lefts, rights = (self._bells.point(x, np.minimum(heights, _TALLEST)) for x in (edges[:-1], edges[1:]))
        tops, closed = np.concatenate([lefts, rights]), (heights > 0) & (heights <= _TALLEST)
        floor = self._bells.area.bottom
        self._bodies.rects(lefts[:, 0], floor, rights[:, 0], lefts[:, 1])
        self._edges.segments(
            np.concatenate([points_of(tops[:, 0], floor), lefts[closed]]),
            np.concatenate([tops, rights[closed]]),
        )
