"""The three motions of the lecture's title. Each leaves a trail of the distributions that it went through."""

import numpy as np

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Stroke
from lecturereel.theme import Theme
from mathcore.drift import density
from mathcore.geometry import e_geodesic, m_geodesic
from mathcore.information import Array, normalise
from scenes.shared.bells import TAIL, Hill, bell_curve
from scenes.shared.emblem import Emblem

_ACROSS = np.linspace(0, 1, 121)
_TRAIL = np.linspace(0, 1, 9, endpoint=False)


def _bump(centre: float, spread: float) -> Array:
    return normalise(density((_ACROSS - centre) / spread))


_ONE_PEAK = _bump(0.5, 0.075)
_THREE_PEAKS = np.array([0.3, 0.36, 0.34]) @ [_bump(0.19, 0.06), _bump(0.5, 0.075), _bump(0.8, 0.06)]
_ONE_CHOSEN = _bump(0.8, 0.055)


class _Reshaping(Emblem):
    def __init__(self, theme: Theme, box: Box, color: str, dashed: bool) -> None:
        self._trail, self._hill, self._floor = (
            Stroke(color, 2, opacity=0.55),
            Hill(color),
            Stroke(theme.muted, 2.5),
        )
        self._hill.edge.dashed = dashed
        self._top = self.path(np.linspace(0, 1, 21)).max()
        super().__init__(box, self._trail, self._hill, self._floor)

    def path(self, t: Array) -> Array:
        raise NotImplementedError

    def draw(self, t: float) -> None:
        *trail, now = self.point(_ACROSS, self.path(np.append(_TRAIL[t > _TRAIL], t)) / self._top)
        self._trail.lines(trail)
        self._hill.line(now, self.box.bottom)
        self._floor.line(self.point([0, 1], 0))


class Widen(_Reshaping):
    """Along an m-geodesic, from one peak to three."""

    def __init__(self, theme: Theme, box: Box) -> None:
        super().__init__(theme, box, theme.m, dashed=False)

    def path(self, t: Array) -> Array:
        return m_geodesic(_ONE_PEAK, _THREE_PEAKS, t)


class Narrow(_Reshaping):
    """Along an e-geodesic, from three peaks to one."""

    def __init__(self, theme: Theme, box: Box) -> None:
        super().__init__(theme, box, theme.e, dashed=True)

    def path(self, t: Array) -> Array:
        return e_geodesic(_THREE_PEAKS, _ONE_CHOSEN, t**3)  # the far peaks vanish early, so start slowly


class Wander(Emblem):
    """The policy's bell walks out of the data's outline."""

    REACH = 3.2

    def __init__(self, theme: Theme, box: Box) -> None:
        self._trail, self._policy, self._data = (
            Stroke(theme.q, 2, opacity=0.45),
            Hill(theme.q),
            Stroke(theme.p, 5),
        )
        self._floor = Stroke(theme.muted, 2.5)
        super().__init__(box, self._trail, self._policy, self._floor, self._data)

    def draw(self, t: float) -> None:
        means = self.REACH * np.array([0, *_TRAIL[t > _TRAIL][1:], t])
        data, *trail, policy = (bell_curve(self.box, -TAIL, self.REACH + TAIL, mean) for mean in means)
        self._trail.lines(trail)
        self._policy.line(policy, self.box.bottom)
        self._data.line(data)
        self._floor.line(self.point([0, 1], 0))


MOTIFS = {"widening": (Widen, Narrow), "stale": (Wander,)}
"""By part."""
