"""Cutting a leaf into pieces, and lining up two pieces point by point so that neither twists."""

from itertools import pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from lecturereel.kit.snapshot import Array, Leaf, box_of
from lecturereel.render.outline import sampled

_STEPS_PER_CURVE = 12
_TOUCHING = 1e-5
_LONGEST_DASH = 0.2
_PROBES = np.linspace(0, 1, 64, endpoint=False)


class Piece(NamedTuple):
    """What the eye takes for one thing: a bar, a ring with its hole, a line of dashes."""

    leaf: Leaf
    contours: list[Array]
    """Polylines. In a filled piece, the first runs anticlockwise and the others are its holes."""


def is_filled(leaf: Leaf) -> bool:
    return bool(leaf.style.fill[:, 3].any())


def pieces_of(leaf: Leaf) -> list[Piece]:
    contours = _contours(leaf.points)
    return [Piece(leaf, group) for group in (_with_holes if is_filled(leaf) else _dashes_joined)(contours)]


def _contours(points: Array) -> list[Array]:
    curves = points.reshape(-1, 4, 2)
    chords, handles = curves[:, 3:] - curves[:, :1], curves[:, 1:3] - curves[:, :1]
    bulges = np.abs(chords[..., 0] * handles[..., 1] - chords[..., 1] * handles[..., 0]).max(axis=1)
    is_straight = bulges <= _TOUCHING * np.abs(chords).max(axis=(1, 2))
    steps = sampled(points, _STEPS_PER_CURVE + 1)
    kept = np.ones(steps.shape[:2], bool)
    kept[:, 0], kept[is_straight, :-1] = False, False
    gaps = np.flatnonzero(np.abs(curves[1:, 0] - curves[:-1, 3]).max(axis=1) > _TOUCHING) + 1
    return [
        np.vstack([curves[first, 0], steps[first:end][kept[first:end]]])
        for first, end in pairwise([0, *gaps, len(curves)])
    ]


def _area(contour: Array) -> float:
    x, y = (contour - contour[0]).T
    return float((x[:-1] * y[1:] - x[1:] * y[:-1]).sum()) / 2


def _with_holes(contours: list[Array]) -> list[list[Array]]:
    """A hole lies within a larger contour that runs the other way round."""
    areas, boxes = np.array([*map(_area, contours)]), np.array([*map(box_of, contours)])
    groups: dict[int, list[Array]] = {}
    for index in np.argsort(-np.abs(areas), kind="stable").tolist():
        low, high = boxes[index]
        is_around = (boxes[:, 0] <= low).all(axis=1) & (boxes[:, 1] >= high).all(axis=1)
        around = [one for one in np.flatnonzero(is_around & (areas * areas[index] < -1e-12)) if one in groups]
        outer = min(around, key=lambda one: abs(areas[one]), default=index)
        groups.setdefault(int(outer), []).append(contours[index][:: -1 if areas[outer] < -1e-9 else 1])
    return [groups[index] for index in sorted(groups)]


def _dashes_joined(contours: list[Array]) -> list[list[Array]]:
    groups = [[contours[0]]]
    for last, contour in pairwise(contours):
        sizes = (_lengths(last)[-1], np.hypot(*(contour[0] - last[-1])), _lengths(contour)[-1])
        if max(sizes) < _LONGEST_DASH:
            groups[-1].append(contour)
        else:
            groups.append([contour])
    return groups


def _lengths(contour: Array) -> Array:
    return np.concatenate([[0], np.cumsum(np.hypot(*np.diff(contour, axis=0).T))])


def _is_closed(contour: Array) -> bool:
    return bool(np.abs(contour[0, :2] - contour[-1, :2]).max() <= _TOUCHING)


def in_unit_box(points: Array, box: Array) -> Array:
    return (points - box.mean(axis=0)) / np.maximum(box[1] - box[0], 1e-3)


def _squared(contour: Array) -> Array:
    return in_unit_box(contour[:, :2], box_of(contour[:, :2]))


