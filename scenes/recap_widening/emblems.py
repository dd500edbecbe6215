"""One emblem for each scene on widening and narrowing."""

import numpy as np

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme
from mathcore.descent import descend, logits_at
from mathcore.drift import density
from mathcore.epiplexity import checkpoints, experiment
from mathcore.geometry import e_geodesic, m_geodesic, product
from mathcore.information import Array, kl, normalise, softmax, surprise
from mathcore.radio import noise_floor, spectrum
from scenes.shared.bells import Hill
from scenes.shared.emblem import Emblem

_ACROSS = np.linspace(0, 1, 81)
_SHARES = np.array([0.1, 0.2, 0.25, 0.35, 0.1])
_DOT = 0.09


class OrAnd(Emblem):
    """Two bells become their mixture, and their product."""

    A, B = (normalise(density((_ACROSS - centre) / 0.12)) for centre in (0.3, 0.7))

    def __init__(self, theme: Theme, box: Box) -> None:
        self._either, self._both, self._floor = Hill(theme.m), Hill(theme.e), Stroke(theme.muted, 2.5)
        self._both.edge.dashed = True
        super().__init__(box, self._floor, self._either, self._both)

    def draw(self, t: float) -> None:
        both = product(self.A, self.B)
        mixed, multiplied = np.clip([2 * t, 2 * t - 1], 0, 1)
        curves = m_geodesic(self.A, self.B, mixed / 2), e_geodesic(self.B, both, multiplied)
        for hill, curve in zip((self._either, self._both), curves, strict=True):
            hill.line(self.point(_ACROSS, curve / both.max()), self.box.bottom)
        self._floor.line(self.point([0, 1], 0))


class _Triangle(Emblem):
    @property
    def corners(self) -> Points:
        side = min(self.box.width, self.box.height * 2 / np.sqrt(3))
        return self.box.center + side * points_of([-0.5, 0, 0.5], np.sqrt(3) / 4 * np.array([-1, 1, -1]))


class Geodesics(_Triangle):
    A, B = (0.68, 0.3, 0.02), (0.02, 0.3, 0.68)

    def __init__(self, theme: Theme, box: Box) -> None:
        self._edge, self._ends = Stroke(theme.muted, 2.5), Fill(theme.ink)
        self._m, self._e = Stroke(theme.m, 5), Stroke(theme.e, 5, dashed=True)
        super().__init__(box, self._edge, self._m, self._e, self._ends)

    def draw(self, t: float) -> None:
        corners = self.corners
        self._edge.polygon(corners)
        self._m.line(m_geodesic(self.A, self.B, [0, t]) @ corners)
        self._e.line(e_geodesic(self.A, self.B, t * _ACROSS[::4]) @ corners)
        self._ends.discs(np.array([self.A, self.B]) @ corners, _DOT)


class Scan(Emblem):
    DIAL = np.linspace(0, 1, 161)

    def __init__(self, theme: Theme, box: Box) -> None:
        self._caught, self._curve, self._needle = (
            Fill(theme.p, 0.5),
            Stroke(theme.p, 3),
            Stroke(theme.accent, 4),
        )
        self._power = spectrum(_SHARES, self.DIAL)
        super().__init__(box, self._caught, self._curve, self._needle)

    def draw(self, t: float) -> None:
        top, passed = self._power.max(), t >= self.DIAL
        curve, floor = (self.point(self.DIAL, power / top) for power in (self._power, noise_floor(self.DIAL)))
        self._curve.line(curve)
        self._caught.polygon(np.concatenate([curve[passed], floor[passed][::-1]]))
        self._needle.line(self.point(t, [0, 1]))


class Areas(Emblem):
    """Columns as wide as p. Their heights go from −log p to −log q, and the signed excess is KL."""

    Q = np.array([0.3, 0.04, 0.4, 0.06, 0.2])
    EDGES = np.append(0, np.cumsum(_SHARES))

    def __init__(self, theme: Theme, box: Box) -> None:
        self._kept, self._excess, self._entropy = Fill(theme.p, 0.3), Fill(theme.kl), Stroke(theme.p, 3)
        super().__init__(box, self._kept, self._excess, self._entropy)

    def _columns(self, shape: Fill | Stroke, low: Array, high: Array) -> None:
        top = surprise(self.Q).max()
        lower, upper = self.point(self.EDGES[:-1], low / top), self.point(self.EDGES[1:], high / top)
        shape.rects(*lower[:, :2].T, *upper[:, :2].T)

    def draw(self, t: float) -> None:
        data, model = surprise(_SHARES), surprise(e_geodesic(_SHARES, self.Q, t))
        self._columns(self._entropy, 0 * data, data)
        self._columns(self._kept, 0 * data, np.minimum(data, model))
        self._columns(self._excess, data, np.maximum(data, model))


class Projection(_Triangle):
    """The model slides along an exponential family to where KL is least."""

    DATA = np.array([0.47, 0.08, 0.45])
    ENDS = (0.9409, 0.0582, 0.0009), (0.0009, 0.0582, 0.9409)
    START = 0.2

    def __init__(self, theme: Theme, box: Box) -> None:
        self._edge, self._family, self._model = Stroke(theme.muted, 2.5), Stroke(theme.q, 4), Fill(theme.q)
        self._data, self._gap = Stroke(theme.p, 4), Stroke(theme.kl, 5)
        self._members = e_geodesic(*self.ENDS, _ACROSS)
        self._best = _ACROSS[kl(self.DATA, self._members).argmin()]
        super().__init__(box, self._edge, self._family, self._gap, self._data, self._model)

    def draw(self, t: float) -> None:
        corners, u = self.corners, self.START + t * (self._best - self.START)
        data, model = self.DATA @ corners, e_geodesic(*self.ENDS, u) @ corners
        self._edge.polygon(corners)
        self._family.line(self._members @ corners)
        self._gap.line([data, model])
        self._data.discs(data, _DOT)
        self._model.discs(model, 1.2 * _DOT)


