"""The data's samples, as dots in a strip and as bars under the bells."""

import numpy as np
from manim import DOWN, LEFT, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.notes import card
from lecturereel.kit.shapes import Stroke, points_of
from lecturereel.kit.styles import LABEL, styled
from lecturereel.theme import Theme
from mathcore.drift import density
from mathcore.importance import weight_shares
from scenes.importance.facts import Facts
from scenes.shared.bells import Bells
from scenes.shared.swarm import Swarm, swarm_heights, swarm_offsets, swarm_radii

_WAVE = 0.12
"""The share of a wave's passage in which one sample changes."""
_TALLEST = 1.15 * float(density(0))
"""A bar that is higher than this is left open at the top, with a break mark."""


class Samples(VGroup):
    """`drawn` and `weighted` are waves from the left, so that few dots change in any one frame.

    `picked` weights the example ahead of the others, and `marked` colours the heaviest. `which` chooses the
    data set.
    """

    def __init__(self, theme: Theme, bells: Bells, strip: Box, facts: Facts, gap: ValueTracker) -> None:
        self.drawn, self.picked, self.weighted, self.marked = (ValueTracker(0) for _ in range(4))
        self.which, self._data_sets = ValueTracker(0), facts.data_sets
        self._bells, self._strip = bells, strip
        self._take(facts)
        self._dots = Swarm(theme, theme.background, len(self._xs))
        self._edges = Stroke(theme.p, 3)
        super().__init__(self._edges, self._dots)
        follow(self, [self.which, gap, self.drawn, self.picked, self.weighted, self.marked], self._draw)

    def _take(self, facts: Facts) -> None:
        self._facts, self._xs = facts, facts.dots
        self._columns = self._bells.point(self._xs)[:, 0]
        self._offsets = swarm_offsets(self._columns, self._radii(facts.gap), self._strip.height)

    def _radii(self, gap: float) -> Points:
        return swarm_radii(weight_shares(self._xs, gap), self._strip.width, self._strip.height)

    def _placed(self, radii: Points) -> Points:
        strip = self._strip
        return points_of(self._columns, swarm_heights(self._offsets, radii, strip.bottom, strip.top))

    def swarm(self, gap: float) -> tuple[Points, Points]:
        """The dots' centres and radii when they are weighted for `gap`."""
        radii = self._radii(gap)
        return self._placed(radii), radii

    def lightest(self, theme: Theme, name: str) -> VGroup:
        """A named frame round the samples that the heaviest outweighs, where the script speaks of them."""
        facts, strip = self._facts, self._strip
        if facts.spread not in ("takeover", "uneven"):
            return VGroup()
        left, right = self._bells.point(facts.positions[[0, facts.outweighed - 1]])[:, 0]
        box = Box(left - 0.1, strip.bottom - 0.04, right + 0.02, strip.top + 0.04)
        words = card(theme, styled(theme, name, LABEL, width=2.9), theme.panel, 0.1)
        within = box.width > words.width + 0.2
        place = (
            box.inset(left=0.1)
            if within
            else strip._replace(left=min(self._columns[-1] + 0.8, strip.right - words.width))
        )
        return on(Layer.CARD, VGroup(Stroke(theme.ink, 3).rounded(box), dock(words, place, LEFT)))

    def _passed(self, wave: float, x: Points) -> Points:
        first, last = self._facts.bin_edges[[0, -1]]
        return np.clip((wave - (1 - _WAVE) * (x - first) / (last - first)) / _WAVE, 0, 1)

    def _draw(
        self, which: float, gap: float, drawn: float, picked: float, weighted: float, marked: float
    ) -> None:
        if self._data_sets[int(which)] is not self._facts:
            self._take(self._data_sets[int(which)])
        facts, even = self._facts, self._radii(0)
        sized = self._passed(weighted, self._xs)
        sized[facts.example] = picked
        radii = even + sized * (self._radii(gap) - even)
        count = np.count_nonzero(self._passed(drawn, self._xs))
        shown = slice(min(np.searchsorted(self._xs, self._bells.low), len(radii) - 1), count)
        self._dots.place(self._placed(radii)[shown], radii[shown], mark_heaviest=marked > 0)

        edges, plain = np.maximum(facts.bin_edges, self._bells.low), facts.bars_at(0)
        middles = (edges[:-1] + edges[1:]) / 2
        heights = plain + self._passed(weighted, middles) * (facts.bars_at(gap) - plain)
        heights *= self._passed(drawn, middles)
        lefts, rights = (self._bells.point(x, np.minimum(heights, _TALLEST)) for x in (edges[:-1], edges[1:]))
        tops, closed = np.concatenate([lefts, rights]), (heights > 0) & (heights <= _TALLEST)
        floor = self._bells.area.bottom
        cut, slant = heights > _TALLEST, points_of(0.08, 0.06)
        breaks = [DOWN * 0.14, DOWN * 0.28]
        self._edges.segments(
            np.concatenate(
                [points_of(tops[:, 0], floor), lefts[closed], *(lefts[cut] + at - slant for at in breaks)]
            ),
            np.concatenate([tops, rights[closed], *(rights[cut] + at + slant for at in breaks)]),
        )
