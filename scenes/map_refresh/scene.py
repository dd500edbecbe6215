"""A town map on the left, and on the right the share of its pins that are still right."""

from typing import TYPE_CHECKING

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Animation, Create, Indicate, ValueTracker, VGroup, VMobject, linear

from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.notes import question_card, strike, verdict
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Text
from lecturereel.script.display import fixed, percent, whole
from mathcore.sawtooth import Moment, Sawtooth
from scenes.map_refresh.facts import PINS
from scenes.map_refresh.panels import TwoShops, score, single_map, tally
from scenes.map_refresh.paper_map import PaperMap, Pose
from scenes.shared import sawtooth
from scenes.shared.sawtooth import Playhead, Teeth, on_arrival, place_dots, place_level
from scenes.shared.scene import HurriedScene

if TYPE_CHECKING:
    from scenes.map_refresh.facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(6.9, 6.0, gap=0.5)
NOTES, CHART = PANEL.rows(1.3, 4.3, gap=0.2)
VEIL = 0.4
MOST_MARKED_YEARS = 8
MOST_UNFOLDED_MAPS = 3
"""With more purchases than this, the later ones go by with the map folded, so that it does not flicker."""


def _years(time: float, most: int) -> str:
    return fixed(time, 1 if most < 100 and time % 1 else 0)


