"""Thirty days, three forecasters, and what one zero does to a log score."""

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    Indicate,
    TransformFromCopy,
    ValueTracker,
    VGroup,
    linear,
)

from scenes.display import compact, fixed, whole
from scenes.forecasters.almanac import Calendar, Icons, weather_colors
from scenes.forecasters.facts import WEATHERS, Facts
from scenes.forecasters.scoreboard import AVERAGE, BOARD, DAILY, FORECAST, WEATHER_XS, Row
from scenes.kit.fades import during, hide, in_turn, show, swap
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box
from scenes.kit.live import Sweep, watch
from scenes.kit.notes import card, strike, verdict
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Stroke, points_of
from scenes.kit.text import Readout, Text, row

SIDE = STAGE._replace(right=-2.4)
CALENDAR = SIDE._replace(top=2.5)
TALLY_HEIGHT = -0.98
CARD_PLACE = points_of(SIDE.center[0], -2.15)
WORKING = Box(BOARD.left, STAGE.bottom, BOARD.right, BOARD.bottom - 0.1)


class Forecasters(LectureScene[Facts]):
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
                Readout(whole(days), color, 40, align=LEFT, width=0.95, lines=1).at(place + RIGHT * 0.3)
                for days, color, place in zip(facts.days, weather_colors(theme), places, strict=True)
            )
        )
        tally_icons = Icons(theme, 0.46).place(places, range(len(WEATHERS)))
        self.tell("open", in_turn(show(VGroup(self.calendar, self.date), VGroup(tally_icons, self.tally))))

        boxes = BOARD.rows(*[1] * len(facts.names), gap=0.1 if len(facts.names) < 5 else 0.05)
        self.rows = [Row(theme, facts, who, box) for who, box in enumerate(boxes)]
        heads = VGroup(
            row(Text(self.label("forecast"), theme.muted, 32), Formula(theme, "q", size=34)),
            Icons(theme, 0.42).place(points_of(WEATHER_XS, BOARD.top + 0.26), range(len(WEATHERS))),
        )
        heads[0].move_to(points_of(FORECAST.center[0], BOARD.top + 0.72))
        forecasts = (board_row.forecast for board_row in self.rows)
        self.tell("forecasts", in_turn(show(heads, *forecasts, shift=LEFT * 0.3)), run_time=2.2)

        self.working = row(
            Text(self.label("score"), theme.ink, 40),
            Formula(theme, "= log q", size=44),
            Text(self.label("what_came"), theme.ink, 40),
        ).move_to(WORKING.center)
        titles = [
            Text(self.label(key), theme.muted, 32).at(points_of(column.center[0] + 0.15, BOARD.top + 0.26))
            for key, column in (("daily", DAILY), ("average", AVERAGE))
        ]
        scores = [watch(each.scores, self._today, each.score_until) for each in self.rows]
        self.tell("rule", show(self.working, shift=UP * 0.2), during(0.5, 1, show(*titles, *scores)))
        ask = Text(self.label("ask"), theme.accent, 38, bold=True, width=SIDE.width - 0.4, lines=2)
        self.card = card(theme, ask.at(CARD_PLACE), theme.accent)
        self.tell("ask", show(self.card, shift=UP * 0.2), run_time=0.6)
        self.think()

    def tempting(self) -> None:
        theme, facts = self.theme, self.facts
        self.rim = Stroke(theme.accent, 4).rounded(self.rows[facts.tempting].box)
        with self.say("tempt"):
            self.guess = self._claim("surest")
            guess = verdict(theme, self.label("tempting"), self.guess, right=False).move_to(CARD_PLACE)
            self.play(swap(self.card, guess), Create(self.rim), run_time=0.8)
            self.card = guess
        self.tell("day_one", during(0, 0.5, Sweep(self.day, 1)), self._work_out(1), run_time=0.8)
        self.tell("early", Sweep(self.day, facts.day_before_worst, linear), run_time=2.5, until=0.9)

    def reckoning(self) -> None:
        theme, facts = self.theme, self.facts
        with self.say("worst"):
            self.play(Sweep(self.day, facts.worst_day), self._work_out(facts.worst_day), run_time=0.6)
            self.wait_for(0.55)
            self.play(Indicate(self.working, 1.12, theme.accent), run_time=1.2)
        self.tell("rest", Sweep(self.day, len(facts.weather), linear), run_time=3, until=1)

        answer = verdict(theme, self.label("answer"), self._claim("winner"), right=True).move_to(CARD_PLACE)
        rims = [Stroke(theme.fresh, 5).rounded(self.rows[who].box) for who in facts.winners]
        with self.say("answer"):
            if facts.tempting not in facts.winners:
                line = strike(theme, self.guess)
                self.play(Create(line), run_time=0.6)
                self.card = VGroup(self.card, line)
                self.add(self.card)
            self.play(swap(self.card, answer), hide(self.rim), [Create(rim) for rim in rims], run_time=1)

    def best(self) -> None:
        theme, facts = self.theme, self.facts
        outlines = [each.bars(Stroke(theme.p, 4), facts.frequencies, 0.58) for each in self.rows]
        shares = ", ".join(compact(share, 2) for share in facts.frequencies)
        name = row(Formula(theme, "p =", size=36), Text(f"({shares})", theme.p, 36, width=3.5, lines=1))
        formula = Formula(
            theme,
            "inline(sum) p log q",
            "= -H(p, q)",
            "<= -H(p)",
            f'= "{fixed(facts.best_possible)}"',
            size=40,
        )
        working = row(Text(self.label("average") + " =", theme.ink, 34), formula).move_to(WORKING.center)
        with self.say("average"):
            self.play(swap(self.date, name.move_to(self.date, LEFT)), hide(self.working), run_time=0.6)
            self.play(in_turn([TransformFromCopy(name[0], outline) for outline in outlines]), run_time=1.2)
            self.play(in_turn(show(working[0], *formula[:2], shift=UP * 0.2)), run_time=1.5)
        with self.say("honest"):
            self.play(show(*formula[2:], shift=LEFT * 0.2), run_time=0.8)
            self.wait_for(0.45)
            self.play([Indicate(outlines[who], 1.2, theme.accent) for who in facts.honest], run_time=1.5)
        zeros = [each.infinity for each in self.rows if each.infinity.string]
        self.tell("moral", [Indicate(zero, 1.3, theme.accent) for zero in zeros], run_time=1.5)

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
        given = compact(chance) if chance == 0 or chance >= 1e-6 else f"{chance:.0e}"
        before, self.working = (
            self.working,
            row(
                Text(self.label("scored", weather=self.label(WEATHERS[kind])), theme.ink, 40),
                Formula(theme, "log", (f'"{given}"', theme.q), "=", (f'"{fixed(score)}"', color), size=52),
                gap=0.3,
            ).move_to(WORKING.center),
        )
        return swap(before, self.working)
