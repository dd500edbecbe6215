"""The baseline: 20 s of lecture, written the usual way, with Text, DecimalNumber and always_redraw.

It stands alone, so that both Manim and ManimGX (with GX=1) can render it. It needs Noto Sans CJK.
"""

import os

import numpy as np

if os.environ.get("GX"):
    import manimgx as m

    DIGITS = {}
else:
    import manim as m

    DIGITS = {"mob_class": m.MathTypst}  # the default needs LaTeX

STEPS = 300
TARGET = np.array([0.05, 0.15, 0.45, 0.25, 0.10])
FRUIT = ["사과", "바나나", "포도", "딸기", "수박"]
COLOURS = [m.BLUE, m.GREEN, m.YELLOW, m.RED, m.PURPLE]


def descend() -> np.ndarray:
    """The model's distribution at each step of gradient descent."""
    logits, history = np.array([1.5, 0.5, -1.0, -0.5, 0.8]), []
    for _ in range(STEPS + 1):
        history.append(np.exp(logits) / np.exp(logits).sum())
        logits = logits - 0.05 * (history[-1] - TARGET)
    return np.array(history)


def words(string: str, size: int, **style: object) -> m.Text:
    return m.Text(string, font="Noto Sans CJK KR", font_size=size, **style)


def number(value: float, decimals: int, size: int) -> m.DecimalNumber:
    return m.DecimalNumber(value, num_decimal_places=decimals, font_size=size, **DIGITS)


def axes(x_range: list[float], y_range: list[float], x: float) -> m.Axes:
    return m.Axes(x_range=x_range, y_range=y_range, x_length=5.5, y_length=4, tips=False).move_to(
        [x, -1.1, 0]
    )


class Lecture(m.Scene):
    def construct(self) -> None:
        history, steps, clock = descend(), np.arange(STEPS + 1), m.ValueTracker(0)
        losses = (TARGET * np.log(TARGET / history)).sum(axis=1)

        def share(index: int) -> float:
            return float(np.interp(clock.get_value(), steps, history[:, index]))

        def loss(step: float) -> float:
            return float(np.interp(step, steps, losses))

        title = words("경사하강법으로 분포 맞추기 (Gradient descent)", 36).to_edge(m.UP)
        formula = m.MathTypst("D_(K L)(q || p) = sum_i q_i log q_i / p_i", font_size=40)
        self.play(m.Write(title), run_time=1.5)
        self.play(m.FadeIn(formula.next_to(title, m.DOWN), shift=m.UP * 0.3), run_time=1)
        self.wait(2)

        chart, plot = axes([0, 5, 1], [0, 0.6, 0.1], -3.4), axes([0, STEPS, 50], [0, 1.2, 0.2], 3.4)
        names, marks = m.VGroup(), m.VGroup()
        for index, (name, goal) in enumerate(zip(FRUIT, TARGET, strict=True)):
            names.add(words(name, 22).next_to(chart.c2p(index + 0.5, 0), m.DOWN))
            marks.add(
                m.DashedLine(chart.c2p(index + 0.1, goal), chart.c2p(index + 0.9, goal), stroke_width=2)
            )

        def bar(index: int) -> m.Rectangle:
            height = chart.c2p(0, share(index))[1] - chart.c2p(0, 0)[1]
            shape = m.Rectangle(
                width=0.75, height=height, color=COLOURS[index], fill_opacity=0.8, stroke_width=2
            )
            return shape.move_to(chart.c2p(index + 0.5, 0), aligned_edge=m.DOWN)

        bars = m.always_redraw(lambda: m.VGroup(*map(bar, range(5))))
        shares = m.VGroup(*(number(share(index), 3, 28) for index in range(5)))
        for index, readout in enumerate(shares):
            readout.add_updater(
                lambda readout, i=index: readout.set_value(share(i)).next_to(bars[i], m.UP, buff=0.1),
                call_updater=True,
            )
        step_label = words("단계 step", 24).move_to([3.8, 0.7, 0])
        loss_label = words("손실 loss", 24).move_to([3.8, 0.2, 0])
        step_now = number(0, 0, 32).next_to(step_label, m.RIGHT)
        loss_now = number(losses[0], 4, 32).next_to(loss_label, m.RIGHT)
        step_now.add_updater(lambda readout: readout.set_value(clock.get_value()))
        loss_now.add_updater(lambda readout: readout.set_value(loss(clock.get_value())))
        curve = m.always_redraw(
            lambda: plot.plot(loss, x_range=[0, max(clock.get_value(), 0.01), 2], color=m.ORANGE)
        )
        dot = m.always_redraw(
            lambda: m.Dot(plot.c2p(clock.get_value(), loss(clock.get_value())), color=m.ORANGE)
        )

        labels = (names, marks, step_label, loss_label)
        self.play(m.Create(chart), m.Create(plot), *map(m.FadeIn, labels), run_time=1)
        self.play(*map(m.FadeIn, (bars, shares, step_now, loss_now)), run_time=0.5)
        self.add(curve, dot)
        self.wait(2)
        self.play(clock.animate.set_value(STEPS), run_time=7, rate_func=m.linear)
        self.wait(2)
        self.play(m.Write(words("p가 q에 수렴한다", 28, color=m.YELLOW).move_to([3.8, -1, 0])), run_time=1)
        self.wait(2)
