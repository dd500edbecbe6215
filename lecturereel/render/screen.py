"""Keeping mobjects fixed on the screen, whatever the scene's camera does."""

from collections.abc import Iterable
from functools import cache
from typing import Any, cast

import numpy as np
from manim import Camera, Mobject, VMobject
from numpy.typing import NDArray


class PinningCamera(Camera):
    """Mixed into a scene's camera. A second camera, which never moves, draws the pinned mobjects on top."""

    stock_class: type[Camera]
    screen: Camera
    pinned: set[Mobject]

    def capture_mobjects(self, mobjects: Iterable[Mobject], **options: Any) -> None:
        everything = Camera.get_mobjects_to_display(self, mobjects, **options)
        super().capture_mobjects([mobject for mobject in everything if mobject not in self.pinned], **options)
        pinned = [cast(VMobject, mobject) for mobject in everything if mobject in self.pinned]
        self.screen.display_multiple_vectorized_mobjects(pinned, self.pixel_array)


@cache
def _pinning(stock_class: type[Camera]) -> type[PinningCamera]:
    return type(stock_class.__name__, (PinningCamera, stock_class), {"stock_class": stock_class})


def with_screen(camera: Camera, width: float) -> PinningCamera:
    """Make `camera` a PinningCamera whose screen is `width` units wide. Manim has built it by now."""
    camera.__class__ = _pinning(cast(Any, type(camera)))
    assert isinstance(camera, PinningCamera)
    camera.screen, camera.pinned = Camera(frame_width=width), set()
    return camera


def on_screen(camera: Camera, mobject: Mobject) -> NDArray[np.float64]:
    """The x and y at which the camera draws the mobject's points, in the screen's units."""
    if (
        not isinstance(camera, PinningCamera)
        or mobject in camera.pinned
        or not np.isfinite(mobject.points).all()
    ):
        return mobject.points[:, :2]
    x, y = camera.transform_points_pre_display(mobject, mobject.points)[:, :2].T
    view = camera.get_cairo_context(camera.pixel_array).get_matrix()
    view = view.multiply(_inverse(camera.screen))
    return np.column_stack([x * view.xx + view.x0, y * view.yy + view.y0])


def _inverse(camera: Camera) -> Any:
    matrix = camera.get_cairo_context(camera.pixel_array).get_matrix()
    matrix.invert()
    return matrix
