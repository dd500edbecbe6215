"""A share as the base and a surprise as the height, so that entropy, cross-entropy and KL are areas."""

from collections.abc import Callable

from manim import DOWN, LEFT, RIGHT, UL, UP, Animation, Create, Indicate, ValueTracker, VGroup, smooth

from lecturereel.kit.docking import dock
from lecturereel.kit.fades import during, hide, in_turn, show, swap
from lecturereel.kit.formula import Formula, Part
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import STAGE
from lecturereel.kit.legend import Legend
from lecturereel.kit.live import Sweep
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.morph import fly, morph
from lecturereel.kit.notes import swatch
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, TITLE, VALUE, Style
from lecturereel.kit.text import row
from scenes.cross_entropy.columns import Columns
from scenes.cross_entropy.facts import HALVINGS, Facts
from scenes.cross_entropy.views import (
    NextToken,
    SurpriseCurve,
    area_meter,
    average_line,
    column_names,
    edge,
    model_numbers,
)
from scenes.shared.scene import StoryScene

TOP, BELOW = STAGE.rows(1.1, 4.55, gap=0.15)
BARS, PLOT = BELOW.columns(5, 7.4, gap=1)
READING, FORMULA = TOP.columns(5.4, 7.8, gap=0.2)
CHART, KEY = BARS.rows(4.1, 0.36, gap=0.1)
AXIS_NAME = BELOW._replace(left=PLOT.left - 0.4)
MOST_NUMBERED = 7
"""More bars than this leave no room for their numbers."""