class LastYearsMap(HurriedScene["Facts"]):
    def town(self) -> None:
        theme, facts = self.theme, self.facts
        self.words, self.playhead, self.opened = facts.words(), Playhead(facts.kept), ValueTracker(0)
        across, planted, clock = ValueTracker(0), ValueTracker(0), self.playhead.clock
        self.map = PaperMap(theme, MAP.center[1] + 0.32, PINS, self.label("cover"))

        def state() -> tuple[object, ...]:
            now, pose = self.playhead.now, Pose(across.get_value(), self.opened.get_value())
            slow_year = self.beat_id == "town" and now.time < 1
            swell = 0.55 * facts.closing_pulse(now.share) * min(1, 12 * (1 - now.time)) if slow_year else 0
            return pose, planted.get_value(), PINS - facts.pins_right(now.share), now.tooth, swell

        self.street = street = TwoShops(theme, PANEL, self.label)
        self.tally = tally(theme, MAP, self.label, facts, self.playhead)
        with self.say("open"):
            self.play(show(watch(self.map, state, self.map.draw)), run_time=0.6)
            self.wait_for(0.35)
            self.play(Sweep(self.opened, 1), Sweep(across, MAP.center[0]), run_time=1.3)
            self.play(in_turn(show(*street.shops, shift=LEFT * 0.4)))
        with self.say("pins"):
            landing = during(0.7, 1, show(*street.pins, shift=DOWN * 0.4) + show(self.tally))
            self.play(Sweep(planted, 1, linear), landing, run_time=1.5)
        with self.say("year"):
            if self.words["shops_close"]:
                follow(street.shops[1], clock, lambda year: street.close(min(year, 1)))
            self.play(show(street.captions, street.survival), run_time=0.6)
            self.play(Sweep(clock, 1, linear), run_time=3, until=0.8)

    def never(self) -> None:
        theme, facts, street = self.theme, self.facts, self.street
        self.plot = sawtooth.share_plot(
            theme, CHART, facts.years, self.label("years_axis"), self.label("share_axis")
        )
        self.curve, self.marks = Teeth(theme, self.plot, self.playhead), self._year_marks(facts.kept)
        self.meter = sawtooth.meter(
            theme, self.plot, self.playhead, self._date, lambda now: facts.text(now.share, now.aged)
        )
        factors = self._factors()
        flight = factors[0].get_center() - street.survival.get_center()
        with self.say("plot"):
            veiled = ValueTracker(0)
            follow(self.map.veil, veiled, lambda opacity: self.map.veil.set_fill(opacity=opacity))
            self.play(hide(*street.shops, *street.pins, street.captions), Sweep(veiled, VEIL), run_time=0.35)
            self.play(hide(street.survival, shift=flight), show(factors[0], shift=flight))
            self.play(show(self.plot, self.curve, self.meter, *self.marks[:1]))
        with self.say("multiply"):
            later = on_arrival([show(factor, shift=UP * 0.3) for factor in factors[1:]])
            self.play(self._run_to(facts.years), later, run_time=4, until=1.1)
        self.result = self._power(facts.years, 76, NOTES.width).move_to(NOTES.center)
        heap = self.result[0].get_center()
        with self.say("result"):
            stacking = [one for factor in factors for one in hide(factor, shift=heap - factor.get_center())]
            self.play(stacking, during(0.6, 1, show(self.result[0])), run_time=0.8)
            self.play(show(self.result[1], shift=UP * 0.3), self.reveal_title(), run_time=0.6)

    def question(self) -> None:
        theme, facts, teeth = self.theme, self.facts, self.facts.refreshed
        self.checks = place_dots(Fill(theme.accent), self.plot, *facts.checks(0))
        dots, spans = [self.checks], [(0.0, float(facts.years))]
        if len(teeth.starts) <= MOST_UNFOLDED_MAPS:
            dots = [place_dots(Fill(theme.accent), self.plot, year, 1) for year in teeth.starts]
            spans = list(zip(teeth.starts, teeth.ends, strict=True))
        with self.say("plan"):
            self.play(
                hide(self.curve, self.meter, *self.result, *self.marks), Sweep(self.opened, 0), run_time=0.5
            )
            self.wait_for(0.2)
            for tooth, dot in enumerate(dots):
                if tooth:
                    self.wait_for(0.2 + 0.7 * tooth / len(dots))
                    self.play(Sweep(self.opened, 0), run_time=0.4)
                self.playhead.go_to(teeth, teeth.starts[tooth], tooth)
                self.play(Sweep(self.opened, 1), during(0.6, 1, show(dot, shift=DOWN * 0.3)), run_time=0.6)
        self.remove(*dots).add(self.checks)
        self.unknown = VGroup(
            question_card(theme, self.label("question"), NOTES),
            *(
                Text("?", theme.muted, 140, bold=True).at(self.plot.point((start + end) / 2, 0.55))
                for start, end in spans
                if end - start > facts.years / 6
            ),
        )
        with self.say("ask"):
            self.wait_for(0.3)
            self.play(show(self.unknown))
        self.think()

    def reveal(self) -> None:
        theme, teeth = self.theme, self.facts.refreshed
        self.level = place_level(Stroke(theme.accent, 4, dashed=True), self.plot, 1)
        claim = Text(self.label("always"), theme.ink, 40, width=2.2, lines=1)
        self.guess = verdict(theme, self.label("tempting"), claim, right=False).move_to(
            NOTES.at(0, 0.5), LEFT
        )
        self.marks = self._year_marks(teeth)
        self.tell("tempting", swap(self.unknown, self.guess), Create(self.level), run_time=1.5)
        with self.say("watch"):
            self.playhead.go_to(teeth)
            self.add(self.curve, self.level, self.checks)
            self.play(show(self.curve, self.meter), run_time=0.5)
            self.play(self._run_to(teeth.ends[0]), run_time=3, until=0.9)
            if self.words["misleads"]:
                self.guess.add(line := strike(theme, claim))
                self.play(Create(line), self.reveal_title(), run_time=0.5)
        with self.say("again"):
            count = len(teeth.starts)
            unfolded = count - 1 if count <= MOST_UNFOLDED_MAPS else 1
            for tooth in range(1, unfolded + 1):
                self.play(Sweep(self.opened, 0), run_time=0.4)
                self.playhead.bought.set_value(tooth)
                self.play(Sweep(self.opened, 1), run_time=0.5)
                self.play(self._run_to(teeth.ends[tooth]), until=tooth / min(count - 1, 2.5))
            if count > MOST_UNFOLDED_MAPS:
                self.play(Sweep(self.opened, 0), run_time=0.5)
                self.play(self._run_to(self.facts.years), run_time=2, until=0.95)
                self.play(Sweep(self.opened, 1), run_time=0.6)

    def answer(self) -> None:
        theme, facts = self.theme, self.facts
        color = theme.stale if self.words["misleads"] else theme.fresh
        self.lows = place_dots(Fill(color), self.plot, *facts.checks(facts.oldest_age))
        self.floor = place_level(Stroke(color, 4, dashed=True), self.plot, facts.worst)
        room = NOTES.inset(left=self.guess.width + 0.15)
        body = self._power(facts.oldest_age, 46, room.width - 0.4)
        self.verdict = verdict(theme, self.label("answer"), body, right=True).move_to(room.at(1, 0.5), RIGHT)
        self.curve.complete = True
        with self.say("worst"):
            self.playhead.bought.set_value(0)
            oldest = facts.checks(facts.oldest_age)[0][-1]
            self.play(
                hide(*self.marks, self.meter),
                show(self.lows),
                Create(self.floor),
                Sweep(self.playhead.clock, oldest),
            )
            self.play(show(self.verdict, shift=UP * 0.3))
        self.single = VGroup()
        with self.say("compare"):
            if self.words["buying_helps"]:
                self.single = single_map(theme, self.plot, self.label("single"), facts)
                self.add(self.single[0], self.curve, self.checks, self.lows)
                self.play(Create(self.single[0]), during(0.6, 1, show(*self.single[1:])), run_time=2)

    def measure(self) -> None:
        theme, facts, playhead = self.theme, self.facts, self.playhead
        bought, tooth = playhead.now.refreshed_at, playhead.now.tooth
        first, second = NOTES.columns(1, 1, gap=0.1)
        when_new = VGroup(*score(theme, first, theme.fresh, self.label("when_new"), percent(1)))
        when, share = score(theme, second, theme.accent, "", "")
        left_behind = place_dots(Fill(theme.fresh), self.plot, *facts.checks(0))

        def check(now: Moment) -> None:
            age = min(now.time - bought, facts.oldest_age)
            place_dots(self.checks, self.plot, *facts.checks(age))
            place_level(self.level, self.plot, now.share)
            when.set_text(self.label("when_aged", age=_years(age, facts.oldest_age)))
            share.set_text(facts.text(now.share, now.aged))

        with self.say("back"):
            self.play(hide(self.guess, self.verdict, self.floor, self.lows, *self.single), run_time=0.5)
            playhead.bought.set_value(tooth)
            self.play(Sweep(playhead.clock, bought), during(0.6, 1, show(when_new)), run_time=1.6)
        with self.say("slide"):
            self.add(left_behind, self.level, playhead.follow(self.checks, check))
            self.play(show(when, share), run_time=0.4)
            self.play(Sweep(playhead.clock, bought + facts.oldest_age), run_time=3, until=1)
        with self.say("moral"):
            self.play(self.reveal_title(), run_time=0.4)
            self.play(Indicate(when_new[1], 1.25, theme.fresh), run_time=1.4)
            self.wait_for(0.6)
            self.play(Indicate(share, 1.25, theme.accent), run_time=1.4)

    def _run_to(self, year: float) -> list[Animation]:
        """Let the years pass, and leave each one's value behind."""
        passed = self.marks[round(self.playhead.now.time) : round(year)]
        return [Sweep(self.playhead.clock, year, linear), *on_arrival([show(mark) for mark in passed])]

    def _date(self, year: float) -> str:
        return self.label("meter", year=_years(year, self.facts.years))

    def _year_marks(self, teeth: Sawtooth) -> list[VGroup]:
        if self.facts.years > MOST_MARKED_YEARS:
            return []
        years = np.arange(1.0, self.facts.years + 1)
        shares = np.array([teeth.at(year).share for year in years])
        return sawtooth.value_marks(self.theme, self.plot, years, shares, [*map(self.facts.text, shares)], 30)

    def _factors(self) -> list[VMobject]:
        """One for each year, or with dots for those in the middle if there is no room."""
        base, years = f'"{self.words["survival"]}"', self.facts.years
        product = Formula(self.theme, base, *[f"times {base}"] * (min(years, MOST_MARKED_YEARS) - 1), size=44)
        if len(product) < years or (years > 2 and product.width > NOTES.width):
            product = Formula(self.theme, base, "times dots.c", f"times {base}", size=44)
        return list(product.scale(min(1, NOTES.width / product.width)).move_to(NOTES.center))

    def _power(self, years: int, size: float, width: float) -> Formula:
        (sign, share), base = self.facts.figure(years), f'"{self.words["survival"]}"'
        power = f'({base})^"{whole(years)}"' if "e" in base else f'{base}^"{whole(years)}"'
        formula = Formula(self.theme, power, (f'{sign} "{share}"', self.theme.fresh), size=size)
        return formula.scale(min(1, width / formula.width))
