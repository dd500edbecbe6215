"""Raw RGBA frames of a scene, from stock Manim and from the fast renderer."""

import numpy as np
from manim.renderer.cairo_renderer import CairoRenderer
from manim.scene.scene_file_writer import SceneFileWriter

from lecturereel.render.config import manim_config
from lecturereel.render.renderer import FastRenderer
from lecturereel.render.tiles import Grid


def run_stock(make_scene, quality, on_frame):
    """Render with stock Manim, calling `on_frame(pixels, count)`. Returns the scene."""

    class Writer(SceneFileWriter):
        def write_frame(self, pixels, *, repeat=1):
            if repeat:
                on_frame(pixels, repeat)

    class Renderer(CairoRenderer):
        def init_scene(self, scene, *args):
            self.camera = scene.camera_class()
            super().init_scene(scene, *args)

    with manim_config(quality):
        scene = make_scene(Renderer(Writer))
        scene.render()
    return scene


def run_fast(make_scene, quality, on_frame, on_patch=lambda patch: None):
    """The same with the fast renderer, whose patches are pasted into one frame."""
    grid = Grid(quality.width, quality.height)
    padded = np.zeros((grid.padded_height, grid.padded_width, 4), np.uint8)

    class Sink:
        def __init__(self):
            self.grid = grid

        def start_beat(self):
            pass

        def write(self, patch, count):
            on_patch(patch)
            if patch:
                grid.view(padded)[patch.where] = patch.tiles
            on_frame(padded[: grid.height, : grid.width], count)

    with manim_config(quality):
        scene = make_scene(FastRenderer(Sink()))
        scene.render()
    return scene


def stock_frames(make_scene, quality):
    frames = []
    run_stock(make_scene, quality, lambda pixels, count: frames.extend([pixels] * count))
    return frames


def assert_same_as_stock(make_scene, quality):
    """Every frame is equal to stock Manim's in every byte, and so is the clock."""
    expected = []
    stock = run_stock(make_scene, quality, lambda pixels, count: expected.append((pixels, count)))
    assert len({pixels.tobytes() for pixels, _ in expected}) > 1, "the scene never changes"
    remaining = iter(enumerate(expected))

    def compare(pixels, count):
        number, (wanted, wanted_count) = next(remaining)
        assert count == wanted_count
        if not np.array_equal(pixels, wanted):
            rows, columns = (pixels != wanted).any(axis=2).nonzero()
            raise AssertionError(f"picture {number}: {len(rows)} pixels differ, from {columns[0]}, {rows[0]}")

    fast = run_fast(make_scene, quality, compare)
    assert next(remaining, None) is None
    assert fast.renderer.time == stock.renderer.time
