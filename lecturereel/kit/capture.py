"""Taking a snapshot of a running scene."""

from collections.abc import Mapping
from typing import cast

import numpy as np
from manim import (
    Camera,
    DecimalNumber,
    MarkupText,
    Mobject,
    MovingCamera,
    PMobject,
    Scene,
    SingleStringMathTex,
    Text,
    Typst,
    VMobject,
)
from manim.mobject.types.image_mobject import AbstractImageMobject

from lecturereel.kit.layout import FRAME
from lecturereel.kit.snapshot import Leaf, Snapshot, Style
from lecturereel.kit.text import MARKER_POINTS, Lettering
from lecturereel.render.probe import displayed
from lecturereel.render.screen import PinningCamera
from lecturereel.render.shapes import View, is_plain

_TEXTS = (Lettering, Text, MarkupText, SingleStringMathTex, Typst, DecimalNumber)


def capture(scene: Scene, carried: Mapping[str, Mobject], heading: Mobject) -> Snapshot | None:
    """None if the picture has more than flat vector shapes on one colour."""
    camera = cast(Camera, scene.camera)
    if getattr(camera, "stock_class", type(camera)) not in (Camera, MovingCamera):
        return None
    background = np.ascontiguousarray(camera.background)
    if np.ptp(background.view(np.uint32)):
        return None
    # Of two names for one leaf, that of the smaller object counts.
    families = sorted(((name, one.get_family()) for name, one in carried.items()), key=lambda it: -len(it[1]))
    names = {member: name for name, family in families for member in family}
    texts = [one for one in scene.get_mobject_family_members() if isinstance(one, _TEXTS)]
    text_of = {part: index for index, text in reversed(list(enumerate(texts))) for part in text.get_family()}
    leaves = []
    pinned = camera.pinned if isinstance(camera, PinningCamera) else set()
    for mobject in sorted(displayed(scene), key=pinned.__contains__):
        if isinstance(mobject, PMobject | AbstractImageMobject):
            return None
        if not isinstance(mobject, VMobject):
            continue
        if not is_plain(mobject):
            return None
        points, style = _on_screen(
            mobject, cast(PinningCamera, camera).screen if mobject in pinned else camera
        )
        is_painted = np.multiply([paint[:, 3].any() for paint in style.paints], [1, *style.widths])
        if is_painted.any() and len(points) and np.isfinite(points).all():
            ends = mobject.joint_type.value, mobject.cap_style.value
            leaves.append(
                Leaf(points, style, *ends, names.get(mobject), text_of.get(mobject), mobject is heading)
            )
    return Snapshot(background[0, 0].tolist(), leaves)


def _on_screen(mobject: VMobject, camera: Camera) -> tuple[np.ndarray, Style]:
    view = View.of(camera)
    size = np.array([camera.pixel_width, camera.pixel_height])
    pixel = np.array([FRAME.width, -FRAME.height]) / size
    scale, shift = pixel * view[:2], pixel * (view[2:4] - size / 2)
    style = Style(
        mobject.get_fill_rgbas().copy(),
        mobject.get_stroke_rgbas().copy(),
        mobject.get_stroke_rgbas(True).copy(),
        np.array([mobject.get_stroke_width(), mobject.get_stroke_width(True)]) * scale[0],
        np.zeros((2, 2)),
    )
    if max(map(len, style.paints)) > 1:
        style.gradient[:] = np.array(mobject.get_gradient_start_and_end_points())[:, :2] * scale + shift
    ink = mobject.points[MARKER_POINTS if isinstance(mobject, Lettering) else 0 :]
    return ink[:, :2] * scale + shift, style
