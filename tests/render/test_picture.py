"""Colour conversion, against the formulas of BT.709."""

import numpy as np

from lecturereel.render.picture import Picture
from lecturereel.render.tiles import Grid, Patch

GRID = Grid(426, 250)


def bt709(rgba):
    red, green, blue = np.moveaxis(rgba[..., :3] / 255, 2, 0)
    luma = 0.2126 * red + 0.7152 * green + 0.0722 * blue
    chromas = [128 + 224 * (blue - luma) / 1.8556, 128 + 224 * (red - luma) / 1.5748]
    halved = [chroma.reshape(len(luma) // 2, 2, -1, 2).mean(axis=(1, 3)) for chroma in chromas]
    return np.concatenate([plane.ravel() for plane in (16 + 219 * luma, *halved)])


def patch_of(image, tiles):
    where = GRID.index(tiles)
    return Patch(where, np.ascontiguousarray(GRID.view(image)[where]))


def test_patches_add_up_to_the_whole_frame_in_bt709():
    rng = np.random.default_rng(0)
    image = rng.integers(0, 256, (GRID.padded_height, GRID.padded_width, 4), np.uint8)
    picture = Picture(GRID)
    picture.apply(patch_of(image, GRID.everything))
    for _ in range(20):
        left, top = rng.integers(0, 200, 2)
        right, bottom = left + rng.integers(1, 250), top + rng.integers(1, 90)
        image[top:bottom, left:right] = rng.integers(0, 256, 4)
        assert picture.apply(patch_of(image, GRID.covering(left, top, right, bottom)))
        error = picture.frame.to_ndarray().ravel() - bt709(image[: GRID.height, : GRID.width])
        assert np.abs(error).max() < 0.55


def test_a_patch_of_the_same_pixels_is_no_change():
    image = np.zeros((GRID.padded_height, GRID.padded_width, 4), np.uint8)
    picture = Picture(GRID)
    assert picture.apply(patch_of(image, GRID.everything))
    assert not picture.apply(patch_of(image, GRID.everything))
    image[100, 100, 1] = 1
    assert picture.apply(patch_of(image, GRID.everything))