class Descent(Emblem):
    STEPS = 80

    def __init__(self, theme: Theme, box: Box) -> None:
        self._model, self._data = Fill(theme.q), Stroke(theme.p, 4)
        self._path = descend(_SHARES, [1.3, -0.5, 0, -1, 0], self.STEPS, 1.0)
        self._top = softmax(self._path).max()
        super().__init__(box, self._model, self._data)

    def draw(self, t: float) -> None:
        q = softmax(logits_at(self._path, (self.STEPS + 1) ** t - 1))
        lefts = np.arange(len(q)) / len(q) + 0.02
        for bars, heights, margin in ((self._model, q, 0.025), (self._data, _SHARES, 0)):
            lower, upper = (
                self.point(lefts + margin, 0),
                self.point(lefts + 0.16 - margin, heights / self._top),
            )
            bars.rects(*lower[:, :2].T, *upper[:, :2].T)


class Structure(Emblem):
    """A real run's learning curve, and the area above its final loss."""

    def __init__(self, theme: Theme, box: Box) -> None:
        self._learned, self._left, self._curve = Fill(theme.kl, 0.8), Fill(theme.grid), Stroke(theme.ink, 4)
        stops = checkpoints(1500, 12)
        run = experiment(0, 32, 0.3, stops)[-1]
        losses = run.mean_losses(stops)
        self._losses = np.interp(_ACROSS, (stops[:-1] + stops[1:]) / 2 / stops[-1], losses / losses.max())
        self._final, self._axes = run.final_loss / losses.max(), Stroke(theme.muted, 2.5)
        super().__init__(box, self._left, self._learned, self._axes, self._curve)

    def draw(self, t: float) -> None:
        curve, floor = self.point(_ACROSS, self._losses), self.point(_ACROSS, self._final)
        self._curve.line(curve)
        self._learned.polygon(np.concatenate([curve[t >= _ACROSS], floor[t >= _ACROSS][::-1]]))
        self._left.polygon(self.point([0, t, t, 0], [0, 0, self._final, self._final]))
        self._axes.line(self.point([0, 0, 1], [1, 0, 0]))


class LogScores(Emblem):
    """Each day's log score hangs below it. The last day was ruled out, so its score is an arrow."""

    GIVEN = np.array([0.8, 0.8, 0.2, 0.8, 0.2, 0.0])

    def __init__(self, theme: Theme, box: Box) -> None:
        self._days, self._scores, self._endless = Stroke(theme.p, 4), Fill(theme.q), Fill(theme.stale)
        self._zero = Stroke(theme.muted, 2.5)
        super().__init__(box, self._days, self._scores, self._endless, self._zero)

    def draw(self, t: float) -> None:
        count = len(self.GIVEN)
        across, shown = (np.arange(count) + 0.5) / count, np.clip((count + 1) * t - np.arange(count), 0, 2)
        depths = np.minimum(shown[:-1], 1) * surprise(self.GIVEN[:-1]) / 4
        lower, upper = self.point(across[:-1] - 0.055, 0.82 - depths), self.point(across[:-1] + 0.055, 0.82)
        self._days.discs(self.point(across, 0.94), _DOT)
        self._scores.rects(*lower[:, :2].T, *upper[:, :2].T)
        tail, tip = self.point(across[-1], [0.82, 0.82 * (1 - shown[-1] / 2)])
        self._endless.arrows(tail, tip, 0.1)
        self._zero.line(self.point([0, 1], 0.82))


class Starved(Emblem):
    """KL against the probability that a model gives to one source, which falls toward zero."""

    SHARE, LEAST, MOST = 0.3, 0.006, 0.65

    def __init__(self, theme: Theme, box: Box) -> None:
        self._curve, self._axes, self._model = Stroke(theme.kl, 5), Stroke(theme.muted, 2.5), Fill(theme.q)
        self._data = Stroke(theme.p, 4)
        super().__init__(box, self._axes, self._curve, self._data, self._model)

    def _kl(self, given: Array | float) -> Array:
        return kl([self.SHARE, 1 - self.SHARE], np.stack([given, 1 - np.asarray(given)], axis=-1))

    def _on_curve(self, given: Array | float) -> Points:
        return self.point(np.divide(given, self.MOST), self._kl(given) / self._kl(self.LEAST))

    def draw(self, t: float) -> None:
        self._curve.line(self._on_curve(np.geomspace(self.LEAST, self.MOST, 60)))
        self._data.discs(self._on_curve(self.SHARE), _DOT)
        self._model.discs(self._on_curve(self.SHARE * (self.LEAST / self.SHARE) ** t), 1.2 * _DOT)
        self._axes.line(self.point([0, 0, 1], [1, 0, 0]))


EMBLEMS = {
    "or_and": OrAnd,
    "geodesics": Geodesics,
    "radio": Scan,
    "cross_entropy": Areas,
    "projection": Projection,
    "widening": Descent,
    "epiplexity": Structure,
    "forecasters": LogScores,
    "missing_station": Starved,
}
