"""The frame as a grid of tiles, the unit in which change is tracked."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

TILE_WIDTH = 32
TILE_HEIGHT = 16

TileSet = int
"""One bit a tile, row by row, so that union and intersection are single integer operations."""

TileIndex = tuple[NDArray[np.intp], NDArray[np.intp]]
"""The rows and the columns of some tiles."""

Pixels = NDArray[np.integer]
"""Bytes, though Manim types its own as wider integers."""


class Patch(NamedTuple):
    """New RGBA pixels for some tiles."""

    where: TileIndex
    tiles: NDArray[np.void]
    """[tile, line], as taken from `Grid.view`."""


class Grid:
    def __init__(self, width: int, height: int) -> None:
        self.width = width
        self.height = height
        self.columns = math.ceil(width / TILE_WIDTH)
        self.rows = math.ceil(height / TILE_HEIGHT)
        self.padded_width = self.columns * TILE_WIDTH
        self.padded_height = self.rows * TILE_HEIGHT
        self.everything: TileSet = (1 << self.rows * self.columns) - 1
        self._first_column = [
            ((1 << rows * self.columns) - 1) // ((1 << self.columns) - 1) for rows in range(self.rows + 1)
        ]

    def covering(self, left: float, top: float, right: float, bottom: float) -> TileSet:
        """The tiles that a rectangle, in pixels, touches."""
        first_column = max(int(left // TILE_WIDTH), 0)
        first_row = max(int(top // TILE_HEIGHT), 0)
        columns = min(int(right // TILE_WIDTH) + 1, self.columns) - first_column
        rows = min(int(bottom // TILE_HEIGHT) + 1, self.rows) - first_row
        if columns <= 0 or rows <= 0:
            return 0
        column = self._first_column[rows]
        return ((column << columns) - column) << (first_row * self.columns + first_column)

    def index(self, tiles: TileSet) -> TileIndex:
        packed = np.frombuffer(tiles.to_bytes(self.rows * self.columns // 8 + 1, "little"), np.uint8)
        return np.divmod(np.unpackbits(packed, bitorder="little").view(bool).nonzero()[0], self.columns)

    def view(self, image: Pixels) -> NDArray[np.void]:
        """A padded image or plane as [row, column, line of the tile], sharing its memory.

        Each line of a tile is one opaque item, which NumPy copies far faster than its bytes.
        """
        lines = image.reshape(self.rows, len(image) // self.rows, -1)
        return lines.view(f"V{lines.shape[2] // self.columns}").transpose(0, 2, 1)
