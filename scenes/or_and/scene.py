"""Ten answers become a distribution; OR adds and AND multiplies; training does both."""

from typing import TYPE_CHECKING

import numpy as np
from manim import (
    LEFT,
    RIGHT,
    UP,
    Circumscribe,
    Indicate,
    ReplacementTransform,
    ValueTracker,
    VGroup,
    VMobject,
    linear,
)

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import dim, during, hide, in_turn, show, swap
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.morph import morph
from lecturereel.kit.notes import swatch
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, DISPLAY, HEADLINE, styled
from lecturereel.script.display import compact, digits_apart, fixed, whole
from scenes.or_and import props
from scenes.or_and.facts import CONDITIONS, EXAMPLES, MANNERS
from scenes.shared.asking import Asking
from scenes.shared.scene import StoryScene

if TYPE_CHECKING:
    from scenes.or_and.facts import Facts  # noqa: F401

PROMPT, UNDER_PROMPT = STAGE.rows(1, 4.6, gap=0.2)
PROMPTS, TERMS, LETTERS = (band.columns(1, 1, 1, gap=0.95) for band in STAGE.rows(0.9, 4.1, 0.7, gap=0.05))
SIGN, ARROW = (TERMS[at]._replace(left=TERMS[at].right, right=TERMS[at + 1].left) for at in (0, 1))
STEPS, TRAINED = STAGE.columns(1, 1.8, gap=0.5)


