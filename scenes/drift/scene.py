"""A reward's factor moves the policy's bell, away from the answers that it wrote."""

from typing import TYPE_CHECKING

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Circumscribe, Create, ValueTracker, VGroup, linear

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import swatch
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, HEADLINE, TITLE, VALUE
from lecturereel.kit.text import row
from lecturereel.script.display import amount, fixed, relation, typed, whole
from mathcore.drift import density
from scenes.drift.answers import Answers
from scenes.drift.icons import folded_map, traveller
from scenes.drift.path import Path
from scenes.drift.tilt import BEND, TILT, Tilt
from scenes.shared.bells import DATA, POLICY, TAIL, Bells, bell_tag
from scenes.shared.pair import Pair
from scenes.shared.scene import StoryScene
from scenes.shared.swarm import crosses

if TYPE_CHECKING:
    from scenes.drift.facts import Facts  # noqa: F401

TOP, BELOW = STAGE.rows(0.8, 5, gap=0)
HALF, PATH = BELOW.columns(7.3, 5.5, gap=0.6)
OVER_HALF, OVER_PATH = TOP.columns(7.3, 5.5, gap=0.6)
WIDE, NARROW = (box.inset(bottom=0.8, top=0.85) for box in (BELOW, HALF))
LOW = WIDE.inset(top=0.5)
"""Leaves room for the bell to grow before it is rescaled."""
LAW, REASON = STAGE.inset(right=7.2, bottom=4.1).rows(1, 1, gap=0.1)
REFERENCE = 'pi_"ref"'


