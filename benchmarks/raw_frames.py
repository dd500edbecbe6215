"""Measurements that need a scene's raw frames: the fidelity of its videos, and the cost of encoding alone.

The frames come from the fast renderer, which the tests hold equal to stock Manim's camera.
"""

import time
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
from av.video.reformatter import Interpolation

from benchmarks.typical.with_kit import Lecture
from lecturereel.quality import QUALITIES
from lecturereel.render import h264
from lecturereel.render.config import manim_config
from lecturereel.render.picture import Picture
from lecturereel.render.renderer import FastRenderer
from lecturereel.render.tiles import Grid, Patch
from tests import lecture as catalog

QUALITY = QUALITIES["1080p60"]
GRID = Grid(QUALITY.width, QUALITY.height)
SAMPLE_EVERY = 23
"""A prime, so that the sample falls in step with no pattern of frame types."""
EXACT = Interpolation.BILINEAR | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class _Sink:
    grid = GRID

    def __init__(self, write: Callable[[Patch | None, int], None]) -> None:
        self.write = write

    def start_beat(self) -> None:
        pass


def _draw(name: str, write: Callable[[Patch | None, int], None]) -> None:
    with manim_config(QUALITY):
        renderer = FastRenderer(_Sink(write))
        if name == "typical":
            Lecture(renderer=renderer).render()
        else:
            spec = catalog.built_in(name)
            spec.scene_class()(renderer, catalog.stage(spec)).render()


class Floor(NamedTuple):
    frames: int
    cpu: float


def encoding_floor(name: str) -> Floor:
    """A scene's distinct frames, and the CPU seconds that x264 alone spends on them with our settings."""
    picture, encoder = Picture(GRID), av.CodecContext.create("libx264", "w")
    h264.configure(encoder, QUALITY)
    encoder.options["x264-params"] += ":threads=1"
    costs: list[float] = []

    def write(patch: Patch | None, count: int) -> None:
        if patch and picture.apply(patch):
            picture.frame.pts = len(costs)
            start = time.thread_time()
            encoder.encode(picture.frame)
            costs.append(time.thread_time() - start)

    _draw(name, write)
    return Floor(len(costs), sum(costs))


def _decoded(path: Path) -> Iterator[av.VideoFrame]:
    with av.open(path) as container:
        yield from container.decode(video=0)


class Fidelity(NamedTuple):
    """PSNR in dB, from the mean squared error over a sample of frames."""

    rgb: float
    """Against the raw frames. Stock's video is read as BT.601, so its missing tags cost it nothing."""
    yuv: float
    """Against what the encoder was given, which leaves out the loss from halving the chroma."""

    def __str__(self) -> str:
        return f"{self.rgb:.2f} dB in RGB and {self.yuv:.2f} in YUV"


def _squared_error(one: np.ndarray, other: np.ndarray) -> float:
    return float(np.square(np.subtract(one, other, dtype=np.int32)).mean())


def fidelity(name: str, ours: Path, stock: Path) -> list[Fidelity]:
    padded, picture = np.zeros((GRID.padded_height, GRID.padded_width, 4), np.uint8), Picture(GRID)
    raw = padded[: GRID.height, : GRID.width]
    decoded = enumerate(zip(_decoded(ours), _decoded(stock), strict=True))
    errors = []

    def compare(frame: av.VideoFrame, given: av.VideoFrame) -> tuple[float, float]:
        rgb = frame.to_ndarray(format="rgb24", interpolation=EXACT)
        return _squared_error(rgb, raw[..., :3]), _squared_error(frame.to_ndarray(), given.to_ndarray())

    def write(patch: Patch | None, count: int) -> None:
        if patch:
            GRID.view(padded)[patch.where] = patch.tiles
            picture.apply(patch)
        for _ in range(count):
            number, (our_frame, stock_frame) = next(decoded)
            if number % SAMPLE_EVERY == 0:
                stock_input = av.VideoFrame.from_ndarray(raw, "rgba").reformat(format="yuv420p")
                errors.append([compare(our_frame, picture.frame), compare(stock_frame, stock_input)])

    _draw(name, write)
    if next(decoded, None):
        raise ValueError(f"the videos of {name} are longer than the scene is now: render them again")
    return [Fidelity(*decibels) for decibels in (10 * np.log10(255**2 / np.mean(errors, axis=0))).tolist()]


def longest_keyframe_gap(path: Path) -> float:
    with av.open(path) as container:
        keys = [packet.is_keyframe for packet in container.demux(video=0) if packet.size]
    starts = [number for number, is_key in enumerate(keys) if is_key]
    return max(after - before for before, after in pairwise([*starts, len(keys)])) / QUALITY.fps
