"""The folding map with its pins, and a shop seen from close by."""

from typing import Self

import numpy as np
from manim import UP, VGroup
from numpy.typing import ArrayLike

from scenes.kit.layout import Box, Points
from scenes.kit.shapes import Fill, Shape, Stroke, points_of
from scenes.kit.text import MARKER_POINTS, Text
from scenes.map_refresh import sketch
from scenes.map_refresh.sketch import Sketch, discs, polygon, rects, stamped
from scenes.map_refresh.town import SHEET, SHOP_SIZE, plan
from scenes.theme import Theme

PIN_SIZE = 0.31
_CREASES = np.linspace(SHEET.left, SHEET.right, 5)
_COVER_TURN = 0.3
"""The share of the unfolding in which the cover turns away."""


class Pins(VGroup):
    """Solid with a tick where the map is right, hollow with a cross where it is stale."""

    def __init__(self, theme: Theme, size: float) -> None:
        self._size, weight = size, 2 + 4 * size
        self.right = Fill(theme.fresh).set_stroke(theme.background, weight / 2)
        self.wrong = Stroke(theme.stale, weight).set_fill(sketch.blend(theme.background, theme.stale, 0.2), 1)
        self._ticks, self._crosses = Stroke(theme.background, weight), Stroke(theme.stale, weight)
        super().__init__(self.right, self._ticks, self.wrong, self._crosses)

    def place(self, tips: Points, stale: ArrayLike, scales: ArrayLike = 1.0) -> Self:
        tips = tips.reshape(-1, 3)
        sizes, wrong = np.broadcast_to(scales, len(tips)) * self._size, np.broadcast_to(stale, len(tips))
        for shape, outline, chosen in (
            (self.right, sketch.PIN, ~wrong),
            (self._ticks, sketch.TICK, ~wrong),
            (self.wrong, sketch.PIN, wrong),
            (self._crosses, sketch.CROSS, wrong),
        ):
            drawn = chosen & (sizes > 0)
            shape.points = stamped(outline, tips[drawn], sizes[drawn])
        return self


def _cover(theme: Theme, title: str) -> list[Shape]:
    box = Box(-1.25, SHEET.bottom + 0.2, 1.25, SHEET.top - 0.2)
    street = Sketch().put(sketch.shop(0), points_of(0, -1.75), 1.1)
    street.put(sketch.tree(), points_of(-0.8, -1.75), 0.56).put(sketch.fir(), points_of(0.8, -1.75), 0.62)
    street.draw(paper=rects(*box), land=rects(*box.inset(0.12, 0.12, 0.12, 0.12)), edge=rects(*box))
    street.draw(lawn=rects(box.left + 0.12, box.bottom + 0.12, box.right - 0.12, -1.75))
    street.draw(light=stamped(sketch.WINDOW, points_of(0, -1.75), 1.1))
    words = Text(title, theme.ink, 46, bold=True, width=box.width - 0.4, lines=2).at(points_of(0, 1.45))
    return [*street.painted(theme), *Pins(theme, 0.8).place(points_of(0, -0.5), False)[:2], words]