class CrossEntropyScene(StoryScene[Facts]):
    def set_stage(self) -> None:
        theme, facts = self.theme, self.facts
        self.evenness, self.stage, self.chance = ValueTracker(0), ValueTracker(0), ValueTracker(1)
        self.names = [self.script.term(name) for name in facts.names]
        self.chart = chart = LiveBars(theme, BELOW.inset(left=1, right=1), self.names, facts.tallest_bar(1))
        self.data = chart.outline(theme.p, facts.data_at, self.evenness)
        self.numbers = chart.numbers(theme.p, facts.data_at, self.evenness, typed=lambda now: now == 0)
        self.add(chart, self.data, self.numbers)
        self.carry(data=self.data)

    def surprise(self) -> None:
        theme, facts = self.theme, self.facts
        token = NextToken(theme, TOP, self.label("next_token"))
        guess = token.filled("?")
        with self.say("open"):
            self.play(in_turn(show(*token.text, shift=RIGHT * 0.2)), until="token")
            self.cue("token", show(token.slot, guess))
        with self.say("tokens"):
            for station in facts.p.argsort()[::-1][:3]:
                old, guess = guess, token.filled(self.names[station])
                self.play(
                    during(0, 0.4, hide(old)), fly(self.chart.chart.names[station], guess), run_time=0.8
                )

        self.column_names, floor = column_names(theme, PLOT, facts.p, self.names)
        area = PLOT._replace(bottom=floor).inset(top=0.52)
        self.columns = columns = Columns(theme, area, facts, self.evenness, self.stage)
        self.curve = curve = SurpriseCurve(theme, columns, facts, self.chance)
        self.ticks = NumberLine(theme, 5, upright=False).draw(area, 1)
        self.across = dock(self._axis_name("probability", "p"), PLOT, DOWN)
        self.up = dock(self._axis_name("surprise_axis", "=", "-log p"), AXIS_NAME, UL)
        self.legend = Legend(
            theme,
            (swatch(theme.p, outline=True), self.label("data"), "p"),
            (swatch(theme.q_fill), self.label("model"), "q"),
            width=1.5,
        )
        crowded = [self.numbers] if len(facts.p) > MOST_NUMBERED else []
        self.play(during(0, 0.3, hide(token, guess, *crowded)), self.chart.reframe(CHART), run_time=0.7)
        self.play(
            show(columns.ruler, self.ticks, self.across, self.up[0], dock(self.legend, KEY)[0]), run_time=0.3
        )
        sure = self.text("sure", BODY, theme.accent, width=2).next_to(curve.dot, UP, aligned_edge=RIGHT)
        with self.say("rare"):
            self.play(show(curve.dot), show(sure, shift=DOWN * 0.3), run_time=0.6)
            self.cue("halve", self._halve(0), during(0, 0.3, hide(sure)), run_time=2)
            self.cue("again", self._halve(1))
            for step in range(2, len(curve.steps)):
                self.play(self._halve(step), run_time=0.6)
        word, formula = self.text("surprise", VALUE, width=3), self.math("=", "-log", "p", style=TITLE)
        self.definition = dock(row(word, formula), TOP)
        with self.say("formula"):
            self.play(
                Create(curve.line),
                fly(self.up[0], word),
                fly(self.across[1], formula[2]),
                during(0.5, 1, show(*formula[:2])),
                self.reveal_title(),
            )
            self.cue("step", in_turn(show(*curve.rises, shift=UP * 0.2)))

    def _axis_name(self, key: str, *symbols: str) -> VGroup:
        return row(self.text(key, LABEL, self.theme.muted, width=3), self.math(*symbols, style=BODY), gap=0.2)

    def _halve(self, step: int) -> list[Animation]:
        return [Sweep(self.chance, HALVINGS[step + 1]), *during(0.5, 1, show(self.curve.steps[step]))]

    def entropy(self) -> None:
        theme, facts, columns, curve = self.theme, self.facts, self.columns, self.curve
        self.tint, outlines = columns.data(self.chart.chart)
        share = dock(self._axis_name("share", "p"), PLOT, DOWN)
        with self.say("column"):
            self.add(self.tint, outlines)
            stairs = hide(*curve.steps, *curve.rises)
            self.play(Sweep(columns.first, 1), stairs, swap(self.across, share), run_time=1.6)
            self.cue(
                "raise", Sweep(columns.first, 2), Sweep(self.chance, facts.p[facts.widest]), run_time=1.3
            )
        with self.say("spread"):
            self.play(
                during(0, 0.4, hide(curve.line, curve.dot, self.ticks)),
                Sweep(columns.spread, 1),
                Sweep(columns.others, 1),
                during(0.7, 1, show(self.column_names)),
                run_time=1.3,
            )
            self.play(Sweep(columns.others, 2), fly(self.definition[1], self.up[1]), run_time=1)

        self.law = law = self._area_law("H(p)", "(-log p)")
        self.meter = meter = self._meter("entropy", self.evenness, facts.entropy_at, theme.p)
        column = columns.boxes(0, facts.surprise, facts.widest)[0]
        base, height = edge(theme, column, DOWN), edge(theme, column, RIGHT)
        average = average_line(theme, columns, facts, self.label("average"))
        with self.say("area"):
            self.play(
                during(0, 0.4, hide(self.definition)), Create(base), fly(share[1], law[3]), run_time=0.8
            )
            self.cue("height", Create(height), fly(self.up[1][1], law[5]), show(law[4]), run_time=0.8)
            self.cue("sum", show(law[2]), hide(base, height), run_time=0.6)
            self.cue("average", Sweep(columns.levelled, 1), during(0.6, 1, show(average)), run_time=1.5)
            self.cue("name", show(meter, *law[:2]), run_time=0.6)
        with self.say("width"):
            self.play(Sweep(columns.levelled, 0), hide(average, self.column_names), self.reveal_title())
            self.cue("one", Sweep(self.evenness, -1), self.chart.rescale(1), run_time=1.3)
            self.hold(0.6)
            self.cue("even", Sweep(self.evenness, 1), self.chart.rescale(facts.tallest_bar(1)), run_time=1.3)
            self.hold(0.5)
        self.play(Sweep(self.evenness, 0), during(0.6, 1, show(self.column_names)), run_time=0.8)

    def _area_law(self, name: Part, height: str) -> Formula:
        return dock(self.math(name, "=", "sum", "p", "dot", height), FORMULA)

    def _meter(
        self,
        key: str,
        tracker: ValueTracker,
        read: Callable[[float], float],
        color: str,
        style: Style = VALUE,
    ) -> Meter:
        name = self.text(key, HEADLINE if style == VALUE else LABEL, color, width=2.8)
        return dock(area_meter(self.theme, name, tracker, read, color, style), READING)

    def cross(self) -> None:
        theme, facts, chart = self.theme, self.facts, self.chart
        bars, self.solid = chart.solid(theme.q_fill, facts.q_at, self.stage, width=0.8), self.columns.model()
        self.carry(model=bars)
        numbers, law = model_numbers(theme, chart, facts, self.stage), self._area_law("H(p, q)", "(-log q)")
        height = dock(self._axis_name("surprise_axis", "=", "-log q"), AXIS_NAME, UL)[1]
        with self.say("heights"):
            renumbered = swap(self.numbers, numbers) if len(facts.p) <= MOST_NUMBERED else []
            self.play(show(bars, self.legend[1]), renumbered)
            self.cue("heights", show(self.solid), hide(self.tint, self.meter), swap(self.up[1], height))
            self.play(morph(self.law, law, {0: 0, 5: VGroup(*height[1])}))
        self.law, self.meter = law, self._meter("cross_entropy", self.stage, facts.loss_at, theme.q)
        with self.say("area"):
            self.play(show(self.meter.value), run_time=0.3)
            self.play(Sweep(self.stage, 1), run_time=2, until="name")
            self.cue("name", show(self.meter.title), self.reveal_title())

    def excess(self) -> None:
        theme, facts, columns = self.theme, self.facts, self.columns
        gains, savings, signs = columns.gains(), columns.savings(), columns.signs()
        name = '"KL"(p || q)', theme.kl
        law, meter = (
            self._area_law(name, "(log p - log q)"),
            self._meter("kl", self.stage, facts.kl_at, theme.kl),
        )
        with self.say("signs"):
            self.play(show(gains, self.tint), hide(self.solid))
            self.play(show(savings, signs))
            self.cue("net", Sweep(columns.netted, 1), hide(signs), run_time=1.6)
            self.play(morph(self.law, law, {5: gains}), swap(self.meter, meter.value))
            self.cue("name", show(meter.title), self.reveal_title())

        identity = self.math(("H(p, q)", theme.q), "=", ("H(p)", theme.p), "+", name)
        terms, values = TOP.rows(1.3, 1, gap=0.05)
        for part, cell in zip(identity, terms.columns(6, 1, 6, 1, 6, gap=0), strict=True):
            dock(part, cell)
        self.ledger = [
            self._meter("cross_entropy", self.stage, facts.loss_at, theme.q, BODY),
            self._meter("entropy", self.evenness, facts.entropy_at, theme.p, BODY),
            self._meter("kl", self.stage, facts.kl_at, theme.kl, BODY),
        ]
        for entry, cell in zip(self.ledger, values.columns(6, 6, 6, gap=0.67), strict=True):
            dock(entry, cell)
        with self.say("split"):
            self.play(morph(law, identity), during(0, 0.3, hide(meter)), during(0.7, 1, show(*self.ledger)))
            self.play(
                Indicate(identity[2], color=theme.p), Indicate(self.tint, 1, theme.accent), run_time=1.2
            )
            self.play(Sweep(columns.netted, 0), during(0.6, 1, show(signs)))
            self.cue("match", Sweep(self.stage, 0), run_time=1.3)
            self.hold(0.4)
        self.play(Sweep(self.stage, 1), run_time=0.8)

    def push(self) -> None:
        theme, facts, columns = self.theme, self.facts, self.columns
        low = columns.ceiling.get_value()
        high = max(facts.ceiling_at(2), low)

        def giving_way(time: float) -> float:
            """The axis holds until the column nears its top."""
            return max(facts.ceiling_at(1 + smooth(time)) - low, 0) / (high - low) if high > low else 1

        with self.say("zero"):
            rescaled = Sweep(columns.ceiling, high, giving_way), self.chart.rescale(facts.tallest_bar(2))
            self.cue("drop", Sweep(self.stage, 2), *rescaled, run_time=2.6, until="end")
        box = columns.boxes(facts.surprise, facts.model_at(2).surprise, facts.widest)[0]
        span = on(Layer.MARK, Fill(theme.background))
        span.arrows(box.center, [box.side(LEFT), box.side(RIGHT)], 0.06)
        symbol = on(Layer.MARK, self.math(("p", theme.background))).next_to(span, UP, buff=0.1)
        self.tell("weight", show(span), fly(self.legend[0][-1], symbol))
        self.tell("lesson", Indicate(self.ledger[0].value, 1.15, theme.q), run_time=1.5)
        self.base = span, symbol

    def question(self) -> None:
        with self.say("ask"):
            bars = self.chart.rescale(self.facts.tallest_bar(1))
            self.play(during(0, 0.2, hide(*self.base)), Sweep(self.stage, 1), bars, run_time=1.4)
            self.play(Sweep(self.columns.ceiling, self.facts.ceiling_at(1)), run_time=0.8)
