"""One emblem for each scene on stale data."""

import numpy as np

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.theme import Theme
from mathcore.importance import draw_samples, weight_shares
from mathcore.sawtooth import Sawtooth, equal_step_edges, map_sawtooth, rounds_sawtooth
from scenes.shared.emblem import Emblem
from scenes.shared.motifs import Wander
from scenes.shared.swarm import Swarm, swarm_heights, swarm_offsets, swarm_radii


class Weights(Emblem):
    GAP = 2.0

    def __init__(self, theme: Theme, box: Box) -> None:
        self._samples, self._swarm = draw_samples(100, seed=3), Swarm(theme, theme.panel)
        self._across = np.interp(self._samples, self._samples[[0, -1]], [0.02, 0.84])
        self._offsets = swarm_offsets(self._across * box.width, self._radii(box, 1), box.height)
        super().__init__(box, self._swarm)

    def _radii(self, box: Box, t: float) -> Points:
        shares = weight_shares(self._samples, self.GAP * t)
        return swarm_radii(shares, 1.6 * box.width, min(box.height, 0.4 * box.width))

    def draw(self, t: float) -> None:
        radii, centres = self._radii(self.box, t), self.point(self._across, 0)
        centres[:, 1] = swarm_heights(self._offsets, radii, self.box.bottom, self.box.top)
        self._swarm.place(centres, radii, mark_heaviest=t > 0.4)


class _Teeth(Emblem):
    def __init__(self, theme: Theme, box: Box, *marks: Fill | Stroke) -> None:
        self._lost, self._kept = Fill(theme.stale, 0.3), Fill(theme.fresh, 0.14)
        self._curve, self._axes = Stroke(theme.fresh, 5), Stroke(theme.muted, 2.5)
        super().__init__(box, self._lost, self._kept, self._axes, self._curve, *marks)

    def trace(self, teeth: Sawtooth, share_of_time: float) -> None:
        end = float(teeth.edges[-1])
        times, shares = teeth.trace(teeth.at(share_of_time * end))
        curve = self.point(times / end, shares)
        self._curve.line(curve)
        for area, level in ((self._lost, 1), (self._kept, 0)):
            area.polygon(np.concatenate([curve, self.point([share_of_time, 0], level)]))
        self._axes.line(self.point([0, 0, 1], [1, 0, 0]))


class Purchases(_Teeth):
    """The checks on purchase days, and then what lies between them."""

    def __init__(self, theme: Theme, box: Box) -> None:
        self._teeth, self._checks = map_sawtooth(0.7, 9, 3), Fill(theme.accent)
        super().__init__(theme, box, self._checks)

    def draw(self, t: float) -> None:
        self.trace(self._teeth, t)
        self._checks.discs(self.point(self._teeth.starts / self._teeth.edges[-1], 1), 0.1)


class Rounds(_Teeth):
    """More and more rounds, and the worst value rising above that of offline training."""

    COUNTS = (1, 2, 3, 4, 5, 6)

    def __init__(self, theme: Theme, box: Box) -> None:
        self._worst = Stroke(theme.stale, 3, dashed=True)
        self._offline = Stroke(theme.muted, 3)
        super().__init__(theme, box, self._offline, self._worst)

    def draw(self, t: float) -> None:
        rounds = self.COUNTS[round(t * (len(self.COUNTS) - 1))]
        teeth, offline = (rounds_sawtooth(equal_step_edges(1, n), distance=3, tau=0.8) for n in (rounds, 1))
        self._offline.line(self.point(*offline.trace()))
        self.trace(teeth, 1)
        self._worst.line(self.point([0, 1], teeth.worst))


EMBLEMS = {"drift": Wander, "importance": Weights, "map_refresh": Purchases, "rounds": Rounds}
