"""The beats that explain softmax and derive the gradient."""

from manim import DOWN, LEFT, RIGHT, UP, Circumscribe, Indicate, ValueTracker, VMobject

from lecturereel.kit.docking import dock, glide, stack
from lecturereel.kit.fades import during, hide, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.styles import BODY, HEADLINE, LABEL
from lecturereel.kit.text import row
from scenes.shared.scene import StoryScene
from scenes.widening.facts import Facts
from scenes.widening.formulas import Formulas
from scenes.widening.ledger import PICTURES, Ledger
from scenes.widening.nudge import NUDGE
from scenes.widening.sliders import TRIAL, Sliders, spotlight
from scenes.widening.stage import CHART, COUNTER, HEADROOM, OVER_CHART, OVER_SIDE, SIDE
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
        self.formulas = formulas = Formulas(theme, facts.nudge)
        self.sliders = sliders = Sliders(theme, SIDE, facts, self.names, [self.step, self.raised])
        self.logit = dock(row(self.text("logit", BODY), self.math("z_i", style=HEADLINE)), OVER_SIDE)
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
        odds = dock(row(self.text("odds", BODY, theme.accent, width=1.8), formulas.odds, gap=0.4), OVER_SIDE)
        span = sliders.span(theme.accent, facts.favourite, facts.neglected)
        with self.say("odds"):
            self.play(hide(self.logit), show(span), run_time=0.5)
            self.play(show(odds, shift=UP * 0.2), run_time=0.7)
            self.cue("odds", Indicate(odds[0], 1.15, theme.accent))
        self.odds = [odds, span]

    def two_terms(self) -> None:
        formulas = self.formulas
        upper, first, middle, lower = CHART._replace(top=STAGE.top).inset(bottom=0.3).rows(1, 1, 1, 1)
        with self.say("loss"):
            self.clear(keep=[self.sliders, *self.odds, formulas.softmax])
            self.cue(
                "loss",
                show(dock(formulas.loss, first, LEFT), shift=UP * 0.2),
                glide(formulas.softmax, upper, LEFT),
            )
        with self.say("logs"):
            self.cue(
                "log",
                morph(formulas.softmax, dock(formulas.log_softmax, upper, LEFT), dict(enumerate(range(5)))),
                during(0, 0.4, hide(*self.odds)),
                during(0.5, 1, show(dock(formulas.normaliser, OVER_SIDE))),
                run_time=2,
            )
            pieces = dict(zip((5, 6, 7), formulas.log_softmax[2:], strict=True))
            self.cue("insert", morph(formulas.loss, dock(formulas.inserted, middle, LEFT), pieces, keep=True))
        with self.say("split"):
            self.play(Circumscribe(formulas.inserted[7], color=self.theme.accent), until="shares")
            self.cue("shares", show(dock(formulas.shares, upper, RIGHT), shift=LEFT * 0.2))
            self.cue(
                "split", morph(formulas.inserted, dock(formulas.two_terms, lower, LEFT), {4: 3}, keep=True)
            )
            self.cue(
                "terms", *(Circumscribe(term, color=self.theme.accent) for term in formulas.two_terms[2::2])
            )

    def nudge(self) -> None:
        theme, facts, formulas = self.theme, self.facts, self.formulas
        station = self.names[facts.favourite]
        self.ledger = ledger = Ledger(theme, facts.nudge, self.raised, station, self.label)
        ledger.write(formulas.piece, formulas.total, formulas.first, formulas.second, formulas.change)
        light = spotlight(theme, self.sliders.chart, facts.favourite)
        key = row(
            self.math(("d:", theme.muted), style=LABEL), self.text("change", LABEL, theme.muted, width=1.3)
        )
        dock(key, COUNTER, RIGHT)
        with self.say("piece"):
            self.play(show(light), run_time=0.7)
            self.clear(keep=[formulas.two_terms])
            self.play(
                glide(formulas.two_terms, ledger.heading), show(ledger.lens, ledger.piece), run_time=0.8
            )
            self.add(ledger.piece_growth)
            self.cue("nudge", Sweep(self.raised, NUDGE), run_time=2)
            self.cue("grow", show(formulas.piece, key, shift=LEFT * 0.2))
        with self.say("total"):
            self.play(fly(ledger.piece[0], ledger.total[0]), during(0.5, 1, show(*ledger.total[1:])))
            self.cue("share", show(ledger.share, shift=UP * 0.1))
            self.cue(
                "total",
                fly(ledger.piece_growth, ledger.total_growth),
                morph(formulas.piece, formulas.total, {2: ledger.share[1]}, keep=True),
                run_time=1.8,
            )
        with self.say("first"):
            self.cue(
                "log",
                morph(formulas.total, formulas.first, {0: 0, 4: 4}, keep=True),
                show(ledger.first_name, ledger.first_gain),
                run_time=1.8,
            )
            self.cue("gain", Circumscribe(formulas.first[2:4], color=theme.accent), run_time=1.5)
        with self.say("second"):
            self.play(Circumscribe(formulas.two_terms[4], color=theme.accent), run_time=1)
            self.cue("weight", show(ledger.weights), run_time=0.7)
            self.cue("gain", show(ledger.second_gain), show(formulas.second, shift=LEFT * 0.2))
        self._subtract()

    def _subtract(self) -> None:
        formulas, ledger = self.formulas, self.ledger
        name = self.text("gradient", HEADLINE, self.theme.accent, width=PICTURES.width)
        # The result leaves along the bottom and then rises, so that it crosses no other line.
        place = formulas.gradient.copy()
        dock(stack(name, place, gap=0.5), PICTURES).shift(UP * 0.3)
        dock(formulas.gradient, PICTURES, DOWN)
        lines = [formulas.two_terms, formulas.piece, formulas.total, formulas.first, formulas.second]
        with self.say("subtract"):
            self.play(fly(ledger.first_gain, ledger.out), run_time=0.6)
            terms = {3: formulas.first.submobjects[2], 5: formulas.second.submobjects[2]}
            self.cue(
                "subtract",
                fly(ledger.second_gain, ledger.back),
                morph(formulas.second, formulas.change, terms, keep=True),
            )
            self.play(hide(ledger.out), show(ledger.difference), run_time=0.6)
        with self.say("slope"):
            self.play(
                during(0, 0.3, self.hide_all(keep=[*lines, formulas.change])),
                morph(formulas.change, formulas.gradient, {0: 0, 1: 1}, keep=True),
                run_time=1.2,
            )
            self.play(formulas.gradient.animate.move_to(place), run_time=0.7)
            self.cue("gradient", show(name), self.reveal_title(), run_time=0.6)
            self.raised.set_value(0)
            for word, symbol, color in (("model", 2, self.theme.q), ("data", 4, self.theme.p)):
                label = self.text(word, BODY, color, width=1.3)
                label.match_x(formulas.gradient[symbol]).align_to(formulas.gradient, DOWN).shift(DOWN * 0.35)
                self.cue(word, show(label, shift=UP * 0.2), run_time=0.6)
        self.hold(1)
