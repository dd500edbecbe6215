"""A learning curve, with the areas above and below its final loss."""

import numpy as np
from manim import DOWN, LEFT, RIGHT, UP, VGroup

from lecturereel.kit.formula import Formula
from lecturereel.kit.hatch import hatch
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.plot import Axis, Plot, round_up
from lecturereel.kit.shapes import Fill, Stroke
from lecturereel.kit.text import Text
from lecturereel.theme import Theme
from scenes.epiplexity.facts import Facts


def hatching(theme: Theme, box: Box, spacing: float = 0.25) -> Stroke:
    """Loss that stays, however long this learner trains."""
    lines = Stroke(theme.p, 2, opacity=0.5)
    hatch(lines, [box], spacing)
    return lines


def hatch_swatch(theme: Theme) -> Stroke:
    return hatching(theme, Box(0, 0, 0.4, 0.3), 0.1)


class LearningCurve:
    """The parts of one stream's plot, which come on one after another."""

    def __init__(self, theme: Theme, box: Box, facts: Facts, stream: int, step: str, loss: str) -> None:
        self._theme, self._facts, self._stream = theme, facts, stream
        top = round_up(max(facts.curves.max(), *facts.final_loss), 5)
        steps = Axis(0, facts.steps, ticks=[0, facts.steps])
        self.plot = plot = Plot(theme, box.inset(right=0.3), steps, Axis(0, top, loss), grid=False)
        plot.add(Text(step, theme.muted, 30).at(plot.area.at(0.45, 0) + DOWN * 0.27))
        self.line = Stroke(theme.ink, 4)
        final = facts.final_loss[stream]
        level = plot.point([0, facts.steps], final)
        name = Formula(theme, ("L_M", theme.p), size=34).next_to(level[1], RIGHT, 0.08).shift(UP * 0.08)
        self.final = VGroup(Stroke(theme.p, 4, dashed=True).line(level), name)
        above = plot.between(facts.curve_steps, facts.curves[stream], final)
        self.structure = Fill(theme.kl, 0.85).polygon(above[[*range(len(facts.curve_steps) + 1), -1]])
        self.noise = on(Layer.SHADE, hatching(theme, plot.area._replace(top=level[0, 1])))
        on(Layer.SHADE, self.structure)

    def draw_until(self, step: float) -> None:
        self.line.line(self.plot.point(*self._facts.curve_until(self._stream, step)))

    def note(self, words: str) -> VGroup:
        """Words with an arrow into the area above the final loss, if the curve leaves room for them."""
        facts, plot, area = self._facts, self.plot, self.plot.area
        curve = plot.point(facts.curve_steps, facts.curves[self._stream])
        place, level = area.at(0.27, 0.66), plot.point(0, facts.final_loss[self._stream])[1]
        beneath = curve[curve[:, 0] > area.at(0.2, 0)[0], 1]
        if max(level, *beneath) > place[1] - 0.8 or curve[0, 1] < level + 1:
            return VGroup()
        height = level + 0.13 * (curve[0, 1] - level)
        edge = curve[np.argmax(curve[:, 1] < height), 0]
        text = Text(words, self._theme.kl, 42, bold=True, align=LEFT, width=0.72 * area.width, lines=2)
        tip = np.array([0.55 * area.left + 0.45 * edge, height, 0])
        return VGroup(Fill(self._theme.ink).arrows(place + LEFT * 0.12 + DOWN * 0.2, tip), text.at(place))
