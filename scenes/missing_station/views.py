"""One model as bars, and the curve of KL along which it slides."""

from collections.abc import Callable

import numpy as np
from manim import RIGHT, UP, ValueTracker, VGroup

from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.meter import Meter
from lecturereel.kit.plot import Axis, Plot
from lecturereel.kit.rimmed import RimmedArrows
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import BODY, HEADLINE, TITLE, styled
from lecturereel.kit.text import row
from lecturereel.script.display import amount, compare, relation, typed
from lecturereel.script.script import Script
from lecturereel.theme import Theme
from scenes.missing_station.facts import MODELS, Facts


class ModelBars(VGroup):
    """The data's outlines, and solid bars that follow what the model has `given` the station."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts) -> None:
        self._theme, self._facts, self.given = theme, facts, ValueTracker(facts.share)
        top = max(facts.p.max(), facts.q.max(), facts.model_with(0).max())
        self.chart = chart = LiveBars(theme, box, [script.term(name) for name in facts.names], top)
        self.station = chart.chart.names[facts.index].set_fill(theme.accent)
        self.bars = chart.solid(theme.q_fill, facts.model_with, self.given, width=0.8)
        self.outline = chart.outline(theme.p, facts.p)
        super().__init__(chart, self.bars, self.outline)

    def arrows(self, *, station: bool) -> RimmedArrows:
        """From the data to the model, beside the station's bar or beside the others."""
        facts, chart = self._facts, self.chart.chart
        these = (np.arange(len(facts.p)) == facts.index) == station
        starts, ends = (
            chart.tops(values)[these] + RIGHT * chart.slot / 2
            for values in (facts.p, facts.model_with(self.given.get_value()))
        )
        thickness = min((chart.slot - chart.bar_width) / 4.5, 0.085)
        return on(Layer.MARK, RimmedArrows(self._theme, thickness).between(starts, ends))


def model_header(theme: Theme, script: Script, facts: Facts, model: int) -> VGroup:
    """What the model gives the station, and by how much that misses."""
    name = script.label("model_name", letter=MODELS[model])
    return row(
        styled(theme, f"{name}: {typed(facts.probabilities[model])}", HEADLINE, theme.q, width=3.1),
        styled(theme, script.label("miss", amount=facts.miss_text(model)), BODY, width=2.9),
        gap=0.3,
    )


def kl_meter(theme: Theme, tracker: ValueTracker, kl_at: Callable[[float], float]) -> Meter:
    def read(now: float) -> str:
        cost = kl_at(now)
        return " ".join(relation(amount(cost if compare(cost, 0) else 0)))

    return Meter(
        theme, Formula(theme, ('"KL"', theme.kl), size=TITLE.size), tracker, read, theme.kl, style=TITLE
    )


class Wall(VGroup):
    """KL against the probability of the station, and a dot at what the model has given it."""

    def __init__(self, theme: Theme, script: Script, box: Box, facts: Facts, given: ValueTracker) -> None:
        right = min(max(2.5 * facts.share, 0.01), 1)
        top = max(8 * facts.share, 0.02) if facts.share < 0.4 else 3.2
        name = Formula(theme, ('"KL"', theme.kl), size=HEADLINE.size)
        self.plot = plot = Plot(
            theme,
            box,
            Axis(-0.05 * right, right, script.label("probability_axis")),
            Axis(0, top, name),
            grid=False,
        )
        near = np.geomspace(1e-9, 0.05, 120)
        xs = np.unique([*np.linspace(0, right, 80), *near * right, *(1 - near) * right, facts.share])
        ys = facts.kl_at(xs)
        self.line = Stroke(theme.kl, 7).line(plot.point(xs, np.minimum(ys, top))[ys <= top])
        self.dot, endless = Fill(theme.q_fill), Fill(theme.kl)

        def draw(probability: float) -> None:
            cost = facts.kl_at([probability])
            place: Points = plot.point([probability], np.minimum(cost, top))
            beyond = place[cost > top]
            self.dot.discs(place[cost <= top], 0.16)
            endless.arrows(beyond - UP * 0.9, beyond + points_of(0, 0.12), 0.1)

        super().__init__(plot, self.line, follow(on(Layer.MARK, VGroup(self.dot, endless)), given, draw))