class PaperMap(VGroup):
    """Stays where it is made: `draw` sets all of its points."""

    def __init__(self, theme: Theme, centre: Points, shops: int, title: str) -> None:
        town, self._feet = plan(shops)
        edge = polygon(
            np.concatenate([points_of(_CREASES, SHEET.bottom), points_of(_CREASES[::-1], SHEET.top)])
        )
        town.draw(paper=edge, edge=edge, shade=rects(_CREASES[1::2], SHEET.bottom, _CREASES[2::2], SHEET.top))
        self._centre, self._opened = centre, np.nan
        self._print = [(shape, shape.points) for shape in town.painted(theme)]
        self._cover = [(shape, shape.points) for shape in _cover(theme, title)]
        self._lights, self._pins = sketch.paints(theme)["light"], Pins(theme, PIN_SIZE)
        self._tips = self._feet + UP * SHOP_SIZE * 0.86
        super().__init__(*(shape for shape, _ in self._print + self._cover), self._lights, self._pins)

    def _folded(self, points: Points) -> Points:
        """An accordion seen from a little above. It keeps a slight fold when it lies open."""
        spread = (self._opened - _COVER_TURN) / (1 - _COVER_TURN)
        if spread <= 0:
            return points[:0]
        depth = np.interp(points[:, 0], _CREASES, [-1, 1, -1, 1, -1]) * (0.24 - 0.18 * spread**2)
        return self._centre + points_of(points[:, 0] * spread, points[:, 1] * (0.92 + 0.08 * spread) + depth)

    def _fold(self, opened: float) -> None:
        self._opened = opened
        for shape, flat in self._print:
            shape.points = self._folded(flat)
        facing = max(1 - opened / _COVER_TURN, 0)
        for shape, flat in self._cover:
            hidden = flat[: MARKER_POINTS * isinstance(shape, Text)]
            shape.points = self._centre + (flat * [facing, 1, 1] if facing else hidden)

    @property
    def heads(self) -> Points:
        """The middle of each pin's head."""
        return self._folded(self._tips + sketch.PIN_HEAD * PIN_SIZE)

    def draw(self, opened: float, planted: float, stale_count: int, edition: int) -> None:
        """`opened` and `planted` run from 0 to 1. Each edition loses its shops in an order of its own."""
        if opened != self._opened:
            self._fold(opened)
        stale = np.random.RandomState(edition + 1).permutation(len(self._feet)) < stale_count
        landed = np.clip(planted * 4 - 3 * (self._feet[:, 0] - SHEET.left) / SHEET.width, 0, 1)
        self._pins.place(self._tips + points_of(0, 0.5 * (1 - landed) ** 2), stale, np.sqrt(landed))
        self._lights.points = stamped(sketch.WINDOW, self._feet[~stale], SHOP_SIZE)
        for shape in (self._lights, *self._pins):
            shape.points = self._folded(shape.points)


class Storefront(VGroup):
    """One shop, `size` wide, whose shutter can come down. Like the map, it stays where it is made."""

    def __init__(self, theme: Theme, foot: Points, size: float, roof: str) -> None:
        self._foot, self._size = foot, size
        stripes = np.linspace(-0.5, 0.5, 8)
        pairs = list(zip(stripes[:-1], stripes[1:], strict=True))
        front = Sketch(wall=rects(-0.44, 0, 0.44, 0.74), lawn=rects(-0.56, -0.035, 0.56, 0))
        front.draw(**{roof: polygon([[0.52, 0.72], [0.36, 0.98], [-0.36, 0.98], [-0.52, 0.72]])})
        front.draw(door=rects([-0.38, 0.15], [0.09, 0], [0.1, 0.38], 0.46))
        front.draw(light=rects([-0.36, 0.185], [0.11, 0.22], [0.08, 0.345], 0.43))
        bowl = np.linspace(np.pi, 2 * np.pi, 13)
        rising = np.linspace(0, 1, 9)
        menu = Fill(sketch.paints(theme)["door"].get_fill_color().to_hex())
        menu.points = np.concatenate(
            [
                polygon(points_of(-0.14 + 0.12 * np.cos(bowl), 0.24 + 0.1 * np.sin(bowl))),
                rects(-0.19, 0.13, -0.09, 0.16),
            ]
        )
        steam = Stroke(menu.get_fill_color().to_hex(), 3).lines(
            points_of(x + 0.012 * np.sin(2 * np.pi * rising), 0.265 + 0.1 * rising)
            for x in (-0.2, -0.14, -0.08)
        )
        awning = Sketch()
        for index, (left, right) in enumerate(pairs):
            strip = polygon([[left, 0.52], [right, 0.52], [0.88 * right, 0.69], [0.88 * left, 0.69]])
            scallop = discs([(left + right) / 2, 0.51], (right - left) / 2)
            awning.draw(**{"canvas" if index % 2 else "stripe": np.concatenate([strip, scallop])})
        self._shutter = Fill(sketch.blend(theme.grid, theme.muted, 0.15))
        self._slats = Stroke(theme.muted, 1.5)
        behind, before = [*front.painted(theme), menu, steam], awning.painted(theme)
        for shape in behind + before:
            shape.points = stamped(shape.points, foot, size)
        self.pin_tip = foot + UP * 0.9 * size
        super().__init__(*behind, self._shutter, self._slats, *before)

    def close(self, share: float) -> None:
        low = 0.5 * (1 - share)
        heights = low + np.arange(0, 0.5 * share, 0.055)
        self._shutter.rects(-0.4, low, 0.4, 0.5)
        self._slats.segments(points_of(-0.4, heights), points_of(0.4, heights))
        for shape in (self._shutter, self._slats):
            shape.points = stamped(shape.points, self._foot, self._size)
