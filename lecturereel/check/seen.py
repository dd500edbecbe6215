"""The texts and shapes of one frame, as they lie on the screen."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from manim import Camera, Mobject, VMobject

from lecturereel.kit.layout import FRAME, PX, Points
from lecturereel.kit.text import MARKER_POINTS, Lettering
from lecturereel.render.glyph_marks import Source, mark_of
from lecturereel.render.outline import area
from lecturereel.render.screen import on_screen


@dataclass(eq=False)
class Seen:
    """A shape, or a text."""

    parts: dict[VMobject, Points]
    """With their points on the screen."""
    name: str
    key: object
    """Identifies it from frame to frame."""

    @cached_property
    def points(self) -> Points:
        return np.concatenate(list(self.parts.values()))

    @cached_property
    def box(self) -> Points:
        """The lower left and the upper right corner."""
        rows = np.ascontiguousarray(self.points.T)  # NumPy is slow to reduce along a short last axis
        return np.array([rows.min(axis=1), rows.max(axis=1)])

    @property
    def is_out_of_view(self) -> bool:
        (left, bottom), (right, top) = self.box
        return bool(left > FRAME.right or right < FRAME.left or bottom > FRAME.top or top < FRAME.bottom)


@dataclass(eq=False)
class SeenText(Seen):
    whole: object
    """Shared by the pieces of one formula, which may touch."""
    camera: Camera

    @property
    def size(self) -> float:
        """The em, in pixels at 1080p."""
        first = next(iter(self.parts))
        if isinstance(first, Lettering):
            corners = [0, MARKER_POINTS - 1]
            return first.size_between(on_screen(self.camera, first)[corners])
        marks = [(mark_of(glyph), points) for glyph, points in self.parts.items()]
        ems = [
            mark.source.em * (area(at) / mark.area) ** 0.5 for mark, at in marks if mark and mark.area > 1e-9
        ]
        return float(np.median(ems)) / PX if ems else np.inf

    @cached_property
    def contour_boxes(self) -> Points:
        ink = self.points
        breaks = np.flatnonzero(np.abs(ink[4::4] - ink[3:-1:4]).max(axis=1) > 1e-6)
        starts = np.concatenate([[0], 4 * (breaks + 1)])
        return np.stack([np.minimum.reduceat(ink, starts), np.maximum.reduceat(ink, starts)], axis=1)


def is_text(mobject: Mobject) -> bool:
    return isinstance(mobject, Lettering) or mark_of(mobject) is not None


def is_filled(mobject: VMobject) -> bool:
    return bool(mobject.fill_rgbas[:, 3].any())


def is_stroked(mobject: VMobject) -> bool:
    return bool(mobject.stroke_width and mobject.stroke_rgbas[:, 3].any())


def seen_through(camera: Camera, mobjects: Iterable[Mobject]) -> tuple[list[SeenText], list[Seen]]:
    """The visible texts, the kit's and Manim's, and the visible shapes."""
    texts, shapes = [], []
    glyphs: dict[Source, dict[VMobject, Points]] = defaultdict(dict)
    for mobject in mobjects:
        if not isinstance(mobject, VMobject) or not (is_filled(mobject) or is_stroked(mobject)):
            continue
        points = on_screen(camera, mobject)
        if isinstance(mobject, Lettering):
            if len(points) > MARKER_POINTS:
                ink: dict[VMobject, Points] = {mobject: points[MARKER_POINTS:]}
                texts.append(SeenText(ink, _quoted(mobject.string), mobject, mobject.whole, camera))
        elif (mark := mark_of(mobject)) is None:
            shapes.append(Seen({mobject: points}, type(mobject).__name__, mobject))
        elif len(points) >= 4:
            glyphs[mark.source][mobject] = points
    for source, parts in glyphs.items():
        # Known by its words, because `always_redraw` makes it anew in every frame.
        texts.append(SeenText(parts, _quoted(source.string), source.string, source, camera))
    return texts, shapes


def _quoted(string: str) -> str:
    return f'"{string[:60]}"'
