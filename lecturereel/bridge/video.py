"""Drawing a bridge, with the canvas and the encoder that draw scenes, so that it splices between them."""

from collections import deque
from pathlib import Path

import av
import numpy as np
from manim import Camera, CapStyleType, LineJointType, VMobject

from lecturereel.bridge.motion import Motion
from lecturereel.kit.shapes import points_of
from lecturereel.kit.snapshot import Array, Leaf, Snapshot
from lecturereel.media import tracks
from lecturereel.quality import Quality
from lecturereel.render.canvas import Canvas
from lecturereel.render.config import manim_config
from lecturereel.render.shapes import Shape, View, shape_of
from lecturereel.render.tiles import Pixels
from lecturereel.render.video import frame_sink


class _Brush(VMobject):
    """Stands in for one leaf after another."""

    def take(self, leaf: Leaf) -> "_Brush":
        self.points = points_of(*leaf.points.T)
        self.fill_rgbas, self.stroke_rgbas, self.background_stroke_rgbas = leaf.style.paints
        self.stroke_width, self.background_stroke_width = leaf.style.widths
        self.joint_type, self.cap_style = LineJointType(leaf.joint), CapStyleType(leaf.cap)
        self._gradient = leaf.style.gradient
        return self

    def get_gradient_start_and_end_points(self) -> tuple[Array, Array]:
        return self._gradient[0], self._gradient[1]


def draw_bridge(old: Snapshot, new: Snapshot, frames: int, path: Path, quality: Quality) -> None:
    motion = Motion(old.leaves, new.leaves)
    with manim_config(quality), frame_sink(path, quality) as sink:
        canvas, view, brush = Canvas(sink.grid), View.of(Camera()), _Brush()
        background = None
        shapes: dict[Leaf, Shape] = {}
        for time in np.linspace(0, 1, frames).tolist():
            colour = [round(a + time * (b - a)) for a, b in zip(old.background, new.background, strict=True)]
            if colour != background:
                canvas.set_backdrop(np.full((quality.height, quality.width, 4), colour, np.uint8))
                background = colour
            shapes = {
                leaf: shapes.get(leaf) or shape_of(brush.take(leaf), None, view, sink.grid)
                for leaf in motion.at(time)
            }
            sink.write(canvas.draw(list(shapes.values())), 1)


def draw_dissolve(before: Path, after: Path, frames: int, path: Path, quality: Quality) -> None:
    """For pictures that no snapshot can hold: from one video's end to the end of the next one's lead-in."""
    old, new = _frame(before, None), _frame(after, frames / quality.fps)
    with frame_sink(path, quality) as sink:
        canvas = Canvas(sink.grid)
        for share in (1 - np.cos(np.linspace(0, np.pi, frames, dtype=np.float32))) / 2:
            canvas.set_backdrop(np.rint(old * (1 - share) + new * share).astype(np.uint8))
            sink.write(canvas.draw([]), 1)


def _frame(video: Path, seconds: float | None) -> Pixels:
    """The keyframe at this time, or else the last frame."""
    with tracks.reading(video) as source:
        source.seek((source.duration or 0) if seconds is None else round(seconds * av.time_base))
        frames = source.decode(video=0)
        frame = deque(frames, maxlen=1)[0] if seconds is None else next(frames)
        return np.asarray(frame.to_ndarray(format="rgba"), np.uint8)
