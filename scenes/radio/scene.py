"""A radio scans its dial; its peaks become the bars of p, and its presets a wildcard."""

from collections.abc import Callable

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    FadeTransform,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    VMobject,
    linear,
    smooth,
    there_and_back_with_pause,
)

from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import MIN_TEXT_SIZE, STAGE, Box
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.notes import card
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke, bounds, points_of
from lecturereel.kit.text import Readout, Text, fits_in, row, text_width
from lecturereel.script.display import compact, fitted
from scenes.radio.cabinet import KEYS, KNOB, METER, WAVE_POINTS, Cabinet, Knob, Meter, Reception, Scope
from scenes.radio.dial import (
    TRACE,
    Columns,
    Needle,
    Presets,
    Scale,
    Spectrum,
    above,
    airwaves,
    callout,
    dial_point,
)
from scenes.radio.facts import Facts
from scenes.radio.wildcard import Wildcard
from scenes.shared.scene import HurriedScene

BANDS = ("long_wave", "am", "short_wave", "fm")
QUOTED = ("shakespeare", "papers", "code", "reddit", "recipes")
"""The stations that the script has a line of text for."""
MOST_VOICES = 5

TOP_LINE = STAGE._replace(bottom=1.95)
ASIDE = Box(STAGE.left, STAGE.bottom, -2.1, 1.7)
SMALL_RADIO = ASIDE.at(0.5, 0.42)
CHART_SHIFT = points_of(1.65, -0.5)


