"""Slanted lines that fill rectangles: a second cue beside colour."""

import numpy as np

from lecturereel.kit.layout import Box
from lecturereel.kit.shapes import Shape, points_of


def hatch(stroke: Shape, boxes: list[Box], spacing: float = 0.16) -> Shape:
    """The lines keep their places in the frame, so they do not crawl when a box changes."""
    lines = []
    for box in boxes:
        feet = spacing * np.arange(
            np.ceil((box.left - box.top) / spacing), (box.right - box.bottom) / spacing
        )
        ends = np.stack(
            [np.maximum(box.bottom, box.left - feet), np.minimum(box.top, box.right - feet)], axis=1
        )
        lines += list(points_of(feet[:, None] + ends, ends))
    return stroke.lines(lines)
