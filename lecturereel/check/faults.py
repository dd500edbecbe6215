"""Faults that one frame can have. Each yields a key that identifies it across frames, and its description."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from manim import WHITE, BackgroundRectangle
from numpy.typing import NDArray

from lecturereel.check.seen import Seen, SeenText, is_filled, is_stroked
from lecturereel.kit.contrast import MIN_CONTRAST, contrast
from lecturereel.kit.glyphs import missing_glyphs
from lecturereel.kit.layout import CAPTION_BAND, FRAME, MIN_TEXT_SIZE, Points
from lecturereel.kit.text import Lettering, Text
from lecturereel.render.outline import sampled

Fault = tuple[tuple[object, ...], str]
Pixels = NDArray[np.uint8]

_CLEARANCE = 0.012
_ROUNDING = 1e-6
_NEARLY_WHITE = 0.9


def touching(first: Points, second: Points) -> NDArray[np.bool_]:
    """For each of the first boxes, whether it meets each of the second."""
    low, high = first[:, None, 0], first[:, None, 1]
    return np.asarray(((low < second[:, 1] + _CLEARANCE) & (second[:, 0] < high + _CLEARANCE)).all(axis=-1))


def boxes_of(things: Sequence[Seen]) -> Points:
    return np.reshape([thing.box for thing in things], (-1, 2, 2))


def colours_at(points: Points, picture: Pixels) -> Points:
    height, width = picture.shape[:2]
    x, y = points.T
    columns = ((x - FRAME.left) / FRAME.width * width).astype(int).clip(0, width - 1)
    rows = ((FRAME.top - y) / FRAME.height * height).astype(int).clip(0, height - 1)
    return picture[rows, columns] / 255


def overlaps(texts: Sequence[SeenText]) -> Iterator[Fault]:
    boxes = boxes_of(texts)
    for one, other in np.argwhere(np.triu(touching(boxes, boxes), 1)):
        first, second = texts[one], texts[other]
        if first.whole != second.whole and touching(first.contour_boxes, second.contour_boxes).any():
            yield ("overlap", first.key, second.key), f"text over text: {first.name} and {second.name}"


def trespasses(things: Sequence[Seen], caption: Lettering | None) -> Iterator[Fault]:
    """Without a caption, there is no band to keep out of."""
    for thing in things:
        is_text = isinstance(thing, SeenText)
        name = f"text {thing.name}" if is_text else f"a shape ({thing.name})"
        (left, bottom), (right, top) = thing.box
        if not np.isfinite(thing.box).all():
            yield ("infinite", thing.key), f"{name} has no finite position"
        elif max(FRAME.left - left, right - FRAME.right, top - FRAME.top, FRAME.bottom - bottom) > _ROUNDING:
            yield ("frame", thing.key), f"{name} is off the frame"
        elif (
            caption is not None
            and bottom < CAPTION_BAND.top - (0 if is_text else 0.05)
            and thing.key is not caption
        ):
            yield ("band", thing.key), f"{name} is over the caption band"


def unknown_glyphs(texts: Sequence[SeenText]) -> Iterator[Fault]:
    for text in texts:
        if isinstance(text.key, Text) and (missing := missing_glyphs(text.key.string)):
            yield ("glyph", *missing), f"missing glyph: the font has no {' '.join(missing)} for {text.name}"


def illegible(texts: Sequence[SeenText], backdrop: Pixels) -> Iterator[Fault]:
    """`backdrop` is the frame without its text."""
    for text in texts:
        if (size := text.size) < MIN_TEXT_SIZE - 0.5:
            yield ("small", text.key), f"text too small: {text.name} is {size:.0f} px, under {MIN_TEXT_SIZE}"
        if (ratio := min(_contrasts(text, backdrop))) < MIN_CONTRAST:
            yield (
                ("faint", text.key),
                f"text too faint: {text.name} has contrast {ratio:.1f}, under {MIN_CONTRAST:g}",
            )


def _contrasts(text: SeenText, backdrop: Pixels) -> Iterator[float]:
    """One for each colour in the text."""
    behind_each = defaultdict(list)
    for part, points in text.parts.items():
        behind = colours_at(points[::4], backdrop)
        if part.background_stroke_width:
            *halo, opacity = part.background_stroke_rgbas[0]
            behind += opacity * (halo - behind)
        behind_each[tuple((part.fill_rgbas if is_filled(part) else part.stroke_rgbas)[0])].append(behind)
    for (*colour, opacity), samples in behind_each.items():
        behind = np.median(np.concatenate(samples), axis=0)
        yield float(contrast(behind, behind + opacity * (colour - behind)))


def white_shapes(shapes: Sequence[Seen], texts: Sequence[SeenText]) -> list[Seen]:
    """Manim's shapes that are all white, other than those that back a text."""
    found = []
    for shape in shapes:
        (mobject,) = shape.parts
        if type(mobject).__module__.startswith("lecturereel.") or isinstance(mobject, BackgroundRectangle):
            continue
        paints = [mobject.fill_rgbas] * is_filled(mobject) + [mobject.stroke_rgbas] * is_stroked(mobject)
        if (np.concatenate(paints)[:, :3] == WHITE.to_rgb()).all() and not (
            is_filled(mobject) and touching(shape.box[None], boxes_of(texts)).any()
        ):
            found.append(shape)
    return found


def invisible(white: Sequence[Seen], backdrop: Pixels) -> Iterator[Fault]:
    """`backdrop` is the frame without these white shapes."""
    for shape in white:
        behind = colours_at(sampled(shape.points, 24).reshape(-1, 2), backdrop)
        if len(behind) and behind.min() > _NEARLY_WHITE:
            yield ("white", shape.key), f"a shape ({shape.name}) is white on white"
