"""The log curve, and the days' scores that hang beside it on the same axis."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Points
from lecturereel.kit.live import follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.rimmed import RimmedArrows
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.styles import LABEL, TITLE, VALUE, styled
from lecturereel.kit.text import Readout
from lecturereel.theme import Theme
from mathcore.information import log
from scenes.forecasters.almanac import Icons, page_of, weather_colors
from scenes.forecasters.facts import Facts
from scenes.forecasters.scoreboard import forecast_text

SKY, _BODY, FOOT = STAGE.rows(1, 3.7, 0.9, gap=0.1)
CURVE, LEDGER = _BODY.inset(left=1.1).columns(4.1, 7.7, gap=0.5)


class Scoring:
    """The trackers, and the one axis of scores. `slide` takes a chance toward zero, and the axis follows."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.today, self.scored, self.forecast = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.slide, self.fallen, self.sorted = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.trackers = [self.today, self.scored, self.forecast, self.slide, self.fallen, self.sorted]

    @property
    def day(self) -> int:
        return round(self.today.get_value())

    @property
    def page(self) -> range:
        return page_of(self.day, len(self.facts.weather))

    @property
    def depth(self) -> float:
        slide = self.slide.get_value()
        return max(self.facts.depth, -1.08 * self.facts.nearing_zero(slide)[1] if slide else 0)

    def height_of(self, scores: Points | float) -> Points:
        """What is deeper than the axis stops at its end."""
        return LEDGER.top + LEDGER.height * np.maximum(np.divide(scores, self.depth), -1)

    def reading(self) -> tuple[int, float, float]:
        """Today's weather, the followed forecaster's chance for it or one on the way to zero, and its log."""
        facts, kind = self.facts, int(self.facts.weather[max(self.day, 1) - 1])
        if self.slide.get_value() and not self.fallen.get_value():
            return kind, *facts.nearing_zero(self.slide.get_value())
        return kind, facts.forecasts[facts.tempting, kind], facts.daily_scores[facts.tempting, kind]


class LogCurve(VGroup):
    """The axes. `line`, and the `marker`, `drop` and `result` of today's reading, are shown separately."""

    def __init__(self, theme: Theme, label: Callable[[str], str], scoring: Scoring) -> None:
        across = Axis(
            0, 1, styled(theme, label("chance"), LABEL, theme.q, width=CURVE.width), ticks=[0, 0.5, 1]
        )
        self.plot = plot = Plot(theme, CURVE, across, Axis(-1, 0), grid=False, area=CURVE)
        name = styled(theme, label("score"), LABEL, width=CURVE.height).rotate(np.pi / 2)
        name.move_to(points_of(STAGE.left, CURVE.center[1]), LEFT)
        super().__init__(plot, name, Stroke(theme.muted, 2.5).line([CURVE.at(0, 1), CURVE.at(1, 1)]))
        self.line, icon = Stroke(theme.ink, 6), Icons(theme, 0.75)
        self.bar, self.dot, arrow = Fill(theme.q_fill), Fill(theme.q_fill), Fill(theme.stale)
        self.given = Readout("", theme.q, VALUE.size, width=3, lines=1).at(CURVE.at(0.62, 0.36))
        self.result = Readout("", theme.ink, TITLE.size, bold=True, width=3, lines=1).at(CURVE.at(0.62, 0.17))

        def draw_line(_: float) -> None:
            chances = np.unique(
                [*np.geomspace(np.exp(-min(scoring.depth, 700)), 1, 60), *np.linspace(0.06, 1, 40)]
            )
            self.line.line(
                points_of(CURVE.left + CURVE.width * chances, scoring.height_of(log(chances)))[::-1]
            )

        def draw_marker(*_: float) -> None:
            kind, chance, _score = scoring.reading()
            icon.place(CURVE.at(chance, 1)[None] + UP * 0.5, [kind])
            self.given.set_text("log " + forecast_text(chance, lambda text: len(text) <= 9))

        def draw_drop(*_: float) -> None:
            _kind, chance, score = scoring.reading()
            top = CURVE.at(chance, 1)
            foot, finite = points_of(top[0], scoring.height_of(score))[None], np.isfinite([score])
            self.bar.rects(top[0] - 0.06, foot[finite, 1], top[0] + 0.06, top[1])
            self.dot.discs(foot[finite], 0.15)
            arrow.arrows(top, foot[~finite], 0.13)
            self.result.set_text("= " + scoring.facts.score_text(score))
            self.result.set_fill(theme.ink if finite[0] else theme.stale)

        follow(self, scoring.slide, lambda _: plot.set_axes(across, Axis(-scoring.depth, 0)))
        follow(self.line, scoring.slide, draw_line)
        self.marker = follow(VGroup(icon, self.given), scoring.trackers, draw_marker)
        self.drop = follow(
            on(Layer.MARK, VGroup(self.bar, self.dot, arrow, self.result)), scoring.trackers, draw_drop
        )


