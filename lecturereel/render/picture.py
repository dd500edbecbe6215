"""The current frame in BT.709 YUV 4:2:0, converted only where it changed."""

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace, Interpolation, VideoReformatter
from numpy.typing import NDArray

from lecturereel.render.tiles import TILE_HEIGHT, TILE_WIDTH, Grid, Patch, TileIndex

BATCH = 64
"""Tiles converted at once. A fixed size spares swscale from setting itself up again."""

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
        self._batch = np.zeros((BATCH, self._rgba.shape[2]), np.uint64)
        self._batch_frame = av.VideoFrame.from_numpy_buffer(
            self._batch.view(np.uint8).reshape(-1, TILE_WIDTH, 4), "rgba"
        )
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
        for start in range(0, len(tiles), BATCH):
            batch = slice(start, start + BATCH)
            self._convert(tiles[batch], (rows[batch], columns[batch]))
        return len(tiles) > 0

    def _convert(self, tiles: NDArray[np.uint64], where: TileIndex) -> None:
        self._batch[: len(tiles)] = tiles
        converted = self._reformatter.reformat(
            self._batch_frame,
            format="yuv420p",
            dst_colorspace=Colorspace.ITU709,
            dst_color_range=ColorRange.MPEG,
            interpolation=FLAGS,
            threads=1,
        )
        for plane, target in zip(converted.planes, self._plane_tiles, strict=True):
            target[where] = _array(plane).view(target.dtype).reshape(BATCH, -1)[: len(tiles)]


def _array(plane: av.video.plane.VideoPlane) -> NDArray[np.uint8]:
    return np.frombuffer(plane, np.uint8).reshape(-1, plane.line_size)[: plane.height, : plane.width]
