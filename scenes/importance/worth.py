"""The effective fraction against the gap, beside the data set that it leaves."""

from collections.abc import Callable

import numpy as np
from manim import LEFT, ValueTracker, VGroup

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import TITLE, VALUE
from lecturereel.kit.text import Readout
from lecturereel.script.display import count, inside, percent
from lecturereel.theme import Theme
from scenes.importance.facts import Facts
from scenes.shared.waffle import Waffle

_CELLS, _CURVE = STAGE.columns(6, 6.9, gap=0.5)
GRID, _COUNT, FOOT = _CELLS.rows(4.3, 0.7, 0.6, gap=0.1)
_LAW, _NUMBERS, _ = _CURVE.inset(left=3.1).rows(1.7, 1.7, 2.2, gap=0.1)


class Worth(VGroup):
    """`law` and `curve` are not among its parts, so that they can arrive on their own."""

    def __init__(
        self,
        theme: Theme,
        facts: Facts,
        gap: ValueTracker,
        label: Callable[..., str],
        written: Callable[[float], str],
    ) -> None:
        reach = max(3.0, 1.1 * facts.gap)
        fractions = Axis(0, 1, label("fraction"), format=percent, ticks=(0, 0.5, 1))
        self.plot = plot = Plot(theme, _CURVE, Axis(0, reach, label("gap_axis")), fractions, grid=False)
        plot.y_ticks.numbers.shift(LEFT * 0.07)  # clear of the dot on the axis
        gaps = np.union1d(np.linspace(0, 3, 50), [reach])
        self.curve = Stroke(theme.fresh, 6).line(plot.point(gaps, facts.fraction_at(gaps)))
        parts = ("1 / (E[w^2])", theme.fresh), "=", ("e^(-Delta^2)", theme.fresh)
        self.law = dock(Formula(theme, *parts, size=VALUE.size), _LAW)
        waffle, dot = Waffle(theme, GRID, facts.samples), Fill(theme.fresh)
        caption = Readout("", theme.fresh, VALUE.size, bold=True, width=GRID.width, lines=1).at(_COUNT.center)
        where = Readout("", theme.accent, VALUE.size, width=_NUMBERS.width, lines=1)
        share = Readout("", theme.fresh, TITLE.size, bold=True)
        dock(stack(where, share), _NUMBERS)

        def measure(now: float) -> None:
            fraction = float(facts.fraction_at(now))
            waffle.light(fraction)
            caption.set_text(label("worth", count=count(fraction * facts.samples)))
            dot.discs(plot.point(now, fraction), 0.13)
            where.set_text(f"Δ = {written(now)}")
            share.set_text(percent(inside(fraction) if now else fraction, 1))

        super().__init__(plot, waffle, caption, dot, where, share)
        follow(self, gap, measure)
