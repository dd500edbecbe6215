"""Plain text to outlines, straight from the bundled font. No markup is involved, so text stays text."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
import uharfbuzz as hb

from lecturereel.assets import FONTS
from lecturereel.kit.layout import Points

XY = tuple[float, float]


class CubicPen:
    """Collects an outline as Manim's cubic curves: four points each."""

    def __init__(self) -> None:
        self._points: list[XY] = []
        self._start = self._here = (0.0, 0.0)

    def moveTo(self, point: XY) -> None:
        self._start = self._here = point

    def curveTo(self, first: XY, second: XY, end: XY) -> None:
        self._points += [self._here, first, second, end]
        self._here = end

    def qCurveTo(self, control: XY, end: XY) -> None:
        first, second = (((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (self._here, end))
        self.curveTo(first, second, end)

    def lineTo(self, end: XY) -> None:
        (x, y), (dx, dy) = self._here, ((end[0] - self._here[0]) / 3, (end[1] - self._here[1]) / 3)
        self.curveTo((x + dx, y + dy), (x + 2 * dx, y + 2 * dy), end)

    def closePath(self) -> None:
        if self._here != self._start:
            self.lineTo(self._start)

    def points(self) -> Points:
        points = np.zeros((len(self._points), 3))
        points[:, :2] = np.reshape(self._points, (-1, 2))
        return points


class Run(NamedTuple):
    """One line of glyphs, in ems, starting at the origin on the baseline."""

    points: Points
    advance: float


@cache
def _font(bold: bool) -> hb.Font:
    data = (FONTS / f"Pretendard-{'Bold' if bold else 'Regular'}.otf").read_bytes()
    return hb.Font(hb.Face(data))


@cache
def _outline(glyph: int, bold: bool) -> Points:
    pen = CubicPen()
    _font(bold).draw_glyph_with_pen(glyph, pen)
    return pen.points() / _font(bold).face.upem


@lru_cache(maxsize=256)
def shape(text: str, bold: bool = False, tabular: bool = False) -> Run:
    if not text:
        return Run(np.zeros((0, 3)), 0.0)
    font, buffer = _font(bold), hb.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    hb.shape(font, buffer, {"tnum": tabular, "calt": False})  # calt would turn a typed -> into an arrow
    em, advance, pieces = font.face.upem, 0, []
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        offset = np.array([(advance + position.x_offset) / em, position.y_offset / em, 0])
        pieces.append(_outline(glyph.codepoint, bold) + offset)
        advance += position.x_advance
    return Run(np.concatenate(pieces), advance / em)


def missing_glyphs(text: str) -> list[str]:
    """The characters of `text` that the font cannot draw."""
    return sorted({c for c in text if not c.isspace() and not _font(False).get_nominal_glyph(ord(c))})
