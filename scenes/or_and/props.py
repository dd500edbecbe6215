"""The drawn things: the model, prompts, answers on cards, and one stage of training."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, ValueTracker, VGroup

from mathcore.information import Array
from scenes.display import whole
from scenes.kit.bars import BarChart
from scenes.kit.formula import Formula
from scenes.kit.layout import Box, Points
from scenes.kit.live import follow
from scenes.kit.notes import card
from scenes.kit.shapes import Fill, Shape, Stroke, bounds, points_of
from scenes.kit.text import Readout, Text
from scenes.or_and.facts import ANSWERS, ASKED, GOOD, Facts
from scenes.theme import Theme

STAGES = ("pretraining", "tuning", "reinforcement")
SYMBOL_DROP = 0.9
"""From a chart's baseline down to its formula."""
_TICK = 0.1 * np.array([[[-1, 0], [-0.3, -0.8]], [[-0.3, -0.8], [1, 0.9]]])
_CROSS = 0.085 * np.array([[[-1, -1], [1, 1]], [[-1, 1], [1, -1]]])


def network(theme: Theme, box: Box, name: str) -> VGroup:
    """A small neural network in a box, over its name."""
    inner = box.inset(0.45, 0.85, 0.45, 0.35)
    layers = [
        points_of(x, inner.center[1] + inner.height / 4 * (np.arange(count) - (count - 1) / 2))
        for x, count in zip(np.linspace(inner.left, inner.right, 4), (3, 5, 5, 3), strict=True)
    ]
    wires = [[start, end] for left, right in pairwise(layers) for start in left for end in right]
    return VGroup(
        Fill(theme.panel).rounded(box),
        Stroke(theme.muted, 2.5).rounded(box),
        Stroke(theme.muted, 1.5, opacity=0.45).lines(wires),
        Fill(theme.ink).discs(np.concatenate(layers), 0.1),
        Text(name, theme.ink, 32, width=box.width - 0.2, lines=1).at(box.at(0.5, 0) + UP * 0.35),
    )


def prompt(theme: Theme, text: str, color: str, width: float, size: float = 36) -> VGroup:
    return card(theme, Text(text, color, size, width=width - 0.4, lines=1), color)


def either(options: Sequence[str]) -> str:
    return "{ " + " | ".join(options) + " }"


def wildcard(
    theme: Theme, request: str, options: Sequence[str], count: ValueTracker, centre: Points
) -> VGroup:
    """A prompt into which the first `count` options are typed."""
    lengths = [len(either(options[: index + 1])) for index in range(len(options))]
    panel, border = Fill(theme.panel), Stroke(theme.m, 2.5)
    words = Text("", theme.m, 56, width=12.5, lines=1).at(centre)

    def draw(count: float) -> None:
        typed = round(float(np.interp(count - 1, range(len(options)), lengths)))
        box = bounds(words.set_text(f"{request} {either(options)[: typed - 2]} }}"), 0.2)
        panel.rounded(box)
        border.rounded(box)

    return follow(VGroup(panel, border, words), count, draw)


def judged(theme: Theme, answer: int) -> str:
    return theme.fresh if GOOD[answer] else theme.stale


def answer_card(theme: Theme, box: Box, text: str, color: str, size: float) -> VGroup:
    words = Text(text, theme.ink, size, width=box.width * 0.72, lines=1).at(box.center)
    return VGroup(Fill(theme.panel).rounded(box), Stroke(color, 3).rounded(box), words)


def marks(stroke: Stroke, centres: Points, *, good: bool, scale: float = 1) -> Stroke:
    """A tick or a cross at each centre."""
    strokes = centres[:, None, None, :2] + scale * (_TICK if good else _CROSS)
    return stroke.lines(strokes.reshape(-1, 2, 2))


def answer_chart(theme: Theme, box: Box, label: Callable[..., str], top: float) -> BarChart:
    chart = BarChart(theme, box, [label(key) for key in ANSWERS], top)
    for answer, name in enumerate(chart.names):
        name.set_color(judged(theme, answer))
    return chart


class Term(VGroup):
    """The bars of one distribution, over its letter."""

    def __init__(self, theme: Theme, chart: BarChart, p: Array, letter: str) -> None:
        self.bars = chart.solid(p, theme.muted)
        name = Formula(theme, letter, size=52).move_to(chart.area.at(0.5, 0) + DOWN * SYMBOL_DROP)
        super().__init__(chart, self.bars, chart.numbers(p, theme.muted), name)


def stacked(chart: BarChart, color: str, lower: Array, total: Array) -> tuple[Shape, Shape]:
    """Bars of height `total` in two parts, the upper one paler."""
    (x, middle, _), top, half = chart.tops(lower).T, chart.tops(total)[:, 1], chart.bar_width / 2
    return chart.solid(lower, color), Fill(color, 0.6).rects(x - half, middle, x + half, top)


class Stage:
    """One stage of training: its `heading`, the model's bars, and the ten answers that it would give."""

    def __init__(self, theme: Theme, facts: Facts, label: Callable[..., str], box: Box, index: int) -> None:
        self.progress = ValueTracker(0)
        self.chart = chart = answer_chart(theme, box.inset(bottom=1.1, top=1.05), label, top=0.95)
        self.bars, numbers = Fill(theme.q), chart.numbers(facts.stages[index], theme.q, 2)
        seats = points_of(box.center[0] + 0.38 * (np.arange(ASKED) - (ASKED - 1) / 2), box.bottom + 0.72)
        ticks, crosses = Stroke(theme.fresh, 5), Stroke(theme.stale, 5)
        score = Readout("", theme.ink, 36, width=box.width, lines=1).at(box.at(0.5, 0) + UP * 0.2)
        title = Text(
            label(STAGES[index]),
            (theme.m, theme.ink, theme.e)[index],
            42,
            bold=True,
            width=box.width,
            lines=1,
        )
        deed = Text("", theme.muted, 32, width=box.width, lines=1).at(box.at(0.5, 1) + DOWN * 0.75)
        self.heading = VGroup(title.at(box.at(0.5, 1) + DOWN * 0.25), chart)
        if index:
            gap = points_of(box.left - 0.25, title.get_y())
            self.heading.add(Fill(theme.muted).arrows(gap + LEFT * 0.3, gap + RIGHT * 0.2, 0.05))

        def draw(progress: float) -> None:
            p = facts.training(index, progress)
            good = GOOD[facts.drawn(p)]
            numbers.set_values(p)
            marks(ticks, seats[good], good=True, scale=1.2)
            marks(crosses, seats[~good], good=False, scale=1.2)
            score.set_text(label("score", count=whole(good.sum())))
            deed.set_text(label((f"sources_{1 + math.ceil(2 * progress)}", "examples", "reward")[index]))

        follow(
            self.bars, self.progress, lambda progress: chart.place(self.bars, facts.training(index, progress))
        )
        self.readings = follow(VGroup(deed, numbers, ticks, crosses, score), self.progress, draw)
