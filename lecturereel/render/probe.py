"""Steps through a scene without drawing it, and stops at the moments worth a look."""

from collections.abc import Callable
from typing import Any, Literal, cast

import numpy as np
from manim import Camera, Mobject, Scene
from manim.renderer.cairo_renderer import CairoRenderer
from numpy.typing import NDArray

Moment = Literal["still", "moving", "settled"]
"""A hold, a frame within a play, or the end of a play."""

_LOOKS_PER_PLAY = 5


class _NoFiles:
    def __init__(self, *_: Any) -> None: ...

    def next_section(self, *_: Any) -> None: ...

    def abort_encode_jobs(self) -> None: ...


class Probe(CairoRenderer):
    """Keeps the clock of a real render, and calls `look(scene, moment)` instead of writing frames."""

    def __init__(self, look: Callable[[Any, Moment], None]) -> None:
        super().__init__(file_writer_class=_NoFiles)  # type: ignore[arg-type]
        self._look = look

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        animations, start, step = scene.animations or [], self.time, 1 / self.camera.frame_rate
        if scene.is_current_animation_frozen_frame():
            self._look(scene, "still")
            self.time += int(scene.duration / step) * step
            return
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        frames = len(np.arange(0, scene.duration, step))
        for frame in np.unique(np.linspace(0, frames - 1, _LOOKS_PER_PLAY + 2)[1:-1].round()):
            self.time = start + frame * step
            scene.update_to_time(frame * step)
            self._look(scene, "moving")
        self.time = start + frames * step
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self._look(scene, "settled")


def displayed(scene: Scene) -> list[Mobject]:
    """What the camera would draw now, from the back to the front."""
    return cast(Camera, scene.camera).get_mobjects_to_display([*scene.mobjects, *scene.foreground_mobjects])


def picture(scene: Scene, mobjects: list[Mobject]) -> NDArray[np.uint8]:
    """These mobjects as stock Manim draws them, in RGB."""
    camera = cast(Camera, scene.camera)
    camera.reset()
    camera.capture_mobjects(mobjects, include_submobjects=False)
    return camera.pixel_array[..., :3].astype(np.uint8)


def step_through(scene: Scene) -> None:
    scene.setup()
    scene.construct()
