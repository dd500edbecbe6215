"""A reward that rises along the axis, its exponential, and what that does to a bell."""

import numpy as np
from manim import UP, ValueTracker, VGroup

from lecturereel.kit.layers import Layer, on
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, cased
from lecturereel.kit.styles import LABEL, styled
from lecturereel.theme import Theme
from mathcore.drift import density, peaked_density, peaked_factor, tilt_factor, tilted_area
from scenes.shared.bells import Bells, Hill

TILT = 1.0
"""The strength s of the one slow example."""
_ONE = 0.08 * float(density(0))
"""The height at which a factor of one is drawn."""
_FIRST, _LAST = -0.5, 2.85
"""The reward's line starts at _FIRST, so that it dips under the axis but stays on the stage."""
BEND = 1.5
_ARROWS = np.arange(-2, 3.1, 0.5)


class Tilt:
    """`bent` turns the reward's line into the factor. `step` multiplies (0 to 1), then rescales (1 to 2).

    `peaked` bends the reward down, which narrows the product.
    """

    def __init__(self, theme: Theme, bells: Bells) -> None:
        self.bent, self.step, self.peaked = ValueTracker(0), ValueTracker(0), ValueTracker(0)
        self.curve = on(Layer.MARK, cased(Stroke(theme.e, 6, dashed=True), theme.background))
        self.product, self.arrows = Hill(theme.q, theme.q_fill), on(Layer.MARK, Fill(theme.e))
        xs = np.linspace(bells.low, _LAST, 80)
        self.tip, one = bells.point(_LAST, _ONE * tilt_factor(_LAST, TILT)), bells.point(0, _ONE)
        origin = bells.point(0)
        reward = origin + np.linspace(_FIRST / _LAST, 1, len(xs))[:, None] * (self.tip - origin)
        times_one = styled(theme, "×1", LABEL).at(one + UP * 0.32)
        self.unchanged = on(Layer.MARK, VGroup(Fill(theme.ink).discs(one, 0.07), times_one))

        def bend(bent: float, peaked: float) -> None:
            factor = bells.point(xs, _ONE * peaked_factor(xs, TILT, peaked))
            self.curve.line(reward + bent * (factor - reward))

        def multiply(step: float, peaked: float) -> None:
            mean, ys = TILT * min(step, 1), np.linspace(bells.low, bells.high, 120)
            heights = tilted_area(mean) ** min(1, 2 - step) * peaked_density(ys, mean, peaked)
            self.product.line(bells.point(ys, heights), bells.area.bottom)

        def point(step: float) -> None:
            before = density(_ARROWS)
            after = before * tilt_factor(_ARROWS, TILT * min(step, 1))
            self.arrows.arrows(bells.point(_ARROWS, before), bells.point(_ARROWS, after), 0.04)

        follow(self.curve, [self.bent, self.peaked], bend)
        follow(self.product, [self.step, self.peaked], multiply)
        follow(self.arrows, self.step, point)
