"""Small drawings as bare outlines, sorted by paint, so that a whole town is a few shapes."""

from collections import defaultdict
from itertools import pairwise
from typing import Self

import numpy as np
from manim import ManimColor
from numpy.typing import ArrayLike

from lecturereel.kit.layout import Points
from lecturereel.kit.shapes import Fill, Shape, Stroke, points_of
from lecturereel.theme import Theme

_PEN, _DASHING_PEN = Shape(), Shape()
_DASHING_PEN.dashed = True


def blend(base: str, tint: str, amount: float) -> str:
    return ManimColor(base).interpolate(ManimColor(tint), amount).to_hex()


def paints(theme: Theme) -> dict[str, Shape]:
    """Empty shapes from the back to the front. The town is pale, so that its shops and the map stand out."""
    dark = theme.name == "dark"
    land = blend(theme.panel, theme.p, 0.09) if dark else blend(theme.background, theme.q, 0.12)
    street = blend(land, theme.muted, 0.2) if dark else blend(theme.background, theme.q, 0.02)

    def tinted(tint: str, amount: float) -> str:
        return blend(land, tint, amount)

    return {
        "paper": Fill(street),
        "land": Fill(land),
        "lawn": Fill(tinted(theme.m, 0.2) if dark else blend(theme.background, theme.fresh, 0.2)),
        "water": Fill(tinted(theme.p, 0.24) if dark else blend(theme.background, theme.p, 0.2)),
        "ripple": Stroke(tinted(theme.p, 0.95 if dark else 0.7), 1.6),
        "bridge": Fill(street),
        "lane": Stroke(blend(street, theme.muted, 0.55 if dark else 0.3), 1.2),
        "line": Stroke(tinted(theme.muted, 0.9 if dark else 0.6), 1.8),
        "wall": Fill(blend(tinted(theme.ink, 0.62), theme.q, 0.16) if dark else blend(land, theme.q, 0.3)),
        "trunk": Fill(tinted(theme.q, 0.5)),
        "leaves": Fill(tinted(theme.m, 0.55)),
        "tiles": Fill(tinted(theme.q, 0.68)),
        "slate": Fill(tinted(theme.e, 0.62 if dark else 0.5)),
        "canvas": Fill(theme.ink if dark else theme.background),
        "stripe": Fill(theme.q_fill),
        "roof": Fill(theme.q_fill),
        "door": Fill(tinted(theme.muted, 0.12 if dark else 0.75)),
        "light": Fill(theme.glow),
    }


def polygon(corners: ArrayLike) -> Points:
    return _PEN.polygon(corners).points


def polyline(corners: ArrayLike) -> Points:
    return _PEN.line(corners).points


def rects(left: ArrayLike, bottom: ArrayLike, right: ArrayLike, top: ArrayLike) -> Points:
    return _PEN.rects(left, bottom, right, top).points


def dashes(corners: Points) -> Points:
    return _DASHING_PEN.line(corners).points


def discs(centres: ArrayLike, radii: ArrayLike) -> Points:
    return _PEN.discs(centres, radii).points


def stamped(outline: Points, places: Points, sizes: ArrayLike = 1.0) -> Points:
    """A copy of `outline` at each place."""
    return (outline * np.reshape(sizes, (-1, 1, 1)) + places.reshape(-1, 1, 3)).reshape(-1, 3)


class Sketch:
    def __init__(self, **outlines: Points) -> None:
        self._pieces: dict[str, list[Points]] = defaultdict(list)
        self.draw(**outlines)

    def draw(self, **outlines: Points) -> Self:
        for paint, outline in outlines.items():
            self._pieces[paint].append(outline)
        return self

    def put(self, other: "Sketch", places: Points, size: ArrayLike = 1.0) -> Self:
        return self.draw(
            **{paint: stamped(outline, places, size) for paint, outline in other.outlines().items()}
        )

    def outlines(self) -> dict[str, Points]:
        return {paint: np.concatenate(pieces) for paint, pieces in self._pieces.items()}

    def painted(self, theme: Theme) -> list[Shape]:
        outlines = self.outlines()
        return [
            shape.set_points(outlines[paint]) for paint, shape in paints(theme).items() if paint in outlines
        ]


# Each drawing below is about one unit wide, and stands on the origin.


def pin() -> Points:
    """Its head has a radius of a half, around PIN_HEAD."""
    angles = np.linspace(-0.55, np.pi + 0.55, 5)
    rim, forward = (
        points_of(np.cos(angles), np.sin(angles)) / 2,
        points_of(-np.sin(angles), np.cos(angles)) / 2,
    )
    handles = forward * 4 / 3 * np.tan((angles[1] - angles[0]) / 4)
    head = np.stack([rim[:-1], rim[:-1] + handles[:-1], rim[1:] - handles[1:], rim[1:]], axis=1) + PIN_HEAD
    return np.concatenate([head.reshape(-1, 3), polyline([head[-1, -1], np.zeros(3), head[0, 0]])])


