"""Thirty days, three forecasters, and what one zero does to a log score."""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    GrowFromPoint,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    linear,
)

from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.live import Sweep, watch
from lecturereel.kit.notes import question_card, strike, verdict
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import whole
from scenes.forecasters.almanac import PAGE, Calendar, Icons, weather_colors
from scenes.forecasters.comparison import Panel
from scenes.forecasters.facts import WEATHERS, Facts
from scenes.forecasters.scoreboard import AVERAGE, BOARD, DAILY, FORECAST, WEATHER_XS, Row, forecast_text
from scenes.shared.scene import HurriedScene

SIDE = STAGE._replace(right=-2.4)
CALENDAR = SIDE._replace(top=2.5)
TALLY_HEIGHT = -0.98
CARD_PLACE = points_of(SIDE.center[0], -2.15)
WORKING = Box(BOARD.left, STAGE.bottom, BOARD.right, BOARD.bottom - 0.1)
PANELS = STAGE._replace(bottom=-1.6)


class Forecasters(HurriedScene[Facts]):
    def question(self) -> None:
        theme, facts = self.theme, self.facts
        self.day = ValueTracker(0)
        self.calendar = Calendar(theme, CALENDAR, facts.weather)
        self.date = Readout("", theme.ink, 36, bold=True, align=LEFT, width=SIDE.width, lines=1)
        self.date.at(SIDE.at(0, 1) + DOWN * 0.22)
        watch(self.calendar, self._today, self.calendar.turn_to)
        watch(self.date, self._today, self._write_date)
        places = points_of([column.left + 0.3 for column in SIDE.columns(1, 1, 1, gap=0)], TALLY_HEIGHT)
        self.tally = VGroup(
            *(
                Readout(whole(days), theme.ink, 40, align=LEFT, width=0.95, lines=1).at(place + RIGHT * 0.3)
                for days, place in zip(facts.days, places, strict=True)
            )
        )
        self.tally.add(Icons(theme, 0.46).place(places, range(len(WEATHERS))))
        self.tell("open", in_turn(show(VGroup(self.calendar, self.date), self.tally), 0.2), run_time=0.8)

        boxes = BOARD.rows(*[1] * len(facts.names), gap=0.1 if len(facts.names) < 5 else 0.05)
        self.rows = [Row(theme, facts, who, box) for who, box in enumerate(boxes)]
        heads = VGroup(
            row(Text(self.label("forecast"), theme.muted, 32), Formula(theme, "q", size=34)),
            Icons(theme, 0.42).place(points_of(WEATHER_XS, BOARD.top + 0.26), range(len(WEATHERS))),
        )
        heads[0].move_to(points_of(FORECAST.center[0], BOARD.top + 0.72))
        forecasts = (board_row.forecast for board_row in self.rows)
        self.tell("forecasts", in_turn(show(heads, *forecasts), 0), run_time=1.8)

        self.working = row(
            Text(self.label("score"), theme.ink, 40),
            Formula(theme, "= log q", size=48),
            Text(self.label("what_came"), theme.ink, 40),
        ).move_to(WORKING.center)
        self.working[-1].shift(LEFT * 0.12)  # it is q's argument
        titles = [
            Text(self.label(key), theme.muted, 32).at(points_of(column.center[0] + 0.15, BOARD.top + 0.26))
            for key, column in (("daily", DAILY), ("average", AVERAGE))
        ]
        scores = [watch(each.scores, self._today, each.score_until) for each in self.rows]
        self.tell("rule", show(self.working, shift=UP * 0.2), during(0.5, 1, show(*titles, *scores)))
        self.heads = [heads, *titles]
        self.card = question_card(theme, self.label("ask"), SIDE).move_to(CARD_PLACE)
        self.tell("ask", show(self.card, shift=UP * 0.2), run_time=0.6)
        self.think()

    def tempting(self) -> None:
        theme, facts = self.theme, self.facts
        self.rim = Stroke(theme.accent, 4).rounded(self.rows[facts.tempting].box)
        with self.say("tempt"):
            self.guess = self._claim("surest")
            heading = self.label("tempting" if facts.role == "tempting" else "followed")
            guess = verdict(theme, heading, self.guess, right=False).move_to(CARD_PLACE)
            self.play(swap(self.card, guess), Create(self.rim), run_time=0.8)
            self.card = guess
        self.tell("day_one", during(0, 0.5, Sweep(self.day, 1)), self._work_out(1), run_time=0.8)
        self.tell("early", Sweep(self.day, facts.day_before_worst, linear), run_time=2.5, until=0.9)

    def reckoning(self) -> None:
        theme, facts = self.theme, self.facts
        with self.say("worst"):
            self.play(Sweep(self.day, facts.worst_day), hide(self.working), run_time=0.6)
            self.working = VGroup()
            if np.isinf(facts.scores[facts.tempting]):
                self._plunge()
            self.play(self._work_out(facts.worst_day), self.reveal_title(), run_time=0.6)
        self.tell("rest", Sweep(self.day, len(facts.weather), linear), run_time=3, until=1)

        answer = verdict(theme, self.label("answer"), self._claim("winner"), right=True).move_to(CARD_PLACE)
        rims = [Stroke(theme.fresh, 5).rounded(self.rows[who].box) for who in facts.winners]
        with self.say("answer"):
            if facts.role == "tempting" and facts.tempting not in facts.winners:
                line = strike(theme, self.guess)
                self.play(Create(line), run_time=0.6)
                self.card = VGroup(self.card, line)
                self.add(self.card)
            self.play(swap(self.card, answer), hide(self.rim), [Create(rim) for rim in rims], run_time=1)
        self.verdicts = [answer, *rims]

    def best(self) -> None:
        theme, facts, p = self.theme, self.facts, self.facts.frequencies
        highest = max(p.max(), facts.forecasts.max())
        data = Panel(theme, PANELS._replace(right=-3.3), highest)
        boxes = PANELS._replace(left=-3.0).columns(*[1] * len(self.rows), gap=0.15)
        self.panels = [Panel(theme, box, highest) for box in boxes]
        outline = data.bars(Stroke(theme.p, 5), p, 0.84)
        outlines = [panel.bars(Stroke(theme.p, 5), p, 0.84) for panel in self.panels]
        name = row(Text(self.label("weather"), theme.p, 42, bold=True), Formula(theme, "p", size=48))
        bound = f'= "{facts.score_text(facts.best_possible)}"'
        formula = Formula(theme, "inline(sum) p log q", "= -H(p, q)", "<= -H(p)", bound, size=56)
        working = row(Text(self.label("average") + " =", theme.ink, 46), formula, gap=0.25).set_y(-2.28)
        with self.say("average"):
            days, averages = self._sort(data)
            labels = name.move_to(data.head), data.icons, data.numbers(p, theme.p, p)
            self.play(hide(*days), show(outline, *labels), run_time=0.5)
            self.play(in_turn(show(*outlines, shift=RIGHT * 0.4)), run_time=0.8)
            self.play(show(working[0], *formula[:2]), run_time=0.6)
        with self.say("honest"):
            self.play(show(*formula[2:]), self.reveal_title(), run_time=0.6)
            self.wait_for(0.45)
            self.play([Create(Stroke(theme.fresh, 5).rounded(boxes[who])) for who in facts.honest])
        ruined = [text for text, score in zip(averages, facts.scores, strict=True) if np.isinf(score)]
        self.tell("moral", [Indicate(text, 1.3, theme.accent) for text in ruined], run_time=1.5)

    def _sort(self, data: Panel) -> tuple[list[Fill], list[Text]]:
        """The calendar's days stack up into p, and each row of the board becomes a panel."""
        theme, facts = self.theme, self.facts
        moves: list[Animation] = []
        stacks, tiles, averages, backs, fronts = [], [], [], [], []
        for kind, color in enumerate(weather_colors(theme)):
            if count := self.calendar.tiles(days := Fill(color, 0.7), kind):
                tiles.append(days)
                stacks.append(data.slices(Fill(color, 0.7), kind, facts.frequencies[kind], count))
                moves.append(ReplacementTransform(days, stacks[-1]))
        in_turn(moves, 0.4)
        kept = []
        for each, panel, q, score in zip(self.rows, self.panels, facts.forecasts, facts.scores, strict=True):
            kept.append(bars := each.bars.copy())
            moves.append(ReplacementTransform(bars, panel.bars(Fill(theme.q), q, 0.6)))
            color = theme.stale if np.isinf(score) else theme.ink
            text = facts.score_text(score)
            averages.append(Text(text, color, 54, bold=True, width=panel.box.width - 0.2, lines=1))
            backs.append(Fill(theme.panel).rounded(panel.box))
            fronts += [each.name.copy().move_to(panel.head), averages[-1].at(panel.foot), panel.icons]
            fronts.append(panel.numbers(q, theme.q, facts.frequencies))
        board = [part for each in self.rows for part in (each.forecast, each.scores)]
        side = self.calendar, self.date, self.tally
        self.add(*kept)
        self.play(hide(*side, *board, *self.heads, *self.verdicts, self.working), show(*tiles), run_time=0.35)
        self.play(moves, run_time=1.4)
        self.bring_to_back(*backs)
        self.play(show(*backs, *fronts), run_time=0.35)
        return stacks, averages

    def _plunge(self) -> None:
        """No row is deep enough for −∞: its arrow falls through the whole board."""
        facts, ruined = self.facts, self.rows[self.facts.tempting]
        start = points_of(ruined.day_x(min(facts.worst_day, PAGE) - 1), ruined.strip.top)
        tip = points_of(start[0], STAGE.bottom)
        arrow = Fill(self.theme.stale).arrows(start, tip, 0.1)
        name = Text(facts.score_text(-np.inf), self.theme.stale, 72, bold=True, align=RIGHT)
        name.at(tip + UP * 0.35 + LEFT * 0.3)
        self.play(GrowFromPoint(arrow, start), during(0.7, 1, show(name)))
        self.wait_for(0.6)
        self.play(hide(arrow, name), run_time=0.3)

    def _today(self) -> tuple[int]:
        return (int(np.ceil(self.day.get_value())),)

    def _write_date(self, day: int) -> None:
        self.date.set_text(self.label("date", day=whole(day)) if day else self.label("period"))

    def _claim(self, key: str) -> Text:
        return Text(self.label(key), self.theme.ink, 44, width=SIDE.width - 0.4, lines=1)

    def _work_out(self, day: int) -> list[Animation]:
        """Show how the tempting forecaster is scored on this day."""
        theme, facts = self.theme, self.facts
        kind = facts.weather[day - 1]
        chance, score = facts.forecasts[facts.tempting, kind], facts.daily_scores[facts.tempting, kind]
        color = theme.stale if np.isinf(score) else theme.ink
        given, scored = forecast_text(chance, lambda text: len(text) <= 9), facts.score_text(score)
        before, self.working = (
            self.working,
            row(
                Text(self.label("scored", weather=self.label(WEATHERS[kind])), theme.ink, 40),
                Formula(theme, "log", (f'"{given}"', theme.q), "=", (f'"{scored}"', color), size=52),
                gap=0.3,
            ).move_to(WORKING.center),
        )
        return swap(before, self.working)
