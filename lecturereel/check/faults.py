"""Faults that one frame can have. Each yields a key that identifies it across frames, and its description."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
from manim import VMobject
from numpy.typing import NDArray

from lecturereel.kit.glyphs import missing_glyphs
from lecturereel.kit.layout import CAPTION_BAND, FRAME, MIN_TEXT_SIZE, Points
from lecturereel.kit.text import MARKER_POINTS, Lettering, Text

Fault = tuple[tuple[object, ...], str]

MIN_CONTRAST = 3.0
"""WCAG's ratio for large text."""
_CLEARANCE = 0.012


def _quoted(text: Lettering) -> str:
    return f'"{text.string[:60]}"'


def _ink(text: Lettering) -> Points:
    return text.points[MARKER_POINTS:, :2]


def _contour_boxes(text: Lettering) -> Points:
    ink = _ink(text)
    breaks = np.flatnonzero(np.abs(ink[4::4] - ink[3:-1:4]).max(axis=1) > 1e-6)
    starts = np.concatenate([[0], 4 * (breaks + 1)])
    return np.stack([np.minimum.reduceat(ink, starts), np.maximum.reduceat(ink, starts)], axis=1)


def _touch(first: Points, second: Points) -> bool:
    low, high = first[:, None, 0], first[:, None, 1]
    return bool(((low < second[:, 1] + _CLEARANCE) & (second[:, 0] < high + _CLEARANCE)).all(axis=-1).any())


def overlaps(texts: Sequence[Lettering]) -> Iterator[Fault]:
    boxes = {text: np.array([[_ink(text).min(axis=0), _ink(text).max(axis=0)]]) for text in texts}
    for first, second in combinations(texts, 2):
        if (
            first.whole != second.whole
            and _touch(boxes[first], boxes[second])
            and _touch(_contour_boxes(first), _contour_boxes(second))
        ):
            yield ("overlap", first, second), f"text over text: {_quoted(first)} and {_quoted(second)}"


def trespasses(mobjects: Sequence[VMobject], caption: Lettering) -> Iterator[Fault]:
    for mobject in mobjects:
        is_text = isinstance(mobject, Lettering)
        points = _ink(mobject) if isinstance(mobject, Lettering) else mobject.points[:, :2]
        name = (
            f"text {_quoted(mobject)}"
            if isinstance(mobject, Lettering)
            else f"a shape ({type(mobject).__name__})"
        )
        (left, bottom), (right, top) = points.min(axis=0), points.max(axis=0)
        if not np.isfinite(points).all():
            yield ("infinite", mobject), f"{name} has no finite position"
        elif left < FRAME.left or right > FRAME.right or top > FRAME.top or bottom < FRAME.bottom:
            yield ("frame", mobject), f"{name} is off the frame"
        elif bottom < CAPTION_BAND.top - (0 if is_text else 0.05) and mobject is not caption:
            yield ("band", mobject), f"{name} is over the caption band"


def unknown_glyphs(texts: Sequence[Lettering]) -> Iterator[Fault]:
    for text in texts:
        if isinstance(text, Text) and (missing := missing_glyphs(text.string)):
            yield (
                ("glyph", *missing),
                f"missing glyph: the font has no {' '.join(missing)} for {_quoted(text)}",
            )


def _luminance(rgb: Points) -> float:
    linear = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return float(linear @ [0.2126, 0.7152, 0.0722])


def illegible(texts: Sequence[Lettering], backdrop: NDArray[np.uint8]) -> Iterator[Fault]:
    """`backdrop` is the frame without its text."""
    height, width = backdrop.shape[:2]
    for text in texts:
        if text.size < MIN_TEXT_SIZE - 0.5:
            yield (
                ("small", text),
                f"text too small: {_quoted(text)} is {text.size:.0f} px, under {MIN_TEXT_SIZE}",
            )
        x, y = _ink(text)[::4].T
        columns = ((x - FRAME.left) / FRAME.width * width).astype(int).clip(0, width - 1)
        rows = ((FRAME.top - y) / FRAME.height * height).astype(int).clip(0, height - 1)
        behind = np.median(backdrop[rows, columns], axis=0) / 255
        *colour, opacity = text.fill_rgbas[0]
        darker, lighter = sorted([_luminance(behind), _luminance(behind + opacity * (colour - behind))])
        if (contrast := (lighter + 0.05) / (darker + 0.05)) < MIN_CONTRAST:
            yield (
                ("faint", text),
                f"text too faint: {_quoted(text)} has contrast {contrast:.1f}, under {MIN_CONTRAST:g}",
            )
