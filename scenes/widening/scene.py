"""A model piled on one station is trained on the data, and widens."""

import math
from functools import lru_cache

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    GrowFromEdge,
    Indicate,
    ValueTracker,
    VGroup,
    VMobject,
)

from lecturereel.kit.fades import hide, show
from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layout import HEADING, STAGE, Box
from lecturereel.kit.live import Sweep
from lecturereel.kit.notes import card, swatch
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Text, row
from lecturereel.script.display import fixed, typed, whole
from scenes.shared.scene import HurriedScene
from scenes.widening.clock import Run
from scenes.widening.facts import KL_DIGITS, Facts
from scenes.widening.views import Bars, Meter, Trace

TOP_ROW = 2.85
"""The height of the axes' names and the readouts."""
CHART, GRAPH = STAGE._replace(top=2.6).columns(6.15, 6.95, gap=0.3)
WIDE_CHART, NOTES = STAGE._replace(top=2.6).columns(9.3, 3.7, gap=0.4)
"""Until the loss curve joins the bars."""


class WideningScene(HurriedScene[Facts]):
    def start(self) -> None:
        theme, facts = self.theme, self.facts
        self.step, self.state_at = ValueTracker(0), lru_cache(1)(facts.at)
        names = [self.script.term(name) for name in facts.names]
        self.bars = bars = Bars(theme, CHART, WIDE_CHART, facts, names, self.step)
        axis_name = self._words("probability", theme.muted, 30, 1.8)
        axis_name.move_to(points_of(CHART.left, TOP_ROW), LEFT)
        self.legend = data_key, model_key, softmax = VGroup(
            self._key("data", "p", theme.p, outline=True).move_to(NOTES.at(0, 0.9), LEFT),
            self._key("model", "q", theme.q, outline=False).move_to(NOTES.at(0, 0.77), LEFT),
            Formula(theme, 'q = "softmax"(z)', size=52).move_to(NOTES.at(0, 0.63), LEFT),
        )
        self.tell("open", show(bars.axes, bars.data, axis_name, data_key))

        with self.say("model"):
            self.play(self._zoom_from(0), run_time=1.1)
            self.add(bars.model, bars.data)  # the outlines lie on top
            self.numbers = bars.numbers(0)
            self.play(show(bars.model, model_key), run_time=0.8)
            self.wait_for(0.7)
            self.play(show(self.numbers), run_time=0.5)
        self.tell("logits", show(softmax, shift=DOWN * 0.3))

        self.widths = self._widths()
        with self.say("width"):
            for words, bar in self.widths:
                self.play(show(words), GrowFromEdge(bar, LEFT), run_time=1.1)

    def one_step(self) -> None:
        theme, bars = self.theme, self.bars
        self.loss = self._meter(
            self._words("loss", theme.ink, 36, 2.0), theme.ink, NOTES.left, "cross_entropy"
        )
        with self.say("loss"):
            data_key, model_key, softmax = self.legend
            self.play(
                hide(self.widths, self.numbers),
                data_key.animate.scale(0.75).move_to(points_of(-1.6, TOP_ROW), RIGHT),
                model_key.animate.scale(0.75).move_to(points_of(-1.1, TOP_ROW), LEFT),
                softmax.animate.move_to(NOTES.at(0.5, 0.31)),
            )
            self.play(show(self.loss), run_time=0.6)

        gradient = VGroup(self._words("gradient", theme.ink, 44, 3.2), Formula(theme, "q - p", size=130))
        gradient = card(theme, gradient.arrange(DOWN, buff=0.25), theme.ink, 0.28).move_to(
            NOTES.at(0.5, 0.67)
        )
        with self.say("gradient"):
            self.play(show(gradient, shift=UP * 0.2))
            self.wait_for(0.45)
            self.play(show(bars.arrows))

        rule = Formula(theme, "z <- z - alpha (q - p)", size=48).move_to(NOTES.at(0.5, 0.17))
        alpha = Formula(theme, f'alpha = "{typed(self.facts.learning_rate)}"', size=34)
        rate = row(self._words("rate", theme.muted, 32, 1.6), alpha)
        rate.move_to(NOTES.at(1, 0.05) + LEFT * max(NOTES.width - rate.width, 0) / 2, RIGHT)
        self.notes = VGroup(gradient, rule, rate)
        self.counter = Meter(
            self._words("step", theme.muted, 40, 0.8),
            theme.ink,
            HEADING.at(1, 0.5) + LEFT * 2.45,
            self.step,
            lambda now: whole(math.floor(now)),
        )
        with self.say("push"):
            self.play(show(rule, shift=DOWN * 0.3))
            self.wait_for(0.6)
            self.play(show(rate, self.counter))
        self.tell("move", Sweep(self.step, 1), run_time=3, until=0.85)

    def training(self) -> None:
        theme, facts, bars = self.theme, self.facts, self.bars
        with self.say("repeat"):
            for step in range(2, facts.slow_steps + 1):
                self.play(Sweep(self.step, step), run_time=1.2)
                self.hold(0.2)

        self.plot, self.level = self._plot(0, max(facts.cross_entropy.max(), 0.1) * 1.04)
        steps = facts.steps_tracing(facts.cross_entropy)
        self.trace = Trace(self.plot, self.step, steps, lambda at: facts.at(at).cross_entropy, theme.ink)
        self.gap = self.trace.gap_above(facts.data_entropy, theme.kl)
        self.kl = self._meter(
            Text("KL", theme.kl, 40, bold=True), theme.kl, GRAPH.right - 2.15, "kl", KL_DIGITS
        )
        name = row(self._words("entropy", theme.q, 36, 1.3), Formula(theme, "H(q)", size=36))
        self.entropy = self._meter(name, theme.q, CHART.left + 2.2, "entropy")
        self.unit = self._words("nats", theme.muted, 30, 0.8).move_to(points_of(GRAPH.left, TOP_ROW), LEFT)
        with self.say("axes"):
            self.play(hide(self.legend, self.notes), run_time=0.4)
            self.play(
                Sweep(bars.enlarged, 0),
                self._zoom_from(facts.slow_steps),
                self.loss.animate.shift(RIGHT * (GRAPH.left + 0.85 - NOTES.left)),
                run_time=0.9,
            )
            self.play(show(self.plot, self.unit, self.trace), run_time=0.6)
            self.wait_for(0.45)
            self.add(self.gap, self.level, self.trace)
            self.play(show(self.gap, self.level, self.kl), run_time=0.8)

        with self.say("run"):
            self.play(Indicate(self.plot.x_label, 1.15, theme.accent), show(self.entropy), run_time=1)
            self.play(self._run_to(facts.pause_step), run_time=4, until=1)
        with self.say("pause"):
            self.play(self._zoom_from(facts.pause_step), hide(bars.arrows))
            self.numbers = bars.numbers(facts.pause_step)
            self.play(show(self.numbers), run_time=0.5)

    def floor(self) -> None:
        theme = self.theme
        with self.say("finish"):
            self.play(hide(self.numbers), run_time=0.3)
            self.play(self._run_to(self.facts.steps), run_time=3, until=0.9)
        ground = self.plot.area._replace(top=self.plot.point(0, self.facts.data_entropy)[1])
        lines = hatch(Stroke(theme.p, 2, opacity=0.5), [ground], 0.25)
        sign = card(theme, self._words("floor", theme.p, 40, ground.width - 0.8), theme.p, 0.16)
        signs = [sign.move_to(ground.center)] if ground.height > 1 else []
        self.bedrock = VGroup(lines, *signs)
        with self.say("limit"):
            self.play(Create(lines), self.reveal_title(), run_time=1)
            self.play(show(*signs), Indicate(self.level[1], 1.15, theme.p))

    def replay(self) -> None:
        theme, facts = self.theme, self.facts
        steps = facts.steps_tracing(facts.entropy)
        reached = np.append(facts.at(steps).entropy, facts.data_entropy)
        span = max(np.ptp(reached), 0.1)
        plot, level = self._plot(max(reached.min() - span / 12, 0), reached.max() + span / 5)
        trace = Trace(plot, self.step, steps, lambda at: facts.at(at).entropy, theme.q)
        with self.say("again"):
            loss_views = self.plot, self.level, self.gap, self.trace, self.bedrock, self.loss, self.kl
            self.play(hide(*loss_views, self.unit), run_time=0.4)
            over_graph = self.entropy.animate.shift(RIGHT * (GRAPH.left - CHART.left - 1.2))
            self.play(self._zoom_from(0), over_graph, run_time=0.7)
            self.play(self._run_to(0), run_time=1.1)
            self.play(show(plot, self.unit, level, trace), run_time=0.6)
        self.plot, self.level = plot, level

        stop = facts.overshoot_step or facts.pause_step
        self.tell("climb", self._run_to(stop), run_time=3, until=1)
        self.lag = VGroup()
        with self.say("peak"):
            marks = [self._peak_mark(stop)] if facts.overshoot_step else []
            self.play(self._zoom_from(stop), show(*marks), self.reveal_title(), run_time=1.1)
            if facts.overshoot_step:
                self.wait_for(0.65)
                self.play(show(self.lag.add(self.bars.arrow(stop, facts.laggard))), run_time=0.6)

    def result(self) -> None:
        with self.say("settle"):
            self.play(hide(*self.lag), run_time=0.3)
            self.play(self._run_to(self.facts.steps), run_time=3, until=0.9)
        with self.say("lesson"):
            self.play(self._zoom_from(self.facts.steps), self.reveal_title())
            self.wait_for(0.55)
            self.play(
                Indicate(self.entropy.value, 1.2, self.theme.q), Indicate(self.level[1], 1.15, self.theme.p)
            )

    def _run_to(self, target: int) -> Animation:
        return Run(self.step, target, zigzags=self.facts.zigzags)

    def _zoom_from(self, step: int) -> Sweep:
        return Sweep(self.bars.ceiling, self.facts.tallest_bar(step))

    def _words(self, key: str, color: str, size: float, width: float) -> Text:
        return Text(self.label(key), color, size, width=width, lines=1)

    def _key(self, key: str, symbol: str, color: str, *, outline: bool) -> VGroup:
        mark = swatch(color, outline=outline).scale(1.4)
        return row(mark, self._words(key, color, 48, 2.4), Formula(self.theme, symbol, size=52), gap=0.2)

    def _meter(self, name: VMobject, color: str, left: float, quantity: str, digits: int = 3) -> Meter:
        def read(now: float) -> str:
            return fixed(float(getattr(self.state_at(now), quantity)), digits)

        return Meter(name, color, points_of(left, TOP_ROW), self.step, read)

    def _widths(self) -> VGroup:
        """The two entropies, each over a bar as long as it is."""
        theme, entropies = self.theme, (self.facts.entropy[0], self.facts.data_entropy)
        looks = ("q", theme.q, Fill(theme.q), 0.27), ("p", theme.p, Stroke(theme.p, 6), 0.03)
        widths = VGroup()
        for entropy, (symbol, color, bar, up) in zip(entropies, looks, strict=True):
            left, bottom, _ = NOTES.at(0, up)
            bar.rects(*Box(left, bottom, left + NOTES.width * entropy / max(*entropies, 0.01), bottom + 0.4))
            words = row(
                self._words("entropy", color, 36, 1.3),
                Formula(theme, f"H({symbol})", size=36),
                Text(fixed(entropy), color, 52),
            )
            widths.add(VGroup(words.move_to(points_of(left, bottom + 0.75), LEFT), bar))
        return widths

    def _plot(self, low: float, high: float) -> tuple[Plot, VGroup]:
        """Axes for the whole run, and the line at H(p), which is named beside them."""
        theme, facts = self.theme, self.facts
        steps = Axis(0, facts.steps, self.label("step_axis"), "log1p", whole=True)
        plot = Plot(theme, GRAPH.inset(right=0.75), steps, Axis(low, high), grid=False)
        ends = plot.point([0, facts.steps], facts.data_entropy)
        name = VGroup(
            Formula(theme, ("H(p)", theme.p), size=36), Text(fixed(facts.data_entropy), theme.p, 34)
        )
        name.arrange(DOWN, buff=0.08).move_to(points_of(GRAPH.right + 0.08, ends[1, 1] - 0.2), RIGHT)
        return plot, VGroup(Stroke(theme.p, 5, dashed=True).line(ends), name)

    def _peak_mark(self, step: int) -> VGroup:
        theme, area = self.theme, self.plot.area
        peak = self.plot.point(step, self.facts.entropy[step])
        words = Text(
            f"{self.label('peak')} {fixed(self.facts.entropy[step])}", theme.accent, 40, width=3, lines=1
        )
        across = np.clip(peak[0], area.left + words.width / 2 + 0.1, area.right - words.width / 2)
        return VGroup(Stroke(theme.accent, 4).discs(peak, 0.2), words.at(points_of(across, peak[1] + 0.45)))
