"""A town changes under a fixed map. Beside it, the share of the map's pins that are still right."""

from manim import (
    RIGHT,
    UP,
    Animation,
    Create,
    Transform,
    VGroup,
    linear,
)

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.live import Sweep
from lecturereel.kit.morph import morph
from lecturereel.kit.notes import question_card, strike, verdict
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, DISPLAY, styled
from mathcore.sawtooth import Moment
from scenes.map_refresh import panels
from scenes.map_refresh.opening import CHART, NOTES, SIDE, TownScene
from scenes.map_refresh.panels import DriftingModel, power, years_text
from scenes.shared import sawtooth
from scenes.shared.sawtooth import Playhead, Teeth, on_arrival, place_dots, place_level

MOST_SHOWN_MAPS = 3
"""With more purchases than this, the later ones go by in the dark, so that the town does not flicker."""


class LastYearsMap(TownScene):
    def set_stage(self) -> None:
        super().set_stage()
        theme, facts = self.theme, self.facts
        self.playhead = Playhead(facts.refreshed)
        self.plot = sawtooth.share_plot(
            theme, CHART, facts.years, self.label("years_axis"), self.label("share_axis")
        )
        self.curve = Teeth(theme, self.plot, self.playhead)
        self.meter = sawtooth.meter(
            theme,
            self.plot,
            self.playhead,
            lambda year: self.label("meter", year=years_text(year, facts.years)),
            lambda now: facts.text(now.share, now.aged),
        )

    def question(self) -> None:
        theme, facts, town, teeth = self.theme, self.facts, self.map, self.facts.refreshed
        self.checks, self.today = on(Layer.MARK, Fill(theme.accent)), Stroke(theme.muted, 3)
        bought = facts.checks(0)[0]

        def pass_time(now: Moment) -> None:
            self.today.line(self.plot.point(now.time, [0, 1]))
            place_dots(self.checks, self.plot, bought[bought <= now.refreshed_at], 1)

        self.calendar = self.life.follow(VGroup(self.today, self.checks), pass_time)
        with self.say("plan"):
            self.play(hide(self.one_year, self.tally), Sweep(self.life.clock, 0), run_time=0.8)
            self.play(show(self.plot, self.calendar), run_time=0.6)
            self.play(Sweep(town.night, 1), run_time=0.7)
            if self.words["rebought"]:
                self.play(Sweep(self.life.clock, teeth.ends[0], linear), run_time=1.2)
                self.play(hide(town.sheet, shift=RIGHT * 0.4), run_time=0.5)
                self.life.bought.set_value(1)
                self.play(show(town.sheet, shift=RIGHT * 0.2), Sweep(town.night, 0), run_time=0.8)
        gaps = [
            (start + end) / 2
            for start, end in zip(teeth.starts, teeth.ends, strict=True)
            if end - start > facts.years / 6
        ]
        marks = [styled(theme, "?", DISPLAY, theme.muted).at(self.plot.point(gap, 0.55)) for gap in gaps]
        self.unknown = VGroup(question_card(theme, self.label("question"), NOTES), *marks)
        with self.say("ask"):
            self.cue("trust", Sweep(town.night, 1), self._fold_away(), run_time=0.7)
            self.play(Sweep(self.life.clock, facts.years, linear), run_time=1.5)
            self.remove(self.calendar).add(self.checks)
            self.cue("when", show(self.unknown))
        self.think()

    def _fold_away(self) -> list[Animation]:
        return hide(self.map.sheet) if len(self.facts.refreshed.starts) > MOST_SHOWN_MAPS else []

    def reveal(self) -> None:
        theme, facts, town, teeth = self.theme, self.facts, self.map, self.facts.refreshed
        self.level = on(Layer.OUTLINE, place_level(Stroke(theme.accent, 4, dashed=True), self.plot, 1))
        claim = self.text("always", BODY, width=2.6)
        guess = dock(verdict(theme, self.label("tempting"), claim, right=False), NOTES)
        lifted = during(0.7, 1, hide(town.sheet)) if town.sheet in self.mobjects else []
        with self.say("tempting"):
            self.play(swap(self.unknown, guess), Create(self.level), lifted, run_time=1.5)
            self.life.go_to(teeth)
            self.play(show(town.sheet), run_time=0.6)
        self.marks = sawtooth.year_marks(theme, self.plot, teeth, facts.text)
        with self.say("watch"):
            self.play(Sweep(town.night, 0), show(self.curve, self.meter, self.tally))
            self.play(self._run_to(teeth.ends[0]), run_time=4.5, until="end")
            if self.words["misleads"]:
                guess.add(line := strike(theme, claim))
                self.play(Create(line), run_time=0.5)
        with self.say("buy"):
            if self.words["rebought"]:
                self._buy_anew()
        with self.say("again"):
            if len(teeth.starts) > MOST_SHOWN_MAPS:
                self.play(Sweep(town.night, 1), hide(town.sheet, self.tally))
                self.play(self._run_to(facts.years), run_time=2, until="end")
                self.play(Sweep(town.night, 0), show(town.sheet, self.tally))
            elif self.words["rebought"]:
                self.play(self._run_to(facts.years), run_time=3, until="end")
        self.guess = guess

    def _buy_anew(self) -> None:
        """The town stands still while one map is taken off and the next is printed from it."""
        town, now = self.map, self.playhead.now
        self.cue(
            "peel",
            Sweep(town.checked, 0),
            hide(town.sheet, shift=RIGHT * 0.8),
            hide(self.tally, self.meter),
            run_time=1.5,
        )
        self.life.bought.set_value(1)
        town.printed.set_value(0)
        self.cue("print", show(town.sheet), run_time=0.5)
        self.play(Sweep(town.printed, 1, linear), run_time=2.5, until="jump")
        riser = Stroke(self.theme.fresh, 5).line(self.plot.point(now.time, [now.share, 1]))
        self.cue(
            "jump",
            Sweep(town.checked, 1, linear),
            Create(riser),
            show(self.tally),
            self.reveal_title(),
            run_time=1.6,
        )
        self.playhead.bought.set_value(1)
        self.remove(riser)
        self.play(show(self.meter.update()), run_time=0.3)

    def _run_to(self, year: float) -> list[Animation]:
        """Let the years pass, and leave each one's value behind."""
        passed = self.marks[round(self.playhead.now.time) : round(year)]
        clocks = [Sweep(one.clock, year, linear) for one in (self.playhead, self.life)]
        return [*clocks, *on_arrival([show(mark) for mark in passed])]

    def answer(self) -> None:
        theme, facts = self.theme, self.facts
        color = theme.stale if self.words["misleads"] else theme.fresh
        self.lows = on(Layer.MARK, place_dots(Fill(color), self.plot, *facts.checks(facts.oldest_age)))
        factors = panels.product(theme, NOTES, str(self.words["survival"]), facts.oldest_age)
        self.result = power(theme, NOTES, facts, facts.oldest_age, color)
        self.curve.complete = True
        with self.say("worst"):
            self.play(hide(self.guess, self.level), show(self.lows), run_time=0.6)
            self.play(in_turn(show(*factors, shift=UP * 0.4), overlap=0.2), run_time=1.2)
            self.hold(0.8)
            self.play(morph(factors, self.result, {0: factors}))

    def never(self) -> None:
        theme, facts, life = self.theme, self.facts, self.life
        self.single = on(Layer.OUTLINE, Stroke(theme.ink, 4))
        with self.say("plot"):
            self._rewind(facts.oldest_age, hide(self.meter, *self.marks))
        life.go_to(facts.kept, facts.oldest_age)
        self.add(
            life.follow(self.single, lambda now: self.single.line(self.plot.point(*facts.kept.trace(now))))
        )
        with self.say("multiply"):
            self.play(Sweep(life.clock, facts.years, linear), run_time=2.5, until="end")
        self.single.clear_updaters()
        old, self.result = self.result, power(theme, NOTES, facts, facts.years, theme.ink)
        self.end = place_dots(Fill(theme.ink), self.plot, facts.years, facts.never_refreshed)
        with self.say("result"):
            self.play(morph(old, self.result, {0: 0}), show(self.end), self.reveal_title())

    def _rewind(self, year: float, others: list[Animation]) -> None:
        """Back to a day in the first map's life."""
        self.play(hide(self.map.sheet, self.tally), Sweep(self.map.night, 1), others, run_time=0.6)
        for playhead in (self.life, self.playhead):
            playhead.go_to(self.facts.refreshed, year)
        self.play(show(self.map.sheet, self.tally), Sweep(self.map.night, 0), run_time=0.8)

    def measure(self) -> None:
        theme, facts = self.theme, self.facts
        scores = panels.Scores(theme, NOTES, self.label, facts)

        def check(now: Moment) -> None:
            place_dots(self.checks, self.plot, *facts.checks(now.time))
            place_level(self.level, self.plot, now.share)
            scores.draw(now)

        self.marks = []
        with self.say("moral"):
            self._rewind(0, hide(self.result, self.single, self.end, self.lows))
            self.play(show(scores.new, self.level), self.reveal_title())
            self.playhead.follow(self.checks, check)
            named = during(0, 0.2, show(scores.aged))
            self.cue("later", self._run_to(facts.oldest_age), named, run_time=3, until="end")

    def limit(self) -> None:
        theme, town = self.theme, self.map
        bells = DriftingModel(theme, SIDE, self.label, self.facts)
        roofs, pins = town.roofs(), on(Layer.MARK, town.pin_heads())
        with self.say("likeness"):
            self.clear(keep=[town.town, town.sheet, self.plot, self.curve])
            self.cue("model", during(0, 0.5, hide(town.town)), Transform(roofs, bells.slices()), run_time=1.5)
            self.play(hide(roofs), show(bells.model, bells.axis), run_time=0.4)
            self.cue("data", during(0, 0.3, hide(town.sheet)), Transform(pins, bells.beads()), run_time=1.4)
            self.play(hide(pins), show(bells.data, bells.data_name, bells.model_name), run_time=0.5)
        with self.say("clock"):
            self.playhead.go_to(self.facts.refreshed)
            self.play(show(bells.clock), run_time=0.5)
            self.play(
                Sweep(bells.turns, 3, linear),
                Sweep(self.playhead.clock, self.facts.years, linear),
                until="still",
            )
            self.play(show(bells.meter), Sweep(bells.turns, 4, linear), run_time=0.8)
            self.play(Sweep(bells.turns, 7, linear), until="moves")
            self.cue("moves", Sweep(bells.gap, bells.REACH), self.reveal_title(), run_time=2)
        self.carry(model=bells.model, data=bells.data, curve=self.curve)
