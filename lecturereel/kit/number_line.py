"""An axis that can zoom while the scene plays."""

from typing import Self

import numpy as np
from manim import DOWN, LEFT, ORIGIN, RIGHT, VGroup

from lecturereel.kit.layout import MIN_TEXT_SIZE, Box
from lecturereel.kit.plot import round_step
from lecturereel.kit.shapes import Stroke
from lecturereel.kit.text import Text
from lecturereel.script.display import compact
from lecturereel.theme import Theme


class NumberLine(VGroup):
    """An axis from zero, cut by round ticks into at most `spans` pieces. `draw` changes it in place."""

    def __init__(self, theme: Theme, spans: int, *, upright: bool) -> None:
        self._upright, self._line = upright, Stroke(theme.muted, 2.5)
        align = RIGHT if upright else ORIGIN
        self._numbers = [Text("", theme.muted, MIN_TEXT_SIZE, align=align) for _ in range(spans + 1)]
        super().__init__(self._line, *self._numbers)

    def draw(self, area: Box, high: float) -> Self:
        """Along the left or the lower side of `area`, ending at the value `high`."""
        start, end = area.at(0, 0), area.at(0, 1) if self._upright else area.at(1, 0)
        outward, distance = (LEFT, 0.14) if self._upright else (DOWN, 0.27)
        values = np.arange(len(self._numbers)) * round_step(high, len(self._numbers) - 1)
        shown = values <= high * (1 + 1e-9)
        places = start + np.minimum(values / high, 1)[:, None] * (end - start)
        self._line.lines([[start, end], *([place, place + outward * 0.07] for place in places[shown])])
        for number, value, place, visible in zip(self._numbers, values, places, shown, strict=True):
            number.set_text(compact(value, 6) if visible else "").at(place + outward * distance)
        return self
