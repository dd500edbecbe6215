"""A town map on the left, and on the right the share of its pins that are still right."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    linear,
)

from mathcore.sawtooth import Moment, Sawtooth
from scenes.display import fixed, percent, whole
from scenes.kit.fades import dim, during, hide, in_turn, show, swap
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box
from scenes.kit.live import Sweep, follow, watch
from scenes.kit.notes import strike, verdict
from scenes.kit.sawtooth import (
    Playhead,
    Teeth,
    place_dots,
    place_level,
    question_card,
    share_plot,
    value_label,
)
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Readout, Text, row
from scenes.map_refresh.facts import PINS
from scenes.map_refresh.paper_map import PaperMap, Pins, Storefront

if TYPE_CHECKING:
    from scenes.map_refresh.facts import Facts  # noqa: F401

MAP, PANEL = STAGE.columns(6.9, 6.05, gap=0.45)
NOTES, CHART = PANEL.rows(1.3, 4.3, gap=0.2)
MOST_LABELLED_YEARS = 8
MOST_UNFOLDED_MAPS = 3
"""With more purchases than this, the later ones go by with the map folded, so that it does not flicker."""


class LastYearsMap(LectureScene["Facts"]):
    def town(self) -> None:
        theme, facts = self.theme, self.facts
        self.words = facts.words()
        self.playhead, self.opened, planted = Playhead(facts.kept), ValueTracker(0), ValueTracker(0)
        self.map = PaperMap(theme, MAP.center + UP * 0.32, PINS, self.label("cover"))

        def state() -> tuple[float, float, int, int]:
            now = self.playhead.now
            return self.opened.get_value(), planted.get_value(), PINS - facts.pins_right(now.share), now.tooth

        watch(self.map, state, self.map.draw)
        self.tally = self._tally()
        shops = [
            Storefront(theme, PANEL.at(x, 0.24), 2.35, roof) for x, roof in ((0.25, "tiles"), (0.75, "slate"))
        ]
        pins = [Pins(theme, 0.75).place(shop.pin_tip, False) for shop in shops]
        with self.say("open"):
            self.play(show(self.map, shift=UP * 0.3), run_time=0.7)
            self.wait_for(0.3)
            self.play(Sweep(self.opened, 1), run_time=1.6)
            self.play(in_turn(show(*shops, shift=LEFT * 0.4)))
        self.tell(
            "pins",
            Sweep(planted, 1, linear),
            during(0.7, 1, show(self.tally, *pins, shift=DOWN * 0.3)),
            run_time=1.8,
        )

        def close(year: float) -> None:
            shut = min(year, 1) * bool(self.words["shops_close"])
            shops[1].close(shut)
            pins[1].place(shops[1].pin_tip, shut > 0.7)

        self.stay = Text(str(self.words["stay"]), theme.fresh, 64, bold=True).at(PANEL.at(0.25, 0.145))
        heading = Text(self.label("each_year"), theme.ink, 44, width=PANEL.width, lines=1).at(
            PANEL.at(0.5, 0.93)
        )
        odds = VGroup(
            heading,
            Text(str(self.words["loss"]), theme.stale, 64, bold=True).at(PANEL.at(0.75, 0.145)),
            Text(self.label("stay"), theme.fresh, 36, width=2.9, lines=1).at(PANEL.at(0.25, 0.04)),
            Text(self.label("close"), theme.stale, 36, width=2.9, lines=1).at(PANEL.at(0.75, 0.04)),
        )
        with self.say("year"):
            follow(shops[1], self.playhead.clock, close)
            self.play(show(odds, self.stay), run_time=0.6)
            self.play(Sweep(self.playhead.clock, 1, linear), run_time=3, until=0.8)
        self.close_up = VGroup(*shops, *pins, odds)

    def never(self) -> None:
        theme, facts, clock = self.theme, self.facts, self.playhead.clock
        self.plot = share_plot(theme, CHART, facts.years, self.label("years_axis"), self.label("share_axis"))
        self.curve, self.meter = Teeth(theme, self.plot).led_by(self.playhead), self._meter()
        values, base = self._year_values(facts.kept), f'"{self.words["survival"]}"'
        chain = Formula(theme, base, *[f"times {base}"] * (min(facts.years, 7) - 1), size=42)
        written_out = len(chain) == facts.years and chain.width < NOTES.width
        if not written_out:
            chain = Formula(theme, base, "times dots.c", f"times {base}", size=42)
        chain.move_to(NOTES.center)
        with self.say("plot"):
            self.play(hide(self.close_up), run_time=0.5)
            self.play(
                ReplacementTransform(self.stay, chain[0][0]), during(0.5, 1, show(self.plot)), run_time=1.2
            )
            self.play(show(self.curve, self.meter, *values[:1]))
        with self.say("multiply"):
            later = [show(factor, shift=UP * 0.3) for factor in chain[1:]]
            self.play(self._run_to(facts.years, values), self._evenly(later), run_time=4, until=1.1)
        self.result = self._power(facts.years, facts.never_refreshed, 72).move_to(NOTES.center)
        with self.say("result"):
            self.play(ReplacementTransform(chain, self.result[0]), during(0.5, 1, show(self.result[1])))
        self.values = values
        assert clock

    def question(self) -> None:
        theme, facts, teeth = self.theme, self.facts, self.facts.refreshed
        times, shares = facts.checks(0)
        self.checks = place_dots(Fill(theme.accent), self.plot, times, shares)
        one_by_one = len(times) <= MOST_UNFOLDED_MAPS
        dots = (
            [place_dots(Fill(theme.accent), self.plot, time, 1) for time in times]
            if one_by_one
            else [self.checks]
        )
        with self.say("plan"):
            self.play(
                hide(self.curve, self.meter, self.result, *self.values), Sweep(self.opened, 0), run_time=0.7
            )
            for tooth, dot in enumerate(dots):
                if tooth:
                    self.wait_for(0.9 * tooth / len(dots))
                    self.play(Sweep(self.opened, 0), run_time=0.6)
                self.playhead.go_to(teeth, teeth.starts[tooth], tooth)
                self.play(Sweep(self.opened, 1), during(0.5, 1, show(dot, shift=DOWN * 0.3)), run_time=1)
        self.remove(*dots)
        self.add(self.checks)
        spans = zip(teeth.starts, teeth.ends, strict=True) if one_by_one else [(0, facts.years)]
        self.unknown = VGroup(
            question_card(theme, self.label("question"), NOTES),
            *(
                Text("?", theme.muted, 120, bold=True).at(self.plot.point((start + end) / 2, 0.72))
                for start, end in spans
                if end - start > facts.years / 6
            ),
        )
        with self.say("ask"):
            self.play(Indicate(self.checks, 1.04, theme.ink))
            self.wait_for(0.35)
            self.play(show(self.unknown))
        self.think()

    def reveal(self) -> None:
        theme, facts, teeth = self.theme, self.facts, self.facts.refreshed
        misleads = bool(self.words["misleads"])
        self.level = place_level(Stroke(theme.accent, 4, dashed=True), self.plot, 1)
        claim = Text(self.label("always"), theme.ink, 40, width=2.2, lines=1)
        self.guess = verdict(theme, self.label("tempting"), claim, right=False).move_to(
            NOTES.at(0, 0.5), LEFT
        )
        with self.say("tempting"):
            self.play(swap(self.unknown, self.guess), Create(self.level), Sweep(self.opened, 0), run_time=1.2)
            self.playhead.go_to(teeth)
            self.play(Sweep(self.opened, 1), show(self.curve, self.meter))
        self.values = self._year_values(teeth)
        with self.say("watch"):
            self.play(self._run_to(teeth.ends[0], self.values), run_time=3, until=0.85)
            self.play([Create(strike(theme, claim))] if misleads else [], run_time=0.5)
        with self.say("again"):
            count = len(teeth.starts)
            if count > MOST_UNFOLDED_MAPS:
                self._buy(1)
                self.play(self._run_to(teeth.ends[1], self.values), run_time=1)
                self.play(Sweep(self.opened, 0), run_time=0.5)
                self.play(self._run_to(facts.years, self.values), run_time=2, until=0.95)
                self.play(Sweep(self.opened, 1), run_time=0.6)
            else:
                for tooth in range(1, count):
                    self._buy(tooth)
                    self.play(
                        self._run_to(teeth.ends[tooth], self.values), run_time=2, until=tooth / (count - 1)
                    )

    def measure(self) -> None:
        theme, facts, teeth = self.theme, self.facts, self.facts.refreshed
        lows = place_dots(Fill(theme.stale), self.plot, *facts.checks(facts.oldest_age))
        room = NOTES.inset(left=self.guess.width + 0.2)
        body = self._power(facts.oldest_age, facts.worst, 42)
        body.scale(min(1, (room.width - 0.4) / body.width))
        answer = verdict(theme, self.label("answer"), body, right=True).move_to(room.at(1, 0.5), RIGHT)
        with self.say("answer"):
            self.play(show(answer, shift=UP * 0.3), show(lows))
            self.wait_for(0.5)
            self.play(Sweep(self.opened, 0), hide(self.meter), run_time=0.6)
            self.curve.clear_updaters()
            self.playhead.go_to(teeth)
        self.bring_to_front(self.level, self.checks)

        def move_checks(now: Moment) -> None:
            place_dots(self.checks, self.plot, *facts.checks(now.time))
            place_level(self.level, self.plot, now.share)

        with self.say("slide"):
            self.play(Sweep(self.opened, 1), show(self.meter), hide(*self.values), run_time=0.8)
            self.playhead.follow(self.checks, move_checks)
            self.play(Sweep(self.playhead.clock, facts.oldest_age), run_time=3, until=0.95)
        self.tell("moral")

    def _buy(self, tooth: int) -> None:
        """Fold the old map and open a new one, while no time passes."""
        self.play(Sweep(self.opened, 0), run_time=0.55)
        self.playhead.bought.set_value(tooth)
        self.play(Sweep(self.opened, 1), run_time=0.75)

    def _run_to(self, year: float, values: list[Text]) -> list[Animation]:
        """Let the years pass, and leave each one's value behind."""
        passed = values[round(self.playhead.now.time) : round(year)]
        return [Sweep(self.playhead.clock, year, linear), *self._evenly([show(value) for value in passed])]

    @staticmethod
    def _evenly(arrivals: list[list[Animation]]) -> list[Animation]:
        """Each at the end of its own equal part of a play."""
        count = len(arrivals)
        return [
            one
            for n, arrival in enumerate(arrivals)
            for one in during((n + 0.8) / count, (n + 1) / count, arrival)
        ]

    def _year_values(self, teeth: Sawtooth) -> list[Text]:
        shares = [teeth.at(year + 1).share for year in range(min(self.facts.years, MOST_LABELLED_YEARS + 1))]
        if len(shares) > MOST_LABELLED_YEARS or min(shares) < 0.17:
            return []
        return [
            value_label(self.plot, year, share, Text(percent(share), self.theme.ink, 28))
            for year, share in enumerate(shares, 1)
        ]

    def _power(self, years: int, share: float, size: float) -> Formula:
        sign = "=" if self.facts.is_exact(share) else "approx"
        power = f'"{self.words["survival"]}"^"{whole(years)}"'
        return Formula(self.theme, power, (f'{sign} "{percent(share)}"', self.theme.fresh), size=size)

    def _meter(self) -> VGroup:
        corner = points_of(CHART.right, self.plot.y_label.get_center()[1])
        share = Readout("", self.theme.fresh, 44, bold=True, align=RIGHT).at(corner + UP * 0.03)
        year = Readout("", self.theme.ink, 32, align=RIGHT, width=2, lines=1).at(corner + LEFT * 1.05)

        def draw(now: Moment) -> None:
            share.set_text(percent(now.share))
            year.set_text(self.label("meter", year=fixed(now.time, 1 if self.facts.years < 30 else 0)))

        return self.playhead.follow(VGroup(year, share), draw)

    def _tally(self) -> VGroup:
        theme, line = self.theme, Box(*MAP).at(0, 0.035)
        right = Readout("", theme.fresh, 36, align=LEFT, width=1.4, lines=1).at(line + RIGHT * 0.42)
        stale = Readout("", theme.stale, 36, align=LEFT, width=1.4, lines=1).at(line + RIGHT * 2.35)
        bought = Readout("", theme.ink, 36, align=RIGHT, width=3, lines=1).at(line + RIGHT * MAP.width)
        keys = Pins(theme, 0.28).place(line + points_of([0.18, 2.11], -0.2), np.array([False, True]))

        def draw(now: Moment) -> None:
            count = self.facts.pins_right(now.share)
            right.set_text(self.label("right", count=whole(count)))
            stale.set_text(self.label("stale", count=whole(PINS - count)))
            bought.set_text(self.label("bought", year=whole(now.refreshed_at)))

        return self.playhead.follow(VGroup(keys, right, stale, bought), draw)
