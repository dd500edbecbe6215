"""Camera moves, for a scene that has Manim's MovingCameraScene as its second base."""

from manim import Animation, MovingCameraScene

from lecturereel.kit.layout import FRAME, STAGE, Box


def look_at(scene: MovingCameraScene, box: Box = STAGE) -> Animation:
    """Move and zoom until `box` fills the stage. Without one, return to the whole picture."""
    scale = max(box.width / STAGE.width, box.height / STAGE.height)
    frame = scene.camera.frame  # type: ignore[union-attr]
    return frame.animate.set(width=FRAME.width * scale).move_to(box.center - STAGE.center * scale).build()
