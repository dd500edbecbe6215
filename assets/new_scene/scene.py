"""The picture: one method for each beat of en.toml and ko.toml."""

from typing import TYPE_CHECKING

from manim import DOWN, LEFT, UP, ValueTracker, VGroup

from lecturereel.kit.bars import BarChart
from lecturereel.kit.fades import show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import STAGE
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.scene import LectureScene
from lecturereel.kit.text import Readout, Text, row
from lecturereel.script.display import fixed

if TYPE_CHECKING:
    from .facts import Facts  # noqa: F401

CHART, PANEL = STAGE.columns(1, 1)


class BentCoin(LectureScene["Facts"]):
    def fair(self) -> None:
        theme, facts = self.theme, self.facts
        self.bend = ValueTracker(0)
        chart = BarChart(theme, CHART, [self.label("heads"), self.label("tails")])
        bars, numbers = chart.solid(facts.fair, theme.orange), chart.numbers(facts.fair, theme.orange)
        follow(bars, self.bend, lambda bend: chart.place(bars, facts.coin_at(bend)))
        follow(numbers, self.bend, lambda bend: numbers.set_values(facts.coin_at(bend)))
        self.tell("coin", show(chart, bars, numbers))

        value = Readout("", theme.ink, 72, align=LEFT)
        follow(value, self.bend, lambda bend: value.set_text(fixed(facts.entropy_at(bend))))
        meter = VGroup(
            Text(self.label("entropy"), theme.muted, 40), row(Formula(theme, "H(q) =", size=72), value)
        )
        self.tell("entropy", show(meter.arrange(DOWN).move_to(PANEL.center), shift=UP * 0.3))

    def bent(self) -> None:
        self.tell("bend", Sweep(self.bend, 1), run_time=2, until=1)
        self.tell("result")
