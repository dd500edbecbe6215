"""Four samples: their weights as discs, and their squared weights as squares."""

import numpy as np
from manim import LEFT, ValueTracker, VGroup

from lecturereel.kit.docking import dock
from lecturereel.kit.formula import Formula
from lecturereel.kit.layout import Box
from lecturereel.kit.live import follow
from lecturereel.kit.shapes import Fill, Stroke, points_of
from lecturereel.kit.styles import VALUE
from lecturereel.kit.text import Readout
from lecturereel.script.display import compact
from lecturereel.theme import Theme
from mathcore.importance import lopsided_weights

FEW = 4
"""The script counts them in words."""


class Few:
    """`taken` is the share of the others' weight that the last has taken."""

    def __init__(self, theme: Theme, box: Box, taken: ValueTracker) -> None:
        disc_row, weight_row, tile_row, square_row = box.rows(2, 0.6, 2.1, 0.6, gap=0.1)
        xs = np.array([cell.center[0] for cell in box.inset(left=0.6).columns(*[1] * FEW, gap=0)])
        discs, tiles, joints = Fill(theme.p), Fill(theme.glow), Stroke(theme.background, 3)

        def numbers(band: Box, symbol: str, color: str, power: int) -> VGroup:
            values = [Readout("", color, VALUE.size).at(points_of(x, band.center[1])) for x in xs]

            def write(share: float) -> None:
                for value, weight in zip(values, lopsided_weights(FEW, share), strict=True):
                    value.set_text(compact(round(weight**power, 1)))

            name = dock(Formula(theme, (symbol, color), size=VALUE.size), band, LEFT)
            return follow(VGroup(name, *values), taken, write)

        def swell(share: float) -> None:
            radii = disc_row.height / 2 * np.sqrt(lopsided_weights(FEW, share) / FEW)
            discs.discs(points_of(xs, disc_row.center[1]), np.maximum(radii, 0.03))

        def tile(share: float) -> None:
            unit, floor, weights = tile_row.height / FEW, tile_row.bottom, lopsided_weights(FEW, share)
            sides = unit * weights
            tiles.rects(xs - sides / 2, floor, xs + sides / 2, floor + sides)
            cuts, left, side = unit * np.arange(1, weights[-1]), xs[-1] - sides[-1] / 2, sides[-1]
            joints.segments(
                np.concatenate([points_of(left + cuts, floor), points_of(left, floor + cuts)]),
                np.concatenate([points_of(left + cuts, floor + side), points_of(left + side, floor + cuts)]),
            )

        self.weights = VGroup(follow(discs, taken, swell), numbers(weight_row, "w", theme.ink, 1))
        self.squares = VGroup(
            follow(VGroup(tiles, joints), taken, tile), numbers(square_row, "w^2", theme.accent, 2)
        )
