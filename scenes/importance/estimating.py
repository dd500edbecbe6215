"""The first half: weights correct old data, and the estimate's variance explodes with the gap."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    UP,
    Circumscribe,
    Create,
    ValueTracker,
    linear,
)

from lecturereel.kit.docking import dock, stack
from lecturereel.kit.fades import during, hide, show
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE, Box
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, NOTE, TITLE, styled
from lecturereel.script.display import amount, fixed, percent, typed, whole
from scenes.importance.estimates import Estimates, close_up, diamonds
from scenes.importance.example import Example
from scenes.importance.facts import DATA_SETS
from scenes.importance.samples import Samples
from scenes.shared.bells import DATA, POLICY, TAIL, Bells
from scenes.shared.pair import Pair
from scenes.shared.scene import StoryScene

if TYPE_CHECKING:
    from scenes.importance.facts import Facts  # noqa: F401

PICTURE, PANEL = STAGE.columns(9.9, 3.2, gap=0.3)
_, BELLS, _, STRIP, AXIS_NAME = PICTURE.rows(0.9, 2.45, 0.5, 1.5, 0.45, gap=0)
WHOLE, TALL = (box.inset(bottom=0.85, top=0.9) for box in (STAGE, PICTURE))
KEY, GAP, MEASURE = PANEL.rows(1.6, 1.4, 2.6, gap=0.1)


class Estimating(StoryScene["Facts"]):
    def set_stage(self) -> None:
        facts = self.facts
        self.gap, self.room, self.zoom = ValueTracker(facts.gap), ValueTracker(0), ValueTracker(0)
        self.bells = bells = Bells(self.theme, BELLS, facts.gap, "", tail=max(TAIL, facts.tail))
        self.samples = Samples(self.theme, bells, STRIP, facts, self.gap)
        far, near = np.array([bells.low, bells.high]), close_up(facts)
        follow(
            bells,
            [self.room, self.zoom],
            lambda room, zoom: bells.fit(
                WHOLE.toward(BELLS, room).toward(TALL, zoom), tuple(far + zoom * (near - far))
            ),
        )
        self.pair = pair = Pair(self.theme, bells, self.label, self.gap.get_value)
        self.axis_name = dock(self.text("answers", NOTE, width=PICTURE.width), AXIS_NAME, DOWN)
        self.add(bells, pair.policy, pair.data, pair.data_tag, pair.policy_tag, pair.arrow)
        self.carry(model=pair.policy, data=pair.data)

    def _gap_text(self, gap: float) -> str:
        return typed(gap, 2) if gap == self.facts.gap else fixed(gap, 2)

    def _gap_meter(self, width: float) -> Meter:
        color = self.theme.accent
        name = [self.text("gap", BODY, color, width=1), self.math(("Delta", color), style=BODY)]
        return Meter(self.theme, name, self.gap, self._gap_text, color, stacked=True, width=width)

    def weights(self) -> None:
        theme, facts, pair, samples = self.theme, self.facts, self.pair, self.samples
        self.tell("open", Sweep(pair.spanned, 1), run_time=2.5)
        self.key = Legend(
            theme,
            (Stroke(theme.q, 4).line([DOWN * 0.15, UP * 0.15]), self.label("truth")),
            (diamonds(Fill(theme.ink), np.zeros(3), 0.12), self.label("estimate")),
            upright=True,
            style=BODY,
            width=PANEL.width - 0.5,
        )
        dock(self.key, KEY)
        with self.say("draw"):
            self.play(Sweep(self.gap, facts.first_gap), Sweep(self.room, 1), run_time=1.3)
            self.cue("truth", show(pair.centre, self.key[0]))
            self.add(samples)
            self.cue(
                "samples", Sweep(samples.drawn, 1, linear), during(0, 0.3, show(self.axis_name)), run_time=2
            )

        one = Example(theme, PANEL, self.bells, samples, facts, self.label("weight"))
        with self.say("ratio"):
            self.play(Create(one.ring), hide(self.key[0]))
            self.cue(
                "now",
                Create(one.sticks[0]),
                fly(pair.policy_tag[1], one.above),
                show(*one.frame, one.heights[0]),
            )
            self.cue("then", Create(one.sticks[1]), fly(pair.data_tag[1], one.below), show(one.heights[1]))
        with self.say("size"):
            self.play(show(one.name, one.result), fly(one.ring, one.enlarged), run_time=1.2)
            self.cue("area", Sweep(samples.picked, 1), run_time=1.5)
        self.estimates = Estimates(theme, self.bells, facts, self.gap, samples)
        self.formulas = (
            dock(self.math((DATA, theme.p), "dot w =", (POLICY, theme.q), style=HEADLINE), GAP),
            dock(stack(self.text("estimate", BODY), self.math("1/N sum_i w_i y_i")), MEASURE),
        )
        with self.say("every"):
            self.play(hide(one.ring, *one.sticks, *one.workings), run_time=0.4)
            self.play(
                Sweep(samples.weighted, 1, linear),
                during(0, 0.3, show(self.formulas[0])),
                run_time=3,
                until="end",
            )
        self.tell("estimate", show(self.estimates, shift=UP), show(*self.key, self.formulas[1]))

    def variance(self) -> None:
        theme, facts, samples = self.theme, self.facts, self.samples
        sets = Meter(
            theme,
            self.label("data_set"),
            samples.which,
            lambda n: whole(int(n) + 1),
            theme.p,
            style=TITLE,
            stacked=True,
        )
        with self.say("again"):
            self.play(hide(*self.formulas), run_time=0.3)
            self.play(show(dock(sets, MEASURE), dock(self._gap_meter(PANEL.width), GAP)), run_time=0.4)
            self.play(Sweep(samples.which, 2, linear), run_time=1.2)
            self.play(Sweep(samples.which, DATA_SETS - 1, linear), run_time=1.8, until="end")
        with self.say("huddle"):
            self.play(hide(samples, sets, self.axis_name), run_time=0.4)
            self.play(Sweep(self.zoom, 1), run_time=1.6)
        self.ghosts = diamonds(Fill(theme.ink, 0.3), self.estimates.places(facts.first_gap), 0.11)
        with self.say("grow"):
            self.add(self.ghosts)
            self.cue("widen", Sweep(self.gap, facts.gap), run_time=4, until="end")
        before, after = (amount(facts.variance_at(gap), 4) for gap in (facts.first_gap, facts.gap))
        self.spread = stack(
            self.text("variance", HEADLINE, width=PANEL.width),
            styled(theme, f"{before} → {after}", BODY, width=PANEL.width),
            *(self.text(key, LABEL, theme.muted, width=PANEL.width) for key in ("runs", "exact")),
        )
        xs, floor = self.estimates.places(facts.gap)[:, 0], TALL.bottom
        band = on(
            Layer.MARK, Stroke(theme.ink, 2.5).rounded(Box(xs.min() - 0.2, floor, xs.max() + 0.2, TALL.top))
        )
        with self.say("scatter"):
            self.cue("spread", Create(band), run_time=1)
        with self.say("name"):
            self.cue("variance", show(dock(self.spread, MEASURE), shift=UP * 0.2))
            self.cue(
                "explodes", self.reveal_title(), Circumscribe(self.spread, color=theme.accent), run_time=1.5
            )
        self.close = [band, self.ghosts, self.spread]

    def takeover(self) -> None:
        theme, facts, samples = self.theme, self.facts, self.samples
        share = Meter(
            theme,
            self.label("heaviest"),
            samples.which,
            lambda which: percent(facts.data_sets[int(which)].heaviest_share_at(facts.gap), 1),
            theme.accent,
            style=TITLE,
            stacked=True,
            width=PANEL.width,
        )
        meter = dock(
            stack(share, self.text("of_weight", LABEL, theme.muted, width=PANEL.width), gap=0.1), MEASURE
        )
        with self.say("one"):
            self.play(hide(self.estimates, *self.close), Sweep(self.zoom, 0))
            for tracker, value in ((samples.which, 0), (samples.marked, 1), (self.estimates.alone, 1)):
                tracker.set_value(value)
            self.play(show(samples, self.axis_name, meter, self.estimates), self.reveal_title(), run_time=0.6)
            lightest = samples.lightest(theme, self.label("lightest"))
            self.play(show(lightest), run_time=0.6)
        with self.say("luck"):
            self.play(hide(lightest), Circumscribe(meter, color=theme.accent))
            if facts.rests_on_one:
                self.cue("without", show(self.estimates.without_heaviest(theme)))
