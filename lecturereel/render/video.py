"""Rendering one Manim Scene to one video file."""

import gc
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import av
from manim import Scene

from lecturereel.errors import BuildError
from lecturereel.files import replacing
from lecturereel.quality import Quality
from lecturereel.render.background import BackgroundSink
from lecturereel.render.config import manim_config
from lecturereel.render.renderer import FastRenderer
from lecturereel.render.writer import VideoWriter

SceneT = TypeVar("SceneT", bound=Scene)


def render_video(
    make_scene: Callable[[FastRenderer], SceneT],
    path: Path,
    quality: Quality,
    on_frames: Callable[[int], None] | None = None,
) -> SceneT:
    """Render the scene that `make_scene(renderer)` builds to an MP4 without sound, and return it.

    Each `next_section` starts on a keyframe. `on_frames(n)` is told of every n new frames.
    """
    gc.collect()  # the last scene and its frame buffers are a cycle, which might otherwise linger
    with manim_config(quality), frame_sink(path, quality, on_frames) as sink:
        scene = make_scene(FastRenderer(sink))
        scene.render()
        if not sink.frames:
            raise BuildError(f"{scene} has no frames: it must play an animation or wait.")
    return scene


@contextmanager
def frame_sink(
    path: Path, quality: Quality, on_frames: Callable[[int], None] | None = None
) -> Iterator[BackgroundSink]:
    """Takes frames, and makes them an MP4 that can be spliced with any other of this quality."""
    with (
        replacing(path) as partial,
        av.open(f"file:{partial}", "w", format="mp4", options={"movflags": "+faststart"}) as container,
        closing(VideoWriter(container, quality)) as writer,
        closing(BackgroundSink(writer, on_frames)) as sink,
    ):
        yield sink
        sink.catch_up()
        writer.finish()
