"""The forecasters' cards, the count of each weather, and the running averages."""

from collections.abc import Callable
from functools import partial

from manim import DOWN, LEFT, UP, ValueTracker, VGroup

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import MIN_TEXT_SIZE, Box
from lecturereel.kit.live import follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE, VALUE, styled
from lecturereel.kit.text import Readout, fits_in, row
from lecturereel.script.display import fitted, typed, whole
from lecturereel.theme import Theme
from scenes.forecasters.almanac import Icons
from scenes.forecasters.facts import WEATHERS, Facts

_KINDS = range(len(WEATHERS))
_PER_ROW = 3


def forecast_text(value: float, fits: Callable[[str], bool]) -> str:
    """As typed, with no zeros added, if that fits."""
    return typed(value) if fits(typed(value)) else fitted(value, 3, fits, as_typed=True)


def weather_chart(theme: Theme, box: Box) -> tuple[LiveBars, Icons]:
    """A chart with icons for names."""
    chart = LiveBars(theme, box.inset(bottom=0.25), [" "] * len(WEATHERS))
    return chart, Icons(theme, min(0.6, 0.85 * chart.chart.slot)).place(chart.tops(0) + DOWN * 0.4, _KINDS)


def tally(theme: Theme, days: list[int]) -> VGroup:
    counts = [
        row(Icons(theme, 0.55).place(UP[None] * 0, [kind]), styled(theme, whole(count), VALUE, width=1.1))
        for kind, count in enumerate(days)
    ]
    return row(*counts, gap=0.4) if max(days) < 100 else stack(*counts, gap=0).scale(0.85)


class Card(VGroup):
    def __init__(self, theme: Theme, facts: Facts, who: int, box: Box) -> None:
        self.box, q = box, facts.forecasts[who]
        roomy = box.width > 3.5
        inner = box.inset(0.9, 0.2, 0.15, 0.15) if roomy else box.inset(0.03, 0.1, 0.03, 0.8)
        self.chart, icons = weather_chart(theme, inner)
        self.bars = self.chart.solid(theme.q_fill, q)
        room = self.chart.chart.slot - 0.04
        texts = [forecast_text(value, fits_in(room, MIN_TEXT_SIZE)) for value in q]
        self.numbers = [
            styled(theme, text, HEADLINE if roomy else LABEL, theme.q, width=room) for text in texts
        ]
        for number, top in zip(self.numbers, self.chart.tops(q), strict=True):
            number.at(top + UP * 0.25)
        self.title = dock(styled(theme, facts.names[who], TITLE), box.inset(0.25, 0, 0, 0.15), UP + LEFT)
        panel = on(Layer.BACK, Fill(theme.panel).rounded(box))
        super().__init__(panel, self.chart, icons, self.bars, *self.numbers, self.title)


class Standings(VGroup):
    """Each forecaster's average over the days that have been scored."""

    def __init__(self, theme: Theme, facts: Facts, box: Box, name: str, scored: ValueTracker) -> None:
        self._theme, self._facts = theme, facts
        head, body = box.columns(1, 6.5, gap=0.05)
        count = len(facts.names)
        bands = body.rows(*[1] * -(-count // _PER_ROW), gap=0)
        self.cells = [cell for band in bands for cell in band.columns(*[1] * _PER_ROW, gap=0.05)][:count]
        style = VALUE if len(bands) == 1 else BODY
        self.names, self.averages = [], []
        for who, cell in enumerate(self.cells):
            letter = styled(theme, facts.names[who], style._replace(bold=True))
            self.names.append(dock(letter, cell.inset(left=0.14), LEFT))
            average = Readout("", theme.ink, style.size, align=LEFT, width=cell.width - 0.68, lines=1)
            average.at(cell.inset(left=0.6).side(LEFT))
            self.averages.append(follow(average, scored, partial(self._write, average, who)))
        self.title = dock(styled(theme, name, width=head.width), head, LEFT)
        super().__init__(self.title, *self.names, *self.averages)

    def _write(self, text: Readout, who: int, scored: float) -> None:
        day = round(scored)
        text.set_text(self._facts.score_text(self._facts.averages_after(day)[who]) if day else "?")
        text.set_fill(self._theme.stale if "∞" in text.string else self._theme.ink)
