"""The curve whose area is E[w²]."""

from collections.abc import Callable

import numpy as np
from manim import DOWN, UP, ValueTracker, VGroup

from lecturereel.kit.axis import Axis
from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layers import Layer, on
from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.number_line import NumberLine
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import NOTE, VALUE, styled
from lecturereel.theme import Theme
from mathcore.drift import density
from mathcore.importance import reweighted_bell
from scenes.importance.facts import Facts, large
from scenes.shared.bells import TAIL, Bells, Hill
from scenes.shared.swarm import swarm_offsets

_RUG = 0.3


class Tower:
    """π_data · w^power beside the two bells. The upright axis zooms out to keep it in the picture."""

    def __init__(
        self, theme: Theme, box: Box, facts: Facts, gap: ValueTracker, label: Callable[[str], str]
    ) -> None:
        self.power, self._theme, self._facts = ValueTracker(1), theme, facts
        area = box.inset(left=0.9, bottom=0.9 + _RUG, top=0.1)
        tail = max(TAIL, facts.tail)
        self.bells = bells = Bells(theme, area, 2 * facts.gap, "", tail=tail)
        heights, self.curve = NumberLine(theme, 4, upright=True), Hill(theme.accent, theme.glow)
        policy, data = Hill(theme.q, theme.q_fill), on(Layer.OUTLINE, Stroke(theme.p, 5))

        def draw(now: float, power: float) -> None:
            size = 1 / reweighted_bell(now, power)[1]
            heights.draw(area, Axis(0, float(density(0)) / size, format=large))
            bells.outline(data, 0, size)
            bells.solid(policy, now, size)

        self.pair = follow(VGroup(bells, heights, policy, data), [gap, self.power], draw)
        follow(self.curve, [gap, self.power], lambda *now: bells.solid(self.curve, reweighted_bell(*now)[0]))

        line, self.centre_name = (
            Stroke(theme.accent, 3),
            Formula(theme, ("2 Delta", theme.accent), size=VALUE.size),
        )

        def mark(now: float) -> None:
            line.line([bells.point(2 * now), bells.peak(2 * now)])
            self.centre_name.move_to(bells.peak(2 * now) + UP * 0.1, DOWN)

        self.centre = follow(VGroup(line, self.centre_name), gap, mark)
        xs = bells.point(facts.dots)[:, 0]
        offsets = swarm_offsets(xs, np.full(len(xs), 0.02), _RUG)
        level = area.bottom - 0.5 - _RUG / 2
        name = styled(theme, label("answers"), NOTE, width=area.width)
        self.rug = VGroup(
            Fill(theme.p).discs(points_of(xs, level + offsets * _RUG / 2), 0.022),
            dock(name, box._replace(left=area.left), DOWN),
        )

    def beyond(self) -> tuple[Stroke, Fill]:
        """A line up from the last sample, and the part of the curve that lies past it."""
        bells, last, centre = self.bells, float(self._facts.positions[-1]), 2 * self._facts.gap
        xs = np.linspace(max(last, centre - TAIL), max(last, centre + TAIL), 80)
        edge = np.concatenate([bells.point(xs, density(xs, centre)), bells.point(xs[[-1, 0]])])
        top = bells.point(last, max(density(last, centre), density(2)))
        line = Stroke(self._theme.p, 4).line([bells.point(last), top])
        return on(Layer.OUTLINE, line), Fill(self._theme.stale, 0.75).polygon(edge)
