"""Lines that run through a text. A faint one, such as a grid's, leaves it legible."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from lecturereel.check.faults import Fault, Pixels, boxes_of, colours_at, touching
from lecturereel.check.seen import Seen, SeenText, is_stroked
from lecturereel.kit.contrast import MIN_CONTRAST, contrast
from lecturereel.kit.layout import FRAME, PX, Points
from lecturereel.render.outline import sampled

_STRIKE_OVERHANG = 0.45
_STEP = 3 * PX
_GRAZE = 2 * PX


def crossings(texts: Sequence[SeenText], shapes: Sequence[Seen], backdrop: Pixels) -> Iterator[Fault]:
    """`backdrop` is the frame without its text, so a line that a label's backing hides is not in it."""
    lines = [shape for shape in shapes if all(map(is_stroked, shape.parts)) and np.isfinite(shape.box).all()]
    for text, near in zip(texts, touching(boxes_of(texts), boxes_of(lines)), strict=True):
        if all(part.background_stroke_width for part in text.parts):
            continue
        for line in compress(lines, near):
            if not _strikes(line, text):
                inside = _within(text, line)
                behind = np.median(colours_at(text.points[::4], backdrop), axis=0)
                if (contrast(colours_at(inside, backdrop), behind) >= MIN_CONTRAST).sum() >= 3:
                    yield ("crossed", text.key), f"a line ({line.name}) crosses the text {text.name}"


def _strikes(line: Seen, text: SeenText) -> bool:
    """A strike or a cross is straight, spans its text, and ends close to it."""
    curves = line.points[: len(line.points) // 4 * 4].reshape(-1, 4, 2)
    overhang = (line.box - text.box) * [[-1], [1]]
    return len(curves) <= 2 and bool((overhang < _STRIKE_OVERHANG).all() and (overhang[:, 0] > -0.1).all())


def _within(text: SeenText, line: Seen) -> Points:
    """Points of the line that lie among the text's letters."""
    curves = line.points[: len(line.points) // 4 * 4].reshape(-1, 4, 2)
    curves = curves[((curves.min(axis=1) < text.box[1]) & (text.box[0] < curves.max(axis=1))).all(axis=1)]
    if not len(curves):
        return np.zeros((0, 2))
    longest = min(np.ptp(curves, axis=1).max(), 4 * FRAME.width)
    points = sampled(curves.reshape(-1, 2), int(longest / _STEP) + 2).reshape(-1, 1, 2)
    # Wider than the letters, so that a line between two of them counts.
    low, high = (text.contour_boxes + np.array([[-3 * _GRAZE, _GRAZE], [3 * _GRAZE, -_GRAZE]])).swapaxes(0, 1)
    points = points[((text.box[0] + _GRAZE < points) & (points < text.box[1] - _GRAZE)).all(axis=(1, 2))]
    return points[((low < points) & (points < high)).all(axis=2).any(axis=1), 0]
