"""The one ticked axis. It changes in place, so it can zoom while the scene plays."""

from typing import Self

import numpy as np
from manim import DOWN, LEFT, ORIGIN, RIGHT, VGroup

from lecturereel.kit.axis import Axis
from lecturereel.kit.layout import MIN_TEXT_SIZE, Box
from lecturereel.kit.shapes import Stroke
from lecturereel.kit.text import Text, text_width
from lecturereel.theme import Theme

_TEXT_HEIGHT = 0.3
_MOST_TICKS = 16


def ticks_of(axis: Axis, length: float, upright: bool, spans: int = 8) -> list[float]:
    def extent(label: str) -> float:
        return _TEXT_HEIGHT if upright else text_width(label, MIN_TEXT_SIZE)

    return axis.tick_values(length, extent, spans)[:_MOST_TICKS]


class NumberLine(VGroup):
    """A line that round ticks cut into at most `spans` pieces."""

    def __init__(self, theme: Theme, spans: int = 8, *, upright: bool) -> None:
        self._upright, self._spans, self.line = upright, spans, Stroke(theme.muted, 2.5)
        align = RIGHT if upright else ORIGIN
        self.numbers = VGroup(
            *(Text("", theme.muted, MIN_TEXT_SIZE, align=align) for _ in range(_MOST_TICKS))
        )
        self.values: list[float] = []
        super().__init__(self.line, self.numbers)

    def draw(self, area: Box, axis: Axis | float) -> Self:
        """Along the left or the lower side of `area`. A number stands for an axis from zero to it."""
        axis = axis if isinstance(axis, Axis) else Axis(0, axis)
        start, end = area.at(0, 0), area.at(0, 1) if self._upright else area.at(1, 0)
        outward, distance = (LEFT, 0.18) if self._upright else (DOWN, 0.27)
        self.values = ticks_of(axis, float(np.linalg.norm(end - start)), self._upright, self._spans)
        places = start + axis.fraction(self.values)[:, None] * (end - start)
        self.line.lines([[start, end], *([place, place + outward * 0.08] for place in places)])
        for index, number in enumerate(self.numbers):
            assert isinstance(number, Text)
            shown = index < len(places)
            number.set_text(axis.format(self.values[index]) if shown else "")
            number.at(places[index] + outward * distance if shown else start)
        return self
