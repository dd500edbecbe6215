"""A reward that rises along the axis, its exponential, and what that does to a bell."""

import numpy as np
from manim import ValueTracker

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.theme import Theme
from mathcore.drift import density, tilt_factor, tilted_area
from scenes.shared.bells import Bells, Hill

TILT = 1.0
"""The μ of the one slow example."""
_ONE = 0.08 * float(density(0))
"""The height at which a factor of one is drawn."""
_LAST = 2.85
_ARROWS = np.arange(-2, 3.1, 0.5)


class Tilt:
    """`bent` turns the reward's line into the factor. `step` multiplies (0 to 1), then rescales (1 to 2)."""

    def __init__(self, theme: Theme, bells: Bells) -> None:
        self.bent, self.step = ValueTracker(0), ValueTracker(0)
        self.curve = on(Layer.MARK, cased(Stroke(theme.e, 6, dashed=True), theme.background))
        self.product, self.arrows = Hill(theme.q, theme.q_fill), on(Layer.MARK, Fill(theme.e))
        xs = np.linspace(bells.low, _LAST, 80)
        factor = bells.point(xs, _ONE * tilt_factor(xs, TILT))
        reward, self.tip = np.linspace(bells.point(bells.low), factor[-1], len(xs)), factor[-1]
        follow(self.curve, self.bent, lambda bent: self.curve.line(reward + bent * (factor - reward)))

        def multiply(step: float) -> None:
            mean = TILT * min(step, 1)
            bells.solid(self.product, mean, tilted_area(mean) ** min(1, 2 - step))

        def point(step: float) -> None:
            before = density(_ARROWS)
            after = before * tilt_factor(_ARROWS, TILT * min(step, 1))
            self.arrows.arrows(bells.point(_ARROWS, before), bells.point(_ARROWS, after), 0.04)

        follow(self.product, self.step, multiply)
        follow(self.arrows, self.step, point)
