"""Softmax as one set of rectangles: logits, then their exponentials, then their total, then shares."""

import numpy as np
from manim import UP, ValueTracker, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.bars import BarChart
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.styles import LABEL, VALUE, styled
from lecturereel.kit.text import fits_in
from lecturereel.script.display import amount, relation
from lecturereel.theme import Theme
from scenes.widening.formulas import TOTAL
from scenes.widening.nudge import Nudge
from scenes.widening.sliders import Sliders

LOGITS, COPIED, EXPONENTIALS, SUMMED, SHARES = range(5)


class Weights:
    def __init__(self, theme: Theme, nudge: Nudge, sliders: Sliders, chart: BarChart) -> None:
        self.stage, self.chart, q = ValueTracker(LOGITS), chart.copy(), nudge.q
        knob_x, knob_y, _ = sliders.places(nudge.logits).T
        zero = sliders.places(np.clip(0 * q, sliders.axis.low, sliders.axis.high))[:, 1]
        (x, top, _), half, area = chart.tops(q).T, 0.4 * chart.bar_width, chart.area
        strip = Box(area.left, area.center[1] - 0.35, area.right, area.center[1] + 0.35)
        starts, ends = area.left + area.width * np.array(nudge.end_to_end(q))
        bars, thin = (x - half, area.bottom, x + half, top), sliders.half_knob * 0.6
        poses: list[tuple[ArrayLike, ...]] = [
            (knob_x - thin, zero, knob_x + thin, knob_y),
            (x - half, zero, x + half, knob_y),
            bars,
            (starts, strip.bottom, ends, strip.top),
            bars,
        ]
        edges = np.array([np.broadcast_arrays(*pose) for pose in poses])
        self.zero = Stroke(theme.muted, 2.5).line([[area.left, zero[0]], [area.right, zero[0]]])
        self.pieces, seams = VGroup(fill := Fill(theme.q_fill)), Stroke(theme.background, 2)

        def draw(stage: float) -> None:
            before = min(int(stage), SUMMED)
            left, bottom, right, upper = edges[before] + (stage - before) * (
                edges[before + 1] - edges[before]
            )
            fill.rects(left, bottom, right, upper)
            seams.segments(np.stack([left, bottom], -1), np.stack([left, upper], -1))

        follow(self.pieces.add(seams), self.stage, draw)
        texts = [amount(weight, 2) for weight in nudge.weights]
        self.numbers = VGroup()
        if np.isfinite(nudge.weights).all() and all(map(fits_in(chart.slot - 0.06, LABEL.size), texts)):
            for text, place in zip(texts, chart.tops(q), strict=True):
                self.numbers.add(styled(theme, text, LABEL, theme.q).at(place + UP * 0.22))
        self.brace = Stroke(theme.ink, 3).line(
            [strip.at(side, 1) + UP * lift for side, lift in ((0, 0.1), (0, 0.25), (1, 0.25), (1, 0.1))]
        )
        total = float(nudge.weights.sum())
        sign, value = relation(amount(total, 2))
        worth = [f'{sign} "{value}"'] if np.isfinite(total) else []
        self.total = Formula(theme, TOTAL, *worth, size=VALUE.size).next_to(self.brace, UP)
        self.one = styled(theme, "1", VALUE).move_to(self.total)
