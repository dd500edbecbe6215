"""Draws from the wildcard, as tiles that pile up in the bars. A hundred of them have the area of all of p."""

import numpy as np
from manim import DOWN, LEFT, ValueTracker, VGroup

from lecturereel.kit.docking import stack
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Points
from lecturereel.kit.legend import Legend
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.notes import swatch
from lecturereel.kit.shapes import Fill, bounds, points_of
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, styled
from lecturereel.kit.text import Readout
from lecturereel.script.display import whole
from lecturereel.theme import Theme
from scenes.radio.facts import DRAWS, Facts

SLOW_DRAWS = 2
_GAP = 0.022


def per_row(facts: Facts) -> int:
    return 5 if len(facts.names) <= 8 else 2


def heights(facts: Facts, drawn: float = DRAWS) -> Points:
    """How high each pile reaches, as a share."""
    return np.ceil(facts.counts(int(drawn)) / per_row(facts)) * per_row(facts) / DRAWS


class Tally(VGroup):
    """One pile for each station. Draw n has landed when `drawn` reaches n."""

    def __init__(
        self, theme: Theme, facts: Facts, bars: LiveBars, drawn: ValueTracker, sources: Points
    ) -> None:
        """`sources` is where each draw sets out from."""
        self._facts, self._chart, self._sources = facts, bars.chart, sources
        self._stations = np.array(facts.draws)
        self._places = np.array([facts.counts(n)[station] for n, station in enumerate(facts.draws)])
        order = np.arange(DRAWS)
        self._launches = np.minimum(order, SLOW_DRAWS + 0.85 * (order - SLOW_DRAWS))
        super().__init__(*(Fill(theme.q_fill) for _ in facts.names))
        bars.follow(self, drawn, self._draw)
        size = (HEADLINE if len(facts.names) <= 6 else LABEL).size
        self.counts = on(Layer.MARK, VGroup(*(Readout("", theme.q, size, bold=True) for _ in facts.names)))
        bars.follow(self.counts, drawn, self._count)

    def _draw(self, drawn: float) -> None:
        chart, across = self._chart, per_row(self._facts)
        rows, columns = np.divmod(self._places, across)
        feet = chart.tops(np.zeros(chart.count))
        width, height = (chart.bar_width - 0.08) / across, chart.tops(across / DRAWS)[0, 1] - feet[0, 1]
        homes = feet[self._stations] + points_of((columns - (across - 1) / 2) * width, (rows + 0.5) * height)
        flown = np.clip((drawn - self._launches) / (np.arange(1, DRAWS + 1) - self._launches), 0, 1)
        x, y, _ = (self._sources + (homes - self._sources) * points_of(flown * (2 - flown), flown**2)).T
        size = np.minimum(6 * flown, 1)
        wide, high = size * (width / 2 - _GAP), size * (height / 2 - min(_GAP, height / 8))
        edges = np.array([x - wide, y - high, x + wide, y + high])
        for station, pile in enumerate(self):
            pile.rects(*edges[:, (self._stations == station) & (flown > 0)])

    def _count(self, drawn: float) -> None:
        below = points_of(self._chart.tops(0)[:, 0], bounds(self._chart.names).bottom) + DOWN * 0.24
        for readout, count, place in zip(self.counts, self._facts.counts(int(drawn)), below, strict=True):
            readout.set_text(whole(count)).at(place)


def key(theme: Theme, data: str, draws: str, drawn: ValueTracker) -> VGroup:
    """What the outlines are; and what the tiles are, with their number."""
    legend = Legend(theme, (swatch(theme.p, outline=True), data, "p"))
    name = [swatch(theme.q_fill), styled(theme, draws, width=2.6)]
    meter = Meter(theme, name, drawn, lambda count: whole(int(count)), theme.q, style=BODY)
    return stack(legend, meter, gap=0.15, align=LEFT)
