"""A CairoRenderer that gives the same frames as Manim's, as patches to the frame before."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, Protocol

from manim import Camera, Mobject, MovingCamera, PMobject, Scene, VMobject
from manim.mobject.types.image_mobject import AbstractImageMobject
from manim.typing import PixelArray
from manim.utils.iterables import list_update

from lecturereel.render.canvas import Canvas
from lecturereel.render.recorder import RecordingRenderer
from lecturereel.render.screen import PinningCamera
from lecturereel.render.shapes import Shape, View, is_plain, shape_of
from lecturereel.render.tiles import Grid, Patch


class FrameSink(Protocol):
    grid: Grid

    def start_beat(self) -> None: ...

    def write(self, patch: Patch | None, count: int) -> None:
        """Apply `patch` to the last frame, and show the result `count` times."""


class FastRenderer(RecordingRenderer):
    """Manim draws an animation's still mobjects once and its moving ones over them in each frame.

    This keeps that order, but records both as Shapes for a Canvas. Anything that a Shape cannot
    describe is drawn by Manim's own camera, and becomes the canvas's backdrop.
    """

    def __init__(self, sink: FrameSink) -> None:
        super().__init__()
        self._sink = sink
        self._canvas = Canvas(sink.grid)
        self._still: list[Shape] = []
        self._shapes: list[Shape] = []
        self._known: dict[Mobject, Shape] = {}
        self._known_before: dict[Mobject, Shape] = {}
        self._backdrop: PixelArray | None = None
        self._section: object = None

    def init_scene(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        super().init_scene(scene, *args, **kwargs)
        self._scene = scene

    def play(self, scene: Scene, *args: Any, **kwargs: Any) -> None:
        if self.file_writer.sections[-1] is not self._section:
            self._section = self.file_writer.sections[-1]
            self._sink.start_beat()
        # Forget the mobjects that the last animation did not draw.
        self._known_before, self._known = self._known, {}
        # The background may have been painted in place.
        self._backdrop = None
        super().play(scene, *args, **kwargs)

    def save_static_frame_data(self, scene: Scene, static_mobjects: Iterable[Mobject]) -> None:
        mobjects = list(static_mobjects)
        # In Manim, still mobjects also fix the background until the animation ends.
        self.static_image = self.camera.background if mobjects else None
        shapes = self._record(mobjects)
        self._still = shapes or []
        if shapes is None:
            self.camera.reset().capture_mobjects(mobjects)
            self.static_image = self.camera.pixel_array.copy()

    def render(self, scene: Scene, time: float, moving_mobjects: Iterable[Mobject] | None = None) -> None:
        self._write(scene, moving_mobjects, 1)

    def update_frame(
        self, scene: Scene, mobjects: Iterable[Mobject] | None = None, *args: Any, **kwargs: Any
    ) -> None:
        # `play` asks for a hold's picture, which `_write` draws. Other callers want the camera's own pixels.
        if mobjects is not scene.moving_mobjects:
            super().update_frame(scene, mobjects, *args, **kwargs)

    def freeze_current_frame(self, duration: float) -> None:
        self._write(self._scene, self._scene.moving_mobjects, int(duration / (1 / self.camera.frame_rate)))

    def hold_still(self, scene: Scene, frames: int) -> None:
        self.skip_animations, self._backdrop = False, None
        self.save_static_frame_data(scene, ())
        self._write(scene, None, frames)

    def _write(self, scene: Scene, moving: Iterable[Mobject] | None, count: int) -> None:
        if self.skip_animations or not count:
            return
        moving = list(moving or ()) or list_update(scene.mobjects, scene.foreground_mobjects)
        backdrop = self.camera.background if self.static_image is None else self.static_image
        assert backdrop is not None
        shapes = self._record(moving)
        if shapes is None:
            self._draw_with_camera(backdrop, moving)
            self._canvas.set_backdrop(self.camera.pixel_array)
            self._backdrop = None
            patch = self._canvas.draw([])
        else:
            if backdrop is not self._backdrop:
                self._canvas.set_backdrop(backdrop)
                self._backdrop = backdrop
            patch = self._canvas.draw(self._still + shapes)
        self.time += count * (1 / self.camera.frame_rate)
        self._sink.write(patch, count)

    def _draw_with_camera(self, backdrop: PixelArray, moving: Iterable[Mobject]) -> None:
        self.camera.set_frame_to_background(backdrop)
        context = self.camera.get_cairo_context(self.camera.pixel_array)
        context.save()
        for shape in self._still:
            shape.draw(context)
        context.restore()
        self.camera.capture_mobjects(moving)

    def _record(self, mobjects: list[Mobject]) -> list[Shape] | None:
        """The visible Shapes of these mobjects, or None if they need Manim's camera."""
        if not mobjects:
            return []
        camera, grid = self.camera, self._sink.grid
        if getattr(camera, "stock_class", type(camera)) not in (Camera, MovingCamera):
            return None
        mobjects = _back_to_front(mobjects, camera.use_z_index)
        if not isinstance(camera, PinningCamera):
            return self._shapes_of(mobjects, View.of(camera), grid)
        world = self._shapes_of([m for m in mobjects if m not in camera.pinned], View.of(camera), grid)
        pinned = self._shapes_of([m for m in mobjects if m in camera.pinned], View.of(camera.screen), grid)
        return None if world is None or pinned is None else world + pinned

    def _shapes_of(self, mobjects: list[Mobject], view: View, grid: Grid) -> list[Shape] | None:
        known, known_before = self._known, self._known_before
        shapes = []
        for mobject in mobjects:
            if isinstance(mobject, VMobject):
                if not is_plain(mobject):
                    return None
                shape = shape_of(mobject, known.get(mobject) or known_before.get(mobject), view, grid)
                known[mobject] = shape
                if shape.tiles:
                    shapes.append(shape)
            elif isinstance(mobject, (PMobject, AbstractImageMobject)):
                return None
        return shapes


def _back_to_front(mobjects: list[Mobject], use_z_index: bool) -> list[Mobject]:
    """Camera.get_mobjects_to_display, visiting each mobject once instead of once for each ancestor.

    A mobject that occurs twice is drawn at its last place, so the walk goes from the front.
    """
    seen, found = set(), []

    def walk(siblings: list[Mobject]) -> None:
        for mobject in reversed(siblings):
            if mobject not in seen:
                seen.add(mobject)
                if mobject.submobjects:
                    walk(mobject.submobjects)
                if len(mobject.points):
                    found.append(mobject)

    walk(mobjects)
    found.reverse()
    return sorted(found, key=attrgetter("z_index")) if use_z_index else found
