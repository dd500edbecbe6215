"""Weather icons, and where a run of days puts them."""

import numpy as np
from manim import CapStyleType, VGroup
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.theme import Theme

PAGE = 36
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
    return theme.glow, theme.muted, theme.ink


class Icons(VGroup):
    """Any number of suns, clouds and rain clouds, `size` across."""

    def __init__(self, theme: Theme, size: float) -> None:
        sun, cloud, rain = weather_colors(theme)
        self._size = size
        self._suns, self._clouds, self._rain_clouds = Fill(sun), Fill(cloud), Fill(rain)
        self._rays, self._drops = Stroke(sun, 7 * size), Stroke(theme.p, 8 * size)
        self._rays.cap_style = self._drops.cap_style = CapStyleType.ROUND
        super().__init__(self._suns, self._rays, self._clouds, self._rain_clouds, self._drops)

    def place(self, centres: Points, weather: ArrayLike, size: float | None = None) -> "Icons":
        self._size = size = size or self._size
        self._rays.stroke_width, self._drops.stroke_width = 7 * size, 8 * size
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


def grid(box: Box, count: int) -> tuple[Points, float]:
    """The centres of as large days as fit in `box`, row by row, and the size of their icons."""
    cell, rows = max((min(box.height / n, box.width / -(-count // n), 1.5), n) for n in range(1, count + 1))
    down, across = np.divmod(np.arange(count), -(-count // rows))
    return box.center + cell * points_of(across - across.max() / 2, down.max() / 2 - down), 0.82 * cell


def strip(box: Box, count: int) -> tuple[Points, float]:
    """As `grid`, in one row along the bottom of `box`."""
    pitch = box.width / count
    size = min(pitch, 0.5)
    return points_of(box.left + (np.arange(count) + 0.5) * pitch, box.bottom + size / 2), size
