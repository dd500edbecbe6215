"""The folding map with its pins, and a shop seen from close by."""

from typing import NamedTuple, Self

import numpy as np
from manim import UP, VGroup, VMobject
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.text import MARKER_POINTS, Text
from lecturereel.theme import Theme
from scenes.map_refresh import sketch
from scenes.map_refresh.sketch import Sketch, polygon, rects, stamped
from scenes.map_refresh.town import SHEET, SHOP_SIZE, plan, scattered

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


def _cover(theme: Theme, title: str) -> list[VMobject]:
    box = Box(-1.25, SHEET.bottom + 0.2, 1.25, SHEET.top - 0.2)
    street = Sketch().put(sketch.shop(0), points_of(0, -1.75), 1.1)
    street.put(sketch.tree(), points_of(-0.8, -1.75), 0.56).put(sketch.fir(), points_of(0.8, -1.75), 0.62)
    street.draw(paper=rects(*box), land=rects(*box.inset(0.12, 0.12, 0.12, 0.12)), edge=rects(*box))
    street.draw(lawn=rects(box.left + 0.12, box.bottom + 0.12, box.right - 0.12, -1.75))
    street.draw(light=stamped(sketch.WINDOW, points_of(0, -1.75), 1.1))
    words = Text(title, theme.ink, 46, bold=True, width=box.width - 0.4, lines=2).at(points_of(0, 1.45))
    return [*street.painted(theme), *Pins(theme, 0.8).place(points_of(0, -0.5), False)[:2], words]


class Pose(NamedTuple):
    across: float
    """Where the middle of the map is."""
    opened: float
    """From 0, a booklet, to 1."""


class PaperMap(VGroup):
    """`draw` sets all of its points, so nothing else moves it."""

    def __init__(self, theme: Theme, height: float, shops: int, title: str) -> None:
        town, self._feet = plan(shops)
        bottom, top = points_of(_CREASES, SHEET.bottom), points_of(_CREASES[::-1], SHEET.top)
        edge = polygon(np.concatenate([bottom, top]))
        town.draw(paper=edge, edge=edge, shade=rects(_CREASES[1::2], SHEET.bottom, _CREASES[2::2], SHEET.top))
        self._height, self._pose = height, Pose(np.nan, np.nan)
        self._print = [(shape, shape.points) for shape in town.painted(theme)]
        self._cover = [(shape, shape.points) for shape in _cover(theme, title)]
        self._lights, self._pins = sketch.paints(theme)["light"], Pins(theme, PIN_SIZE)
        self._swollen = Pins(theme, PIN_SIZE)  # apart, so that the others are not redrawn as it grows
        self._tips = self._feet + UP * SHOP_SIZE * 0.9
        self.veil = Fill(theme.background, 0)
        """Lies over the scenery and under the pins."""
        super().__init__(
            *(shape for shape, _ in self._print + self._cover), self._lights, self.veil, self._pins
        )
        self.add(self._swollen)
        self._print.append((self.veil, edge))

    def _folded(self, points: Points) -> Points:
        """An accordion seen from a little above. It keeps a slight fold when it lies open."""
        spread = (self._pose.opened - _COVER_TURN) / (1 - _COVER_TURN)
        if spread <= 0:
            return points[:0]
        x, y = points[:, 0], points[:, 1]
        depth = np.interp(x, _CREASES, [-1, 1, -1, 1, -1]) * (0.24 - 0.18 * spread**2)
        return points_of(self._pose.across + x * spread, self._height + y * (0.92 + 0.08 * spread) + depth)

    def _fold(self) -> None:
        for shape, flat in self._print:
            shape.points = self._folded(flat)
        facing, centre = (
            max(1 - self._pose.opened / _COVER_TURN, 0),
            points_of(self._pose.across, self._height),
        )
        for piece, flat in self._cover:
            hidden = flat[:MARKER_POINTS] if isinstance(piece, Text) else flat[:0]
            piece.points = centre + (flat * [facing, 1, 1] if facing else hidden)

    @property
    def heads(self) -> Points:
        """The middle of each pin's head."""
        return self._folded(self._tips + sketch.PIN_HEAD * PIN_SIZE)

    def draw(self, pose: Pose, planted: float, stale_count: int, edition: int, swell: float) -> None:
        """Each edition loses its shops in an order of its own. The last pin to go stale grows by `swell`."""
        if pose != self._pose:
            self._pose = pose
            self._fold()
        order = scattered(len(self._feet), 0.45 + 0.31 * edition).argsort().argsort()
        stale = order < stale_count
        landed = np.clip(planted * 4 - 3 * (self._feet[:, 0] - SHEET.left) / SHEET.width, 0, 1)
        self._swollen.place(self._tips, True, (1 + swell) * (order == stale_count - 1) * (swell > 0))
        self._pins.place(self._tips + points_of(0, 0.4 * (1 - landed) ** 2), stale, np.sqrt(landed))
        self._lights.points = stamped(sketch.WINDOW, self._feet[~stale], SHOP_SIZE)
        for shape in (self._lights, *self._pins, *self._swollen):
            shape.points = self._folded(shape.points)


class Storefront(VGroup):
    """A noodle shop, `size` wide, whose shutter can come down. It stays where it is made."""

    def __init__(self, theme: Theme, foot: Points, size: float, roof: str) -> None:
        self._foot, self._size = foot, size
        self._shutter, self._slats = (
            Fill(sketch.blend(theme.grid, theme.muted, 0.15)),
            Stroke(theme.muted, 1.5),
        )
        behind = [*sketch.shop_front(roof).painted(theme), *sketch.noodles().painted(theme)]
        before = sketch.awning().painted(theme)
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
