"""The effective fraction over a training run on the right, and on the left our model and its data."""

from typing import TYPE_CHECKING

from manim import DOWN, UP, Circumscribe, Create, Mobject, ValueTracker, VGroup, linear

from lecturereel.kit.docking import dock, glide
from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow, watch
from lecturereel.kit.morph import fly
from lecturereel.kit.notes import question_card
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, TITLE
from lecturereel.kit.text import Readout, row
from lecturereel.script.display import fixed
from mathcore.sawtooth import Sawtooth, map_sawtooth
from scenes.rounds import panels
from scenes.rounds.panels import MOST_MARKED_ROUNDS, Chase, Dial, Stairs, Worth, clicks
from scenes.shared import sawtooth
from scenes.shared.sawtooth import Playhead, Teeth, on_arrival, place_dots, place_level
from scenes.shared.scene import StoryScene

if TYPE_CHECKING:
    from scenes.rounds.facts import Facts  # noqa: F401

SIDE, PANEL = STAGE.columns(5.5, 7.4, gap=0.5)
BELLS, UNDER_BELLS = SIDE.rows(3.05, 2.6, gap=0.15)
NOTES, CHART = PANEL.rows(1.2, 4.4, gap=0.2)
PATH, LOW_CHART = PANEL.rows(2.65, 3.05, gap=0.1)
SLOW_CLICKS = 2


