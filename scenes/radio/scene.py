"""One model writes in two voices. A radio's scan shows why: its peaks become p, its presets a wildcard."""

import numpy as np
from manim import DOWN, UP, Animation, ReplacementTransform, ValueTracker, VGroup, linear

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.morph import fly
from lecturereel.kit.shapes import Stroke, bounds
from lecturereel.kit.styles import DISPLAY, HEADLINE, NOTE, TITLE, styled
from lecturereel.kit.text import row
from mathcore import radio_sound
from scenes.radio.dial import Columns, Flood, callout, dial_point
from scenes.radio.facts import DRAWS, Facts
from scenes.radio.receiver import Masts, Receiver
from scenes.radio.tally import SLOW_DRAWS, Tally, heights, key
from scenes.radio.tuning import Tuning
from scenes.radio.wildcard import Wildcard, bubble
from scenes.radio.writing import Network, Odds, Page
from scenes.shared.scene import StoryScene

HEADER, DESK, CREDIT = STAGE.rows(1, 14, 0.9, gap=0.08)
PAGES, MODEL, ODDS = DESK.columns(5.2, 2.3, 4.7, gap=0.6)
WEST, MIDDLE, EAST = STAGE.columns(1, 2.2, 1, gap=0.2)
TOP_LINE, BELOW = STAGE.rows(1, 4.8, gap=0.15)
ASIDE, CHART = BELOW.columns(1, 2, gap=0.4)
SPEECH, SHELF, KEY = ASIDE.rows(1.3, 2.3, 1.1, gap=0.05)


