"""The drawn things: the model, prompts, answers on cards, and the stages of training."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from manim import DOWN, LEFT, UP, ValueTracker, VGroup

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.notes import card, swatch
from lecturereel.kit.shapes import Fill, Shape, Stroke, bounds, points_of
from lecturereel.kit.text import Text, row
from lecturereel.script.display import whole
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.or_and.facts import ANSWERS, GOOD, Facts

STAGES = ("pretraining", "tuning", "reinforcement")
SOURCES = {"textbooks": 1.0, "homework": 0.66, "forums": 0.38}
"""With the opacity of their layers."""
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
        super().__init__(chart, self.bars, chart.numbers(p, theme.muted, typed=True), name)


def stacked(chart: BarChart, color: str, lower: Array, total: Array) -> tuple[Shape, Shape]:
    """Bars of height `total` in two parts, the upper one paler."""
    (x, middle, _), top, half = chart.tops(lower).T, chart.tops(total)[:, 1], chart.bar_width / 2
    return chart.solid(lower, color), Fill(color, 0.6).rects(x - half, middle, x + half, top)


def layer(theme: Theme, facts: Facts, chart: BarChart, source: int, added: ValueTracker) -> Fill:
    """One source's part of the pretrained bars, which grows on top of the sources before it."""
    bars, half = Fill(theme.m, list(SOURCES.values())[source]), chart.bar_width / 2

    def draw(count: float) -> None:
        edges = np.vstack([np.zeros(len(ANSWERS)), facts.pooled(count)])
        (x, low, _), high = chart.tops(edges[source]).T, chart.tops(edges[source + 1])[:, 1]
        bars.rects(x - half, low, x + half, high)

    return follow(bars, added, draw)


def source_names(theme: Theme, label: Callable[..., str]) -> VGroup:
    """textbooks + homework + forums, each with its layer's shade."""
    terms: list[VGroup] = []
    for name, opacity in SOURCES.items():
        plus = [Text("+", theme.m, 52, bold=True)] if terms else []
        words = Text(label(name), theme.ink, 38, width=1.6, lines=1)
        terms.append(VGroup(*plus, swatch(theme.m, opacity=opacity), words))
    row(*(item for term in terms for item in term), gap=0.18)
    return VGroup(*terms)


def stage_card(theme: Theme, facts: Facts, label: Callable[..., str], box: Box, index: int) -> VGroup:
    """A stage's name and deed (`card[0]`), and its result (`card[1]`): the score, and the bars in small."""
    color, inner = (theme.m, theme.ink, theme.e)[index], box.inset(0.25, 0.18, 0.25, 0.18)
    name = Text(label(STAGES[index]), color, 42, bold=True, align=LEFT, width=inner.width, lines=1)
    deed, score = (
        Text(words, shade, 34, align=LEFT, width=inner.width - 1.4, lines=1).at(inner.at(0, up))
        for words, shade, up in (
            (label(f"{STAGES[index]}_deed"), color, 0.48),
            (label("score", count=whole(facts.good_answers[index])), theme.ink, 0.12),
        )
    )
    lefts = inner.right - 0.26 * np.arange(len(ANSWERS), 0, -1)
    bars = Fill(theme.q).rects(lefts, inner.bottom, lefts + 0.21, inner.bottom + 0.95 * facts.stages[index])
    axis = Stroke(theme.muted, 2).line([[lefts[0] - 0.05, inner.bottom], [inner.right, inner.bottom]])
    return VGroup(
        VGroup(
            Fill(theme.panel).rounded(box), Stroke(color, 2.5).rounded(box), name.at(inner.at(0, 0.88)), deed
        ),
        VGroup(score, axis, bars),
    )
