"""Steps through a scene without drawing it, and stops at the moments worth a look."""

from collections.abc import Callable
from typing import Any, Literal, cast

import numpy as np
from manim import Camera, Mobject, Scene, ThreeDCamera, Wait
from numpy.typing import NDArray

from lecturereel.render.recorder import RecordingRenderer

Moment = Literal["still", "moving", "settled"]
"""A hold, a frame within a play, or the end of a play."""

_LOOKS_PER_PLAY = 5


def runs_on_time(scene: Scene) -> bool:
    """Whether anything moves while the scene only waits. This is Manim's rule for a `Wait`."""
    return bool(scene.always_update_mobjects or scene.updaters) or any(
        member.has_time_based_updater() for mobject in scene.mobjects for member in mobject.get_family()
    )


class Probe(RecordingRenderer):
    """Keeps the clock of a real render, and calls `look(scene, moment)` instead of writing frames."""

    def __init__(self, look: Callable[[Any, Moment], None]) -> None:
        super().__init__()
        self._look = look

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        scene.compile_animation_data(*args, **kwargs)
        self.num_plays += 1
        animations, start, step = scene.animations or [], self.time, 1 / self.camera.frame_rate
        if scene.is_current_animation_frozen_frame():
            self._look(scene, "still")
            self.time += int(scene.duration / step) * step
            return
        for animation in animations:
            animation._setup_scene(scene)
            animation.begin()
        frames = len(np.arange(0, scene.duration, step))
        looks = np.unique(np.linspace(0, frames - 1, _LOOKS_PER_PLAY + 2)[1:-1].round().astype(int))
        # What adds up over time, or ends a wait, needs every frame.
        for frame in range(frames) if scene.stop_condition or runs_on_time(scene) else looks:
            self.time = start + frame * step
            scene.update_to_time(frame * step)
            if frame in looks:
                self._look(scene, "moving")
            if scene.stop_condition and scene.stop_condition():
                frames = frame + 1
                break
        self.time = start + frames * step
        for animation in animations:
            animation.finish()
            animation.clean_up_from_scene(scene)
        scene.update_mobjects(0)
        self._look(scene, "still" if all(isinstance(one, Wait) for one in animations) else "settled")

    def hold_still(self, scene: Scene, frames: int) -> None:
        self._look(scene, "still")


def displayed(scene: Scene) -> list[Mobject]:
    """What the camera would draw now, from the back to the front."""
    camera = cast(Camera, scene.camera)
    if isinstance(camera, ThreeDCamera):
        camera.reset_rotation_matrix()
    return camera.get_mobjects_to_display([*scene.mobjects, *scene.foreground_mobjects])


def picture(scene: Scene, mobjects: list[Mobject]) -> NDArray[np.uint8]:
    """These mobjects as stock Manim draws them, in RGB."""
    camera = cast(Camera, scene.camera)
    camera.reset()
    camera.capture_mobjects(mobjects, include_submobjects=False)
    return camera.pixel_array[..., :3].astype(np.uint8)


def step_through(scene: Scene) -> None:
    scene.render()
