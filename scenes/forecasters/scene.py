"""Thirty days, three forecasters, and what one zero does to a log score."""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Circumscribe,
    Create,
    Indicate,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly
from lecturereel.kit.notes import question_card, swatch
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.plot import Axis
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, HEADLINE, TITLE, styled
from lecturereel.kit.text import row
from scenes.forecasters.almanac import Icons, grid, strip
from scenes.forecasters.facts import HONEST, STRAYING, WINNING, Facts
from scenes.forecasters.ledger import CURVE, FOOT, LEDGER, SKY, Ledger, LogCurve, Scoring
from scenes.forecasters.scoreboard import Card, Standings, tally, weather_chart
from scenes.shared.scene import StoryScene

CALENDAR, UNDER_CALENDAR = STAGE.rows(4.3, 1.3, gap=0.2)
TOP, CARDS, BOTTOM = STAGE.rows(1.3, 3.3, 0.9, gap=0.15)
BANNER, TALLY = TOP.columns(2, 1, gap=0.2)
OVER_LEDGER, UNDER_LEDGER = (band._replace(left=LEDGER.left) for band in (SKY, FOOT))
CHART = CURVE._replace(left=STAGE.left, right=CURVE.right - 0.4, top=SKY.center[1] - 0.2)


class Forecasters(StoryScene[Facts]):
    def set_stage(self) -> None:
        self.scoring, self.layout = Scoring(self.facts), ValueTracker(0)
        self.days = Icons(self.theme, 1)
        self.add(follow(self.days, [self.layout, self.scoring.today], self._place_days))
        self.loss = row(
            self.text("loss", HEADLINE, width=4), self.math("= - inline(sum) p log q", style=TITLE)
        )
        self.add(dock(self.loss, UNDER_CALENDAR))
        self.carry(loss=self.loss)

    def _place_days(self, layout: float, _: float) -> None:
        """A calendar at 0, a banner at 1, and each day over its score at 2."""
        page, step = self.scoring.page, min(int(layout), 1)
        layouts = grid(CALENDAR, len(page)), grid(BANNER, len(page)), strip(OVER_LEDGER, len(page))
        (start, large), (end, small), share = *layouts[step : step + 2], layout - step
        self.days.place(
            start + share * (end - start), self.facts.weather[page], large + share * (small - large)
        )

    def question(self) -> None:
        theme, facts = self.theme, self.facts
        counts = dock(tally(theme, facts.days), UNDER_CALENDAR)
        with self.say("open"):
            self.play(Circumscribe(self.loss, color=theme.accent), until="days")
            self.cue("days", swap(self.loss, counts))
        boxes = CARDS.columns(*[1] * len(facts.names), gap=0.2 if len(facts.names) < 5 else 0.08)
        self.cards = [Card(theme, facts, who, box) for who, box in enumerate(boxes)]
        with self.say("forecasts"):
            self.play(Sweep(self.layout, 1), glide(counts, TALLY))
            self.cue("cards", in_turn(show(*self.cards, shift=UP * 0.2)), until="end")
        left, right = BOTTOM.columns(1.4, 1)
        rule = row(
            self.text("score", HEADLINE, width=2.6),
            self.math("= log q"),
            self.text("what_came", BODY, width=2.6),
        )
        with self.say("rule"):
            self.cue("log", show(dock(rule, left), shift=UP * 0.2))
        self.tell("ask", show(question_card(theme, self.label("ask"), right), shift=UP * 0.2))
        self.think()

    def tempting(self) -> None:
        theme, facts, scoring = self.theme, self.facts, self.scoring
        card = self.cards[facts.tempting]
        bet = card.numbers[facts.weather[0]]
        with self.say("tempt"):
            rivals = [other.bars for other in self.cards if other is not card]
            self.play(Create(Stroke(theme.accent, 5).rounded(card.box)), dim(*rivals))
            self.cue("bet", Indicate(bet, 1.5, theme.accent))
        self.curve = curve = LogCurve(theme, self.label, scoring)
        self.ledger = Ledger(theme, scoring)
        self.standings = Standings(theme, facts, UNDER_LEDGER, self.label("average"), scoring.scored)
        self.rim = Stroke(theme.accent, 4).rounded(self.standings.cells[facts.tempting])
        with self.say("day_one"):
            self.play(
                during(0, 0.8, self.hide_all(keep=[self.days])),
                Sweep(self.layout, 2),
                during(0.25, 1, show(curve, self.ledger)),
                fly(bet, curve.given),
            )
            scoring.today.set_value(1)
            self.play(show(curve.marker[0], shift=LEFT), Create(curve.line))
            self.add(curve.marker)
            self.cue("curve", show(curve.drop), run_time=0.6)
            self.cue("score", self._copy_first_score(), run_time=1.2)
            scoring.scored.set_value(1)
            self.play(hide(self.first), show(self.standings, self.rim), run_time=0.5)
        self.tell("early", self._run_to(facts.day_before_worst), run_time=2.5, until="end")

    def _copy_first_score(self) -> list[Animation]:
        """Across from the curve to its day, at the same depth."""
        self.first = self.curve.bar.copy()
        if not self.first.has_points():
            return []
        middle = LEDGER.left + LEDGER.width / len(self.scoring.page) / 2
        return [self.first.animate.set_x(middle).build()]

    def _run_to(self, day: int) -> list[Animation]:
        return [Sweep(tracker, day, linear) for tracker in (self.scoring.today, self.scoring.scored)]

    def reckoning(self) -> None:
        theme, facts, scoring = self.theme, self.facts, self.scoring
        with self.say("worst"):
            if np.isinf(facts.scores[facts.tempting]):
                self._plunge()
            else:
                self.cue("slide", self._run_to(facts.worst_day))
                self.cue("fall", Circumscribe(self.curve.result, color=theme.accent), self.reveal_title())
        self.tell("rest", self._run_to(len(facts.weather)), run_time=2.5, until="end")
        rims = [Stroke(theme.fresh, 5).rounded(self.standings.cells[who]) for who in facts.winners]
        with self.say("answer"):
            self.play(
                hide(self.rim, self.curve.marker, self.curve.drop),
                [Create(rim) for rim in rims],
                run_time=0.6,
            )
            self.play(Sweep(scoring.forecast, WINNING))

    def _plunge(self) -> None:
        """No axis is deep enough for −∞: it keeps making room as the chance nears zero."""
        facts, scoring = self.facts, self.scoring
        scoring.today.set_value(facts.worst_day)
        scoring.slide.set_value(1e-9)
        page = scoring.page
        today = strip(OVER_LEDGER, len(page))[0][facts.worst_day - 1 - page.start]
        pointer = Fill(self.theme.stale).arrows(today + UP * 0.8, today + UP * 0.25, 0.08)
        reading = self.curve.marker, self.curve.drop
        self.remove(*reading)
        self.play(show(pointer, shift=DOWN * 0.2))
        self.cue("slide", show(*reading), run_time=0.3)
        self.play(Sweep(scoring.slide, 1, linear), run_time=2, until="fall")
        scoring.fallen.set_value(1)
        scoring.scored.set_value(facts.worst_day)
        self.play(Sweep(scoring.slide, 0), hide(pointer), self.reveal_title())

    def best(self) -> None:
        theme, facts, scoring = self.theme, self.facts, self.scoring
        self.chart, icons = weather_chart(theme, CHART)
        self.bars = self.chart.solid(theme.q_fill, facts.forecast_at, scoring.forecast, width=0.8)
        outline = self.chart.outline(theme.p, facts.frequencies)
        numbers = self.chart.numbers(
            theme.q,
            facts.forecast_at,
            scoring.forecast,
            above=facts.frequencies,
            typed=lambda at: at == WINNING,
        )
        legend = Legend(
            theme,
            (swatch(theme.q_fill), self.label("forecast"), "q"),
            (swatch(theme.p, outline=True), self.label("weather"), "p"),
            width=1.4,
        )
        dock(legend, CHART._replace(top=STAGE.top), UP)
        (brackets, p), (arrow, log_q) = self.ledger.shares(), self.ledger.depth_mark()
        axis = NumberLine(theme, upright=True).draw(LEDGER.inset(left=-0.06), Axis(-facts.depth, 0))
        with self.say("sort"):
            forecast = VGroup(self.chart, icons, self.bars, numbers, legend[0])
            self.cue("sort", swap(VGroup(self.curve, self.curve.line), VGroup(forecast, axis)), run_time=0.7)
            self.play(Sweep(scoring.sorted, 1), during(0, 0.4, hide(self.days)), run_time=1.8)
            self.cue("share", show(brackets, p, outline, legend[1]), run_time=0.7)
            self.cue("depth", show(arrow, log_q, shift=DOWN * 0.1), run_time=0.7)

        total = self.math("= inline(sum)", "p", "log q", style=TITLE)
        self.average = Meter(
            theme,
            [self.text("average", HEADLINE, width=1.8), total, self.math("=", style=TITLE)],
            scoring.forecast,
            lambda at: facts.score_text(facts.average_at(at)),
            style=TITLE,
            width=2.1,
        )
        name, _, equals = dock(self.average, FOOT.inset(left=0.7, top=0.2), LEFT).title
        minus = self.math("= -", style=TITLE)
        loss = row(minus, styled(theme, f"({self.label('loss')})", HEADLINE, width=3.4))
        loss.move_to(self.average.value.get_left() + RIGHT * 2.25, LEFT)
        loss.shift(UP * (total.baseline - minus.baseline))
        with self.say("average"):
            keep = [forecast, outline, legend, self.ledger, axis, brackets, p, arrow, log_q]
            self.play(during(0, 0.5, self.hide_all(keep)), during(0.5, 1, show(name)), run_time=0.5)
            self.cue(
                "sum",
                fly(p, total[1]),
                fly(log_q, total[2]),
                during(0.8, 1, show(total[0], equals, self.average.value)),
            )
            self.cue("loss", show(loss, shift=LEFT * 0.2))
        with self.say("honest"):
            self.play(Sweep(scoring.forecast, STRAYING), during(0, 0.2, hide(arrow, log_q)), until="honest")
            self.cue("honest", Sweep(scoring.forecast, HONEST), self.reveal_title(), run_time=1.8)
        self.carry(model=self.bars, data=outline)
