"""The beats that explain softmax and derive the gradient."""

from manim import DOWN, LEFT, RIGHT, UP, Circumscribe, Indicate, ValueTracker, VMobject

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.styles import BODY, HEADLINE, VALUE
from lecturereel.kit.text import row
from scenes.shared.scene import StoryScene
from scenes.widening.facts import Facts
from scenes.widening.formulas import Formulas
from scenes.widening.ledger import Ledger
from scenes.widening.nudge import NUDGE
from scenes.widening.sliders import TRIAL, Sliders, spotlight
from scenes.widening.stage import CHART, HEADROOM, OVER_CHART, OVER_SIDE, SIDE
from scenes.widening.weights import COPIED, EXPONENTIALS, SHARES, SUMMED, Weights


class Derivation(StoryScene[Facts]):
    step: ValueTracker
    raised: ValueTracker
    """What is added to the favourite's logit."""
    names: list[str]
    chart: LiveBars
    bars: VMobject
    outline: VMobject
    numbers: VMobject

    def softmax(self) -> None:
        theme, facts, chart = self.theme, self.facts, self.chart
        self.formulas = formulas = Formulas(theme, len(facts.p))
        self.sliders = sliders = Sliders(theme, SIDE, facts, self.names, [self.step, self.raised])
        self.logit = dock(row(self.text("logit", BODY), self.math("z", style=HEADLINE)), OVER_SIDE)
        with self.say("logits"):
            self.play(self.hide_all(keep=[chart, self.bars, self.outline]), run_time=0.4)
            self.play(chart.reframe(CHART), chart.rescale(HEADROOM))
            self.cue("sliders", show(sliders, self.logit, self.numbers))
            self.play(Sweep(self.raised, TRIAL), run_time=1.3, until="follow")
            self.play(Sweep(self.raised, 0), run_time=1.3)

        weights = Weights(theme, facts.nudge, sliders, chart.chart)
        with self.say("weights"):
            self.play(
                hide(chart, self.bars, self.outline, self.numbers),
                show(weights.chart, weights.pieces),
                run_time=0.6,
            )
            self.play(Sweep(weights.stage, COPIED), show(weights.zero), until="exponential")
            self.cue(
                "exponential",
                hide(weights.zero),
                Sweep(weights.stage, EXPONENTIALS),
                fly(self.logit[1], dock(formulas.weight, OVER_CHART)),
                during(0.7, 1, show(weights.numbers)),
                run_time=1.8,
            )
        softmax = dock(formulas.softmax, OVER_CHART, RIGHT).shift(LEFT * 0.8)
        name = self.text("softmax", BODY, theme.accent, width=2).next_to(softmax, LEFT, buff=0.4)
        with self.say("shares"):
            self.cue(
                "add",
                during(0, 0.3, hide(weights.numbers)),
                Sweep(weights.stage, SUMMED),
                during(0.6, 1, show(weights.brace, weights.total)),
                run_time=1.2,
            )
            self.cue("divide", morph(formulas.weight, softmax, {4: weights.total[0]}), run_time=1.2)
            self.cue("one", swap(weights.total, weights.one), run_time=0.6)
            self.hold(0.5)
            self.play(during(0, 0.3, hide(weights.brace, weights.one)), Sweep(weights.stage, SHARES))
            self.remove(weights.pieces, weights.chart).add(chart, self.bars)
            self.play(show(self.numbers, self.outline), run_time=0.4)
            self.cue("name", show(name), self.reveal_title(), run_time=0.5)

    def two_terms(self) -> None:
        formulas = self.formulas
        upper, middle, lower = CHART.inset(bottom=0.3).rows(1, 1, 1)
        with self.say("loss"):
            self.play(Sweep(self.raised, -1), run_time=0.7)
            self.play(Sweep(self.raised, 0), run_time=0.7)
            self.clear(keep=[self.sliders, self.logit, formulas.softmax])
            self.cue(
                "loss",
                show(dock(formulas.loss, middle, LEFT), shift=UP * 0.2),
                glide(formulas.softmax, upper, LEFT),
            )
        with self.say("logs"):
            self.cue(
                "log",
                morph(formulas.softmax, dock(formulas.log_softmax, upper, LEFT), dict(enumerate(range(5)))),
                run_time=2,
            )
            pieces = dict(zip((5, 6, 7), formulas.log_softmax[2:], strict=True))
            self.cue("insert", morph(formulas.loss, dock(formulas.inserted, middle, LEFT), pieces))
        with self.say("split"):
            self.play(Circumscribe(formulas.inserted[7], color=self.theme.accent), until="shares")
            self.cue(
                "shares",
                morph(formulas.inserted, dock(formulas.shares, upper, RIGHT), keep=True),
                run_time=1.2,
            )
            self.cue(
                "split", morph(formulas.inserted, dock(formulas.two_terms, lower, LEFT), {4: 3}, keep=True)
            )
            self.cue(
                "terms", *(Circumscribe(term, color=self.theme.accent) for term in formulas.two_terms[2::2])
            )

    def nudge(self) -> None:
        theme, facts, formulas = self.theme, self.facts, self.formulas
        board = CHART._replace(top=STAGE.top - 0.1)
        self.ledger = ledger = Ledger(theme, board, facts.nudge, self.raised, self.label)
        light = spotlight(theme, self.sliders.chart, facts.favourite)
        for formula in (formulas.sum, formulas.piece, formulas.total, formulas.first):
            dock(formula, ledger.first_head, LEFT)
        with self.say("piece"):
            self.play(
                during(0, 0.4, self.hide_all(keep=[self.sliders, formulas.two_terms])),
                glide(formulas.two_terms, OVER_SIDE, scale=HEADLINE.size / VALUE.size),
            )
            self.play(show(light, ledger.lens, ledger.exponentials, formulas.sum), run_time=0.5)
            self.cue("nudge", Sweep(self.raised, NUDGE), run_time=2)
            self.cue("grow", swap(formulas.sum, formulas.piece), show(ledger.key))
        with self.say("total"):
            self.cue("share", show(ledger.q, shift=UP * 0.3), Sweep(self.raised, 0))
            self.cue(
                "total",
                morph(formulas.piece, formulas.total, {1: 1, 3: ledger.q[0], 6: 5}),
                Sweep(self.raised, NUDGE),
                run_time=2,
            )
        with self.say("first"):
            self.cue(
                "log",
                morph(formulas.total, formulas.first, {1: formulas.two_terms[2]}),
                Sweep(self.raised, 0),
            )
            self.play(show(ledger.first_gain), run_time=0.4)
            self.cue("gain", Sweep(self.raised, NUDGE), run_time=2)
        self._second_term()
        self._subtract()

    def _second_term(self) -> None:
        formulas, ledger = self.formulas, self.ledger
        weighted, second = (
            dock(one, ledger.second_head, LEFT) for one in (formulas.weighted, formulas.second)
        )
        with self.say("second"):
            self.play(
                morph(formulas.two_terms, weighted, {1: weighted[1]}, keep=True),
                Sweep(self.raised, 0),
                run_time=1.2,
            )
            self.cue("weight", show(ledger.weights, ledger.p, ledger.second_gain), run_time=0.7)
            self.cue("gain", morph(weighted, second, {3: 2, 4: 3}), Sweep(self.raised, NUDGE), run_time=2)

    def _subtract(self) -> None:
        formulas, ledger = self.formulas, self.ledger
        change = dock(formulas.change, ledger.last_head, LEFT)
        name = self.text("gradient", HEADLINE, self.theme.accent, width=CHART.width)
        dock(stack(name, formulas.gradient, gap=0.5), CHART).shift(UP * 0.5)
        with self.say("subtract"):
            self.play(hide(ledger.lens), run_time=0.3)
            self.play(fly(ledger.first_gain[0], ledger.out), until="subtract", run_time=0.9)
            terms: dict[int, int | VMobject] = {0: 0, 3: formulas.first[3], 5: formulas.second[3]}
            self.cue(
                "subtract",
                fly(ledger.second_gain[0], ledger.back),
                morph(formulas.two_terms, change, terms, keep=True),
            )
            self.play(hide(ledger.out), show(ledger.difference), run_time=0.7)
            self.cue(
                "every",
                in_turn([Indicate(one, 1.3, self.theme.accent) for one in self.sliders.chart.names]),
                run_time=1.5,
            )
        with self.say("slope"):
            self.cue(
                "gradient",
                during(0, 0.4, self.hide_all(keep=[self.sliders, change, formulas.two_terms])),
                morph(change, formulas.gradient, {0: 0, 1: 1}, keep=True),
                during(0.6, 1, show(name)),
                self.reveal_title(),
            )
            self.play(Sweep(self.raised, 0), run_time=0.5)
            for word, symbol, color in (("model", 2, self.theme.q), ("data", 4, self.theme.p)):
                label = self.text(word, BODY, color, width=1.3)
                label.match_x(formulas.gradient[symbol]).align_to(formulas.gradient, DOWN).shift(DOWN * 0.35)
                self.cue(word, show(label, shift=UP * 0.2), run_time=0.6)