class DriftScene(StoryScene["Facts"]):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.step, self.tilted = ValueTracker(0), ValueTracker(0)
        self.lowered, self.room, self.zoom = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.bells = bells = Bells(theme, WIDE, TILT, self.label("answers"))

        def fit(lowered: float, room: float, zoom: float) -> None:
            reach = TILT + zoom * max(facts.final_mean - TILT, 0)
            bells.fit(WIDE.toward(LOW, lowered).toward(NARROW, room), (-TAIL, reach + TAIL))

        follow(bells, [self.lowered, self.room, self.zoom], fit)
        self.pair = pair = Pair(theme, bells, self.label, self._mean)
        self.answers = Answers(theme, bells, facts)
        self.add(bells, pair.policy)
        self.carry(model=pair.policy)

    def _mean(self) -> float:
        return float(self.tilted.get_value() + self.facts.mean_at(self.step.get_value()))

    def snapshot(self) -> None:
        theme, bells, pair = self.theme, self.bells, self.pair
        with self.say("open"):
            self.play(
                Create(on(Layer.MARK, traced := bells.outline(Stroke(theme.q, 9), 0))),
                run_time=1.5,
                until="policy",
            )
            self.cue("policy", show(pair.policy_tag, shift=DOWN * 0.2), hide(traced))
        ends = bells.point([0, 1], float(density(1)))
        unit = VGroup(
            Fill(theme.ink).arrows(ends[0], ends[1], 0.04),
            self.text("unit", BODY, align=LEFT, width=4).at(ends[1] + RIGHT * 0.3),
        )
        with self.say("mean"):
            self.cue("mean", Create(pair.centre), run_time=0.7)
            self.cue("unit", show(unit, shift=RIGHT * 0.2))
        self.reference = bell_tag(theme, self.label("reference"), f"{REFERENCE} = {DATA}", theme.p)
        self.reference.move_to(pair.data_tag, RIGHT)
        with self.say("sample"):
            self.play(hide(unit), Create(pair.data), show(self.reference))
            self.add(self.answers)
            self.cue("draw", Sweep(self.answers.drawn, 1, linear), run_time=2.2)

    def tilt(self) -> None:
        theme, pair = self.theme, self.pair
        with self.say("reward"):
            self.play(
                Sweep(self.lowered, 1),
                hide(pair.policy_tag, pair.centre, self.answers),
                self.reference.animate.shift(DOWN * 1.3 + LEFT * 1.1),
            )
            tilt = Tilt(theme, self.bells)
            reward = self._named("reward", "r = y").next_to(tilt.tip, RIGHT)
            self.cue("reward", Create(tilt.curve), during(0.6, 1, show(reward)), run_time=2)
        factor = ("e^(s y)", theme.e)
        name = self._named("factor", factor[0]).next_to(tilt.tip, RIGHT)
        now, then = (POLICY, theme.q), (REFERENCE, theme.p)
        law = dock(self.math(now, "prop", then, "dot", factor, style=TITLE), LAW, UP)
        with self.say("factor"):
            self.play(
                Sweep(tilt.bent, 1), swap(reward, name), during(0.7, 1, show(tilt.unchanged)), run_time=1
            )
            self.play(
                fly(self.reference[1], law[2]), fly(name[1], law[4]), show(law[0], law[1], law[3]), run_time=1
            )
            self.remove(pair.policy).add(tilt.product, tilt.arrows)
            self.cue("multiply", Sweep(tilt.step, 1), run_time=1.8)
        squares = ("e^(-y^2 slash 2)", theme.p), "dot", factor, "prop", ("e^(-(y - s)^2 slash 2)", theme.q)
        reason = dock(self.math(*squares), REASON)
        by = self.math(("s", theme.accent)).next_to(self.bells.peak(TILT / 2), UP, buff=0.12)
        with self.say("moved"):
            self.play(hide(tilt.arrows, tilt.unchanged), morph(law, reason, {0: 2, 4: 0}, keep=True))
            self.cue("rescale", Sweep(tilt.step, 2), run_time=1.2)
            self.tilted.set_value(TILT)
            self.cue("moved", Sweep(pair.spanned, 1), show(pair.arrow, pair.centre, by), self.reveal_title())
        peaked = self.text("peaked", BODY, theme.e, width=3, lines=2)
        peaked.move_to(self.bells.point(3.4, density(1.4)))
        with self.say("width"):
            self.cue("square", *(Circumscribe(reason[one], color=theme.accent) for one in (0, 4)), run_time=2)
            self.cue("peak", hide(law, reason, name, by, pair.arrow, pair.centre), run_time=0.3)
            self.play(Sweep(tilt.peaked, BEND), show(peaked), run_time=1.3)
        self.bending = tilt

    def _named(self, key: str, symbol: str) -> VGroup:
        color = self.theme.e
        return stack(self.text(key, BODY, color, width=2), self.math((symbol, color), style=TITLE), gap=0.15)

    def walk(self) -> None:
        theme, facts, pair = self.theme, self.facts, self.pair
        self.path = path = Path(theme, PATH, facts, self.step, self.label)
        clock = Meter(theme, self.math("t ="), self.step, lambda t: typed(t) if t == facts.tau else whole(t))
        self.meter = Meter(
            theme,
            self.math(("mu =", theme.q)),
            self.step,
            lambda t: fixed(float(facts.mean_at(t)), 2),
            theme.q,
        )
        for meter, box in zip((clock, self.meter), OVER_HALF.inset(left=0.6).columns(2, 3), strict=True):
            dock(meter, box, LEFT)
        law = dock(self.math(("mu(t)", theme.q), "= D", "(1 - e^(-t slash tau))", style=VALUE), OVER_PATH)
        with self.say("train"):
            tilt = self.bending
            self.play(
                self.hide_all(keep=[self.bells, tilt.product, pair.data]), Sweep(tilt.peaked, 0), run_time=0.6
            )
            self.remove(tilt.product).add(pair.policy.update(), pair.centre)
            pair.spanned.set_value(0)
            self.play(Sweep(self.tilted, 0), Sweep(self.room, 1), Sweep(self.zoom, 1))
            self.play(
                show(path, clock, self.meter, self.answers, pair.data_tag, pair.policy_tag), run_time=0.6
            )
            self.cue("goal", show(path.goal), fly(self.meter.title, law[0]), during(0.5, 1, show(*law[1:])))
        with self.say("early"):
            self.play(
                Sweep(self.step, facts.tau if facts.passes_tau else facts.steps // 2, linear), run_time=2.5
            )
            self.play(show(path.milestone), run_time=0.6)
        self.tell("late", Sweep(self.step, facts.steps, linear), run_time=2.3, until="end")
        self.workings = [path, path.goal, path.milestone, *law, clock, self.meter]

    def shift(self) -> None:
        theme, facts, bells, pair = self.theme, self.facts, self.bells, self.pair
        mean = facts.final_mean
        with self.say("map"):
            self.play(hide(*self.workings), run_time=0.4)
            self.play(Sweep(self.room, 0), Sweep(self.lowered, 0))
            old = row(self.text("map", BODY, theme.p, width=2.6), folded_map(theme), gap=0.2)
            new = row(traveller(theme), self.text("here", BODY, theme.q, width=2.6), gap=0.2)
            bells.place_tag(old, 0, LEFT).shift(UP * 0.25)
            bells.place_tag(new, mean, RIGHT, old).shift(UP * 0.25)
            self.play(swap(pair.data_tag, old))
            self.cue("policy", swap(pair.policy_tag, new))

        key = Legend(
            theme,
            (crosses(Stroke(theme.stale, 4), np.zeros((1, 3)), 0.1), self.label("stale")),
            (swatch(theme.q_fill), self.label("uncovered")),
            style=BODY,
            width=5,
        )
        dock(key, TOP, UP)
        shown = []
        with self.say("stale"):
            if facts.stale_at(mean).any():
                self.play(Sweep(self.answers.judged, 1, linear), during(0, 0.3, show(key[0])), run_time=2.5)
                shown.append(key[0])
        with self.say("uncovered"):
            if facts.outruns_data:
                xs = np.linspace(max(mean / 2, mean - TAIL), mean + TAIL, 80)
                edge = np.concatenate(
                    [bells.point(xs, density(xs, mean)), bells.point(xs, density(xs))[::-1]]
                )
                self.play(show(Fill(theme.q_fill, 0.75).polygon(edge), key[1]), run_time=1.5)
                shown.append(key[1])

        sign, gap = relation(amount(mean, 2))
        name = row(
            self.text("shift", HEADLINE, theme.accent, width=4),
            self.math((f'Delta {sign} "{gap}"', theme.accent)),
            gap=0.3,
        )
        with self.say("name"):
            self.add(pair.arrow)
            self.play(Sweep(pair.spanned, 1), hide(*shown), run_time=1.5)
            self.cue("shift", show(dock(name, TOP, UP), shift=UP * 0.2))
        self.carry(data=pair.data)
