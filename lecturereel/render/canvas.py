"""A frame that is brought up to date by redrawing only the tiles that may have changed."""

from itertools import zip_longest

import cairo
import numpy as np

from lecturereel.render.shapes import Shape
from lecturereel.render.tiles import Grid, Patch, Pixels, TileSet


class Canvas:
    """Shapes are drawn whole on a scratch surface, and only the stale tiles are taken from it.

    Clipping would be simpler, but it changes how Cairo antialiases the edges that it cuts.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._backdrop, self._scratch = np.zeros((2, grid.padded_height, grid.padded_width, 4), np.uint8)
        self._backdrop_tiles = grid.view(self._backdrop)
        self._scratch_tiles = grid.view(self._scratch)
        surface = cairo.ImageSurface.create_for_data(
            self._scratch.data, cairo.FORMAT_ARGB32, grid.width, grid.height, self._scratch.strides[0]
        )
        self._context = cairo.Context(surface)
        self._shapes: list[Shape] = []
        self._stale = grid.everything

    def set_backdrop(self, pixels: Pixels) -> None:
        """Put these pixels behind all shapes."""
        visible = self._backdrop[: self._grid.height, : self._grid.width]
        if not np.array_equal(visible.view(np.uint32), pixels.view(np.uint32)):
            visible[:] = pixels
            self._stale = self._grid.everything

    def draw(self, shapes: list[Shape]) -> Patch | None:
        """Show these shapes, back to front. Returns the tiles that may differ from the last call's."""
        stale = self._stale | _difference(self._shapes, shapes)
        self._shapes, self._stale = shapes, 0
        if not stale:
            return None
        index = self._grid.index(stale)
        self._scratch_tiles[index] = self._backdrop_tiles[index]
        for shape in shapes:
            if shape.tiles & stale:
                shape.draw(self._context)
        return Patch(index, np.ascontiguousarray(self._scratch_tiles[index]))


def _difference(before: list[Shape], after: list[Shape]) -> TileSet:
    """The tiles of every shape that came, went or changed its place in the order."""
    if before == after:
        return 0
    tiles = 0
    old, new = set(before), set(after)
    for shape in old ^ new:
        tiles |= shape.tiles
    for was, now in zip_longest(filter(new.__contains__, before), filter(old.__contains__, after)):
        if was is not now:
            tiles |= (was.tiles if was else 0) | (now.tiles if now else 0)
    return tiles