PIN_HEAD = points_of(0, 0.92)
PIN = pin()
CROSS = np.concatenate([polyline([[-0.3, 0.1], [0.3, 0.68]]), polyline([[-0.3, 0.68], [0.3, 0.1]])])
_WALL = np.array([[0.47, 0], [0.47, 0.69], [0.58, 0.69], [0.38, 1.02]])
SILHOUETTE = polygon([*_WALL, *(_WALL[::-1] * [-1, 1])])


def shop_front() -> Sketch:
    """Without its awning."""
    return Sketch(
        wall=rects(-0.44, 0, 0.44, 0.74),
        door=rects([-0.38, 0.15], [0.09, 0], [0.1, 0.38], 0.46),
        light=rects([-0.36, 0.185], [0.11, 0.22], [0.08, 0.345], 0.43),
        roof=polygon([[0.52, 0.72], [0.36, 0.98], [-0.36, 0.98], [-0.52, 0.72]]),
    )


def noodles() -> Sketch:
    """A steaming bowl, for the window of `shop_front`."""
    rim, rising = np.linspace(np.pi, 2 * np.pi, 13), np.linspace(0, 1, 9)
    bowl = Sketch(door=polygon(points_of(-0.14 + 0.12 * np.cos(rim), 0.24 + 0.1 * np.sin(rim))))
    wisp = points_of(0.012 * np.sin(2 * np.pi * rising), 0.265 + 0.1 * rising)
    steam = polygon(np.concatenate([wisp + points_of(0.007, 0), wisp[::-1] - points_of(0.007, 0)]))
    return bowl.draw(door=rects(-0.19, 0.13, -0.09, 0.16)).put(
        Sketch(door=steam), points_of([-0.2, -0.14, -0.08], 0)
    )


def awning() -> Sketch:
    cloth = Sketch()
    for index, (left, right) in enumerate(pairwise(np.linspace(-0.5, 0.5, 8))):
        strip = polygon([[left, 0.52], [right, 0.52], [0.88 * right, 0.69], [0.88 * left, 0.69]])
        scallop = discs([(left + right) / 2, 0.51], (right - left) / 2)
        cloth.draw(**{"canvas" if index % 2 else "stripe": np.concatenate([strip, scallop])})
    return cloth


def tree() -> Sketch:
    return Sketch(
        trunk=rects(-0.06, 0, 0.06, 0.5),
        leaves=discs([[-0.2, 0.58], [0.2, 0.58], [0, 0.84]], [0.26, 0.26, 0.29]),
    )


def fir() -> Sketch:
    side = np.array([[0.38, 0.2], [0.15, 0.6], [0.28, 0.6]])
    return Sketch(
        trunk=rects(-0.06, 0, 0.06, 0.3), leaves=polygon([*side, [0, 1.2], *(side[::-1] * [-1, 1])])
    )


def sailing_boat() -> Sketch:
    return Sketch(
        tiles=polygon([[-0.34, 0], [0.34, 0], [0.52, 0.22], [-0.52, 0.22]]),
        wall=np.concatenate(
            [
                polygon([[0.03, 0.29], [0.45, 0.29], [0.03, 1.1]]),
                polygon([[-0.36, 0.29], [-0.04, 0.29], [-0.04, 0.9]]),
            ]
        ),
    )


def big_wheel() -> Sketch:
    hub, angles = points_of(0, 0.66), np.linspace(0, 2 * np.pi, 8, endpoint=False) + np.pi / 8
    cabins = hub + 0.46 * points_of(np.cos(angles), np.sin(angles))
    frame = [
        discs(hub, 0.46),
        _PEN.segments(cabins[:4], cabins[4:]).points,
        polygon([[-0.24, 0], [0.24, 0], [0, 0.66]]),
    ]
    return Sketch(
        line=np.concatenate(frame),
        tiles=discs(cabins[::2], 0.085),
        slate=discs(cabins[1::2], 0.085),
        canvas=discs(hub, 0.05),
    )


def compass() -> Sketch:
    """Around the origin."""
    angles, radii = np.arange(8) * np.pi / 4, np.tile([0.5, 0.13], 4)
    star = points_of(radii * np.cos(angles), radii * np.sin(angles))
    return Sketch(ripple=discs([0, 0], 0.34), wall=polygon(star), tiles=polygon([*star[1:4], np.zeros(3)]))


def ripple() -> Sketch:
    across = np.linspace(-0.5, 0.5, 9)
    return Sketch(ripple=polyline(points_of(across, 0.08 * np.cos(4 * np.pi * across))))
