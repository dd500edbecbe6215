"""One bell leaves its samples behind, and then walks away from them."""

from typing import TYPE_CHECKING, Literal

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, Create, Indicate, ValueTracker, VGroup, VMobject, linear

from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import amount, fixed, relation, typed, whole
from mathcore.drift import density
from scenes.drift.facts import DOT_SPACING
from scenes.drift.icons import folded_map, traveller
from scenes.shared.bells import DATA, POLICY, TAIL, Bells, Hill, bell_tag
from scenes.shared.scene import HurriedScene
from scenes.shared.swarm import crosses

if TYPE_CHECKING:
    from scenes.drift.facts import Facts  # noqa: F401

WIDE, NARROW = Box(-6.6, -2.0, 6.6, 1.65), Box(-6.6, -2.0, 0.7, 1.45)
PATH = Box(1.2, -2.8, 6.7, 2.0)
FORMULA_ROW = 2.62
FALL = 0.25
"""The share of the sampling that one answer spends falling."""


class DriftScene(HurriedScene["Facts"]):
    def snapshot(self) -> None:
        theme, facts = self.theme, self.facts
        self.step, self.room, self.drawn = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.judged = ValueTracker(0)
        self.bells = bells = Bells(theme, WIDE, facts.final_mean, self.label("answers"))
        follow(bells, self.room, lambda room: bells.fit(WIDE.toward(NARROW, room)))
        moving = [self.step, self.room]

        policy = Hill(theme.q)
        follow(policy, moving, lambda *_: bells.solid(policy, self.mean))
        self.data_tag = data_tag = bell_tag(theme, self.label("data"), DATA, theme.p)
        follow(data_tag, self.room, lambda _: bells.place_tag(data_tag, 0, LEFT))
        self.policy_tag = policy_tag = bell_tag(theme, self.label("policy"), POLICY, theme.q)
        follow(
            policy_tag, moving, lambda *_: bells.place_tag(policy_tag, self.mean, RIGHT, data_tag.update())
        )
        with self.say("open"):
            self.play(show(bells), during(0.2, 1, Create(policy.edge)), run_time=2)
            self.play(show(policy.body))
            self.add(policy)
            self.wait_for(0.7)
            self.play(show(policy_tag), run_time=0.6)

        centre = Stroke(theme.q, 4)
        follow(centre, moving, lambda *_: centre.line([bells.point(self.mean), bells.peak(self.mean)]))
        value = Readout("", theme.q, 44, align=LEFT)
        self.meter = meter = row(Formula(theme, ("mu =", theme.q), size=44), value)
        meter.move_to((3.2, 1.3, 0), LEFT)
        follow(value, self.step, lambda _: value.set_text(fixed(self.mean, 2)))
        with self.say("mean"):
            self.wait_for(0.55)
            self.play(Create(centre), during(0.4, 1, show(meter)))
        ends = bells.point([0, 1], float(density(1)))
        unit = VGroup(
            Fill(theme.ink).arrows(ends[0], ends[1], 0.04),
            Text(self.label("unit"), theme.ink, 36, align=LEFT, width=4, lines=1).at(ends[1] + RIGHT * 0.3),
        )
        self.tell("unit", show(unit, shift=RIGHT * 0.2))

        fresh, stale = Fill(theme.p), Stroke(theme.stale, 4)
        self.answers = follow(
            VGroup(fresh, stale), [self.room, self.drawn, self.judged], lambda *_: self._stack(fresh, stale)
        )
        data = Stroke(theme.p, 5)
        follow(data, self.room, lambda _: bells.outline(data, 0))
        with self.say("sample"):
            self.play(hide(unit), run_time=0.4)
            self.add(self.answers)
            self.play(Sweep(self.drawn, 1, linear), run_time=2.2)
            self.wait_for(0.6)
            self.play(Create(data), during(0.4, 1, show(data_tag)))

    @property
    def mean(self) -> float:
        return float(self.facts.mean_at(self.step.get_value()))

    def _stack(self, fresh: Fill, stale: Stroke) -> None:
        """Answers fall into their columns, lowest first. From the left, stale ones become crosses."""
        facts, bells = self.facts, self.bells
        places = bells.point(facts.answers, facts.answer_heights)
        radius = min(0.12, 0.4 * float((bells.point(DOT_SPACING) - bells.point(0))[0]))
        scatter = np.random.default_rng(0).random(len(places)) * facts.answer_heights.min() * 2
        turn = (facts.answer_heights + scatter).argsort().argsort() / len(places)
        fallen = np.clip((self.drawn.get_value() - turn * (1 - FALL)) / FALL, 0, 1)
        places[:, 1] += (bells.area.top + 0.1 - places[:, 1]) * (1 - fallen**2)
        left_behind = facts.stale_at(facts.final_mean)
        crossed = left_behind & (np.arange(len(places)) < self.judged.get_value() * left_behind.sum())
        fresh.discs(places[~crossed], (radius * np.minimum(4 * fallen, 1))[~crossed])
        crosses(stale, places[crossed], 0.85 * radius)

    def walk(self) -> None:
        theme, facts = self.theme, self.facts
        # On an even axis, a long run would show nothing but the flat end of the curve.
        scale: Literal["linear", "log1p"] = "log1p" if facts.steps > max(20 * facts.tau, 10) else "linear"
        self.plot = plot = Plot(
            theme,
            PATH,
            Axis(0, facts.steps, self.label(f"{scale}_axis"), scale, whole=True),
            Axis(0, 1.2 * max(facts.distance, 0.1), self.label("mean_axis")),
            grid=False,
        )
        ends = plot.point([0, facts.steps], facts.distance)
        goal = VGroup(
            Stroke(theme.ink, 2.5, dashed=True).line(ends),
            Text(self.label("goal"), theme.ink, 32, align=RIGHT, width=4, lines=1).at(ends[1] + UP * 0.28),
        )
        curve, self.head = Stroke(theme.q, 6), Fill(theme.q)
        path = follow(VGroup(curve, self.head), self.step, lambda step: self._trace(curve, step))
        count = Readout("", theme.ink, 44, align=LEFT)
        clock = row(Formula(theme, "t =", size=44), count).move_to((-6.1, FORMULA_ROW, 0), LEFT)
        follow(count, self.step, lambda t: count.set_text(typed(t) if t == facts.tau else whole(t)))
        seat = np.array([-2.3, clock[0].baseline, 0]) - [self.meter.get_left()[0], self.meter[0].baseline, 0]
        with self.say("train"):
            self.play(
                Sweep(self.room, 1), during(0.3, 1, self.meter.animate.shift(seat).build()), run_time=0.9
            )
            self.play(show(plot, path, clock), run_time=0.6)
            flag = self._flag()
            self.wait_for(0.5)
            self.play(show(goal, flag), run_time=0.6)
            self.wait_for(0.8)
            self.play(Indicate(self.data_tag, color=theme.p))

        *milestone, pace = self._milestone()
        with self.say("early"):
            pause = facts.tau if facts.passes_tau else facts.steps // 2
            self.play(Sweep(self.step, pause, linear), run_time=3, until=0.75)
            self.play(show(*milestone), run_time=0.6)
        self.tell("late", Sweep(self.step, facts.steps, linear), run_time=2.3)
        law = Formula(theme, ("mu(t)", theme.q), "= D", "(1 - e^(-t slash tau))", size=52)
        law.move_to((PATH.center[0], FORMULA_ROW, 0))
        with self.say("law"):
            sources = (self.meter[0], goal[1], plot.x_label)
            flights = [
                show(term, shift=term.get_center() - source.get_center())
                for term, source in zip(law, sources, strict=True)
            ]
            self.play(*flights, run_time=1.4)
            self.wait_for(0.65)
            self.play(show(pace, shift=UP * 0.2), run_time=0.6)
        self.workings = [plot, goal, flag, path, *milestone, pace, law, clock, self.meter]

    def _flag(self) -> VGroup:
        """The goal on the axis of answers, unless it lies beyond."""
        theme, bells, goal = self.theme, self.bells, self.facts.distance
        if goal > bells.high - 0.1 * (bells.high - bells.low):
            return VGroup()
        top = bells.peak(goal)
        return VGroup(
            Stroke(theme.ink, 2.5, dashed=True).line([top, bells.point(goal)]),
            Formula(theme, "D", size=40).move_to(top + RIGHT * 0.55 + DOWN * 0.16),
        )

    def _trace(self, curve: Stroke, step: float) -> None:
        bend = np.linspace(0, min(step, 6 * self.facts.tau), 60)
        steps = np.union1d(bend, np.geomspace(1, step + 1, 60) - 1)
        points = self.plot.point(steps, self.facts.mean_at(steps))
        curve.line(points)
        self.head.discs(points[-1], 0.11)

    def _milestone(self) -> VGroup:
        """The point at t = τ, with its words where there is room; or only τ, if training ends sooner."""
        theme, facts, plot = self.theme, self.facts, self.plot
        if not facts.passes_tau:
            pace = Text(self.label("tau"), theme.accent, 32, align=LEFT, width=2, lines=1)
            return VGroup(pace.at(plot.point(0, facts.distance) + RIGHT * 0.15 + UP * 0.28))
        point, foot = plot.point(facts.tau, [float(facts.mean_at(facts.tau)), 0])
        side = RIGHT if point[0] < plot.area.right - 2.1 else LEFT
        return VGroup(
            Stroke(theme.accent, 3, dashed=True).line([point, foot]),
            Fill(theme.accent).discs(point, 0.09),
            Text(self.label("way"), theme.accent, 32, align=-side, width=1.9, lines=2).at(
                foot + side * 0.15 + UP * 0.95
            ),
            Text(self.label("tau"), theme.accent, 32, align=-side, width=1.9, lines=1).at(
                foot + side * 0.15 + UP * 0.28
            ),
        )

    def shift(self) -> None:
        theme, facts, bells = self.theme, self.facts, self.bells
        with self.say("map"):
            self.play(hide(*self.workings), run_time=0.5)
            self.play(Sweep(self.room, 0), run_time=0.8)
            old = row(Text(self.label("map"), theme.p, 36, width=2.6, lines=1), folded_map(theme), gap=0.2)
            new = row(traveller(theme), Text(self.label("here"), theme.q, 36, width=2.6, lines=1), gap=0.2)
            bells.place_tag(old, 0, LEFT).shift(UP * 0.1)
            bells.place_tag(new, self.mean, RIGHT, old).shift(UP * 0.1)
            beside = new[0].get_center()[0] - bells.peak(self.mean)[0]
            on_peak = beside > 0 and new.get_left()[0] - beside > bells.peak(0)[0] + 0.6
            new.shift(LEFT * beside * on_peak)
            self.play(swap(self.data_tag, old), run_time=0.8)
            self.wait_for(0.6)
            self.play(swap(self.policy_tag, new), run_time=0.8)

        with self.say("stale"):
            if facts.stale_at(facts.final_mean).any():
                words = Text(self.label("stale"), theme.stale, 34, align=LEFT, width=1.9, lines=2)
                key = VGroup(crosses(Stroke(theme.stale, 4), np.zeros((1, 3)), 0.1), words).arrange(RIGHT)
                self.play(Sweep(self.judged, 1, linear), show(self._beside(key, 0, LEFT)), run_time=1.5)

        with self.say("uncovered"):
            if facts.outruns_data:
                xs = np.linspace(max(self.mean / 2, self.mean - TAIL), self.mean + TAIL, 80)
                edge = np.concatenate(
                    [bells.point(xs, density(xs, self.mean)), bells.point(xs, density(xs))[::-1]]
                )
                words = Text(self.label("uncovered"), theme.q, 34, width=2.3, lines=2)
                ground = Fill(theme.q, 0.4).polygon(edge)
                self.wait_for(0.2)
                self.bring_to_back(ground)
                self.play(show(ground, self._beside(words, self.mean, RIGHT)), run_time=0.7)

        between_tags = old.get_right()[0] < bells.peak(0)[0]
        start, end = (bells.peak(x) + UP * (0.3 if between_tags else 0) for x in (0, self.mean))
        end += LEFT * 0.25 * on_peak
        arrow, grown = Fill(theme.accent), ValueTracker(0)
        follow(arrow, grown, lambda share: arrow.arrows(start, start + share * (end - start)))
        sign, gap = relation(amount(facts.final_mean, 2))
        name = row(
            Text(self.label("shift"), theme.accent, 40, bold=True, width=4, lines=1),
            Formula(theme, (f'Delta {sign} "{gap}"', theme.accent), size=44),
            gap=0.3,
        )
        with self.say("name"):
            self.add(arrow)
            self.play(Sweep(grown, 1), run_time=1.3)
            self.wait_for(0.5)
            self.play(show(name.move_to((0, 2.82, 0)), shift=UP * 0.2))

    def _beside(self, note: VMobject, mean: float, side: Points) -> VMobject:
        """On the outer side of a bell; or between the bells, where they stand too far apart for that."""
        note.move_to(self.bells.point(mean + 1.3 * side[0]) + UP * 2.6, -side)
        if note.get_left()[0] < STAGE.left - 0.2 or note.get_right()[0] > STAGE.right + 0.2:
            note.move_to(self.bells.point(mean - 1.6 * side[0]) + UP * (2.75 + 0.45 * side[0]), side)
        return note
