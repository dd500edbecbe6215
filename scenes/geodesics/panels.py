"""What stands beside the triangle: live bars, the slider for t, and the key to the shading."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup, VMobject, smooth

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import amount, compact, fixed
from lecturereel.theme import Theme
from mathcore.geometry import entropy_contours
from mathcore.information import Array, entropy
from scenes.geodesics.facts import Facts
from scenes.shared.simplex import Simplex

_LEVELS = (0.2, 0.4, 0.6, 0.8, 1.0)
_LAYER_OPACITY = 0.095


class LiveBars(VGroup):
    """Bars and their numbers, true to `distribution` of the trackers. At a and b they are as typed."""

    def __init__(
        self,
        theme: Theme,
        facts: Facts,
        box: Box,
        names: Sequence[str],
        color: str,
        trackers: list[ValueTracker],
        distribution: Callable[..., Array],
        top: float = 1.0,
    ) -> None:
        self.chart = chart = BarChart(theme, box, names, top)
        self.bars, self.numbers = Fill(color), chart.numbers(np.zeros(3), color)
        super().__init__(chart, self.bars, self.numbers)

        def draw(*values: float) -> None:
            p = distribution(*values)
            chart.place(self.bars, p)
            ends = [end for end in (facts.start, facts.end) if np.allclose(p, end, rtol=1e-12, atol=0)]
            self.numbers.set_values(ends[0] if ends else p, typed=bool(ends))

        follow(self, trackers, draw)


def entropy_meter(
    theme: Theme,
    name: str,
    digits: int,
    color: str,
    trackers: list[ValueTracker],
    distribution: Callable[..., Array],
) -> VGroup:
    value = Readout("", color, 40, bold=True, align=LEFT)
    follow(
        value, trackers, lambda *values: value.set_text(amount(float(entropy(distribution(*values))), digits))
    )
    return row(Text(name, theme.muted, 32, width=1.9, lines=1), value)


def end_entropies(theme: Theme, box: Box, name: str, a: Array, b: Array) -> VGroup:
    """The entropies of the two ends, in the corners of `box` that the triangle leaves free."""
    notes = VGroup()
    for across, letter, p in ((0.13, "a", a), (0.87, "b", b)):
        value = row(Formula(theme, f"{letter} :", size=44), Text(amount(float(entropy(p)), 2), theme.ink, 40))
        note = VGroup(Text(name, theme.muted, 32, width=1.6, lines=1), value).arrange(DOWN, buff=0.1)
        notes.add(note.move_to(box.at(across, 0.83)))
    return notes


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


def spokes(simplex: Simplex, chart: BarChart, p: Array, progress: float) -> Points:
    """Outlines of the bars as they leave `chart`, stack up to the triangle's height (1) and fold out (2).

    A point's distances from the three sides are its probabilities times that height.
    """
    base, height = simplex.point([0.5, 0, 0.5]), simplex.edge.height
    flown = np.array([smooth(share) for share in np.clip(1.6 * progress - np.array([0.3, 0, 0.6]), 0, 1)])
    folded = smooth(np.clip(progress - 1, 0, 1))
    stacked = base + points_of(0, height * np.array([p[1], 0, p[1] + p[0]]))
    hinges = simplex.point(p) - points_of(0, [0, height * p[1], 0])
    feet = (
        chart.tops(0 * p)
        + flown[:, None] * (stacked - chart.tops(0 * p))
        + np.sqrt(folded) * (hinges - stacked)
    )
    angles = np.pi / 2 + folded * np.radians([-60, 0, 60])
    seam = 0.04 * flown * (1 - folded)
    lengths = p * (chart.area.height + flown * (height - chart.area.height)) - seam
    halves = 0.06 + (1 - flown) ** 2 * (chart.bar_width / 2 - 0.06) + 0.06 * (1 - folded) * flown
    up = points_of(np.cos(angles), np.sin(angles)) * lengths[:, None]
    aside = points_of(np.sin(angles), -np.cos(angles)) * halves[:, None]
    return np.stack([feet - aside, feet + aside, feet + aside + up, feet - aside + up, feet - aside], axis=1)


def spoke_lengths(theme: Theme, simplex: Simplex, p: Array) -> VGroup:
    """Each probability, written where its folded bar meets a side."""
    inward = simplex.corners - simplex.corners.mean(axis=0)
    feet = simplex.point(p) - 1.5 * p[:, None] * inward
    places = feet - inward / np.linalg.norm(inward[0]) * [0.55, 0.33, 0]
    return VGroup(
        *(Text(fixed(share), theme.q, 32).at(place) for share, place in zip(p, places, strict=True))
    )


def unit_height(theme: Theme, simplex: Simplex, chart: BarChart, name: str) -> VGroup:
    """A scale from 0 to 1 for `chart`, and a line that carries its 1 over to the triangle's top."""
    area, apex = chart.area, simplex.corners[1]
    ticks = points_of(area.left, np.linspace(area.bottom, area.top, 3))
    numbers = [Text(compact(level), theme.muted, 30, align=RIGHT) for level in (0, 0.5, 1)]
    return VGroup(
        Stroke(theme.muted, 2.5).lines([ticks, *([tick, tick + LEFT * 0.08] for tick in ticks)]),
        Stroke(theme.muted, 2, opacity=0.6, dashed=True).line([ticks[2] + LEFT * 0.45, apex + RIGHT * 0.15]),
        Text(name, theme.muted, 30, align=RIGHT, width=1.6, lines=1).at(ticks[2] + points_of(0.3, 0.33)),
        *(number.at(tick + LEFT * 0.16) for number, tick in zip(numbers, ticks, strict=True)),
    )


