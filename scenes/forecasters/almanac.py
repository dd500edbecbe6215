"""Weather icons, and the calendar that they fill."""

import numpy as np
from manim import CapStyleType, VGroup
from numpy.typing import ArrayLike, NDArray

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import DARK, Theme

WEEK, PAGE = 7, 35
"""A longer run of days scrolls through the page."""

_RAYS = points_of(np.cos(np.arange(8) * np.pi / 4), np.sin(np.arange(8) * np.pi / 4))
_PUFFS = points_of([-0.3, -0.08, 0.16, 0.32], [-0.08, 0.08, 0.02, -0.1])
_PUFF_RADII = np.array([0.18, 0.25, 0.19, 0.16])
_DROPS = points_of([-0.2, 0.04, 0.28], -0.2)


def page_of(day: int, total: int) -> range:
    """The days, counted from 0, that are in view once `day` days have been scored."""
    first = max(day - PAGE, 0)
    return range(first, min(first + PAGE, total))


def weather_colors(theme: Theme) -> tuple[str, str, str]:
    # The light theme's accent is dark enough for text, and too dark for a sun.
    return theme.accent if theme.name == DARK.name else DARK.orange, theme.muted, theme.ink


class Icons(VGroup):
    """Any number of suns, clouds and rain clouds, `size` across."""

    def __init__(self, theme: Theme, size: float) -> None:
        sun, cloud, rain = weather_colors(theme)
        self._size = size
        self._suns, self._clouds, self._rain_clouds = Fill(sun), Fill(cloud), Fill(rain)
        self._rays, self._drops = Stroke(sun, 7 * size), Stroke(theme.p, 8 * size)
        self._rays.cap_style = self._drops.cap_style = CapStyleType.ROUND
        super().__init__(self._suns, self._rays, self._clouds, self._rain_clouds, self._drops)

    def place(self, centres: Points, weather: ArrayLike) -> "Icons":
        size = self._size
        sunny, cloudy, rainy = (centres[np.equal(weather, kind)][:, None] for kind in range(3))
        self._suns.discs(sunny, 0.24 * size)
        self._rays.segments(sunny + 0.36 * size * _RAYS, sunny + 0.47 * size * _RAYS)
        self._cloud(self._clouds, cloudy)
        self._cloud(self._rain_clouds, rainy + points_of(0, 0.16 * size))
        self._drops.segments(rainy + size * _DROPS, rainy + size * (_DROPS + points_of(-0.08, -0.22)))
        return self

    def _cloud(self, shape: Fill, centres: Points) -> None:
        size, (x, y, _) = self._size, centres[:, 0].T
        base = shape.rects(x - 0.3 * size, y - 0.26 * size, x + 0.32 * size, y).points
        shape.discs(centres + size * _PUFFS, np.tile(size * _PUFF_RADII, len(centres)))
        shape.points = np.concatenate([shape.points, base])


class Calendar(VGroup):
    """Square days in weeks, hanging from the top of `box`. Scored days are shaded and today has a rim."""

    def __init__(self, theme: Theme, box: Box, weather: NDArray[np.intp]) -> None:
        self._weather, self._cell = weather, box.width / WEEK
        self._page = range(0)
        weeks, days = np.divmod(np.arange(PAGE), WEEK)
        self._centres = points_of(box.left + (days + 0.5) * self._cell, box.top - (weeks + 0.5) * self._cell)
        self._to_come, self._scored = Fill(theme.panel), Fill(theme.grid, 0.7)
        self._today, self.icons = Stroke(theme.ink, 4), Icons(theme, 0.74 * self._cell)
        super().__init__(self._to_come, self._scored, self.icons, self._today)

    def _squares(self, shape: Fill | Stroke, centres: Points) -> None:
        (x, y, _), half = centres.T, self._cell / 2 - 0.025
        shape.rects(x - half, y - half, x + half, y + half)

    def tiles(self, shape: Fill, kind: int) -> int:
        """Make `shape` the days in view that have this weather, and count them."""
        centres = self._centres[: len(self._page)][self._weather[self._page] == kind]
        self._squares(shape, centres)
        return len(centres)

    def turn_to(self, day: int) -> None:
        page = page_of(day, len(self._weather))
        centres, scored = self._centres[: len(page)], day - page.start
        if page != self._page:
            self.icons.place(centres, self._weather[page])
        self._page = page
        self._squares(self._to_come, centres[scored:])
        self._squares(self._scored, centres[:scored])
        self._squares(self._today, centres[:scored][-1:])