class Ledger(VGroup):
    """A bar for each day. Sorted, they close up into one block for each weather, as wide as its share."""

    def __init__(self, theme: Theme, scoring: Scoring) -> None:
        self._theme, self._scoring, self._facts = theme, scoring, scoring.facts
        self.edges = LEDGER.left + LEDGER.width * np.cumsum([0, *scoring.facts.frequencies])
        self._bars, self._endless = [Fill(color, 0.8) for color in weather_colors(theme)], Fill(theme.stale)
        zero = Stroke(theme.muted, 2.5).line([LEDGER.at(0, 1), LEDGER.at(1, 1)])
        super().__init__(*self._bars, self._endless, zero)
        follow(self, scoring.trackers, self._draw)

    def slots(self, kind: int) -> Points:
        """The left and right of each day in view that has this weather and has been scored."""
        scoring, (start, end) = self._scoring, self.edges[kind : kind + 2]
        page, progress = scoring.page, scoring.sorted.get_value()
        places = np.flatnonzero(
            self._facts.weather[page.start : round(scoring.scored.get_value())][: len(page)] == kind
        )
        loose = LEDGER.left + LEDGER.width / len(page) * (places[:, None] + np.array([0.1, 0.9]))
        if not len(places) and progress and self._facts.days[kind]:
            loose = np.array([[start, start]])  # all of its days have scrolled out of view
        if progress == 1 and len(loose):
            return np.array([[start, end]])
        cuts = np.linspace(start, end, len(loose) + 1)
        return loose + progress * (np.column_stack([cuts[:-1], cuts[1:]]) - loose)

    def _draw(self, *_: float) -> None:
        scores, endless = self._facts.daily_at(self._scoring.forecast.get_value()), []
        for kind, (bars, score) in enumerate(zip(self._bars, scores, strict=True)):
            slots = self.slots(kind)
            if np.isinf(score):
                endless += list(slots.mean(axis=1))
                slots = slots[:0]
            if score < -self._scoring.depth:  # a bar that stopped at the axis's end would be too short
                middles = slots.mean(axis=1)
                bars.arrows(points_of(middles, LEDGER.top), points_of(middles, LEDGER.bottom), 0.08)
            else:
                bars.rects(slots[:, 0], self._scoring.height_of(score), slots[:, 1], LEDGER.top)
        self._endless.arrows(points_of(endless, LEDGER.top), points_of(endless, LEDGER.bottom), 0.08)

    def shares(self) -> tuple[VGroup, Formula]:
        """A bracket and an icon over each block, and the p that names the widest."""
        theme, p = self._theme, self._facts.frequencies
        middles, roomy = (self.edges[:-1] + self.edges[1:]) / 2, np.flatnonzero(p * LEDGER.width > 0.55)
        brackets = Stroke(theme.p, 5).lines(
            points_of(
                [left + 0.04, left + 0.04, right - 0.04, right - 0.04],
                LEDGER.top + np.array([0.06, 0.2, 0.2, 0.06]),
            )
            for left, right in zip(self.edges[roomy], self.edges[roomy + 1], strict=True)
        )
        places = points_of(middles, LEDGER.top + 0.62)
        letter = Formula(theme, "p", size=TITLE.size).move_to(places[p.argmax()] + RIGHT * 0.7)
        return VGroup(brackets, Icons(theme, 0.6).place(places[roomy], roomy)), letter

    def depth_mark(self) -> tuple[VGroup, Formula]:
        """An arrow down the widest block, and the log q that names it."""
        kind = int(self._facts.frequencies.argmax())
        score = self._facts.daily_at(self._scoring.forecast.get_value())[kind]
        top = points_of(self.edges[kind : kind + 2].mean(), LEDGER.top)
        foot = points_of(top[0], self._scoring.height_of(score))
        name = Formula(self._theme, "log q", size=TITLE.size).move_to(foot + DOWN * 0.45)
        name.set_y(max(name.get_y(), LEDGER.bottom + 0.4))
        backing = Fill(self._theme.background).rounded(bounds(name, 0.1))
        return on(Layer.MARK, VGroup(RimmedArrows(self._theme).between(top, foot), backing)), on(
            Layer.CARD, name
        )