class Radio(HurriedScene[Facts]):
    def switch_on(self) -> None:
        theme, facts = self.theme, self.facts
        self.names = [self.script.term(name) for name in facts.names]
        self.needle, self.playing = ValueTracker(0), ValueTracker(0)
        self.cabinet, self.meter = Cabinet(theme), Meter(theme)
        self.scale = Scale(theme, [*map(self.label, BANDS)], self.label("frequency"), self.label("power"))
        self.presets = Presets(theme, facts, self.names)
        self.knob, self.pointer = Knob(), Needle(theme)
        follow(self.knob, self.needle, self.knob.turn)
        follow(self.pointer, self.needle, self.pointer.point_at)
        self.engraved = VGroup(
            *(
                Text(self.label(key), theme.muted, MIN_TEXT_SIZE, width=1.25, lines=1).at(place)
                for key, place in (("signal", METER.at(0.5, 0) + DOWN * 0.24), ("tuning", KNOB + DOWN * 0.8))
            )
        )
        follow(self.scale, self.needle, self.scale.light_band)
        self.airwaves = airwaves(theme, facts)
        with self.say("open"):
            self.play(show(self.cabinet, self.knob, self.meter), run_time=0.6)
            self.play(in_turn(show(self.scale, self.presets, self.engraved)), run_time=1.8)
        with self.say("air"):
            self.play(in_turn(show(*self.airwaves), 0.8), run_time=2)
            self.wait_for(0.5)
            self.play(in_turn([self._ring(station) for station in range(len(self.names))]), run_time=2)

        self.scope, self.reception = Scope(theme), Reception(theme)
        self.heard = Text("", theme.ink, 36, bold=True, width=Scope.screen.width, lines=1)
        self.heard.at(Scope.name_place)
        follow(self.scope, [self.needle, self.playing], self._sound)
        follow(self.meter, self.needle, lambda needle: self.meter.light(facts.strength_at(needle)))
        watch(self.heard, lambda: (facts.heard_at(self.needle.get_value()),), self._announce)
        lit = during(0, 0.15, show(self.scope, self.heard, self.pointer, self.reception))
        self.tell("static", lit, self._listen(3), run_time=3, until=1)

    def first_station(self) -> None:
        theme, facts = self.theme, self.facts
        self.spectrum = Spectrum(theme, facts)
        self.traced = ValueTracker(0)
        self.add(watch(self.spectrum, lambda: (self._reached(),), self.spectrum.reveal), self.pointer)
        peaks = above(dial_point(facts, facts.centres, facts.spectrum_at(facts.centres)))
        size = 34 if len(peaks) <= 6 else MIN_TEXT_SIZE
        digits = 2 if len(peaks) > 8 or np.array_equal(facts.shares, facts.shares.round(2)) else 3
        fits = fits_in(TRACE.width / len(peaks) - 0.06, size)
        self.shares = [fitted(share, digits, fits, as_typed=True) for share in facts.shares]
        self.numbers = VGroup(*(Readout("", theme.p, size).at(peak) for peak in peaks))
        self.count = Readout("", theme.m, 38, bold=True, align=RIGHT).at(TRACE.at(1, 0) + DOWN * 0.39)
        self.add(watch(self.count, lambda: (len(facts.stored_at(self._reached())),), self._count))
        self.add(watch(self.numbers, lambda: tuple(facts.stored_at(self._reached())), self._store))

        gap = self._near_first(0.5 if facts.centres[facts.first] < 0.5 else -0.5)
        note = callout(theme, self.label("floor"), theme.muted, dial_point(facts, gap, facts.floor_at(gap)))
        with self.say("turn"):
            self.play(self._tune(self._near_first(-0.28), 3), run_time=3, until=0.6)
            self.play(show(note), run_time=0.5)
        tuning = self._tune(self._near_first(0), 5, arrive=0.7)
        self.tell("signal", tuning, during(0, 0.1, hide(note)), run_time=5, until=1)

    def area(self) -> None:
        facts = self.facts
        centre = self._near_first(0)
        inside = dial_point(facts, centre, (facts.spectrum_at(centre) + 2 * facts.floor_at(centre)) / 3)
        self.note = callout(self.theme, self.label("area"), self.theme.p, inside)
        # The needle stays on the station, so it is cut where the share will be written.
        number = self.numbers[facts.first].copy().set_text(self.shares[facts.first])
        x, (_, bottom, _, top) = number.get_x(), bounds(number, 0.02)
        self.cut = Fill(self.theme.background).rects(x - 0.04, bottom, x + 0.04, top)
        self.traced.set_value(centre)
        with self.say("area"):
            self.play(Sweep(self.traced, self._near_first(0.35)), self._listen(2), run_time=2)
            self.play(show(self.note), run_time=0.7)
        with self.say("store"):
            self.add(self.cut, self.numbers)
            self.play(Sweep(self.traced, self._near_first(0.5)), run_time=0.3)
            self.wait_for(0.45)
            self.play(self._ring(facts.first), run_time=1.5)

    def scan(self) -> None:
        facts = self.facts
        ahead = [float(facts.centres[station]) for station in facts.on_air if station > facts.first]
        stops = [self.needle.get_value(), *ahead]

        def from_stop_to_stop(progress: float) -> float:
            leg, within = divmod(progress * len(ahead), 1)
            needle = np.interp(leg + smooth(min(within / 0.75, 1)), np.arange(len(stops)), stops)
            return float((needle - stops[0]) / (stops[-1] - stops[0]))

        with self.say("sweep"):
            self.play(hide(self.note), run_time=0.4)
            if ahead:
                self.remove(self.cut)
                self.play(self._tune(stops[-1], 9, rate_func=from_stop_to_stop), run_time=9, until=1)
        with self.say("largest"):
            self.remove(self.cut)
            self.play(self._tune(1, 1.2), run_time=1.2)
            swelling = [Indicate(self.numbers[station], 1.5, self.theme.accent) for station in facts.largest]
            self.play(swelling, [self._ring(station) for station in facts.largest], run_time=2)
        rings = in_turn([self._ring(station) for station in facts.on_air])
        self.tell("stored", rings, during(0, 0.15, self.reveal_title()), run_time=3)

    def bars(self) -> None:
        theme, facts = self.theme, self.facts
        plot = self.plot = self._plot()
        tops = plot.point(facts.centres, facts.captured_shares)
        self.formed = ValueTracker(0)
        columns = Columns(theme, facts, tops, plot.area.bottom, min(0.68 * TRACE.width / len(tops), 1.6))
        follow(columns, self.formed, columns.form)
        instruments = (self.knob, self.meter, self.scope, self.pointer)
        for part in (*instruments, self.spectrum, self.numbers):
            part.clear_updaters()
        self.shrink = ASIDE.width / self.cabinet.width
        self.pivot = (SMALL_RADIO - self.shrink * self.cabinet.get_center()) / (1 - self.shrink)
        small = self._small(self.cabinet, self.scale.marks, self.spectrum, self.presets.keys)
        self.tuned = self._small(*instruments)
        for station in set(range(len(tops))).difference(facts.on_air):  # a bar of nothing is still labelled
            self.presets.write_name(station)
            self.numbers[station].set_text(self.shares[station])
        radio = (self.cabinet, self.scale, self.engraved, self.heard, self.count, self.airwaves, *instruments)
        with self.say("lift"):
            self.play(hide(*radio, self.reception, self.spectrum), show(columns), run_time=0.4)
            self.wait_for(0.3)
            self.play(
                Sweep(self.formed, 1),
                self.presets.animate.shift(CHART_SHIFT),
                [number.animate.move_to(top) for number, top in zip(self.numbers, above(tops), strict=True)],
                during(0.7, 1, show(plot)),
                run_time=1.8,
            )
            self.play(show(small, self.tuned), run_time=0.35)

        texts = self.shares
        size = min(60, 60 * (TOP_LINE.width - 4.6) / text_width(",  ".join(texts), 60, tabular=True))
        terms = [Readout(text, theme.p, size) for text in texts]
        marks = [Text(mark, theme.ink, size) for mark in ("(", *[", "] * (len(terms) - 1), ")")]
        name = Formula(theme, "p = #h(0.2em)", size=size)
        items = [item for pair in zip(terms, marks[1:], strict=True) for item in pair]
        self.vector = row(name, row(marks[0], *items, gap=0.04), gap=0.25)
        self.title = Text(self.label("distribution"), theme.p, 44, bold=True, width=3.2, lines=1)
        VGroup(self.title, self.vector).arrange(buff=0.3).move_to(TOP_LINE.center)
        with self.say("name"):
            flights = [ReplacementTransform(*pair) for pair in zip(self.numbers.copy(), terms, strict=True)]
            self.play(in_turn([*flights], 0.85), during(0.7, 1, show(*marks)), run_time=1.8)
            self.play(show(name, self.title), run_time=0.6)

    def wildcard(self) -> None:
        theme, facts = self.theme, self.facts
        wildcard = Wildcard(theme, [self.names[station] for station in facts.on_air], TOP_LINE)
        options = dict(zip(facts.on_air, wildcard.options, strict=True))
        name = Formula(theme, "p").next_to(self.plot.y_label, RIGHT, 0.15).shift(DOWN * 0.04)
        with self.say("write"):
            self.play(hide(self.vector, self.title), show(name), run_time=0.4)
            flights = [FadeTransform(self.presets.names[i].copy(), options[i]) for i in facts.on_air]
            self.play(in_turn([*flights], 0.75), run_time=2)
            self.play(in_turn(show(*wildcard.marks)), run_time=1)

        with self.say("voices"):
            voices, shown = facts.on_air[:MOST_VOICES], VGroup()
            for turn, station in enumerate(voices, 1):
                voice = self._voice(station, options[station])
                self._retune(station)
                self.play(swap(shown, voice), run_time=0.4)
                shown = voice
                self.wait_for(turn / len(voices))
        verdict = Text(self.label("verdict"), theme.m, 48, bold=True, width=ASIDE.width, lines=1)
        with self.say("verdict"):
            arrival = show(verdict.at(ASIDE.at(0.5, 0.06)), shift=UP * 0.2)
            self.play(hide(*shown[1:]), arrival, self.reveal_title(), run_time=0.7)
            self.play(in_turn([Indicate(mark, 1.5, theme.accent) for mark in wildcard.marks]), run_time=2)

    def _small(self, *parts: VMobject) -> VGroup:
        """These parts of the radio as they are now, on the small radio."""
        return VGroup(*parts).copy().scale(self.shrink, scale_stroke=True, about_point=self.pivot)

    def _retune(self, station: int) -> None:
        needle = float(self.facts.centres[station])
        self.knob.turn(needle)
        self.pointer.point_at(needle)
        self.meter.light(self.facts.strength_at(needle))
        self._sound(needle, self.playing.get_value())
        self.remove(self.tuned)
        self.tuned = self._small(self.knob, self.meter, self.scope, self.pointer)
        self.add(self.tuned)

    def _reached(self) -> float:
        """How far the spectrum has been drawn."""
        return float(max(self.needle.get_value(), self.traced.get_value()))

    def _count(self, stored: int) -> None:
        self.count.set_text(self.label("voices", count=str(stored)) if stored else "")

    def _sound(self, needle: float, seconds: float) -> None:
        facts = self.facts
        self.scope.trace(facts.waveform_at(needle, seconds, WAVE_POINTS), facts.heard_at(needle) is not None)

    def _announce(self, station: int | None) -> None:
        self.heard.set_text(self.label("static") if station is None else self.names[station])
        self.reception.receive(station is not None)

    def _near_first(self, channels: float) -> float:
        return float(self.facts.centres[self.facts.first]) + channels / len(self.names)

    def _store(self, *stations: int) -> None:
        self.presets.store(*stations)
        for station in stations:
            self.numbers[station].set_text(self.shares[station])

    def _listen(self, seconds: float) -> Animation:
        """The waveform runs on a clock of its own, which stands still in holds."""
        return Sweep(self.playing, self.playing.get_value() + seconds, linear)

    def _tune(
        self, position: float, seconds: float, arrive: float = 1, rate_func: Callable[[float], float] = smooth
    ) -> list[Animation]:
        return [*during(0, arrive, Sweep(self.needle, position, rate_func)), self._listen(seconds)]

    def _ring(self, station: int) -> Animation:
        """A key's rim flashes."""
        rim = Stroke(self.theme.accent, 7).rounded(bounds(self.presets.keys[station]), 0.1)
        flash = show(rim)[0]
        flash.rate_func, flash.remover = there_and_back_with_pause, True
        return flash

    def _plot(self) -> Plot:
        """Axes whose stations stand over the presets, once those have moved."""
        area = Box(TRACE.left, KEYS.top + 0.14, TRACE.right, 0)
        box = Box(0, 0, 9, 0.4 + ASIDE.top + 0.1 - area.bottom - CHART_SHIFT[1])
        shares = Axis(0, round_up(1.12 * self.facts.shares.max(), 10), self.label("share"), format=compact)
        plot = Plot(self.theme, box, Axis(0, 1, ticks=[], format=lambda _: ""), shares, grid=False)
        box = box.inset(right=plot.area.width - area.width)
        plot = Plot(self.theme, box, plot.x_axis, shares, grid=False)
        return plot.shift(area.at(0, 0) + CHART_SHIFT - plot.area.at(0, 0))

    def _voice(self, station: int, option: Text) -> VGroup:
        """The radio speaks as one station, which is marked in the wildcard and among the presets."""
        theme, name = self.theme, self.facts.names[station]
        words = self.label(f"quote_{name}") if name in QUOTED else self.label("quote", name=name)
        quote = Text(words, theme.ink, 38, width=ASIDE.width - 0.5, lines=2).at(ASIDE.at(0.5, 0.84))
        bubble = card(theme, quote, theme.q)
        foot = bounds(bubble).at(0.5, 0)
        tail = Fill(theme.q).polygon([foot + LEFT * 0.5, foot + LEFT * 0.2, foot + LEFT * 0.65 + DOWN * 0.3])
        marked = (bounds(option, 0.1), bounds(self.presets.keys[station]))
        return VGroup(VGroup(tail, bubble), *(Stroke(theme.accent, 5).rounded(box, 0.1) for box in marked))
