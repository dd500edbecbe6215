"""A frame that is brought up to date by redrawing only the tiles that may have changed."""

from itertools import zip_longest

import cairo
import numpy as np
from numpy.typing import NDArray

from lecturereel.render.shapes import Shape
from lecturereel.render.tiles import Grid, Patch, Pixels, TileSet

SETTLING_DRAWS = 12
"""A shape that outlasts this many draws is likely to stay. Any value gives the same pixels."""


class Canvas:
    """Keeps the backdrop with the settled shapes on it, and draws the live shapes over a copy of that.

    Shapes are drawn whole on a scratch surface, and only the stale tiles are taken from it. Clipping
    would be simpler, but it changes how Cairo antialiases the edges that it cuts.
    """

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        images = np.zeros((3, grid.padded_height, grid.padded_width, 4), np.uint8)
        self._backdrop, self._ground, self._scratch = map(grid.view, images)
        self._backdrop_pixels = images[0, : grid.height, : grid.width]
        surface = cairo.ImageSurface.create_for_data(
            images[2].data, cairo.FORMAT_ARGB32, grid.width, grid.height, images.strides[1]
        )
        self._context = cairo.Context(surface)
        self._shapes: list[Shape] = []
        self._settled: list[Shape] = []
        self._first_drawn: dict[Shape, int] = {}
        self._draws = 0
        self._backdrop_changed = True

    def set_backdrop(self, pixels: Pixels) -> None:
        """Put these pixels behind all shapes."""
        if not np.array_equal(self._backdrop_pixels.view(np.uint32), pixels.view(np.uint32)):
            self._backdrop_pixels[:] = pixels
            self._backdrop_changed = True

    def draw(self, shapes: list[Shape]) -> Patch | None:
        """Show these shapes, back to front. Returns the tiles that may differ from the last call's."""
        exposed = self._grid.everything if self._backdrop_changed else 0
        stale = exposed | _difference(self._shapes, shapes)
        self._shapes, self._backdrop_changed = shapes, False
        if not stale:
            return None
        settled, live = self._split(shapes)
        if unsettled := exposed | _difference(self._settled, settled):
            where, tiles = self._paint(self._backdrop, settled, unsettled)
            self._ground[where] = tiles
        self._settled = settled
        return self._paint(self._ground, live, stale)

    def _split(self, shapes: list[Shape]) -> tuple[list[Shape], list[Shape]]:
        """Settled and live shapes. One that lies over a live shape is live too, which keeps their order."""
        self._draws += 1
        known, now = self._first_drawn, self._draws
        self._first_drawn = {shape: known.get(shape, now) for shape in shapes}
        settled, live, live_tiles = [], [], 0
        for shape in shapes:
            if now - self._first_drawn[shape] < SETTLING_DRAWS or shape.tiles & live_tiles:
                live.append(shape)
                live_tiles |= shape.tiles
            else:
                settled.append(shape)
        return settled, live

    def _paint(self, under: NDArray[np.void], shapes: list[Shape], tiles: TileSet) -> Patch:
        """These tiles of a picture of `shapes` over `under`."""
        where = self._grid.index(tiles)
        self._scratch[where] = under[where]
        for shape in shapes:
            if shape.tiles & tiles:
                shape.draw(self._context)
        return Patch(where, np.ascontiguousarray(self._scratch[where]))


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