class Rounds(StoryScene["Facts"]):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.words, self.steps = facts.words(), facts.drift.steps
        self.playhead = playhead = Playhead(facts.teeth(1))
        self.plot = sawtooth.share_plot(
            theme, CHART, self.steps, self.label("steps_axis"), self.label("fraction")
        )
        self.curve = Teeth(theme, self.plot, playhead)
        self.meter = sawtooth.meter(
            theme,
            self.plot,
            playhead,
            lambda step: self.label("meter", step=fixed(step, 1 if self.steps < 20 and step % 1 else 0)),
            lambda now: facts.text(now.share, now.aged),
        )
        self.measuring, self.on_dial = True, ValueTracker(0)
        self.knob, area = Dial(theme, SIDE, self.label, facts), BELLS.inset(bottom=0.45, top=1.15)
        self.chase, self.worth = (
            Chase(theme, area, self.label, facts),
            Worth(theme, UNDER_BELLS, self.label, facts),
        )
        watch(
            self.chase,
            lambda: (playhead.now, area.toward(self.knob.inside, self.on_dial.get_value()), self.measuring),
            self.chase.draw,
        )
        watch(self.worth, lambda: (playhead.now.share if self.measuring else None,), self.worth.draw)
        self.names = panels.bell_names(theme, BELLS, self.label)
        years, shares = map_sawtooth(0.8, 6, 3).trace()  # only a sketch of even teeth, under a question
        self.sketch = Stroke(theme.fresh, 5, dashed=True).line(
            self.plot.point(years / 6 * self.steps, shares)
        )
        self.card = question_card(theme, self.label("by_the_clock"), NOTES)
        self.add(self.chase, self.names, self.plot, self.sketch, self.card)
        self.carry(model=self.chase.model, data=self.chase.data, curve=self.sketch)

    def offline(self) -> None:
        with self.say("open"):
            self.play(Create(self.sketch.copy().set_stroke(self.theme.accent), remover=True), until="offline")
            self.cue("offline", hide(self.sketch, self.card), self.reveal_title())
            self.cue("once", show(self.worth, shift=DOWN * 0.4), show(self.curve, self.meter))
        self.tell("walk", Sweep(self.playhead.clock, self.steps, lambda t: t * t), run_time=4, until="end")
        self.law = law = dock(panels.law(self.theme, self.facts), NOTES)
        with self.say("end"):
            self.play(show(law[0]), run_time=0.5)
            self.cue("gap", fly(self.chase.gap, law[1]))
            self.cue("fraction", fly(self.meter[1], law[2]), run_time=1)
        self.tell("worth", Circumscribe(self.worth.count, color=self.theme.accent))

    def question(self) -> None:
        theme, teeth = self.theme, self.facts.teeth(self.facts.drift.rounds)
        self.dividers = panels.dividers(theme, self.plot, self.label, teeth)
        area, elapsed = self.plot.area, on(Layer.SHADE, Fill(theme.q_fill, 0.16))
        self.playhead.follow(
            elapsed, lambda now: elapsed.rects(*area._replace(right=self.plot.point(now.time, 0)[0]))
        )
        self.last = place_dots(Fill(theme.accent), self.plot, self.steps, teeth.lows[-1])
        with self.say("split"):
            self.play(hide(self.curve, self.meter, *self.law), run_time=0.4)
            self.measuring = False
            self.playhead.go_to(teeth)
            self.play(show(elapsed, self.dividers), run_time=0.7)
            self.play(Sweep(self.playhead.clock, self.steps, linear), run_time=3, until="end")
        self.card = question_card(theme, self.label("question"), NOTES)
        with self.say("ask"):
            self.measuring = True
            self.play(hide(elapsed), show(self.last, self.meter), run_time=0.7)
            self.cue("worse", show(self.card))
        self.think()

    def reveal(self) -> None:
        teeth, clock = self.playhead.teeth, self.playhead.clock
        with self.say("pace"):
            self.play(hide(self.card, self.worth, self.dividers, self.meter, self.last), run_time=0.4)
            self._show_path()
        gaps = self.stairs.gap_values(teeth)
        marks = [VGroup(*pair) for pair in zip(self._lows(teeth), gaps, strict=False)]
        with self.say("first"):
            self.play(show(self.curve, self.worth), run_time=0.3)
            self.play(Sweep(clock, teeth.ends[0], linear), run_time=2, until="low")
            self.play(show(*marks[:1]), self.reveal_title())
        with self.say("rest"):
            if self.words["split"]:
                later = on_arrival([show(mark) for mark in marks[1:]])
                self.play(Sweep(clock, self.steps, linear), later, run_time=3, until="end")
        self.notes: list[Mobject] = [self.worth, *marks]

    def _show_path(self) -> None:
        """Lower the chart, and trace the policy's path above it while its bell moves at that pace."""
        playhead, teeth = self.playhead, self.playhead.teeth
        top, traced = ValueTracker(self.plot.area.top), ValueTracker(0)
        area = self.plot.area._replace(bottom=PATH.bottom + 0.15, top=PATH.top - 0.5)
        self.stairs = stairs = Stairs(self.theme, PATH, area, self.label, self.facts)
        follow(self.plot, top, lambda height: sawtooth.set_top(self.plot, height))
        follow(stairs, traced, stairs.trace)
        playhead.go_to(self.facts.teeth(1))
        self.play(Sweep(top, LOW_CHART.top - 0.5), during(0.6, 1, show(stairs)), run_time=0.8)
        self.play(
            Sweep(traced, 1, linear), Sweep(playhead.clock, self.steps, linear), run_time=3, until="end"
        )
        self.play(Sweep(playhead.clock, 0), run_time=0.5)
        playhead.go_to(teeth)
        playhead.follow(
            stairs, lambda now: stairs.draw(playhead.teeth, self.steps if self.curve.complete else now.time)
        )

    def _lows(self, teeth: Sawtooth) -> list[VGroup]:
        if len(teeth.ends) > MOST_MARKED_ROUNDS:
            return []
        return sawtooth.value_marks(
            self.theme, self.plot, teeth.ends, teeth.lows, [*map(self.facts.text, teeth.lows)], 34
        )

    def spacing(self) -> None:
        theme, facts = self.theme, self.facts
        self.floor, moved = Stroke(theme.stale, 4, dashed=True), ValueTracker(0)
        self.worst = Readout(
            facts.text(1, aged=False), theme.fresh, TITLE.size, bold=True, width=2.4, lines=1
        )
        self.score = dock(row(self.text("at_worst", BODY, theme.muted, width=1.8), self.worst), UNDER_BELLS)
        before, after = (
            dock(self.text(key, BODY, width=SIDE.width), UNDER_BELLS.inset(top=0.25), UP)
            for key in ("equal_length", "equal_drift")
        )
        levels = self.stairs.equal_levels()
        with self.say("back"):
            self.curve.complete = True
            self.play(hide(*self.notes), Sweep(self.playhead.clock, facts.round_ends[0]), run_time=1.5)
            follow(self.floor, moved, lambda share: self._set_teeth(facts.respaced(share)))
            self.cue("clock", show(self.floor, self.score, before))
        with self.say("move"):
            self.play(Create(levels), swap(before, after))
            self.bring_to_back(self.floor)  # its updater must run before those that read the playhead
            self.play(Sweep(moved, 1), run_time=3.5)
            gaps = self.stairs.gap_values(self.playhead.teeth)
            self.play(show(*gaps), self.reveal_title())
        self.notes = [after, levels, *gaps, self.names]

    def dial(self) -> None:
        facts, knob = self.facts, self.knob
        self.notch, last = ValueTracker(0), len(facts.dial_rounds) - 1
        with self.say("turn"):
            self.play(
                hide(*self.notes, self.curve, self.floor),
                Sweep(self.on_dial, 1),
                glide(self.score, SIDE, DOWN),
            )
            follow(knob, self.notch, knob.turn)
            watch(
                self.floor.clear_updaters(),
                lambda: (facts.dial_rounds[round(self.notch.get_value())],),
                lambda rounds: self._set_teeth(facts.teeth(rounds)),
            )
            self.play(show(knob, self.floor, self.curve), run_time=0.7)
            self.bring_to_back(self.floor)
            self.cue("turn", Sweep(self.notch, SLOW_CLICKS, clicks(SLOW_CLICKS)), run_time=2, until="end")
        rest = last - 1 - SLOW_CLICKS
        self.tell("further", Sweep(self.notch, last - 1, clicks(rest)), run_time=3, until="end")
        with self.say("end"):
            self.play(Sweep(self.notch, last))
            self.play(Sweep(self.playhead.clock, self.steps, lambda t: t * t), run_time=2, until="online")
            self.cue("online", Circumscribe(knob.ends[1], color=self.theme.accent), run_time=1.5)
        self.carry(curve=self.curve)

    def _set_teeth(self, teeth: Sawtooth) -> None:
        """Show a whole run at once, and the bells at the end of its first round, which is the worst."""
        self.playhead.go_to(teeth, teeth.ends[0])
        place_level(self.floor, self.plot, teeth.worst)
        self.worst.set_text(self.facts.text(teeth.worst))
