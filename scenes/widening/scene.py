"""A model piled on one station is trained on the data, and widens."""

from manim import DOWN, LEFT, RIGHT, Animation, Create, Indicate, ValueTracker, VMobject

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import swatch
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, styled
from lecturereel.kit.text import row
from lecturereel.script.display import fixed, typed, whole
from scenes.widening import derivation
from scenes.widening.clock import Run
from scenes.widening.facts import KL_DIGITS
from scenes.widening.sliders import spotlight
from scenes.widening.stage import BELOW, COUNTER, HEADROOM, OVER_CHART, OVER_SIDE, SIDE, TOP
from scenes.widening.views import Journey, LossCurve, nested_numbers


class WideningScene(derivation.Derivation):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.step, self.raised = trackers = ValueTracker(0), ValueTracker(0)
        self.names = [self.script.term(name) for name in facts.names]
        self.chart = chart = LiveBars(
            theme, BELOW, self.names, HEADROOM * facts.tallest_bar(0), self.label("probability")
        )
        self.bars = chart.solid(theme.q_fill, facts.displayed_q, trackers, width=0.8)
        self.outline = chart.outline(theme.p, facts.p)
        self.numbers = nested_numbers(theme, chart, facts, trackers)
        self.add(chart, self.bars, self.outline)
        self.carry(model=self.bars, data=self.outline)

    def start(self) -> None:
        theme, facts = self.theme, self.facts
        legend = Legend(
            theme,
            (swatch(theme.p, outline=True), self.label("data"), "p"),
            (swatch(theme.q_fill), self.label("model"), "q"),
            style=BODY,
        )
        dock(legend, OVER_SIDE, LEFT)
        with self.say("open"):
            self.cue("data", show(legend[0], shift=DOWN * 0.2), Indicate(self.outline, 1, theme.accent))
        with self.say("model"):
            self.cue("model", show(legend[1], shift=DOWN * 0.2))
            self.cue("share", show(self.numbers))
        self.entropy = self._meter(self.math("H(q)", style=BODY), "entropy", theme.q)
        self.target = row(
            self.math("H(p)", style=BODY), styled(theme, fixed(facts.data_entropy), HEADLINE, theme.p)
        )
        self.widths = dock(
            row(self.text("entropy", width=1.5), self.entropy, self.target, gap=0.45), OVER_CHART, RIGHT
        )
        self.tell("width", in_turn(show(*self.widths, shift=DOWN * 0.2)), run_time=1.5)

    def one_step(self) -> None:
        theme, facts, formulas, sliders = self.theme, self.facts, self.formulas, self.sliders
        self.up = sliders.arrows(theme.p, lambda _: facts.p)
        self.down = sliders.arrows(theme.q_fill, lambda step: -facts.at(step).q)
        self.aim, to_scale = ValueTracker(1), ValueTracker(0)
        self.net = sliders.steps(theme.accent, self.aim, to_scale)
        self.magnified, self.true_size = (
            dock(styled(theme, note, LABEL, theme.muted, width=2.5), OVER_SIDE, RIGHT)
            for note in (f"{self.label('arrows')} ×{fixed(sliders.magnification, 1)}", self.label("to_scale"))
        )
        with self.say("gradient"):
            self.clear(keep=[formulas.gradient])
            self.play(
                morph(formulas.gradient, dock(formulas.downhill, OVER_SIDE, LEFT), {0: 0}),
                during(0.7, 1, show(sliders, *self._graph)),
            )
            self.cue("up", sliders.take(self.outline, self.up), show(self.magnified))
            self.cue("down", sliders.take(self.bars, self.down))
        alpha = self.math(f'alpha = "{typed(facts.learning_rate)}"', style=BODY)
        rate = dock(row(self.text("rate", LABEL, theme.muted, width=1.6), alpha), OVER_CHART, LEFT)
        self.loss = dock(
            self._meter(self.text("loss", width=1.8), "cross_entropy", theme.ink), OVER_CHART, RIGHT
        )
        self.counter = Meter(
            theme,
            self.label("step"),
            self.step,
            lambda now: fixed(now, 1) if now % 1 else whole(now),  # the loss beside it is between steps too
            style=HEADLINE,
            width=1.4,
        )
        dock(self.counter, COUNTER, LEFT)
        with self.say("push"):
            self.cue("net", hide(self.up, self.down), show(self.net))
            self.cue(
                "rate",
                morph(formulas.downhill, dock(formulas.rule, OVER_SIDE, LEFT)),
                Sweep(to_scale, 1),
                swap(self.magnified, self.true_size),
                during(0.6, 1, show(rate, self.loss, self.counter)),
                run_time=1.2,
            )
        self.tell("move", Sweep(self.step, 1), run_time=2.5)

    def training(self) -> None:
        facts = self.facts
        with self.say("repeat"):
            for step in range(2, facts.slow_steps + 1):
                self.play(Sweep(self.aim, step), run_time=0.5)
                self.play(Sweep(self.step, step), run_time=0.7)
        watched = self._spotlights(facts.neglected) if facts.recovers else []
        with self.say("run"):
            self.play(
                self._zoom_from(facts.slow_steps),
                show(*watched, self.up, self.down),
                hide(self.net),
                swap(self.true_size, self.magnified),
            )
            self.play(self._run_to(facts.busy_step), until="end")
        with self.say("pause"):
            self.play(self._run_to(facts.pause_step), hide(*watched), run_time=1.5)
            self.play(self._zoom_from(facts.pause_step))
            self.cue("pulls", *(Indicate(one, 1, self.theme.accent) for one in (self.up, self.down)))

    def floor(self) -> None:
        theme, facts = self.theme, self.facts
        self.curve = curve = LossCurve(
            theme, SIDE, facts, self.step, self.label("step_axis"), self.label("nats")
        )
        self.kl = dock(self._meter(styled(theme, "KL", BODY, theme.kl), "kl", theme.kl, KL_DIGITS), OVER_SIDE)
        with self.say("axes"):
            self._rewind(self.loss)
            self.play(show(curve), run_time=0.4)
            self.cue("gap", show(curve.gap, self.kl), self._run_to(facts.slow_steps), until="end")
        self.tell(
            "finish", self._run_to(facts.steps), self._zoom_from(facts.slow_steps), run_time=2.5, until="end"
        )
        hatching, sign = curve.ground(self.label("floor"))
        self.tell("limit", Create(hatching), show(sign), self.reveal_title(), run_time=1.2)

    def replay(self) -> None:
        theme, facts = self.theme, self.facts
        corners = [self.names[group[0]] if len(group) == 1 else self.label("rest") for group in facts.groups]
        self.journey = journey = Journey(theme, SIDE._replace(top=TOP.top), facts, self.step, corners)
        sources = [
            (self.chart.chart.names[station], corner)
            for group, corner in zip(facts.groups, journey.simplex.names, strict=True)
            for station in group
        ]
        with self.say("again"):
            self._rewind()
            self.play(show(journey.ground), *(fly(*pair) for pair in sources))
            self.cue("point", show(journey.walk, self.widths), run_time=0.6)
        with self.say("climb"):
            self.play(show(journey.ring), run_time=0.4)
            self.play(self._run_to(facts.pause_step), run_time=3, until="end")
        name = self.text("mixing", LABEL, theme.m, width=1.7)
        key = dock(row(swatch(theme.m), name), OVER_SIDE, LEFT).shift(DOWN * 0.6)
        with self.say("route"):
            self.play(self._zoom_from(facts.pause_step))
            self.cue("straight", Create(journey.chord), show(key))
            self.cue("mixture", show(*journey.ingredients), run_time=0.6)
            self.play(*(one.animate.move_to(journey.ring) for one in journey.ingredients), run_time=2)
            self.play(hide(*journey.ingredients), Indicate(self.outline, 1, theme.accent))

    def result(self) -> None:
        chart, accent = self.chart, self.theme.accent
        self.tell("settle", self._run_to(self.facts.steps), run_time=3, until="end")
        with self.say("lesson"):
            self.play(self._zoom_from(self.facts.steps), self.reveal_title())
            self.play(
                *(Indicate(one, 1.25, accent) for one in (self.entropy.value, self.target[1])), until="end"
            )
        with self.say("question"):
            self.clear(keep=[*self._graph, self.widths, self.counter])
            self.play(chart.reframe(BELOW), run_time=1.3)

    @property
    def _graph(self) -> list[VMobject]:
        return [self.chart, self.bars, self.outline, self.numbers]

    def _spotlights(self, station: int) -> list[VMobject]:
        return [spotlight(self.theme, chart, station) for chart in (self.sliders.chart, self.chart.chart)]

    def _rewind(self, *keep: VMobject) -> None:
        self.play(self._zoom_from(0), run_time=0.4)
        self.play(self._run_to(0), run_time=0.7)
        self.play(self.hide_all(keep=[*self._graph, self.counter, *keep]), run_time=0.3)

    def _run_to(self, target: int) -> Animation:
        return Run(self.step, target, zigzags=self.facts.zigzags)

    def _zoom_from(self, step: int) -> Animation:
        return self.chart.rescale(HEADROOM * self.facts.tallest_bar(step))

    def _meter(self, name: VMobject, quantity: str, color: str, digits: int = 3) -> Meter:
        def read(step: float) -> str:
            return fixed(float(getattr(self.facts.at(step), quantity)), digits)

        return Meter(self.theme, name, self.step, read, color, style=HEADLINE)
