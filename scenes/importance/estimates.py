"""Estimates of the policy's mean, over the axis of answers: one row for each data set."""

import numpy as np
from manim import UP, ValueTracker, VGroup

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Points
from lecturereel.kit.live import watch
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.theme import Theme
from mathcore.drift import density
from scenes.importance.facts import DATA_SETS, Facts
from scenes.importance.samples import Samples
from scenes.shared.bells import Bells

_ROWS = float(density(0)) * np.linspace(0.06, 0.94, DATA_SETS)


class Estimates(VGroup):
    """Each is a diamond, tied to the truth by its error. They appear as `samples` goes through the sets."""

    def __init__(self, theme: Theme, bells: Bells, facts: Facts, gap: ValueTracker, samples: Samples) -> None:
        self._bells, self._facts = bells, facts
        self._errors, self._marks = Stroke(theme.ink, 2, opacity=0.6), Fill(theme.ink)
        super().__init__(self._errors, self._marks)
        self.alone = ValueTracker(0)
        """At 1, only the current data set's estimate is drawn."""
        trackers = gap, samples.which, self.alone
        on(Layer.MARK, self)
        watch(self, lambda: (*(one.get_value() for one in trackers), bells.area), self._draw)

    def places(self, gap: float) -> Points:
        return self._bells.point(self._facts.estimates_at(gap), _ROWS)

    def without_heaviest(self, theme: Theme) -> VGroup:
        """Where the first data set's estimate would be but for one sample, and an arrow to there."""
        one, bells = self._facts, self._bells
        xs = np.clip([one.estimate_at(one.gap), one.estimate_without_heaviest], bells.low, bells.high)
        start, end = bells.point(xs, _ROWS[0])
        arrow = Fill(theme.ink).arrows(start + UP * 0.3, end + UP * 0.3, 0.05)
        return on(Layer.MARK, VGroup(diamonds(Fill(theme.ink, 0.55), end, 0.16), arrow))

    def _draw(self, gap: float, which: float, alone: float, _: object) -> None:
        area, rows = self._bells.area, slice(int(which) if alone else 0, int(which) + 1)
        places = self.places(gap)[rows]
        ends = np.clip(places, [area.left, -np.inf, 0], [area.right, np.inf, 0])
        self._errors.segments(self._bells.point(gap, _ROWS[rows]), ends)
        size = 0.16 if len(places) == 1 else max(0.085, 0.029 * area.height)
        diamonds(self._marks, places[places[:, 0] == ends[:, 0]], size)


def diamonds(shape: Fill, centres: Points, size: float) -> Fill:
    corners = size * np.array([[1, 0, 0], [0, 1, 0], [-1, 0, 0], [0, -1, 0], [1, 0, 0]])
    return shape.lines(centres.reshape(-1, 1, 3) + corners)


def close_up(facts: Facts) -> Points:
    """The ends of an axis that just holds both bells' peaks and every estimate."""
    marks = np.concatenate(
        [[0, facts.gap], facts.estimates_at(facts.first_gap), facts.estimates_at(facts.gap)]
    )
    margin = max(0.5, 0.08 * np.ptp(marks))
    return np.array([marks.min() - 1.5 * margin, marks.max() + margin])
