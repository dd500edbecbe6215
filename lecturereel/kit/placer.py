"""Finds a place for a label where nothing else is drawn."""

from typing import Self, TypeVar

import numpy as np
from manim import VMobject

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import bounds, points_of

M = TypeVar("M", bound=VMobject)

_GAPS = np.array([0.25, 0.33, 0.45, 0.6, 0.85, 1.2])


def along(corners: Points, count: int = 40) -> Points:
    """Evenly spaced points of a polyline."""
    gone = np.concatenate([[0], np.cumsum(np.linalg.norm(np.diff(corners, axis=0), axis=1))])
    stops = np.linspace(0, gone[-1], count)
    return points_of(np.interp(stops, gone, corners[:, 0]), np.interp(stops, gone, corners[:, 1]))


class LabelPlacer:
    """The free space in a box. Tell it what is drawn there, and it puts labels where they cross nothing."""

    def __init__(self, box: Box) -> None:
        self._box, self._taken = box, np.zeros((0, 3))

    def avoid(self, *things: Points | VMobject) -> Self:
        """Keep clear of these points, and of the whole boxes of these mobjects."""
        points = [_covered(thing) if isinstance(thing, VMobject) else thing for thing in things]
        self._taken = np.concatenate([self._taken, *(group.reshape(-1, 3) for group in points)])
        return self

    def avoid_dots(self, centres: Points) -> Self:
        return self.avoid(centres[..., None, :] + 0.14 * points_of([1, 0, -1, 0], [0, 1, 0, -1]))

    def place(self, label: M, anchors: Points, toward: Points) -> M:
        """Put `label` by a point, or the first of many that has room, on the side `toward` if it can.

        Later labels keep clear of it.
        """
        half = np.array([label.width / 2, label.height / 2])
        turns = np.pi / 12 * np.arange(-11, 13)
        angles = np.arctan2(toward[1], toward[0]) + turns
        rays = np.stack([np.cos(angles), np.sin(angles)], axis=-1)
        to_border = rays / np.abs(rays / half).max(axis=-1, keepdims=True)
        points = anchors.reshape(-1, 1, 1, 3)[..., :2]
        centres = (points + to_border + _GAPS[:, None, None] * rays).reshape(-1, 2)
        clearance = (
            (np.abs(centres[:, None] - self._taken[:, :2]) - half).max(axis=-1).min(axis=-1, initial=1)
        )
        inside = ((centres - half >= self._box[:2]) & (centres + half <= self._box[2:])).all(axis=-1)
        detour = (
            0.15 * np.arange(len(points))[:, None, None] + _GAPS[:, None] + 0.06 * np.abs(turns)
        ).ravel()
        best = np.argmax(100 * inside + 12 * np.minimum(clearance, 0.1) - detour)
        self.avoid(label.move_to(points_of(*centres[best])))
        return label


def _covered(mobject: VMobject) -> Points:
    left, bottom, right, top = bounds(mobject)
    across, up = (
        np.linspace(*ends, 2 + int((ends[1] - ends[0]) / 0.15)) for ends in ((left, right), (bottom, top))
    )
    return points_of(across[:, None], up)
