"""The effective fraction over a training run on the right, and on the left what makes it so."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from manim import LEFT, RIGHT, UP, Create, Indicate, ValueTracker, VGroup, linear, smooth

from lecturereel.kit.fades import hide, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.notes import question_card, strike, verdict
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import digits_apart, fixed, relation, whole
from mathcore.sawtooth import Sawtooth
from scenes.rounds.panels import Chase, Dial, Stairs, Trail, Worth, dividers
from scenes.shared import sawtooth
from scenes.shared.sawtooth import Playhead, Teeth, on_arrival, place_dots, place_level
from scenes.shared.scene import HurriedScene

if TYPE_CHECKING:
    from scenes.rounds.facts import Facts  # noqa: F401

SIDE, PANEL = STAGE.columns(4.9, 7.9, gap=0.6)
BELLS, SAMPLES = SIDE.rows(3.05, 2.55, gap=0.2)
NOTES, CHART = PANEL.rows(1.3, 4.3, gap=0.2)
MOST_MARKED_ROUNDS = 7
MOST_LISTED_REFRESHES = 3
SLOW_CLICKS = 2


def clicks(count: int) -> Callable[[float], float]:
    """A rate function that moves to the next of `count` notches, rests there, and moves on."""

    def rate(t: float) -> float:
        passed, within = divmod(t * count, 1)
        return (passed + smooth(min(2.5 * within, 1))) / count

    return rate


class Rounds(HurriedScene["Facts"]):
    def offline(self) -> None:
        theme, facts = self.theme, self.facts
        self.words, self.steps = facts.words(), facts.drift.steps
        self.playhead = playhead = Playhead(facts.teeth(1))
        self.measuring = True
        self.plot = sawtooth.share_plot(
            theme, CHART, self.steps, self.label("steps_axis"), self.label("fraction")
        )
        self.curve = Teeth(theme, self.plot, playhead)
        self.meter = sawtooth.meter(
            theme,
            self.plot,
            playhead,
            lambda step: self.label("meter", step=self._step(step)),
            lambda now: facts.text(now.share, now.aged),
        )
        self.chase, self.worth = (
            Chase(theme, BELLS, self.label, facts),
            Worth(theme, SAMPLES, self.label, facts),
        )
        watch(self.chase, lambda: (playhead.now, self.measuring), self.chase.draw)
        watch(self.worth, lambda: (playhead.now.share if self.measuring else None,), self.worth.draw)
        with self.say("open"):
            self.play(show(self.chase, shift=UP * 0.3), run_time=0.6)
            self.play(show(self.worth), run_time=0.5)
            self.wait_for(0.5)
            self.play(show(self.plot, self.curve, self.meter), run_time=0.5)
        self.tell("walk", Sweep(playhead.clock, self.steps, lambda t: t * t), run_time=4, until=1)
        below, gap = relation(str(self.words["gap"]))
        sign, fraction = relation(str(self.words["offline"]), "approx")
        self.law = Formula(
            theme,
            ("e^(-Delta^2)", theme.fresh),
            (f'{">" if below == "<" else "approx"} e^(-"{gap}"^2)', theme.fresh),
            (f'{sign} "{fraction}"', theme.fresh),
            size=64,
        ).move_to(NOTES.center)
        with self.say("end"):
            self.play(show(self.law[0]), run_time=0.5)
            self.play(
                show(self.law[1], shift=self.law[1].get_center() - self.chase.gap.get_center()), run_time=1.2
            )
            self.wait_for(0.7)
            self.play(show(self.law[2], shift=UP * 0.8), run_time=0.7)
        self.ring = Stroke(theme.accent, 4).rounded(self.worth.caption_box)
        self.tell("worth", Create(self.ring))

    def question(self) -> None:
        theme, teeth = self.theme, self.facts.teeth(self.facts.drift.rounds)
        self.dividers = dividers(theme, self.plot, self.label, teeth)
        area, elapsed = self.plot.area, Fill(theme.q, 0.16)
        self.playhead.follow(
            elapsed, lambda now: elapsed.rects(*area._replace(right=self.plot.point(now.time, 0)[0]))
        )
        self.last = place_dots(Fill(theme.accent), self.plot, self.steps, teeth.lows[-1])
        with self.say("split"):
            self.play(hide(self.curve, self.meter, self.ring, *self.law), run_time=0.4)
            self.measuring = False
            self.playhead.go_to(teeth)
            self.play(show(elapsed, self.dividers), run_time=0.7)
            self.play(Sweep(self.playhead.clock, self.steps, linear), run_time=3.5, until=1.05)
        self.card = question_card(theme, self.label("question"), NOTES)
        with self.say("ask"):
            self.measuring = True
            self.play(hide(elapsed), show(self.last, self.meter), run_time=0.7)
            self.wait_for(0.5)
            self.play(show(self.card))
        self.think()

    def reveal(self) -> None:
        theme, teeth, clock = self.theme, self.playhead.teeth, self.playhead.clock
        level = place_level(Stroke(theme.accent, 3, dashed=True), self.plot, teeth.lows[-1])
        claim = Text(self.label("guess"), theme.ink, 40, width=3.3, lines=1)
        guess = verdict(theme, self.label("tempting"), claim, right=False).move_to(NOTES.at(0, 0.5), LEFT)
        lowest = Text(self.label("lowest"), theme.ink, 40, width=3.3, lines=1)
        answer = verdict(theme, self.label("answer"), lowest, right=True).move_to(NOTES.at(1, 0.5), RIGHT)
        marks, stairs = self._marks(teeth), Stairs(theme, SIDE, self.label, self.facts)
        with self.say("tempting"):
            self.play(swap(self.card, guess), Create(level), run_time=1.2)
            self.wait_for(0.75)
            self.play(hide(self.dividers, self.meter, self.chase, self.worth), run_time=0.4)
            self.playhead.go_to(teeth)
            self.play(
                show(self.playhead.follow(stairs, lambda now: stairs.draw(teeth, now.time))), run_time=0.5
            )
        with self.say("first"):
            self.add(self.curve, self.last, self.meter)
            self.play(Sweep(clock, teeth.ends[0], linear), run_time=3, until=0.8)
            self.play(show(*marks[:1], answer), hide(level), self.reveal_title(), run_time=0.5)
            if self.words["end_hides"]:
                guess.add(line := strike(theme, claim))
                self.play(Create(line), run_time=0.4)
        with self.say("rest"):
            if self.words["split"]:
                later = on_arrival([show(mark) for mark in marks[1:]])
                self.play(Sweep(clock, self.steps, linear), later, run_time=3, until=1)
        self.notes = [stairs, guess, answer, *marks, self.last]

    def dial(self) -> None:
        theme, facts = self.theme, self.facts
        self.notch = notch = ValueTracker(0)
        choices = [facts.teeth(rounds) for rounds in facts.dial_rounds]
        knob, trail = Dial(theme, SIDE, self.label, facts), Trail(theme, self.plot, choices)
        self.floor = Stroke(theme.stale, 4, dashed=True)
        count = Readout("", theme.ink, 60, bold=True, align=LEFT, width=3.6, lines=1).at(NOTES.at(0, 0.5))
        self.worst = Readout(facts.text(1, aged=False), theme.fresh, 72, bold=True, align=RIGHT)
        self.score = row(Text(self.label("at_worst"), theme.muted, 40, width=1.6, lines=1), self.worst)
        self.score.move_to(NOTES.at(1, 0.5), RIGHT)

        def select(index: int) -> None:
            self._set_teeth(choices[index])
            trail.draw(index)
            count.set_text(self.label("count", count=whole(facts.dial_rounds[index])))

        with self.say("turn"):
            self.play(hide(self.curve, self.meter, *self.notes), run_time=0.5)
            watch(follow(knob, notch, knob.turn), lambda: (round(notch.get_value()),), select)
            self.play(show(knob, self.floor, trail, self.curve, count, self.score), run_time=0.7)
            self.wait_for(0.45)
            self.play(Sweep(notch, SLOW_CLICKS, clicks(SLOW_CLICKS)), run_time=3.5, until=1)
        rest = len(choices) - 1 - SLOW_CLICKS
        self.tell("further", Sweep(notch, len(choices) - 1, clicks(rest)), run_time=4, until=1)
        self.tell("end", Indicate(self.worst, 1.15, theme.fresh))
        self.notes = [knob, trail, count]

    def spacing(self) -> None:
        theme, facts = self.theme, self.facts
        self.moved, stairs = ValueTracker(0), Stairs(theme, SIDE, self.label, facts)
        before, after = (
            Text(self.label(key), theme.ink, 44, bold=True, align=LEFT, width=4, lines=1).at(
                NOTES.at(0, 0.72)
            )
            for key in ("equal_length", "equal_drift")
        )
        times = Readout("", theme.p, 34, align=LEFT, width=4.2, lines=1).at(NOTES.at(0, 0.25))

        def respace(share: float) -> None:
            teeth = facts.respaced(share)
            self._set_teeth(teeth)
            stairs.draw(teeth)
            starts = teeth.starts[: MOST_LISTED_REFRESHES + 2]
            listed = [fixed(step, digits_apart(starts, 1)) for step in starts[1:]]
            if len(listed) > MOST_LISTED_REFRESHES:
                listed[MOST_LISTED_REFRESHES - 1 :] = ["…"]
            times.set_text(self.label("new_data" if listed else "no_new_data", list=", ".join(listed)))

        with self.say("back"):
            self.play(hide(*self.notes, self.curve, self.floor, self.score), run_time=0.5)
            follow(stairs, self.moved, respace)
            self.play(show(stairs, self.floor, self.curve, self.score, before, times))
        with self.say("move"):
            if self.words["split"]:
                ghost = Stroke(theme.muted, 2).line(self.plot.point(*self.playhead.teeth.trace()))
                was = self._old_low()
                self.add(ghost, self.floor, self.curve)
                self.wait_for(0.2)
                self.play(Sweep(self.moved, 1), swap(before, after), run_time=2.5)
                self.play(
                    show(*stairs.gap_values(self.playhead.teeth), *was), self.reveal_title(), run_time=0.6
                )
        self.tell("moral")

    def _old_low(self) -> list[Text]:
        """The worst value of equal rounds, beside its point, if that lies clear of the new curve."""
        facts = self.facts
        if facts.equal_drift_fraction - facts.worst_fraction < 0.2:
            return []
        point = self.plot.point(facts.round_ends[0], max(facts.worst_fraction, 0.08)) + RIGHT * 0.12
        return [Text(facts.text(facts.worst_fraction), self.theme.muted, 32, align=LEFT).at(point)]

    def _set_teeth(self, teeth: Sawtooth) -> None:
        """Show a whole run at once, with its worst value."""
        self.playhead.go_to(teeth, self.steps)
        self.curve.update(0)
        place_level(self.floor, self.plot, teeth.worst)
        self.worst.set_text(self.facts.text(teeth.worst))

    def _step(self, step: float) -> str:
        return fixed(step, 1 if self.steps < 20 and step % 1 else 0)

    def _marks(self, teeth: Sawtooth) -> list[VGroup]:
        if len(teeth.ends) > MOST_MARKED_ROUNDS:
            return []
        return sawtooth.value_marks(
            self.theme, self.plot, teeth.ends, teeth.lows, [*map(self.facts.text, teeth.lows)], 36
        )
