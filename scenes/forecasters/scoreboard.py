"""One row for each forecaster: the forecast, a hanging bar for each day's score, and the average."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, RIGHT, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, fits_in
from lecturereel.script.display import fitted, typed, whole
from lecturereel.theme import Theme
from scenes.forecasters.almanac import PAGE, page_of, weather_colors
from scenes.forecasters.facts import Facts

BOARD = Box(-2.0, -1.85, 6.7, 2.1)
NAME, FORECAST, DAILY, AVERAGE = BOARD.inset(left=0.15, right=0.15).columns(0.45, 2.1, 4.0, 1.45, gap=0.13)
WEATHER_XS = np.array([column.center[0] for column in FORECAST.columns(1, 1, 1, gap=0)])
_LABEL_WIDTH = 0.66


def forecast_text(value: float, fits: Callable[[str], bool]) -> str:
    """As typed, with no zeros added, if that fits."""
    return typed(value) if fits(typed(value)) else fitted(value, 3, fits, as_typed=True)


def probability_label(value: float, color: str, size: float) -> Text:
    """Narrow enough to stand by one of three bars."""
    text = forecast_text(value, fits_in(_LABEL_WIDTH, MIN_TEXT_SIZE))
    return Text(text, color, size, width=_LABEL_WIDTH, lines=1)


class Row:
    def __init__(self, theme: Theme, facts: Facts, who: int, box: Box) -> None:
        self._theme, self._facts, self._who, self.box = theme, facts, who, box
        roomy = box.height > 1
        self.base, self.full = box.bottom + (0.4 if roomy else 0.3), box.top - (0.12 if roomy else 0.04)
        self.name = Text(facts.names[who], theme.ink, 56 if roomy else 44, bold=True).at(self._in(NAME))
        tops = self.base + facts.forecasts[who] * (self.full - self.base)
        self.bars = Fill(theme.q).rects(WEATHER_XS - 0.22, self.base, WEATHER_XS + 0.22, tops)
        self.forecast = VGroup(
            Fill(theme.panel).rounded(box),
            self.name,
            Stroke(theme.muted, 2).line([[FORECAST.left, self.base], [FORECAST.right, self.base]]),
            self.bars,
            *(
                probability_label(value, theme.q, 32 if roomy else MIN_TEXT_SIZE).at(place)
                for value, place in zip(
                    facts.forecasts[who], points_of(WEATHER_XS, (box.bottom + self.base) / 2), strict=True
                )
            ),
        )
        self.strip = DAILY._replace(left=DAILY.left + 0.5, bottom=box.bottom + 0.06, top=self.full - 0.08)
        possible = facts.daily_scores[:, facts.frequencies > 0]
        deepest = -possible[np.isfinite(possible)].min(initial=-1)
        self.unit = 0.68 * self.strip.height / deepest
        """The length of one nat, the same in every row."""
        self.daily = [Fill(color) for color in weather_colors(theme)]
        self.plunges = Fill(theme.stale)
        self.average = Readout("", theme.ink, 48, align=RIGHT, width=AVERAGE.width, lines=1)
        self.infinity = Text("", theme.stale, 80 if roomy else 56, bold=True, align=RIGHT)
        for text in (self.average, self.infinity):
            text.at(points_of(AVERAGE.right - 0.08, box.center[1]))
        depths = [0, round(deepest)] if roomy else [0]
        ticks = points_of(self.strip.left - 0.08, self.strip.top - np.array(depths) * self.unit)
        self.scores = VGroup(
            *self.daily,
            self.plunges,
            Stroke(theme.muted, 2).line([self.strip.at(0, 1), self.strip.at(1, 1)]),
            *(
                Text(whole(-depth), theme.muted, MIN_TEXT_SIZE, align=RIGHT).at(tick)
                for depth, tick in zip(depths, ticks, strict=True)
            ),
            self.average,
            self.infinity,
        )

    def _in(self, column: Box) -> Points:
        return points_of(column.center[0], self.box.center[1])

    def day_x(self, place: ArrayLike) -> Points:
        """The middle of the bar of a page's day, counted from 0."""
        return self.strip.left + (np.asarray(place) + 0.5) * self._pitch

    @property
    def _pitch(self) -> float:
        return self.strip.width / min(len(self._facts.weather), PAGE)

    def score_until(self, day: int) -> None:
        facts, strip = self._facts, self.strip
        weather = facts.weather[page_of(day, len(facts.weather)).start : day]
        xs, scores = self.day_x(np.arange(len(weather))), facts.daily_scores[self._who, weather]
        finite, half = np.isfinite(scores), 0.4 * self._pitch
        for kind, shape in enumerate(self.daily):
            these = finite & (weather == kind)
            shape.rects(xs[these] - half, strip.top + scores[these] * self.unit, xs[these] + half, strip.top)
        # No bar is long enough for −∞, so it is an arrow.
        starts = points_of(xs[~finite], strip.top)
        self.plunges.arrows(starts, starts + DOWN * (strip.height + 0.04), 0.06)
        average = facts.averages_after(day)[self._who] if day else None
        text = "?" if average is None else facts.score_text(average)
        self.average.set_text("" if average == -np.inf else text)
        self.infinity.set_text(text if average == -np.inf else "")