class Radio(StoryScene[Facts]):
    def set_stage(self) -> None:
        theme, passages = self.theme, self.facts.passages
        self.network = Network(theme, MODEL, self.label("gpt2"))
        self.pages = [
            Page(theme, box, passage, self.label(f"source_{name}"))
            for box, (name, passage) in zip(PAGES.rows(1, 1), passages.items(), strict=True)
        ]
        self.odds = [Odds(theme, *pair) for pair in zip(ODDS.rows(1, 1), passages.values(), strict=True)]
        self.add(self.network, self.pages[0], dock(self.text("credit", NOTE, width=CREDIT.width), CREDIT))
        self.carry(model=self.network.body)

    def voices(self) -> None:
        header = HEADER._replace(left=ODDS.left)
        heading = dock(self.text("next_token", color=self.theme.muted, width=header.width), header)
        self.tell("open", self.network.think(), run_time=2)
        with self.say("play"):
            self.cue("odds", during(0.4, 0.6, show(self.odds[0], heading)), self._predict(0), run_time=1.8)
            self.cue("write")
            self._write(0)
        with self.say("forum"):
            self.play(show(self.pages[1], shift=UP * 0.2), run_time=0.5)
            self.cue("odds", during(0.4, 0.6, show(self.odds[1])), self._predict(1))
            self.cue("write")
            self._write(1)
        with self.say("ask"):
            firsts = [page.underline for page in self.pages]
            self.play([odds.rewind() for odds in self.odds], show(*firsts), self.reveal_title())

    def switch_on(self) -> None:
        self.names = [self.script.term(name) for name in self.facts.names]
        self.radio = radio = Receiver(self.theme, self.facts, self.label, self.names)
        self.needle, self.course, self.levels = radio.needle, *map(self.history, (radio.needle, radio.volume))
        dock(radio.scale(MODEL.width / radio.width), MODEL)
        with self.say("open"):
            self.clear(keep=[self.network])
            self.cue(
                "radio", during(0, 0.4, hide(self.network) + show(radio)), radio.fit(MIDDLE), run_time=1.3
            )
        masts = Masts(self.theme, len(self.facts.on_air), WEST, EAST)
        with self.say("air"):
            self.play(
                during(0, 0.2, show(masts)), Sweep(masts.phase, 1.5, linear), run_time=1.5, until="empty"
            )
            self.play(during(0, 0.2, hide(masts)), radio.fill_stage())
            rings = in_turn([radio.ring(station) for station in range(len(self.names))])
            self.bring_to_back(radio.clock.add_updater(lambda clock, dt: clock.increment_value(dt)))
            self.add(radio.quote, radio.numbers)
            self.play(during(0, 0.3, [*show(radio.words), Sweep(radio.volume, 1)]), rings, run_time=1.3)

    def first_station(self) -> None:
        facts, gap = self.facts, self._near_first(-0.4)
        note = callout(
            self.theme, self.label("floor"), self.theme.muted, dial_point(facts, gap, facts.floor_at(gap))
        )
        with self.say("turn"):
            self.play(Sweep(self.needle, self._near_first(-0.3)), during(0.6, 1, show(note)), until="rise")
            self.play(Sweep(self.needle, self._near_first(0), linear), run_time=2, until="end")
        self.tell("signal", hide(note), run_time=0.5)

    def area(self) -> None:
        facts, centre, level = self.facts, self._near_first(0), ValueTracker(0)
        inside = dial_point(facts, centre, (facts.spectrum_at(centre) + 2 * facts.floor_at(centre)) / 3)
        note = callout(self.theme, self.label("area"), self.theme.p, inside)
        flood = Flood(self.theme, facts, facts.first, level)
        self.area_marks = flood, note
        with self.say("area"):
            # The needle goes on and comes back, as a hand does, and so draws the whole peak.
            self.play(Tuning(self.needle, [self._near_first(0.36), centre]), run_time=1.8)
            self.add(flood)
            self.cue("area", Sweep(level, 1), during(0.3, 0.7, show(note)), run_time=2)
        with self.say("store"):
            self.play(Sweep(self.needle, self._near_first(0.5)), run_time=0.8)
            self.play(self.radio.ring(facts.first))
            self.cue("share", self.radio.swell(facts.first))

    def scan(self) -> None:
        facts, radio, level = self.facts, self.radio, ValueTracker(0)
        ahead = [float(facts.centres[station]) for station in facts.on_air if station > facts.first]
        with self.say("sweep"):
            self.play(hide(*self.area_marks), run_time=0.3)
            if ahead:
                self.play(Tuning(self.needle, ahead, 0.55), run_time=min(2 * len(ahead), 9), until="end")
        with self.say("largest"):
            self.play(Sweep(self.needle, 1), run_time=0.8)
            floods = [Flood(self.theme, facts, station, level) for station in facts.largest]
            self.add(*floods)
            self.play(Sweep(level, 1), [*map(radio.swell, facts.largest)], run_time=2)
        with self.say("stored"):
            self.play(hide(*floods), Sweep(radio.volume, 0), self.reveal_title(), run_time=0.6)
            self.play(in_turn([radio.ring(station) for station in facts.on_air]), run_time=2)

    def bars(self) -> None:
        theme, facts, radio = self.theme, self.facts, self.radio
        top = max(*facts.shares, *heights(facts))
        self.chart = chart = LiveBars(theme, CHART.inset(bottom=0.45), self.names, top)
        self.data, self.drawn = chart.outline(theme.p, facts.captured_shares), ValueTracker(0)
        self.numbers = chart.numbers(
            theme.p, facts.shares, self.drawn, above=lambda drawn: heights(facts, drawn), typed=True
        )
        formed, columns = ValueTracker(0), Columns(theme, facts, chart.chart)
        moves = [old.animate.move_to(new) for old, new in zip(radio.numbers, self.numbers, strict=True)]
        with self.say("lift"):
            self.add(follow(columns, formed, columns.form), radio.numbers)
            self.play(hide(radio.words, radio.quote), run_time=0.3)
            self.play(radio.fit(SHELF), Sweep(formed, 1), moves, during(0.7, 1, show(chart)), run_time=1.5)
            self.cue("bar", Sweep(formed, 2), run_time=2)
            self.remove(columns, radio.numbers).add(self.data, self.numbers)
        words, letter = (
            self.text("distribution", TITLE, theme.p, width=TOP_LINE.width - 1),
            self.math("p", style=TITLE),
        )
        self.naming = dock(row(words, letter, gap=0.3), TOP_LINE)
        with self.say("name"):
            self.play(show(words, shift=UP * 0.2))
            self.cue("name", fly(self.data, letter), run_time=1)

    def wildcard(self) -> None:
        theme, facts, radio = self.theme, self.facts, self.radio
        names = [self.names[station] for station in facts.on_air]
        card = Wildcard(theme, names, TOP_LINE)
        self.options, self.spoken = dict(zip(facts.on_air, card.options, strict=True)), VGroup()
        sources = np.array([self.options[station].get_bottom() for station in facts.draws]) + DOWN * 0.25
        self.tally, falls = Tally(theme, facts, self.chart, self.drawn, sources), self.history(self.drawn)
        legend, meter = dock(key(theme, self.label("data"), self.label("draws"), self.drawn), KEY)
        with self.say("write"):
            self.play(hide(*self.naming), show(legend), run_time=0.4)
            self.play(in_turn([fly(radio.presets.keys[i], self.options[i]) for i in facts.on_air], 0.75))
            self.cue("wildcard", in_turn(show(*card.marks)), run_time=1.5)
        with self.say("draw"):
            self.add(self.tally)
            self.play(show(meter, self.tally.counts), Sweep(radio.volume, 1), run_time=0.3)
            for drawn, station in enumerate(facts.draws[:SLOW_DRAWS], 1):
                self.play(self._speak(station), run_time=0.7)
                self.play(Sweep(self.drawn, drawn, linear), run_time=0.9)
        with self.say("voices"):
            quiet, start = during(0, 0.1, [*hide(self.spoken), Sweep(radio.volume, 0)]), self.time
            self.play(Sweep(self.drawn, DRAWS), quiet, run_time=4, until="end")
            times, self.spoken = np.linspace(start, self.time, 2000), VGroup()
            landings = np.interp(np.arange(SLOW_DRAWS, DRAWS) + 1, falls(times), times - start)
            self.sound(radio_sound.chimes(facts.draws[SLOW_DRAWS:], landings), radio_sound.RATE, start=start)
        with self.say("prompt"):
            first, *others = facts.prompted
            self.play(during(0, 0.5, Sweep(radio.volume, 1)), self._speak(first, prompted=True))
            for station in others:
                self.cue("dial", self._speak(station, prompted=True))
        verdict = dock(self.text("verdict", HEADLINE, theme.m, width=SPEECH.width), SPEECH)
        with self.say("verdict"):
            ors = Wildcard(theme, names, TOP_LINE, self.label("or"))
            changes = map(ReplacementTransform, [*card.options, *card.marks], [*ors.options, *ors.marks])
            self.cue(
                "or", [*changes], swap(self.spoken, verdict), Sweep(radio.volume, 0), self.reveal_title()
            )
        radio.clock.clear_updaters()
        self.sound(
            radio_sound.broadcast(facts.shares, self.course, self.levels, self.time),
            radio_sound.RATE,
            start=0,
        )

    def question(self) -> None:
        facts, chart = self.facts, self.chart
        reached = np.maximum(facts.shares, heights(facts))
        room = chart.rescale(max(reached.max(), 1.35 * reached[facts.smallest]))  # for the question mark
        with self.say("ask"):
            others = self.hide_all(keep=[chart, self.data, self.numbers, self.tally])
            self.play(during(0, 0.3, others), chart.reframe(STAGE.inset(left=1, right=1)), room, run_time=1.2)
            self.cue("drop", dim(self.tally[facts.smallest]))
            mark = styled(self.theme, "?", DISPLAY, self.theme.accent)
            self.cue("why", show(mark.next_to(self.numbers[facts.smallest], UP), shift=UP * 0.2))
        self.carry(data=self.data, model=None)

    def _predict(self, page: int) -> list[Animation]:
        return self.odds[page].predict(self.network)

    def _write(self, page: int) -> None:
        """The first token slowly, and then the rest."""
        self.play(self.odds[page].take(self.pages[page]), run_time=0.8)
        for _ in self.pages[page].tokens[1:]:
            self.play(self._predict(page), run_time=0.35)
            self.play(self.odds[page].take(self.pages[page]), run_time=0.35)

    def _speak(self, station: int, prompted: bool = False) -> list[Animation]:
        """The radio is tuned to one station, which is marked in the wildcard."""
        passage = self.facts.passages.get(self.facts.names[station])
        words = passage.ending if prompted and passage else self.radio.quotes[station]
        mark = Stroke(self.theme.accent, 5).rounded(bounds(self.options[station], 0.1), 0.1)
        old, self.spoken = self.spoken, VGroup(bubble(self.theme, words, SPEECH), mark)
        return [Sweep(self.needle, float(self.facts.centres[station])), *swap(old, self.spoken)]

    def _near_first(self, channels: float) -> float:
        return float(self.facts.centres[self.facts.first]) + channels / len(self.names)
