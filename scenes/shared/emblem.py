"""A small wordless drawing of one idea, from fixed inputs, that plays out as its progress goes to 1."""

from manim import ValueTracker, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.live import Sweep, follow
from lecturereel.kit.shapes import points_of


class Emblem(VGroup):
    """A subclass makes its shapes, hands them to `__init__`, and gives them their geometry in `draw`."""

    def __init__(self, box: Box, *shapes: VMobject) -> None:
        super().__init__(*shapes)
        self.progress, self._glided = ValueTracker(0), ValueTracker(0)
        self.box = self._origin = self._target = box
        follow(self, [self.progress, self._glided], self._redraw)

    def _redraw(self, progress: float, glided: float) -> None:
        self.box = self._origin.toward(self._target, glided)
        self.draw(progress)

    def draw(self, t: float) -> None:
        raise NotImplementedError

    def point(self, across: ArrayLike, up: ArrayLike) -> Points:
        """The points at these fractions of the box's width and height."""
        return points_of(across, up) * [self.box.width, self.box.height, 0] + self.box.at(0, 0)

    def glide(self, box: Box) -> Sweep:
        """Move to another box. The drawing is fitted anew in every frame, so that discs stay round."""
        self._origin, self._target = self.box, box
        self._glided.set_value(0)
        return Sweep(self._glided, 1)