class OrAnd(StoryScene["Facts"]):
    def set_stage(self) -> None:
        drawn = self.facts.drawn(self.facts.stages[0]).tolist()
        self.asking = Asking(self.theme, STAGE, self.label, self.label("parameters"), drawn)
        self.genres = [self.label(key) for key in ("battle", "slice_of_life", "romance")]
        self.add(self.asking, self.asking.slots)

    def answers(self) -> None:
        self.tell("open", self.asking.answering(slice(None)), run_time=2, until="end")
        with self.say("verdict"):
            self.play(self.asking.judging(good=True), until="bad")
            self.cue("bad", self.asking.judging(good=False), run_time=1.5)

    def distribution(self) -> None:
        theme, facts, asking, asked = self.theme, self.facts, self.asking, ValueTracker(0)
        tallest = max(facts.tally(progress).max() for progress in np.linspace(0, 2, 200))
        chart = props.answer_chart(theme, asking.output.inset(left=-0.2, top=0.6), self.label, tallest)
        piles = props.piles(theme, chart, asking.drawn, self.label)
        with self.say("piles"):
            sorting = [ReplacementTransform(*pair) for pair in zip(asking.answers.cards, piles, strict=True)]
            self.play(
                in_turn(sorting, 0.85),
                during(0, 0.2, hide(asking.slots)),
                during(0.7, 1, show(chart)),
                run_time=2,
                until="end",
            )

        bars, numbers = (
            chart.solid(theme.q_fill, facts.tally, asked),
            chart.numbers(theme.q, facts.tally, asked),
        )
        count = dock(styled(theme, "", BODY, theme.muted, align=RIGHT, width=3), chart.header, RIGHT)
        follow(count, asked, lambda at: count.set_text(self.label("asked", count=whole(facts.asked(at)))))
        name = dock(self.text("output", HEADLINE, theme.q, width=4.5), chart.header, LEFT)
        with self.say("shape"):
            self.play(hide(*piles), show(bars, numbers, count), run_time=0.5)
            self.play(Sweep(asked, 1, linear), run_time=2, until="name")
            self.cue("name", Sweep(asked, 2), show(name))
        with self.say("parameters"):
            self.play(Circumscribe(VGroup(chart, name), color=theme.accent), until="weights")
            self.cue("weights", dim(asking.network))

    def widen(self) -> None:
        theme, facts, options = self.theme, self.facts, ValueTracker(1)
        chart = LiveBars(theme, UNDER_PROMPT.inset(2, 0, 2), self.genres, 1, self.label("probability"))
        pieces = [f"{self.label('story')} {{ {self.genres[0]}", *(f" | {genre}" for genre in self.genres[1:])]
        wildcard = props.typed_prompt(theme, pieces, " }", options, theme.m, PROMPT)
        bars = chart.solid(theme.m, facts.wildcard, options, width=1.8)
        with self.say("wildcard"):
            self._turn_to(wildcard, chart, bars, chart.numbers(theme.m, facts.wildcard, options))
            self.cue("second", Sweep(options, 2), run_time=1.5)
            self.cue("third", Sweep(options, 3), run_time=1.5)

        top = max(facts.start.max(), facts.end.max(), facts.product.max())
        *charts, self.result = (LiveBars(theme, box, self.genres, top) for box in TERMS)
        ends = zip(charts, (facts.start, facts.end), "ab", LETTERS, strict=False)
        self.terms = [props.Term(theme, *end) for end in ends]
        shaft = ARROW.inset(0.17, 0, 0.17)
        arrow = Fill(theme.muted).arrows(shaft.side(LEFT), shaft.side(RIGHT), 0.06)
        self.frame = [*self.terms, *self._prompts(), arrow, self.result]
        lower = props.band(self.result, Fill(theme.m), 0 * facts.start, facts.start / 2)
        upper = props.band(self.result, Fill(theme.m, 0.6), facts.start / 2, facts.mixture)
        with self.say("adding"):
            self._turn_to(*self.frame, *self._operation("+", "a OR b", theme.m))
            self.cue("add", props.hop(self.terms[0].bars, lower), run_time=1.2)
            self.play(props.hop(self.terms[1].bars, upper), run_time=1.2)
            formula = dock(self.math(("(a + b) slash 2", theme.m)), LETTERS[2])
            self.cue("survives", show(self.result.numbers(theme.m, facts.mixture, digits=3), formula))

    def _turn_to(self, *picture: VMobject) -> None:
        self.play(during(0, 0.6, self.hide_all()), during(0.35, 1, show(*picture, shift=UP * 0.15)))

    def _prompts(self) -> list[VGroup]:
        """a and b, each named after the genres that it allows."""
        wordings = [
            self.label("prompt", letter=letter)
            if len(genres) == len(self.genres)
            else f" {self.label('or')} ".join(self.genres[genre] for genre in genres)
            for letter, genres in zip("ab", self.facts.allowed(), strict=True)
        ]
        return [
            props.prompt(self.theme, text, self.theme.ink, box)
            for text, box in zip(wordings, PROMPTS, strict=False)
        ]

    def _operation(self, sign: str, name: str, color: str) -> list[VGroup]:
        return [
            dock(self.math((sign, color), style=DISPLAY), SIGN),
            props.prompt(self.theme, name, color, PROMPTS[2]),
        ]

    def narrow(self) -> None:
        theme, facts, met = self.theme, self.facts, ValueTracker(0)
        chart = LiveBars(
            theme,
            UNDER_PROMPT.inset(1, 0, 1),
            [self.label(key) for key in MANNERS],
            1,
            self.label("probability"),
        )
        pieces = [self.label("reply"), *(f", {self.label(condition)}" for condition in CONDITIONS)]
        typed = ValueTracker(1)
        bars, numbers = (
            chart.solid(theme.e, facts.conditioned, met),
            chart.numbers(theme.e, facts.conditioned, met),
        )
        with self.say("conditions"):
            self._turn_to(props.typed_prompt(theme, pieces, "", typed, theme.e, PROMPT), chart, bars, numbers)
            for count, (condition, passes) in enumerate(CONDITIONS.items(), start=1):
                tops = chart.tops(facts.conditioned(count - 1)) + UP * 0.85
                signs = [
                    styled(theme, f"× {one}", HEADLINE, theme.e).at(top)
                    for one, top in zip(passes, tops, strict=True)
                ]
                self.cue(condition, Sweep(typed, count + 1), show(*signs))
                self.play(Sweep(met, count), during(0, 0.3, hide(*signs)), run_time=1.3)

        self.multiplied = multiplied = ValueTracker(0)
        # A divisor needs its leading digits, and is never quite 1.
        divisor = compact(
            facts.overlap, max(3 + int(-np.log10(facts.overlap)), digits_apart([facts.overlap, 1]))
        )
        raw = dock(self.math(("a dot b", theme.e)), LETTERS[2])
        rescaled = dock(self.math(("a dot b", theme.e), (f'slash "{divisor}"', theme.e)), LETTERS[2])
        bars = self.result.solid(theme.e, facts.multiplying, multiplied)
        numbers = self.result.numbers(
            theme.e, facts.multiplying, multiplied, digits=3, typed=lambda at: at == 0
        )
        with self.say("stack"):
            self._turn_to(*self.frame, *self._operation("times", "a AND b", theme.e))
            self.play(props.hop(self.terms[0].bars, bars), during(0.8, 1, show(numbers)), run_time=1.2)
            self.cue(
                "multiply",
                Sweep(multiplied, 1),
                Indicate(self.terms[1].bars, 1, theme.e),
                show(raw),
                run_time=1.6,
            )
        self.tell("rescale", Sweep(multiplied, 2), morph(raw, rescaled), run_time=2.5)

    def stages(self) -> None:
        theme, facts, added, stage = self.theme, self.facts, ValueTracker(0), ValueTracker(0)
        cards = [
            props.stage_card(theme, self.label, box, at)
            for at, box in enumerate(STEPS.rows(1, 1, 1, gap=0.2))
        ]
        self.chart = chart = props.answer_chart(theme, TRAINED.inset(top=0.7), self.label, 1)
        layers = [props.layer(theme, facts, chart, index, added) for index in range(len(props.SOURCES))]
        sources = dock(props.source_names(theme, self.label), chart.header, UP)
        with self.say("pretraining"):
            self._turn_to(cards[0], chart)
            for count, (layer, name) in enumerate(zip(layers, sources, strict=True), 1):
                self.add(layer)
                until = "last" if count == len(layers) - 1 else None
                self.play(Sweep(added, count), during(0, 0.5, show(name)), run_time=1.4, until=until)

        bars, examples = (
            chart.solid(theme.q_fill, facts.training, stage, width=0.8),
            chart.outline(theme.p, EXAMPLES),
        )
        key = dock(
            Legend(theme, (swatch(theme.p, outline=True), self.label("examples")), style=BODY),
            chart.header,
            RIGHT,
        )
        with self.say("tuning"):
            self.play(hide(*layers), swap(sources, key), show(cards[1], bars, examples), run_time=0.7)
            self.play(Sweep(stage, 1), run_time=1.5, until="end")

        signs = [
            styled(theme, f"× {fixed(factor, 2)}", HEADLINE, theme.e) for factor in facts.reward_factors()
        ]
        factors = VGroup(*signs)
        follow(
            factors,
            stage,
            lambda now: [
                sign.at(top + UP * 0.35)
                for sign, top in zip(signs, chart.tops(facts.training(now)), strict=True)
            ],
        )
        with self.say("reinforcement"):
            self.play(hide(examples, key), show(cards[2], factors), run_time=0.7)
            self.cue("multiply", Sweep(stage, 2), self.reveal_title(), run_time=2, until="end")
        with self.say("paths"):
            self.cue(
                "add", Circumscribe(cards[0], color=theme.m), Sweep(stage, 0), hide(factors), run_time=1.2
            )
            self.cue("multiply", Circumscribe(cards[2], color=theme.e), Sweep(stage, 2), run_time=2)
        self.carry(model=bars)
