"""What stands beside the triangle: live bars, the slider for t, and the key to the shading."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DOWN, LEFT, RIGHT, ValueTracker, VGroup

from mathcore.geometry import entropy_contours
from mathcore.information import Array, entropy
from scenes.display import fixed
from scenes.kit.bars import BarChart
from scenes.kit.formula import Formula
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.simplex import Simplex
from scenes.kit.text import Readout, Text, row
from scenes.theme import Theme

_LEVELS = (0.2, 0.4, 0.6, 0.8, 1.0)
_LAYER_OPACITY = 0.055


class LiveBars(VGroup):
    """Bars and their numbers, true to `distribution` of the trackers."""

    def __init__(
        self,
        theme: Theme,
        box: Box,
        names: Sequence[str],
        color: str,
        trackers: list[ValueTracker],
        distribution: Callable[..., Array],
    ) -> None:
        self.chart = chart = BarChart(theme, box, names)
        self.bars, self.numbers = Fill(color), chart.numbers(np.zeros(3), color)
        super().__init__(chart, self.bars, self.numbers)

        def draw(*values: float) -> None:
            self.shown = distribution(*values)
            chart.place(self.bars, self.shown)
            self.numbers.set_values(self.shown)

        follow(self, trackers, draw)


def entropy_meter(
    theme: Theme, name: str, color: str, trackers: list[ValueTracker], distribution: Callable[..., Array]
) -> VGroup:
    value = Readout("", color, 40, bold=True, align=LEFT)
    follow(value, trackers, lambda *values: value.set_text(fixed(float(entropy(distribution(*values))), 2)))
    return row(Text(name, theme.muted, 32, width=1.9, lines=1), value)


def thumbnail(theme: Theme, box: Box, letter: str, p: Array) -> VGroup:
    """A small chart of one end: its baseline, bars, numbers and letter."""
    chart = BarChart(theme, box, [" "] * 3, top=max(0.6, p.max()))
    name = Formula(theme, letter, size=44).move_to(chart.area.at(0.5, 0) + DOWN * 0.27)
    return VGroup(chart.axis, chart.solid(p, theme.muted), chart.numbers(p, theme.muted, 2), name)


def slider(theme: Theme, box: Box, t: ValueTracker) -> VGroup:
    left, right = box.at(0, 0.5) + RIGHT * 2.3, box.at(1, 0.5) + LEFT * 0.65
    knob, value = Fill(theme.ink), Readout("", theme.ink, 36, align=LEFT)
    follow(knob, t, lambda t: knob.discs(left + t * (right - left), 0.11))
    follow(value, t, lambda t: value.set_text(fixed(t, 2)))
    return VGroup(
        Stroke(theme.muted, 3).line([left, right]),
        knob,
        row(Formula(theme, "t =", size=36), value).move_to(box.at(0, 0.5) + RIGHT * 0.25, LEFT),
        Formula(theme, "a", size=36).move_to(left + LEFT * 0.32),
        Formula(theme, "b", size=36).move_to(right + RIGHT * 0.32),
    )


def spokes(simplex: Simplex, chart: BarChart, p: Array, folded: Array) -> Points:
    """Outlines of the bars on their way (`folded`, 0 to 1 each) from `chart` to stand on the triangle's sides.

    A point's distances from the three sides are its probabilities times the triangle's height.
    """
    corners = simplex.corners
    heights = 1.5 * (corners - corners.mean(axis=0))
    share = folded[:, None]
    feet = (1 - share) * chart.tops(0 * p) + share * (simplex.point(p) - p[:, None] * heights)
    angles = np.pi / 2 + folded * np.radians([120, 0, -120])
    lengths = p * ((1 - folded) * chart.area.height + folded * heights[1, 1])
    up = points_of(np.cos(angles), np.sin(angles)) * lengths[:, None]
    aside = points_of(np.sin(angles), -np.cos(angles)) * (
        0.055 + (1 - share) ** 2 * (chart.bar_width / 2 - 0.055)
    )
    return np.stack([feet - aside, feet + aside, feet + aside + up, feet - aside + up, feet - aside], axis=1)


def shading(theme: Theme, simplex: Simplex) -> VGroup:
    """A translucent layer for each level of entropy, and then their contours."""
    contours = simplex.point(entropy_contours(_LEVELS))
    lines = Stroke(theme.muted, 1.5, opacity=0.45).lines(np.concatenate([contours, contours[:, :1]], axis=1))
    return VGroup(*(Fill(theme.muted, _LAYER_OPACITY).polygon(contour) for contour in contours), lines)


def shading_key(theme: Theme, name: str, low: str, high: str) -> VGroup:
    lefts = 0.2 * np.arange(len(_LEVELS) + 1)
    right = lefts[-1] + 0.2
    scale = VGroup(
        Fill(theme.panel).rects(0, 0, right, 0.22),
        *(Fill(theme.muted, _LAYER_OPACITY).rects(left, 0, right, 0.22) for left in lefts[1:]),
        Stroke(theme.muted, 1.5, opacity=0.45).rects(lefts, 0, lefts + 0.2, 0.22),
    )
    words = [Text(word, theme.muted, 28, width=1.1, lines=1) for word in (f"{name}:", low, high)]
    return row(words[0], words[1], scale, words[2], gap=0.1)
