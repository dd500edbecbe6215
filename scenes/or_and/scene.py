"""Ten answers become a distribution; OR adds and AND multiplies; training does both."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    DOWN,
    LEFT,
    RIGHT,
    UP,
    Create,
    GrowFromPoint,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    linear,
)

from scenes.display import compact, whole
from scenes.kit.bars import BarChart
from scenes.kit.fades import dim, during, hide, in_turn, show, swap
from scenes.kit.formula import Formula
from scenes.kit.layout import STAGE, Box
from scenes.kit.live import Sweep, follow
from scenes.kit.scene import LectureScene
from scenes.kit.shapes import Fill, Stroke, points_of
from scenes.kit.text import Readout, Text, row
from scenes.or_and import props
from scenes.or_and.facts import ANSWERS, ASKED, GOOD

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

ASKING, ANSWERING = STAGE.columns(1, 2.3, gap=1.2)
MODEL = ASKING._replace(bottom=-2.1, top=1.0)
TERMS = STAGE.columns(1, 1, 1, gap=0.95)
PROMPT_Y, SYMBOL_Y = 2.55, -2.45


def _term_box(column: Box) -> Box:
    return column._replace(bottom=-1.95, top=2.1)


class OrAnd(LectureScene["Facts"]):
    def answers(self) -> None:
        theme = self.theme
        self.drawn = drawn = self.facts.drawn(self.facts.stages[0])
        question = props.prompt(theme, self.label("question"), theme.accent, ASKING.width + 0.3, 48)
        question.move_to(points_of(ASKING.center[0], 2.3))
        self.network = props.network(theme, MODEL, self.label("weights"))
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
                run_time=3,
                until=1.05,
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
        sorting, storey = [], chart.area.height / tallest / ASKED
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
        name = Text(self.label("output"), theme.q, 42, bold=True, width=3.6, lines=1)
        name = row(name, Formula(theme, ("pi(y)", theme.q), size=50), gap=0.2)
        name.move_to(ANSWERING.at(0, 1) + DOWN * 0.25, LEFT)
        with self.say("shape"):
            self.play(
                during(0, 0.2, hide(*self.marks)),
                in_turn(sorting, 0.9),
                during(0.6, 1, show(chart, axis)),
                run_time=1.4,
            )
            self.hold(0.3)
            self.play(hide(*self.cards), show(bars, numbers, count), run_time=0.5)
            self.play(Sweep(self.asked, 1, linear), run_time=2.2, until=0.9)
            self.play(Sweep(self.asked, 2), show(name), run_time=0.6)
        frame = Stroke(theme.accent, 3).rounded(ANSWERING.inset(-0.2, -0.1, -0.2, -0.1))
        with self.say("weights"):
            self.play(Create(frame), run_time=1.2)
            self.play(dim(self.network))
        self.leaving = [*self.asking, chart, axis, bars, numbers, count, name, frame]

    def _term(self, column: Box, p: np.ndarray, wording: str, letter: str) -> VGroup:
        """A prompt over the distribution that it gives: [prompt, chart, bars, numbers, letter]."""
        theme, x = self.theme, column.center[0]
        chart = BarChart(theme, _term_box(column), self.genres)
        return VGroup(
            props.prompt(theme, wording, theme.ink, column.width).move_to(points_of(x, PROMPT_Y)),
            chart,
            chart.solid(p, theme.muted),
            chart.numbers(p, theme.muted),
            Formula(theme, letter, size=52).move_to(points_of(x, SYMBOL_Y)),
        )

    def _result(self, wording: str, sign: str, source: str, color: str) -> tuple[VGroup, Formula, Formula]:
        """The combined prompt, the sign between a and b, and the result's formula."""
        theme, x = self.theme, TERMS[2].center[0]
        return (
            props.prompt(theme, wording, color, TERMS[2].width + 0.5).move_to(points_of(x, PROMPT_Y)),
            Formula(theme, (sign, color), size=100).move_to(points_of(TERMS[0].right + 0.47, -0.3)),
            Formula(theme, (source, color), size=52).move_to(points_of(x, SYMBOL_Y)),
        )

    def _wildcard(self) -> list[VGroup]:
        """Options join a wildcard one by one, and its bars spread."""
        theme, facts, options = self.theme, self.facts, ValueTracker(1)
        chart = BarChart(theme, STAGE.inset(left=2.6, right=2.6, top=1.1), self.genres)
        bars, numbers = Fill(theme.m), chart.numbers(facts.wildcard(1), theme.m)
        follow(bars, options, lambda count: chart.place(bars, facts.wildcard(count), width=1.4))
        follow(numbers, options, lambda count: numbers.set_values(facts.wildcard(count)))
        cards = [
            props.prompt(theme, "{ " + " | ".join(self.genres[:count]) + " }", theme.m, 12, 60).set_y(
                PROMPT_Y
            )
            for count in (1, 2, 3)
        ]
        self.play(hide(*self.leaving), run_time=0.4)
        self.play(show(cards[0], chart, bars, numbers), run_time=0.6)
        for count, when in ((2, 0.33), (3, 0.66)):
            self.wait_for(when)
            self.play(
                during(0, 0.4, swap(cards[count - 2], cards[count - 1])), Sweep(options, count), run_time=1.2
            )
        return [cards[2], chart, bars, numbers]

    def widen(self) -> None:
        theme, facts = self.theme, self.facts
        self.genres = [self.label(key) for key in ("battle", "slice_of_life", "romance")]
        with self.say("wildcard"):
            wildcard = self._wildcard()

        self.wordings = [
            self.label("prompt", letter=letter)
            if genre is None
            else self.label("without", genre=self.genres[genre])
            for letter, genre in zip("ab", facts.ruled_out(), strict=True)
        ]
        self.terms = list(map(self._term, TERMS, (facts.start, facts.end), self.wordings, "ab"))
        self.chart = chart = BarChart(theme, _term_box(TERMS[2]), self.genres)
        self.arrow = Fill(theme.muted).arrows(
            [TERMS[1].right + 0.17, -0.3], [TERMS[2].left - 0.17, -0.3], 0.06
        )
        self.result = self._result("{ " + " | ".join(self.wordings) + " }", "+", "(a + b) slash 2", theme.m)
        lower, upper = chart.solid(facts.start / 2, theme.m), Fill(theme.m, 0.6)
        (x, middle, _), top, half = (
            chart.tops(facts.start / 2).T,
            chart.tops(facts.mixture)[:, 1],
            chart.bar_width / 2,
        )
        upper.rects(x - half, middle, x + half, top)
        self.mixed = [lower, upper, chart.numbers(facts.mixture, theme.m)]
        with self.say("adding"):
            self.play(hide(*wildcard), run_time=0.35)
            self.play(show(*self.terms, *self.result[:2], self.arrow, chart), run_time=0.7)
            self.wait_for(0.33)
            for term, part in zip(self.terms, (lower, upper), strict=True):
                self.play(ReplacementTransform(term[2].copy(), part), run_time=1.2)
            self.play(show(self.mixed[2], self.result[2]), run_time=0.5)

    def narrow(self) -> None:
        theme, facts, chart, self.multiplied = self.theme, self.facts, self.chart, ValueTracker(0)
        wording, sign, formula = self._result(", ".join(self.wordings), "times", "a dot b", theme.e)
        bars, numbers = Fill(theme.e), chart.numbers(facts.start, theme.e)
        follow(bars, self.multiplied, lambda at: chart.place(bars, facts.multiplying(at)))
        follow(numbers, self.multiplied, lambda at: numbers.set_values(facts.multiplying(at)))
        with self.say("stack"):
            self.play(
                hide(*self.mixed, self.result[2]), swap(self.result[0], wording), swap(self.result[1], sign)
            )
            self.wait_for(0.35)
            self.play(ReplacementTransform(self.terms[0][2].copy(), bars), during(0.8, 1, show(numbers)))
            self.play(
                Sweep(self.multiplied, 1),
                Indicate(self.terms[1][2], 1, theme.e),
                show(formula),
                run_time=1.6,
                until=1.05,
            )
        rescaled = Formula(theme, (f'a dot b slash "{compact(facts.overlap)}"', theme.e), size=52).move_to(
            formula
        )
        self.tell(
            "rescale",
            Sweep(self.multiplied, 2),
            during(0, 0.4, swap(formula, rescaled)),
            run_time=2,
            until=0.7,
        )
        self.leaving = [*self.terms, self.arrow, chart, wording, sign, rescaled, bars, numbers]

    def stages(self) -> None:
        theme, columns = self.theme, STAGE.columns(1, 1, 1, gap=0.5)
        self.training = [
            props.Stage(theme, self.facts, self.label, box.inset(top=1.05), index)
            for index, box in enumerate(columns)
        ]
        lines = ("pretraining", "tuning", "reinforcement")
        deeds = zip(("sources_3", "examples", "reward"), (theme.m, theme.ink, theme.e), strict=True)
        for index, (line, box, (deed, color), stage) in enumerate(
            zip(lines, columns, deeds, self.training, strict=True)
        ):
            title = Text(self.label(line), color, 40, bold=True, width=box.width, lines=1)
            how = Readout(self.label(deed), theme.muted, 32, width=box.width, lines=1)
            heads = title.at(box.at(0.5, 1) + DOWN * 0.25), how.at(box.at(0.5, 1) + DOWN * 0.75)
            with self.say(line):
                if index:
                    gap = points_of(box.left - 0.25, 0.4)
                    arrow = Fill(theme.muted).arrows(gap + LEFT * 0.35, gap + RIGHT * 0.35, 0.06)
                    self.play(show(stage, shift=RIGHT * 1.0), show(arrow, *heads), run_time=0.7)
                else:
                    follow(
                        how,
                        stage.progress,
                        lambda at, how=how: how.set_text(
                            self.label(f"sources_{1 + (at > 0.1) + (at > 0.5)}")
                        ),
                    )
                    self.play(hide(*self.leaving), run_time=0.4)
                    self.play(show(stage, *heads), run_time=0.7)
                    self.wait_for(0.35)
                self.play(Sweep(stage.progress, 1), run_time=2, until=(1, 1.1, 0.7)[index])