def _at(contour: Array, stops: Array, places: Array) -> Array:
    return np.stack([np.interp(places, stops, axis) for axis in contour.T], axis=-1)


def _stops(contour: Array, evenly: bool) -> Array:
    """How far along each corner is, from 0 to 1."""
    lengths = _lengths(contour)
    return np.linspace(0, 1, len(contour)) if evenly or not lengths[-1] else lengths / lengths[-1]


def _aligned(a: Array, b: Array, may_reverse: bool) -> tuple[Array, Array]:
    """Both with equally many points. They are compared as if stretched to squares, so a top stays a top."""
    if _is_closed(a) and not _is_closed(b):
        return _aligned(b, a, may_reverse)[::-1]
    corner_to_corner = len(a) == len(b)
    unit_a = _squared(a)
    stops_a = _stops(unit_a, corner_to_corner)
    probes, choices = _at(unit_a, stops_a, _PROBES), []
    for way in (b, b[::-1]) if may_reverse else (b,):
        unit = _squared(way)
        stops = _stops(unit, corner_to_corner)
        starts = stops[: -1 : 1 + len(stops) // 200] if _is_closed(b) else np.zeros(1)
        if _is_closed(b) and not corner_to_corner:
            starts = np.concatenate([starts, _PROBES])
        costs = ((_at(unit, stops, (starts[:, None] + _PROBES) % 1) - probes) ** 2).sum(axis=(1, 2)).round(6)
        choices.append((costs.min(), starts[costs.argmin()], way, stops))
    _, start, b, stops_b = min(choices, key=lambda choice: choice[0])
    places = np.unique(np.concatenate([stops_a, (stops_b - start) % 1]).round(9))
    turned = places + start
    return _at(a, stops_a, places), _at(b, stops_b, np.where(turned > 1, turned - 1, turned))


def _without_gaps(dashes: list[Array]) -> Array:
    """One polyline through all dashes. A third coordinate counts the gaps that it has crossed."""
    if len(dashes) > 1 and np.hypot(*(dashes[0][0] - dashes[-1][-1])) < _LONGEST_DASH:
        dashes = [*dashes, dashes[0][:1]]
    return np.concatenate([np.insert(dash, 2, index, axis=1) for index, dash in enumerate(dashes)])


def _with_gaps(a: Array, b: Array) -> list[tuple[Array, Array]]:
    """Aligned lines, segment by segment. Where one has a gap, the other's ink grows from the last dash."""
    gaps = [np.diff(line[:, 2]) > 1e-6 for line in (a, b)]
    sides = []
    for line, is_gap in zip((a, b), gaps, strict=True):
        starts = np.arange(len(is_gap))
        ends = np.maximum.accumulate(np.where(is_gap, 0, starts + 1))
        sides.append(line[np.stack([np.minimum(starts, ends), ends], axis=1), :2][~(gaps[0] & gaps[1])])
    return list(zip(*sides, strict=True))


def spread(few: int, many: int) -> list[int]:
    """For each of `many` things in a row, the one of `few` that is in the same place in its row."""
    return [(2 * index + 1) * few // (2 * many) for index in range(many)]


def aligned(old: Piece, new: Piece) -> list[tuple[Array, Array]]:
    """Pairs of polylines, each of which can be interpolated point by point."""
    a, b = old.contours, new.contours
    if not is_filled(old.leaf) and not is_filled(new.leaf):
        return _with_gaps(*_aligned(_without_gaps(a), _without_gaps(b), may_reverse=True))
    if not is_filled(old.leaf):
        return [(first, second) for second, first in aligned(new, old)]
    is_line = not is_filled(new.leaf)
    if is_line:
        b = [_without_gaps(b)[:, :2]]  # dashes cannot hold a fill, so they close up
    # A hole without a partner opens from, or closes to, a point.
    middle_a, middle_b = (np.tile(box_of(contours[0]).mean(axis=0), (2, 1)) for contours in (a, b))
    return [
        _aligned(middle_a if one is None else one, middle_b if other is None else other, may_reverse=is_line)
        for one, other in zip_longest(a, b)
    ]
