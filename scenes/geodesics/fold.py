"""Three bars that stack up to the triangle's height, and fold out into one point."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, RIGHT, UL, ValueTracker, VGroup, smooth

from lecturereel.kit.bars import BarChart
from lecturereel.kit.layout import Points
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, styled
from lecturereel.script.display import fixed
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.shared.simplex import Simplex


def spokes(
    theme: Theme,
    simplex: Simplex,
    chart: BarChart,
    tour: Callable[[float], Array],
    stop: ValueTracker,
    folded: ValueTracker,
) -> Fill:
    bars = Fill(theme.q_fill)
    return follow(
        bars, [stop, folded], lambda at, done: bars.lines(_outlines(simplex, chart, tour(at), done))
    )


def _outlines(simplex: Simplex, chart: BarChart, p: Array, progress: float) -> Points:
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
    places = feet - inward / np.linalg.norm(inward[0]) * [0.68, 0.33, 0]
    return VGroup(
        *(
            styled(theme, fixed(share), BODY, theme.q).at(place)
            for share, place in zip(p, places, strict=True)
        )
    )


def unit_height(theme: Theme, simplex: Simplex, chart: BarChart) -> Stroke:
    """A line that carries the chart's 1 over to the triangle's top."""
    ends = [chart.area.side(UL) + LEFT * 0.55, simplex.corners[1] + RIGHT * 0.15]
    return Stroke(theme.muted, 2, opacity=0.6, dashed=True).line(ends)
