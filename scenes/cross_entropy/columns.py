"""Columns whose base is a share and whose height is a surprise, so that their area is an entropy."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DOWN, UP, ValueTracker, VGroup, VMobject, rotation_matrix
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Shape, Stroke, cased, points_of
from lecturereel.kit.styles import TITLE, styled
from lecturereel.script.display import MINUS
from lecturereel.theme import Theme
from scenes.cross_entropy.facts import Facts

_SLAB = 0.14
"""The thickness of a bar that lies on its side."""
_SQUARE = points_of([-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]) / 2


def _rects(shape: Shape, boxes: Sequence[Box]) -> Shape:
    return shape.rects(*np.reshape(boxes, (-1, 4)).T)


def _tipping(bar: Box, slab: Box, share: float) -> Points:
    """The corners of an upright bar, this share of the way to lying on its side."""
    width, height = np.array([bar.width, bar.height]) * (1 - share) + share * np.array([_SLAB, slab.width])
    turn = rotation_matrix(share * np.pi / 2, np.array([0.0, 0.0, 1.0]))
    corners = (_SQUARE * [width, height, 0]) @ turn
    return np.asarray(corners + bar.toward(slab, share).side(DOWN) + DOWN * corners[:, 1].min())


def cancelling(gains: list[Box], savings: list[Box], progress: float) -> tuple[list[Box], list[Box]]:
    """The savings, cut up, this far on their way to replace the same area at the tops of the gains."""
    gains, savings = ([box for box in boxes if box.width * box.height > 1e-9] for boxes in (gains, savings))
    if not (progress and gains and savings):
        return gains, savings
    gained, saved = ([box.width * box.height for box in boxes] for boxes in (gains, savings))
    lost = min(sum(saved) / sum(gained), 1)
    places = [box.inset(bottom=(1 - lost) * box.height).columns(*saved, gap=0) for box in gains]
    pieces = [
        piece.toward(slots[index], progress)
        for index, box in enumerate(savings)
        for piece, slots in zip(box.columns(*gained, gap=0), places, strict=True)
    ]
    return [box.inset(top=progress * lost * box.height) for box in gains], pieces


class Columns:
    """One for each station. `evenness` picks the data, as in `Facts.data_at`, and `stage` the model."""

    def __init__(
        self, theme: Theme, area: Box, facts: Facts, evenness: ValueTracker, stage: ValueTracker
    ) -> None:
        self.area, self._facts, self._theme = area, facts, theme
        self._evenness, self._stage = evenness, stage
        self.ceiling = ValueTracker(facts.ceiling_at(1))
        self.first, self.others = ValueTracker(0), ValueTracker(0)
        """The largest station and the rest: bars of the chart at 0, on their sides at 1, and columns at 2."""
        self.spread = ValueTracker(0)
        """The first column goes from the axis, with its corner on the curve, to its place in the row."""
        self.levelled = ValueTracker(0)
        """The tint flows like water to the average height, keeping its area."""
        self.netted = ValueTracker(0)
        """The savings move onto the gains and cancel as much of them, so that the solid rest is KL."""
        self.ruler = NumberLine(theme, 5, upright=True)
        follow(self.ruler, self.ceiling, lambda ceiling: self.ruler.draw(area, ceiling))

    @property
    def _shares(self) -> Points:
        return self._facts.data_at(self._evenness.get_value())

    def point(self, across: ArrayLike, nats: ArrayLike) -> Points:
        area, up = self.area, np.minimum(np.divide(nats, self.ceiling.get_value()), 1)
        return points_of(area.left + area.width * np.asarray(across), area.bottom + area.height * up)

    def boxes(self, low: ArrayLike, high: ArrayLike, stations: ArrayLike | None = None) -> list[Box]:
        shares = self._shares
        lefts = np.cumsum(shares) - shares
        lefts[self._facts.widest] *= self.spread.get_value()
        lower, upper = self.point(lefts, low), self.point(lefts + shares, high)
        chosen = np.flatnonzero(shares) if stations is None else np.ravel(stations)
        return [Box(*lower[i, :2], *upper[i, :2]) for i in chosen]

    def _corners(self, chart: BarChart, heights: Points) -> list[Points]:
        corners, shares, half = [], self._shares, chart.bar_width / 2
        for station, column in zip(np.flatnonzero(shares), self.boxes(0, heights), strict=True):
            phase = (self.first if station == self._facts.widest else self.others).get_value()
            slab, (x, top, _) = column._replace(top=column.bottom + _SLAB), chart.tops(shares)[station]
            if phase >= 1:
                box = slab.toward(column, phase - 1)
                corners.append(_SQUARE * [box.width, box.height, 0] + box.center)
            elif phase > 0:
                corners.append(_tipping(Box(x - half, chart.area.bottom, x + half, top), slab, phase))
        return corners

    def data(self, chart: BarChart) -> tuple[Shape, Shape]:
        """The columns at the data's own surprise, made of the bars of `chart`: a tint, and outlines."""
        theme, facts = self._theme, self._facts
        tint, outlines = Fill(theme.p, 0.3), on(Layer.OUTLINE, cased(Stroke(theme.p, 5), theme.background))

        def draw(shape: Shape, levelled: float) -> None:
            heights = np.minimum(facts.surprise_of(self._shares), self.ceiling.get_value())
            shape.lines(self._corners(chart, heights + levelled * (facts.data_entropy - heights)))

        view = [self.first, self.others, self.spread, self.ceiling, self._evenness]
        follow(tint, [self.levelled, *view], lambda levelled, *_: draw(tint, levelled))
        return tint, follow(outlines, view, lambda *_: draw(outlines, 0))

    def _following_model(self, mobject: VMobject, draw: Callable[[Points, Points], object]) -> VMobject:
        """`draw` gets the data's heights and the model's."""
        facts = self._facts
        return follow(
            mobject,
            [self._stage, self.ceiling, self.netted],
            lambda now, *_: draw(facts.surprise, facts.model_at(now).surprise),
        )

    def model(self) -> VMobject:
        solid = Fill(self._theme.q_fill).set_stroke(self._theme.background, 2)
        return self._following_model(solid, lambda _, model: _rects(solid, self.boxes(0, model)))

    def _excess(self, data: Points, model: Points) -> tuple[list[Box], list[Box]]:
        gains, savings = self.boxes(data, np.maximum(data, model)), self.boxes(np.minimum(data, model), data)
        return cancelling(gains, savings, self.netted.get_value())

    def gains(self) -> VMobject:
        solid = Fill(self._theme.kl).set_stroke(self._theme.background, 2)
        return self._following_model(solid, lambda *heights: _rects(solid, self._excess(*heights)[0]))

    def savings(self) -> VMobject:
        lines = Stroke(self._theme.kl, 3)
        return self._following_model(lines, lambda *heights: hatch(lines, self._excess(*heights)[1]))

    def signs(self) -> VMobject:
        """Whether each column's excess counts for or against, over the columns that are thick enough."""
        facts = self._facts
        roomy = np.flatnonzero(facts.p * self.area.width > 0.45)
        signs = VGroup(*(styled(self._theme, "", TITLE, self._theme.kl) for _ in roomy))

        def draw(data: Points, model: Points) -> None:
            terms = np.take(facts.signs_at(self._stage.get_value()), roomy)
            boxes = self.boxes(0, np.maximum(data, model), roomy)
            for sign, term, box in zip(signs, terms, boxes, strict=True):
                sign.set_text("+" if term > 0 else MINUS if term < 0 else "").at(box.at(0.5, 1) + UP * 0.24)

        return self._following_model(signs, draw)
