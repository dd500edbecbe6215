"""The drawn things: prompts, piles of answers, the terms of a sum, and the stages of training."""

from collections.abc import Callable, Sequence

import numpy as np
from manim import DL, LEFT, UL, UP, Animation, ReplacementTransform, ValueTracker, VGroup, VMobject

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import follow
from lecturereel.kit.live_bars import LiveBars
from lecturereel.kit.notes import card, swatch
from lecturereel.kit.shapes import Fill, Shape, Stroke, bounds
from lecturereel.kit.styles import BODY, HEADLINE, LABEL, VALUE, styled
from lecturereel.kit.text import row
from lecturereel.theme import Theme
from mathcore.information import Array
from scenes.or_and.facts import Facts
from scenes.shared.toy import ANSWERS, ASKED, GOOD

STAGES = ("pretraining", "tuning", "reinforcement")
SOURCES = {"textbooks": 1.0, "homework": 0.66, "forums": 0.38}
"""With the opacity of their layers."""


def prompt(theme: Theme, text: str, color: str, box: Box) -> VGroup:
    return dock(card(theme, styled(theme, text, BODY, color, width=box.width), color), box)


def typed_prompt(
    theme: Theme, pieces: Sequence[str], end: str, count: ValueTracker, color: str, box: Box
) -> VGroup:
    """A prompt into which the first `count` pieces are typed."""
    lengths, whole = np.cumsum([len(piece) for piece in pieces]), "".join(pieces)
    panel, border = Fill(theme.panel), Stroke(color, 2.5)
    words = dock(styled(theme, "", VALUE, color, width=box.width - 0.5), box)

    def draw(count: float) -> None:
        typed = round(float(np.interp(count - 1, range(len(pieces)), lengths)))
        around = bounds(words.set_text(whole[:typed] + end), 0.2)
        panel.rounded(around)
        border.rounded(around)

    return follow(VGroup(panel, border, words), count, draw)


def judged(theme: Theme, answer: int) -> str:
    return theme.fresh if GOOD[answer] else theme.stale


def answer_chart(theme: Theme, box: Box, label: Callable[..., str], top: float) -> LiveBars:
    chart = LiveBars(theme, box, [label(key) for key in ANSWERS], top, label("probability"))
    for answer, name in enumerate(chart.chart.names):
        name.set_color(judged(theme, answer))
    return chart


def piles(theme: Theme, chart: LiveBars, drawn: Sequence[int], label: Callable[..., str]) -> list[VGroup]:
    """A small card for each answer, as high as its share of the ten, on top of those like it."""
    cards, half = [], chart.chart.slot * 0.45
    for index, answer in enumerate(drawn):
        below = list(drawn[:index]).count(answer)
        (x, low, _), (_, high, _) = (chart.tops(count / ASKED)[answer] for count in (below, below + 1))
        seat = Box(x - half, low + 0.05, x + half, high)
        words = dock(styled(theme, label(ANSWERS[answer]), LABEL, width=seat.width - 0.1), seat)
        border, mark = (
            Stroke(judged(theme, answer), 3).rounded(seat),
            Stroke(theme.panel, 0).discs(seat.center, 0),
        )
        cards.append(VGroup(VGroup(Fill(theme.panel).rounded(seat), words), VGroup(border, mark)))
    return cards


class Term(VGroup):
    """The bars of one distribution, over its letter."""

    def __init__(self, theme: Theme, chart: LiveBars, p: Array, letter: str, foot: Box) -> None:
        self.bars = chart.solid(theme.muted, p)
        numbers = chart.numbers(theme.muted, p, typed=True)
        super().__init__(chart, self.bars, numbers, dock(Formula(theme, letter, size=VALUE.size), foot))


def hop(bars: VMobject, target: VMobject) -> Animation:
    """A copy of `bars` jumps over what stands between it and `target`."""

    def arc(start: Points, end: Points, share: float) -> Points:
        return start + share * (end - start) + UP * 2 * np.sin(np.pi * share)

    return ReplacementTransform(bars.copy().clear_updaters(), target, path_func=arc)


def band(chart: LiveBars, shape: Fill, low: Array, high: Array) -> Shape:
    """Bars that reach from `low` to `high`."""
    (x, bottom, _), half = chart.tops(low).T, chart.chart.bar_width / 2
    return shape.rects(x - half, bottom, x + half, chart.tops(high)[:, 1])


def layer(theme: Theme, facts: Facts, chart: LiveBars, source: int, added: ValueTracker) -> Fill:
    """One source's part of the pretrained bars, which grows on top of the sources before it."""
    bars = Fill(theme.m, list(SOURCES.values())[source])

    def draw(count: float) -> None:
        edges = np.vstack([np.zeros(len(ANSWERS)), facts.pooled(count)])
        band(chart, bars, edges[source], edges[source + 1])

    return follow(bars, added, draw)


def source_names(theme: Theme, label: Callable[..., str]) -> VGroup:
    """textbooks + homework + forums, each with its layer's shade."""
    terms: list[VGroup] = []
    for name, opacity in SOURCES.items():
        plus = [styled(theme, "+", VALUE, theme.m)] if terms else []
        terms.append(
            VGroup(*plus, swatch(theme.m, opacity=opacity), styled(theme, label(name), BODY, width=1.6))
        )
    row(*(item for term in terms for item in term), gap=0.18)
    return VGroup(*terms)


def stage_card(theme: Theme, label: Callable[..., str], box: Box, index: int) -> VGroup:
    color, inner = (theme.m, theme.ink, theme.e)[index], box.inset(0.3, 0.3, 0.3, 0.3)
    name = styled(theme, label(STAGES[index]), HEADLINE, color, width=inner.width, align=LEFT)
    deed = styled(theme, label(f"{STAGES[index]}_deed"), BODY, color, width=inner.width, align=LEFT)
    return VGroup(
        Fill(theme.panel).rounded(box),
        Stroke(color, 2.5).rounded(box),
        dock(name, inner, UL),
        dock(deed, inner, DL),
    )
