"""The picture and the timing of usual.py, written with the kit."""

from dataclasses import replace

import manim as m
import numpy as np

from benchmarks.typical.usual import COLOURS, FRUIT, STEPS, TARGET, descend
from lecturereel.kit.fades import show
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import Readout, Text, text_width
from lecturereel.script.display import fixed
from lecturereel.theme import DARK

WHITE = "#ffffff"
CHART, PLOT = Box(-6.1, -3.05, -0.6, 0.95), Box(0.7, -3.05, 6.2, 0.95)
CHART_TOP, PLOT_TOP = 0.6, 1.2


def letters(string: str, colour: str, size: float, x: float, y: float) -> m.VGroup:
    """A text as one mobject a letter, for Write to draw one after another."""
    left = x - text_width(string, size) / 2
    return m.VGroup(
        *(
            Text(letter, colour, size, align=m.LEFT).at(points_of(left + text_width(string[:index], size), y))
            for index, letter in enumerate(string)
            if letter != " "
        )
    )


def axes(box: Box, x_ticks: int) -> m.VGroup:
    on_x = points_of(np.linspace(box.left, box.right, x_ticks + 1)[1:], box.bottom)
    on_y = points_of(box.left, np.linspace(box.bottom, box.top, 7)[1:])
    return m.VGroup(
        Stroke(WHITE, 2).line([box.at(0, 0), box.at(1, 0)]),
        Stroke(WHITE, 2).segments(on_x + 0.1 * m.DOWN, on_x + 0.1 * m.UP),
        Stroke(WHITE, 2).line([box.at(0, 0), box.at(0, 1)]),
        Stroke(WHITE, 2).segments(on_y + 0.1 * m.LEFT, on_y + 0.1 * m.RIGHT),
    )


class Lecture(m.Scene):
    def construct(self) -> None:
        history, steps, clock = descend(), np.arange(STEPS + 1), m.ValueTracker(0)
        losses = (TARGET * np.log(TARGET / history)).sum(axis=1)

        formula = Formula(
            replace(DARK, ink=WHITE), "D_(K L)(q || p) = sum_i q_i log q_i / p_i", size=50
        ).shift(2.3 * m.UP)
        self.play(
            m.Write(letters("경사하강법으로 분포 맞추기 (Gradient descent)", WHITE, 72, 0, 3.25)),
            run_time=1.5,
        )
        self.play(*show(formula, shift=0.3 * m.UP), run_time=1)
        self.wait(2)

        xs = CHART.left + (np.arange(5) + 0.5) * CHART.width / 5
        names = m.VGroup(
            *(Text(name, WHITE, 44).at(points_of(x, -3.44)) for name, x in zip(FRUIT, xs, strict=True))
        )
        dashes = points_of(
            xs[:, None] + np.linspace(-0.44, 0.39, 9), CHART.bottom + TARGET[:, None] / CHART_TOP * 4
        )
        marks = Stroke(WHITE, 2).segments(dashes, dashes + 0.05 * m.RIGHT)
        bars = [Fill(colour, 0.8).set_stroke(width=2) for colour in COLOURS]
        shares = [Readout("", WHITE, 39) for _ in bars]
        step_now = Readout("", WHITE, 44, align=m.LEFT).at(points_of(4.7, 0.7))
        loss_now = Readout("", WHITE, 44, align=m.LEFT).at(points_of(4.7, 0.2))
        curve, dot = Stroke(m.ORANGE), Fill(m.ORANGE)

        def draw_values(step: float) -> None:
            for bar, readout, x, column in zip(bars, shares, xs, history.T, strict=True):
                share = np.interp(step, steps, column)
                top = CHART.bottom + share / CHART_TOP * CHART.height
                bar.rects(x - 0.375, CHART.bottom, x + 0.375, top)
                readout.set_text(fixed(share, 3)).at(points_of(x, top + 0.2))
            step_now.set_text(fixed(step, 0))
            loss_now.set_text(fixed(np.interp(step, steps, losses), 4))

        def draw_curve(step: float) -> None:
            taken = np.append(np.arange(0, step, 2), step)
            heights = np.interp(taken, steps, losses) / PLOT_TOP * PLOT.height
            points = points_of(PLOT.left + taken / STEPS * PLOT.width, PLOT.bottom + heights)
            curve.line(points)
            dot.discs(points[-1], 0.08)

        labels = [
            Text(string, WHITE, 48).at(points_of(3.8, y))
            for string, y in (("단계 step", 0.7), ("손실 loss", 0.2))
        ]
        self.play(m.Create(axes(CHART, 5)), m.Create(axes(PLOT, 6)), *show(names, marks, *labels), run_time=1)
        self.play(
            *show(follow(m.VGroup(*bars, *shares, step_now, loss_now), clock, draw_values)), run_time=0.5
        )
        self.add(follow(m.VGroup(curve, dot), clock, draw_curve))
        self.wait(2)
        self.play(Sweep(clock, STEPS, m.linear), run_time=7)
        self.wait(2)
        self.play(m.Write(letters("p가 q에 수렴한다", m.YELLOW, 56, 3.8, -1)), run_time=1)
        self.wait(2)