def as_exponents(theme: Theme, *terms: VMobject) -> VGroup:
    """∝, and then copies of `terms` as base, exponent, base, exponent. Copies can fly without tearing."""
    formula = VGroup(Formula(theme, "prop", size=46), *(term.copy() for term in terms))
    for exponent in formula[2::2]:
        exponent.scale(0.7)
    formula.arrange(buff=0.05, aligned_edge=DOWN)
    formula[0].shift(LEFT * 0.1)
    formula[2::2].shift(UP * 0.17)
    return formula


def path_title(name: str, color: str, mark: VMobject, width: float) -> VGroup:
    return row(mark, Text(name, color, 36, bold=True, width=width - mark.width - 0.15, lines=1))


def shading(theme: Theme, simplex: Simplex) -> VGroup:
    """A translucent layer for each level of entropy."""
    contours = simplex.point(entropy_contours(_LEVELS, per_side=20))
    return VGroup(*(Fill(theme.muted, _LAYER_OPACITY).polygon(contour) for contour in contours))


def shading_key(theme: Theme, name: str, low: str, high: str) -> VGroup:
    lefts = 0.2 * np.arange(len(_LEVELS) + 1)
    right = lefts[-1] + 0.2
    scale = VGroup(
        Fill(theme.panel).rects(0, 0, right, 0.22),
        *(Fill(theme.muted, _LAYER_OPACITY).rects(left, 0, right, 0.22) for left in lefts[1:]),
        Stroke(theme.muted, 1.5, opacity=0.45).rects(0, 0, right, 0.22),
    )
    words = [Text(word, theme.muted, 28, width=1.1, lines=1) for word in (f"{name}:", low, high)]
    return row(words[0], words[1], scale, words[2], gap=0.1)


def map_title(theme: Theme, symbol: str, claim: str, color: str, centre: Points) -> VGroup:
    words = Text(claim, color, 38, bold=True, width=4.4, lines=1)
    title = row(Formula(theme, (f"{symbol} :", color), size=52), words, gap=0.2).set_x(centre[0])
    return title.shift(points_of(0, centre[1] - words.get_y()))


def grid_name(theme: Theme, symbol: str, meaning: str, color: str) -> VGroup:
    words = Text(meaning, color, 48, width=3.2, lines=1)
    return VGroup(Formula(theme, (symbol, color), size=140), words).arrange(DOWN, buff=0.3)


def odds_meter(theme: Theme, name: str, log_odds: ValueTracker) -> VGroup:
    """The ratio of two genres along one line of the θ grid."""
    value = Readout("", theme.accent, 48, bold=True, width=3.4, lines=1)
    follow(value, log_odds, lambda at: value.set_text(f"{fixed(np.exp(at), 1)} : 1"))
    return VGroup(Text(name, theme.accent, 36, width=3.4, lines=1), value).arrange(DOWN, buff=0.15)
