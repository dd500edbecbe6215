"""Ten answers become a distribution; OR adds and AND multiplies; training does both."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Animation,
    Create,
    GrowFromPoint,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    VMobject,
    linear,
)

from lecturereel.kit.bars import BarChart
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE, Box, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.notes import swatch
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import compact, digits_apart, fixed, whole
from scenes.or_and import props
from scenes.or_and.facts import ANSWERS, ASKED, EXAMPLES, GOOD
from scenes.shared.scene import HurriedScene

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

ASKING, ANSWERING = STAGE.columns(1, 2.3, gap=1.2)
MODEL = ASKING._replace(bottom=-2.1, top=1.0)
TERMS = STAGE.columns(1, 1, 1, gap=0.95)
STEPS, TRAINED = STAGE.columns(1, 1.7, gap=0.5)
PROMPT_Y, SIGN_Y = 2.55, -0.6


def _flight(bars: VMobject, target: VMobject) -> Animation:
    """A copy of `bars` hops over what stands between it and `target`."""

    def hop(start: Points, end: Points, share: float) -> Points:
        return start + share * (end - start) + UP * 2.2 * np.sin(np.pi * share)

    return ReplacementTransform(bars.copy(), target, path_func=hop)


class OrAnd(HurriedScene["Facts"]):
    def answers(self) -> None:
        theme = self.theme
        self.drawn = drawn = self.facts.drawn(self.facts.stages[0])
        question = props.prompt(theme, self.label("question"), theme.accent, ASKING.width + 0.3, 48)
        question.move_to(points_of(ASKING.center[0], 2.3))
        self.network = props.network(theme, MODEL, self.label("parameters"))
        into = Fill(theme.muted).arrows(
            question.get_bottom() + DOWN * 0.12, MODEL.at(0.5, 1) + UP * 0.12, 0.06
        )
        out = Fill(theme.muted).arrows(MODEL.at(1, 0.5) + RIGHT * 0.15, MODEL.at(1, 0.5) + RIGHT * 0.85, 0.06)
        boxes = [box for line in ANSWERING.rows(*[1] * 5, gap=0.2) for box in line.columns(1, 1, gap=0.3)]
        self.cards = [
            props.answer_card(theme, box, self.label(ANSWERS[answer]), theme.muted, 48)
            for box, answer in zip(boxes, drawn, strict=True)
        ]
        self.asking = [question, into, self.network, out]
        with self.say("open"):
            self.play(in_turn(show(*self.asking, shift=UP * 0.2)), run_time=1.2)
            self.play(
                in_turn([GrowFromPoint(card, MODEL.at(1, 0.5)) for card in self.cards]),
                run_time=2.2,
            )

        seats = np.array([box.at(1, 0.5) + LEFT * 0.45 for box in boxes])
        self.marks = []
        with self.say("verdict"):
            for good, color, when in ((True, theme.fresh, 0), (False, theme.stale, 0.45)):
                chosen = GOOD[drawn] == good
                self.marks.append(props.marks(Stroke(color, 7), seats[chosen], good=good, scale=1.8))
                borders = [self.cards[index][1].animate.set_stroke(color) for index in np.flatnonzero(chosen)]
                self.wait_for(when)
                self.play(show(self.marks[-1]), borders, run_time=0.7)

    def distribution(self) -> None:
        theme, facts, self.asked = self.theme, self.facts, ValueTracker(0)
        tallest = max(facts.tally(progress).max() for progress in np.linspace(0, 2, 200))
        box = ANSWERING.inset(bottom=0.4, top=0.5)
        self.chart = chart = props.answer_chart(theme, box, self.label, tallest)
        axis = row(
            Text(self.label("answer_axis"), theme.muted, 32, width=3, lines=1), Formula(theme, "y", size=36)
        )
        axis.move_to(ANSWERING.at(0.5, 0), DOWN)
        sorting: list[Animation] = []
        storey = chart.area.height / tallest / ASKED
        for index, (card, answer) in enumerate(zip(self.cards, self.drawn, strict=True)):
            x, y, _ = chart.tops(np.full(len(ANSWERS), (self.drawn[:index] == answer).sum() / ASKED))[answer]
            seat = Box(x - 0.75, y + 0.05, x + 0.75, y + storey)
            small = props.answer_card(
                theme, seat, self.label(ANSWERS[answer]), props.judged(theme, answer), 34
            )
            sorting.append(ReplacementTransform(card, small))
            self.cards[index] = small
        bars, numbers = Fill(theme.q), chart.numbers(facts.stages[0], theme.q, 2)
        count = Readout("", theme.muted, 36, align=RIGHT, width=3, lines=1).at(
            ANSWERING.at(1, 1) + DOWN * 0.25
        )
        follow(bars, self.asked, lambda at: chart.place(bars, facts.tally(at)))
        follow(numbers, self.asked, lambda at: numbers.set_values(facts.tally(at)))
        follow(
            count, self.asked, lambda at: count.set_text(self.label("asked", count=whole(facts.asked(at))))
        )
        words = Text(self.label("output"), theme.q, 42, bold=True, width=3.6, lines=1)
        name = row(words, Formula(theme, ("pi(y)", theme.q), size=50), gap=0.2)
        name.move_to(ANSWERING.at(0, 1) + DOWN * 0.25, LEFT)
        with self.say("piles"):
            self.play(hide(*self.marks), run_time=0.25)
            self.play(in_turn(sorting, 0.85), during(0.6, 1, show(chart, axis)), run_time=1.7)
        with self.say("shape"):
            self.play(hide(*self.cards), show(bars, numbers, count), run_time=0.5)
            self.play(Sweep(self.asked, 1, linear), run_time=2)
            self.wait_for(0.65)
            self.play(Sweep(self.asked, 2), show(name), run_time=0.6)
        frame = Stroke(theme.accent, 3).rounded(ANSWERING.inset(-0.2, -0.1, -0.2, -0.1))
        with self.say("parameters"):
            self.play(Create(frame), run_time=1.2)
            self.play(dim(self.network))
        self.leaving = [*self.asking, chart, axis, bars, numbers, count, name, frame]

    def _wildcard(self) -> list[VMobject]:
        """Options join a wildcard one by one, and the same area spreads over more bars."""
        theme, facts, options = self.theme, self.facts, ValueTracker(1)
        chart = BarChart(theme, STAGE.inset(left=1.2, right=1.2, top=1.1), self.genres)
        bars, numbers, width = (
            Fill(theme.m),
            chart.numbers(facts.wildcard(1), theme.m),
            0.95 * chart.slot / chart.bar_width,
        )
        follow(bars, options, lambda count: chart.place(bars, facts.wildcard(count), width))
        follow(numbers, options, lambda count: numbers.set_values(facts.wildcard(count)))
        card = props.wildcard(theme, self.label("story"), self.genres, options, UP * PROMPT_Y)
        self.play(hide(*self.leaving), run_time=0.4)
        self.play(show(card, chart, bars, numbers), run_time=0.6)
        for count, when in ((2, 0.35), (3, 0.68)):
            self.wait_for(when)
            self.play(Sweep(options, count), run_time=1.3)
        return [card, chart, bars, numbers]

    def _terms(self, top: float) -> tuple[list[props.Term], BarChart]:
        """The bars of a and b, and an empty chart for their result, all on one scale."""
        charts = [BarChart(self.theme, box.inset(bottom=0.85, top=1.05), self.genres, top) for box in TERMS]
        ends = zip(charts, (self.facts.start, self.facts.end), "ab", strict=False)
        return [props.Term(self.theme, *end) for end in ends], charts[2]

    def _prompt(self, wording: str, color: str, column: int) -> VGroup:
        card = props.prompt(self.theme, wording, color, TERMS[column].width + 0.6, 42)
        return card.move_to(points_of(TERMS[column].center[0], PROMPT_Y))

    def _sign(self, sign: str, color: str) -> Formula:
        return Formula(self.theme, (sign, color), size=100).move_to(points_of(TERMS[0].right + 0.47, SIGN_Y))

    def _formula(self, source: str, color: str) -> Formula:
        formula = Formula(self.theme, (source, color), size=52)
        return formula.move_to(self.chart.area.at(0.5, 0) + DOWN * props.SYMBOL_DROP)

    def widen(self) -> None:
        theme, facts = self.theme, self.facts
        self.genres = [self.label(key) for key in ("battle", "slice_of_life", "romance")]
        with self.say("wildcard"):
            wildcard = self._wildcard()

        wordings = [
            self.label("prompt", letter=letter)
            if len(genres) == len(self.genres)
            else f" {self.label('or')} ".join(self.genres[genre] for genre in genres)
            for letter, genres in zip("ab", facts.allowed(), strict=True)
        ]
        self.terms, self.chart = self._terms(max(facts.start.max(), facts.end.max(), facts.product.max()))
        arrow = Fill(theme.muted).arrows(
            [TERMS[1].right + 0.17, SIGN_Y], [TERMS[2].left - 0.17, SIGN_Y], 0.06
        )
        self.frame = [
            arrow,
            *(self._prompt(wording, theme.ink, column) for column, wording in enumerate(wordings)),
        ]
        self.either, self.plus = (
            self._prompt("a OR b", theme.m, 2),
            self._sign("+", theme.m),
        )
        halves = props.stacked(self.chart, theme.m, facts.start / 2, facts.mixture)
        sums = self.chart.numbers(facts.mixture, theme.m), self._formula("(a + b) slash 2", theme.m)
        with self.say("adding"):
            self.play(hide(*wildcard), run_time=0.35)
            self.play(show(*self.terms, *self.frame, self.either, self.plus, self.chart), run_time=0.7)
            self.wait_for(0.33)
            for term, half in zip(self.terms, halves, strict=True):
                self.play(_flight(term.bars, half), run_time=1.1)
            self.play(show(*sums), run_time=0.5)
        self.leaving = [*halves, *sums]

    def narrow(self) -> None:
        theme, facts, self.multiplied = self.theme, self.facts, ValueTracker(0)
        terms, chart = self.terms, self.chart
        both, times = self._prompt("a AND b", theme.e, 2), self._sign("times", theme.e)
        # A divisor needs its leading digits, and is never quite 1.
        digits = max(3 + int(-np.log10(facts.overlap)), digits_apart([facts.overlap, 1]))
        divisor = compact(facts.overlap, digits)
        raw, rescaled = (self._formula(f"a dot b {rest}", theme.e) for rest in ("", f'slash "{divisor}"'))
        bars, numbers = Fill(theme.e), chart.numbers(facts.start, theme.e)
        follow(bars, self.multiplied, lambda at: chart.place(bars, facts.multiplying(at)))
        follow(numbers, self.multiplied, lambda at: numbers.set_values(facts.multiplying(at), typed=at == 0))
        with self.say("stack"):
            self.play(hide(*self.leaving), swap(self.either, both), swap(self.plus, times), run_time=0.6)
            self.wait_for(0.35)
            self.play(_flight(terms[0].bars, bars), during(0.8, 1, show(numbers)))
            self.play(
                Sweep(self.multiplied, 1),
                Indicate(terms[1].bars, 1, theme.e),
                show(raw),
                run_time=1.6,
                until=1.05,
            )
        self.tell("rescale", Sweep(self.multiplied, 2), during(0, 0.4, swap(raw, rescaled)), run_time=1.6)
        self.leaving = [*terms, *self.frame, chart, both, times, rescaled, bars, numbers]

    def stages(self) -> None:
        theme, facts = self.theme, self.facts
        cards = [
            props.stage_card(theme, facts, self.label, box, index)
            for index, box in enumerate(STEPS.rows(1, 1, 1, gap=0.2))
        ]
        self.chart = chart = props.answer_chart(theme, TRAINED.inset(top=0.5), self.label, 0.95)
        self.added, self.stage = ValueTracker(0), ValueTracker(0)
        layers = [props.layer(theme, facts, chart, index, self.added) for index in range(len(props.SOURCES))]
        sources = props.source_names(theme, self.label).move_to(TRAINED.at(0.5, 0.68))
        bars, numbers = Fill(theme.q), chart.numbers(facts.stages[0], theme.q, 2)
        follow(bars, self.stage, lambda at: chart.place(bars, facts.training(at)))
        follow(numbers, self.stage, lambda at: numbers.set_values(facts.training(at)))
        with self.say("pretraining"):
            self.play(hide(*self.leaving), run_time=0.3)
            self.play(show(cards[0][0], chart), run_time=0.4)
            for count, (layer, name) in enumerate(zip(layers, sources, strict=True), 1):
                self.wait_for((0, 0.33, 0.6)[count - 1])
                self.add(layer)
                self.play(Sweep(self.added, count), during(0, 0.5, show(name)), run_time=0.8)
            self.play(show(cards[0][1], numbers), run_time=0.4)

        examples = chart.place(Stroke(theme.p, 5), EXAMPLES, 1.1)
        words = Text(self.label("examples"), theme.p, 36, width=2.4, lines=1)
        key = row(swatch(theme.p, outline=True), words).move_to(
            chart.tops(EXAMPLES)[2] + RIGHT * 0.9, UP + LEFT
        )
        with self.say("tuning"):
            self.play(hide(sources, *layers), show(cards[1][0], bars, examples, key), run_time=0.5)
            self.add(numbers)
            self.play(Sweep(self.stage, 1), during(0.7, 1, show(cards[1][1])), run_time=1.4)

        signs = [Text(f"× {fixed(factor, 2)}", theme.e, 44, bold=True) for factor in facts.reward_factors()]

        def ride(stage: float) -> None:
            for sign, top in zip(signs, chart.tops(facts.training(stage)), strict=True):
                sign.at(top + UP * 0.68)

        factors = follow(VGroup(*signs), self.stage, ride)
        with self.say("reinforcement"):
            self.play(hide(examples, key), show(cards[2][0]), run_time=0.4)
            self.play(show(factors), run_time=0.5)
            self.wait_for(0.4)
            self.play(Sweep(self.stage, 2), run_time=1.6)
            self.play(show(cards[2][1]), self.reveal_title(), run_time=0.4)
