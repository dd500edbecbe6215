"""A model piled on one station is trained on the data, and widens."""

from typing import cast

import numpy as np
from manim import (
    DL,
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    Indicate,
    TransformFromCopy,
    ValueTracker,
    VGroup,
    VMobject,
    smooth,
)

from scenes.display import compact, fixed
from scenes.kit.fades import during, hide, show
from scenes.kit.formula import Formula
from scenes.kit.hatch import hatch
from scenes.kit.layout import HEADING, STAGE
from scenes.kit.live import Sweep, follow
from scenes.kit.notes import swatch
from scenes.kit.plot import Axis, Plot
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Stroke, bounds, points_of
from scenes.kit.text import Text, row
from scenes.widening.facts import Facts
from scenes.widening.views import Bars, Meters, Sliders, Trace

METERS = STAGE._replace(bottom=2.02, top=3.1)
LEFT_PANEL, RIGHT_PANEL = STAGE._replace(top=1.8).columns(1.12, 1, gap=0.4)
ALONE = STAGE.inset(left=1.2, right=1.2)
"""The chart's place until the sliders join it."""
HEADER = 0.42


class WideningScene(LectureScene[Facts]):
    def start(self) -> None:
        theme, facts = self.theme, self.facts
        self.step = ValueTracker(0)
        names = [self.script.station(name) for name in facts.names]
        self.bars = bars = Bars(
            theme, LEFT_PANEL.inset(top=HEADER), ALONE.inset(top=HEADER), facts, names, self.step
        )
        axis_name, data_key, model_key = self._legend()
        self.tell("open", show(bars.data, axis_name, data_key))

        with self.say("model"):
            self.play(self._zoom_from(0), Sweep(bars.joined, 1), run_time=1.1)
            self.bring_to_back(bars.model)  # behind the outlines
            self.play(show(bars.model, model_key), run_time=0.8)

        self.sliders = Sliders(theme, RIGHT_PANEL.inset(top=HEADER), facts, names, self.step)
        self.slider_name = row(self._note("logits"), Formula(theme, "z", size=36))
        self.slider_name.move_to(RIGHT_PANEL.at(0.03, 1) + DOWN * 0.15, LEFT)
        softmax = Formula(theme, '= "softmax"(z)', size=34)
        with self.say("logits"):
            self.play(
                Sweep(bars.enlarged, 0), during(0.7, 1, show(self.sliders, self.slider_name)), run_time=1.4
            )
            self.wait_for(0.6)
            softmax.next_to(model_key, RIGHT, buff=0.12).shift(
                UP * (cast(Formula, model_key[2]).baseline - softmax.baseline)
            )
            self.play(show(softmax, shift=LEFT * 0.3))

        self.meters = meters = Meters(theme, self.script, METERS, facts, self.step)
        self.tell("width", show(meters.panel, meters.entropies))

    def one_step(self) -> None:
        theme, bars, sliders, meters = self.theme, self.bars, self.sliders, self.meters
        with self.say("loss"):
            self.play(Sweep(meters.opened, 1), during(0.7, 1, show(meters.loss)), run_time=1.4)
            self.wait_for(0.65)
            self.play(show(meters.gap, meters.signs))

        self.rule = rule = Formula(theme, "z <- z - alpha", "(q - p)", size=44)
        rule.move_to(RIGHT_PANEL.at(0.97, 1) + DOWN * 0.15, RIGHT)
        with self.say("gradient"):
            self.play(show(rule[1], shift=UP * 0.2))
            self.wait_for(0.45)
            self.play(show(bars.arrows))

        rate = row(
            self._note("rate"), Formula(theme, f'alpha = "{compact(self.facts.learning_rate)}"', size=32)
        )
        with self.say("push"):
            self.play(TransformFromCopy(bars.arrows, sliders.pushes), run_time=2)
            self.play(show(rule[0], rate.move_to(HEADING.at(1, 0.5), RIGHT), meters.step))
        self.tell("move", Sweep(self.step, 1), run_time=3, until=0.85)

    def training(self) -> None:
        theme, facts, sliders = self.theme, self.facts, self.sliders
        with self.say("repeat"):
            for step in range(2, facts.slow_steps + 1):
                self.play(Sweep(self.step, step), run_time=1.2)
                self.hold(0.2)

        self.plot, self.level = self._plot("loss_axis", 0, max(facts.cross_entropy.max(), 0.1) * 1.08)
        steps = facts.steps_tracing(facts.cross_entropy)
        self.trace = Trace(self.plot, self.step, steps, lambda at: facts.at(at).cross_entropy, theme.ink)
        self.gap, self.gap_name = self.trace.gap_above(facts.data_entropy, theme.kl), self._gap_name()
        with self.say("axes"):
            self.play(hide(sliders, sliders.pushes, self.slider_name, self.rule), run_time=0.5)
            self.play(show(self.plot, self.gap, self.level, self.trace))
            self.wait_for(0.45)
            self.play(show(self.gap_name), self._stress(self.meters.gap), run_time=1.3)

        with self.say("run"):
            self.play(Indicate(self.plot.x_label, 1.15, theme.accent), run_time=1)
            self.play(self._run_to(facts.pause_step), run_time=4, until=1)
        self.tell("pause", self._zoom_from(facts.pause_step), hide(self.bars.arrows), run_time=1.5)

    def floor(self) -> None:
        self.tell("finish", self._run_to(self.facts.steps), run_time=3, until=0.9)
        ground = self.plot.area._replace(top=self.plot.point(0, self.facts.data_entropy)[1])
        self.bedrock = hatch(Stroke(self.theme.p, 2, opacity=0.5), [ground], 0.25)
        self.tell("limit", Create(self.bedrock), self._stress(self.meters.floor), run_time=2)

    def replay(self) -> None:
        theme, facts = self.theme, self.facts
        steps = facts.steps_tracing(facts.entropy)
        reached = np.append(facts.at(steps).entropy, facts.data_entropy)
        span = max(np.ptp(reached), 0.1)
        plot, level = self._plot("entropy_axis", max(reached.min() - span / 8, 0), reached.max() + span / 4)
        trace = Trace(plot, self.step, steps, lambda at: facts.at(at).entropy, theme.q)
        with self.say("again"):
            self.play(self._zoom_from(0), hide(self.gap_name, self.bedrock), run_time=0.6)
            self.play(self._run_to(0), run_time=1.1)
            self.play(hide(self.plot, self.level, self.gap, self.trace), run_time=0.4)
            self.play(show(plot, level, trace), self._stress(self.meters.entropy), run_time=0.8)
        self.plot = plot

        stop = facts.overshoot_step or facts.pause_step
        self.tell("climb", self._run_to(stop), run_time=3, until=1)
        marks = [self._peak_mark(stop)] if facts.overshoot_step else []
        self.tell("peak", self._zoom_from(stop), show(*marks), run_time=1.3)

    def result(self) -> None:
        self.tell("settle", self._run_to(self.facts.steps), run_time=3, until=0.9)
        with self.say("lesson"):
            self.play(self._zoom_from(self.facts.steps))
            self.wait_for(0.55)
            self.play(self._stress(self.meters.entropy), self._stress(self.meters.floor), run_time=1.5)

    def _run_to(self, target: int) -> Sweep:
        """Along the logarithmic step axis: most of the learning happens in the first few steps."""
        origin = self.step.get_value()

        def progress(time: float) -> float:
            if time >= 1 or target == origin:
                return 1
            eased = (time + smooth(time)) / 2
            return float(((1 + origin) * (((1 + target) / (1 + origin)) ** eased - 1)) / (target - origin))

        return Sweep(self.step, target, progress)

    def _zoom_from(self, step: int) -> Sweep:
        return Sweep(self.bars.ceiling, self.facts.tallest_bar(step))

    def _stress(self, meter: VGroup) -> Animation:
        return Indicate(meter[1], 1.25, meter[1].get_fill_color())

    def _note(self, key: str, color: str | None = None) -> Text:
        return Text(self.label(key), color or self.theme.muted, 30, width=1.8, lines=1)

    def _legend(self) -> VGroup:
        """Its entries move with the chart."""
        theme = self.theme
        entries = VGroup(
            VGroup(self._note("probability")),
            row(swatch(theme.p, outline=True), self._note("data", theme.p), Formula(theme, "p", size=34)),
            row(swatch(theme.q), self._note("model", theme.q), Formula(theme, "q", size=34)),
        )

        def pin(entry: VMobject, indent: float) -> None:
            def draw(enlarged: float) -> None:
                entry.move_to(LEFT_PANEL.toward(ALONE, enlarged).at(0, 1) + points_of(indent, -0.15), LEFT)

            follow(entry, self.bars.enlarged, draw)

        for index, entry in enumerate(entries):
            pin(entry, sum(before.width + 0.4 for before in entries[:index]))
        return entries

    def _plot(self, name: str, low: float, high: float) -> tuple[Plot, VGroup]:
        """Axes for the whole run, and the line at H(p), which is named beside them."""
        theme, facts = self.theme, self.facts
        steps = Axis(0, facts.steps, self.label("step_axis"), "log1p", whole=True)
        plot = Plot(theme, RIGHT_PANEL.inset(right=0.6), steps, Axis(low, high, self.label(name)), grid=False)
        ends = plot.point([0, facts.steps], facts.data_entropy)
        symbol = Formula(theme, ("H(p)", theme.p), size=32).next_to(ends[1], RIGHT, buff=0.18)
        symbol.shift(UP * max(plot.area.bottom + 0.1 - bounds(symbol).bottom, 0))
        return plot, VGroup(Stroke(theme.p, 4, dashed=True).line(ends), symbol)

    def _gap_name(self) -> VGroup:
        """KL, written into the shaded gap if it fits there."""
        name = Formula(self.theme, '"KL"', size=38)
        name.move_to(self.plot.point(0, self.facts.data_entropy) + points_of(0.18, 0.2), DL)
        box, path = bounds(name, 0.08), self.trace.path
        shaded = box.right < self.plot.point(self.facts.slow_steps, 0)[0]
        return VGroup(name) if shaded and path[path[:, 0] <= box.right, 1].min() > box.top else VGroup()

    def _peak_mark(self, step: int) -> VGroup:
        theme, area = self.theme, self.plot.area
        peak = self.plot.point(step, self.facts.entropy[step])
        words = Text(
            f"{self.label('peak')} {fixed(self.facts.entropy[step])}", theme.accent, 32, width=3, lines=1
        )
        across = np.clip(peak[0], area.left + words.width / 2 + 0.1, area.right - words.width / 2)
        return VGroup(Stroke(theme.accent, 4).discs(peak, 0.16), words.at(points_of(across, peak[1] + 0.4)))
