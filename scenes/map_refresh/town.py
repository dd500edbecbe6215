"""The town's plan: a river down to a bay, winding streets, a park, and two lots for each shop."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from lecturereel.kit.layout import Box, Points
from lecturereel.kit.shapes import points_of
from scenes.map_refresh import sketch
from scenes.map_refresh.sketch import Sketch, polygon, polyline

SHEET = Box(-3.45, -2.5, 3.45, 2.5)
SHOP_SIZE = 0.42
_PRINT = SHEET.inset(0.12, 0.12, 0.12, 0.12)
_STREET, _RIVER, _LOT, _CORNER = 0.15, 0.44, 0.445, 0.06
_ROWS = np.linspace(_PRINT.bottom - _STREET / 2, _PRINT.top + _STREET / 2, 6)

Side = Callable[[Points], Points]
"""A line that runs up the sheet, as x from y."""


def _river(y: Points) -> Points:
    return 0.35 - 0.2 * y + 0.26 * np.sin(1.7 * y + 0.9)


def _beside(side: Side, offset: float) -> Side:
    return lambda y: side(y) + offset


def _winding(points: Points) -> Points:
    """Bends the streets that run across, but not the sheet's edges."""
    x, y = points[..., 0], points[..., 1]
    return points_of(x, y + 0.13 * np.sin(1.05 * x + 0.6 + 0.2 * y) * (1 - (y / _PRINT.top) ** 4))


def _block(left: Side, right: Side, bottom: float, top: float) -> Points:
    """The land between two sides and two streets, with its corners cut."""
    ys = np.linspace(bottom + _CORNER, top - _CORNER, 5)

    def across(y: float) -> Points:
        return points_of(np.linspace(left(np.array(y)) + _CORNER, right(np.array(y)) - _CORNER, 7), y)

    corners = [across(bottom), points_of(right(ys), ys), across(top)[::-1], points_of(left(ys), ys)[::-1]]
    return polygon(_winding(np.concatenate(corners)))


def _spans() -> list[tuple[Side, Side]]:
    """The left and right side of each column of blocks."""

    def west(y: Points) -> Points:
        return -1.55 - 0.13 * y

    def east(y: Points) -> Points:
        return 1.95 - 0.16 * y

    quay = _RIVER / 2 + 0.07
    return [
        (lambda y: 0 * y + _PRINT.left, _beside(west, -_STREET / 2)),
        (_beside(west, _STREET / 2), _beside(_river, -quay)),
        (_beside(_river, quay), _beside(east, -_STREET / 2)),
        (_beside(east, _STREET / 2), lambda y: 0 * y + _PRINT.right),
    ]


def _water(town: Sketch) -> None:
    shore = _ROWS[1] - _STREET / 2
    ys = np.linspace(_PRINT.bottom, _PRINT.top, 30)
    banks = [points_of(_river(ys) + _RIVER / 2, ys), points_of(_river(ys) - _RIVER / 2, ys)[::-1]]
    town.draw(water=polygon(_winding(np.concatenate(banks))))
    town.draw(water=_block(_river, _spans()[-1][1], _PRINT.bottom, shore))
    for y in _ROWS[1:-1]:
        xs = _river(y) + np.linspace(-0.36, 0.36, 7)
        arch = 0.07 * np.sin(np.linspace(0, np.pi, 7))
        rails = [_winding(points_of(xs, y + arch + side * _STREET / 2)) for side in (-1, 1)]
        town.draw(bridge=polygon(np.concatenate([rails[0], rails[1][::-1]])))
        town.draw(line=np.concatenate([polyline(rail) for rail in rails]))
    middles = (_ROWS[1:-1] + _ROWS[2:]) / 2
    town.put(sketch.ripple(), _winding(points_of(_river(middles), middles)), 0.22)
    town.put(sketch.ripple(), points_of([1.25, 1.5, 2.35, 2.3], [-1.85, -2.22, -1.75, -2.2]), 0.26)
    town.put(sketch.sailing_boat(), points_of(1.88, -2.17), 0.48)
    town.put(sketch.compass(), points_of(2.9, -1.97), 0.68)


def _lanes(town: Sketch) -> None:
    spans, ys = _spans(), np.linspace(_PRINT.bottom, _PRINT.top, 20)
    lanes = [
        points_of(spans[0][1](ys) + _STREET / 2, ys),
        points_of(spans[2][1](ys[4:]) + _STREET / 2, ys[4:]),
    ]
    for row, y in enumerate(_ROWS[1:-1], 1):
        start = spans[1][0](y) if row == 3 else _PRINT.left  # that street ends at the park
        for west, east in ((start, _river(y) - 0.4), (_river(y) + 0.42, _PRINT.right)):
            lanes.append(points_of(np.linspace(west, east, 20), y))
    town.draw(lane=np.concatenate([sketch.dashes(_winding(lane)) for lane in lanes]))


def _park(town: Sketch) -> None:
    left, right = _spans()[0]
    town.draw(lawn=_block(left, right, _ROWS[2] + _STREET / 2, _ROWS[4] - _STREET / 2))
    angles = np.linspace(0, 2 * np.pi, 20, endpoint=False)
    radii = 1 + 0.14 * np.sin(3 * angles + 1)
    town.draw(
        water=polygon(points_of(-2.25 + 0.44 * radii * np.cos(angles), -0.15 + 0.2 * radii * np.sin(angles)))
    )
    town.put(sketch.ripple(), points_of(-2.25, -0.15), 0.24)
    town.put(sketch.big_wheel(), points_of(-2.68, 0.2), 0.88)
    town.put(sketch.tree(), points_of([-3.08, -1.92], [-0.36, 0.15]), 0.38)
    town.put(sketch.fir(), points_of([-2.02], [0.7]), 0.4)


def scattered(count: int, offset: float) -> Points:
    """Numbers between 0 and 1, of which the lowest few, or the highest, lie evenly along the row."""
    return (offset + np.arange(count) * (np.sqrt(5) - 1) / 2) % 1


def plan(shops: int) -> tuple[Sketch, Points]:
    """The scenery, and the feet of two lots for each shop, mostly neighbours. It starts on the first."""
    town, lots = Sketch(), []
    park, bay = {(2, 0), (3, 0)}, {(0, 2), (0, 3)}
    for row, (low, high) in enumerate(pairwise(_ROWS)):
        bottom, top = low + _STREET / 2, high - _STREET / 2
        for column, (left, right) in enumerate(_spans()):
            if (row, column) not in park | bay:
                town.draw(land=_block(left, right, bottom, top))
                walls = bottom + np.array([0.03, 0.45])
                start, end = left(walls).max(), right(walls).min()
                count = int((end - start) / _LOT)
                lots.append(
                    points_of(start + (np.arange(count) + 0.5) * (end - start) / count, bottom + 0.05)
                )
    _water(town)
    _lanes(town)
    _park(town)
    paired = [block[: len(block) // 2 * 2] for block in lots]
    feet = _winding(np.concatenate([*paired, *(block[-1:] for block in lots if len(block) % 2)]))
    pairs, spare = feet[: 2 * shops].reshape(shops, 2, 3), feet[2 * shops :]
    town.put(sketch.tree(), spare[::2], 0.42).put(sketch.fir(), spare[1::2], 0.44)
    town.draw(paper=sketch.rects(*_PRINT))
    return town, np.where(scattered(shops, 0.1)[:, None, None] < 0.35, pairs[:, ::-1], pairs)
