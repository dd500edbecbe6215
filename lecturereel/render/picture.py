"""The current frame in BT.709 YUV 4:2:0, converted only where it changed."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from lecturereel.render.tiles import TILE_HEIGHT, TILE_WIDTH, Grid, Patch, TileIndex

STRIP = Grid(64 * TILE_WIDTH, TILE_HEIGHT)
"""Tiles are converted side by side in a strip. A fixed size spares swscale from setting itself up again."""

# Averaging two by two pixels never looks across a tile's edge, so tiles convert independently.
FLAGS = Interpolation.AREA | Interpolation.ACCURATE_RND


class Picture:
    def __init__(self, grid: Grid) -> None:
        self._rgba = np.zeros((grid.rows, grid.columns, TILE_HEIGHT * TILE_WIDTH // 2), np.uint64)
        self._blank = True
        self._planes = [
            np.zeros((grid.padded_height // scale, grid.padded_width // scale), np.uint8)
            for scale in (1, 2, 2)
        ]
        self._plane_tiles = [grid.view(plane) for plane in self._planes]
        strip = np.zeros((STRIP.height, STRIP.width, 4), np.uint8)
        self._strip_tiles = STRIP.view(strip)[0]
        self._strip_frame = av.VideoFrame.from_numpy_buffer(strip, "rgba")
        self._reformatter = VideoReformatter()
        visible = tuple(
            plane[: grid.height // scale, : grid.width // scale]
            for plane, scale in zip(self._planes, (1, 2, 2), strict=True)
        )
        self.frame = av.VideoFrame.from_dlpack(visible, "yuv420p")
        """Shares its memory with the planes."""

    def apply(self, patch: Patch) -> bool:
        """Take in a patch. Returns whether any pixel changed."""
        tiles = patch.tiles.view(np.uint64)
        changed = (tiles != self._rgba[patch.where]).any(axis=1) | self._blank
        self._blank = False
        rows, columns = (axis[changed] for axis in patch.where)
        tiles = tiles[changed]
        self._rgba[rows, columns] = tiles
        for start in range(0, len(tiles), STRIP.columns):
            batch = slice(start, start + STRIP.columns)
            self._convert(tiles[batch], (rows[batch], columns[batch]))
        return len(tiles) > 0

    def _convert(self, tiles: NDArray[np.uint64], where: TileIndex) -> None:
        self._strip_tiles[: len(tiles)] = tiles.view(self._strip_tiles.dtype)
        converted = self._reformatter.reformat(
            self._strip_frame,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=FLAGS,
            threads=1,
        )
        for plane, target in zip(converted.planes, self._plane_tiles, strict=True):
            lines = np.asarray(plane).reshape(-1, plane.line_size)[: plane.height, : plane.width]
            target[where] = STRIP.view(lines)[0, : len(tiles)]
