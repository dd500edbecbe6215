"""Bars over named outcomes. Names and numbers adapt to the room that each bar has."""

from collections.abc import Sequence
from typing import Self, cast

import numpy as np
from manim import RIGHT, UP, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import MIN_TEXT_SIZE, PX, Box, Points
from lecturereel.kit.shapes import Fill, Shape, Stroke, bounds, points_of
from lecturereel.kit.text import Lettering, Readout, Text, fits_in, text_width
from lecturereel.script.display import fitted, fixed
from lecturereel.theme import Theme

_BAR_SHARE = 0.7
_SLANT = np.radians(42)
_SLANTED_WIDTH = 1.75
_SLANTED_PITCH = 0.38
"""From one slanted name to the next, across them. Names that stand closer are set steeper."""


def name_labels(names: Sequence[str], xs: Points, top: float, color: str) -> VGroup:
    """Names hanging below evenly spaced `xs`: level if they fit, else in two rows, else slanted."""
    slot = float(xs[1] - xs[0]) - 0.08 if len(xs) > 1 else 3.0
    widths = [text_width(name, MIN_TEXT_SIZE) for name in names]
    widest_word = max(text_width(word, MIN_TEXT_SIZE) for name in names for word in name.split(" "))
    size = 32 if max(widths) * 32 / MIN_TEXT_SIZE < slot else MIN_TEXT_SIZE
    neighbours_clear = np.all(np.convolve(widths, [0.5, 0.5], "valid") < slot - 0.06)
    if neighbours_clear and max(widths) < 1.35 * slot:
        labels = [Text(name, color, size) for name in names]
    elif widest_word < slot and max(widths) < 1.6 * slot:
        labels = [Text(name, color, size, width=slot, lines=2) for name in names]
    elif max(widths) < 2 * slot and max(widths[0], widths[-1]) < slot + 0.6:
        rows = [points_of(x, top - 0.12 - 0.32 * (index % 2)) for index, x in enumerate(xs)]
        return VGroup(*(Text(name, color, size).at(point) for name, point in zip(names, rows, strict=True)))
    else:
        slant = max(_SLANT, np.arcsin(min(_SLANTED_PITCH / (slot + 0.08), 1)))
        return VGroup(
            *(
                Text(name, color, size, align=RIGHT, width=_SLANTED_WIDTH, lines=1)
                .at(end)
                .rotate(slant, about_point=end)
                for name, end in zip(names, points_of(xs + 0.05, top - 0.06), strict=True)
            )
        )
    return VGroup(*(label.move_to(points_of(x, top), UP) for label, x in zip(labels, xs, strict=True)))


class BarChart(VGroup):
    """A baseline with names that fits `box`, leaving room for numbers above a bar of height `top`.

    It draws no bars itself: make them with `solid`, `outline` and `numbers`, and change them with `place`
    and `Numbers.set_values`. Its geometry follows it when it is moved or scaled.
    """

    def __init__(self, theme: Theme, box: Box, names: Sequence[str], top: float = 1.0) -> None:
        self.count, self._wording, self._ink = len(names), names, theme.ink
        self.names = VGroup(*(Lettering(theme.ink) for _ in names))
        self.axis, self._extent = Stroke(theme.muted, 2.5), Stroke(theme.muted, 0)
        super().__init__(self._extent, self.axis, self.names)
        self.fit(box, top)

    def fit(self, box: Box, top: float) -> None:
        """Lay the chart out anew, in place."""
        self._top = top
        labels = name_labels(self._wording, self._centres(box), 0, self._ink)
        if (overhang := box.left - bounds(labels).left) > 0.3:
            box = box.inset(left=overhang * 1.1)
            labels = name_labels(self._wording, self._centres(box), 0, self._ink)
        area = box.inset(bottom=0.12 - bounds(labels).bottom, top=0.4)
        for name, label in zip(self.names, labels.shift(UP * (area.bottom - 0.12)), strict=True):
            cast(Lettering, name).take_shape(cast(Lettering, label))
        self.axis.line([area.at(0, 0), area.at(1, 0)])
        self._extent.line([area.at(0, 0), area.at(1, 1)])

    def _centres(self, box: Box) -> Points:
        return box.left + (np.arange(self.count) + 0.5) * box.width / self.count

    @property
    def area(self) -> Box:
        """From the baseline up to the height `top`."""
        (left, bottom, _), (right, top, _) = self._extent.points[0], self._extent.points[-1]
        return Box(left, bottom, right, top)

    @property
    def slot(self) -> float:
        return self.area.width / self.count

    @property
    def bar_width(self) -> float:
        return min(self.slot * _BAR_SHARE, 1.3)

    def tops(self, values: ArrayLike) -> Points:
        """The middle of each bar's upper edge."""
        area = self.area
        return points_of(self._centres(area), area.bottom + np.asarray(values) / self._top * area.height)

    def place(self, bars: Shape, values: ArrayLike, width: float = 1.0, offset: float = 0.0) -> Shape:
        """Give `bars` these heights. `width` and `offset` are in bar widths, for bars side by side."""
        tops, unit = self.tops(values), self.bar_width
        centres = tops[:, 0] + offset * unit
        return bars.rects(
            centres - width * unit / 2, self.area.bottom, centres + width * unit / 2, tops[:, 1]
        )

    def solid(self, values: ArrayLike, color: str) -> Shape:
        return self.place(Fill(color), values)

    def outline(self, values: ArrayLike, color: str) -> Shape:
        return self.place(Stroke(color, 4), values)

    def numbers(
        self, values: ArrayLike, color: str, digits: int = 3, *, typed: ArrayLike = False
    ) -> "Numbers":
        return Numbers(self, color, digits).set_values(values, typed=typed)


class Numbers(VGroup):
    """A readout above each bar, with fewer decimals where the bars stand close."""

    def __init__(self, chart: BarChart, color: str, digits: int) -> None:
        room = chart.slot - 0.06
        size = 32 if fits_in(room, 32)(fixed(0, digits + 1)) else MIN_TEXT_SIZE
        self._fits = lambda text: fits_in(chart.slot - 0.06, size)(text)
        self._digits = digits if self._fits(fixed(0, digits)) else min(digits, 2)
        self._tops, self._lift = chart.tops, UP * (0.08 + size * PX / 2)
        self.readouts = [Readout("", color, size) for _ in range(chart.count)]
        super().__init__(*self.readouts)

    def set_values(
        self, values: ArrayLike, above: ArrayLike | None = None, *, typed: ArrayLike = False
    ) -> Self:
        """Show `values`, each over its bar or, if that is higher, over `above`.

        `typed` says, for all of them or for each, that it is a parameter and keeps all of its digits.
        """
        tops = self._tops(np.maximum(values, 0 if above is None else above))
        values, typed = np.broadcast_arrays(values, typed)
        for readout, value, as_typed, top in zip(self.readouts, values, typed, tops, strict=True):
            readout.set_text(fitted(value, self._digits, self._fits, as_typed=as_typed)).at(top + self._lift)
        return self

    def nest(self, bars: ArrayLike, outlines: ArrayLike, bar_width: float) -> Self:
        """Rest each number on its bar, or on the bar's outline if that is in the way."""
        for readout, top, outline in zip(self.readouts, self._tops(bars), self._tops(outlines), strict=True):
            inside = outline[1] - top[1] > 2 * self._lift[1] + 0.08 and readout.width < bar_width - 0.12
            readout.at((top if inside or top[1] > outline[1] else outline) + self._lift)
        return self
